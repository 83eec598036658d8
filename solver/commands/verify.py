"""`solve verify`."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import click

from solver.commands.game_command import GameCommand
from solver.commands.options import number
from solver.commands.output import Output
from solver.commands.question import Question
from solver.errors import InputError
from solver.rules import Rules


def _options(game: type[Rules]) -> list[click.Parameter]:
    return [
        click.Argument(["file"], type=Path, required=False),
        click.Option(
            ["--bot"],
            metavar="COMMAND",
            help="Judge this program's keeps; with a FILE, hold its turns or claims to them.",
        ),
        click.Option(["--engine"], metavar="COMMAND", help="Play against this program's rules."),
        number("--seed", "For the games against an engine (default 0).", "S"),
        click.Option(
            ["--allow"],
            multiple=True,
            metavar="RULE",
            help="Let an engine differ in this rule, as a fault names it; repeatable.",
        ),
        click.Option(
            ["--timeout"],
            type=float,
            metavar="SECONDS",
            help="For each answer of a bot or an engine (default 10).",
        ),
        click.Option(
            ["--tolerance"],
            metavar="X",
            help="How much a strategy's mistakes may cost in all (default 0).",
        ),
        click.Option(
            ["--column", "columns"],
            multiple=True,
            metavar="NAME=THEIRS",
            help="Rename a column; repeatable.",
        ),
        click.Option(
            ["--encoding"], metavar="NAME", help="Of the FILE, such as cp1252 (default: a guess)."
        ),
    ]


def _run(
    question: Question,
    output: Output,
    file: Path | None,
    bot: str | None,
    engine: str | None,
    seed: int | None,
    allow: tuple[str, ...],
    timeout: float | None,
    tolerance: str | None,
    columns: tuple[str, ...],
    encoding: str | None,
) -> int:
    from solver.commands.waiting import waiting
    from solver.verify import judge
    from solver.verify.engine.judge import SEED, judge_engine
    from solver.verify.reading import cells
    from solver.verify.setting import Setting
    from solver.verify.verdict_report import VerdictReport

    _need_one_input(file, bot, engine)
    if engine is None:
        if seed is not None:
            raise InputError("--seed is only for an engine")
        if allow:
            raise InputError("--allow is only for an engine")
    elif tolerance is not None:
        raise InputError("--tolerance is only for a keep table or a bot")
    elif question.objective or question.payoff_file or question.exact or question.estimate:
        raise InputError(
            "an engine only keeps the rules, so it takes no --objective, --payoff, "
            "--exact or --estimate"
        )
    if not file:
        if columns:
            raise InputError("--column is only for a file")
        if encoding is not None:
            raise InputError("--encoding is only for a file")
    elif timeout is not None and bot is None:
        raise InputError("--timeout is only for a bot or an engine")
    try:
        allowed = Fraction(0) if tolerance is None else cells.number(tolerance).value
    except InputError as error:
        raise InputError(f"--tolerance: {error}") from None
    with waiting("Verifying") as progress:
        setting = Setting(question.rules, question.goal, question.placed, question.exact, progress)
        setting = replace(setting, estimate=question.estimate)
        seconds = judge.TIMEOUT if timeout is None else timeout
        if file:
            verdict = judge.judge_file(
                setting, file, allowed, _renamed(columns), encoding, bot, seconds
            )
        elif engine is not None:
            verdict = judge_engine(setting, engine, SEED if seed is None else seed, seconds, allow)
        else:
            verdict = judge.judge_bot(setting, bot or "", allowed, seconds)
    if question.rules_file and (verdict.fits or verdict.nearest):
        verdict.notes.insert(
            0,
            f"Make any change of rules in {question.rules_file} itself: no flag can take a rule "
            "out of it, and --variant would replace all its variants.",
        )
    output.show(VerdictReport(question.rules, verdict))
    return 0 if verdict.ok else 1


def _need_one_input(file: Path | None, bot: str | None, engine: str | None) -> None:
    if file is None and bot is None and engine is None:
        raise InputError("give a FILE or --bot COMMAND or --engine COMMAND")
    if engine is not None and (file is not None or bot is not None):
        other = "a FILE" if bot is None else "--bot COMMAND"
        raise InputError(f"give {other} or --engine COMMAND, not both")


def _renamed(columns: tuple[str, ...]) -> dict[str, str]:
    renamed = {}
    for column in columns:
        name, _, theirs = (part.strip() for part in column.partition("="))
        if not theirs or name.lower() in renamed:
            raise InputError(f"--column takes NAME=THEIRS, once for each name, not {column!r}")
        renamed[name.lower()] = theirs
    return renamed


verify = GameCommand(
    _run,
    help="""Judge another implementation.

    FILE is a game log, a keep table, a value table, claimed chances or the totals of turns of
    {game}, as CSV, JSON, Markdown or xlsx. For a log or an engine, a position says how each game
    starts.""",
    examples={
        "tricet": [
            "solve verify tricet keeps.csv",
            "solve verify tricet log.xlsx --lives 8 --objective win",
            'solve verify tricet --bot "node bot.js" --tolerance 0.02',
            'solve verify tricet --engine "python engine.py"',
        ],
        "threes": [
            'solve verify threes values.csv --column "value=Mean score"',
            'solve verify threes --engine "node engine.js" --high',
        ],
    },
    options=_options,
    logs=True,
).group("verify")
