"""A game log in memory: compact enough for millions of rows, and quick to replay again."""

from array import array
from collections import Counter
from functools import cached_property, lru_cache

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.dice import Dice
from solver.verify.held_dice import without_held
from solver.verify.reading import cells
from solver.verify.reading.records import Records

Standing = tuple[int, ...]  # everyone's lives or scores; empty where a row has none


class Log:
    """One list for each column, with equal cells shared."""

    def __init__(self, records: Records, rules: Rules) -> None:
        records.need("a game log", "player", "roll", "keep")
        self.column = rules.position.column
        records.use("game", self.column, *["choice"] * rules.has_choices())
        (other,) = {"lives", "scores"} - {self.column}
        if other in records.columns and self.column not in records.columns:
            raise InputError(f"a log of {rules.game} has {self.column}, but this one has {other}")
        self._dice = rules.dice
        self.lines = array("L")
        self.players: list[str] = []
        self.rolls: list[Dice] = []
        self.keeps: list[Dice] = []
        self.choices: list[str] = []
        self.standings: list[Standing] = []
        name, label = lru_cache(maxsize=None)(cells.name), lru_cache(maxsize=64)(cells.label)
        starts, game = [0], ""
        for record in records:
            player, roll = record.read("player", name), record.read("roll", cells.dice)
            if not player or not roll:
                raise InputError(
                    f"line {record.line}: the {'roll' if player else 'player'} is missing"
                )
            # A blank means the same game, as under a merged cell.
            if (given := record.read("game", label)) and given != game:
                starts += [len(self.lines)] * bool(game)
                game = given
            self.lines.append(record.line)
            self.players.append(player)
            self.rolls.append(roll)
            self.keeps.append(record.read("keep", cells.dice))
            chose = rules.has_choices() and record.read("choice", label)
            self.choices.append(name(record.cells["choice"]) if chose else "")
            self.standings.append(record.read(self.column, cells.wholes))
        self.numbered = bool(game)
        self.games = list(map(range, starts, [*starts[1:], len(self.lines)]))
        self.notes: list[str] = []
        if found := without_held(self.games, self.players, self.rolls, self.keeps):
            self.rolls, self.keeps, note = found
            self.notes.append(note)

    def names(self, rows: range) -> set[str]:
        """Who plays. A name seen once, and not for a whole turn or at the very end, is a slip."""
        times = Counter(self.players[rows.start : rows.stop])
        whole = (row for row in rows if len(self.keeps[row]) == self._dice or row == rows[-1])
        once = {self.players[row] for row in whole if len(self.rolls[row]) == self._dice}
        return {name for name, count in times.items() if count > 1 or name in once}

    @cached_property
    def most_players(self) -> int:
        return max(len(self.names(rows)) for rows in self.games)
