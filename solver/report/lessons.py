"""Telling rolls: where the obvious keep is most often and most badly wrong."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from solver.rules.dice import Dice, rolls
from solver.rules.table import State, keep_table
from solver.turn.advice import Advice, N
from solver.turn.policies import Policy, text_advice
from solver.turn.solution import Turn

_LESSONS = 5


@dataclass(frozen=True)
class Lesson(Generic[N]):
    roll: Dice
    banked: int
    keep: Dice
    tempting: Dice | None  # the obvious keep, or else the next best; None if there is no worse one
    cost: N


def lessons(turn: Turn[N]) -> list[Lesson[N]]:
    """One roll for each of the first few hand sizes, from the likeliest state of that size."""
    obvious = text_advice(turn.rules)
    found: list[Lesson[N]] = []
    for dice in range(turn.rules.dice, 0, -1):
        state = max((s for s in turn.values if s.dice == dice), key=turn.reach.__getitem__)
        nothing_to_choose = dice == 1 and len(found) > 0
        if not turn.reach[state] or nothing_to_choose:
            continue
        roll = _most_telling_roll(turn, obvious, state)
        found.append(_lesson(turn, roll, state.banked, tuple(obvious(roll, state.banked))))
        if len(found) == _LESSONS:
            break
    return found


def _most_telling_roll(turn: Turn[N], obvious: Policy, state: State) -> Dice:
    """That on which the obvious keep loses most, counting how often it is rolled."""
    rules = turn.rules.turn
    number = keep_table(rules).number[state]
    best_keeps = turn.played.keeps(number)  # all at once, which is far quicker than `turn.keep`

    @cache
    def value(keep: Dice) -> float:
        return float(
            turn.all_values[State(state.dice - len(keep), state.banked + rules.score(keep))]
        )

    ranked = []
    for roll, ways in rolls(state.dice).items():
        loss = abs(value(best_keeps[roll].dice) - value(tuple(obvious(roll, state.banked))))
        ranked.append((round(ways * loss, 9), ways, roll))
    _, _, roll = max(ranked)
    return roll


def _lesson(turn: Turn[N], roll: Dice, banked: int, obvious_keep: Dice) -> Lesson[N]:
    ranked: list[Advice[Any]] = turn.advise(roll, banked)
    best, *others = ranked
    worse = [option for option in others if option.loss]
    if not worse:
        return Lesson(roll, banked, best.keep, None, best.loss)
    obvious = [option for option in worse if option.keep == obvious_keep]
    rival = obvious[0] if obvious else worse[0]
    return Lesson(roll, banked, best.keep, rival.keep, rival.loss)
