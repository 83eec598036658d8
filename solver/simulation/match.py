"""How much skill matters, and how long a game is: seats that each play in their own way."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.rules import Position, arguments, limits
from solver.rules.base import checked_position, checked_rules
from solver.simulation import players
from solver.simulation.bulk import DiceStream
from solver.simulation.parts import SimulationRules
from solver.simulation.seats import Ways, checked_seat
from solver.turn.policies import Policy, checked_policy
from solver.whole_game.progress import Progress
from solver.whole_game.request import Request
from solver.whole_game.solution import GameSolution

_GAMES, _GAMES_TO_WIN = 10_000, 2_000  # playing to win solves a turn at every move
_Z = 1.96  # standard errors on each side of a 95% interval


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


def simulate(
    rules: SimulationRules,
    seats: Sequence[str | Policy],
    position: Position | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
) -> Simulation:
    """Play whole games, with a way of playing for each seat; by default from the start."""
    kind = checked_rules(rules).position
    seats = arguments.listing("seats", seats, "a list with a way of playing for each player")
    if position is None:
        position = kind([kind.fresh] * max(len(seats), 2))
    start = checked_position(rules, position)

    def solve() -> GameSolution[Any]:
        return GameSolution(Request(rules, start, estimate=None))

    return match(rules, seats, [start], solve, games, arguments.seed(seed), lambda done: None)


def match(
    rules: SimulationRules,
    seats: Sequence[str | Policy],
    starts: Sequence[Position],
    solve: Callable[[], GameSolution[Any]],
    games: int | None,
    seed: int,
    progress: Progress,
    own: Mapping[str, players.Way] | None = None,
) -> Simulation:
    """`solve` is called only if someone plays to win. One way of playing is everyone's.

    `own` are ways of the caller's, which a seat may name.
    """
    count = arguments.count("players", starts[0].players, 2, limits.PLAYERS)
    if len(seats) not in (1, count):
        raise InputError(f"there are {count} players, but the seats list {len(seats)}")
    own = own or {}
    listed = [seat if callable(seat) else checked_seat(rules, seat, own) for seat in seats]
    to_win = any(not callable(seat) and seat.way == "win" for seat in listed)
    if games is None:
        games = _GAMES_TO_WIN if to_win else _GAMES
    games = arguments.count("games", games, 1, limits.GAMES)

    named = Ways(rules, starts[0], solve, own, seed, progress)
    ways = [
        players.by_policy(checked_policy(seat)) if callable(seat) else named.of(seat)
        for seat in listed
    ]
    if len(ways) == 1:
        ways *= count

    wins = [0.0] * count
    turns: Counter[int] = Counter()
    rolls: Counter[int] = Counter()
    for played in players.play(rules, starts, ways, DiceStream(seed), games, progress):
        for seat_won in played.winners:
            wins[seat_won] += 1 / len(played.winners)
        turns[played.turns] += 1
        rolls[played.rolls] += 1
    shares = [_wilson(won / games, games) for won in wins]
    estimated = to_win and named.game.estimated
    return Simulation(shares, _length(turns), _length(rolls), games, seed, estimated)


def _wilson(share: float, games: int) -> Share:
    """Wilson's interval. Shared wins only make a share vary less than it assumes."""
    pull = _Z**2 / games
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
