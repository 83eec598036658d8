"""What the judges need of Threes Away."""

from collections.abc import Iterator
from itertools import groupby
from operator import ne
from typing import Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.referee import ThreesReferee
from solver.games.threes.rules import ThreesRules
from solver.games.threes.verify import vectors
from solver.rules import Position, arguments, limits
from solver.verify.checks import Checks, Suggestion, WinTable
from solver.verify.log import Log, Standing
from solver.verify.reading import cells
from solver.verify.reading.records import Record, Records
from solver.verify.replay import Replay
from solver.verify.vectors import Vector


class _Replay(Replay):
    referee: ThreesReferee

    def _right_standings(self) -> list[list[int]]:
        """A moon that ends the game need not be written down."""
        referee = self.referee
        before = [
            n - referee.rules.sixes * (seat == referee.mover)
            for seat, n in enumerate(referee.standing)
        ]
        return super()._right_standings() + [before] * referee.shot_the_moon


class ThreesChecks(Checks):
    rules: ThreesRules
    replay = _Replay

    def vectors(self) -> Iterator[Vector]:
        return vectors.cases(self.rules)

    def win_table(self, records: Records) -> WinTable:
        if "to_come" in records.columns:
            records.need("a table of win chances", "to_beat", "shared_by")
            return WinTable(self._chase, lambda some: ThreesPosition([0] * some[0].players), True)
        records.need("a table of win chances", "rounds", "seat", "scores")
        return WinTable(_by_scores, _earliest)

    def suggestions(self, log: Log, given: Position | None) -> Iterator[Suggestion]:
        start, dice = self.start(log, self.games(log)[0], None), len(log.rolls[0])
        yield Suggestion(f"--rounds {start.rounds}", start)
        yield Suggestion(f"--dice {dice}", given, {"dice": dice})

    def start(self, log: Log, rows: range, given: Any) -> ThreesPosition:
        scores = self._standing(log, rows, given)
        if given:
            return ThreesPosition(scores, seat=given.seat, rounds=given.rounds)
        # A slip can add a roll of all the dice, or a change of name, but hardly both.
        turns = sum(len(roll) == self.rules.dice for roll in log.rolls[rows.start : rows.stop])
        changes = sum(1 for _ in groupby(log.players[rows.start : rows.stop]))
        return ThreesPosition(scores, rounds=max(-(-min(turns, changes) // len(scores)), 1))

    def games(self, log: Log) -> list[range]:
        if log.numbered:
            return log.games
        starts = sorted({0, *_fresh_scores(log.standings), *self._after_moons(log)})
        return list(map(range, starts, [*starts[1:], len(log.lines)]))

    def _after_moons(self, log: Log) -> Iterator[int]:
        banked = 0
        for row in range(len(log.lines) - 1) if self.rules.moon == "win" else ():
            banked = banked * (len(log.rolls[row]) < self.rules.dice) + sum(log.keeps[row])
            if self.rules.wins_at_once(banked):
                yield row + 1

    def _chase(self, record: Record) -> ThreesPosition:
        shared, to_come = (record.read(name, _players) for name in ("shared_by", "to_come"))
        if not shared:
            return record.read("to_come", lambda _: ThreesPosition([0] * (to_come + 1)))
        table = shared, to_come, shared + to_come + 1
        return record.read(
            "to_beat", lambda text: ThreesPosition.chasing(self.rules, cells.whole(text), *table)
        )


def _by_scores(record: Record) -> ThreesPosition:
    seat, rounds = (record.read(name, cells.whole) for name in ("seat", "rounds"))
    return record.read(
        "scores", lambda text: ThreesPosition(cells.wholes(text), seat=seat, rounds=rounds)
    )


def _earliest(positions: list[Any]) -> Any:
    return max(positions, key=lambda position: (position.rounds, -position.seat))


def _players(text: str) -> int:
    return arguments.count("players", cells.whole(text), 0, limits.PLAYERS - 1)


def _fresh_scores(standings: list[Standing]) -> Iterator[int]:
    """The rows at which scores go back to nothing, but for what that very row may have scored."""
    before: Standing = ()
    for row, scores in enumerate(standings):
        if (
            scores
            and sum(map(bool, scores)) <= 1 < sum(map(ne, scores, before))
            and sum(map(abs, scores)) < sum(map(abs, before))
        ):
            yield row
        before = scores or before
