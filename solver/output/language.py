"""Words and numbers in Czech or English. Each feature keeps its words in `languages/`."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from solver.output import numbers
from solver.output.numbers import Number

LANGUAGES = ("en", "cs")


class Language:
    def __init__(self, code: str, *folders: Path) -> None:
        """Each folder has a file of phrases for each language, such as `cs.toml`."""
        import tomllib  # slow to import, and most commands speak only English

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
            phrase = phrase[0 if n == 1 else 1 if n in (2, 3, 4) else 2]
        return str(phrase.format(n=self.words[spelt][n] if spelt else n, **fields))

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
        return "−" + shown[1:] if shown.startswith("-") else shown

    def fixed(self, number: Number, places: int) -> str:
        """For a column of figures, in which a small one may read 0."""
        return self.decimal(round(Fraction(number), places), places)

    def points(self, chance: Number, places: int = 0) -> str:
        """A chance in per cent without the sign, which is 0 or 100 only if it is so."""
        step, rounded = Fraction(1, 10**places), round(100 * Fraction(chance), places)
        if chance in (0, 1):
            return str(rounded)
        if 0 < rounded < 100:
            return self.decimal(rounded, places)
        return (
            f">{self.decimal(100 - step, places)}"
            if rounded > 0
            else f"<{self.decimal(step, places)}"
        )

    def percent(self, chance: Number, places: int = 0) -> str:
        return self.points(chance, places) + self.figure("%")

    def rough(self, chance: Number, within: float) -> str:
        """An estimate in per cent without the sign, for a table."""
        word, shown = numbers.about(chance, within, in_percent=True).removesuffix("%").split()
        return {"under": "<", "over": ">", "about": "≈"}[word] + self.figure(shown)
