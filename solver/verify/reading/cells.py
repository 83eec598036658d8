"""What a cell of text means. Each function raises `InputError` with the cause."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.errors import InputError, LimitError
from solver.rules.dice import Dice, as_dice

_NOTHING = {"", "-", "–", "—", "none", "null", "nic", "n/a", "na", "nan"}
_ERROR = re.compile(
    r"#(N/A|NENÍ_K_DISPOZICI|#{3,}|(REF|VALUE|DIV/0|NAME|NUM|NULL|SPILL|CALC"
    r"|ODKAZ|HODNOTA|DĚLENÍ_NULOU|NÁZEV|ČÍSLO)[!?])|Err:\d{3}",
    re.I,
)
_MONTH = r"(?:[^\W\d_]{3}|[IVX]{1,4})"
_DATE = re.compile(
    r"(\d\d?([./-]) ?\d\d?\2 ?(19|20)\d\d|(19|20)\d\d-\d\d-\d\d)([ T][\d:]+)?"
    rf"|\d\d?[.-] ?{_MONTH}([.-]\d+)?|{_MONTH}[.-]\d\d|\d\d?\.\d\d?\.(\d\d)?"
)
_DECIMAL = re.compile(r"([+-]?)([0-9]*)(?:[.,]([0-9]*))?(?:e([+-]?[0-9]{1,3}))?", re.I)
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ ,.'])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")


_MOST_DIGITS = 1_000_000
_LARGEST = 10**100  # that of a payoff, and so of any value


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
    _refuse_error(text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def is_error(text: str) -> bool:
    """Whether a spreadsheet wrote this in place of a value."""
    return bool(_ERROR.fullmatch(text.strip()))


def turned(into: str) -> str:
    return f"a spreadsheet has turned this into the {into}; format the column as text and retype it"


def _refuse_error(text: str) -> None:
    if is_error(text):
        raise InputError(f"the cell holds the spreadsheet error {text.strip()}")


def label(text: str) -> str:
    _refuse_error(text)
    return tidy(text)


def _intact(text: str, *, listing: bool = False) -> str:
    """Tidied, unless a spreadsheet has spoilt it. A `listing`, such as 6,5, is no decimal."""
    plain = tidy(text)
    _refuse_error(plain)
    if _DATE.fullmatch(plain):
        raise InputError(turned(f"date {plain}"))
    if listing and re.fullmatch(r"-?\d{1,20}(\.0*[1-9]\d{0,20}|[.,]\d+E\+\d+)", plain, re.I):
        raise InputError(turned(f"decimal {plain}"))
    return plain


@lru_cache(maxsize=1 << 17)
def dice(text: str) -> Dice:
    # Some programs write every number with decimals: 665321.0, or [6.0, 5.0].
    return as_dice(re.sub(r"\.0+\b|,0+$", "", _intact(text, listing=True)))


def number(text: str) -> Printed:
    """A decimal with a point or a comma, a percentage or a fraction."""
    if max(map(len, text.split("/"))) > _MOST_DIGITS:
        raise LimitError(f"{quoted(text)} is past the limit of {_MOST_DIGITS:,} digits")
    printed = _number(text)
    if abs(printed.value) > _LARGEST or printed.unit > _LARGEST:
        raise LimitError(f"{quoted(text)} is past the limit of 1e100")
    return printed


def _number(text: str) -> Printed:
    plain = re.sub(r"^\(([0-9][^()]*)\)$", r"-\1", _intact(text))  # an accountant's minus
    if found := re.fullmatch(r"([+-]?[0-9]+) ?/ ?(0*[1-9][0-9]*)", plain):
        # int() alone refuses long text.
        numerator, denominator = (int(Decimal(part)) for part in found.groups())
        return Printed(Fraction(numerator, denominator), Fraction(0), plain)
    bare = plain.removesuffix("%").rstrip()
    if not _DECIMAL.fullmatch(bare) and (grouped := _GROUPED.fullmatch(bare)):
        bare = bare.replace(grouped[1], "")
    found = _DECIMAL.fullmatch(bare)
    if not found or not (found[2] or found[3]):
        raise InputError(f"{quoted(text)} is not a number" if plain else "the number is missing")
    sign, before, after, power = found.groups("")
    unit = Fraction(10) ** (int(power or 0) - len(after))
    if plain.endswith("%"):
        unit /= 100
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
    found = whole(text)
    if found < 0:
        raise InputError(f"a count cannot be {found}")
    return found


@lru_cache(maxsize=1 << 16)
def wholes(text: str) -> tuple[int, ...]:
    """Everyone's lives or scores."""
    parts = re.findall(r"[^\s,;:/|\[\]()]+", _intact(text, listing=True))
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
