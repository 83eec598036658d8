"""What the solver raises when it cannot answer. Each message is one line for a person."""


class InputError(ValueError):
    """The question cannot be answered as it was asked."""


class LimitError(InputError):
    """The question is sound but too large."""


class SlowError(LimitError):
    """The game is within the limits, but would take longer than the caller will wait."""


class StandOffError(LimitError):
    """A game can go on almost for ever, and bounded work gave no value."""

    def __str__(self) -> str:
        return (
            "this game is a stand-off: players gain lives about as fast as they lose them, or "
            "hardly ever lose any, so the solve gives no value; try a harder target, a lower "
            "heal cap, or more totals that cost lives"
        )
