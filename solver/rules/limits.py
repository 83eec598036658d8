"""The largest questions that we answer, and the checks that refuse other input."""

from collections.abc import Sequence

from solver.errors import InputError, LimitError

TURN_DICE = 12
GAME_DICE = 8
LIVES = 500
EXACT_LIVES = 60
HEAL_CAPS = {2: 120, 3: 60}  # by the number of players
PLAYERS = 12
ROUNDS = 20
POSITIONS = 30_000_000
EXACT_POSITIONS = 100_000
ANY_COUNT = 1_000_000  # of anything that is only described and not solved


def check_count(name: str, value: object, least: int, most: int) -> None:
    """Refuse anything but a whole number from `least` up to the limit `most`."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    if value < least:
        raise InputError(f"{name} must be at least {least}, not {value}")
    if value > most:
        raise LimitError(f"the limit on {name} is {most:,}, not {value:,}: use {least} to {most:,}")


def check_described(name: str, value: object, least: int, most_solved: int) -> None:
    """A position may be past what we solve, for advice can fall back, but not absurdly so."""
    absurd = isinstance(value, int) and value > ANY_COUNT
    check_count(name, value, least, most_solved if absurd else ANY_COUNT)


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")
