"""One definition of a command serves both games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import click

from solver.commands.inputs import Input, named_files
from solver.commands.options import choice
from solver.commands.output import FORMATS, Output
from solver.commands.question import (
    objective_options,
    position_options,
    read_question,
    rule_options,
)
from solver.commands.seats import keep_tables, seat_options
from solver.commands.spaced_lists import refuse_a_list_with_spaces
from solver.errors import InputError
from solver.games import GAMES, game_named
from solver.games.game import Game
from solver.rules.options import Fields

NO_GAME = f"name the game first: {' or '.join(GAMES)}"

_SEAT_OPTIONS: dict[str, Callable[[], list[click.Option]]] = {
    "none": list,
    "described": seat_options,
    "simulated": lambda: seat_options(also="win, bot, "),
}


class _GameGroup(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, game_named(cmd_name))
        if command is None and not ctx.resilient_parsing:
            raise InputError(f"{NO_GAME}, not {cmd_name!r}")
        return command


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = list(args)  # click uses them up
        rest = super().parse_args(ctx, args)
        refuse_a_list_with_spaces(typed, ctx.params.get("roll", ()))
        return rest


@dataclass(frozen=True)
class GameCommand:
    """A command that is called as `run(question, output, **its own options)`."""

    run: Callable[..., int | None]  # may return an exit status
    help: str
    examples: Mapping[str, Sequence[str]]  # by game
    options: Callable[[type[Game]], list[click.Parameter]] = lambda game: []
    formats: Mapping[str, str] = field(default_factory=lambda: FORMATS)  # by extension
    default_format: str = "text"
    objectives: bool = True
    positions: bool = True
    logs: bool = False  # whether a position may only say how a game starts
    sizes: bool = False  # whether --players alone gives only the size of a table
    # The files that its own options name, besides those whose value is called FILE or COMMAND.
    reads: Callable[[Game, Fields], list[Input]] = lambda rules, values: []
    opening: bool = False  # whether it takes --rounds die
    # Whether it takes --seats, and whether those may be ways that only a simulation can play.
    # It gets their names, and `Question.described` makes the ways.
    seats: Literal["none", "described", "simulated"] = "none"

    def group(self, name: str) -> click.Group:
        examples = [example for game in GAMES for example in self.examples[game]]
        commands = [self.for_game(game) for game in GAMES.values()]
        for command in commands:
            command.short_help = GAMES[str(command.name)].name
        return _GameGroup(
            name,
            commands,
            help=self.help.format(game="either game"),
            epilog=as_examples(examples),
            subcommand_metavar="GAME [OPTIONS]...",
            no_args_is_help=False,
        )

    def for_game(self, game: type[Game]) -> click.Command:
        def callback(format: str | None, output: Path | None, **values: Any) -> int | None:
            inputs = named_files(click.get_current_context().command.params, values)
            question = read_question(game, values, logs=self.logs, sizes=self.sizes)
            if question.position and not self.positions:
                raise InputError("this command takes no position")
            if question.others and not self.opening:
                raise InputError(
                    "--rounds die is only for the report, sheet and simulate: give a number"
                )
            inputs += keep_tables(question.rules, question.seats)
            inputs += self.reads(question.rules, values)
            chosen = Output.choose(format, output, self.default_format, self.formats, inputs)
            return self.run(question, chosen, **values)

        placing = position_options(game)
        for option in placing:  # still parsed, so that the refusal can say why
            option.hidden = not self.positions
        return _Command(
            game.game,
            callback=callback,
            params=[
                *self.options(game),
                *rule_options(game),
                *(objective_options(game) if self.objectives else []),
                *placing,
                *_SEAT_OPTIONS[self.seats](),
                *output_options(self.formats, self.default_format),
            ],
            help=self.help.format(game=game.name),
            epilog=as_examples(self.examples[game.game]),
        )


def output_options(formats: Mapping[str, str], default: str) -> list[click.Parameter]:
    names = tuple(dict.fromkeys(formats.values()))
    return [
        choice("--format", names, f"Default: {default}, or as the extension of -o says."),
        click.Option(
            ["-o", "--output"],
            type=Path,
            metavar="FILE",
            help=f"Write to a file ({', '.join(formats)}).",
        ),
    ]


def as_examples(commands: Sequence[str]) -> str:
    # \b tells click to leave the lines as they are.
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)
