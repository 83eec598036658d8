"""Dice as players see them: which faces came up, in no particular order."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from solver.errors import InputError
from solver.rules import arguments

FACES = (1, 2, 3, 4, 5, 6)

Dice = tuple[int, ...]  # faces in ascending order, such as (1, 3, 3, 6)

_SEPARATORS = re.compile(r"[\s,;\[\]()]")


def as_dice(dice: str | Iterable[int], name: str = "dice") -> Dice:
    """Dice from faces in any order, or from text such as `665`, `6 6 5` or `[6, 6, 5]`."""
    faces: Sequence[object]
    if isinstance(dice, str):
        faces = [int(sign) if sign in "0123456789" else sign for sign in _SEPARATORS.sub("", dice)]
    elif type(dice) is tuple:
        faces = dice
    else:
        faces = arguments.listing(name, dice, "a list of faces or text such as '665'")
    # Logs have millions of dice, so a plain one is taken without a call.
    return tuple(sorted([f if type(f) is int and 0 < f < 7 else _face(f) for f in faces]))


def _face(face: object) -> int:
    with suppress(InputError):
        if (number := arguments.points("a die", face)) in FACES:
            return number
    raise InputError(f"a die shows 1 to 6, not {face!r}")


def spell(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def count_dice(number: int) -> str:
    return "1 die" if number == 1 else f"{number} dice"


@cache
def rolls(dice: int) -> dict[Dice, int]:
    """Every roll of so many dice, with the number of ways in which it can fall."""
    return {
        roll: factorial(dice) // prod(map(factorial, map(roll.count, FACES)))
        for roll in combinations_with_replacement(FACES, dice)
    }
