"""Other people's players, as ways of playing a simulated game: a keep table, or a bot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from solver.errors import InputError
from solver.output.text import printable
from solver.rules.base import Choice
from solver.rules.dice import Dice, spell
from solver.rules.referee import Referee
from solver.simulation.players import Way
from solver.verify.bots import ask_bot
from solver.verify.program import Command, Failure, running
from solver.verify.reading.records import WrongColumns, opened
from solver.verify.strategy import Situation, read_keeps

_Keeper = Callable[[Situation, Referee], Dice | None]


def from_table(path: Path) -> Way:
    with opened(path) as records:
        try:
            entries = read_keeps(records)
        except WrongColumns as error:
            raise InputError(f"{error}; {records.found}") from None

    def keep(question: Situation, referee: Referee) -> Dice | None:
        roll, banked, _ = question
        entry = entries.get((roll, banked)) or entries.get((roll, None))
        return entry.keep if entry else None

    return lambda referee: _Outsider(printable(str(path)), keep, referee)


@contextmanager
def from_bot(command: Command, timeout: float) -> Iterator[Way]:
    """It is asked as when it is judged for the win, and so is told the position."""
    with running("bot", command, timeout) as bot:

        def keep(question: Situation, referee: Referee) -> Dice:
            try:
                return ask_bot(bot, question, {"position": referee.position.as_fields()})
            except Failure as failure:
                raise InputError(f"the bot failed. {failure}") from None

        yield lambda referee: _Outsider("the bot", keep, referee)


class _Outsider:
    """Plays one turn, and is named if it cannot."""

    def __init__(self, name: str, keeper: _Keeper, referee: Referee) -> None:
        self._name = name
        self._keeper = keeper
        self._referee = referee
        self._throw = 0

    def keep(self, roll: Dice, banked: int) -> Dice:
        self._throw += 1
        keep = self._keeper(Situation(roll, banked, self._throw), self._referee)
        if keep is None:
            raise InputError(f"{self._name} has no keep for {spell(roll)} with {banked} banked")
        if objection := self._referee.objection(roll, keep):
            kept = spell(keep) or "nothing"
            raise InputError(f"{self._name} keeps {kept} from {spell(roll)}, but {objection}")
        return keep

    def choose(self, total: int) -> Choice:
        return self._referee.usual_choice
