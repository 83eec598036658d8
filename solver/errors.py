"""What the solver raises when it cannot answer. Each message is one line for a person."""


class InputError(ValueError):
    """The question cannot be answered as it was asked."""


class LimitError(InputError):
    """The question is sound but too large."""


class SlowError(LimitError):
    """The game is within the limits, but would take longer than the caller will wait."""


class StandOffError(LimitError):
    """Players can heal almost for ever, and bounded work gave no value."""

    def __str__(self) -> str:
        return (
            "this game is a stand-off: players heal about as fast as they lose lives, and the "
            "solve did not settle, so it gives no value; try a harder target or a lower heal cap"
        )
