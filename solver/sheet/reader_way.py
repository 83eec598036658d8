"""A sheet's reader as a `Way`, which can be solved, estimated and simulated."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property

from solver.rules import Rules
from solver.rules.dice import Dice
from solver.sheet.habits import ShortRules
from solver.sheet.safeguard import Safeguard
from solver.sheet.tips import SheetReader
from solver.turn.policies import evaluate_steady
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.ways import Way

_MOVER = 0  # in a view, which lists everyone's lives from the mover on


def reader_way(name: str, rules: Rules, habits: ShortRules, safeguard: Safeguard | None) -> Way:
    def steady(policy: Callable[[Dice, int], Dice]) -> Way:
        keep = cache(policy)
        return Way(name, keep, lambda: evaluate_steady(rules, keep).distribution)

    usual = steady(habits)
    if safeguard is None:
        return usual
    on_lives = cache(lambda lives: steady(safeguard.policy(habits, lives)))

    def in_one_view(view: Sequence[int]) -> Way:
        own_lives = view[_MOVER]
        return on_lives(own_lives) if own_lives < safeguard.plenty else usual

    return replace(
        usual, tips=_SafeguardedTotals(rules, habits, safeguard), in_one_view=in_one_view
    )


class _SafeguardedTotals:
    """A way's `tips`: the chance of each total, which the safeguard ties to the mover's lives."""

    def __init__(self, rules: Rules, habits: ShortRules, safeguard: Safeguard) -> None:
        self._rules, self._habits, self._safeguard = rules, habits, safeguard

    def __repr__(self) -> str:
        """Part of `Way.key`, by which solved games are cached, so it must name the habits."""
        return f"safeguarded {self._habits!r}"

    def __call__(self, views: Ints) -> Floats:
        return self._reader.totals_on(views[:, _MOVER])

    @cached_property
    def _reader(self) -> SheetReader:
        return SheetReader(self._rules.turn, self._habits, self._safeguard)
