"""Other people's players, to be given a seat: a keep table, or a bot."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solver.errors import InputError
from solver.output.text import printable
from solver.rules import Rules
from solver.rules.base import Choice
from solver.rules.dice import Dice, spell
from solver.rules.referee import Referee
from solver.simulation.players import Decider
from solver.turn.policies import Policy
from solver.verify.bots import ask_bot
from solver.verify.program import Command, Failure, Program, running
from solver.verify.reading.records import WrongColumns, opened
from solver.verify.strategy import Situation, read_keeps


def from_table(rules: Rules, path: Path) -> Policy:
    with opened(path) as records:
        try:
            entries = read_keeps(records)
        except WrongColumns as error:
            raise InputError(f"{error}; {records.found}") from None
    name = printable(str(path))

    def keep(roll: Dice, banked: int) -> Dice:
        entry = entries.get((roll, banked)) or entries.get((roll, None))
        if entry is None:
            raise InputError(f"{name} has no keep for {spell(roll)} with {banked} banked")
        return _legal(name, rules, roll, entry.keep)

    return keep


@contextmanager
def from_bot(command: Command, timeout: float) -> Iterator[Decider]:
    with running("bot", command, timeout) as bot:
        yield lambda referee: _BotsTurn(bot, referee)


class _BotsTurn:
    """The bot is asked as when it is judged for the win, and so is told the position."""

    def __init__(self, bot: Program, referee: Referee) -> None:
        self._bot = bot
        self._referee = referee
        self._throw = 0

    def keep(self, roll: Dice, banked: int) -> Dice:
        self._throw += 1
        where = {"position": self._referee.position.as_fields()}
        try:
            keep = ask_bot(self._bot, Situation(roll, banked, self._throw), where)
        except Failure as failure:
            raise InputError(f"the bot failed. {failure}") from None
        return _legal("the bot", self._referee.rules, roll, keep)

    def choose(self, total: int) -> Choice:
        return self._referee.usual_choice


def _legal(who: str, rules: Rules, roll: Dice, keep: Dice) -> Dice:
    if objection := rules.turn.objection(roll, keep):
        raise InputError(
            f"{who} keeps {spell(keep) or 'nothing'} from {spell(roll)}, but {objection}"
        )
    return keep
