"""The positions of Threes Away: whose turn it is, and how the scores stand.

Only differences matter, so a position holds each player's *lead* over the last seat, signed so
that more is better. In the last round those who have finished shrink to their best lead and how
many share it, and the last column is the share of each one who does.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.rules import arguments, limits
from solver.rules.table import keep_table
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import (
    OUT,
    GameGraph,
    Outcomes,
    Row,
    Stage,
    Successors,
    Vectors,
    rotation,
)

_PASS, _BEHIND, _LEVEL, _AHEAD, _MOON = range(5)  # the seatings; the middle three end a last turn


@dataclass(frozen=True)
class Step:
    """All the positions at one turn of the game: a box with a range for each coordinate."""

    rounds: int  # left, with this one; 0 once the game is over
    seat: int  # from 0
    box: list[range]
    first: int

    @property
    def has_leaders(self) -> bool:
        """Whether the coordinates start with the best finished lead and how many share it."""
        return self.rounds == 1 and self.seat > 0

    @property
    def end(self) -> int:
        return self.first + prod(map(len, self.box))

    def coordinates(self, positions: Ints) -> list[Ints]:
        places = np.unravel_index(positions - self.first, [len(side) for side in self.box])
        return [place + side.start for place, side in zip(places, self.box, strict=True)]

    def number(self, coordinates: list[Ints]) -> Ints:
        number = np.zeros((), np.int64)
        for coordinate, side in zip(coordinates, self.box, strict=True):
            number = number * len(side) + (coordinate - side.start)
        return number + self.first

    def examples(self, sign: int) -> Iterator[ThreesPosition]:
        """A position for each point of the box: the lowest score is 0, and leaders sit first."""
        sides = [side[::sign] for side in self.box]
        if self.has_leaders:
            sides[1] = self.box[1]
        for leads in map(list, product(*sides)):
            if self.has_leaders:
                best, shared = leads[:2]
                leads[:2] = [best] * shared + [best - 1] * (self.seat - shared)
            scores = [sign * lead for lead in (*leads, 0)]
            lowest = min(scores)
            yield ThreesPosition(
                [s - lowest for s in scores], seat=self.seat + 1, rounds=self.rounds
            )


class ThreesGraph(GameGraph):
    rules: ThreesRules
    start: ThreesPosition

    def __init__(self, rules: ThreesRules, start: ThreesPosition) -> None:
        arguments.count("rounds", start.rounds, 1, limits.ROUNDS)
        self.rules, self.start, self.players = rules, start, start.players
        self._sign = rules.turn.direction
        totals = keep_table(rules.turn).totals
        self._moon = np.array([rules.wins_at_once(total) for total in totals])
        self._gains = np.array(keep_table(rules.turn).merits) * ~self._moon
        self.steps = list(self._steps())
        self.size = self.steps[-1].end
        last, waiting = self.players - 1, list(range(self.players - 2))
        seatings = [rotation(self.players, self.players)]
        seatings += [[OUT, *waiting, last], [last, *waiting, last], [last, *waiting, OUT]]
        seatings.append([last, *[OUT] * last])
        self._outcomes = Outcomes([[{slot: Fraction(1)}] for slot in range(len(totals))], seatings)

    def _steps(self) -> Iterator[Step]:
        lows = [self._sign * score for score in self.start.scores]
        highs = list(lows)
        first, seat = 0, self.start.seat - 1
        for rounds in range(self.start.rounds, 0, -1):
            while seat < self.players:
                spans = list(zip(lows, highs, strict=True))
                if has_leaders := rounds == 1 and seat > 0:
                    spans[:seat] = [(max(lows[:seat]), max(highs[:seat]))]
                box = [range(low - highs[-1], high - lows[-1] + 1) for low, high in spans[:-1]]
                if has_leaders:
                    box.insert(1, range(1, seat + 1))
                yield (step := Step(rounds, seat, box, first))
                first = step.end
                lows[seat] += int(self._gains.min())
                highs[seat] += int(self._gains.max())
                seat += 1
            seat = 0
        yield Step(0, 0, [range(1, self.players + 1)], first)  # by how many share the win

    def number(self, position: ThreesPosition) -> int | None:
        turn = (position.rounds, position.seat - 1)
        step = next((step for step in self.steps if (step.rounds, step.seat) == turn), None)
        if step is None or position.players != self.players:
            return None
        leads = [self._sign * (score - position.scores[-1]) for score in position.scores[:-1]]
        if step.has_leaders:
            done = leads[: step.seat]
            leads[: step.seat] = [max(done), done.count(max(done))]
        if not all(lead in side for lead, side in zip(leads, step.box, strict=True)):
            return None
        return int(step.number([np.array(lead) for lead in leads]))

    def by_player(self, position: ThreesPosition) -> list[int]:
        mover = position.seat - 1
        columns = [(seat - mover) % self.players for seat in range(self.players)]
        if position.rounds == 1 and mover:
            done = [self._sign * score for score in position.scores[:mover]]
            columns[:mover] = [self.players - 1 if one == max(done) else OUT for one in done]
        return columns

    def finished(self) -> dict[int, list[Fraction]]:
        others = [Fraction(0)] * (self.players - 1)
        first = self.steps[-1].first
        return {first + n: [*others, Fraction(1, n + 1)] for n in range(self.players)}

    def stages(self) -> Iterator[Stage]:
        for step in reversed(self.steps[:-1]):
            yield Stage(np.arange(step.first, step.end)[:, None])

    def outcomes(self, position: int) -> Outcomes:
        """Each total has its own slot."""
        return self._outcomes

    def successors(self, positions: Ints) -> Successors:
        place = bisect_right(self.steps, int(positions[0]), key=lambda step: step.first) - 1
        step, following = self.steps[place : place + 2]
        leads = [lead[:, None] for lead in step.coordinates(positions)]
        seatings = np.full((len(positions), len(self._gains)), _PASS)
        if step.has_leaders:
            best, shared, *waiting = leads
            own = (waiting[0] if waiting else 0) + self._gains
            seatings[:] = _LEVEL + np.sign(own - best)
            shared = np.where(own > best, 1, shared + (own == best))
            leads = [np.maximum(own, best), shared, *waiting[1:]] if waiting else [shared]
        elif step.seat == self.players - 1:
            leads = [lead - self._gains for lead in leads]
        else:
            leads[step.seat] = leads[step.seat] + self._gains
            if following.has_leaders:
                leads.insert(1, np.array(1))
        seatings[:, self._moon] = _MOON
        return Successors(
            np.where(self._moon, self.steps[-1].first, following.number(leads)), seatings
        )

    def most_turns(self) -> Fraction:
        return Fraction(len(self.steps) - 1)

    def smaller(self) -> Iterator[tuple[ThreesPosition, str]]:
        for rounds in range(self.start.rounds, 0, -1):
            yield replace(self.start, rounds=rounds), f"{rounds} round{'s' * (rounds > 1)} left"

    def seconds(self, exact: bool, turn: float) -> float:
        return (2e-3 if exact else 6e-6) * turn

    def listing(self, start: ThreesPosition, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
        steps = ThreesGraph(self.rules, start).steps[:-1]

        def row(position: ThreesPosition) -> Row:
            vector = vectors(self.number(position) or 0)
            if start.rounds > 1:
                win = [0 * vector[0] if c == OUT else vector[c] for c in self.by_player(position)]
                return position.rounds, position.seat, position.scores, tuple(win)
            done = position.scores[: position.mover]
            best = max(done, key=self._sign.__mul__, default=0)
            # Those to come have not played, so the last seat's score anchors all the others.
            to_beat = best - position.scores[-1] + start.scores[-1] if done else None
            return to_beat, done.count(best), self.players - position.seat, vector[0]

        names = "rounds seat scores win" if start.rounds > 1 else "to_beat shared_by to_come win"
        return names.split(), (row(one) for step in steps for one in step.examples(self._sign))
