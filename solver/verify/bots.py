"""The protocol of a bot: a question about a roll, and a keep for an answer."""

from solver.rules.dice import Dice, as_dice
from solver.rules.options import Fields
from solver.verify.program import Program
from solver.verify.strategy import Situation


def ask_bot(bot: Program, question: Situation, extra: Fields) -> Dice:
    roll, banked, throw = question
    fields = {"dice": len(roll), "banked": banked, "roll": roll, "throw": throw, **extra}
    return bot.ask(fields, _keep, '{"keep": [6, 6]}')


def _keep(answer: Fields) -> Dice:
    keep = answer.get("keep")
    if not isinstance(keep, list):
        raise ValueError
    return as_dice(keep)
