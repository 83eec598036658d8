"""Any way of playing a turn, evaluated exactly."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TypeVar

from solver.errors import InputError
from solver.output.numbers import decimal
from solver.output.view import Shown, View, chart_of_totals
from solver.rules import Rules, arguments
from solver.rules.base import checked_rules
from solver.rules.dice import Dice, as_dice, rolls, spell
from solver.rules.table import State, keep_table, state_after
from solver.turn.objectives import Payoff, objective_for
from solver.turn.solution import KeepRow

Policy = Callable[[Dice, int], Iterable[int]]  # from a roll and the points banked to a keep
Asked = TypeVar("Asked")

_TURNS_AGAIN = 1000


@dataclass(frozen=True, repr=False)
class Evaluation(Shown):
    """What a policy achieves."""

    value: Fraction
    distribution: dict[int, Fraction]  # the chance of each final total
    reach: dict[State, Fraction]  # the chance of passing through each state that it reaches

    def _view(self) -> View:
        return chart_of_totals(f"Evaluation of a policy: {decimal(self.value)}", self.distribution)


def checked_policy(policy: Policy) -> Callable[[Dice, int], Dice]:
    """A caller's policy, with its keeps as dice."""
    arguments.function("policy", policy, "such as solve_turn(rules).keep")
    return lambda roll, banked: as_dice(policy(roll, banked), "the keep of a policy")


def asked_again(chances: Mapping[Asked, float]) -> Iterator[Asked]:
    """To find out whether answers vary: every question once more, and the likely ones often."""
    for question, chance in reversed(list(chances.items())):
        yield from [question] * (1 + int(_TURNS_AGAIN * chance))


def evaluate(rules: Rules, policy: Policy, objective: str | Payoff | None = None) -> Evaluation:
    """The exact value of a policy, which is asked repeatedly and must not vary its answers."""
    worths, ask = objective_for(rules, objective).worths, checked_policy(policy)
    answers: dict[tuple[Dice, int], Dice] = {}

    def steady(roll: Dice, banked: int) -> Dice:
        keep = ask(roll, banked)
        first = answers.setdefault((roll, banked), keep)
        if keep != first:
            raise InputError(
                f"the policy varies, so it has no exact value: from {spell(roll)} with {banked} "
                f"banked it kept {spell(first)}, and then {spell(keep) or 'nothing'}; "
                "verify_policy estimates such a policy"
            )
        return keep

    found = evaluate_steady(rules, steady, worths)
    one_throw = {state: float(chance) / 6**state.dice for state, chance in found.reach.items()}
    chances = {
        (roll, banked): one_throw[State(len(roll), banked)] * rolls(len(roll))[roll]
        for roll, banked in answers
    }
    for question in asked_again(chances):
        steady(*question)
    return found


def evaluate_steady(
    rules: Rules, policy: Policy, objective: str | Payoff | None = None
) -> Evaluation:
    """`evaluate` for a policy of our own, which need be asked only once."""
    worths, policy = objective_for(rules, objective).worths, checked_policy(policy)
    turn = rules.turn
    table = keep_table(turn)
    # The same few keeps are made whatever is banked.
    objection_to, score, state_at = cache(turn.objection), cache(turn.score), cache(State)
    ways: Counter[State] = Counter({table.states[-1]: table.denominator})
    for state in reversed(table.states[len(table.totals) :]):
        one_way = ways[state] // 6**state.dice
        if not one_way:
            continue
        for roll, count in rolls(state.dice).items():
            keep = policy(roll, state.banked)
            if objection := objection_to(roll, keep):
                raise InputError(
                    f"the policy keeps {spell(keep) or 'nothing'} from {spell(roll)} "
                    f"with {state.banked} banked, but {objection}"
                )
            ways[state_at(state.dice - len(keep), state.banked + score(keep))] += one_way * count
    reach = {state: Fraction(count, table.denominator) for state, count in ways.items()}
    return _evaluation(reach, worths)


def at_random(rules: Rules, objective: str | Payoff | None = None) -> Evaluation:
    """Of a player who makes every legal keep equally often."""
    worths, turn = objective_for(rules, objective).worths, rules.turn
    table = keep_table(turn)
    reach: dict[State, Fraction] = defaultdict(Fraction, {table.states[-1]: Fraction(1)})
    for dice in range(turn.dice, 0, -1):
        moves: dict[tuple[int, int], Fraction] = defaultdict(Fraction)  # by dice kept and points
        for roll, ways in rolls(dice).items():
            keeps = turn.legal_keeps(roll)
            for keep in keeps:
                moves[len(keep), turn.score(keep)] += Fraction(ways, 6**dice * len(keeps))
        for state in [state for state in reach if state.dice == dice]:
            for (kept, points), chance in moves.items():
                reach[State(dice - kept, state.banked + points)] += reach[state] * chance
    return _evaluation(dict(reach), worths)


def _evaluation(reach: dict[State, Fraction], worths: Mapping[int, Fraction]) -> Evaluation:
    distribution = {total: reach.get(State(0, total), Fraction(0)) for total in worths}
    value = sum((chance * worths[total] for total, chance in distribution.items()), Fraction(0))
    return Evaluation(value, distribution, reach)


def policy_rows(rules: Rules, policy: Policy, worths: Payoff) -> list[KeepRow[Fraction]]:
    """A policy as a table for every state that legal play can reach, with its own values."""
    table = keep_table(rules.turn)
    values = {State(0, total): Fraction(worth) for total, worth in worths.items()}
    rows = []
    for dice, banked in table.states[len(table.totals) :]:
        mean = Fraction(0)
        for roll, ways in rolls(dice).items():
            keep = as_dice(policy(roll, banked))
            value = values[state_after(table.rules, roll, banked, keep)]
            rows.append(KeepRow(dice, banked, roll, keep, value))
            mean += value * ways
        values[State(dice, banked)] = mean / 6**dice
    return sorted(rows, key=lambda row: -row.dice)


def text_advice(rules: Rules) -> Policy:
    """The advice of the Threes Away rule text, as a policy for either game.

    Keep the 3s that must be kept and the good faces: 5s and 6s when playing high, anything worth
    2 or less when playing low. With none of those, keep the single best die. Where only one face
    may be kept, keep the best that is allowed.
    """
    turn = checked_rules(rules).turn

    def merit(face: int) -> int:
        return turn.direction * turn.points[face - 1]

    good = 5 if turn.direction > 0 else -2  # the least merit of a face that is kept

    def policy(roll: Dice, banked: int) -> Dice:
        roll = as_dice(roll, "roll")
        if turn.one_face:
            return max(turn.legal_keeps(roll), key=lambda keep: merit(keep[0]))
        wanted = tuple(face for face in roll if face in turn.forced or merit(face) >= good)
        return wanted or (max(roll, key=merit),)

    return policy
