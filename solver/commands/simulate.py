"""`solve simulate`."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from click import Option

from solver.commands.game_command import GameCommand
from solver.commands.options import language_option, number, seed_option
from solver.commands.output import WITH_PICTURES, Output
from solver.commands.question import Question
from solver.errors import InputError, LimitError
from solver.rules import Position, arguments, limits
from solver.rules.base import checked_position

if TYPE_CHECKING:
    from solver.simulation.players import Decider
    from solver.whole_game.outcomes import GameOutcomes
    from solver.whole_game.solution import GameSolution
    from solver.whole_game.ways import Seats

_TURNS = 1_000_000
_DUELS = 10_000
_LARGER_GAMES = 1_000


def _run(
    question: Question,
    output: Output,
    games: int | None,
    seed: int | None,
    bot: str | None,
    lang: str,
) -> int:
    if output.picture_format() and question.seats:
        raise InputError("--seats has no picture; the report draws how their game turns out")
    if question.seats:
        return _match(question, output, bot, games, arguments.seed(seed), lang)
    if lang != "en":
        raise InputError(f"--lang {lang} is for --seats; the test of the solver is in English only")
    if bot is not None:
        raise InputError("--bot needs a seat, as in --seats bot,obvious")
    return _compare(question, output, games, arguments.seed(seed))


def _match(
    question: Question, output: Output, bot: str | None, games: int | None, seed: int, lang: str
) -> int:
    from solver.commands.waiting import waiting
    from solver.report.language import report_language
    from solver.simulation.agreement import agreement
    from solver.simulation.match import match
    from solver.simulation.match_report import MatchReport
    from solver.simulation.seats import Seat

    rules, seats = question.rules, question.seats
    named = {Seat.called(seat).way for seat in seats}
    if not named & {"win", "reply"} and (question.exact or question.estimate):
        option = "--exact" if question.exact else "--estimate"
        raise InputError(
            f"{option} is about the advice for winning, and no seat plays win or reply"
        )
    if ("bot" in named) != (bot is not None):
        raise InputError("the seat bot and --bot COMMAND need each other")

    def solve(ways: "Seats") -> "GameSolution[Any]":
        return replace(question, ways=ways).game()

    starts = [checked_position(rules, question.position), *question.others]
    with _running(bot) as decider, waiting("Playing games") as progress:
        played = match(rules, seats, starts, solve, games, seed, progress, decider)
    solved = _solved_outcomes(question, starts, solve)
    test = agreement(played, solved) if solved else None
    opening, say = bool(question.others), report_language(lang)
    output.show(MatchReport(rules, starts[0], opening, seats, played, test, say))
    return 1 if test and test.misfits else 0


def _solved_outcomes(
    question: Question, starts: list[Position], solve: "Callable[[Seats], GameSolution[Any]]"
) -> "GameOutcomes | None":
    """None unless the solver can describe these seats, and solves the outcomes of their game."""
    from solver.simulation.seats import ONLY_SIMULATED, Seat

    all_win = set(question.seats) == {"win"}
    described = not any(Seat.called(seat).way in ONLY_SIMULATED for seat in question.seats)
    solvable = all(question.rules.tally(start).solvable() for start in starts)
    if question.estimate or not solvable or not (all_win or described):
        return None
    try:
        game = solve(() if all_win else question.described().ways)
        return None if game.estimated or game.outcomes.within is not None else game.outcomes
    except LimitError:  # such as too many dice, which the referee can still throw
        return None


def _running(bot: str | None) -> "AbstractContextManager[Decider | None]":
    if bot is None:
        return nullcontext()
    from solver.verify.judge import TIMEOUT
    from solver.verify.opponents import from_bot

    return from_bot(bot, TIMEOUT)


def _compare(question: Question, output: Output, games: int | None, seed: int) -> int:
    from solver.commands.waiting import waiting
    from solver.simulation.dice_stream import DiceStream
    from solver.simulation.sample_report import SimulationReport
    from solver.simulation.samples import FALSE_ALARMS, game_sample, turn_sample

    rules, position = question.rules, question.position
    if games is None and position:
        games = _DUELS if position.players == 2 else _LARGER_GAMES
    elif games is None:
        games = _TURNS
    arguments.count("games", games, 1, limits.GAMES)
    dice = DiceStream(seed)
    if position:
        solved = question.games()
        objective = "win"
        with waiting("Playing games") as progress:
            samples = [game_sample(solved, dice, Random(seed), games, progress)]
    else:
        solved = []
        turn = question.turn()
        objective = turn.objective
        with waiting("Playing turns") as progress:
            samples = [turn_sample(turn, dice, games, progress)]
        with waiting("Playing on") as progress:
            samples += rules.samples_after_the_turn(dice, games, progress)
    fits = {sample.of: sample.test(FALSE_ALARMS / len(samples)) for sample in samples}
    report = SimulationReport(rules, objective, position, bool(question.others), seed, fits, solved)
    if format := output.picture_format():
        from solver.simulation.picture import picture

        output.draw(picture(report, format))
    else:
        output.show(report)
    return 0 if report.holds else 1


simulate = GameCommand(
    _run,
    help="""Play with random dice, to test the solver or to compare players.

    Plays turns of {game} by the best policy or, given a position, whole games. With --seats,
    it reports each player's share and places, and the length of a game.""",
    examples={
        "tricet": [
            "solve simulate tricet --seed 1",
            "solve simulate tricet -o sim.png",
            "solve simulate tricet --lives 12,7",
            "solve simulate tricet --seats win,obvious,obvious",
        ],
        "threes": [
            "solve simulate threes --rounds die --games 5000",
            "solve simulate threes --seats sheet,obvious --rounds 3",
            'solve simulate threes --seats bot,card --bot "node bot.js"',
        ],
    },
    options=lambda game: [
        number(
            "--games", f"Default: {_TURNS:,} turns, {_DUELS:,} games for two, or {_LARGER_GAMES:,}."
        ),
        seed_option(),
        Option(["--bot"], metavar="COMMAND", help="The program that plays the seats called bot."),
        language_option(),
    ],
    formats=WITH_PICTURES,
    opening=True,
    seats="simulated",
).group("simulate")
