"""Numbers for just those positions that can follow a start, with no gaps and nothing stored.

From lives 30,2,2 the position 2,9 can follow, but 9,9 cannot: only one seat began with so many.
In general, lives can follow if they can be dealt to the seats in turn order, each no more than that
seat began with. A finite automaton reads the lives one by one, and its state says which seats are
still free. Counting its paths gives each list of lives its place in dictionary order, after all the
shorter lists.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from solver.whole_game.arrays import Ints

# A state of the automaton: for each way of dealing so far, the starting lives of the seats left.
FreeSeats = frozenset[tuple[int, ...]]


class NumberingTables(NamedTuple):
    """The automaton, with its states numbered from 0, the start. Lives are indexed from 1."""

    first: Ints  # by players alive: the first number
    steps: Ints  # (state, lives): the next state
    before: Ints  # (players still to read, state, lives): the positions with fewer lives here


class Numbering:
    def __init__(self, lives: Sequence[int]) -> None:
        self._lives, self._most = tuple(lives), max(lives)
        self._level = len(set(lives)) == 1  # then a number is just the lives in base `_most`
        self._start = frozenset(self._lives[n:] + self._lives[:n] for n in range(len(lives)))
        self._count = cache(self._completions)
        self._dealt = cache(_dealt)

    def size(self, enough: int) -> int:
        """How many positions there are. Uneven lives count slowly, so it stops past `enough`."""
        size = 0
        for alive in range(len(self._lives), 0, -1):
            size += self._count(self._start, alive)
            if size > enough:
                break
        return size

    @cached_property
    def first(self) -> list[int]:
        """By the number of players alive, the first number; and at the end, the size."""
        counts = (self._count(self._start, alive) for alive in range(1, len(self._lives) + 1))
        return [0, 0, *accumulate(counts)]

    def __contains__(self, lives: Sequence[int]) -> bool:
        seats = self._start
        for each in lives:
            seats = self._dealt(seats, each)
        return bool(seats)

    def alive(self, number: int) -> int:
        return next(k for k in range(1, len(self._lives) + 1) if number < self.first[k + 1])

    def number(self, lives: Sequence[Ints]) -> Ints:
        """From an array of lives for each player. The positions must be ours."""
        alive = len(lives)
        if self._level:
            digits = tuple(each - 1 for each in lives)
            return np.asarray(
                self.first[alive] + np.ravel_multi_index(digits, (self._most,) * alive)
            )
        _, steps, before = self.tables
        number, state = np.array(self.first[alive]), np.array(0)
        for to_read, each in zip(reversed(range(alive)), lives, strict=True):
            number = number + before[to_read, state, each - 1]
            state = steps[state, each - 1]
        return number

    def lives(self, numbers: Ints) -> list[Ints]:
        """The reverse, for positions with as many players."""
        alive = self.alive(int(numbers[0]))
        rest = numbers - self.first[alive]
        if self._level:
            return [digit + 1 for digit in np.unravel_index(rest, (self._most,) * alive)]
        _, steps, before = self.tables
        found, state = [], np.zeros_like(rest)
        for to_read in reversed(range(alive)):
            each = (before[to_read, state] <= rest[:, None]).sum(axis=1)
            found.append(each)
            rest = rest - before[to_read, state, each - 1]
            state = steps[state, each - 1]
        return found

    def cycles(self, alive: int) -> Iterator[Ints]:
        """By rising total lives: each position once round the table, from its lowest number."""
        leading, most_for_the_last = self._all_but_the_last(alive)
        sums = leading.sum(axis=0)
        for total in range(alive, int((sums + most_for_the_last).max()) + 1):
            (rows,) = np.nonzero((sums < total) & (total <= sums + most_for_the_last))
            lives = np.vstack([leading[:, rows], total - sums[rows]]).astype(np.int64)
            lives = lives[:, lives[0] == lives.min(axis=0)]  # no other can have the lowest number
            turns = np.stack([self.number([*lives[n:], *lives[:n]]) for n in range(alive)], axis=1)
            yield turns[turns[:, 0] == turns.min(axis=1)]

    def _all_but_the_last(self, alive: int) -> tuple[Ints, Ints]:
        """A column for each list of lives that lacks only the last player's, and their most."""
        _, steps, before = self.tables
        possible = np.diff(before, axis=2) > 0  # whether any position goes on with these lives
        leading, state = np.zeros((0, 1), np.int16), np.zeros(1, np.int64)
        for to_read in range(alive - 1, 0, -1):
            lists, digits = np.nonzero(possible[to_read, state])
            leading = np.vstack([leading[:, lists], digits.astype(np.int16) + 1])
            state = steps[state[lists], digits]
        return np.asarray(leading), possible[0].sum(axis=1)[state]

    def _completions(self, seats: FreeSeats, players: int) -> int:
        """In how many ways so many more players can have lives."""
        if not seats:
            return 0
        if not players:
            return 1
        # All the lives between two neighbouring starting lives leave the same seats free.
        bounds = sorted({0, *(lives for way in seats for lives in way)})
        count = 0
        for low, high in pairwise(bounds):
            enough = frozenset(way for way in self._dealt(seats, high) if len(way) >= players - 1)
            count += (high - low) * self._count(enough, players - 1)
        return count

    @cached_property
    def tables(self) -> NumberingTables:
        bounds = sorted({*self._lives})
        states, places, by_bound = [self._start], {self._start: 0}, []
        for seats in states:  # which grows as new ones are found
            after = [self._dealt(seats, lives) for lives in bounds]
            for new in after:
                if new not in places:
                    places[new] = len(states)
                    states.append(new)
            by_bound.append([places[new] for new in after])
        bound_of_lives = np.searchsorted(bounds, np.arange(1, self._most + 1))
        steps = np.ascontiguousarray(np.array(by_bound)[:, bound_of_lives])

        paths = [np.array([bool(seats) for seats in states], np.int64)]  # by players still to read
        for _ in self._lives[1:]:
            paths.append(paths[-1][steps].sum(axis=1))
        up_to = np.array(paths)[:, steps].cumsum(axis=2)
        before = np.ascontiguousarray(np.pad(up_to, [(0, 0), (0, 0), (1, 0)]))
        return NumberingTables(np.array(self.first), steps, before)


def _dealt(seats: FreeSeats, lives: int) -> FreeSeats:
    """In each way of dealing, the first free seat that had enough takes these lives."""
    ways = set()
    for way in seats:
        enough = [place for place, had in enumerate(way) if had >= lives]
        if enough:
            ways.add(way[enough[0] + 1 :])

    def adds_nothing(way: tuple[int, ...]) -> bool:
        return any(len(other) > len(way) and _fits_within(way, other) for other in ways)

    return frozenset(way for way in ways if not adds_nothing(way))


def _fits_within(part: tuple[int, ...], whole: tuple[int, ...]) -> bool:
    seats = iter(whole)  # each is used at most once, and in order
    return all(any(had >= lives for had in seats) for lives in part)
