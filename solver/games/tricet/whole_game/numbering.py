"""Numbers for just those positions that can follow a start, with no gaps and nothing stored.

Lives can follow if they can be dealt to seats in turn order, each no more than that seat began
with. A small automaton reads them one by one and knows which seats are still free. Counting its
paths gives each list of lives its place in dictionary order, after all the shorter lists.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise

import numpy as np

from solver.whole_game.arrays import Ints

Seats = frozenset[tuple[int, ...]]  # for each way of dealing so far, the lives of the seats left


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
            if (size := size + self._count(self._start, alive)) > enough:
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
        """From an array for each player, which may broadcast. The positions must be ours."""
        alive = len(lives)
        if self._level:
            terms = [(each - 1) * self._most ** (alive - 1 - n) for n, each in enumerate(lives)]
            return np.asarray(sum(sorted(terms, key=np.size), self.first[alive]))
        steps, before = self._tables
        number, seats = np.array(self.first[alive]), np.array(0)
        for left, each in zip(range(alive - 1, -1, -1), lives, strict=True):
            number, seats = number + before[left, seats, each - 1], steps[seats, each - 1]
        return number

    def lives(self, numbers: Ints) -> list[Ints]:
        """The reverse, for positions with as many players."""
        alive = self.alive(int(numbers[0]))
        rest = numbers - self.first[alive]
        if self._level:
            return [digit + 1 for digit in np.unravel_index(rest, (self._most,) * alive)]
        steps, before = self._tables
        found, seats = [], np.zeros_like(rest)
        for left in range(alive - 1, -1, -1):
            found.append(each := (before[left, seats] <= rest[:, None]).sum(axis=1))
            rest, seats = rest - before[left, seats, each - 1], steps[seats, each - 1]
        return found

    def cycles(self, alive: int) -> Iterator[Ints]:
        """By rising total lives: each position once round the table, from its lowest number."""
        steps, before = self._tables
        room = np.diff(before, axis=2) > 0  # by players left and seats: the lives that lead on
        leading, seats = np.zeros((0, 1), np.int16), np.zeros(1, np.int64)
        for left in range(alive - 1, 0, -1):
            rows, digits = np.nonzero(room[left, seats])
            leading = np.vstack([leading[:, rows], digits.astype(np.int16) + 1])
            seats = steps[seats[rows], digits]
        sums, most = leading.sum(axis=0), room[0].sum(axis=1)[seats]
        for total in range(alive, int((sums + most).max()) + 1):
            (rows,) = np.nonzero((sums < total) & (total <= sums + most))
            lives = np.vstack([leading[:, rows], total - sums[rows]]).astype(np.int64)
            lives = lives[:, lives[0] == lives.min(axis=0)]
            turns = np.stack([self.number([*lives[n:], *lives[:n]]) for n in range(alive)], axis=1)
            yield turns[turns[:, 0] == turns.min(axis=1)]

    def _completions(self, seats: Seats, players: int) -> int:
        """In how many ways so many more players can have lives."""
        if not players or not seats:
            return int(bool(seats))
        bands = sorted({0, *(lives for way in seats for lives in way)})
        count = 0
        for low, high in pairwise(bands):
            enough = frozenset(way for way in self._dealt(seats, high) if len(way) >= players - 1)
            count += (high - low) * self._count(enough, players - 1)
        return count

    @cached_property
    def _tables(self) -> tuple[Ints, Ints]:
        """By seats and lives, the next seats; and by players left too, the positions before."""
        bands = sorted({*self._lives})
        band = np.searchsorted(bands, np.arange(1, self._most + 1))
        every, places, steps = [self._start], {self._start: 0}, []
        for seats in every:
            after = [self._dealt(seats, lives) for lives in bands]
            for new in after:
                if new not in places:
                    places[new] = len(every)
                    every.append(new)
            steps.append([places[new] for new in after])
        following = np.array(steps)[:, band]
        counts = [np.array([bool(seats) for seats in every], np.int64)]
        for _ in self._lives[1:]:
            counts.append(counts[-1][following].sum(axis=1))
        before = np.array(counts)[:, following].cumsum(axis=2)
        return following, np.pad(before, [(0, 0), (0, 0), (1, 0)])


def _dealt(seats: Seats, lives: int) -> Seats:
    """In each way of dealing, the first free seat that had enough takes these lives."""
    left = set()
    for way in seats:
        if (taken := next((n for n, had in enumerate(way) if had >= lives), None)) is not None:
            left.add(way[taken + 1 :])
    # A way that is only a part of another adds nothing.
    return frozenset(
        way for way in left if not any(len(w) > len(way) and _within(way, w) for w in left)
    )


def _within(part: tuple[int, ...], whole: tuple[int, ...]) -> bool:
    rest = iter(whole)
    return all(any(had >= lives for had in rest) for lives in part)
