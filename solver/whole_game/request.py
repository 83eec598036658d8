"""From a question about a whole game to its values. The one place that picks a solver."""

import logging
import time
from dataclasses import asdict, dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from solver.errors import LimitError, SlowError, StandOffError
from solver.output.numbers import plural
from solver.rules import Position
from solver.rules.base import checked_position
from solver.whole_game import cache, limits
from solver.whole_game.graph import GameGraph, Graph
from solver.whole_game.guide import Guide
from solver.whole_game.parts import SolvableRules
from solver.whole_game.progress import Progress, no_progress
from solver.whole_game.tables import ExactTable, FloatTable, ValueTable
from solver.whole_game.values import Values
from solver.whole_game.ways import Seats

_LONG = 60  # seconds

_log = logging.getLogger("solver")


@dataclass(frozen=True)
class Request:
    """A whole game to solve, and how."""

    rules: SolvableRules
    position: Position | None = None
    exact: bool | None = None  # None: where the game is small
    cached: bool = True
    progress: Progress | None = None
    patience: float | None = None  # seconds; a solve that needs more is refused
    estimate: bool | None = False  # None: where a solve is past the limits or the patience
    seats: Seats = ()  # how each player plays; without any, all play to win
    hurried: bool = False  # whether an estimate should be quick, and so perhaps rougher

    def __post_init__(self) -> None:
        start = checked_position(self.rules, self.position)
        vars(self)["position"] = start  # a frozen class can only be filled in from behind
        if self.exact is None:
            vars(self)["exact"] = start.small and not (self.estimate or self.seats)

    @property
    def start(self) -> Position:
        assert self.position is not None
        return self.position


def values_for(request: Request) -> Values[Any]:
    if not request.estimate:
        try:
            return table_for(request)
        except LimitError as error:
            # A stand-off has no value to estimate, though advice in one is still of use.
            stand_off = isinstance(error, StandOffError) and request.patience is None
            if request.estimate is False or request.exact or stand_off:
                raise

    from solver.whole_game.estimate import Estimate

    def solve(small: Position, seats: Seats) -> Values[Any]:
        return table_for(Request(request.rules, small, exact=False, cached=False, seats=seats))

    guide = _guide(request).hurried() if request.hurried else _guide(request)
    guide.prepare()
    return Estimate(guide, request.cached, request.progress or no_progress, solve, request.hurried)


def _guide(request: Request) -> Guide:
    progress = request.progress or no_progress
    limits.graph_from(request.rules, request.start)  # what this refuses is not estimated either
    return request.rules.guide(request.start, request.cached, progress, request.seats)


def table_for(request: Request) -> ValueTable[Any]:
    """A solved game that includes the position asked for; a larger one, if the cache has it."""
    graph = _checked_graph(request)
    if request.cached and (found := cache.load(_key(request), partial(_suits, request))):
        label, arrays = found
        kind = ExactTable if request.exact else FloatTable
        return kind(_graph_of(request, label), **arrays)

    seconds = _checked_seconds(request, graph)
    if seconds > _LONG and request.estimate is None:
        _log.info("Solving this may take a while; --estimate answers in seconds.")
    table = _solve(limits.as_played(graph, request.seats), request)
    if request.cached:
        cache.store(_key(request), asdict(request.start), table.arrays)
    return table


def expected_wait(request: Request) -> float:
    """A cautious guess at the seconds that `values_for` takes, beyond those of a hurried estimate.

    It refuses what that refuses.
    """
    if not request.estimate:
        try:
            graph = _checked_graph(request)
            if request.cached and cache.has(_key(request), partial(_suits, request)):
                return 0
            return _checked_seconds(request, graph)
        except LimitError:
            if request.estimate is False:
                raise
    return _guide(request).seconds_spared_by_hurrying() / limits.cores()


def _checked_seconds(request: Request, graph: GameGraph) -> float:
    seconds = limits.seconds(graph, request.seats, bool(request.exact))
    if request.patience is not None:
        _check_wait(seconds, request.patience)
    limits.check_memory(graph, request.seats)
    return seconds


def _checked_graph(request: Request) -> GameGraph:
    graph = limits.graph_from(request.rules, request.start)
    limits.check_size(request.rules, graph, request.seats, bool(request.exact))
    return graph


def _key(request: Request) -> str:
    return cache.key_of(request.rules, bool(request.exact), request.seats)


def _graph_of(request: Request, label: cache.Label) -> Graph:
    """A label has the fields of the position from which the game was solved."""
    graph = limits.graph_from(request.rules, type(request.start)(**label))
    return limits.as_played(graph, request.seats)


def _suits(request: Request, label: cache.Label) -> bool:
    # The error bound of a game for two is worked out only when two are playing.
    start, other = request.start, _graph_of(request, label)
    return other.number(start) is not None and (other.players == 2) == (start.players == 2)


def _check_wait(seconds: float, patience: float) -> None:
    if seconds > patience:
        minutes = plural(ceil(seconds / 60), "minute")
        raise SlowError(f"this game is not solved yet, and would take about {minutes}")


def _solve(game: Graph, request: Request) -> ValueTable[Any]:
    started = time.monotonic()

    def progress(done: float) -> None:
        if request.progress:
            request.progress(done)
        # Some rules need far more mixing than `limits.seconds` allows for.
        spent = time.monotonic() - started
        if request.patience is not None and spent > request.patience:
            _check_wait(spent / max(done, 0.01), 1.25 * request.patience)

    if not request.exact:
        from solver.whole_game.floating.stages import solve_floating

        return solve_floating(game, progress)

    from solver.whole_game.exact import solve_in_fractions

    hint = None
    if game.has_cycles:
        # Through the cache where it can, since a report goes on to ask for the same.
        asked = replace(request, exact=False, progress=None)
        rough = table_for(asked)
        if rough.graph.size != game.size:  # a larger game, whose positions have other numbers
            rough = _solve(game, asked)
        assert isinstance(rough, FloatTable)
        hint = rough.values
    return solve_in_fractions(game, hint, progress)
