"""A game log in memory: compact enough for millions of rows, and quick to replay again."""

from array import array
from functools import lru_cache

from solver.errors import InputError
from solver.rules import Rules, Tricet
from solver.rules.dice import Dice
from solver.verify.reading import cells
from solver.verify.reading.records import Records

Standing = tuple[int, ...]  # everyone's lives or scores; empty where a row has none


class Log:
    """One list for each column, with equal cells shared."""

    def __init__(self, records: Records, rules: Rules) -> None:
        records.need("a game log", "roll", "keep")
        self.column, other = (
            ("lives", "scores") if isinstance(rules, Tricet) else ("scores", "lives")
        )
        if other in records.columns and self.column not in records.columns:
            raise InputError(f"a log of {rules.game} has {self.column}, but this one has {other}")
        self.lines = array("L")
        self.players: list[str] = []
        self.rolls: list[Dice] = []
        self.keeps: list[Dice] = []
        self.choices: list[str] = []
        self.standings: list[Standing] = []
        name, label = lru_cache(maxsize=None)(cells.name), lru_cache(maxsize=64)(cells.tidy)
        starts, game = [0], ""
        for record in records:
            player, roll = name(record.cells.get("player", "")), record.read("roll", cells.dice)
            if not player or not roll:
                raise InputError(
                    f"line {record.line}: the {'roll' if player else 'player'} is missing"
                )
            # A blank means the same game, as under a merged cell.
            if (given := label(record.cells.get("game", ""))) and given != game:
                starts += [len(self.lines)] * bool(game)
                game = given
            self.lines.append(record.line)
            self.players.append(player)
            self.rolls.append(roll)
            self.keeps.append(record.read("keep", cells.dice))
            self.choices.append(
                name(choice) if label(choice := record.cells.get("choice", "")) else ""
            )
            self.standings.append(record.read(self.column, cells.wholes))
        self.numbered = bool(game)
        self.games = list(map(range, starts, [*starts[1:], len(self.lines)]))
