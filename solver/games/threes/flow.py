"""The flow of Threes Away: what a total does to the scores, and who moves next.

The graph, the estimates and the sheet all take it from here. The referee has its own statement, on
purpose, and a test compares the two.

A *seat* is a place in the order of one round, from whoever starts it.

A play-off (`--ties replay`) needs nothing here. Those tied draw for who goes first, so each has the
same chance, which is just what sharing the win gives them.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

import numpy as np

from solver.games.threes.rules import ThreesRules
from solver.rules.table import keep_table
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import ByChoice

Count = TypeVar("Count", int, Ints)  # for one game, or for many at once


class Flow:
    """Nothing is left to choose or to throw after a turn, so each total has a *slot* to itself."""

    def __init__(self, rules: ThreesRules) -> None:
        table = keep_table(rules.turn)
        self._sign = rules.turn.direction
        self.rotation = 1 if rules.starter == "rotates" else 0  # seats, from round to round
        self.chances: list[ByChoice] = [
            {None: {slot: Fraction(1)}} for slot in range(len(table.totals))
        ]
        self.gains = np.array(self.signed([rules.turn.counted(total) for total in table.totals]))
        self.wins_at_once = np.array([rules.wins_at_once(total) for total in table.totals])

    def signed(self, scores: Iterable[int]) -> list[int]:
        """So that more is better, in Low as in High. Signing them again gives the scores back."""
        return [self._sign * score for score in scores]

    def final_seat(self, seat: Count, rounds: Count, players: int) -> Count:
        """Where a player will sit in the last round. If the starter rotates, all move up a seat."""
        return (seat - self.rotation * (rounds - 1)) % players


def pass_on(seat: Count, rounds: Count, players: int) -> tuple[Count, Count]:
    """The next seat, from 0, and the rounds then left. With none left, the game is over."""
    rounds_ended, following = divmod(seat + 1, players)
    return following, rounds - rounds_ended
