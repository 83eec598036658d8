"""Whole games behind a sheet's boxes: the turns to search among, and what the lines are worth.

A *box* is a framed part of the sheet, with a few *lines* of advice for playing to win.

Everyone follows the game's guide but for one player, who follows the sheet and takes each seat
equally often. Luck is taken out of the results as in `whole_game/play_outs.py`, so a price is
unbiased however rough the guide, and the interval is from the spread between games.
"""

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from solver.errors import StandOffError
from solver.rules import Position
from solver.sheet.game_sheet import CardWins, Price
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.draws import uniform_draws
from solver.whole_game.floating.batch import best_choices, best_play
from solver.whole_game.guide import Guide
from solver.whole_game.play_outs import half_width, move_on, turn
from solver.whole_game.ways import Way

_FEWEST, _MOST = 256, 8192  # games
_TIMED = 64  # games that only show how much work one is
# Seconds for a turn without its guesses, which the guide counts. A clock would make sheets vary.
_TURN = 12e-6
_TIMING_SEED, _SEARCH_SEED, _PRICE_SEED = 0, 1, 2
_LONGEST = 1000  # turns for each player; a game that lasts longer is a stand-off


class SampledTurns(NamedTuple):
    """Turns as they arise when everyone follows the guide."""

    states: Ints
    # (turns, slots): the mover's chance. `sample` divides it by the number of players and of games.
    after: Floats
    totals: Floats  # (turns, totals): the chance of each


class _SheetTurn(NamedTuple):
    games: Ints
    states: Ints
    after: Floats  # (games, slots, seats)
    results: Floats  # (games, seats): what this turn adds


class SheetGames:
    def __init__(self, guide: Guide, start: Position, seconds: float) -> None:
        """It plays as many games at a time as take about so many `seconds`."""
        self.guide = guide
        self.players = start.players
        self._start = guide.state(start)
        self._results = cache(self._play_out)
        timed = [step.states for step in self._play(_TIMED, _TIMING_SEED)]
        work = sum(guide.work(states) + _TURN * len(states) for states in timed)
        games = min(max(int(seconds / work * _TIMED), _FEWEST), _MOST)
        self._games = games - games % self.players  # as many from each seat

    def sample(self) -> SampledTurns:
        steps = [
            (states, after[np.arange(len(states)), :, states[:, 0]])
            for _, states, after, _ in self._play(self._games, _SEARCH_SEED)
        ]
        states, for_the_mover = map(np.vstack, zip(*steps, strict=True))
        worths, _ = best_choices(self.guide.outcomes, for_the_mover)
        totals = best_play(self.guide.rules, worths).chances
        return SampledTurns(states, for_the_mover / (self._games * self.players), totals)

    def worths(self, sample: SampledTurns) -> Floats:
        """(turns, totals, choices). A total that leaves no choice has its worth in every column."""
        outcomes = self.guide.outcomes.in_floats
        slot_count = sample.after.shape[1]
        choice_count = max(map(len, outcomes))
        chances = np.zeros((slot_count, len(outcomes), choice_count))
        for total, choices in enumerate(outcomes):
            for place, slots in zip(range(choice_count), cycle(choices.values())):
                chances[list(slots), total, place] = list(slots.values())
        return np.tensordot(sample.after, chances, 1)

    def price(self, without: Way, with_it: Way) -> Price:
        """Both meet the same dice, which are not those that the search saw."""
        gains = self._results(with_it) - self._results(without)
        return Price(self.players, float(gains.mean()), half_width(gains))

    def wins(self, reader: Way) -> CardWins:
        results = self._results(reader)
        return CardWins(self.players, float(results.mean()), half_width(results))

    def _play_out(self, reader: Way) -> Floats:
        """By game, the reader's result with the luck taken out."""
        results = np.zeros(self._games)
        for games, _, _, added in self._play(self._games, _PRICE_SEED, reader):
            results[games] += added[np.arange(len(games)), self._readers_seats(games)]
        return results

    def _readers_seats(self, games: Ints) -> Ints:
        return games % self.players

    def _play(self, count: int, seed: int, reader: Way | None = None) -> Iterator[_SheetTurn]:
        """Play so many games side by side, a turn at a time."""
        guide = self.guide
        bits = np.random.PCG64(seed)
        states = np.tile(self._start, (count, 1))
        games = np.arange(count)  # those still going on
        for _ in range(_LONGEST * self.players):
            reading = states[:, 0] == self._readers_seats(games)
            chances, after = turn(guide, states, [(reader, reading)] if reader else [])
            draws = uniform_draws(bits, count)[games]
            following, over, added = move_on(guide, states, chances, after, draws)
            yield _SheetTurn(games, states, after, added)
            states = following[~over]
            games = games[~over]
            if len(games) == 0:
                return
        raise StandOffError
