"""`--rules FILE`: a table's options in TOML, with the library's keywords as keys."""

import tomllib
from pathlib import Path

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.options import Fields


def read_rules(game: type[Rules], path: Path) -> Fields:
    """The options that the file gives, each checked on its own."""
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"cannot read {path}: save it as UTF-8, which TOML requires") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'{path} is not TOML, whose lines are like dice = 5 or keep = "any": {error}'
        ) from None

    options = {option.name: option for option in game.options()}
    for key, value in given.items():
        if key not in options:
            raise InputError(
                f"{path}: {key!r} is no rule of {game.name}; the keys are {', '.join(options)}"
            )
        if isinstance(options[key].default, bool) and not isinstance(value, bool):
            raise InputError(f"{path}: {key} must be true or false, not {value!r}")
        try:
            options[key].checked(value)
        except InputError as error:
            named = "" if key in str(error) else f"{key}: "
            raise InputError(f"{path}: {named}{error}") from None
    return given
