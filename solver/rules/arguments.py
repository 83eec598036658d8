"""What a caller hands in, as Python's own types, or an `InputError` that names the argument.

Numbers must pass through here: numpy's integers would overflow inside the exact arithmetic.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Rational, Real
from operator import index
from pathlib import Path
from typing import Any, TypeVar, cast

from solver.errors import InputError, LimitError
from solver.rules import limits

T = TypeVar("T")


def whole(name: str, value: Any) -> int:
    try:
        if not _is_truth(value):
            return index(value)
    except TypeError:
        pass
    raise InputError(f"{name} must be a whole number, not {value!r}")


def points(name: str, value: Any) -> int:
    """A total or a bank. A table library may hand one over as 12.0."""
    if type(value) is int:  # nearly always, and the tests below are slow
        return value
    if isinstance(value, Real) and not _is_truth(value) and value % 1 == 0:
        return int(cast(float, value))
    return whole(name, value)


def count(name: str, value: object, least: int, most: int) -> int:
    """A whole number from `least` up to the limit `most`."""
    number = whole(name, value)
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise LimitError(
            f"the limit on {name} is {most:,}, not {number:,}: use {least} to {most:,}"
        )
    return number


def described(name: str, value: object, least: int, most_solved: int) -> int:
    """A position may be past what we solve, for advice can fall back, but not absurdly so."""
    if whole(name, value) <= limits.ANY_COUNT:
        return count(name, value, least, limits.ANY_COUNT)
    return count(name, value, least, most_solved)  # which refuses it, naming the useful limit


def seed(value: object) -> int:
    """The seed given, or a new one."""
    return int.from_bytes(os.urandom(4)) if value is None else given_seed(value)


def given_seed(value: object) -> int:
    return count("the seed", value, 0, 2**64 - 1)


def one_each(name: str, values: object, least: int, most_solved: int) -> tuple[int, ...]:
    """A number for each player."""
    listed = listing(name, values, "a list with a number for each player")
    if len(listed) < 2:
        raise InputError(f"a game needs the {name} of at least 2 players, not {len(listed)}")
    return tuple([described(name, value, least, most_solved) for value in listed])


def fraction(name: str, value: Any) -> Fraction:
    try:
        if isinstance(value, Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        if isinstance(value, str):
            return Fraction(value)
        if _is_truth(value):
            return Fraction(bool(value))
        return Fraction(*map(int, value.as_integer_ratio()))
    except (AttributeError, ValueError, ArithmeticError):
        raise InputError(f"{name} is no number: {value!r}") from None


def choice(name: str, value: object, choices: Sequence[T]) -> T:
    """Our own copy of the value, so that 1 becomes True."""
    is_array = bool(getattr(value, "shape", ()))  # which would compare item by item
    for ours in choices:
        if not is_array and value == ours:
            return ours
    raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")


def listing(name: str, values: object, expected: str) -> list[Any]:
    try:
        if isinstance(values, Iterable) and not isinstance(values, str | Mapping):
            return list(values)
    except TypeError:  # an array with no dimension
        pass
    raise InputError(f"{name} must be {expected}, not {values!r}")


def by_total(name: str, table: object) -> dict[int, Fraction]:
    if not isinstance(table, Mapping):
        raise InputError(f"{name} must be a mapping from totals to numbers, not {table!r}")
    return {
        points(f"a total of {name}", total): fraction(f"{name} of {total}", number)
        for total, number in table.items()
    }


def function(name: str, value: Callable[..., T], expected: str) -> Callable[..., T]:
    if not callable(value):
        raise InputError(f"{name} must be a function {expected}, not {value!r}")
    return value


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in os.fsdecode(value):
        raise InputError(f"{name} must be the name of a file, not {value!r}")
    return Path(os.fsdecode(value))


def _is_truth(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # numpy's too, without importing it
