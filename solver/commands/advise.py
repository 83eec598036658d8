"""`solve advise`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from solver.commands.estimate_first import show_estimate_first, stopgap
from solver.commands.game_command import GameCommand
from solver.commands.options import language_option, number
from solver.commands.output import Output, tell
from solver.commands.question import Question
from solver.errors import InputError, LimitError
from solver.report.advice import KeepAdvice, TotalAdvice
from solver.report.language import report_language
from solver.report.ranking import Ranking
from solver.rules import Rules
from solver.rules.dice import Dice, as_dice, count_dice, spell
from solver.turn.solution import Turn, solve_turn, state_of

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution

_PATIENCE = 60  # seconds


def _options(game: type[Rules]) -> list[click.Parameter]:
    options: list[click.Parameter] = [
        click.Argument(["roll"], nargs=-1, metavar="ROLL"),
        click.Option(["--kept"], metavar="DICE", help="The dice already set aside in this turn."),
        number("--banked", "Or their points."),
        click.Option(["--instead"], metavar="DICE", help="Set this keep beside the best one."),
        click.Option(["--all", "show_all"], is_flag=True, help="List more than the best five."),
    ]
    if game.has_choices:
        help = "In place of a roll: whom to hit, or whether to heal, with this total."
        options.append(number("--total", help))
    return [*options, language_option()]


def _run(
    question: Question,
    output: Output,
    roll: tuple[str, ...],
    kept: str | None,
    banked: int | None,
    instead: str | None,
    show_all: bool,
    lang: str,
    total: int | None = None,
) -> None:
    say = report_language(lang)
    rules = question.rules
    if total is None:
        dice = as_dice(" ".join(roll))
        if not dice:
            raise InputError("give the dice that you rolled, such as 665321")
        banked = _banked(rules, dice, kept, banked)
        # Refuse a wrong roll, bank or keep before any long work.
        state_of(rules, dice, banked, needs_banked=question.position is not None)
        in_mind = _in_mind(rules, dice, instead, show_all, output)
    elif roll or kept is not None or banked is not None or instead is not None:
        raise InputError(
            "--total is for a finished turn, so it excludes a roll, --kept, --banked and --instead"
        )
    elif question.position is None:
        raise InputError("what to do with a total depends on everyone's lives: give --lives")
    else:
        rules.check_has_choice(total)

    def advice_for(asked: Question) -> Ranking:
        advice: Ranking
        if total is None:
            turn, game = _solved(asked)
            advice = KeepAdvice(
                rules, turn, game, dice, banked, say, show_all=show_all, instead=in_mind
            )
        else:
            advice = TotalAdvice(rules, asked.game(_PATIENCE), total, say, show_all=show_all)
        if advice.turn.estimated and output.format == "csv":
            tell("Note: this advice is an estimate, not a solution; its values are guesses.")
        return advice

    def for_the_turn_alone() -> str:
        if total is not None:
            return "This table takes a while: whom to hit has no quicker answer."
        keep = solve_turn(rules).keep(dice, banked)
        return f"Meanwhile: for this turn alone, the best keep is {spell(keep)}."

    with stopgap(question, output, for_the_turn_alone) as answered:

        def answer(asked: Question) -> Ranking:
            advice = advice_for(asked)
            answered()
            return advice

        described = question.described()
        described.check_takes_advice()
        show_estimate_first(described, output, answer, _PATIENCE, hurry=True)


def _solved(question: Question) -> "tuple[Turn[Any], GameSolution[Any] | None]":
    """The turn, and its game if it is played to win. Past a limit, the next best thing."""
    if question.position is None:
        return question.turn(), None
    try:
        game = question.game(_PATIENCE)
    except LimitError as error:
        if question.exact:
            tell(f"Note: not in fractions: {error}")
            return _solved(replace(question, exact=False))
        turn = replace(question, objective=None).turn()
        tell(f"Note: advising for {turn.objective}, not for the win: {error}")
        return turn, None
    return game.turn, game


def _in_mind(
    rules: Rules, roll: Dice, instead: str | None, show_all: bool, output: Output
) -> Dice | None:
    if instead is None:
        return None
    if show_all:
        raise InputError("--instead compares two keeps, so it excludes --all")
    if output.format == "csv":
        raise InputError("CSV lists every keep, so it excludes --instead")
    keep = as_dice(instead, "--instead")
    objection = rules.turn.objection(roll, keep)
    if objection:
        raise InputError(f"--instead is no legal keep from {spell(roll)}: {objection}")
    return keep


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

    Gives the best five keeps in {game}, with what each costs and what it leads to. Type the
    dice in any order, as 665321, 6,6,5,3,2,1 or 6 6 5 3 2 1.""",
    examples={
        "tricet": [
            "solve advise tricet 665321",
            "solve advise tricet 665321 --instead 665",
            "solve advise tricet 5 4 1 --kept 665 --lang cs",
            "solve advise tricet 665321 --lives 4,12",
            "solve advise tricet --total 34 --lives 9,12,5 --variant spite",
            "solve advise tricet 665321 --lives 9,12,5 --against obvious",
        ],
        "threes": [
            "solve advise threes 32645",
            "solve advise threes 6 5 2 --banked 4 --high",
            "solve advise threes 11246 --scores 2,0 --seat 2",
        ],
    },
    options=_options,
    seats="described",
).group("advise")
