"""What the judges need of Třicet."""

from collections.abc import Iterator
from fractions import Fraction

from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import steal_odds
from solver.games.tricet.verify import vectors
from solver.games.tricet.verify.replay import TricetReplay
from solver.rules import Position, limits
from solver.rules.base import checked_position
from solver.verify.checks import Checks, Suggestion, WinTable
from solver.verify.log import Log
from solver.verify.reading import cells
from solver.verify.reading.records import Records
from solver.verify.vectors import Vector
from solver.verify.verdict import Fault


class TricetChecks(Checks):
    rules: TricetRules
    replay = TricetReplay

    def vectors(self) -> Iterator[Vector]:
        return vectors.cases(self.rules)

    def win_table(self, records: Records) -> WinTable:
        records.need("a table of win chances", "lives")
        return WinTable(
            lambda record: record.read("lives", lambda text: TricetPosition(cells.wholes(text))),
            lambda listed: TricetPosition(
                [max(max(p.standing) for p in listed)] * listed[0].players
            ),
        )

    def suggestions(self, log: Log, given: Position | None) -> Iterator[Suggestion]:
        if lives := log.standings[0]:
            listed = ",".join(map(str, lives if len(set(lives)) > 1 else lives[:1]))
            yield Suggestion(f"--lives {listed}", TricetPosition(lives))
            if self.rules.heal_cap:
                cap = max(map(max, filter(None, set(log.standings))))
                yield Suggestion(f"--heal-cap {cap}", given, {"heal_cap": cap})
        else:
            seen = len(self._standing(log, log.games[0], given))
            more = TricetPosition(self._standing(log, log.games[0], given, seen + 1))
            yield Suggestion(f"--players {more.players}", more)
        if (dice := len(log.rolls[0])) != self.rules.dice:
            yield Suggestion(
                f"--dice {dice}", given, {"dice": dice, "target": None, "low_target": None}
            )

    def start(self, log: Log, rows: range, given: Position | None) -> Position:
        start = checked_position(self.rules, TricetPosition(self._standing(log, rows, given)))
        level = len(set(start.standing)) == 1
        if log.standings[rows[0]] or not level or start.players >= log.most_players:
            return start
        # Players who are out before their first roll leave no trace, except in the other games.
        for players in range(start.players, min(log.most_players, limits.PLAYERS) + 1):
            faults: list[Fault] = []
            position = TricetPosition(start.standing[:1] * players)
            end = TricetReplay(log, rows, self.rules, position, faults.append, None).play()
            if not faults and (end == rows.stop or not log.numbered):
                return position
        return start

    def remarks(self, log: Log) -> Iterator[str]:
        if below := {lives for lives in set(log.standings) if lives and min(lives) < 0}:
            lines = [n for n, lives in zip(log.lines, log.standings, strict=True) if lives in below]
            yield (
                f"Lives below 0, down to {min(map(min, below))}, were read as 0. "
                f"Such rows: {len(lines):,}, the first at line {lines[0]}."
            )

    def hit_chances(self, most: int) -> tuple[dict[int, Fraction], str]:
        odds = steal_odds(self.rules)
        if most <= self.rules.dice:
            return dict(enumerate(odds.round)), "the hits in one steal round"
        chain = {hits: odds.exactly(hits) for hits in range(most + 1)}
        return chain | {most + 1: odds.at_least(most + 1)}, "the hits in a whole steal chain"
