"""What a turn is played for: a worth for each final total."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from solver.errors import InputError
from solver.rules import Rules, arguments
from solver.rules.base import checked_rules
from solver.rules.goals import Unit
from solver.rules.table import keep_table

Payoff = Mapping[int, Fraction | int]  # the worth of each total

_LARGEST_WORTH = 10**100  # results are also shown as floats, which must not overflow


@dataclass(frozen=True)
class Objective:
    name: str
    unit: Unit
    worths: dict[int, Fraction]  # by total, ascending
    sense: int = 1  # 1 to maximise the mean worth, -1 to minimise it
    denominator: int = 1  # of all the worths, where they are given as numerators
    # Whether points already banked add to every value alike, and so change no advice.
    ignores_banked: bool = False


def objective_for(rules: Rules, objective: str | Payoff | None = None) -> Objective:
    """The objective of that name, the game's default for None, or a table of payoffs."""
    turn = checked_rules(rules).turn
    totals, known = keep_table(turn).totals, rules.goals()
    if isinstance(objective, Mapping):
        payoff = arguments.by_total("objective", objective)
        return Objective("payoff", "payoff", _checked_payoff(payoff, totals))
    name = rules.default_goal() if objective is None else objective
    if not isinstance(name, str) or name not in known:
        raise InputError(
            f"{name!r} is no objective for a turn of {rules.game}: choose from {', '.join(known)}"
        )
    unit, worth, sense = known[name]
    if worth:
        return Objective(name, unit, {t: Fraction(worth(rules, t)) for t in totals}, sense)
    points = {total: Fraction(turn.counted(total)) for total in totals}
    return Objective(name, unit, points, turn.direction, ignores_banked=not turn.recounted)


def _checked_payoff(payoff: dict[int, Fraction], totals: list[int]) -> dict[int, Fraction]:
    if missing := [total for total in totals if total not in payoff]:
        raise InputError(
            f"a payoff needs every total from {totals[0]} to {totals[-1]}, "
            f"but has none for {', '.join(map(str, missing))}"
        )
    if impossible := [total for total in payoff if total not in totals]:
        raise InputError(f"the payoff has a total that the dice cannot make: {impossible[0]!r}")
    if vast := [total for total in totals if abs(payoff[total]) > _LARGEST_WORTH]:
        raise InputError(f"the payoff of {vast[0]} is past the limit of 1e100")
    return {total: payoff[total] for total in totals}
