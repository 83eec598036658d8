"""Words and numbers in Czech or English. Each feature keeps its words in `languages/`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Any

from solver.output import numbers
from solver.output.numbers import Number

LANGUAGES = ("en", "cs")


class Language:
    def __init__(self, code: str, *folders: Path) -> None:
        """Each folder has a file of phrases for each language, such as `cs.toml`."""
        import tomllib  # slow to import, and the library needs it only to show a whole game

        self.code = code
        self.words: dict[str, Any] = {}
        for folder in (Path(__file__).with_name("languages"), *folders):
            self.words |= tomllib.loads((folder / f"{code}.toml").read_text(encoding="utf-8"))

    def __call__(self, key: str, n: int | str = "", *, spelt: str = "", **fields: object) -> str:
        """The phrase `section.name`, in the form that the count `n` needs.

        `spelt` names the list of words to write the count with.
        """
        section, name = key.split(".")
        phrase = self.words[section][name]
        if isinstance(phrase, list):
            phrase = _form_for(n, phrase)
        count = self.words[spelt][n] if spelt else n
        filled = str(phrase.format(n=count, **fields))
        for preposition, numbers_after in self.words["prepositions"].items():
            short = rf"\b({preposition}|{preposition.upper()})(?= (?:{numbers_after}))"
            filled = re.sub(short, r"\1e", filled)
        return filled

    def has(self, key: str) -> bool:
        section, name = key.split(".")
        return name in self.words[section]

    def listed(self, items: Sequence[str], conjunction: str = "and") -> str:
        *most, last = items
        return f"{', '.join(most)} {self.words[conjunction]} {last}" if most else last

    def figure(self, shown: str) -> str:
        """A figure from `numbers.py`, with this language's signs and words."""
        for sign, own in self.words["signs"].items():
            shown = shown.replace(sign, own)
        return shown

    def decimal(self, number: Number, places: int = 4) -> str:
        shown = self.figure(numbers.decimal(number, places))
        return "−" + shown.removeprefix("-") if shown.startswith("-") else shown

    def fixed(self, number: Number, places: int) -> str:
        """For a column of figures, in which a small one may read 0."""
        return self.decimal(round(Fraction(number), places), places)

    def points(self, chance: Number, places: int = 0) -> str:
        """A chance in per cent without the sign, which is 0 or 100 only if it is so."""
        step = Fraction(1, 10**places)
        rounded = round(100 * Fraction(chance), places)
        if chance in (0, 1):
            return str(rounded)
        if rounded <= 0:
            return f"<{self.decimal(step, places)}"
        if rounded >= 100:
            return f">{self.decimal(100 - step, places)}"
        return self.decimal(rounded, places)

    def percent(self, chance: Number, places: int = 0) -> str:
        return self.points(chance, places) + self.figure("%")

    def margin(self, chance: Number, places: int = 1) -> str:
        """In percentage points, rounded up so that "within" stays true."""
        scale = 10**places
        return self.decimal(Fraction(ceil(100 * chance * scale), scale), places)

    def rough(self, chance: Number, within: float) -> str:
        """An estimate in per cent without the sign, for a table."""
        word, shown = numbers.about(chance, within, in_percent=True).removesuffix("%").split()
        return {"under": "<", "over": ">", "about": "≈"}[word] + self.figure(shown)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def _form_for(count: int | str, forms: list[str]) -> str:
    """Czech has a form for one, a few, many and decimals: 1 bod, 2 body, 5 bodů, 0,5 bodu."""
    one, few, many, *for_decimals = forms
    written = str(count)
    if written == "1":
        return one
    if written in ("2", "3", "4"):
        return few
    return for_decimals[0] if for_decimals and not written.isdigit() else many
