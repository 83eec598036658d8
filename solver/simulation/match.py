"""How much skill matters, and how long a game is: seats that each play in their own way."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from math import sqrt
from os import PathLike
from random import Random
from typing import Any, NamedTuple

import numpy as np

from solver.errors import InputError
from solver.rules import Position, arguments, limits
from solver.rules.base import checked_position
from solver.simulation import players
from solver.simulation.dice_stream import DiceStream
from solver.simulation.parts import SimulationRules
from solver.simulation.seats import ONLY_SIMULATED, Describer, Seat, one_each
from solver.turn.policies import Policy
from solver.whole_game.accuracy import Z
from solver.whole_game.outcomes import GameOutcomes, weighted
from solver.whole_game.progress import Progress, no_progress
from solver.whole_game.request import Request
from solver.whole_game.sampling import widest_half_width
from solver.whole_game.solution import GameSolution
from solver.whole_game.tally import Record, Tally
from solver.whole_game.ways import REPLY, Seats, Way, start_for

_GAMES, _GAMES_TO_WIN = 10_000, 2_000  # playing to win solves a turn at every move
_COUNTED_AT_ONCE = 10_000  # games


class Share(NamedTuple):
    """A seat's share of the wins, and its 95% interval."""

    share: float
    low: float
    high: float


class Length(NamedTuple):
    p10: int
    median: int
    p90: int


@dataclass(frozen=True)
class Simulation:
    shares: list[Share]  # by seat, as the position lists them
    turns: Length  # of a game, everyone's together
    rolls: Length
    games: int
    seed: int
    estimated: bool  # whether those who played to win followed an estimate
    outcomes: GameOutcomes  # as they came about


def simulate(
    rules: SimulationRules,
    seats: Sequence[str | PathLike[str] | Policy],
    position: Position | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
) -> Simulation:
    """Play whole games, with a way of playing for each seat; by default from the start."""
    start = checked_position(rules, start_for(rules, seats) if position is None else position)

    def solve(ways: Seats) -> GameSolution[Any]:
        return GameSolution(Request(rules, start, estimate=None, seats=ways))

    return match(rules, seats, [start], solve, games, arguments.seed(seed), no_progress)


def match(
    rules: SimulationRules,
    seats: object,
    starts: Sequence[Position],
    solve: Callable[[Seats], GameSolution[Any]],
    games: int | None,
    seed: int,
    progress: Progress,
    bot: players.Decider | None = None,
) -> Simulation:
    """`solve` is called only if someone plays to win or replies."""
    listed, count = one_each(seats, starts[0]), starts[0].players
    names = [Seat.called(seat).way if isinstance(seat, str) else None for seat in listed]
    thinking = "win" in names or REPLY.name in names
    if games is None:
        games = _GAMES_TO_WIN if thinking else _GAMES
    games = arguments.count("games", games, 1, limits.GAMES)

    random = Random(f"{seed} at random")  # apart from the draws of those who play to win
    undescribed = ["win", "bot"] if bot else ["win"]
    if REPLY.name in names and (other := next((n for n in names if n in undescribed), None)):
        raise InputError(f"reply needs the others' play described, and that of {other} cannot be")
    describe = Describer(rules, starts[0], progress, also=ONLY_SIMULATED)
    ways = [
        None if name in undescribed else describe(seat)
        for name, seat in zip(names, listed, strict=True)
    ]
    for seat in listed:
        if isinstance(seat, str):
            Seat.called(seat).check_habit(rules)
    game = None
    if thinking:
        game = solve(rules.seated(ways, starts[0], progress) if REPLY in ways else ())
    advised = players.to_win(game, Random(seed)) if game else None

    def decider(seat: object, way: Way | None) -> players.Decider:
        if way and not way.replies:
            return players.described(rules, way, random)
        name, habit = Seat.called(str(seat))
        own = bot if name == "bot" else advised
        assert own
        return players.with_habit(own, habit, random) if habit else own

    deciders = list(map(decider, listed, ways))
    wins = [0.0] * count
    turns: Counter[int] = Counter()
    rolls: Counter[int] = Counter()
    tally, counted, sizes = rules.tally(starts[0]), [], []
    every_game = players.play(rules, starts, deciders, DiceStream(seed), games, progress)
    while some := list(islice(every_game, _COUNTED_AT_ONCE)):
        for played in some:
            for seat_won in played.winners:
                wins[seat_won] += 1 / len(played.winners)
            turns[played.turns] += 1
            rolls[played.rolls] += 1
        counted.append(_counted(tally, some))
        sizes.append(len(some))
    outcomes = GameOutcomes.from_figures(weighted(counted, sizes))
    outcomes = replace(outcomes, within=min(widest_half_width(outcomes, games), 1))
    shares = [_wilson(won / games, games) for won in wins]
    estimated = game is not None and game.estimated
    return Simulation(shares, _length(turns), _length(rolls), games, seed, estimated, outcomes)


def _counted(tally: Tally, games: list[players.Played]) -> GameOutcomes:
    turns = np.array([game.turns for game in games])
    lasted, standing = np.array([(game.lasted, game.standing) for game in games]).swapaxes(0, 1)
    marks, tied = tally.marks_of_a_game(lasted, standing), np.array([game.tied for game in games])
    return tally.counted(Record(turns, marks, tied, over=np.ones(len(games), bool)))


def _wilson(share: float, games: int) -> Share:
    """Wilson's interval. Shared wins only make a share vary less than it assumes."""
    pull = Z**2 / games
    middle = (share + pull / 2) / (1 + pull)
    half_width = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Share(share, max(middle - half_width, 0), min(middle + half_width, 1))


def _length(counts: Counter[int]) -> Length:
    """Each is the least length that so many of the games do not exceed."""
    lengths = sorted(counts)
    so_far = list(zip(lengths, accumulate(counts[n] for n in lengths), strict=True))

    def reached_by(tenths: int) -> int:
        return next(length for length, games in so_far if 10 * games >= tenths * counts.total())

    return Length(p10=reached_by(1), median=reached_by(5), p90=reached_by(9))
