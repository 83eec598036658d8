"""The best response to the `margin` policy at 30 lives, beside Storm's. They must agree.

Storm is given every advantage: the fixed player's turn and each steal are single steps, and only
keeps of the highest dice are offered, which is enough here because more is always better.
"""

import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import best, once, print_table

from solver import Tricet, solve_turn, swing
from solver.rules.dice import rolls

OURS = """
import solver
rules = solver.Tricet()
print(1 - solver.solve_game(rules).against_best_response(solver.solve_turn(rules).keep)[1])
"""
STORM = """
import sys, stormpy
program = stormpy.parse_prism_program(sys.argv[1])
(formula,) = stormpy.parse_properties("Pmax=? [ F theirs=0 ]", program)
model = stormpy.build_model(program, [formula])
result = stormpy.model_checking(model, formula, only_initial_states=True)
print(result.get_value(model.initial_states[0]))
"""


def model() -> str:
    rules, dice = Tricet(), range(1, 7)
    cleared = " & ".join(f"(d{die}'=0)" for die in dice)

    def step(chances: dict[int, Fraction], roller: str, victim: str, then: str) -> str:
        hurt = {n: roller if n < 0 else victim for n, chance in chances.items() if chance}
        return " + ".join(
            f"{float(chances[n])!r} : ({who}'=max(0,{who}-{abs(n)})) & {then}"
            for n, who in hurt.items()
        )

    lines = ["mdp", "formula on = mine>0 & theirs>0;", "module game"]
    lines += ["mine : [0..30] init 30;", "theirs : [0..30] init 30;"]
    lines += ["hand : [-1..6] init 6;", "banked : [0..36];", *(f"d{die} : [0..6];" for die in dice)]
    for hand in dice:
        throws = " + ".join(
            f"{ways}/{6**hand} : " + " & ".join(f"(d{n}'={f})" for n, f in enumerate(roll[::-1], 1))
            for roll, ways in rolls(hand).items()
        )
        points = "+".join(f"d{die}" for die in range(1, hand + 1))
        lines.append(f"[] on & hand={hand} & d1=0 -> {throws};")
        lines.append(
            f"[] d{hand}>0 -> (hand'=hand-{hand}) & (banked'=banked+{points}) & {cleared};"
        )
    for total in range(6, 37):
        result = step(
            swing(rules, {total: Fraction(1)}), "mine", "theirs", "(hand'=-1) & (banked'=0)"
        )
        lines.append(f"[] hand=0 & banked={total} -> {result};")
    reply = step(swing(rules, solve_turn(rules).distribution), "theirs", "mine", "(hand'=6)")
    return "\n".join([*lines, f"[] on & hand=-1 -> {reply};", "[] !on -> true;", "endmodule"])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "response.prism")).write_text(model())
        costs = {
            "this solver": best([sys.executable, "-c", OURS], 3),
            "Storm": once([sys.executable, "-c", STORM, str(path)]),
        }
    ours, storm = (float(cost.output.split()[-1]) for cost in costs.values())
    if abs(ours - storm) > 1e-4:
        sys.exit(f"they disagree: {ours} and {storm}")
    rows = [
        [
            name,
            f"{float(cost.output.split()[-1]):.9f}",
            f"{cost.seconds:.1f} s",
            f"{cost.seconds / costs['this solver'].seconds:.0f}",
            f"{cost.megabytes:,.0f} MB",
        ]
        for name, cost in costs.items()
    ]
    print_table(["Program", "The responder wins", "Process", "× ours", "Memory"], rows)
