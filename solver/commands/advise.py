"""`solve advise`."""

import click

from solver.commands.games import GameCommand
from solver.commands.output import Output
from solver.commands.question import Question, number
from solver.errors import InputError
from solver.present.advice import KeepAdvice
from solver.rules import Rules
from solver.rules.dice import Dice, as_dice, count_dice


def _options(game: str) -> list[click.Parameter]:
    return [
        click.Argument(["roll"], nargs=-1, metavar="ROLL"),
        click.Option(["--kept"], metavar="DICE", help="The dice already set aside in this turn."),
        number("--banked", "Or their points."),
    ]


def _run(
    question: Question, output: Output, roll: tuple[str, ...], kept: str | None, banked: int | None
) -> None:
    dice = as_dice(" ".join(roll))
    if not dice:
        raise InputError("give the dice that you rolled, such as 665321")
    banked = _banked(question.rules, dice, kept, banked)
    output.show(KeepAdvice(question.turn(), dice, banked))


def _banked(rules: Rules, roll: Dice, kept: str | None, banked: int | None) -> int | None:
    if kept is None:
        return banked
    if banked is not None:
        raise InputError("give --kept or --banked, not both")
    aside = as_dice(kept)
    if len(aside) + len(roll) != rules.dice:
        raise InputError(
            f"{count_dice(len(roll))} rolled and {len(aside)} kept make {len(roll) + len(aside)}, "
            f"but the game has {rules.dice}"
        )
    return rules.turn.score(aside)


advise = GameCommand(
    _run,
    help="""Say what to keep from a roll.

    Lists every legal keep in {game}, best first, with what it loses against the best. Type the
    dice in any order, as 665321, 6,6,5,3,2,1 or 6 6 5 3 2 1.""",
    examples={
        "tricet": ["solve advise tricet 665321", "solve advise tricet 5 4 1 --kept 665"],
        "threes": ["solve advise threes 32645", "solve advise threes 6 5 2 --banked 4 --high"],
    },
    options=_options,
).group("advise")
