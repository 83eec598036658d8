"""`solve advise`."""

from dataclasses import replace

import click

from solver.commands.game_command import GameCommand
from solver.commands.options import language_option, number
from solver.commands.output import Output, tell
from solver.commands.question import Question
from solver.errors import InputError, LimitError
from solver.output.language import Language
from solver.report.advice import KeepAdvice, TotalAdvice
from solver.report.language import report_language
from solver.rules import Rules
from solver.rules.dice import Dice, as_dice, count_dice
from solver.turn.solution import state_of

_PATIENCE = 60  # seconds


def _options(game: type[Rules]) -> list[click.Parameter]:
    total = number(
        "--total", "In place of a roll: whom to hit, or whether to heal, with this total."
    )
    return [
        click.Argument(["roll"], nargs=-1, metavar="ROLL"),
        click.Option(["--kept"], metavar="DICE", help="The dice already set aside in this turn."),
        number("--banked", "Or their points."),
        *([total] if game.has_choices() else []),
        language_option(),
    ]


def _run(
    question: Question,
    output: Output,
    roll: tuple[str, ...],
    kept: str | None,
    banked: int | None,
    lang: str,
    total: int | None = None,
) -> None:
    say = report_language(lang)
    if total is None:
        dice = as_dice(" ".join(roll))
        if not dice:
            raise InputError("give the dice that you rolled, such as 665321")
        advice: KeepAdvice | TotalAdvice = _on_roll(
            question, dice, _banked(question.rules, dice, kept, banked), say
        )
    elif roll or kept is not None or banked is not None:
        raise InputError(
            "--total is for a finished turn, so it excludes a roll, --kept and --banked"
        )
    else:
        advice = _on_total(question, total, say)
    if advice.turn.estimated and output.format == "csv":
        tell("Note: this advice is an estimate, not a solution; its values are guesses.")
    output.show(advice)


def _on_roll(question: Question, roll: Dice, banked: int | None, say: Language) -> KeepAdvice:
    if question.position is None:
        return KeepAdvice(question.rules, question.turn(), None, roll, banked, say)
    # Refuse a wrong roll or bank before any long work.
    state_of(question.rules, roll, banked, needs_banked=True)
    try:
        game = question.game(_PATIENCE)
    except LimitError as error:
        if question.exact:
            tell(f"Note: not in fractions: {error}")
            return _on_roll(replace(question, exact=False), roll, banked, say)
        turn = replace(question, objective=None).turn()
        tell(f"Note: advising for {turn.objective}, not for the win: {error}")
        return KeepAdvice(question.rules, turn, None, roll, banked, say)
    return KeepAdvice(question.rules, game.turn, game, roll, banked, say)


def _on_total(question: Question, total: int, say: Language) -> TotalAdvice:
    if question.position is None:
        raise InputError("what to do with a total depends on everyone's lives: give --lives")
    question.rules.check_has_choice(total)
    return TotalAdvice(question.rules, question.game(_PATIENCE), total, say)


def _banked(rules: Rules, roll: Dice, kept: str | None, banked: int | None) -> int | None:
    if kept is None:
        return banked
    if banked is not None:
        raise InputError("give --kept or --banked, not both")
    aside = as_dice(kept)
    if len(aside) + len(roll) != rules.dice:
        raise InputError(
            f"{count_dice(len(roll))} rolled and {len(aside)} kept make {len(roll) + len(aside)}, "
            f"but the game has {rules.dice}"
        )
    return rules.turn.score(aside)


advise = GameCommand(
    _run,
    help="""Say what to keep from a roll.

    Lists every legal keep in {game}, best first, with what it loses against the best. Type the
    dice in any order, as 665321, 6,6,5,3,2,1 or 6 6 5 3 2 1.""",
    examples={
        "tricet": [
            "solve advise tricet 665321",
            "solve advise tricet 5 4 1 --kept 665 --lang cs",
            "solve advise tricet 665321 --lives 4,12",
            "solve advise tricet --total 34 --lives 9,12,5 --variant spite",
        ],
        "threes": [
            "solve advise threes 32645",
            "solve advise threes 6 5 2 --banked 4 --high",
            "solve advise threes 11246 --scores 2,0 --seat 2",
        ],
    },
    options=_options,
).group("advise")
