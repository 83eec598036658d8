"""Guesses for Třicet: a real position's chances, interpolated between those of the grid."""

from collections.abc import Sequence
from copy import copy
from random import Random
from threading import Lock

import numpy as np

from solver.games.tricet.flow import Flow
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.whole_game import grid, guide_kernel
from solver.games.tricet.whole_game.company import Company
from solver.games.tricet.whole_game.interpolation import Grid, Grids, lay_out
from solver.games.tricet.whole_game.roughness import roughness
from solver.rules import limits
from solver.whole_game.accuracy import Roughness
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import Outcomes
from solver.whole_game.guide import Guide, SmallTable
from solver.whole_game.progress import Progress, no_progress
from solver.whole_game.ways import Seats

# The most lives of a grid. A position gets the lowest that holds it, whose levels lie closest.
_TOPS = (7, 14, STARTING_LIVES, 50, 100, 200, limits.LIVES)
# Within a play-out, only so many players or fewer move on to a lower top. The grids for more take
# long to solve, and so many are seldom all that short of lives.
_FOLLOWED_PLAYERS = dict.fromkeys(_TOPS, 6) | {_TOPS[0]: 5}
# Up to so many lives, by the number of players and by whether lives can rise.
_SOLVED_IN_A_MOMENT = {
    (2, False): 100,
    (3, False): 50,
    (4, False): 14,
    (2, True): 30,
    (3, True): 12,
}


class TricetGuide(Guide):
    """A state is the mover and then everyone's lives, which are 0 for those who are out."""

    rules: TricetRules

    def __init__(
        self,
        rules: TricetRules,
        start: TricetPosition,
        cached: bool,
        progress: Progress,
        seats: Seats = (),
        levels: int = 0,
    ) -> None:
        """With `levels`, every grid has that many, and not its usual number."""
        self.rules, self.players, self.seats = rules, start.players, seats
        self._cached, self._progress = cached, progress
        self._company, self._hurried = Company(seats), False
        self._counts = [  # of the levels, from two players alive on
            levels or grid.level_count(rules, self._company, alive)
            for alive in range(2, self.players + 1)
        ]
        self._laid_out: dict[int, Grids] = {}  # by top
        self._solving = Lock()
        self._reach_up_to(self._top_for(start))

    def prepare(self) -> None:
        self._grids_for(self._top)

    def hurried(self) -> Guide:
        if self._hurried_counts() == self._counts:
            return self
        other = copy(self)
        other._hurry()  # noqa: SLF001 (our own copy)
        return other

    def _hurry(self) -> None:
        self._counts, self._hurried, self._laid_out = self._hurried_counts(), True, {}
        self._reach_up_to(self._top)

    def _hurried_counts(self) -> list[int]:
        every = range(2, self.players + 1)
        return [grid.hurried_count(self.rules, self._company, alive) for alive in every]

    def seconds_spared_by_hurrying(self) -> float:
        if self._cached and grid.is_cached(self.rules, self._company, self._counts, self._top):
            return 0

        def seconds(counts: list[int]) -> float:
            sizes = enumerate((min(count, self._top) for count in counts), 2)
            return sum(grid.seconds(self.rules, self._company, *size) for size in sizes)

        return seconds(self._counts) - seconds(self._hurried_counts())

    def _top_for(self, position: TricetPosition) -> int:
        return self.rules.heal_cap or next(top for top in _TOPS if top >= max(position.lives))

    def _reach_up_to(self, top: int) -> None:
        lower = [] if self.rules.lives_can_rise else [one for one in _TOPS if one < top]
        self._top, self._tops = top, np.array([*lower, top])
        followed = [*(_FOLLOWED_PLAYERS[one] for one in lower), self.players]
        self._most = np.minimum(followed, self.players)  # by top: the most players of a grid
        self.key = top, self.players, self._hurried
        self._flow = Flow(self.rules, self.players, top)
        self.outcomes = Outcomes(self._flow.chances)

    def just_for(self, position: TricetPosition) -> Guide:
        top = self._top_for(position)
        if top == self._top or self.players > _FOLLOWED_PLAYERS[top]:
            return self
        lower = copy(self)  # which shares our grids
        lower._reach_up_to(top)  # noqa: SLF001 (our own copy)
        return lower

    def grids(self, players: int, top: int) -> list[Grid]:
        """For one player alive, two, and so on."""
        progress = self._progress if top == self._top else no_progress
        counts = self._counts[: players - 1]
        return grid.grids(self.rules, self._company, counts, top, self._cached, progress)

    def _grids_for(self, top: int) -> Grids:
        with self._solving:  # play-outs ask from several threads
            if top not in self._laid_out:
                players = int(self._most[self._tops.searchsorted(top)])
                self._laid_out[top] = lay_out(self.grids(players, top), top, self._company.numbers)
        return self._laid_out[top]

    def covers(self, position: TricetPosition) -> bool:
        return position.players <= self.players and max(position.lives) <= self._top

    def roughness(self, players: int) -> Roughness:
        if self._hurried:  # no benchmark has tried its levels
            return roughness(self.rules, limits.PLAYERS, limits.LIVES)
        return roughness(self.rules, players, self._top)

    def small_tables(self, players: int, positions: int) -> list[SmallTable]:
        """Three with all the lives show a coarse grid, and four with few show mixed play."""
        few, rise = min(players, 3), self.rules.lives_can_rise
        if self._top > _SOLVED_IN_A_MOMENT[few, rise]:
            return []
        sizes = [(few, self._top)]
        if players > 3 and not rise:
            sizes.append((4, min(self._top, _SOLVED_IN_A_MOMENT[4, rise])))
        return [_small_table(*size, positions) for size in sizes]

    def as_rough_as(self, players: int, start: TricetPosition, seats: Seats) -> Guide:
        return TricetGuide(self.rules, start, False, no_progress, seats, self._counts[players - 2])

    def state(self, position: TricetPosition, places: Sequence[int] = ()) -> list[int]:
        by_seat = dict(zip(places or range(position.players), position.lives, strict=True))
        return [next(iter(by_seat)), *(by_seat.get(seat, 0) for seat in range(self.players))]

    def views(self, states: Ints) -> Ints:
        return lives_from_the_mover(states)

    def after(self, states: Ints) -> Floats:
        lives = states[:, 1:]
        for_the_lives = self._tops.searchsorted(lives.max(axis=1))
        for_the_players = self._most.searchsorted((lives > 0).sum(axis=1))
        tops = self._tops[np.maximum(for_the_lives, for_the_players)]
        flow = self._flow
        after = np.zeros((len(states), len(flow.changes), self.players))
        for top in set(tops.tolist()):
            grids, games = self._grids_for(top), np.flatnonzero(tops == top)
            guide_kernel.guess(grids, states, games, flow.slots, after)
        return after

    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, Mask]:
        flow, following, over = self._flow, states.copy(), np.empty(len(states), bool)
        guide_kernel.advance(following, slots, flow.slots, over)
        return following, over

    def marks(self, before: Ints, after: Ints) -> Mask:
        return after[:, 1:] > 0

    def work(self, states: Ints) -> float:
        alive = (states[:, 1:] > 0).sum(axis=1)
        lines = np.minimum(alive, len(set(self._flow.slots.who.tolist())))
        corners = (self._grids_for(self._top).levels[alive] + 1) * 2.0 ** (alive - 1)
        return float((lines * (6e-9 * corners + 4e-9 * self._flow.largest_cap * alive)).sum())


def _small_table(players: int, top: int, positions: int) -> SmallTable:
    random = Random(0)
    mosts = random.choices([top, (top + 1) // 2], k=positions)
    drawn = [TricetPosition(random.randint(1, most) for _ in range(players)) for most in mosts]
    return SmallTable(TricetPosition([top] * players), drawn)


def lives_from_the_mover(states: Ints) -> Ints:
    """(games, players), with a 0 at the end for each player who is out."""
    lives = np.zeros((len(states), states.shape[1] - 1), np.int64)
    guide_kernel.from_the_mover(states, lives)
    return lives
