"""Numbers for people. Rounding happens here and nowhere else."""

import re
from collections.abc import Sequence
from decimal import ROUND_UP, Context, Decimal
from fractions import Fraction

Number = Fraction | float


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
        return f"{chance * 100:.0f}%" if isinstance(chance, float) else f"{chance * 100}%"
    shown = decimal(Fraction(chance) * 100, places)
    return f">99.{'9' * places}%" if float(shown) >= 100 else f"{shown}%"


def probability(chance: Number) -> str:
    """Four decimals, which read 1.0000 only if it is certain."""
    return ">0.9999" if (shown := decimal(chance)) == "1.0000" and chance < 1 else shown


def about(chance: Number, within: float, *, in_percent: bool = False) -> str:
    """An estimated chance, with no digit beyond the first that its interval leaves in doubt."""
    places = 3 if within < 0.01 else 2 if within < 0.1 else 1
    step = Fraction(1, 10**places)
    rounded = round(Fraction(chance) / step) * step
    word = "under" if rounded < step else "over" if rounded > 1 - step else "about"
    rounded = min(max(rounded, step), 1 - step)
    shown = (
        f"{decimal(100 * rounded, max(places - 2, 0))}%" if in_percent else decimal(rounded, places)
    )
    return f"{word} {shown}"


def guessed_loss(loss: Number) -> str:
    """The difference between two guesses, which is far surer than either."""
    return "<0.001" if loss < 0.0005 else decimal(loss, 3)


def uncertain(chances: Sequence[Number]) -> list[Number]:
    """Chances that sum to 1, with none rounded up to 1 while another is above 0."""
    alone = sum(map(bool, chances)) == 1
    return [chance if alone or chance < 1 else 1 - 2.0**-53 for chance in chances]


def bound(number: float) -> str:
    """Two digits, rounded up so that a bound stays one."""
    return f"{Context(prec=2, rounding=ROUND_UP).create_decimal(number):.1e}"


def digits(number: int) -> str:
    if number.bit_length() < 2000:  # Python may refuse to print more than 640 digits, and is slow
        return str(number)
    from gmpy2 import mpz

    return str(mpz(number))


def fraction(number: Fraction) -> str:
    above = digits(number.numerator)
    return above if number.denominator == 1 else f"{above}/{digits(number.denominator)}"


def plural(count: int, one: str) -> str:
    return f"{count:,} {one if count == 1 else one + 's'}"


def same_but_for_rounding(one: str, other: str) -> bool:
    """Whether two texts differ only as another machine's floating point could make them."""
    # Splitting on a group leaves the words in the even places and the numbers in the odd ones.
    before, after = (re.split(r"(\d+\.\d+(?:e-\d+)?|\d+e-\d+)", text) for text in (one, other))
    return before[::2] == after[::2] and all(map(_close, before[1::2], after[1::2]))


def _close(one: str, other: str) -> bool:
    last_digit = Decimal(1).scaleb(int(Decimal(other).as_tuple().exponent))
    return abs(Decimal(one) - Decimal(other)) <= max(last_digit, Decimal("1e-10"))
