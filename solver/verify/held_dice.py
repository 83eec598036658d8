"""Logs whose rows are not simply the dice thrown and the dice newly kept."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solver.rules.dice import Dice

_MOST = 0.8  # of the rows must bear a layout out; the others are left to be faulted
_OFTEN = 0.15  # three dice or more fall as they lay less than 3 times in 100


class Reading(NamedTuple):
    agreement: float  # the share of the later rolls of turns that make sense so
    rolls: list[Dice]  # the dice really thrown
    keeps: list[Dice]  # the dice newly kept
    note: str


def without_held(
    games: Sequence[range], players: Sequence[str], rolls: Sequence[Dice], keeps: Sequence[Dice]
) -> Reading | None:
    """For a log that shows all the dice on the table in every row; None for any other."""
    dice = len(rolls[0])
    if sum(len(roll) == dice for roll in rolls) < _MOST * len(rolls):
        return None
    readings = [_read(games, players, rolls, keeps, keeps_too) for keeps_too in (False, True)]
    best = max(readings, key=lambda reading: reading.agreement)
    return best if best.agreement >= _MOST else None


def _read(
    games: Sequence[range],
    players: Sequence[str],
    rolls: Sequence[Dice],
    keeps: Sequence[Dice],
    keeps_too: bool,
) -> Reading:
    """Take the held dice out of each roll and, with `keeps_too`, out of each keep."""
    dice = len(rolls[0])
    thrown, kept = list(rolls), list(keeps)
    later_rolls = agreeing = 0
    for rows in games:
        held: Dice = ()
        for row in rows:
            if len(held) >= dice or players[row] != players[row - 1]:
                held = ()
            if held:
                later_rolls += 1
                roll = _less(rolls[row], held)
                keep = _less(keeps[row], held) if keeps_too else keeps[row]
                if roll and keep is not None and len(rolls[row]) == dice:
                    thrown[row], kept[row] = roll, keep
                    if _less(roll, keep) is not None:
                        agreeing += 1
            held = keeps[row] if keeps_too else held + keeps[row]
    what = "roll and keep" if keeps_too else "roll"
    note = f"Each {what} also shows the dice held from earlier rolls, so those were taken out."
    return Reading(agreeing / max(later_rolls, 1), thrown, kept, note)


def first_row_for_a_die(
    players: Sequence[str], rolls: Sequence[Dice], keeps: Sequence[Dice]
) -> int | None:
    """In a log with a row for each die that was clicked, the first row that repeats a roll."""
    repeats: list[int] = []
    telling = 0  # rows that, as new rolls, would hardly repeat the one before
    held = 0  # dice kept in the rows of this turn so far
    for row in range(1, len(rolls)):
        held += 1
        if players[row] != players[row - 1] or not keeps[row - 1]:
            held = 0
        if len(keeps[row]) > 1 and len(keeps[row]) != len(keeps[row - 1]) + 1:
            return None  # neither one die, nor the dice held so far and one more
        thrown_anew = len(rolls[row]) - held
        if held and thrown_anew >= 3:
            telling += 1
            if rolls[row] == rolls[row - 1]:
                repeats.append(row)
    return repeats[0] if len(repeats) > max(_OFTEN * telling, 1) else None


@lru_cache(maxsize=1 << 16)
def _less(dice: Dice, some: Dice) -> Dice | None:
    """None if they are not all among the dice."""
    rest = list(dice)
    for face in some:
        if face not in rest:
            return None
        rest.remove(face)
    return tuple(rest)
