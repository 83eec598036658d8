"""Short ways to declare options."""

from click import Choice, Option

from solver.output.language import LANGUAGES
from solver.rules.options import Flag


def number(name: str, help: str, metavar: str = "N") -> Option:
    return Option([name], type=_whole_number, metavar=metavar, help=help)


def as_option(flag: Flag) -> Option:
    name, help, takes, metavar = flag
    if isinstance(takes, tuple):
        return choice(name, takes, help)
    if takes == "nothing":
        return Option([name], is_flag=True, help=help)
    kind = _whole_number if takes == "number" else str
    return Option([name], type=kind, metavar=metavar, help=help, multiple=takes == "texts")


def choice(name: str, choices: tuple[str, ...], help: str) -> Option:
    return Option([name], type=Choice(choices), help=help)


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a whole number") from None


def language_option() -> Option:
    return Option(["--lang"], type=Choice(LANGUAGES), default="en", help="Default: en.")


def seed_option() -> Option:
    return number("--seed", "Repeats a run; without it, one is drawn and shown.", "S")
