"""Solve a whole game in fractions.

All the values solved so far are integers over one denominator, which grows by a small factor with
each stage of positions.

A cycle starts from the play that floating point suggests, is summed as a geometric series, and is
done only once integer arithmetic confirms that no keep anywhere in it is better.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from math import lcm
from operator import mul, sub
from typing import NamedTuple

from gmpy2 import c_div, c_div_2exp, gcd, mpz

from solver.rules.table import Picker, keep_table, picker
from solver.turn.plan import Plan
from solver.whole_game.arrays import Floats
from solver.whole_game.graph import Graph, Outcomes
from solver.whole_game.progress import Progress
from solver.whole_game.tables import ExactTable

Vector = list[mpz]  # a numerator for each column
Links = dict[int, tuple[list[int], list[int]]]  # by position: each slot's successor and seating

_ROUGH = 2**96  # rough worths are whole multiples of 1 / this


def links_of(game: Graph) -> Links:
    links: Links = {}
    for stage in game.stages():
        positions = stage.cycles.ravel()
        following, seated = (array.tolist() for array in game.successors(positions))
        links |= zip(positions.tolist(), zip(following, seated, strict=True), strict=True)
    return links


def solve_in_fractions(game: Graph, hint: Floats | None, progress: Progress) -> ExactTable:
    """`hint` has the floating-point values. It only saves time, and only where there are cycles."""
    solver = _Solver(game, links_of(game), hint)
    for stage in game.stages():
        solver.solve([set(row) for row in stage.cycles.tolist()])
        progress((len(solver.solved) / game.size) ** 2)  # the numbers grow as we go
    return ExactTable.packed(game, [solver.solved[position] for position in range(game.size)])


class _Weights(NamedTuple):
    """`Outcomes` in integers over `unit`."""

    unit: int
    away: list[tuple[Picker, list[mpz]]]  # by total: its slots and their weights
    stay: list[int]  # by total
    seatings: list[Picker]  # for a vector with a 0 at the end, which is where OUT points


@cache
def _weights(outcomes: Outcomes) -> _Weights:
    unit, weights = outcomes.in_integers
    rows = [slots for by_choice in weights for slots in by_choice.values()]
    assert len(rows) == len(weights)  # games solved exactly leave nothing to choose
    moving = [{s: mpz(n) for s, n in row.items() if s != outcomes.stay} for row in rows]
    away = [(picker(list(row)), list(row.values())) for row in moving]
    stay = [0 if outcomes.stay is None else row.get(outcomes.stay, 0) for row in rows]
    return _Weights(unit, away, stay, list(map(picker, outcomes.seatings)))


class _Play(NamedTuple):
    chances: list[int]  # of the totals, over the turn's denominator
    values: list[int]  # of the states, if the play was planned

    def margin(self) -> int:
        """The least difference between the values of two states, unless both are 0."""
        ordered = [0, *sorted(filter(None, self.values))]
        return min(map(sub, ordered[1:], ordered), default=0)


class _Solver:
    def __init__(self, game: Graph, links: Links, hint: Floats | None) -> None:
        self._game, self._links, self._hint = game, links, hint
        self._table = keep_table(game.rules.turn)
        self._fixed = (
            [int(p * self._table.denominator) for p in game.fixed.totals] if game.fixed else []
        )
        nothing = [0] * len(self._table.totals)
        self._for_points = Plan(self._table, nothing).reach[: len(nothing)]
        finished = game.finished()
        self._scale = mpz(lcm(*(p.denominator for vector in finished.values() for p in vector)))
        self._steps: list[mpz] = []  # the factors by which the scale has grown
        # Numerators are brought up to the present scale only when they are needed.
        self._known: dict[
            int, tuple[int, Vector]
        ] = {}  # the number of steps so far, and the vector
        self.solved: dict[int, list[mpz]] = {}  # a denominator, then the vector
        for position, vector in finished.items():
            self._record(position, [mpz(int(p * int(self._scale))) for p in vector])

    def solve(self, stage: list[set[int]]) -> None:
        found = [self._cycle(members) for members in stage]
        step = mpz(lcm(*(int(below) for below, _ in found)))
        self._scale *= step
        self._steps.append(step)
        for below, vectors in found:
            factor = step // below
            for position, vector in vectors.items():
                self._record(position, [numerator * factor for numerator in vector])

    def _record(self, position: int, vector: Vector) -> None:
        self.solved[position] = [self._scale, *vector]
        if self._steps and self._game.has_cycles:
            vector = [mpz(0), vector[1]]  # a duel looks back only at the player who waits
        self._known[position] = len(self._steps), vector

    def _vector(self, position: int) -> Vector:
        age, vector = self._known[position]
        if age < len(self._steps):
            for step in self._steps[age:]:
                vector = [numerator * step for numerator in vector]
            self._known[position] = len(self._steps), vector
        return vector

    def _cycle(self, members: set[int]) -> tuple[mpz, dict[int, Vector]]:
        """A further denominator, and the members' numerators over it and the scale."""
        first = min(members)
        outcomes = self._game.outcomes(first)
        if outcomes.stay is None:
            payoffs = self._payoffs(first, self._game.players)
            chances = self._play(first, payoffs[0]).chances
            below = mpz(_weights(outcomes).unit * self._table.denominator)
            vectors = {first: [_mean(chances, column) for column in payoffs]}
        else:
            below, vectors = self._pair(first, self._links[first][0][outcomes.stay])
        common = gcd(below, *(numerator for vector in vectors.values() for numerator in vector))
        return below // common, {p: [n // common for n in vector] for p, vector in vectors.items()}

    def _pair(self, *pair: int) -> tuple[mpz, dict[int, Vector]]:
        """Two positions that lead to each other when nothing changes; they may be the same."""
        unit, _, stay, _ = _weights(self._game.outcomes(pair[0]))
        whole = unit * self._table.denominator
        payoffs = [self._payoffs(position, columns=1)[0] for position in pair]
        guesses = [0 if self._hint is None else int(self._hint[p, 1] * _ROUGH) for p in pair[::-1]]
        plays = [
            self._play(position, self._rough(own, stay, guess, unit))
            for position, own, guess in zip(pair, payoffs, guesses, strict=True)
        ]
        margins = [play.margin() for play in plays]
        while True:
            a, b = (_mean(play.chances, own) for play, own in zip(plays, payoffs, strict=True))
            y, z = (_mean(play.chances, stay) for play in plays)
            below = whole * whole - y * z
            certain = self._scale * below
            # With two players, what one does not win the other does.
            wins = [
                whole * a + y * (self._scale * (whole - z) - b),
                whole * b + z * (self._scale * (whole - y) - a),
            ]
            # The first improves only against the second's best reply, which cannot circle.
            for side in (1, 0):
                x = certain - wins[1 - side]
                # No state's value is further from its rough one than the furthest worth is, so if
                # the rough values are more than twice that apart, every keep is in its true order.
                off = abs(x * _ROUGH // certain - guesses[side]) + 5
                if margins[side] > 2 * off * self._table.denominator:
                    continue
                worths = [
                    n * below + still * x for n, still in zip(payoffs[side], stay, strict=True)
                ]
                reply = self._play(pair[side], worths)
                if _mean(reply.chances, worths) != wins[side] * whole:
                    plays[side], margins[side] = reply, 0
                    break
            else:
                return below, {p: [win, certain - win] for p, win in zip(pair, wins, strict=True)}

    def _rough(self, away: Vector, stay: list[int], guess: int, unit: int) -> list[int]:
        """Worths, within 4 more than the guess is out. Rounded up, so only a true 0 is 0."""
        spare = max(self._scale.bit_length() - 2 * _ROUGH.bit_length(), 0)
        scale = self._scale >> spare
        return [
            int(c_div(c_div(c_div_2exp(n, spare) * _ROUGH, scale) + z * (guess + 1), unit))
            for n, z in zip(away, stay, strict=True)
        ]

    def _payoffs(self, position: int, columns: int) -> list[Vector]:
        """By column and total, the mean over the slots that change something."""
        outcomes = self._game.outcomes(position)
        following, seated = self._links[position]
        _, away, _, seatings = _weights(outcomes)
        nobody = (0,) * self._game.players
        after = [
            nobody if slot == outcomes.stay else seatings[seated[slot]]([*self._vector(there), 0])
            for slot, there in enumerate(following)
        ]
        return [
            [sum(map(mul, weights, slots(column))) for slots, weights in away]
            for column in islice(zip(*after, strict=True), columns)
        ]

    def _play(self, position: int, worths: list[mpz]) -> _Play:
        if self._game.fixed and position >= self._game.fixed.first:
            return _Play(self._fixed, [])
        if worths.count(worths[0]) == len(worths):  # the game is decided
            return _Play(self._for_points, [])
        # A tie between keeps can matter only to a third player.
        plan = Plan(self._table, worths, for_points=self._game.players > 2)
        return _Play(plan.reach[: len(worths)], plan.values)


def _mean(chances: list[int], figures: Sequence[mpz]) -> mpz:
    return sum(map(mul, chances, figures), mpz(0))
