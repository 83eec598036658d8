"""From the values of a game to its outcomes. The one place that decides to solve or to sample."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from solver.errors import StandOffError
from solver.whole_game import cache, limits
from solver.whole_game.forward import course_from
from solver.whole_game.outcomes import Figure, GameOutcomes
from solver.whole_game.request import Request, table_for
from solver.whole_game.sampling import LONGEST, sampled, with_first_places
from solver.whole_game.table_games import play_from_a_table
from solver.whole_game.tables import ExactTable, ValueTable
from solver.whole_game.values import Values

if TYPE_CHECKING:  # it loads numba
    from solver.whole_game.estimate import Estimate

_ROUNDING = 1e-13  # the most that one turn's arithmetic adds to the error of a chance


def outcomes_for(request: Request, values: Values[Any], aim: float) -> GameOutcomes:
    """`aim` is for the interval, if they are sampled."""
    if isinstance(values, ExactTable):
        if values.graph.has_cycles:  # its fractions would grow by dozens of digits with each turn
            values = table_for(replace(request, exact=False, progress=None))
        elif request.rules.tally(request.start).solvable():
            return _found(request, values, aim)  # quick, and the cache holds no fractions

    key = cache.key_of("outcomes", request.rules, request.seats, request.start, values.key, aim)
    if request.cached and (found := cache.load(key)):
        label, _ = found
        figures = [Figure(of, seat, dict(pairs)) for of, seat, pairs in label["figures"]]
        return GameOutcomes.from_figures(figures, label["within"], label["error"])
    outcomes = _found(request, values, aim)
    if request.cached:
        listed = [(of, seat, list(chances.items())) for of, seat, chances in outcomes.figures()]
        label = {"figures": listed, "within": outcomes.within, "error": outcomes.error}
        cache.store(key, label, {})
    return outcomes


def _found(request: Request, values: Values[Any], aim: float) -> GameOutcomes:
    start = request.start
    tally, win, accuracy = request.rules.tally(start), values.win(start), values.accuracy(start)
    if not isinstance(values, ValueTable):
        estimate = cast("Estimate", values)
        sample = sampled(tally, partial(estimate.play, start), aim, estimate.played(start))
        return with_first_places(sample, win, accuracy.size)
    mean_turns = values.mean_turns(start) or 0
    if mean_turns > LONGEST:  # most games would be cut short
        raise StandOffError
    if not tally.solvable(mean_turns):
        sample = sampled(tally, partial(play_from_a_table, values, start, tally), aim)
        return with_first_places(sample, win, accuracy.size)

    own_graph = limits.as_played(request.rules.graph(start), request.seats)
    course = course_from(values, start, whole=own_graph.size == values.graph.size)
    outcomes = tally.solved(course, win)
    if accuracy.kind == "exact":
        return outcomes
    # A gap is what one turn can be off by, whereas an error is the whole game's.
    turns = len(course.lengths)
    of_the_solve = accuracy.size * (turns if accuracy.kind == "gap" else 1)
    return replace(outcomes, error=of_the_solve + course.unfollowed + _ROUNDING * turns)
