"""How sure the chances of a whole game are."""

from math import ceil
from typing import Literal, NamedTuple

from solver.output.language import Language
from solver.output.numbers import Number, about, bound, percent

WIDE = 1e-6  # a gap above this is warned of


class Accuracy(NamedTuple):
    kind: Literal["exact", "error", "gap", "estimate"]
    size: float = 0.0  # a bound on the error, the gap, or the half-width of a 95% interval

    def in_words(self, say: Language, caveat: str = "") -> str:
        """The phrases are in `languages/`, and a `caveat` is the key of one more."""
        size = rounded_up(self.size) if self.kind == "estimate" else bound(self.size)
        sentences = [say(f"accuracy.{self.kind}", say.figure(size))]
        if self.kind == "gap" and self.size > WIDE:
            sentences.append(say("accuracy.wide"))
        if caveat:
            sentences.append(say(f"accuracy.{caveat}"))
        return " ".join(sentences)

    def percent(self, chance: Number) -> str:
        """A chance of winning, as closely as it is known."""
        if self.kind == "estimate":
            return about(chance, self.size, in_percent=True)
        return percent(chance)


def rounded_up(half_width: float) -> str:
    return str(ceil(half_width * 1000) / 1000)
