"""Solve one grid, given those for fewer players.

Best replies are repeated until they settle. That matters with `spite`: victims who are nearly equal
for the roller are far from equal for each other, so a reply that is slightly off moves the others'
chances by whole points. Where replies circle, as in the real game they can, a guess needs no true
equilibrium, and the last few are averaged.

A coarse grid is different. Its own near-ties are not those of the real game, and settling them
exactly makes the advice worse. So with a choice of victim it averages a few replies from the start.

From one reply to the next, most worths hardly move, and the best keeps with them. So a turn is
solved again only where they have moved by more than a tolerance.

Among described players only one replies, so nothing circles and nothing is averaged.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from solver.games.tricet.effects import OTHERS
from solver.games.tricet.flow import Flow
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game import grid_kernel
from solver.games.tricet.whole_game.company import Company
from solver.games.tricet.whole_game.interpolation import Grid, lay_out, on_levels
from solver.games.tricet.whole_game.landings import landings, wide_means
from solver.games.tricet.whole_game.numbering import Numbering
from solver.turn.solution import solve_turn
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.floating.batch import best_play
from solver.whole_game.floating.workers import Workers, workers
from solver.whole_game.progress import Progress

_SETTLED = 1e-5  # a cycle is done once a reply moves no chance by more
# The share of each reply in the play that follows it.
_STEPS = (*[1.0] * 8, 0.5, 0.35, 0.25)
_SMOOTHING_STEPS = (1.0, 0.5, 0.35, 0.25)
# A turn is solved again once its worths have moved against each other by this share of their range.
_MOVED, _MOVED_ON_FEW_LEVELS = 0.004, 0.05
_FEW_LEVELS = 5
_COARSE = 3  # a grid with more lives than this for each level is coarse
_RISING_STEPS = (1.0, 0.6, 0.5, 0.4, 0.35, 0.3, 0.25, 0.2)
_RISING_STEPS_FOR_A_REPLY = (1.0,) * 5
_RISING_SWEEPS = 8  # over the whole grid after each reply, since a gain leads back up


@dataclass
class _Play:
    """How the movers in some cycles play at present. `grid_kernel.py` explains the arrays."""

    cycles: Ints
    narrow: Floats
    wide: Floats
    wide_mean: Floats  # what the wide ends of this play add to the chances

    def weigh(self, means: Floats) -> None:
        """From what each wide row adds."""
        if means.size:
            self.wide_mean = np.einsum("pr,prc->pc", self.wide, means)

    def only(self, cycles: Mask) -> "_Play":
        rows = np.repeat(cycles, self.cycles.shape[1])
        return _Play(self.cycles[cycles], self.narrow[rows], self.wide[rows], self.wide_mean[rows])


class _Keeps:
    """The best keeps of those who think in some cycles, as the chance of each total."""

    def __init__(self, rules: TricetRules, tolerance: float) -> None:
        self._rules, self._tolerance = rules, tolerance
        self._solved_for = self._totals = np.empty((0, 0))  # the worths, and the reply to them

    def best_for(self, worths: Floats) -> Floats:
        if not len(self._totals):
            self._solved_for, self._totals = worths, best_play(self._rules, worths).chances
        else:
            rows = grid_kernel.moved_rows(self._solved_for, worths, self._tolerance)
            self._solved_for[rows] = moved = worths[rows]
            self._totals[rows] = best_play(self._rules, moved).chances
        return self._totals

    def keep_only(self, rows: Mask) -> None:
        self._solved_for, self._totals = self._solved_for[rows], self._totals[rows]


@cache
def _usual_totals(rules: TricetRules) -> Floats:
    """The chance of each, for one who plays each turn for itself."""
    return np.array([float(chance) for chance in solve_turn(rules).distribution.values()])


class GridSolver:
    def __init__(
        self, rules: TricetRules, company: Company, levels: Ints, smaller: list[Grid]
    ) -> None:
        alive, top = len(smaller) + 1, int(levels[-1])
        self._rules, self._company, self._alive, self._levels = rules, company, alive, levels
        self._landings, self._wide = landings(Flow(rules, alive, top), alive, levels)
        self._movers, self._following = company.movers(alive), company.following(alive)
        self._thinks = np.array([way is None for way in self._movers])  # by line-up
        self._has_every_life = top == len(levels)
        self._each = len(levels) ** alive  # positions, for each line-up
        first_guess = Grid(
            levels, np.broadcast_to(1 / alive, (len(self._movers) * self._each, alive))
        )
        every = [*(on_levels(grid, levels) for grid in smaller), first_guess]
        self._grids = lay_out(every, top, company.numbers)
        self._chances, self._fewer = self._grids.of(alive), self._grids.of(alive - 1)
        self._usual_totals = _usual_totals(rules)

    def solve(self, progress: Progress) -> Grid:
        with workers() as pool:
            if self._rules.lives_can_rise:
                self._sweep_repeatedly(pool, progress)
            else:
                self._solve_in_order(pool, progress)
        return Grid(self._levels, self._chances.astype(np.float32))

    def _stages(self) -> Iterator[Ints]:
        """Cycles of positions, by rising total of levels."""
        numbering = Numbering([len(self._levels)] * self._alive)
        line_ups = [np.arange(len(self._movers))]
        for _ in range(1, self._alive):
            line_ups.append(self._following[line_ups[-1], -1])
        offsets = np.column_stack(line_ups) * self._each - numbering.first[self._alive]
        for originals in numbering.cycles(self._alive):
            cycles = (originals[:, None, :] + offsets).reshape(-1, self._alive)
            # With lives such as 4,4,4 the same position comes round again, with another line-up.
            # That cycle is listed once from each such place; we keep the one with the lowest start.
            comes_round = np.repeat(originals == originals[:, :1], len(offsets), axis=0)
            yield cycles[(~comes_round | (cycles >= cycles[:, :1])).all(axis=1)]

    def _steps(self) -> tuple[float, ...]:
        """Where lives only fall."""
        if not self._thinks.any():
            return ()
        if self._company.seats and not self._has_every_life:
            return (1.0,)  # more replies would mend far less than the levels spoil
        is_coarse = self._levels[-1] > _COARSE * len(self._levels)
        has_choices = len(self._rules.choices(self._alive)) > 1
        return _SMOOTHING_STEPS if is_coarse and has_choices else _STEPS

    def _tolerance(self) -> float:
        """How far worths may move before `_Keeps` solves a turn again, where lives only fall.

        Whom to hit turns on very little, so a grid with that choice allows none. The exception is
        one with so few levels that their own error is far the larger.
        """
        if self._has_every_life:  # and so is the game itself
            return 0.0
        if len(self._rules.choices(self._alive)) > 1:
            return _MOVED_ON_FEW_LEVELS if len(self._levels) <= _FEW_LEVELS else 0.0
        return _MOVED

    def _solve_in_order(self, pool: Workers, progress: Progress) -> None:
        """Lives only fall, so each stage needs only those before it."""
        steps = self._steps()

        def solve(piece: Ints) -> int:
            means = self._wide_means(piece)
            play = self._first_play(piece, means)
            self._settle(play)
            keeps = _Keeps(self._rules, self._tolerance())
            for step in steps:
                self._reply(play, means, step, keeps)
                moved = self._settle(play) > _SETTLED
                if not moved.all():
                    rows = np.repeat(moved, self._alive)
                    keeps.keep_only(rows[self._rows(play.cycles.ravel(), self._thinks)])
                    play, means = play.only(moved), means[rows]
                if not moved.any():
                    break
            return piece.size

        done = 0
        for cycles in self._stages():
            done += sum(pool.map(solve, pool.pieces(cycles)))
            progress(min(done / len(self._chances), 1))

    def _sweep_repeatedly(self, pool: Workers, progress: Progress) -> None:
        plays = [
            [self._first_play(piece, self._wide_means(piece)) for piece in pool.pieces(cycles)]
            for cycles in self._stages()
        ]
        # A spill leads only to smaller grids, which are solved. A loss for all can lead here.
        wide_means_move = OTHERS in self._wide.slots.who

        def settle(play: _Play) -> None:
            if wide_means_move:
                play.weigh(self._wide_means(play.cycles))
            self._settle(play)

        def reply(play: _Play, step: float) -> None:
            self._reply(play, self._wide_means(play.cycles), step, _Keeps(self._rules, 0.0))

        def sweep(job: Callable[[_Play], None]) -> None:
            for stage in plays:
                list(pool.map(job, stage))

        steps = _RISING_STEPS_FOR_A_REPLY if self._company.seats else _RISING_STEPS
        sweep(settle)
        for done, step in enumerate(steps, 1):
            sweep(partial(reply, step=step))
            for _ in range(_RISING_SWEEPS):
                sweep(settle)
            progress(done / len(steps))

    def _wide_means(self, cycles: Ints) -> Floats:
        seats = self._company.examples(self._alive)
        return wide_means(self._wide, self._grids, self._levels, seats, cycles)

    def _first_play(self, cycles: Ints, means: Floats) -> _Play:
        """Described movers play as ever. The others start by playing each turn for itself."""
        reachable = int(self._landings.players.max()) + 1
        narrow = np.zeros((cycles.size, reachable, len(self._levels) + 1))
        play = _Play(
            cycles,
            narrow,
            wide=np.zeros(means.shape[:2]),
            wide_mean=np.zeros((cycles.size, self._alive + 1)),
        )
        positions = cycles.ravel()
        for way in dict.fromkeys(self._movers):
            rows = self._rows(positions, np.array([mover is way for mover in self._movers]))
            totals, weights = self._usual_totals[None, :], np.ones((1, 1, 1))
            if way:
                digits = np.unravel_index(
                    positions[rows] % self._each, [len(self._levels)] * self._alive
                )
                lives = self._levels[np.column_stack(digits)]
                totals, weights = way.totals(lives), way.choice_weights(self._rules, lives)
            shape = (len(positions[rows]), len(self._usual_totals))
            for choice in range(weights.shape[2]):
                if weights[..., choice].any():
                    chances = np.broadcast_to(totals * weights[..., choice], shape).copy()
                    self._blend(play, rows, chances, np.full(shape, choice), kept=1.0, added=1.0)
        play.weigh(means)
        return play

    def _reply(self, play: _Play, means: Floats, step: float, keeps: _Keeps) -> None:
        """Of the play of those who think, give the share `step` to the best reply."""
        rows = self._rows(play.cycles.ravel(), self._thinks)
        positions = play.cycles.ravel()[rows]
        worths = np.empty((len(positions), len(self._usual_totals)))
        choices = np.empty(worths.shape, np.int64)
        grid_kernel.choose(
            self._landings,
            means[rows],
            self._chances,
            self._fewer,
            self._following,
            positions,
            worths,
            choices,
        )
        self._blend(play, rows, keeps.best_for(worths), choices, kept=1 - step, added=step)
        play.weigh(means)

    def _rows(self, positions: Ints, line_ups: Mask) -> Ints | slice:
        """Of the positions that have one of these line-ups. A slice of them all copies nothing."""
        return slice(None) if line_ups.all() else np.flatnonzero(line_ups[positions // self._each])

    def _blend(
        self,
        play: _Play,
        rows: Ints | slice,
        totals: Floats,
        choices: Ints,
        kept: float,
        added: float,
    ) -> None:
        positions, narrow, wide = play.cycles.ravel()[rows], play.narrow[rows], play.wide[rows]
        grid_kernel.blend(
            self._landings, self._alive, positions, totals, choices, kept, added, narrow, wide
        )
        if not isinstance(rows, slice):
            play.narrow[rows], play.wide[rows] = narrow, wide

    def _settle(self, play: _Play) -> Floats:
        """Returns how far each cycle's chances have moved."""
        return grid_kernel.settle(
            self._chances, self._fewer, self._following, play.cycles, play.narrow, play.wide_mean
        )
