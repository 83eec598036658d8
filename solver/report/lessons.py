"""Telling rolls: where the obvious keep is most often and most badly wrong."""

from dataclasses import dataclass
from typing import Generic

from solver.rules.dice import Dice, rolls
from solver.rules.table import state_after
from solver.turn.advice import N
from solver.turn.policies import text_advice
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
    rules, values = turn.rules.turn, turn.all_values
    found: list[Lesson[N]] = []
    for dice in range(rules.dice, 0, -1):
        state = max((s for s in turn.values if s.dice == dice), key=turn.reach.__getitem__)
        if not turn.reach[state] or (dice == 1 and found):
            continue
        banked = state.banked
        regrets = {}
        for roll, ways in rolls(dice).items():
            best, other = (
                float(values[state_after(rules, roll, banked, keep)])
                for keep in (turn.keep(roll, banked), tuple(obvious(roll, banked)))
            )
            regrets[roll] = (round(ways * abs(best - other), 9), ways, roll)
        roll = max(regrets.values())[2]
        advice = turn.advise(roll, banked)
        worse = [option for option in advice if option.loss]
        rival = next((o for o in worse if o.keep == obvious(roll, banked)), None)
        rival = rival or (worse[0] if worse else None)
        tempting = rival.keep if rival else None
        found.append(Lesson(roll, banked, advice[0].keep, tempting, (rival or advice[0]).loss))
        if len(found) == _LESSONS:
            break
    return found
