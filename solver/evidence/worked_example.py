"""The proof document's example: one turn of two dice, played for the total, from the solver."""

from fractions import Fraction

from solver.games.tricet.game import Tricet
from solver.output.data import Document
from solver.output.numbers import decimal, fraction
from solver.rules.dice import FACES
from solver.rules.table import State, state_after
from solver.turn.solution import solve_turn

_ROLL = (3, 5)


def worked_example() -> Document:
    rules = Tricet(dice=2)
    turn = solve_turn(rules, "sum")
    best = [[turn.advise((one, other))[0] for other in FACES] for one in FACES]
    row_sums = [sum((advice.value for advice in row), Fraction(0)) for row in best]
    return {
        "one_die": [_short(turn.values[State(1, banked)]) for banked in FACES],
        "roll": _ROLL,
        "keeps": [
            {
                "keep": advice.keep,
                "state": state_after(rules.turn, _ROLL, 0, advice.keep),
                "value": _short(advice.value),
            }
            for advice in turn.advise(_ROLL)
        ],
        "rolls": [
            [{"value": _short(advice.value), "both": len(advice.keep) == 2} for advice in row]
            for row in best
        ],
        "row_sums": list(map(_short, row_sums)),
        "sum": _short(sum(row_sums, Fraction(0))),
        "value": fraction(turn.value).split("/"),
        "decimal": decimal(turn.value),
    }


def _short(number: Fraction) -> str:
    """Exact, since every figure here is a whole number of halves."""
    assert (2 * number).denominator == 1
    return decimal(number, 0 if number.denominator == 1 else 1)
