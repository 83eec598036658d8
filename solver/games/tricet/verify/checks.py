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
from solver.verify.reading.records import Record, Records
from solver.verify.vectors import Vector

_MOST_UNSEEN = 3  # players who may have gone out before their first roll


class TricetChecks(Checks):
    rules: TricetRules
    replay = TricetReplay

    def vectors(self) -> Iterator[Vector]:
        return vectors.cases(self.rules)

    def win_table(self, records: Records, given: Position | None) -> WinTable:
        records.need("a table of win chances", "lives")
        return WinTable(_by_lives, _fullest)

    def suggestions(self, log: Log, given: Position | None) -> Iterator[Suggestion]:
        if log.counts_up and log.has_standings:
            return
        if lives := log.standings[0]:
            listed = ",".join(map(str, lives)) if len(set(lives)) > 1 else lives[0]
            yield Suggestion(f"--lives {listed}", TricetPosition(lives))
            if self.rules.heal_cap:
                cap = max(max(standing) for standing in set(log.standings) if standing)
                yield Suggestion(f"--heal-cap {cap}", given, {"heal_cap": cap})
        else:
            seen = self._standing(log, log.games[0], given)
            counts = range(len(seen) + 1, len(seen) + _MOST_UNSEEN + 1)
            if more := self._with_players(counts, log, log.games[0], seen):
                yield Suggestion(f"--players {more.players}", more)

    def start(self, log: Log, rows: range, given: Position | None) -> Position:
        start = checked_position(self.rules, TricetPosition(self._standing(log, rows, given)))
        if log.standings[rows[0]] or start.players >= len(log.everyone):
            return start
        # Players who are out before their first roll leave no trace, except in the other games.
        counts = range(start.players, len(log.everyone) + 1)
        return self._with_players(counts, log, rows, start.standing) or start

    def _with_players(
        self, counts: range, log: Log, rows: range, lives: tuple[int, ...]
    ) -> Position | None:
        """Equal lives, for the first of these numbers of players that leaves no fault."""
        if len(set(lives)) > 1:
            return None
        starts = (TricetPosition([lives[0]] * count) for count in counts if count <= limits.PLAYERS)
        return next((start for start in starts if not self.rehearse(log, rows, start).faults), None)

    def remarks(self, log: Log) -> Iterator[str]:
        if log.counts_up:
            return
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


def _by_lives(record: Record) -> Position:
    return record.read("lives", lambda text: TricetPosition(cells.wholes(text)))


def _fullest(positions: list[Position]) -> Position:
    """Everyone with the most lives that anyone has."""
    most = max(max(position.standing) for position in positions)
    return TricetPosition([most] * positions[0].players)
