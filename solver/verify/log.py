"""A game log in memory: compact enough for millions of rows, and quick to replay again."""

from array import array
from collections import Counter
from functools import cached_property, lru_cache
from itertools import pairwise

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.dice import Dice
from solver.verify.held_dice import first_row_for_a_die, without_held
from solver.verify.reading import cells
from solver.verify.reading.records import Record, Records

Standing = tuple[int, ...]  # everyone's lives or scores; empty where a row has none

_STANDINGS = {"lives", "scores"}
# The phone page's notes on dice that it made up: a whole roll, or the misses beside real hits.
_STAND_IN = "stand-in dice"
_STAND_IN_MISSES = "stand-in misses"


class Log:
    """One list for each column, with equal cells shared."""

    def __init__(self, records: Records, rules: Rules) -> None:
        records.need("a game log", "player", "roll", "keep")
        self.column = rules.position.column
        self.counts_up = self.column == "lives" and records.columns & _STANDINGS == {"scores"}
        if self.counts_up:  # its scores are the lives lost
            self.column = "scores"
        elif self.column not in records.columns and "lives" in records.columns:
            raise InputError(f"a log of {rules.game} has {self.column}, but this one has lives")
        records.use("game", self.column)
        self._has_choices = rules.has_choices
        if self._has_choices:
            records.use("choice")
        self._dice = rules.dice
        self.lines = array("L")
        self.players: list[str] = []
        self.rolls: list[Dice] = []
        self.keeps: list[Dice] = []
        self.choices: list[str] = []
        self.standings: list[Standing] = []
        self.stand_ins: set[int] = set()  # the rows whose dice nobody threw
        self.stand_in_misses: set[int] = set()  # those of which only the hits are real
        self._name = lru_cache(maxsize=None)(cells.name)
        self._label = lru_cache(maxsize=64)(cells.label)

        starts, game = [0], ""
        for record in records:
            given = record.read("game", self._label)
            if given and given != game:  # a blank means the same game, as under a merged cell
                if game:
                    starts.append(len(self.lines))
                game = given
            self._add(record)
        self.numbered = bool(game)
        self.games = split_at(starts, len(self.lines))
        self.has_standings = any(self.standings)
        first = next(filter(None, self.standings), None)
        if self.counts_up and first and 0 not in first:
            raise InputError(
                f"in a log of {rules.game}, scores are the lives lost, but these do not start "
                "from 0; if they are the lives left, give --column lives=THEIRS"
            )
        if self.stand_ins or self.stand_in_misses:
            records.use("note")
        self.notes: list[str] = []
        self._settle_layout()

    def _add(self, record: Record) -> None:
        player, roll = record.read("player", self._name), record.read("roll", cells.dice)
        if not player or not roll:
            raise InputError(f"line {record.line}: the {'roll' if player else 'player'} is missing")
        note = record.cells.get("note", "")
        if _STAND_IN in note:
            self.stand_ins.add(len(self.lines))
        elif _STAND_IN_MISSES in note:
            self.stand_in_misses.add(len(self.lines))
        self.lines.append(record.line)
        self.players.append(player)
        self.rolls.append(roll)
        self.keeps.append(record.read("keep", cells.dice))
        chose = self._has_choices and record.read("choice", self._label)
        self.choices.append(self._name(record.cells["choice"]) if chose else "")
        self.standings.append(record.read(self.column, cells.wholes))

    def _settle_layout(self) -> None:
        row = first_row_for_a_die(self.players, self.rolls, self.keeps)
        if row is not None:
            raise InputError(
                f"line {self.lines[row]}: this log seems to have a row for each die that was "
                "kept, with the roll repeated; write one row for each roll, with its whole keep"
            )
        if reading := without_held(self.games, self.players, self.rolls, self.keeps):
            self.rolls, self.keeps = reading.rolls, reading.keeps
            self.notes.append(reading.note)

    def names(self, rows: range) -> set[str]:
        """Who plays. A name seen once, and not for a whole turn or at the very end, is a slip."""
        times = Counter(self.players[rows.start : rows.stop])
        whole = (row for row in rows if len(self.keeps[row]) == self._dice or row == rows[-1])
        once = {self.players[row] for row in whole if len(self.rolls[row]) == self._dice}
        return {name for name, count in times.items() if count > 1 or name in once}

    @cached_property
    def everyone(self) -> set[str]:
        """Who plays in any game."""
        return {name for rows in self.games for name in self.names(rows)}


def split_at(starts: list[int], end: int) -> list[range]:
    """The rows of each game: [0, 4] and 9 give range(0, 4) and range(4, 9)."""
    return [range(first, last) for first, last in pairwise([*starts, end])]
