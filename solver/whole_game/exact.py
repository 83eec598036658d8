"""Solve a whole game in fractions.

Reducing fractions of thousands of digits is slow. So all the values solved so far are integers over
one common denominator, the *scale*, which grows by a small factor with each stage of positions.

A position that cannot recur is one turn, solved on what follows it. In a duel of Třicet a turn may
change nothing, so two positions lead to each other. Such a *pair* starts from the play that
floating point suggests, is summed as a geometric series, and is done only once integer arithmetic
confirms that no keep anywhere in it is better.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice, pairwise
from math import lcm
from operator import mul
from typing import NamedTuple

import numpy as np
from gmpy2 import c_div, c_div_2exp, gcd, mpz

from solver.errors import InputError
from solver.rules.table import Picker, keep_table, picker
from solver.turn.plan import Plan
from solver.whole_game.arrays import Floats
from solver.whole_game.graph import Graph, Outcomes
from solver.whole_game.progress import Progress
from solver.whole_game.tables import ExactTable
from solver.whole_game.ways import Way

Numerators = list[mpz]
Exits = dict[int, tuple[list[int], list[int]]]  # by position: each slot's successor and seating

_ROUGH = 2**96  # rough worths are whole multiples of 1 / this


def exits_of(game: Graph) -> Exits:
    exits: Exits = {}
    for stage in game.stages():
        positions = stage.cycles.ravel()
        following, seated = (array.tolist() for array in game.successors(positions))
        exits |= zip(positions.tolist(), zip(following, seated, strict=True), strict=True)
    return exits


def solve_in_fractions(game: Graph, hint: Floats | None, progress: Progress) -> ExactTable:
    """`hint` has the floating-point values. It only saves time, and only where there are cycles."""
    solver = _ExactSolver(game, hint)
    for stage in game.stages():
        solver.solve_stage([min(cycle) for cycle in stage.cycles.tolist()])
        progress((len(solver.solved) / game.size) ** 2)  # the numbers grow as we go
    vectors = [solver.solved[position] for position in range(game.size)]
    return ExactTable.packed(game, vectors, solver.plays)


class _Weights(NamedTuple):
    """`Outcomes` in integers over one denominator."""

    denominator: int
    away: list[tuple[Picker, list[mpz]]]  # by total: the slots that change something, and weights
    stay: list[int]  # by total: the weight of the slot that changes nothing
    seatings: list[Picker]  # for numerators with a 0 at the end, which is where OUT points


@cache
def _weights(outcomes: Outcomes) -> _Weights:
    denominator, weights = outcomes.in_integers
    away, stay = [], []
    for by_choice in weights:
        (slots,) = by_choice.values()  # games solved exactly leave nothing to choose
        moving = {slot: mpz(weight) for slot, weight in slots.items() if slot != outcomes.stay}
        away.append((picker(list(moving)), list(moving.values())))
        stay.append(0 if outcomes.stay is None else slots.get(outcomes.stay, 0))
    return _Weights(denominator, away, stay, [picker(seating) for seating in outcomes.seatings])


class _TurnPlay(NamedTuple):
    chances: list[int]  # of the totals, over the turn's denominator
    values: list[int]  # of the states, if the play was planned

    def margin(self) -> int:
        """The least difference between the values of two states, unless both are 0."""
        ordered = [0, *sorted(value for value in self.values if value)]
        return min([higher - lower for lower, higher in pairwise(ordered)], default=0)


class _SolvedCycle(NamedTuple):
    factor: mpz  # its numerators are over this times the scale
    numerators: dict[int, Numerators]  # by position, and then by column


class _ExactSolver:
    def __init__(self, game: Graph, hint: Floats | None) -> None:
        self._game, self._hint = game, hint
        self._exits = exits_of(game)
        self._table = table = keep_table(game.rules.turn)
        self._described = cache(lambda way: _as_described(way, table.denominator))
        # A tie between keeps can matter only to a third player, or to the plays that we keep.
        self._ties_matter = game.players > 2 or not game.has_cycles
        nothing_at_stake = [0] * len(table.totals)
        self._for_points = _TurnPlay(Plan(table, nothing_at_stake).reach[: len(table.totals)], [])

        finished = game.finished()
        self._scale = mpz(lcm(*(p.denominator for shares in finished.values() for p in shares)))
        self._growth: list[mpz] = []  # the factors by which the scale has grown, stage by stage
        # Numerators are brought up to the present scale only when they are needed. So each goes
        # with the number of those factors that it has.
        self._known: dict[int, tuple[int, Numerators]] = {}
        self.solved: dict[int, list[mpz]] = {}  # a denominator, then the numerators
        self.plays: dict[int, tuple[int, ...]] = {}  # the chances of the totals, outside cycles
        for position, shares in finished.items():
            self._record(position, [mpz(int(share * int(self._scale))) for share in shares])

    def solve_stage(self, firsts: list[int]) -> None:
        """Each cycle is given by its first position."""
        cycles = [self._solve_cycle(first) for first in firsts]
        growth = mpz(lcm(*(int(cycle.factor) for cycle in cycles)))
        self._scale *= growth
        self._growth.append(growth)
        for cycle in cycles:
            missing = growth // cycle.factor
            for position, numerators in cycle.numerators.items():
                self._record(position, [numerator * missing for numerator in numerators])

    def _record(self, position: int, numerators: Numerators) -> None:
        self.solved[position] = [self._scale, *numerators]
        if self._growth and self._game.has_cycles:
            numerators = [mpz(0), numerators[1]]  # a duel looks back only at the player who waits
        self._known[position] = len(self._growth), numerators

    def _at_present_scale(self, position: int) -> Numerators:
        factors_had, numerators = self._known[position]
        if factors_had < len(self._growth):
            for growth in self._growth[factors_had:]:
                numerators = [numerator * growth for numerator in numerators]
            self._known[position] = len(self._growth), numerators
        return numerators

    def _solve_cycle(self, first: int) -> _SolvedCycle:
        outcomes = self._game.outcomes(first)
        if outcomes.stay is None:
            payoffs = self._payoffs(first, self._game.players)
            chances = self._play(first, payoffs[0]).chances
            self.plays[first] = tuple(chances)
            factor = mpz(_weights(outcomes).denominator * self._table.denominator)
            found = {first: [_mean(chances, column) for column in payoffs]}
        else:
            following, _ = self._exits[first]
            factor, found = self._solve_pair(first, following[outcomes.stay])
        common = gcd(factor, *(n for numerators in found.values() for n in numerators))
        reduced = {position: [n // common for n in found[position]] for position in found}
        return _SolvedCycle(factor // common, reduced)

    def _solve_pair(self, *pair: int) -> _SolvedCycle:
        """Two positions that lead to each other when nothing changes; they may be the same.

        Each list here has an item for each side of the pair.
        """
        weights = _weights(self._game.outcomes(pair[0]))
        unit = weights.denominator * self._table.denominator  # of one turn's chances
        payoffs = [self._payoffs(position, columns=1)[0] for position in pair]
        # The mover's chance if nothing changes is that of waiting in the other position.
        guesses = [self._guess(position) for position in reversed(pair)]
        plays = [
            self._play(pair[side], self._rough_worths(payoffs[side], guesses[side], weights))
            for side in (0, 1)
        ]
        margins = [play.margin() for play in plays]
        while True:
            away = [_mean(plays[side].chances, payoffs[side]) for side in (0, 1)]
            stay = [_mean(play.chances, weights.stay) for play in plays]
            factor, wins = _round_the_pair(away, stay, unit, self._scale)
            certain = self._scale * factor
            # The first improves only against the second's best reply, which cannot circle.
            for side in (1, 0):
                if_unchanged = certain - wins[1 - side]
                # No state's value is further from its rough one than the furthest worth is, so if
                # the rough values are more than twice that apart, every keep is in its true order.
                furthest = abs(if_unchanged * _ROUGH // certain - guesses[side]) + 5
                if margins[side] > 2 * furthest * self._table.denominator:
                    continue
                worths = [
                    payoff * factor + weight * if_unchanged
                    for payoff, weight in zip(payoffs[side], weights.stay, strict=True)
                ]
                reply = self._play(pair[side], worths)
                if _mean(reply.chances, worths) != wins[side] * unit:
                    plays[side], margins[side] = reply, 0
                    break
            else:  # neither side has a better reply
                columns = ([win, certain - win] for win in wins)
                return _SolvedCycle(factor, dict(zip(pair, columns, strict=True)))

    def _guess(self, position: int) -> int:
        """The chance of the player who waits there, in rough units."""
        return 0 if self._hint is None else int(self._hint[position, 1] * _ROUGH)

    def _rough_worths(self, payoffs: Numerators, guess: int, weights: _Weights) -> list[int]:
        """Short worths, within 4 more than the guess is out. Rounded up, so only a true 0 is 0."""
        spare_bits = max(self._scale.bit_length() - 2 * _ROUGH.bit_length(), 0)
        short_scale = self._scale >> spare_bits
        worths = []
        for payoff, stay in zip(payoffs, weights.stay, strict=True):
            away = c_div(c_div_2exp(payoff, spare_bits) * _ROUGH, short_scale)  # c is for ceiling
            worths.append(int(c_div(away + stay * (guess + 1), weights.denominator)))
        return worths

    def _payoffs(self, position: int, columns: int) -> list[Numerators]:
        """By column and total, the mean over the slots that change something."""
        outcomes = self._game.outcomes(position)
        weights, nobody = _weights(outcomes), (0,) * self._game.players
        by_slot: list[Sequence[int]] = []
        for slot, (there, seating) in enumerate(zip(*self._exits[position], strict=True)):
            if slot == outcomes.stay:
                by_slot.append(nobody)
            else:
                by_slot.append(weights.seatings[seating]([*self._at_present_scale(there), 0]))
        by_column = islice(zip(*by_slot, strict=True), columns)
        return [
            [sum(map(mul, slot_weights, slots(column))) for slots, slot_weights in weights.away]
            for column in by_column
        ]

    def _play(self, position: int, worths: list[mpz]) -> _TurnPlay:
        if (way := self._game.way_at(position)) and not way.replies:
            (view,) = self._game.views(np.array([position])).tolist()
            return self._described(way.at(view))
        if worths.count(worths[0]) == len(worths):  # the game is decided
            return self._for_points
        plan = Plan(self._table, worths, for_points=self._ties_matter)
        return _TurnPlay(plan.reach[: len(worths)], plan.values)


def _as_described(way: Way, denominator: int) -> _TurnPlay:
    numerators = [chance * denominator for chance in way.distribution.values()]
    if any(numerator.denominator > 1 for numerator in numerators):
        raise InputError(f"a game with the seat {way.name} is not solved in fractions")
    return _TurnPlay(list(map(int, numerators)), [])


def _round_the_pair(
    away: Numerators, stay: Numerators, unit: int, scale: mpz
) -> tuple[mpz, Numerators]:
    """Solve win[0] = away[0] + stay[0] · (1 − win[1]), and the same with the sides swapped.

    `stay` is over `unit`, and `away` over that times `scale`. The answer is a factor, and the two
    wins over that factor times `scale`.
    """
    factor = unit * unit - stay[0] * stay[1]
    wins = [
        unit * away[own] + stay[own] * (scale * (unit - stay[other]) - away[other])
        for own, other in ((0, 1), (1, 0))
    ]
    return factor, wins


def _mean(chances: list[int], figures: Sequence[mpz]) -> mpz:
    return sum(map(mul, chances, figures), mpz(0))
