"""What the turn in one position does to everyone's lives. It all comes from `flow.py`."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from solver.games.tricet.flow import Flow, apply
from solver.games.tricet.rules import TricetRules
from solver.rules.base import Choice
from solver.whole_game.solution import GameSolution


class TurnEnd(NamedTuple):
    """Chances and means, over all the ways in which a turn may end."""

    out: list[Any]  # by player, from the mover
    any_victim_out: Any
    taken: Any  # lives, from the others
    healed: Any


class TurnEnds:
    def __init__(self, rules: TricetRules, game: GameSolution[Any]) -> None:
        self._rules = rules
        self._game = game
        self._lives = game.position.standing
        self._flow = Flow(rules, len(self._lives), rules.heal_cap or max(self._lives))
        self._after_slot = cache(self._carry_out)
        self.after_total = cache(self._with_best_choice)

    def after_choice(self, total: int, choice: Choice | None) -> TurnEnd:
        slots = self._flow.chances[self._rules.totals.index(total)][choice]
        return _mean([(chance, self._after_slot(slot)) for slot, chance in slots.items()])

    def after_totals(self, distribution: Mapping[int, Any]) -> TurnEnd:
        """In floating point if the distribution is."""
        return _mean([(p, self.after_total(total)) for total, p in distribution.items() if p])

    def _with_best_choice(self, total: int) -> TurnEnd:
        if not self._rules.offers_a_choice(total):
            return self.after_choice(total, None)
        ranked = self._game.choices(total)
        if ranked[0].weight is None:
            return self.after_choice(total, ranked[0].as_choice)
        played = [option for option in ranked if option.weight]
        return _mean([(one.weight, self.after_choice(total, one.as_choice)) for one in played])

    def _carry_out(self, slot: int) -> TurnEnd:
        own, *others = self._lives
        lives = np.array(self._lives)
        apply(lives, len(lives), *self._flow.changes[slot], self._flow.slots.most_lives)
        own_after, *others_after = lives.tolist()
        return TurnEnd(
            out=[Fraction(left == 0) for left in (own_after, *others_after)],
            any_victim_out=Fraction(0 in others_after),
            taken=Fraction(sum(others) - sum(others_after)),
            healed=Fraction(max(own_after - own, 0)),
        )


def _mean(ends: list[tuple[Any, TurnEnd]]) -> TurnEnd:
    """Each end comes with its chance."""
    chances = [chance for chance, _ in ends]

    def mean(figures: Any) -> Any:
        if len(set(figures)) == 1:  # so that what is certain stays so in floating point
            return figures[0] if isinstance(chances[0], Fraction) else float(figures[0])
        return sum(chance * figure for chance, figure in zip(chances, figures, strict=True))

    outs, any_victim_out, taken, healed = zip(*(end for _, end in ends), strict=True)
    by_player = zip(*outs, strict=True)
    return TurnEnd(list(map(mean, by_player)), mean(any_victim_out), mean(taken), mean(healed))
