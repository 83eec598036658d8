"""`solve simulate`."""

from random import Random

from click import Option

from solver.commands.game_command import GameCommand
from solver.commands.options import number, seed_option
from solver.commands.output import Output
from solver.commands.question import Question
from solver.errors import InputError
from solver.rules import arguments, limits
from solver.rules.base import checked_position

_TURNS, _DUELS, _LARGER_GAMES = 1_000_000, 10_000, 1_000


_SEATS = (
    "How each seat plays: win, an objective, sheet or obvious, as in win,obvious,obvious. "
    "Reports the shares and the length of a game."
)


def _run(
    question: Question, output: Output, games: int | None, seed: int | None, seats: str | None
) -> int:
    if seats is None:
        return _compare(question, output, games, arguments.seed(seed))
    if question.payoff_file or question.objective not in (None, "win"):
        raise InputError("--seats says what each player plays for, so it excludes an objective")
    _match(question, output, seats.replace(",", " ").split(), games, arguments.seed(seed))
    return 0


def _match(
    question: Question, output: Output, seats: list[str], games: int | None, seed: int
) -> None:
    from solver.commands.waiting import waiting
    from solver.simulation.match import match
    from solver.simulation.match_report import MatchReport

    rules = question.rules
    starts = [checked_position(rules, question.position), *question.others]
    with waiting("Playing games") as progress:
        played = match(rules, seats, starts, question.game, games, seed, progress)
    output.show(MatchReport(rules, starts[0], bool(question.others), seats, played))


def _compare(question: Question, output: Output, games: int | None, seed: int) -> int:
    from solver.commands.waiting import waiting
    from solver.simulation.bulk import DiceStream
    from solver.simulation.sample_report import SimulationReport
    from solver.simulation.samples import FALSE_ALARMS, game_sample, turn_sample

    rules, position, solved = question.rules, question.position, []
    if games is None:
        games = _TURNS if not position else _DUELS if position.players == 2 else _LARGER_GAMES
    arguments.count("games", games, 1, limits.GAMES)
    dice = DiceStream(seed)
    if position:
        solved, objective = question.games(), "win"
        with waiting("Playing games") as progress:
            samples = [game_sample(solved, dice, Random(seed), games, progress)]
    else:
        turn = question.turn()
        with waiting("Playing turns") as progress:
            samples, objective = (
                [turn_sample(turn, dice, games, progress)],
                turn.objective,
            )
        with waiting("Playing on") as progress:
            samples += rules.further_samples(dice, games, progress)
    fits = {sample.of: sample.test(FALSE_ALARMS / len(samples)) for sample in samples}
    report = SimulationReport(rules, objective, position, bool(question.others), seed, fits, solved)
    output.show(report)
    return 0 if report.holds else 1


simulate = GameCommand(
    _run,
    help="""Play with random dice, to test the solver or to compare players.

    Plays turns of {game} by the best policy or, given a position, whole games.""",
    examples={
        "tricet": [
            "solve simulate tricet --seed 1",
            "solve simulate tricet --lives 12,7",
            "solve simulate tricet --seats win,obvious,obvious",
        ],
        "threes": [
            "solve simulate threes --rounds die --games 5000",
            "solve simulate threes --seats sheet,obvious --rounds 3",
        ],
    },
    options=lambda game: [
        number(
            "--games", f"Default: {_TURNS:,} turns, {_DUELS:,} games for two, or {_LARGER_GAMES:,}."
        ),
        seed_option(),
        Option(["--seats"], metavar="WAY,…", help=_SEATS),
    ],
    opening=True,
    players=lambda values: len((values["seats"] or "").replace(",", " ").split()),
).group("simulate")
