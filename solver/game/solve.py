"""From a question about a whole game to a solved table: the cache, the limits, the two solvers."""

import time
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from math import ceil

from solver.errors import SlowError
from solver.game import budget, cache
from solver.game.graph import Game, WholeGame
from solver.game.solved import Progress, Solved, SolvedExactly
from solver.game.versus import Versus
from solver.rules import Rules
from solver.rules.positions import Position


@dataclass(frozen=True)
class Request:
    rules: Rules
    start: Position
    exact: bool
    cached: bool
    progress: Progress | None
    patience: float | None = None  # seconds
    fixed: tuple[Fraction, ...] | None = None  # the distribution of a policy to reply to


def solved_game(request: Request) -> tuple[WholeGame, Solved | SolvedExactly]:
    """A solved game that includes the position asked for; a larger one, if the cache has it."""
    rules, start = request.rules, request.start
    budget.check_limits(rules, start, exact=request.exact)
    key = cache.key_of(rules, request.exact, request.fixed)

    def game_of(label: cache.Label) -> WholeGame:
        return budget.game_from(rules, type(start)(**label))

    def suits(label: cache.Label) -> bool:
        # The error bound of a game for two is worked out only when two are playing.
        game = game_of(label)
        return game.number(start) is not None and (game.players == 2) == (start.players == 2)

    if request.cached and (found := cache.load(key, suits)):
        return game_of(found[0]), (SolvedExactly if request.exact else Solved)(**found[1])

    game = budget.game_from(rules, start)
    if request.patience is not None:
        _check_wait(budget.seconds(game, exact=request.exact), request.patience)
    budget.check_memory(game)
    solved = _solve(Versus(game, list(request.fixed)) if request.fixed else game, request)
    if request.cached:
        cache.store(key, asdict(start), solved._asdict())
    return game, solved


def _check_wait(seconds: float, patience: float) -> None:
    if seconds > patience:
        minutes = ceil(seconds / 60)
        raise SlowError(f"this game is not solved yet, and would take about {minutes} minutes")


def _solve(game: Game, request: Request) -> Solved | SolvedExactly:
    started = time.monotonic()

    def progress(done: float) -> None:
        if request.progress:
            request.progress(done)
        # Some rules need far more mixing than the estimate knows of.
        if (
            request.patience is not None
            and (spent := time.monotonic() - started) > request.patience
        ):
            _check_wait(spent / max(done, 0.01), 1.25 * request.patience)

    if not request.exact:
        from solver.game.floating import solve_floating

        return solve_floating(game, progress)

    from solver.game.exact import solve_in_fractions

    hint = None
    if game.has_cycles:
        # Through the cache where it can, since a report goes on to ask for the same.
        asked = replace(request, exact=False, progress=None)
        known, rough = solved_game(asked)
        if known.size * (2 if game.fixed else 1) != game.size:
            rough = _solve(game, asked)
        assert isinstance(rough, Solved)
        hint = rough.values
    return solve_in_fractions(game, hint, progress)
