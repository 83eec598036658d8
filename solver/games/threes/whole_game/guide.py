"""Guesses for Threes Away: a race in which everyone plays each remaining turn for the mean score.

With G(x) the chance that a player ends below x and P(x) that they end on it, player i's share is
Σₓ Pᵢ(x) ∫₀¹ Πⱼ (Gⱼ(x) + t·Pⱼ(x)) dt over the others j, for the integral of tᵏ is 1 / (k + 1).
The integrand is a polynomial, which Gauss's rule integrates exactly.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.rules.table import keep_table
from solver.turn.solution import solve_turn
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.graph import Outcomes
from solver.whole_game.guide import Guide
from solver.whole_game.progress import Progress


class ThreesGuide(Guide):
    """A state is the mover, the rounds left, and the scores, signed so that more is better."""

    rules: ThreesRules

    def __init__(
        self, rules: ThreesRules, start: ThreesPosition, cached: bool, progress: Progress
    ) -> None:
        self.rules, self.players, self._rounds = rules, start.players, start.rounds
        table = keep_table(rules.turn)
        self.outcomes = Outcomes([[{slot: Fraction(1)}] for slot in range(len(table.totals))], [[]])
        self._gains = np.array(table.merits)
        self._moon = np.array([rules.wins_at_once(total) for total in table.totals])
        self._spread = int(np.ptp(self._gains))
        one = np.zeros(self._spread + 1)
        one[self._gains - self._gains.min()] = [
            *map(float, solve_turn(rules).distribution.values())
        ]
        self._sums = np.zeros((start.rounds + 1, start.rounds * self._spread + 1))
        self._sums[0, 0] = 1  # by turns, the chance of each gain above the least
        for turns in range(start.rounds):
            for gain, chance in enumerate(one):
                self._sums[turns + 1] += chance * np.roll(self._sums[turns], gain)
        nodes, weights = np.polynomial.legendre.leggauss((start.players + 1) // 2)
        self._rule = (nodes + 1) / 2, weights / 2

    def covers(self, position: ThreesPosition) -> bool:
        return position.players == self.players and position.rounds <= self._rounds

    def state(self, position: ThreesPosition) -> list[int]:
        sign = self.rules.turn.direction
        return [position.mover, position.rounds, *(sign * score for score in position.scores)]

    def after(self, states: Ints) -> Floats:
        shares = np.zeros((len(states), self.players, self._spread + 1))
        _race(states, self._sums, int(self._gains.min()), *self._rule, shares)
        after = shares[:, :, self._gains - self._gains.min()].swapaxes(1, 2)
        after[:, self._moon] = (np.arange(self.players) == states[:, :1])[:, None]
        return after

    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        states = states.copy()
        states[np.arange(len(states)), 2 + states[:, 0]] += self._gains[slots]
        states[:, 0] = (states[:, 0] + 1) % self.players
        states[:, 1] -= states[:, 0] == 0
        return states, (states[:, 1] == 0) | self._moon[slots]

    def work(self, states: Ints) -> float:
        return float(states[:, 1].sum()) * self.players * self._spread**2 * 1e-9


@compiled
def _race(
    states: Ints, sums: Floats, least: int, nodes: Floats, weights: Floats, shares: Floats
) -> None:
    """Add everyone's share (games, seats, gains) for each gain of the mover, from the least."""
    players, spread = shares.shape[1], shares.shape[2] - 1
    below = np.zeros((len(sums), sums.shape[1] + 1))
    for turns in range(len(sums)):
        for gain in range(sums.shape[1]):
            below[turns, gain + 1] = below[turns, gain] + sums[turns, gain]
    floor, left = np.empty(players, np.int64), np.empty(players, np.int64)
    on, under, before = np.empty(players), np.empty(players), np.empty(players + 1)
    beats, ties = np.empty(players), np.empty(players)
    own_on, own_under = np.empty(spread + 1), np.empty(spread + 1)
    for game in range(len(states)):
        mover, first, last = states[game, 0], -(1 << 60), -(1 << 60)
        for seat in range(players):
            left[seat] = states[game, 1] - (seat <= mover)
            floor[seat] = states[game, 2 + seat] + least * (left[seat] + (seat == mover))
            first = max(first, floor[seat])
            last = max(last, floor[seat] + spread * (left[seat] + (seat == mover)))
        for final in range(first, last + 1):
            for seat in range(players):
                at = min(final - floor[seat], sums.shape[1])
                on[seat] = sums[left[seat], at] if at < sums.shape[1] else 0.0
                under[seat] = below[left[seat], at]
                beats[seat] = ties[seat] = 0.0
            on[mover], under[mover], alone = 0.0, 1.0, 0.0  # the mover is weighed in afterwards
            for node in range(len(nodes)):
                t, before[0], rest = nodes[node], weights[node], 1.0
                for seat in range(players):
                    before[seat + 1] = before[seat] * (under[seat] + t * on[seat])
                alone += float(before[players])
                for seat in range(players - 1, -1, -1):
                    share = on[seat] * before[seat] * rest
                    beats[seat] += share
                    ties[seat] += share * t
                    rest *= under[seat] + t * on[seat]
            ties[mover] = alone
            for gain in range(spread + 1):
                at = min(final - floor[mover] - gain, sums.shape[1])
                own_on[gain] = sums[left[mover], at] if 0 <= at < sums.shape[1] else 0.0
                own_under[gain] = below[left[mover], at] if at >= 0 else 0.0
            for seat in range(players):
                for gain in range(spread + 1):
                    shares[game, seat, gain] += (
                        beats[seat] * own_under[gain] + ties[seat] * own_on[gain]
                    )
