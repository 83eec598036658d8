"""Guesses for Třicet: a real position's chances, interpolated between those of the grid."""

import numpy as np

from solver.games.tricet.flow import Flow
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game import guide_kernel
from solver.games.tricet.whole_game.grid import Grid, grids
from solver.rules import limits
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import Outcomes
from solver.whole_game.guide import Guide
from solver.whole_game.progress import Progress

# The most lives of a grid. They are few, so that one grid serves a whole evening.
_TOPS = (STARTING_LIVES, 50, 100, 200, limits.LIVES)
# What the benchmark measures, by variant and least number of players. The last that fits is told.
_ROUGH = (
    ("healing", 7, "rough_healing"),
    ("healing", 9, "rougher_healing"),
    ("spite", 3, "rough_spite"),
    ("spite", 7, "rougher_spite"),
)


class TricetGuide(Guide):
    """A state is the mover and then everyone's lives, which are 0 for those who are out."""

    rules: TricetRules

    def __init__(
        self, rules: TricetRules, start: TricetPosition, cached: bool, progress: Progress
    ) -> None:
        self.rules, self.players = rules, start.players
        self._top = rules.heal_cap or next(n for n in _TOPS if n >= max(start.lives))
        self.key = self._top, self.players
        self._flow = Flow(rules, self.players, self._top)
        self.outcomes = Outcomes(self._flow.chances)
        for variant, fewest, caveat in _ROUGH:
            if variant in rules.variants and self.players >= fewest:
                self.caveat = caveat
        self.use(grids(rules, self.players, self._top, cached, progress))

    def use(self, every: list[Grid]) -> None:
        """Guess from these grids, for one player alive, two, and so on."""
        every = every[:1] + every  # so that a grid's place is its number of players
        places = [np.interp(range(self._top + 1), g.levels, range(len(g.levels))) for g in every]
        rise, lower = np.modf(places)
        self._grids = guide_kernel.Grids(
            np.concatenate([grid.chances.ravel() for grid in every]),
            np.cumsum([0, *(grid.chances.size for grid in every)]),
            np.array([len(grid.levels) for grid in every]),
            lower.astype(np.int64),
            rise,
        )

    def covers(self, position: TricetPosition) -> bool:
        return position.players <= self.players and max(position.lives) <= self._top

    def state(self, position: TricetPosition) -> list[int]:
        return [0, *position.lives, *[0] * (self.players - position.players)]

    def after(self, states: Ints) -> Floats:
        flow = self._flow
        after = np.zeros((len(states), len(flow.changes), self.players))
        guide_kernel.guess(self._grids, states, flow.change_array, flow.life_rules, after)
        return after

    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, Mask]:
        flow, following, over = self._flow, states.copy(), np.empty(len(states), bool)
        guide_kernel.advance(following, slots, flow.change_array, flow.life_rules, over)
        return following, over

    def work(self, states: Ints) -> float:
        alive = (states[:, 1:] > 0).sum(axis=1)
        lines = np.minimum(alive, self._flow.change_array[:, 0].max() + 1)
        corners = (self._grids.levels[alive] + 1) * 2.0 ** (alive - 1)
        return float((lines * (6e-9 * corners + 4e-9 * self._flow.longest_steal * alive)).sum())


def lives_from_the_mover(states: Ints) -> Ints:
    """(games, players), with a 0 at the end for each player who is out."""
    lives = np.zeros((len(states), states.shape[1] - 1), np.int64)
    guide_kernel.from_the_mover(states, lives)
    return lives
