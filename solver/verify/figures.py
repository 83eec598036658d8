"""Compare printed numbers with the truth, each to the digits that it prints."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from solver.verify.reading.cells import Printed
from solver.verify.verdict import Verdict, at_line

_FINEST = Fraction(1, 10**12)


class Scales:
    """How one column's numbers are read."""

    def __init__(
        self, column: Iterable[Printed], *, in_percent: bool, of_chances: bool = True
    ) -> None:
        self._in_percent = in_percent
        # Among decimals, a bare 0 or 2 is a number whose zeros were dropped, not one good to ±0.5.
        # Nor is any chance, which would let a column of zeros pass.
        alone = Fraction(1, 100 if of_chances and not in_percent else 1)
        self._bare = max((p.unit for p in column if 0 < p.unit < 1), default=alone)

    def span(self, printed: Printed) -> tuple[Fraction, Fraction]:
        """The least and the most that a number can stand for."""
        value, unit, _ = self._read(printed)
        half = max(unit / 2, _FINEST) if unit else 0
        return value - half, value + half

    def span_of_sum(self, numbers: Sequence[Printed]) -> tuple[Fraction, Fraction]:
        spans = list(map(self.span, numbers))
        return Fraction(sum(span[0] for span in spans)), Fraction(sum(span[1] for span in spans))

    def agrees(self, printed: Printed, truth: Fraction | float, slack: Fraction) -> bool:
        least, most = self.span(printed)
        return least - slack <= Fraction(truth) <= most + slack

    def check(
        self,
        verdict: Verdict,
        line: int,
        what: str,
        printed: Printed,
        truth: Fraction | float,
        slack: Fraction = Fraction(0),
    ) -> None:
        """`slack` is how far the truth itself may be off."""
        verdict.checked += 1
        if not self.agrees(printed, truth, slack):
            words = self.objection([printed], truth, truth, slack)
            verdict.add(at_line("value", line, f"{what} {words}"))

    def objection(
        self,
        numbers: Sequence[Printed],
        least: Fraction | float,
        most: Fraction | float,
        slack: Fraction,
    ) -> str | None:
        """As in "is 0.2553, not 0.30.", unless the sum of the numbers can be in this range."""
        low, high = self.span_of_sum(numbers)
        if low - slack <= Fraction(most) and Fraction(least) <= high + slack:
            return None
        like = numbers[0]
        right = self._written(least, like)
        if self._written(most, like) != right:
            right = f"from {right} to {self._written(most, like)}"
        if len(numbers) > 1:
            given = f"the {self._written((low + high) / 2, like)} that its rows add up to"
        elif len(like.text) < 130:
            given = like.text
        else:
            given = f"about {float(self._read(like)[0]):.13g}"
        return f"is {right}, not {given}."

    def _written(self, truth: Fraction | float, like: Printed) -> str:
        """As a fraction, if theirs is one; otherwise with two digits more than theirs."""
        _, unit, in_percent = self._read(like)
        if not unit and isinstance(truth, Fraction) and truth.denominator < 10**60:
            return str(truth)
        scale, sign = (100, "%") if in_percent else (1, "")
        places = len(str(min((unit * scale).denominator, 10**12))) + 1 if unit else 14
        shown = scale * float(truth)
        style = "f" if abs(shown) > 1e-3 else "g"
        return f"{shown:.{places}{style}}{sign}"

    def _read(self, printed: Printed) -> tuple[Fraction, Fraction, bool]:
        """Its value, the unit of its last digit, and whether it is in per cent."""
        unit = self._bare if printed.unit == 1 else printed.unit
        marked = printed.text.endswith("%")
        scale = 100 if self._in_percent and not marked else 1
        return printed.value / scale, unit / scale, marked or self._in_percent
