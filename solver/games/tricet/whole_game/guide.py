"""Guesses for Třicet: a real position's chances, interpolated between those of the grid."""

from threading import Lock

import numpy as np

from solver.games.tricet.flow import Flow
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game import guide_kernel
from solver.games.tricet.whole_game.grid import Grid, grids
from solver.games.tricet.whole_game.roughness import roughness
from solver.rules import limits
from solver.whole_game.accuracy import Roughness
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import Outcomes
from solver.whole_game.guide import Guide
from solver.whole_game.progress import Progress, no_progress

# The most lives of a grid. A position gets the lowest that holds it, whose levels lie closest.
_TOPS = (7, 14, STARTING_LIVES, 50, 100, 200, limits.LIVES)
# Within a play-out, only so many players or fewer move on to a lower top. The grids for more take
# seconds each, and so many are seldom all short of lives.
_FOLLOWED_PLAYERS = 6


class TricetGuide(Guide):
    """A state is the mover and then everyone's lives, which are 0 for those who are out."""

    rules: TricetRules

    def __init__(
        self, rules: TricetRules, start: TricetPosition, cached: bool, progress: Progress
    ) -> None:
        self.rules, self.players = rules, start.players
        self._cached, self._progress = cached, progress
        self._top = rules.heal_cap or next(top for top in _TOPS if top >= max(start.lives))
        lower = [] if rules.heal_cap else [top for top in _TOPS if top < self._top]
        self._tops = np.array([*lower, self._top])
        self.key = self._top, self.players
        self._flow = Flow(rules, self.players, self._top)
        self.outcomes = Outcomes(self._flow.chances)
        self._laid_out: dict[int, guide_kernel.Grids] = {}  # by top
        self._solving = Lock()
        self._grids_for(self._top)

    def grids(self, players: int, top: int) -> list[Grid]:
        """For one player alive, two, and so on."""
        progress = self._progress if top == self._top else no_progress
        return grids(self.rules, players, top, self._cached, progress)

    def _grids_for(self, top: int) -> guide_kernel.Grids:
        with self._solving:  # play-outs ask from several threads
            if top not in self._laid_out:
                players = self.players if top == self._top else min(self.players, _FOLLOWED_PLAYERS)
                self._laid_out[top] = _lay_out(self.grids(players, top), top)
        return self._laid_out[top]

    def covers(self, position: TricetPosition) -> bool:
        return position.players <= self.players and max(position.lives) <= self._top

    def roughness(self, players: int) -> Roughness:
        return roughness(self.rules, players)

    def state(self, position: TricetPosition) -> list[int]:
        return [0, *position.lives, *[0] * (self.players - position.players)]

    def after(self, states: Ints) -> Floats:
        lives = states[:, 1:]
        tops = self._tops[np.searchsorted(self._tops, lives.max(axis=1))]
        tops[(lives > 0).sum(axis=1) > _FOLLOWED_PLAYERS] = self._top
        flow = self._flow
        after = np.zeros((len(states), len(flow.changes), self.players))
        for top in set(tops.tolist()):
            grids, games = self._grids_for(top), np.flatnonzero(tops == top)
            guide_kernel.guess(grids, states, games, flow.change_array, flow.life_rules, after)
        return after

    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, Mask]:
        flow, following, over = self._flow, states.copy(), np.empty(len(states), bool)
        guide_kernel.advance(following, slots, flow.change_array, flow.life_rules, over)
        return following, over

    def work(self, states: Ints) -> float:
        alive = (states[:, 1:] > 0).sum(axis=1)
        lines = np.minimum(alive, self._flow.change_array[:, 0].max() + 1)
        corners = (self._grids_for(self._top).levels[alive] + 1) * 2.0 ** (alive - 1)
        return float((lines * (6e-9 * corners + 4e-9 * self._flow.largest_steal * alive)).sum())


def _lay_out(every: list[Grid], top: int) -> guide_kernel.Grids:
    every = [every[0], *every]  # so that a grid's place is its number of players
    # Lives as a place among the levels: on 1, 4 and 10, 6 lives are at 1⅓.
    places = [np.interp(range(top + 1), grid.levels, range(len(grid.levels))) for grid in every]
    rise, lower = np.modf(places)
    return guide_kernel.Grids(
        chances=np.concatenate([grid.chances.ravel() for grid in every]),
        starts=np.cumsum([0, *(grid.chances.size for grid in every)]),
        levels=np.array([len(grid.levels) for grid in every]),
        lower=lower.astype(np.int64),
        rise=rise,
    )


def lives_from_the_mover(states: Ints) -> Ints:
    """(games, players), with a 0 at the end for each player who is out."""
    lives = np.zeros((len(states), states.shape[1] - 1), np.int64)
    guide_kernel.from_the_mover(states, lives)
    return lives
