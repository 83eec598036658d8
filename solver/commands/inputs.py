"""The files that a command line gives to be read, which no output may replace."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click


class Input(NamedTuple):
    option: str  # that names it, such as `--payoff`
    path: Path


def named_files(parameters: Sequence[click.Parameter], values: Mapping[str, Any]) -> list[Input]:
    """An option names a file if its help calls its value FILE, and may do so if COMMAND."""
    found = []
    for parameter in parameters:
        takes = parameter.metavar or parameter.human_readable_name
        option = parameter.opts[0] if isinstance(parameter, click.Option) else takes
        value = values.get(str(parameter.name))
        for given in filter(None, value if isinstance(value, tuple) else [value]):
            if takes == "FILE":
                found.append(Input(option, Path(given)))
            elif takes == "COMMAND":
                found += [Input(option, Path(word)) for word in _words(given)]
    return found


def _words(command: str) -> Iterator[str]:
    """Any of them may be a file: the program, its script, or the table in `--keeps=table.csv`."""
    try:
        words = shlex.split(command, posix=os.name == "posix")
    except ValueError:  # the command is refused when it is started
        return
    for word in words:
        yield word.strip('"')  # Windows leaves the quotes on
        if "=" in word:
            yield word.partition("=")[2].strip('"')
