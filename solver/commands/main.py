"""The `solve` command: finds the subcommand, and turns every refusal into one line."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from solver import __version__
from solver.commands.game_command import NO_GAME, as_examples
from solver.commands.output import discard, tell, tolerate_any_console
from solver.errors import InputError
from solver.games import GAMES, game_named
from solver.output.text import printable

# The commands, by who needs them. Each has a module of its name; the two games share `report`.
_GROUPS = {
    "For players": [*GAMES, "advise", "sheet", "page"],
    "For checking your own game": ["verify", "vectors", "table"],
    "For teachers and doubters": ["simulate", "prove"],
    "For specialists": ["model", "results"],
}
_COMMANDS = [name for names in _GROUPS.values() for name in names]
# What a few machines have no wheel for, and so are installed without.
_LACKING = {
    "numba": "whole games, sheets, simulations and proofs need the package numba, which is not "
    "installed: it needs Python 3.13 or older on an Intel Mac, "
    "and 3.12 or newer on Windows on ARM",
    "typst": "a PDF or a picture needs the package typst, which is not installed and has no build "
    "for Windows on ARM: choose another format, or install typst in a Python for x64",
}
_INTERRUPTED = 130
_EXAMPLES = [
    "solve tricet --target 30",
    "solve tricet --lives 12,7,30",
    "solve threes --high",
    "solve advise tricet 665321",
    "solve sheet tricet --lang cs -o tahak.pdf",
    "solve table tricet -o keeps.csv",
    "solve verify tricet log.csv",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        cmd_name = game_named(cmd_name)
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise InputError(f"there is no command {cmd_name!r}: choose {', '.join(_COMMANDS)}")
        # A module is imported only when its command is run, so that each starts fast.
        if cmd_name in GAMES:
            from solver.commands.report import COMMAND

            return COMMAND.for_game(GAMES[cmd_name])
        command: click.Command = getattr(import_module(f"solver.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for title, names in _GROUPS.items():
            rows = []
            for name in names:
                command = self.get_command(ctx, name)
                assert command is not None
                rows.append((name.ljust(width), command.get_short_help_str(limit=100)))
            with formatter.section(title):
                formatter.write_dl(rows)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=as_examples(_EXAMPLES),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="solve", message="%(prog)s %(version)s")
@click.pass_context
def solve(context: click.Context) -> None:
    """Exact odds and best play for the dice games Třicet and Threes Away."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help(), sys.stdout)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    try:
        return solve.main(arguments, prog_name="solve", standalone_mode=False) or 0
    except SystemExit as leaving:
        # click exits with 1 only if the reader of a help text has left, which is no fault.
        if leaving.code != 1:
            raise
        discard(sys.stdout)
        return 0
    except click.ClickException as error:
        message = error.format_message()
        if message == "Missing command.":
            message = NO_GAME
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'cannot write the output'}: {error.strerror}"
    except ModuleNotFoundError as error:
        if error.name not in _LACKING:
            raise
        message = _LACKING[error.name]
    except click.Abort as abort:
        # click takes this for the end of a user's typing, but we never prompt.
        if isinstance(abort.__context__, EOFError):
            raise abort.__context__ from None
        tell("Interrupted.")
        return _INTERRUPTED
    tell("Error: " + printable(" ".join(message.split())))
    return 2


def main() -> NoReturn:
    if sys.stdout is None:
        tell("Error: standard output is closed")
        sys.exit(2)
    tolerate_any_console()
    status = run()
    try:
        sys.stdout.flush()
    except OSError:  # already reported
        discard(sys.stdout)
    if status == _INTERRUPTED:
        os._exit(status)  # without waiting for a thread that is still compiling
    gc.freeze()  # or the interpreter would go through all of numba before it exits
    sys.exit(status)
