"""The four variants of the rule text, which go by Czech names too."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from solver.errors import InputError
from solver.games.tricet.own_totals import parsed
from solver.rules import arguments
from solver.rules.options import Change, Fields, Flag, Option

VARIANTS = {"slower": "pomalejší", "spite": "nasírací", "faster": "rychlejší", "healing": "léčení"}

WITH_CHOICES = ("spite", "healing")
_BRINGS = {"faster": "target", "healing": "heal_cap"}  # its own default for another option


class Variants(Option):
    def __init__(self) -> None:
        super().__init__("slower, spite, faster or healing, or their Czech names.", ())

    def flags(self) -> list[Flag]:
        return [Flag("--variant", f"{self.help} Repeatable.", "texts", "NAME")]

    def read(self, given: Mapping[str, Any]) -> object:
        return given.get("variant") or None

    def checked(self, value: object) -> tuple[str, ...]:
        names = [value] if isinstance(value, str) else arguments.listing(self.name, value, "names")
        english = set(map(_english_name, names))
        return tuple(name for name in VARIANTS if name in english)

    def spelt(self, value: Iterable[str]) -> list[str]:
        return [f"--variant {name}" for name in value]

    def changes(self, rules: Any) -> Iterator[Change]:
        for name in VARIANTS:
            words = f"without --variant {name}" if name in rules.variants else f"--variant {name}"
            change = Change(words, name, partial(_switched, name))
            yield change._replace(tried="choices") if name in WITH_CHOICES else change


def _switched(name: str, fields: Fields) -> Fields:
    """With the variant on if it was off, and off if it was on."""
    afresh: Fields = {_BRINGS[name]: None} if name in _BRINGS else {}
    if name == "healing" and any(parsed(own).lives > 0 for own in fields["on"]):
        afresh = {}  # the cap is that gain's too
    return afresh | {"variants": set(fields["variants"]) ^ {name}}


def _english_name(variant: str) -> str:
    for english, czech in VARIANTS.items():
        if _unaccented(str(variant)) in (english, _unaccented(czech)):
            return english
    known = ", ".join(f"{english} ({czech})" for english, czech in VARIANTS.items())
    raise InputError(f"there is no variant {variant!r}: choose from {known}")


def _unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
