"""The line that overrules all others: never make a keep that is sure to put you out.

Its reader keeps one die instead, the best that leaves a chance. If any keep leaves one, so does
each of its dice alone, as the rest could fall the same again. So this holds under any rules.
"""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from solver.rules.dice import FACES, Dice
from solver.rules.table import State, keep_table, state_after
from solver.rules.turn import TurnRules
from solver.sheet.decisions import NO_KEEP, Decisions
from solver.sheet.habits import ShortRules, best_first, one_of
from solver.whole_game.arrays import Ints


class Safeguard:
    def __init__(self, rules: TurnRules, losses: Mapping[int, int]) -> None:
        """`losses` has the lives that each total costs the roller."""
        self._rules = rules
        self.plenty = max(losses.values()) + 1  # with so many lives, no turn puts anyone out
        self._least_loss = {State(0, total): loss for total, loss in losses.items()}
        unfinished = (state for state in keep_table(rules).states if state.dice)
        for dice, banked in sorted(unfinished):  # fewest dice first, as each needs those after it
            following = (State(dice - 1, banked + points) for points in rules.points)
            self._least_loss[State(dice, banked)] = min(
                map(self._least_loss.__getitem__, following)
            )

    def policy(self, habits: ShortRules, lives: int) -> Callable[[Dice, int], Dice]:
        """Of someone with so many lives, who otherwise follows these habits."""

        def leaves_a_chance(roll: Dice, banked: int, keep: Dice) -> bool:
            return self._least_loss[state_after(self._rules, roll, banked, keep)] < lives

        def keep(roll: Dice, banked: int) -> Dice:
            usual = habits(roll, banked)
            if leaves_a_chance(roll, banked, usual):
                return usual
            faces = best_first(habits.deciding(roll, banked).rules)
            others = (one_of(self._rules, face, roll) for face in faces if face in roll)
            return next((one for one in others if leaves_a_chance(roll, banked, one)), usual)

        return keep

    def on_rows(self, rows: Decisions, habits: ShortRules) -> Callable[[Ints], list[Ints]]:
        """`policy` for all rows at once.

        The function takes the state that each row's usual keep leads to. It gives one such array
        for a reader on 1 life, one for 2 lives, and so on up to `plenty`.
        """
        least_loss = np.array([self._least_loss[state] for state in rows.table.states])
        rising = [rows.keeping(partial(one_of, self._rules, face)).after for face in FACES]
        goes_high = [habits.deciding(*asked).rules.direction > 0 for asked in rows.asked()]
        worst_first = np.where(goes_high, rising, rising[::-1])

        def guarded(after: Ints, lives: int) -> Ints:
            instead = after
            for single in worst_first:  # so that the best has the last word
                leaves_a_chance = (single != NO_KEEP) & (least_loss[single] < lives)
                instead = np.where(leaves_a_chance, single, instead)
            return np.where(least_loss[after] < lives, after, instead)

        return lambda after: [guarded(after, lives) for lives in range(1, self.plenty + 1)]
