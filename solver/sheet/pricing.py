"""Whole games behind a sheet's boxes: the turns to search among, and what the lines are worth.

A *box* is a framed part of the sheet, with a few *lines* of advice for playing to win.

The *reader* has the guide's first seat and follows the sheet. The others play as the guide's seats
describe them, or else by its advice, and each player starts equally often. Luck is taken out of the
results as in `whole_game/play_outs.py`, so a price is unbiased however rough the guide, and the
interval is from the spread between games.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from solver.errors import StandOffError
from solver.rules import Position
from solver.sheet.effort import settled
from solver.sheet.game_sheet import CardWins, Price
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.draws import uniform_draws
from solver.whole_game.floating.batch import best_choices, best_play
from solver.whole_game.guide import Guide
from solver.whole_game.play_outs import (
    PlayedTurn,
    half_width,
    normal_half_width,
    played_turns,
    turn,
)
from solver.whole_game.ways import Way

_FEWEST, _MOST = 256, 8192  # games
_TIMED = 64  # games that only show how much work one is
# Seconds for a turn without its guesses, which the guide counts. A clock would make sheets vary.
_TURN = 12e-6
_TIMING_SEED, _SEARCH_SEED, _PRICE_SEED, _TRIAL_SEED, _OPENING_SEED = range(5)
_LONGEST = 1000  # turns for each player; a game that lasts longer is a stand-off


class SampledTurns(NamedTuple):
    """The turns of those who follow the guide's advice, when the reader does too."""

    states: Ints
    # (turns, slots): the mover's chance. `sample` divides it by the number of movers and of games.
    after: Floats
    totals: Floats  # (turns, totals): the chance of each


class _Played(NamedTuple):
    """By game."""

    results: Floats  # the reader's, with the luck taken out
    turns: Floats


def from_every_seat(guide: Guide, starts: Sequence[Position]) -> Ints:
    """Each start with each player in the first place."""
    seats = list(range(guide.players))
    return np.array([guide.state(one, seats[n:] + seats[:n]) for one in starts for n in seats])


class SheetGames:
    def __init__(self, guide: Guide, starts: Ints, seconds: float) -> None:
        """It plays as many games at a time as take about so many `seconds`, from these states."""
        self.guide = guide
        self.players = guide.players
        self._starts = starts
        self._friends = guide.seats[1] if guide.seats else None
        self._priced: dict[str, _Played] = {}  # by the reader's key
        timed = [step.states for step in self._play(_TIMED, _TIMING_SEED)]
        work = sum(guide.work(states) + _TURN * len(states) for states in timed)
        games = min(max(int(seconds / work * _TIMED), _FEWEST), _MOST)
        self.count = max(games // len(starts), 1) * len(starts)  # as many from each start

    def sample(self) -> SampledTurns:
        advised = 1 if self._friends else self.players  # the first seats
        steps = []
        for played in self._play(self.count, _SEARCH_SEED):
            states, after = played.states, played.after
            (turns,) = np.nonzero(states[:, 0] < advised)
            steps.append((states[turns], after[turns, :, states[turns, 0]]))
        states, for_the_mover = map(np.vstack, zip(*steps, strict=True))
        worths, _ = best_choices(self.guide.outcomes, for_the_mover)
        totals = best_play(self.guide.rules, worths).chances
        return SampledTurns(states, for_the_mover / (self.count * advised), totals)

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

    def states_once(self, reached: Callable[[Ints], Mask], reader: Way) -> Ints:
        """From each game that comes to such a state, the first."""
        found, waiting = [], np.ones(self.count, bool)
        for played in self._play(self.count, _OPENING_SEED, reader):
            games, states = played.games, played.states
            now = reached(states) & waiting[games]
            found.append(states[now])
            waiting[games[now]] = False
            if not waiting[games].any():
                break
        return np.vstack(found)

    def best_of(self, readers: Sequence[Way]) -> int:
        """The place of the one who wins most, with dice that no price is taken from."""
        left = list({reader.key: place for place, reader in enumerate(readers)}.values())
        won = np.zeros(len(readers))
        while len(left) > 1:  # the worse half drops out, and the rest play on with new dice
            count = max(self.count // len(left) // len(self._starts), 1) * len(self._starts)
            for place in left:
                seed = [_TRIAL_SEED, len(left)]
                won[place] += self._play_out(readers[place], count, seed).results.sum()
            left = sorted(left, key=lambda place: -settled(float(won[place])))[
                : (len(left) + 1) // 2
            ]
        return left[0]

    def price(self, without: Way, with_it: Way) -> Price:
        gains = self._gains(without, with_it)
        return Price(self.players, float(gains.mean()), half_width(gains))

    def price_among(self, games: int, players: int, without: Way, with_it: Way) -> Price:
        """For so many games at a fuller table.

        Our starts are the duels to which some of those came down. The others never came to
        a duel of the reader's, and gain nothing.
        """
        gains = self._gains(without, with_it)
        by_start = gains.reshape(-1, len(self._starts)).mean(axis=0)
        by_game = np.pad(by_start, (0, games - len(by_start)))
        within = max(normal_half_width(by_game), half_width(gains) * len(by_start) / games)
        return Price(players, float(by_game.mean()), within)

    def wins(self, reader: Way) -> CardWins:
        results, turns = self._for_a_price(reader)
        share = float(results.mean().clip(0, 1))
        length = float(turns.mean())
        return CardWins(self.players, share, half_width(results), length, normal_half_width(turns))

    def _gains(self, without: Way, with_it: Way) -> Floats:
        """By game. Both meet the same dice, which are not those that the search saw."""
        return self._for_a_price(with_it).results - self._for_a_price(without).results

    def _for_a_price(self, reader: Way) -> _Played:
        if reader.key not in self._priced:
            self._priced[reader.key] = self._play_out(reader, self.count, _PRICE_SEED)
        return self._priced[reader.key]

    def _play_out(self, reader: Way, count: int, seed: int | list[int]) -> _Played:
        played = _Played(np.zeros(count), np.zeros(count))
        for step in self._play(count, seed, reader):
            played.results[step.games] += step.added()[:, 0]
            played.turns[step.games] += 1
        return played

    def _play(
        self, count: int, seed: int | list[int], reader: Way | None = None
    ) -> Iterator[PlayedTurn]:
        """Play so many games side by side, a turn at a time."""
        guide, bits = self.guide, np.random.PCG64(seed)

        def turn_in(states: Ints) -> tuple[Floats, Floats]:
            reading = states[:, 0] == 0
            ways = ((reader, reading), (self._friends, ~reading))
            return turn(guide, states, [(way, moving) for way, moving in ways if way])

        def draws_for(games: Ints) -> Floats:
            """A game has the same dice whichever others are over, so that readers compare well."""
            return uniform_draws(bits, count)[games]

        starts = self._starts[np.arange(count) % len(self._starts)]
        for played in played_turns(guide, starts, turn_in, draws_for, _LONGEST * self.players):
            yield played
        if not played.over.all():
            raise StandOffError
