"""Whole games behind a sheet's boxes: the turns to search among, and what the lines are worth.

Everyone follows the game's guide but for one player, who follows the sheet and takes each seat
equally often. Luck is taken out of the results as in `game/play_outs.py`, so a price is unbiased
however rough the guide, and the interval is from the spread between games.
"""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np

from solver.errors import StandOffError
from solver.rules import Position
from solver.sheet.content import Price
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import best_choices, best_play, slot_chances
from solver.whole_game.guide import Guide
from solver.whole_game.play_outs import half_width, lots, move_on

# From states, the chance of each total and the choice made with it.
SheetPlay = Callable[[Ints], tuple[Floats, Ints]]

_FEWEST, _MOST = 256, 8192  # games
_TURN = 12e-6  # seconds for a turn without its guesses; the guide counts the rest, and no clock
_STAND_OFF = 1000  # turns for each player, with games still going on


class SampledTurns(NamedTuple):
    """Turns as they arise when everyone follows the guide."""

    states: Ints
    after: Floats  # (turns, slots): the mover's chance, over the number of players and games
    totals: Floats  # (turns, totals): the chance of each


class _Step(NamedTuple):
    games: Ints
    turns: SampledTurns
    results: Floats  # (games, seats): what this turn adds


class SheetGames:
    def __init__(self, guide: Guide, start: Position, seconds: float) -> None:
        """It plays as many games at a time as take about so many `seconds`."""
        self.guide = guide
        self._start, self.players = self.guide.state(start), start.players
        few = [step.turns.states for step in self._play(_FEWEST // 4, seed=0)]
        work = sum(self.guide.work(states) + _TURN * len(states) for states in few)
        games = min(max(int(seconds / work * _FEWEST / 4), _FEWEST), _MOST)
        self._games = games - games % self.players

    def sample(self) -> SampledTurns:
        steps = (step.turns for step in self._play(self._games, seed=1))
        states, after, totals = map(np.vstack, zip(*steps, strict=True))
        return SampledTurns(states, after / (self._games * self.players), totals)

    def worths(self, sample: SampledTurns) -> Floats:
        """(turns, totals, choices). A total that leaves no choice has its worth in every column."""
        outcomes = self.guide.outcomes.in_floats
        chances = np.zeros((sample.after.shape[1], len(outcomes), max(map(len, outcomes))))
        for total, choices in enumerate(outcomes):
            for place, slots in zip(range(chances.shape[2]), cycle(choices.values())):
                chances[list(slots), total, place] = list(slots.values())
        return np.tensordot(sample.after, chances, 1)

    def price(self, without: SheetPlay, with_it: SheetPlay) -> Price:
        """Both ways meet the same dice, which are not those that the search saw."""
        gains = np.zeros(self._games)
        for sign, way in ((-1, without), (1, with_it)):
            for games, _, added in self._play(self._games, 2, way):
                gains[games] += sign * added[np.arange(len(games)), games % self.players]
        return Price(self.players, float(gains.mean()), half_width(gains))

    def _play(self, count: int, seed: int, way: SheetPlay | None = None) -> Iterator[_Step]:
        guide, bits = self.guide, np.random.PCG64(seed)
        states, games = np.tile(self._start, (count, 1)), np.arange(count)
        for _ in range(_STAND_OFF * self.players):
            after = guide.after(states)
            own = after[np.arange(len(games)), :, states[:, 0]]
            worths, choices = best_choices(guide.outcomes, own)
            totals = best_play(guide.rules, worths).chances
            if way and (theirs := states[:, 0] == games % self.players).any():
                totals[theirs], choices[theirs] = way(states[theirs])
            chances = slot_chances(guide.outcomes, totals, choices, after.shape[1])
            following, over, added = move_on(
                guide, states, chances, after, lots(bits, count)[games]
            )
            yield _Step(games, SampledTurns(states, own, totals), added)
            states, games = following[~over], games[~over]
            if not len(games):
                return
        raise StandOffError
