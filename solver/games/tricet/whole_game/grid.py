"""Třicet played on a few levels of lives, which is small enough to solve roughly for any table.

A change that lands between two levels goes to either, with the chances that keep its mean. There is
a grid for each number of players alive, finer for fewer. Best replies can circle here as in the
real game, but a guess needs no true equilibrium: after the first few, replies are averaged.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import swings
from solver.games.tricet.whole_game import grid_kernel
from solver.games.tricet.whole_game.numbering import Numbering
from solver.turn.solution import solve_turn
from solver.whole_game import cache
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import best_play
from solver.whole_game.floating.workers import workers
from solver.whole_game.progress import Progress

# How many levels, by the number of players alive.
LEVELS = {2: 30, 3: 20, 4: 12, 5: 9, 6: 7, 7: 5, 8: 5, 9: 4, 10: 3, 11: 3, 12: 3}
HEALING_LEVELS = {2: 30, 3: 16, 4: 9, 5: 6, 6: 5, 7: 4, 8: 4, 9: 3, 10: 3, 11: 3, 12: 3}

_CROWDING = 1.65  # levels lie closer where lives are few: five up to 30 are 1, 4, 10, 19, 30
# The share of each reply in the play that follows it.
_STEPS, _SPITE_STEPS = (1.0, 1.0), (1.0, 0.5, 0.35, 0.25)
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
    every = [_levels(counts[alive], top) for alive in range(2, players + 1)]
    sizes = np.cumsum([0, *(len(levels) ** alive for alive, levels in enumerate(every, 2))])
    found = [Grid(np.array([1, max(top, 2)]), np.ones((2, 1), np.float32))]
    for alive, levels in enumerate(every, 2):
        key = cache.key_of("grid", rules, [one.tolist() for one in every[: alive - 1]])
        if cached and (stored := cache.load(key, lambda label: True)):
            found.append(Grid(**stored[1]))
            continue
        before, after = sizes[alive - 2 : alive] / sizes[-1]
        told = partial(lambda a, b, done: progress(a + (b - a) * done), before, after)
        found.append(_solve(rules, alive, levels, found[-1], told))
        if cached:
            cache.store(key, {}, found[-1]._asdict())
    return found


def _levels(count: int, top: int) -> Ints:
    count = min(count, top)
    curve = 1 + np.rint((top - 1) * np.linspace(0, 1, count) ** _CROWDING).astype(np.int64)
    return np.maximum(curve, np.arange(1, count + 1))


def _shares(levels: Ints, lives: Ints) -> Floats:
    """(…, levels): how lives are split between the two levels around them."""
    return np.stack([np.interp(lives, levels, unit) for unit in np.eye(len(levels))], axis=-1)


def _on_levels(grid: Grid, levels: Ints) -> Floats:
    alive = grid.chances.shape[1]
    chances = grid.chances.astype(float).reshape(*[len(grid.levels)] * alive, alive)
    for _ in range(alive):  # each round does the first player's axis and moves it to the back
        chances = np.einsum("nl,l...c->...nc", _shares(grid.levels, levels), chances)
    return np.ascontiguousarray(chances).reshape(-1, alive)


def _landings(rules: TricetRules, alive: int, levels: Ints) -> grid_kernel.Landings:
    starts, players, rows, top = [0], [], [], int(levels[-1])
    for total in rules.totals:
        changes = swings(rules, total, cap=top)
        amounts, chances = np.array(list(changes)), np.array([*map(float, changes.values())])
        uses = rules.choices(alive) if rules.excess(total) > 0 else [("heal", 0)]  # by 0 or less
        for action, player in uses:
            lives = levels[:, None] + (amounts if action == "heal" else -amounts)
            shares = np.dstack([_shares(levels, lives) * (lives > 0)[..., None], lives <= 0])
            rows.append(np.einsum("a,lan->ln", chances, shares))
            players.append(player)
        starts.append(len(rows))
    return grid_kernel.Landings(np.array(starts), np.array(players), np.array(rows))


def _solve(rules: TricetRules, alive: int, levels: Ints, fewer: Grid, progress: Progress) -> Grid:
    landings, count = _landings(rules, alive, levels), len(levels)
    chances, below = np.full((count**alive, alive), 1 / alive), _on_levels(fewer, levels)
    usual = np.array([*map(float, solve_turn(rules).distribution.values())])
    numbering = Numbering([count] * alive)
    stages = (cycles - numbering.first[alive] for cycles in numbering.cycles(alive))

    def usual_play(cycles: Ints) -> Floats:
        moves = np.zeros((cycles.size, int(landings.players.max()) + 1, count + 1))
        totals = np.tile(usual, (cycles.size, 1))
        first = np.zeros(totals.shape, np.int64)
        grid_kernel.blend(landings, alive, cycles.ravel(), totals, first, 1.0, moves)
        return moves

    def reply(cycles: Ints, moves: Floats, step: float) -> None:
        worths = np.empty((cycles.size, len(usual)))
        choices, positions = np.empty(worths.shape, np.int64), cycles.ravel()
        grid_kernel.choose(landings, chances, below, positions, worths, choices)
        totals = best_play(rules, worths).chances
        grid_kernel.blend(landings, alive, positions, totals, choices, step, moves)

    def settle(cycles: Ints, moves: Floats) -> None:
        grid_kernel.settle(chances, below, cycles, moves)

    def downhill(cycles: Ints) -> int:
        settle(cycles, moves := usual_play(cycles))
        for step in _SPITE_STEPS if rules.choices(alive)[1:] else _STEPS:
            reply(cycles, moves, step)
            settle(cycles, moves)
        return cycles.size

    with workers() as pool:
        if not rules.heal_cap:
            done = 0
            for cycles in stages:
                done += sum(pool.map(downhill, pool.pieces(cycles)))
                progress(min(done / len(chances), 1))
            return Grid(levels, chances.astype(np.float32))

        plays = [[(some, usual_play(some)) for some in pool.pieces(cycles)] for cycles in stages]

        def sweep(job: Callable[[Ints, Floats], None]) -> None:
            for stage in plays:
                list(pool.map(job, *zip(*stage, strict=True)))

        sweep(settle)
        for done, step in enumerate(_HEALING_STEPS, 1):
            sweep(partial(reply, step=step))
            for _ in range(_HEALING_SWEEPS):
                sweep(settle)
            progress(done / len(_HEALING_STEPS))
    return Grid(levels, chances.astype(np.float32))
