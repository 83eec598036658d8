"""What the solver raises when it cannot answer. Each message is one line for a person."""


class InputError(ValueError):
    """The question cannot be answered as it was asked."""


class LimitError(InputError):
    """The question is sound but too large."""
