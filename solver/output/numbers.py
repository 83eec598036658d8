"""Numbers for people. Rounding happens here and nowhere else."""

import re
from collections.abc import Sequence
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction
from math import nextafter

Number = Fraction | float

_DECIMAL = r"\d+\.\d+(?:e-\d+)?|\d+e-\d+"  # such as 0.25, 2.6e-12 or 1e-9


def decimal(number: Number, places: int = 4) -> str:
    """So many decimals, or scientific notation where those would turn something into 0."""
    exact = Fraction(number)
    rounded = round(exact * 10**places)
    if exact and not rounded:
        return f"{Decimal(exact.numerator) / Decimal(exact.denominator):.1e}"
    return f"{Decimal(f'{rounded}e-{places}'):f}"


def percent(chance: Number, places: int = 2) -> str:
    """A chance, which reads 0% only if impossible and 100% only if certain."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = decimal(Fraction(chance) * 100, places)
    return f">99.{'9' * places}%" if float(shown) >= 100 else f"{shown}%"


def probability(chance: Number) -> str:
    """Four decimals, which read 1.0000 only if it is certain."""
    shown = decimal(chance)
    return ">0.9999" if shown == "1.0000" and chance < 1 else shown


def about(chance: Number, within: float, *, in_percent: bool = False) -> str:
    """An estimated chance, with no digit beyond the first that its interval leaves in doubt."""
    places = _places_known(within)
    step = Fraction(1, 10**places)
    rounded = round(Fraction(chance), places)
    if rounded < step:
        word, rounded = "under", step
    elif rounded > 1 - step:
        word, rounded = "over", 1 - step
    else:
        word = "about"
    if in_percent:
        return f"{word} {decimal(100 * rounded, max(places - 2, 0))}%"
    return f"{word} {decimal(rounded, places)}"


def _places_known(within: float) -> int:
    if within < 0.01:
        return 3
    return 2 if within < 0.1 else 1


def guessed_loss(loss: Number) -> str:
    """The difference between two guesses, which is far surer than either."""
    return "<0.001" if loss < 0.0005 else decimal(loss, 3)


def uncertain(chances: Sequence[Number]) -> list[Number]:
    """Chances that sum to 1, with none rounded up to 1 while another is above 0."""
    possible = [chance for chance in chances if chance]
    if len(possible) == 1:
        return list(chances)
    just_under_one = nextafter(1, 0)
    return [chance if chance < 1 else just_under_one for chance in chances]


def bound(number: float) -> str:
    """Two digits, rounded up so that a bound stays one."""
    return f"{Context(prec=2, rounding=ROUND_UP).create_decimal(number):.1e}"


def digits(number: int) -> str:
    if number.bit_length() < 2000:  # Python may refuse to print more than 640 digits, and is slow
        return str(number)
    from gmpy2 import mpz

    return str(mpz(number))


def fraction(number: Fraction) -> str:
    if number.denominator == 1:
        return digits(number.numerator)
    return f"{digits(number.numerator)}/{digits(number.denominator)}"


def plural(count: int, one: str) -> str:
    return f"{count:,} {one if count == 1 else one + 's'}"


def same_but_for_rounding(one: str, other: str) -> bool:
    """Whether two texts differ only as another machine's floating point could make them."""
    if re.split(_DECIMAL, one) != re.split(_DECIMAL, other):
        return False
    return all(map(_close, re.findall(_DECIMAL, one), re.findall(_DECIMAL, other)))


def _close(one: str, other: str) -> bool:
    last_digit = Decimal(1).scaleb(int(Decimal(other).as_tuple().exponent))
    return abs(Decimal(one) - Decimal(other)) <= max(last_digit, Decimal("1e-10"))
