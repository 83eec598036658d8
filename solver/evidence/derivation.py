"""The steal chain derived with sympy, with the chance of a hit left as a symbol.

Nothing here reads the solver; `proofs.py` compares the two. A die misses with chance q = 1 − p.
"""

from fractions import Fraction
from functools import cache, cached_property
from math import comb
from typing import Any

import sympy
from sympy import Poly, Rational

from solver.games.tricet.rules import Miss

DICE = 6

q, z = sympy.symbols("q z")
_FAIR = Rational(5, 6)


def at_a_fair_die(polynomial: Poly) -> Fraction:
    value = polynomial.as_expr().subs(q, _FAIR)
    return Fraction(int(value.p), int(value.q))


def fair_ratio(ratio: tuple[Poly, Poly]) -> Fraction:
    return at_a_fair_die(ratio[0]) / at_a_fair_die(ratio[1])


@cache
def round_function(miss: Miss, hand: int = DICE, rolls: int = DICE) -> Poly:
    """Σ P(h hits) z^h for the rest of a round, by conditioning on the next roll."""
    if not hand or not rolls:
        return Poly(1, z, q)
    after_miss = {"discard": hand - 1, "stop": 0, "reroll": hand}[miss]
    total = Poly(q**hand, z, q) * round_function(miss, after_miss, rolls - 1)
    for hits in range(1, hand + 1):
        roll = Poly(comb(hand, hits) * ((1 - q) * z) ** hits * q ** (hand - hits), z, q)
        total += roll * round_function(miss, hand - hits, rolls - 1)
    return total


class Chain:
    """The generating function G of one reading, as a ratio of polynomials, and what follows."""

    def __init__(self, miss: Miss) -> None:
        whole = round_function(miss)
        self.round = [Poly(c, q) for c in reversed(Poly(whole.as_expr(), z).all_coeffs())]
        restart = Poly(self.round[DICE].as_expr() * z**DICE, z, q)
        self.numerator, self.denominator = whole - restart, 1 - restart
        self._whole, self._restart = whole, restart

    def solves_its_equation(self) -> bool:
        """G = (the round without a restart) + restart · G, multiplied through by `denominator`."""
        return bool(
            self.numerator
            == (self._whole - self._restart) * self.denominator + self._restart * self.numerator
        )

    def sums_to_one(self) -> bool:
        return bool((self.numerator - self.denominator).eval(z, 1).is_zero)

    def coefficients(self, count: int) -> list[Fraction]:
        """The first terms of G's power series for a fair die, by long division."""
        numerator, denominator = (
            Poly(part.as_expr().subs(q, _FAIR), z) for part in (self.numerator, self.denominator)
        )
        cut = Poly(z**count, z)
        series = (numerator * denominator.invert(cut)).rem(cut)
        return [at_a_fair_die(series.nth(power)) for power in range(count)]

    @cached_property
    def mean(self) -> tuple[Poly, Poly]:
        """G′(1), as a numerator and a denominator in q."""
        numerator, denominator = _derivative(self.numerator, self.denominator)
        return numerator.eval(z, 1), denominator.eval(z, 1)

    @cached_property
    def variance(self) -> tuple[Poly, Poly]:
        """G″(1) + G′(1) − G′(1)²."""
        second, fourth_power = (
            p.eval(z, 1) for p in _derivative(*_derivative(self.numerator, self.denominator))
        )
        first, square = self.mean
        return second + first * square - first**2, fourth_power

    def moments_match(self) -> tuple[bool, bool]:
        """Whether the mean and the variance equal the general formulas, for every q."""
        one, two = (sum(h**k * r for h, r in enumerate(self.round)) for k in (1, 2))
        again = self.round[DICE]
        ends = 1 - again
        formulas = (one, ends), (two * ends + 2 * DICE * again * one - one**2, ends**2)
        mean, variance = (
            bool(numerator * d == n * denominator)
            for (numerator, denominator), (n, d) in zip(
                (self.mean, self.variance), formulas, strict=True
            )
        )
        return mean, variance

    def at_least(self, hits: int) -> Fraction:
        """The closed form that `tail_telescopes` proves, for a fair die."""
        restarts, rest = divmod(hits, DICE)
        return self.fair[DICE] ** restarts * sum(self.fair[rest:])

    @cached_property
    def fair(self) -> list[Fraction]:
        return list(map(at_a_fair_die, self.round))

    def tail_telescopes(self) -> bool:
        """T(6j + i) = r₆^j (rᵢ + … + r₆) starts at 1 and falls by r₆^j rᵢ, for every j and q."""
        j, r6 = sympy.Symbol("j", integer=True, nonnegative=True), sympy.Symbol("r6", positive=True)
        r = sympy.symbols(f"r:{DICE}")

        def tail(restarts: Any, rest: int) -> Any:
            return r6**restarts * (sum(r[rest:]) + r6) if rest < DICE else tail(restarts + 1, 0)

        chances = dict(zip((*r, r6), (c.as_expr() for c in self.round), strict=True))
        steps = [(tail(j, i) - tail(j, i + 1) - r6**j * r[i]) / r6**j for i in range(DICE)]
        claims = [tail(0, 0) - 1, *map(sympy.expand, steps)]
        return all(Poly(claim.subs(chances), q).is_zero for claim in claims)


def _derivative(numerator: Poly, denominator: Poly) -> tuple[Poly, Poly]:
    return numerator.diff(z) * denominator - numerator * denominator.diff(z), denominator**2


def in_factors(chance: Poly) -> tuple[int, int, int, list[int]]:
    """(c, a, b, s) with chance = c · p^a · q^b · Σ sᵢ qⁱ."""
    (misses,), rest = chance.terms_gcd()
    hits = 0
    while not rest.eval(1):
        rest, hits = rest.exquo(Poly(1 - q, q)), hits + 1
    content, rest = rest.primitive()
    return int(content), hits, int(misses), [int(c) for c in reversed(rest.all_coeffs())]
