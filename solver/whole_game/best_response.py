"""A game for two in which one player always follows the same turn policy.

Solving it gives the other player's best response. Each position appears twice: first with the
free player to move, then with the fixed one, who always takes the usual choice.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from solver.rules import Position
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import FixedPlay, Graph, Outcomes, Stage, Successors


class BestResponse(Graph):
    def __init__(self, game: Graph, distribution: list[Fraction]) -> None:
        self.rules, self.players, self.size = game.rules, game.players, 2 * game.size
        self.fixed = FixedPlay(game.size, distribution)
        self._game = game

    def number(self, position: Position) -> int | None:
        """With the free player to move."""
        return self._game.number(position)

    def by_player(self, position: Position) -> list[int]:
        return self._game.by_player(position)

    def finished(self) -> dict[int, list[Fraction]]:
        once = self._game.finished()
        return once | {position + self._game.size: won for position, won in once.items()}

    def stages(self) -> Iterator[Stage]:
        for cycles, joined in self._game.stages():
            fixed_first = np.array([self._game.size, 0])[: cycles.shape[1]]
            both = np.vstack([cycles + fixed_first, cycles + self._game.size - fixed_first])
            if cycles.shape[1] == 2:  # where lives are level, the two are one cycle
                both = np.unique(np.sort(both, axis=1), axis=0)
            yield Stage(both, joined)

    def outcomes(self, position: int) -> Outcomes:
        return self._game.outcomes(position % self._game.size)

    def successors(self, positions: Ints) -> Successors:
        half = self._game.size
        following, seatings = self._game.successors(positions % half)
        return Successors(following + half * (positions < half)[:, None], seatings)

    def most_turns(self) -> Fraction:
        return self._game.most_turns()
