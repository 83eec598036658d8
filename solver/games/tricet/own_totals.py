"""The option `--on TOTALS:WHO:LIVES`, by which a table gives totals an effect of its own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.games.tricet.effects import ME, NEXT, OTHERS, PREVIOUS, Effect
from solver.rules import arguments, limits
from solver.rules.options import Change, Flag, Option

WHO = {"me": ME, "next": NEXT, "previous": PREVIOUS, "others": OTHERS}

_AS_HYPHENS = str.maketrans("−–", "--")  # a minus or a dash, as copied from a page


class OwnTotals(NamedTuple):
    """`6-10:others:-4` is `OwnTotals(6, 10, "others", -4)`."""

    lowest: int
    highest: int
    who: str
    lives: int

    def __str__(self) -> str:
        totals = f"{self.lowest}-{self.highest}" if self.highest > self.lowest else self.lowest
        lives = f"{self.lives:+}" if self.lives else "0"
        return f"{totals}:{self.who}:{lives}"

    @property
    def totals(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def effect(self) -> Effect:
        return Effect(WHO[self.who], self.lives)


def parsed(text: object) -> OwnTotals:
    def refusal(cause: str) -> InputError:
        return InputError(f"cannot read --on {text!r}: {cause}")

    parts = "".join(str(text).split()).lower().translate(_AS_HYPHENS).split(":")
    if len(parts) != 3:
        raise refusal("write one rule as TOTALS:WHO:LIVES, such as 30:others:-1")
    totals, who, lives = parts
    ends = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", totals)
    if not ends or int(ends[1]) > int(ends[2] or ends[1]):
        raise refusal("TOTALS is a total or a rising range, such as 30 or 6-10")
    if who not in WHO:
        raise refusal(f"WHO is one of {', '.join(WHO)}")
    if not re.fullmatch(r"0|[+-][0-9]{1,9}", lives):
        raise refusal("LIVES is a whole number with its sign, such as -1 or +2")
    if int(lives) > 0 and who != "me":
        raise refusal("only the roller (me) can gain lives")
    arguments.count("the lives of --on", abs(int(lives)), 0, limits.LIVES)
    return OwnTotals(int(ends[1]), int(ends[2] or ends[1]), who if int(lives) else "me", int(lives))


class On(Option):
    """Its value is the rules as text, each spelt in one way, from the lowest total up."""

    def __init__(self) -> None:
        super().__init__(
            "What these totals do instead, such as 30:others:-1 or 6-10:me:+2. "
            f"WHO is one of {', '.join(WHO)}. Repeatable.",
            (),
        )

    def flags(self) -> list[Flag]:
        return [Flag(self.flag, self.help, "texts", "TOTALS:WHO:LIVES")]

    def read(self, given: Mapping[str, Any]) -> object:
        return given.get(self.name) or None

    def checked(self, value: object) -> tuple[str, ...]:
        expected = "a list of rules such as '30:others:-1'"
        texts = [value] if isinstance(value, str) else arguments.listing(self.name, value, expected)
        own = sorted(map(parsed, texts))
        for lower, higher in pairwise(own):
            if higher.lowest <= lower.highest:
                raise InputError(
                    f"--on names the total {higher.lowest} twice: in {lower} and in {higher}"
                )
        return tuple(map(str, own))

    def spelt(self, value: Iterable[str]) -> list[str]:
        return [f"{self.flag} {text}" for text in value]

    def changes(self, rules: Any) -> Iterator[Change]:
        """There are too many for "this fits" to try any."""
        return iter(())
