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
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.games.tricet.flow import Flow
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game import grid_kernel
from solver.games.tricet.whole_game.numbering import Numbering
from solver.turn.solution import solve_turn
from solver.whole_game import cache
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import best_play
from solver.whole_game.floating.workers import Workers, workers
from solver.whole_game.progress import Progress, part_of

# How many levels, by the number of players alive.
LEVELS = {2: 30, 3: 20, 4: 12, 5: 9, 6: 7, 7: 5, 8: 5, 9: 4, 10: 3, 11: 3, 12: 3}
HEALING_LEVELS = {2: 30, 3: 16, 4: 9, 5: 6, 6: 5, 7: 4, 8: 4, 9: 3, 10: 3, 11: 3, 12: 3}

_CROWDING = 1.65  # levels lie closer where lives are few: five up to 30 are 1, 4, 10, 19, 30
_SETTLED = 1e-5  # a cycle is done once a reply moves no chance by more
# The share of each reply in the play that follows it.
_STEPS = (*[1.0] * 8, 0.5, 0.35, 0.25)
_SMOOTHING_STEPS = (1.0, 0.5, 0.35, 0.25)
_COARSE = 3  # a grid with more lives than this for each level is coarse
_HEALING_STEPS = (1.0, 0.6, 0.5, 0.4, 0.35, 0.3, 0.25, 0.2)
_HEALING_SWEEPS = 8  # over the whole grid after each reply, since healing leads back up


class Grid(NamedTuple):
    levels: Ints
    chances: NDArray[np.float32]  # (positions, players), with the mover's level the first digit


def grids(
    rules: TricetRules, players: int, top: int, cached: bool, progress: Progress
) -> list[Grid]:
    """For one player alive, two, and so on, with lives up to `top`."""
    counts = HEALING_LEVELS if rules.heal_cap else LEVELS
    levels = {alive: _levels(counts[alive], top) for alive in range(2, players + 1)}
    sizes = {alive: len(levels[alive]) ** alive for alive in levels}
    found = [Grid(np.array([1, max(top, 2)]), np.ones((2, 1), np.float32))]
    done = 0.0
    for alive in levels:
        share = sizes[alive] / sum(sizes.values())
        key = cache.key_of("grid", rules, [levels[n].tolist() for n in range(2, alive + 1)])
        if cached and (stored := cache.load(key, lambda label: True)):
            found.append(Grid(**stored[1]))
        else:
            solver = _GridSolver(rules, alive, levels[alive], fewer=found[-1])
            found.append(solver.solve(part_of(progress, done, share)))
            if cached:
                cache.store(key, {}, found[-1]._asdict())
        done += share
    return found


def _levels(count: int, top: int) -> Ints:
    count = min(count, top)
    curve = 1 + np.rint((top - 1) * np.linspace(0, 1, count) ** _CROWDING).astype(np.int64)
    return np.maximum(curve, np.arange(1, count + 1))  # so that no two are the same


def _shares(levels: Ints, lives: Ints) -> Floats:
    """(…, levels): how lives are split between the two levels around them.

    On the levels 1, 4 and 10, 6 lives are [0, 2/3, 1/3]. Lives past either end go to that end.
    """
    return np.stack([np.interp(lives, levels, unit) for unit in np.eye(len(levels))], axis=-1)


def _on_levels(grid: Grid, levels: Ints) -> Floats:
    """A grid's chances, interpolated at other levels."""
    alive = grid.chances.shape[1]
    chances = grid.chances.astype(float).reshape(*[len(grid.levels)] * alive, alive)
    for _ in range(alive):  # each round does the first player's axis and moves it to the back
        chances = np.einsum("nl,l...c->...nc", _shares(grid.levels, levels), chances)
    return np.ascontiguousarray(chances).reshape(-1, alive)


def _landings(flow: Flow, levels: Ints) -> grid_kernel.Landings:
    """The flow on these levels. It follows only the player whom a change names."""
    starts, players, rows = [0], [], []
    for by_choice in flow.chances:
        for choice, slots in by_choice.items():
            lives = levels[:, None] + flow.change_array[list(slots), 1]  # (levels, slots)
            survives = (lives > 0)[..., None]
            landing = np.dstack([_shares(levels, lives) * survives, ~survives])
            chances = np.array([float(chance) for chance in slots.values()])
            rows.append(np.einsum("s,lsn->ln", chances, landing))
            players.append(choice.player if choice else 0)
        starts.append(len(rows))
    return grid_kernel.Landings(np.array(starts), np.array(players), np.array(rows))


class _GridSolver:
    """For one number of players alive. `grid_kernel.py` explains the arrays."""

    def __init__(self, rules: TricetRules, alive: int, levels: Ints, fewer: Grid) -> None:
        self._rules, self._alive, self._levels = rules, alive, levels
        self._landings = _landings(Flow(rules, alive, int(levels[-1])), levels)
        self._chances = np.full((len(levels) ** alive, alive), 1 / alive)
        self._fewer = _on_levels(fewer, levels)
        self._usual_totals = np.array([float(p) for p in solve_turn(rules).distribution.values()])

    def solve(self, progress: Progress) -> Grid:
        numbering = Numbering([len(self._levels)] * self._alive)
        first = numbering.first[self._alive]
        stages = (cycles - first for cycles in numbering.cycles(self._alive))
        with workers() as pool:
            if self._rules.heal_cap:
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
            cycles, play = piece, self._usual_play(piece)
            self._settle(cycles, play)
            for step in steps:
                before = self._chances[cycles]
                self._reply(cycles, play, step)
                self._settle(cycles, play)
                moved = abs(self._chances[cycles] - before).max(axis=(1, 2)) > _SETTLED
                if not moved.any():
                    break
                cycles, play = cycles[moved], play[np.repeat(moved, self._alive)]
            return piece.size

        done = 0
        for cycles in stages:
            done += sum(pool.map(solve, pool.pieces(cycles)))
            progress(min(done / len(self._chances), 1))

    def _sweep_repeatedly(self, stages: Iterable[Ints], pool: Workers, progress: Progress) -> None:
        pieces = [pool.pieces(cycles) for cycles in stages]
        plays = [[self._usual_play(piece) for piece in stage] for stage in pieces]

        def sweep(job: Callable[[Ints, Floats], None]) -> None:
            for stage, its_plays in zip(pieces, plays, strict=True):
                list(pool.map(job, stage, its_plays))

        sweep(self._settle)
        for done, step in enumerate(_HEALING_STEPS, 1):
            sweep(partial(self._reply, step=step))
            for _ in range(_HEALING_SWEEPS):
                sweep(self._settle)
            progress(done / len(_HEALING_STEPS))

    def _usual_play(self, cycles: Ints) -> Floats:
        """A start for the replies: each turn played for its own sake, with any one choice."""
        reachable = int(self._landings.players.max()) + 1
        play = np.zeros((cycles.size, reachable, len(self._levels) + 1))
        totals = np.tile(self._usual_totals, (cycles.size, 1))
        choices = np.zeros(totals.shape, np.int64)
        grid_kernel.blend(self._landings, self._alive, cycles.ravel(), totals, choices, 1.0, play)
        return play

    def _reply(self, cycles: Ints, play: Floats, step: float) -> None:
        """Give the share `step` of the play to the best reply."""
        positions, worths = cycles.ravel(), np.empty((cycles.size, len(self._usual_totals)))
        choices = np.empty(worths.shape, np.int64)
        grid_kernel.choose(self._landings, self._chances, self._fewer, positions, worths, choices)
        totals = best_play(self._rules, worths).chances
        grid_kernel.blend(self._landings, self._alive, positions, totals, choices, step, play)

    def _settle(self, cycles: Ints, play: Floats) -> None:
        grid_kernel.settle(self._chances, self._fewer, cycles, play)
