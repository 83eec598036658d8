"""Starting lives that level the seats. One seat keeps the lives given, and the others may get more.

The search starts with everyone level, and moves a life or two at a time for as long as the chances
come closer to even. It asks the game for its quick guesses, which in a solved game are the
true chances.

In an estimated game, playing a position out takes seconds. But the guide's quick guesses err alike
in positions that lie close. So we play one out, take the guesses' error there to hold all round it,
and search on the corrected guesses; then play out what that finds, and search again from there.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

from solver.errors import InputError
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.report.fair import GameFrom, furthest_from_even
from solver.rules import limits
from solver.whole_game.solution import GameSolution

Lives = tuple[int, ...]

_HEADROOM = 3  # lives above the most given, in the first game that is solved for the search
_SEARCHES = 2  # from played-out positions


def fair_game(rules: TricetRules, given: Lives, game_from: GameFrom) -> GameSolution[Any]:
    limit = rules.heal_cap or limits.LIVES
    if min(given) == limit:
        cure = "give fewer --lives" + (" or a higher --heal-cap" if rules.heal_cap else "")
        raise InputError(f"--fair adds lives, but no one may have over {limit}: {cure}")
    headroom = _HEADROOM
    while True:
        ceiling = max(min(max(given) + headroom, limit), max(given))
        search = _FairSearch(game_from(TricetPosition([ceiling] * len(given))), given, limit)
        found = search.best()
        if not search.needs_a_larger_game(found.position.standing):
            return found
        headroom *= 2


class _FairSearch:
    def __init__(self, game: GameSolution[Any], given: Lives, limit: int) -> None:
        self._game = game
        self._given = given
        self._limit = limit
        self._guess = cache(lambda lives: game.values.guess(TricetPosition(lives)))

    def best(self) -> GameSolution[Any]:
        if not self._game.estimated:
            return self._fairest()
        # An estimate may advise only a change that does more than its own error could explain.
        given = self._game.at(TricetPosition(self._given))
        to_beat = furthest_from_even(given.win) - given.accuracy.doubt
        if to_beat <= 0:
            return given
        fairest = self._fairest()
        return fairest if furthest_from_even(fairest.win) < to_beat else given

    def _fairest(self) -> GameSolution[Any]:
        lives = (max(self._given),) * len(self._given)
        tried = {lives: self._game.at(TricetPosition(lives))}
        for _ in range(_SEARCHES):
            lives = self._searched_from(lives, tried[lives].win)
            if lives in tried:
                break
            tried[lives] = self._game.at(TricetPosition(lives))
        return min(tried.values(), key=lambda game: furthest_from_even(game.win))

    def needs_a_larger_game(self, lives: Lives) -> bool:
        """Whether the search may have stopped only because the game ends here."""
        one_more = [min(one + 1, self._limit) for one in lives]
        return not self._game.values.covers(TricetPosition(one_more))

    def _searched_from(self, start: Lives, win: Sequence[float]) -> Lives:
        errors = [chance - guess for chance, guess in zip(win, self._guess(start), strict=True)]

        def corrected(lives: Lives) -> list[float]:
            return [guess + error for guess, error in zip(self._guess(lives), errors, strict=True)]

        # The sum of squares feels every seat, so it does not stall where two are equally far off.
        close = self._descend(start, lambda lives: _squares_from_even(corrected(lives)))
        return self._descend(close, lambda lives: furthest_from_even(corrected(lives)))

    def _descend(self, lives: Lives, unevenness: Callable[[Lives], float]) -> Lives:
        while True:
            best = min([lives, *filter(self._allowed, _neighbours(lives))], key=unevenness)
            if best == lives:
                return lives
            lives = best

    def _allowed(self, lives: Lives) -> bool:
        extra = [one - least for one, least in zip(lives, self._given, strict=True)]
        if min(extra) != 0 or max(lives) > self._limit:
            return False
        return self._game.values.covers(TricetPosition(lives))


def _neighbours(lives: Lives) -> Iterator[Lives]:
    """A life more or less for one seat, for two, or for all but one."""
    seats = range(len(lives))
    changes = [{seat: step} for seat in seats for step in (1, -1)]
    for one, other in combinations(seats, 2):
        changes += [{one: a, other: b} for a, b in product((1, -1), repeat=2)]
    for spared, step in product(seats, (1, -1)):
        changes.append({seat: step for seat in seats if seat != spared})
    for change in changes:
        yield tuple(lives[seat] + change.get(seat, 0) for seat in seats)


def _squares_from_even(win: Sequence[float]) -> float:
    return sum((chance - 1 / len(win)) ** 2 for chance in win)
