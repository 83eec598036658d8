"""The latest reply of each mover in some cycles, solved again only where it may have changed.

A reply depends on the rest of its cycle through one number x, the mover's chance if the turn
changes nothing, and its value is linear in x. So a reply that is best at two values of x is best
between them. We keep that range for each mover.

A reply is kept as the chance of each total that it gives, which is all that the others see of it.
"""

from functools import cache

import numpy as np

from solver.rules import Rules
from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.floating.batch import Batch, best_play
from solver.whole_game.floating.jit import compiled


class Movers:
    def __init__(self, batch: Batch) -> None:
        self._batch, count = batch, len(batch.positions)
        self.chances = np.tile(_first_guess(batch), (count, 1))  # of the totals
        self._known = np.tile([np.inf, -np.inf], (count, 1))  # the least and the most x

    def reply(self, rows: Ints, worths: Floats, x: Floats) -> tuple[Floats, Mask]:
        """For these rows of the batch: the value of the best reply, and whether it is a new one.

        `worths` is overwritten.
        """
        best, switched = np.empty(len(rows)), np.zeros(len(rows), bool)
        unknown = np.empty(len(rows), np.int64)
        count = _value_the_known(self.chances, self._known, rows, x, worths, best, unknown)
        asked = unknown[:count]
        replies, best[asked] = self._batch.reply(worths[:count])
        _record(self.chances, self._known, rows, x, asked, replies, switched)
        return best, switched


def _first_guess(batch: Batch) -> Floats:
    """Everyone plays for points; or if that would hardly ever end a game, to change something."""
    rules, stay = batch.game.rules, batch.arrays.stay
    if _for_points(rules) @ stay < 0.999:
        return _for_points(rules)
    return best_play(rules, 1 - stay[None, :]).chances


@cache
def _for_points(rules: Rules) -> Floats:
    """The distribution of one who has nothing at stake."""
    return best_play(rules, np.zeros((1, len(keep_table(rules.turn).totals)))).chances


@compiled
def _value_the_known(
    chances: Floats,
    known: Floats,
    rows: Ints,
    x: Floats,
    worths: Floats,
    best: Floats,
    unknown: Ints,
) -> int:
    """Fill in `best` where x is in the known range, and return how many items are outside it.

    Those are listed in `unknown`, and their worths are moved to the front for the kernel.
    """
    count = 0
    for item in range(len(rows)):
        row = rows[item]
        if known[row, 0] <= x[item] <= known[row, 1]:
            value = 0.0
            for total in range(worths.shape[1]):
                value += chances[row, total] * worths[item, total]
            best[item] = value
        else:
            for total in range(worths.shape[1]):
                worths[count, total] = worths[item, total]
            unknown[count] = item
            count += 1
    return count


@compiled
def _record(
    chances: Floats,
    known: Floats,
    rows: Ints,
    x: Floats,
    asked: Ints,
    replies: Floats,
    switched: Mask,
) -> None:
    for reply in range(len(asked)):
        item = asked[reply]
        row, differs = rows[item], False
        for total in range(replies.shape[1]):
            differs |= chances[row, total] != replies[reply, total]
            chances[row, total] = replies[reply, total]
        switched[item] = differs
        known[row, 0] = x[item] if differs else min(known[row, 0], x[item])
        known[row, 1] = x[item] if differs else max(known[row, 1], x[item])
