"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share of the work that is done


def no_progress(done: float) -> None:
    """For a caller who does not want to be told."""


def part_of(progress: Progress, before: float, share: float) -> Progress:
    """For a step that is this share of the work, and starts when the share `before` is done."""
    return lambda done: progress(before + share * done)
