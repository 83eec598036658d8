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
        half = self._game.size
        for cycles, joined in self._game.stages():
            if cycles.shape[1] == 1:
                yield Stage(np.vstack([cycles + half, cycles]), joined)
                continue
            # Round a cycle the two take turns, and either may be the first.
            both = np.vstack([cycles + np.array([half, 0]), cycles + np.array([0, half])])
            distinct = np.unique(np.sort(both, axis=1), axis=0)  # level lives give one cycle twice
            yield Stage(distinct, joined)

    def outcomes(self, position: int) -> Outcomes:
        return self._game.outcomes(position % self._game.size)

    def successors(self, positions: Ints) -> Successors:
        half = self._game.size
        following, seatings = self._game.successors(positions % half)
        # Whoever ends a round may start the next one too.
        movers_columns = np.array(self.outcomes(int(positions[0])).seatings)[:, 0]
        moves_again = movers_columns[seatings] == 0
        fixed_to_move = (positions >= half)[:, None]
        fixed_moves_next = np.where(moves_again, fixed_to_move, ~fixed_to_move)
        return Successors(following + half * fixed_moves_next, seatings)

    def most_turns(self) -> Fraction:
        return self._game.most_turns()
