"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share of the work that is done


def no_progress(done: float) -> None:
    """For a caller who does not want to be told."""
