"""The outcomes of Threes Away: each seat's final score, and whether the best is tied.

A player's *mark* is what they gain, signed as in the flow. Scores are final when the last round
ends, before any play-off, or as soon as the moon wins the game.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from solver.games.threes.flow import Flow
from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.output.numbers import Number
from solver.whole_game.arrays import Ints, Mask
from solver.whole_game.outcomes import Distribution, GameOutcomes
from solver.whole_game.tally import Course, Record, Tally


class ThreesTally(Tally):
    def __init__(self, rules: ThreesRules, start: ThreesPosition) -> None:
        self._start = start
        self._flow = Flow(rules)
        self._sign = rules.turn.direction

    def solvable(self, mean_turns: float = 0) -> bool:
        """A position holds only leads. But in the last round, one turn makes a final score."""
        return self._start.rounds == 1

    def solved(self, course: Course, win: Sequence[Number]) -> GameOutcomes:
        def number(chance: Any) -> Number:
            if isinstance(win[0], Fraction):
                return Fraction(int(chance.numerator), int(chance.denominator))
            return float(chance)

        points, start = self._flow.signed(self._flow.gains.tolist()), self._start
        scores: list[Distribution] = [{score: number(1)} for score in start.scores[: start.mover]]
        for turn, score in enumerate(start.scores[start.mover :]):
            chances: defaultdict[int, Any] = defaultdict(int)
            chances[score] = sum(course.lengths[:turn])  # the moon has ended the game before
            for _, moves, visits in course.visited:
                (rows,) = np.nonzero(visits[turn])
                by_slot = visits[turn, rows] @ moves.chances[rows]
                for more, chance in zip(points, by_slot, strict=True):
                    chances[score + more] += chance
            scores.append({final: number(p) for final, p in sorted(chances.items()) if p})
        shared = [place for place, shares in course.graph.finished().items() if max(shares) < 1]
        return GameOutcomes(scores=scores, tie=number(sum(course.finals[one] for one in shared)))

    def marks_of_a_turn(self, turn: int, slots: Ints, still_in: Mask) -> Ints:
        rounds_ended, seat = divmod(self._start.mover + turn, self._start.players)
        mover = (seat + self._flow.rotation * rounds_ended) % self._start.players
        return np.outer(self._flow.gains[slots], np.arange(self._start.players) == mover)

    def marks_of_a_game(self, lasted: Ints, standing: Ints) -> Ints:
        return np.asarray(self._sign * (standing - np.array(self._start.scores)))

    def counted(self, record: Record) -> GameOutcomes:
        scores = []
        for finals in (self._sign * record.marks + self._start.scores).T:
            seen, counts = np.unique(finals, return_counts=True)
            scores.append(dict(zip(seen.tolist(), (counts / len(finals)).tolist(), strict=True)))
        return GameOutcomes(scores=scores, tie=float(record.tied.mean()))
