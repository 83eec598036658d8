"""How sure the chances of a whole game are."""

from math import ceil, inf
from typing import Literal, NamedTuple

from solver.output.language import Language
from solver.output.numbers import Number, about, bound, percent
from solver.turn.notation import GUESS

WIDE = 1e-6  # a gap above this is warned of
Z = 1.96  # standard errors on each side of a 95% interval


class Roughness(NamedTuple):
    """What the benchmarks have measured of the estimates under some rules.

    Each figure is a 95th percentile, from `benchmarks/estimate_distance.py`.
    """

    from_solved: float | None = None  # the furthest seat's chance, if these very rules were tried
    # A smaller lead does not show which of two choices, or of two keeps, is better.
    close_choices: float = 0.0
    close_keeps: float = 0.0
    caveat: str = ""  # the key of a phrase in `languages/`, if the reader needs a warning


class Accuracy(NamedTuple):
    kind: Literal["exact", "error", "gap", "estimate"]
    size: float = 0.0  # a bound on the error, the gap, or the half-width of a 95% interval
    # Of an estimate. None if it was not measured, and 0 if the chances claim only to be those of
    # the play that was simulated.
    from_solved: float | None = 0.0

    @property
    def doubt(self) -> float:
        """How far off a chance may be. An interval alone covers only the sampling."""
        return inf if self.from_solved is None else max(self.size, self.from_solved)

    @property
    def shown_doubt(self) -> float:
        """The doubt that decides how many digits are shown."""
        return max(self.size, GUESS) if self.from_solved is None else self.doubt

    def in_words(self, say: Language, caveat: str = "") -> str:
        """The phrases are in `languages/`, and a `caveat` is the key of one more."""
        if self.from_solved is None:
            sentences = [say("accuracy.unmeasured")]
        elif self.kind == "estimate" and not self.from_solved:
            sentences = [say("accuracy.played", say.figure(in_points(self.size)))]
        else:
            size = in_points(self.doubt) if self.kind == "estimate" else bound(self.size)
            sentences = [say(f"accuracy.{self.kind}", say.figure(size))]
        if self.kind == "gap" and self.size > WIDE:
            sentences.append(say("accuracy.wide"))
        if caveat:
            sentences.append(say(f"accuracy.{caveat}"))
        return " ".join(sentences)

    def percent(self, chance: Number) -> str:
        """A chance of winning, as closely as it is known."""
        if self.kind == "estimate":
            return about(chance, self.shown_doubt, in_percent=True)
        return percent(chance)


def in_points(doubt: float) -> str:
    """In percentage points, rounded up: to a tenth if it is under 1, and else to a whole one."""
    points = round(100 * doubt, 9)  # so that 0.03 is not a hair over 3
    return f"{ceil(10 * points) / 10:g}" if points < 1 else str(ceil(points))
