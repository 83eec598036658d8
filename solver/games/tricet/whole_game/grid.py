"""Třicet played on a few levels of lives, which is small enough to solve roughly for any table.

A change that lands between two levels goes to either, with the chances that keep its mean. There is
a grid for each number of players alive, finer for fewer.
"""

import numpy as np

from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game.company import Company
from solver.games.tricet.whole_game.grid_solver import GridSolver
from solver.games.tricet.whole_game.interpolation import Grid
from solver.whole_game import cache, limits
from solver.whole_game.arrays import Ints
from solver.whole_game.progress import Progress, part_of

# How many levels, by the number of players alive. There are fewer where lives can rise.
LEVELS = {2: 30, 3: 20, 4: 12, 5: 9, 6: 7, 7: 5, 8: 5, 9: 4, 10: 3, 11: 3, 12: 3}
RISING_LEVELS = {2: 30, 3: 16, 4: 9, 5: 6, 6: 5, 7: 4, 8: 4, 9: 3, 10: 3, 11: 3, 12: 3}
# Whom a habit hits can turn on a single life, so tables that can afford it get finer grids.
LEVELS_AMONG_HABITS = {3: 30, 4: 21, 5: 11}
# Described players need a grid for each line-up, and get fewer levels past so many positions.
_DESCRIBED, _DESCRIBED_RISING = 850_000, 200_000
_HURRIED_SECONDS = 0.25  # for each grid

_CROWDING = 1.65  # levels lie closer where lives are few: five up to 30 are 1, 4, 10, 19, 30


def level_count(rules: TricetRules, company: Company, alive: int) -> int:
    count, most = LEVELS[alive], _DESCRIBED
    if rules.lives_can_rise:
        count, most = RISING_LEVELS[alive], _DESCRIBED_RISING
    elif len(company.seats) in LEVELS_AMONG_HABITS and any(way.habit for way in company.seats):
        count = LEVELS_AMONG_HABITS.get(alive, count)
    while company.seats and count > 2 and len(company.examples(alive)) * count**alive > most:
        count -= 1
    return count


def hurried_count(rules: TricetRules, company: Company, alive: int) -> int:
    """Few enough levels for someone who is waiting."""
    count = level_count(rules, company, alive)
    while count > 2 and seconds(rules, company, alive, count) > _HURRIED_SECONDS:
        count -= 1
    return count


def seconds(rules: TricetRules, company: Company, alive: int, count: int) -> float:
    """A cautious guess at one core's time for the grid with so many levels."""
    for_a_position = 25e-6 if rules.lives_can_rise else 3e-6
    if rules.spill or rules.on or "spite" in rules.variants:  # a turn can change more players
        for_a_position *= 2
    positions: int = len(company.examples(alive)) * count**alive
    return positions * for_a_position * (1 + limits.turn_work(rules)) / 2


def is_cached(rules: TricetRules, company: Company, counts: list[int], top: int) -> bool:
    """Whether the last of these `grids` is, which is nearly all of the work."""
    return cache.has(_key(rules, company, counts, top), lambda label: True)


def grids(
    rules: TricetRules,
    company: Company,
    counts: list[int],
    top: int,
    cached: bool,
    progress: Progress,
) -> list[Grid]:
    """For one player alive, and then with these `counts` of levels for two, three and so on."""
    levels = {alive: _levels(count, top) for alive, count in enumerate(counts, 2)}
    sizes = {alive: len(company.examples(alive)) * len(levels[alive]) ** alive for alive in levels}
    winners = np.ones((2 * len(company.examples(1)), 1), np.float32)
    found = [Grid(np.array([1, max(top, 2)]), winners)]
    done = 0.0
    for alive in levels:
        share = sizes[alive] / sum(sizes.values())
        key = _key(rules, company, counts[: alive - 1], top)
        if cached and (stored := cache.load(key)):
            found.append(Grid(**stored[1]))
        else:
            solver = GridSolver(rules, company, levels[alive], smaller=found)
            found.append(solver.solve(part_of(progress, done, share)))
            if cached:
                cache.store(key, {}, found[-1]._asdict())
        done += share
    return found


def _key(rules: TricetRules, company: Company, counts: list[int], top: int) -> str:
    return cache.key_of("grid", rules, company.seats, [_levels(n, top).tolist() for n in counts])


def _levels(count: int, top: int) -> Ints:
    count = min(count, top)
    curve = 1 + np.rint((top - 1) * np.linspace(0, 1, count) ** _CROWDING).astype(np.int64)
    return np.maximum(curve, np.arange(1, count + 1))  # so that no two are the same
