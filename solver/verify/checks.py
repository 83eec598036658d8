"""What the judges need of a game. Each game's folder has its own in `checks.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from solver.errors import InputError
from solver.rules import Position, limits
from solver.rules.referee import PlayableRules
from solver.verify.log import Log
from solver.verify.reading.records import Record, Records
from solver.verify.replay import Replay
from solver.verify.vectors import Vector
from solver.verify.verdict import Fault


class WinTable(NamedTuple):
    """How to read a table of win chances."""

    position: Callable[[Record], Position]
    # From its positions with some number of players, a start from which most of them can follow.
    start: Callable[[list[Position]], Position]
    mover_only: bool = False  # the layout has one chance a row, which the rules for ties settle


class Suggestion(NamedTuple):
    """Another start, or other values for some rules."""

    options: str  # that say so on the command line
    position: Position | None
    rules: Mapping[str, Any] = {}


class Rehearsal(NamedTuple):
    """How one game of a log would replay from some start."""

    faults: int
    unfinished: bool


class Checks(ABC):
    replay: ClassVar[type[Replay]] = Replay

    def __init__(self, rules: PlayableRules) -> None:
        self.rules = rules

    @abstractmethod
    def vectors(self) -> Iterator[Vector]:
        """A case for each rule and edge of this game."""

    @abstractmethod
    def win_table(self, records: Records, given: Position | None) -> WinTable:
        """`given` may supply what the table does not say of its positions."""

    @abstractmethod
    def suggestions(self, log: Log, given: Position | None) -> Iterator[Suggestion]:
        """What a log suggests about its start."""

    @abstractmethod
    def start(self, log: Log, rows: range, given: Position | None) -> Position:
        """Where the game in these rows starts."""

    def games(self, log: Log) -> list[range]:
        """The rows of each game, or of several that only a replay can tell apart."""
        return log.games

    def rehearse(self, log: Log, rows: range, start: Position, shift: int = 0) -> Rehearsal:
        """Replay a game without reporting or grading anything."""
        faults: list[Fault] = []
        replay = self.replay(log, rows, self.rules, start, faults.append, None, shift)
        count = 1 if replay.play() < rows.stop and log.numbered else 0  # for rows left over
        return Rehearsal(count + len(faults), unfinished=not replay.referee.winners)

    def remarks(self, log: Log) -> Iterator[str]:
        """Notes on whatever a replay does not take as it is written."""
        return iter(())

    def hit_chances(self, most: int) -> tuple[dict[int, Fraction], str]:
        """The chances for claims about up to so many hits, and what they are the chances of."""
        raise InputError(f"{self.rules.name} has no hits")

    def _standing(self, log: Log, rows: range, given: Position | None) -> tuple[int, ...]:
        """That of the position given, stretched to the log's number of players; or the usual."""
        line = f"line {log.lines[rows.start]}"
        listed = next((len(log.standings[row]) for row in rows if log.standings[row]), None)
        if listed == 1:
            raise InputError(f"{line}: {log.column} must list every player's, as in 8 7")
        players = listed or max(len(log.names(rows)), given.players if given else 2)
        if players > limits.PLAYERS:
            raise InputError(
                f"{line}: this game has {players} players, past the limit of {limits.PLAYERS}; "
                "is the game column missing?"
            )
        each = given.standing if given else (self.rules.position.fresh,)
        if len(each) != players and len(set(each)) > 1:
            raise InputError(f"{line}: this game has {players} players, not {len(each)}")
        return each if len(each) == players else each[:1] * players


def vectors(checks: Checks) -> Iterable[Vector]:
    """The game's own cases, and those of the turn that every game shares."""
    rules, own = checks.rules, list(checks.vectors())
    yield from own
    start = own[0].start
    sixes = (6,) * rules.dice
    yield Vector("keeping nothing is illegal", rules, start).roll(sixes, ())
    yield Vector("keeping a die that was not rolled is illegal", rules, start).roll(sixes, (5,))
    if rules.dice > 2:
        yield Vector("keeping two faces at once", rules, start).roll((4, 5, *sixes[2:]), (4, 5))
        yield Vector("keeping only some dice of a face", rules, start).roll(sixes, (6,))
