"""Guesses for Threes Away: a race in which each remaining turn is played as described, or else for
the mean score."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from solver.games.threes.flow import Flow, pass_on
from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.games.threes.whole_game.race import as_gains, race
from solver.turn.solution import solve_turn
from solver.whole_game.accuracy import Roughness
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import Outcomes
from solver.whole_game.guide import Guide, SmallTable
from solver.whole_game.progress import Progress, no_progress
from solver.whole_game.ways import REPLY, Seats

# By the rules' flags, from `benchmarks/estimate_distance.py`.
_MEASURED = {
    "": Roughness(0.002, close_keeps=0.0032),
    "--high": Roughness(0.002, close_keeps=0.0051),
}
_SMALL_ROUNDS = 2  # left, at most, in the positions of a small table


class ThreesGuide(Guide):
    """A state is the mover, their seat in this round, the rounds left, and then the scores.

    The scores are signed so that more is better, and stay in the order of the first position.
    """

    rules: ThreesRules

    def __init__(
        self,
        rules: ThreesRules,
        start: ThreesPosition,
        cached: bool,
        progress: Progress,
        seats: Seats = (),
    ) -> None:
        self.seats = seats
        self.rules, self.players, self._rounds = rules, start.players, start.rounds
        self._flow = Flow(rules)
        self.outcomes = Outcomes(self._flow.chances)
        self._least = int(self._flow.gains.min())
        self._above_least = self._flow.gains - self._least  # by slot
        self._spread = int(self._above_least.max())

        for_the_score = solve_turn(rules).distribution
        turns = [
            for_the_score if way.replies else way.distribution
            for way in seats or [REPLY] * start.players
        ]
        self._gains = as_gains(np.array([self._sums_of(turn) for turn in turns]), self._spread)
        nodes, weights = np.polynomial.legendre.leggauss((start.players + 1) // 2)
        self._nodes, self._weights = (nodes + 1) / 2, weights / 2  # from [-1, 1] to [0, 1]

    def _sums_of(self, turn: Mapping[int, Fraction]) -> Floats:
        """By the number of turns, the chance of each gain above the least that they can bring."""
        one_turn = np.zeros(self._spread + 1)
        one_turn[self._above_least] = [float(chance) for chance in turn.values()]
        sums = np.zeros((self._rounds + 1, self._rounds * self._spread + 1))
        sums[0, 0] = 1
        for turns in range(self._rounds):
            sums[turns + 1] = np.convolve(sums[turns], one_turn)[: sums.shape[1]]
        return sums

    def covers(self, position: ThreesPosition) -> bool:
        return position.players == self.players and position.rounds <= self._rounds

    def roughness(self, players: int) -> Roughness:
        return _MEASURED.get(" ".join(self.rules.spelt()), Roughness())

    def small_tables(self, players: int, positions: int) -> list[SmallTable]:
        few, rounds, random = min(players, 3), min(self._rounds, _SMALL_ROUNDS), Random(0)
        drawn = [
            ThreesPosition(
                [random.randint(0, self.rules.dice) for _ in range(few)],
                seat=random.randint(1, few),
                rounds=random.randint(1, rounds),
            )
            for _ in range(positions)
        ]
        # One more round leads to those scores.
        return [SmallTable(ThreesPosition([0] * few, rounds=rounds + 1), drawn)]

    def as_rough_as(self, players: int, start: ThreesPosition, seats: Seats) -> Guide:
        return ThreesGuide(self.rules, start, False, no_progress, seats)

    def state(self, position: ThreesPosition, places: Sequence[int] = ()) -> list[int]:
        places = places or range(self.players)
        by_seat = sorted(zip(places, self._flow.signed(position.scores), strict=True))
        return [
            places[position.mover],
            position.mover,
            position.rounds,
            *(score for _, score in by_seat),
        ]

    def views(self, states: Ints) -> Ints:
        return states

    def after(self, states: Ints) -> Floats:
        shares = np.empty((len(states), self.players, self._spread + 1))
        race(states, self._gains, self._least, self._nodes, self._weights, shares)
        after = shares[:, :, self._above_least].swapaxes(1, 2)
        is_the_mover = np.arange(self.players) == states[:, :1]
        after[:, self._flow.wins_at_once] = is_the_mover[:, None]
        return after

    def advance(self, states: Ints, slots: Ints) -> tuple[Ints, Mask]:
        (movers, seats, rounds), scores = states[:, :3].T, states[:, 3:].copy()
        scores[np.arange(len(states)), movers] += self._flow.gains[slots]
        seats, rounds = pass_on(seats, rounds, self.players)
        movers = (movers + 1 + self._flow.rotation * (seats == 0)) % self.players
        over = (rounds == 0) | self._flow.wins_at_once[slots]
        return np.column_stack([movers, seats, rounds, scores]), over

    def marks(self, before: Ints, after: Ints) -> Ints:
        return after[:, 3:] - before[:, 3:]

    def tied(self, states: Ints, slots: Ints) -> Mask:
        scores = states[:, 3:]
        leaders = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1)
        return np.asarray((leaders > 1) & ~self._flow.wins_at_once[slots])

    def work(self, states: Ints) -> float:
        return float(states[:, 2].sum()) * self.players * self._spread**2 * 1e-9
