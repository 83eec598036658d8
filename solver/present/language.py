"""Words and numbers in Czech or English. The words are in `languages/`."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from solver.present import numbers
from solver.present.numbers import Number

LANGUAGES = ("en", "cs")


class Language:
    def __init__(self, code: str) -> None:
        path = Path(__file__).with_name("languages") / f"{code}.toml"
        self.code = code
        self.words: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))

    def __call__(
        self, key: str, n: int | str = "", *, spelt: bool = False, **fields: object
    ) -> str:
        """The phrase `section.name`, in the form that the count `n` needs."""
        section, name = key.split(".")
        phrase = self.words[section][name]
        if isinstance(phrase, list):
            phrase = phrase[0 if n == 1 else 1 if n in (2, 3, 4) else 2]
        return str(phrase.format(n=self.words["numbers"][n] if spelt else n, **fields))

    def listed(self, items: Sequence[str], conjunction: str = "and") -> str:
        *most, last = items
        return f"{', '.join(most)} {self.words[conjunction]} {last}" if most else last

    def decimal(self, number: Number, places: int = 4) -> str:
        shown = numbers.decimal(number, places).replace(".", self.words["decimal_point"])
        return "−" + shown[1:] if shown.startswith("-") else shown

    def points(self, chance: Number) -> str:
        """A chance in whole per cent without the sign, which is 0 or 100 only if it is so."""
        whole = round(100 * chance)
        return str(whole) if chance in (0, 1) or 0 < whole < 100 else "<1" if not whole else ">99"

    def percent(self, chance: Number) -> str:
        return self.points(chance) + str(self.words["percent"])
