"""Třicet played on a few levels of lives, which is small enough to solve roughly for any table.

A change that lands between two levels goes to either, with the chances that keep its mean. There is
a grid for each number of players alive, finer for fewer.

Best replies are repeated until they settle. That matters with `spite`: victims who are nearly equal
for the roller are far from equal for each other, so a reply that is slightly off moves the others'
chances by whole points. Where replies circle, as in the real game they can, a guess needs no true
equilibrium, and the last few are averaged.

A coarse grid is different. Its own near-ties are not those of the real game, and settling them
exactly makes the advice worse. So with a choice of victim it averages a few replies from the start.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from solver.games.tricet.effects import OTHERS
from solver.games.tricet.flow import Flow
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game import grid_kernel
from solver.games.tricet.whole_game.interpolation import Grid, lay_out, on_levels
from solver.games.tricet.whole_game.landings import landings, wide_means
from solver.games.tricet.whole_game.numbering import Numbering
from solver.turn.solution import solve_turn
from solver.whole_game import cache
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.floating.batch import best_play
from solver.whole_game.floating.workers import Workers, workers
from solver.whole_game.progress import Progress, part_of

# How many levels, by the number of players alive. There are fewer where lives can rise.
LEVELS = {2: 30, 3: 20, 4: 12, 5: 9, 6: 7, 7: 5, 8: 5, 9: 4, 10: 3, 11: 3, 12: 3}
RISING_LEVELS = {2: 30, 3: 16, 4: 9, 5: 6, 6: 5, 7: 4, 8: 4, 9: 3, 10: 3, 11: 3, 12: 3}

_CROWDING = 1.65  # levels lie closer where lives are few: five up to 30 are 1, 4, 10, 19, 30
_SETTLED = 1e-5  # a cycle is done once a reply moves no chance by more
# The share of each reply in the play that follows it.
_STEPS = (*[1.0] * 8, 0.5, 0.35, 0.25)
_SMOOTHING_STEPS = (1.0, 0.5, 0.35, 0.25)
_COARSE = 3  # a grid with more lives than this for each level is coarse
_RISING_STEPS = (1.0, 0.6, 0.5, 0.4, 0.35, 0.3, 0.25, 0.2)
_RISING_SWEEPS = 8  # over the whole grid after each reply, since a gain leads back up


def grids(
    rules: TricetRules, players: int, top: int, cached: bool, progress: Progress, as_for: int = 0
) -> list[Grid]:
    """For one player alive, two, and so on, with lives up to `top`.

    With `as_for`, each has only the levels that so many players get.
    """
    counts = RISING_LEVELS if rules.lives_can_rise else LEVELS
    levels = {alive: _levels(counts[as_for or alive], top) for alive in range(2, players + 1)}
    sizes = {alive: len(levels[alive]) ** alive for alive in levels}
    found = [Grid(np.array([1, max(top, 2)]), np.ones((2, 1), np.float32))]
    done = 0.0
    for alive in levels:
        share = sizes[alive] / sum(sizes.values())
        key = cache.key_of("grid", rules, [levels[n].tolist() for n in range(2, alive + 1)])
        if cached and (stored := cache.load(key, lambda label: True)):
            found.append(Grid(**stored[1]))
        else:
            solver = _GridSolver(rules, levels[alive], smaller=found)
            found.append(solver.solve(part_of(progress, done, share)))
            if cached:
                cache.store(key, {}, found[-1]._asdict())
        done += share
    return found


def _levels(count: int, top: int) -> Ints:
    count = min(count, top)
    curve = 1 + np.rint((top - 1) * np.linspace(0, 1, count) ** _CROWDING).astype(np.int64)
    return np.maximum(curve, np.arange(1, count + 1))  # so that no two are the same


@dataclass
class _Play:
    """How the movers in some cycles play at present. `grid_kernel.py` explains the arrays."""

    cycles: Ints
    narrow: Floats
    wide: Floats
    wide_mean: Floats  # what the wide ends of this play add to the chances

    def weigh(self, means: Floats) -> None:
        """From what each wide row adds."""
        self.wide_mean = np.einsum("pr,prc->pc", self.wide, means)

    def only(self, cycles: Mask) -> "_Play":
        rows = np.repeat(cycles, self.cycles.shape[1])
        return _Play(self.cycles[cycles], self.narrow[rows], self.wide[rows], self.wide_mean[rows])


class _GridSolver:
    """For one number of players alive, given the grids for each smaller number."""

    def __init__(self, rules: TricetRules, levels: Ints, smaller: list[Grid]) -> None:
        alive, top = len(smaller) + 1, int(levels[-1])
        self._rules, self._alive, self._levels = rules, alive, levels
        self._landings, self._wide = landings(Flow(rules, alive, top), alive, levels)
        first_guess = Grid(levels, np.full((len(levels) ** alive, alive), 1 / alive))
        self._grids = lay_out([*(on_levels(grid, levels) for grid in smaller), first_guess], top)
        self._chances, self._fewer = self._grids.of(alive), self._grids.of(alive - 1)
        self._usual_totals = np.array([float(p) for p in solve_turn(rules).distribution.values()])

    def solve(self, progress: Progress) -> Grid:
        numbering = Numbering([len(self._levels)] * self._alive)
        first = numbering.first[self._alive]
        stages = (cycles - first for cycles in numbering.cycles(self._alive))
        with workers() as pool:
            if self._rules.lives_can_rise:
                self._sweep_repeatedly(stages, pool, progress)
            else:
                self._solve_in_order(stages, pool, progress)
        return Grid(self._levels, self._chances.astype(np.float32))

    def _solve_in_order(self, stages: Iterable[Ints], pool: Workers, progress: Progress) -> None:
        """Lives only fall, so each stage needs only those before it."""
        is_coarse = self._levels[-1] > _COARSE * len(self._levels)
        has_choices = len(self._rules.choices(self._alive)) > 1
        steps = _SMOOTHING_STEPS if is_coarse and has_choices else _STEPS

        def solve(piece: Ints) -> int:
            means = self._wide_means(piece)
            play = self._usual_play(piece, means)
            self._settle(play)
            for step in steps:
                before = self._chances[play.cycles]
                self._reply(play, means, step)
                self._settle(play)
                moved = abs(self._chances[play.cycles] - before).max(axis=(1, 2)) > _SETTLED
                if not moved.any():
                    break
                play, means = play.only(moved), means[np.repeat(moved, self._alive)]
            return piece.size

        done = 0
        for cycles in stages:
            done += sum(pool.map(solve, pool.pieces(cycles)))
            progress(min(done / len(self._chances), 1))

    def _sweep_repeatedly(self, stages: Iterable[Ints], pool: Workers, progress: Progress) -> None:
        plays = [
            [self._usual_play(piece, self._wide_means(piece)) for piece in pool.pieces(cycles)]
            for cycles in stages
        ]
        # A spill leads only to smaller grids, which are solved. A loss for all can lead here.
        wide_means_move = OTHERS in self._wide.slots.who

        def settle(play: _Play) -> None:
            if wide_means_move:
                play.weigh(self._wide_means(play.cycles))
            self._settle(play)

        def reply(play: _Play, step: float) -> None:
            self._reply(play, self._wide_means(play.cycles), step)

        def sweep(job: Callable[[_Play], None]) -> None:
            for stage in plays:
                list(pool.map(job, stage))

        sweep(settle)
        for done, step in enumerate(_RISING_STEPS, 1):
            sweep(partial(reply, step=step))
            for _ in range(_RISING_SWEEPS):
                sweep(settle)
            progress(done / len(_RISING_STEPS))

    def _wide_means(self, cycles: Ints) -> Floats:
        return wide_means(self._wide, self._grids, self._levels, cycles)

    def _usual_play(self, cycles: Ints, means: Floats) -> _Play:
        """A start for the replies: each turn played for its own sake, with the usual choice."""
        reachable = int(self._landings.players.max()) + 1
        narrow = np.zeros((cycles.size, reachable, len(self._levels) + 1))
        play = _Play(cycles, narrow, wide=np.zeros(means.shape[:2]), wide_mean=np.empty(0))
        totals = np.tile(self._usual_totals, (cycles.size, 1))
        self._blend(play, means, totals, np.zeros(totals.shape, np.int64), step=1.0)
        return play

    def _reply(self, play: _Play, means: Floats, step: float) -> None:
        """Give the share `step` of the play to the best reply."""
        positions = play.cycles.ravel()
        worths = np.empty((len(positions), len(self._usual_totals)))
        choices = np.empty(worths.shape, np.int64)
        grid_kernel.choose(
            self._landings, means, self._chances, self._fewer, positions, worths, choices
        )
        self._blend(play, means, best_play(self._rules, worths).chances, choices, step)

    def _blend(
        self, play: _Play, means: Floats, totals: Floats, choices: Ints, step: float
    ) -> None:
        positions = play.cycles.ravel()
        grid_kernel.blend(
            self._landings, self._alive, positions, totals, choices, step, play.narrow, play.wide
        )
        play.weigh(means)

    def _settle(self, play: _Play) -> None:
        grid_kernel.settle(self._chances, self._fewer, play.cycles, play.narrow, play.wide_mean)
