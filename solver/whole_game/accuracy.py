"""How sure the chances of a whole game are."""

from math import ceil
from typing import Literal, NamedTuple

from solver.output.numbers import Number, about, bound, percent

WIDE = 1e-6  # a gap above this is warned of


class Accuracy(NamedTuple):
    kind: Literal["exact", "error", "gap", "estimate"]
    size: float = 0.0  # a bound on the error, the gap, or the half-width of a 95% interval

    def in_words(self) -> str:
        if self.kind == "exact":
            return "Solved exactly."
        if self.kind == "error":
            return f"Computed in floating point, with an error of at most {bound(self.size)}."
        if self.kind == "estimate":
            return (
                "This is an estimate, not a solution. These are the chances when everyone follows "
                f"this advice, each within {rounded_up(self.size)} with 95% confidence."
            )
        words = (
            f"Computed in floating point, with a gap of {bound(self.size)}: no mover gains more by "
            "deviating for a turn. There may be other equilibria."
        )
        if self.size > WIDE:
            words += " That gap is wide: play did not settle, so take these figures as rough."
        return words

    def percent(self, chance: Number) -> str:
        """A chance of winning, as closely as it is known."""
        if self.kind == "estimate":
            return about(chance, self.size, in_percent=True)
        return percent(chance)


def rounded_up(half_width: float) -> str:
    return str(ceil(half_width * 1000) / 1000)
