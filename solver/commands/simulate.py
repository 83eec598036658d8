"""`solve simulate`."""

from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from click import Option

from solver.commands.game_command import GameCommand
from solver.commands.inputs import Input
from solver.commands.options import number, seed_option
from solver.commands.output import Output
from solver.commands.question import Question
from solver.errors import InputError
from solver.games.game import Game
from solver.rules import arguments, limits
from solver.rules.base import checked_position

if TYPE_CHECKING:
    from solver.simulation.players import Way

_TURNS = 1_000_000
_DUELS = 10_000
_LARGER_GAMES = 1_000

_SEATS = (
    "How each seat plays, as in win,obvious,obvious: win, an objective, sheet, card, obvious, "
    "random, bot or a keep table's file. With spite, add :leader, :weakest or :random for whom it "
    "hits. Reports the shares and the length of a game."
)


def _run(
    question: Question,
    output: Output,
    games: int | None,
    seed: int | None,
    seats: str | None,
    bot: str | None,
) -> int:
    if seats is None:
        if bot is not None:
            raise InputError("--bot needs a seat, as in --seats bot,obvious")
        return _compare(question, output, games, arguments.seed(seed))
    if question.payoff_file or question.objective not in (None, "win"):
        given = "--payoff" if question.payoff_file else f"--objective {question.objective}"
        raise InputError(f"--seats says what each player plays for, so it excludes {given}")
    _match(question, output, _listed(seats), bot, games, arguments.seed(seed))
    return 0


def _listed(seats: str | None) -> list[str]:
    """Commas part the seats. So do spaces, except in what looks like the name of a file."""
    if not seats:
        return []
    listed = []
    for part in seats.split(","):
        if not part.strip():
            raise InputError(f"--seats has an empty seat: {seats!r}")
        is_file = "." in part or Path(part.strip()).name != part.strip()
        listed += [part.strip()] if is_file else part.split()
    return listed


def _tables(rules: Game, values: dict[str, Any]) -> list[Input]:
    from solver.simulation.seats import Seat, way_names

    ways = [Seat.called(seat).way for seat in _listed(values["seats"])]
    return [Input("--seats", Path(way)) for way in ways if way not in (*way_names(rules), "bot")]


def _match(
    question: Question,
    output: Output,
    seats: list[str],
    bot: str | None,
    games: int | None,
    seed: int,
) -> None:
    from solver.commands.waiting import waiting
    from solver.simulation.match import match
    from solver.simulation.match_report import MatchReport
    from solver.simulation.seats import Seat, way_names

    rules = question.rules
    ways = dict.fromkeys(Seat.called(seat).way for seat in seats)
    if "win" not in ways and (question.exact or question.estimate):
        option = "--exact" if question.exact else "--estimate"
        raise InputError(f"{option} is about the advice for winning, and no seat plays win")
    if ("bot" in ways) != (bot is not None):
        raise InputError("the seat bot and --bot COMMAND need each other")
    starts = [checked_position(rules, question.position), *question.others]
    with ExitStack() as running, waiting("Playing games") as progress:
        others = [way for way in ways if way not in way_names(rules)]
        own = _own_ways(rules, others, bot, running) if others else {}
        played = match(rules, seats, starts, question.game, games, seed, progress, own)
    output.show(MatchReport(rules, starts[0], bool(question.others), seats, played))


def _own_ways(
    rules: Game, names: list[str], bot: str | None, running: ExitStack
) -> dict[str, "Way"]:
    """The bot and the keep tables."""
    from solver.simulation.seats import unknown_seat
    from solver.verify import opponents
    from solver.verify.judge import TIMEOUT

    own = {}
    for name in names:
        path = Path(name)
        if name == "bot":
            own[name] = running.enter_context(opponents.from_bot(bot or "", TIMEOUT))
        elif path.suffix or path.exists():
            own[name] = opponents.from_table(path)
        else:
            raise unknown_seat(rules, name, ["bot", "the file of a keep table"])
    return own


def _compare(question: Question, output: Output, games: int | None, seed: int) -> int:
    from solver.commands.waiting import waiting
    from solver.simulation.bulk import DiceStream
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
            'solve simulate threes --seats bot,card --bot "node bot.js"',
        ],
    },
    options=lambda game: [
        number(
            "--games", f"Default: {_TURNS:,} turns, {_DUELS:,} games for two, or {_LARGER_GAMES:,}."
        ),
        seed_option(),
        Option(["--seats"], metavar="WAY,…", help=_SEATS),
        Option(["--bot"], metavar="COMMAND", help="The program that plays the seats called bot."),
    ],
    opening=True,
    players=lambda values: len(_listed(values["seats"])),
    reads=_tables,
).group("simulate")
