"""Values for a game that is not solved: guesses to rank the keeps, and play-outs for chances."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache as remembered
from zlib import crc32

import numpy as np

from solver.errors import LimitError
from solver.rules import Position
from solver.whole_game import cache, distance, play_outs
from solver.whole_game.accuracy import Accuracy, Roughness
from solver.whole_game.graph import Row
from solver.whole_game.parts import SolvableRules
from solver.whole_game.play_outs import PlayedOut
from solver.whole_game.progress import Progress
from solver.whole_game.values import Values, Worths


class Estimate(Values[float]):
    estimated = True

    def __init__(
        self,
        rules: SolvableRules,
        start: Position,
        cached: bool,
        progress: Progress,
        solve: distance.Solve,
    ) -> None:
        """`solve` is for the small table at which the estimate's distance is measured."""
        self.guide = rules.guide(start, cached, progress)
        self._cached, self.progress = cached, progress
        self._solve = solve
        self._played_out = remembered(self._play_out)
        self._measured = remembered(self._measure)

    def covers(self, position: Position) -> bool:
        return self.guide.covers(position)

    def win(self, position: Position) -> tuple[float, ...]:
        return tuple(self._played_out(position).win[: position.players].tolist())

    def guess(self, position: Position) -> tuple[float, ...]:
        state = np.array([self.guide.state(position)])
        (guesses,) = play_outs.mean_guess(*play_outs.turn(self.guide, state))
        return tuple(guesses[: position.players].tolist())

    def worths(self, position: Position) -> Worths:
        guide, state = self.guide, self.guide.state(position)
        own = guide.after(np.array([state]))[0, :, state[0]].tolist()
        offered = {None, *guide.rules.choices(position.players)}  # a full table may have more

        def mean(slots: dict[int, float]) -> Fraction:
            return Fraction(sum([chance * own[slot] for slot, chance in slots.items()]))

        return Worths(
            [
                {choice: mean(slots) for choice, slots in row.items() if choice in offered}
                for row in guide.outcomes.in_floats
            ]
        )

    def accuracy(self, position: Position) -> Accuracy:
        within = float(self._played_out(position).within[0])
        return Accuracy("estimate", within, self.from_solved(position))

    def from_solved(self, position: Position) -> float | None:
        return self.roughness(position).from_solved or self._measured(position.players)

    def roughness(self, position: Position) -> Roughness:
        return self.guide.roughness(position.players)

    def listing(self, start: Position) -> tuple[list[str], Iterator[Row]]:
        raise LimitError("a table of positions needs a solved game, not an estimate")

    def _measure(self, players: int) -> float | None:
        guide = self.guide
        tables = guide.small_tables(players, distance.POSITIONS)
        key = cache.key_of("distance", guide.rules, [table.start for table in tables], players)
        if self._cached and (found := cache.load(key, lambda label: True)):
            return float(found[1]["from_solved"][0])
        from_solved = distance.measured(guide, players, tables, self._solve)
        if self._cached and from_solved:
            cache.store(key, {}, {"from_solved": np.array([from_solved])})
        return from_solved

    def _play_out(self, position: Position) -> PlayedOut:
        guide = self.guide
        key = cache.key_of("play-outs", guide.rules, guide.key, position)
        if self._cached and (found := cache.load(key, lambda label: True)):
            return PlayedOut(**found[1])
        # Each position has its own dice, so that the errors of several are independent.
        seed = [crc32(repr(position).encode())]
        played = play_outs.play_out(guide, guide.state(position), seed, self.progress)
        if self._cached:
            cache.store(key, {}, played._asdict())
        return played
