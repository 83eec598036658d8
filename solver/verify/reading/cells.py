"""What a cell of text means. Each function raises `InputError` with the cause."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.errors import InputError
from solver.rules.dice import Dice, as_dice

_NOTHING = {"", "-", "–", "—", "none", "null", "nic", "n/a", "na", "nan", "#n/a"}
_DECIMAL = re.compile(r"([+-]?)([0-9]*)(?:[.,]([0-9]*))?(?:e([+-]?[0-9]{1,3}))?", re.I)
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ ,.'])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")


class Printed(NamedTuple):
    """A number, and how closely it was written."""

    value: Fraction
    unit: Fraction  # of its last digit; 0 for a fraction
    text: str


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:39] + "…")


def tidy(text: str) -> str:
    """Without the odd spaces, signs and text guards that spreadsheets add."""
    text = unicodedata.normalize("NFKC", text).replace("\u200b", "").replace("\ufeff", "").strip()
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    text = text.strip("'").strip()
    return "" if text.lower() in _NOTHING else text.replace("−", "-").replace("–", "-")


def name(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


@lru_cache(maxsize=1 << 17)
def dice(text: str) -> Dice:
    # Some programs write every number with decimals: 665321.0, or [6.0, 5.0].
    return as_dice(re.sub(r"\.0+\b|,0+$", "", tidy(text)))


def number(text: str) -> Printed:
    """A decimal with a point or a comma, a percentage or a fraction."""
    plain = re.sub(r"^\(([0-9][^()]*)\)$", r"-\1", tidy(text))  # an accountant's minus
    if found := re.fullmatch(r"([+-]?[0-9]+) ?/ ?(0*[1-9][0-9]*)", plain):
        above, below = (int(Decimal(part)) for part in found.groups())  # int() refuses long text
        return Printed(Fraction(above, below), Fraction(0), plain)
    bare = plain.removesuffix("%").rstrip()
    if not _DECIMAL.fullmatch(bare) and (grouped := _GROUPED.fullmatch(bare)):
        bare = bare.replace(grouped[1], "")
    if not (found := _DECIMAL.fullmatch(bare)) or not (found[2] or found[3]):
        raise InputError(f"{quoted(text)} is not a number" if plain else "the number is missing")
    sign, before, after, power = found.groups("")
    unit = Fraction(10) ** (int(power or 0) - len(after) - 2 * plain.endswith("%"))
    return Printed(int(Decimal(sign + before + after)) * unit, unit, plain)


def may_be_thousands(text: str) -> bool:
    """Whether this could be a whole number with its thousands marked, as 1,250 could."""
    return bool(re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", tidy(text)))


def whole(text: str) -> int:
    printed = number(text)
    if printed.value.denominator != 1 or "%" in printed.text or abs(printed.value) > 10**18:
        raise InputError(f"{quoted(text)} is not a whole number of a likely size")
    return int(printed.value)


def count(text: str) -> int:
    """A whole number that may well be large."""
    if may_be_thousands(text):
        if tidy(text).endswith("000"):
            raise InputError(f"{quoted(text)} may be in ones or in thousands: leave out the mark")
        text = re.sub("[.,]", "", text)
    if (found := whole(text)) < 0:
        raise InputError(f"a count cannot be {found}")
    return found


@lru_cache(maxsize=1 << 16)
def wholes(text: str) -> tuple[int, ...]:
    """Everyone's lives or scores."""
    parts = re.findall(r"[^\s,;:/|\[\]()]+", tidy(text))
    return tuple(
        int(part) if part.isascii() and part.isdigit() and len(part) < 10 else whole(part)
        for part in parts
    )


def numbers(text: str) -> list[Printed]:
    """One number or several, where a comma may part them or mark decimals."""
    bare = re.sub(r" ?([%/])", r"\1", tidy(text).strip("[]()")).replace("/ ", "/")
    parts = re.split(r",?\s+|\s*;\s*", bare.strip())
    if len(parts) == 1 and ("." in bare or "/" in bare):
        parts = bare.split(",")
    return list(map(number, parts))
