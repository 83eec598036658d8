"""Short ways to declare options."""

from click import Choice, Option


def number(name: str, help: str, metavar: str = "N") -> Option:
    return Option([name], type=_whole_number, metavar=metavar, help=help)


def flag(name: str, help: str) -> Option:
    return Option([name], is_flag=True, help=help)


def choice(name: str, choices: tuple[str, ...], help: str) -> Option:
    return Option([name], type=Choice(choices), help=help)


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a whole number") from None
