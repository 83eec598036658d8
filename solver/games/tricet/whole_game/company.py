"""Who can be left at a table, as the grids of an estimate number them.

Where all play to win, players differ only in their lives, and one line-up serves for any of them.
"""

from functools import cache

import numpy as np

from solver.games.tricet.whole_game.successors import line_ups
from solver.whole_game.arrays import Ints
from solver.whole_game.ways import LineUps, Seats, Way


class Company:
    def __init__(self, seats: Seats) -> None:
        """Without `seats`, all play to win."""
        self.seats = seats
        # By the set of seats still in, in binary, and by the mover's seat: the line-up's number.
        self.numbers = np.zeros((1 << len(seats) if seats else 0, len(seats)), np.int64)
        self._examples: dict[int, Ints] = {}
        for alive in range(1, len(seats) + 1):
            numbered = LineUps(seats, line_ups(len(seats), alive))
            self._examples[alive] = np.array(numbered.examples)
            for places in line_ups(len(seats), alive):
                number = numbered.number([seats[place] for place in places])
                assert number is not None
                self.numbers[_as_set(places), places[0]] = number
        self.following = cache(self._following)

    def examples(self, alive: int) -> Ints:
        """(line-ups, players): seats that make each line-up."""
        return self._examples[alive] if self.seats else np.arange(alive)[None, :]

    def movers(self, alive: int) -> list[Way | None]:
        """By line-up, the mover's way; None for one who thinks."""
        ways = [self.seats[mover] for mover in self.examples(alive)[:, 0]] if self.seats else [None]
        return [None if way is None or way.replies else way for way in ways]

    def _following(self, alive: int) -> Ints:
        """(line-ups, players + 1): the next one if that player goes out, or last if none does."""
        found = np.zeros((len(self.examples(alive)), alive + 1), np.int64)
        for number, (mover, *others) in enumerate(
            self.examples(alive).tolist() if self.seats else []
        ):
            for column, gone in enumerate([mover, *others, None]):
                left = [seat for seat in (*others, mover) if seat != gone]
                found[number, column] = self.numbers[_as_set(left), left[0]]
        return found


def _as_set(seats: list[int] | tuple[int, ...]) -> int:
    return sum(1 << seat for seat in seats)
