"""Which games we solve, and roughly how long each takes. Nothing here allocates."""

import os
from math import comb

from solver.errors import LimitError
from solver.rules import Position, Rules, arguments, limits
from solver.whole_game.best_response import BestResponse
from solver.whole_game.graph import GameGraph, Graph
from solver.whole_game.parts import SolvableRules
from solver.whole_game.ways import Seats

_WORKING_BYTES = 250e6  # numba, and the batches in flight


def graph_from(rules: SolvableRules, start: Position) -> GameGraph:
    """Refuses what is past the limits of any whole game."""
    if rules.dice > limits.GAME_DICE:
        raise LimitError(
            f"the limit for a whole game is {limits.GAME_DICE} dice, not {rules.dice}; "
            f"one turn can be solved with up to {limits.TURN_DICE}"
        )
    arguments.count("players", start.players, 2, limits.PLAYERS)
    return rules.graph(start)


def as_played(graph: GameGraph, seats: Seats) -> Graph:
    return BestResponse(graph, seats) if seats else graph


def check_size(rules: SolvableRules, graph: GameGraph, seats: Seats, exact: bool) -> None:
    """Refuse a game that is too large to solve on any machine."""
    graph.check_limits(exact)
    most = limits.EXACT_POSITIONS if exact else limits.POSITIONS
    size = as_played(graph, seats).size
    if size > most:
        fits = (
            words
            for one, words in graph.smaller()
            if as_played(graph_from(rules, one), seats).size <= most
        )
        raise LimitError(
            f"this game has {size:,} positions or more, past the limit of {most:,} for "
            f"{'an exact' if exact else 'one'} solve; {graph.players} players fit with {next(fits)}"
        )


def check_memory(graph: GameGraph, seats: Seats) -> None:
    import psutil

    copies = as_played(graph, seats).size / graph.size
    for_one_copy = graph.size * 8 * (graph.players + 1) + graph.working_bytes()
    needed = _WORKING_BYTES + copies * for_one_copy
    if needed > (free := psutil.virtual_memory().available):
        raise LimitError(
            f"this game needs about {needed / 1e9:.1f} GB of memory and {free / 1e9:.1f} GB is "
            "free; fewer players, lives or rounds need less"
        )


def seconds(graph: GameGraph, seats: Seats, exact: bool) -> float:
    """A cautious guess at the time of a solve, from the benchmarks."""
    # Copies of a position for described players need no turn solved, and so cost less.
    copies = as_played(graph, seats).size - graph.size
    for_a_position = graph.seconds(exact, turn_work(graph.rules))
    return (graph.size + copies / 5) * for_a_position / (1 if exact else cores())


def turn_work(rules: Rules) -> float:
    """It grows with a turn's rolls and states, about as this does. Six dice make it 1."""
    return comb(rules.dice + 7, 7) / comb(6 + 7, 7)


def cores() -> int:
    """That we count on."""
    return min(os.cpu_count() or 1, 4)
