"""The turn in the PRISM language, for a model checker to solve.

The models state the rules and throw one die at a time, so they take over none of our counting.
PRISM wants every update in range even from states that cannot occur; `possible` shuts those out.
"""

from dataclasses import dataclass
from fractions import Fraction

from solver.rules.dice import FACES
from solver.rules.turn import TurnRules
from solver.turn.objectives import Objective


@dataclass(frozen=True)
class Model:
    source: str
    properties: dict[str, str]  # formulas by name

    @property
    def property_file(self) -> str:
        return "".join(f'"{name}": {formula};\n' for name, formula in self.properties.items())


def turn_model(rules: TurnRules, goal: Objective, *, negative: bool = True) -> Model:
    """The turn as a Markov decision process; `negative` is whether a reward may be.

    PRISM before 4.10 refuses a model with a negative reward, even one that no property uses.
    """
    dice = rules.dice
    showing = " + ".join(f"c{face}" for face in FACES)
    cleared = " & ".join(f"(c{face}'=0)" for face in FACES)
    throws = " +\n      ".join(f"1/6 : (c{f}'=c{f}+1) & (hand'=hand-1)" for f in FACES)
    keeps = []
    for face, points in zip(FACES, rules.points, strict=True):
        guard = f"possible & hand=0 & c{face}>0"
        if rules.one_face:
            guard += " & !kept" + "".join(f" & c{f}=0" for f in rules.forced if f != face)
            update = f"(c{face}'=0) & (banked'=banked+{points}*c{face})"
        else:
            update = f"(c{face}'=c{face}-1) & (banked'=banked+{points})"
        keeps.append(f"  [keep{face}] {guard} -> {update} & (kept'=true);")
    unforced = "".join(f" & c{face}=0" for face in rules.forced)
    best = "max" if goal.sense > 0 else "min"
    lines = [
        "mdp",
        "",
        f"formula showing = {showing};",
        f"formula possible = banked + 6*(hand+showing) <= {6 * dice};",
        "",
        "module turn",
        f"  hand : [0..{dice}] init {dice}; // dice still to throw in this roll",
        *(f"  c{face} : [0..{dice}] init 0; // {face}s on the table" for face in FACES),
        f"  banked : [0..{6 * dice}] init 0;",
        "  kept : bool init false; // whether a die of this roll has been set aside",
        "  over : bool init false;",
        "",
        f"  [throw] possible & hand>0 ->\n      {throws};",
        *keeps,
        f"  [again] possible & hand=0 & kept & showing>0{unforced} ->",
        f"      (hand'=showing) & (kept'=false) & {cleared};",
        "  [count] hand=0 & showing=0 & !over -> (over'=true);",
        "  [] over -> true;",
        "endmodule",
        "",
        'label "over" = over;',
    ]
    properties, lowest = {}, min(goal.worths.values())
    if negative or lowest >= 0:
        lines += ["", *_rewards("worth", goal.worths)]
        properties["value"] = f'R{{"worth"}}{best}=? [ F "over" ]'
    if lowest < 0:
        lines += ["", f"// Every worth plus {-lowest}, so take {-lowest} from raised_value."]
        lines += _rewards("raised", {total: worth - lowest for total, worth in goal.worths.items()})
        properties["raised_value"] = f'R{{"raised"}}{best}=? [ F "over" ]'
    return Model("\n".join(lines) + "\n", properties)


def _rewards(name: str, worths: dict[int, Fraction]) -> list[str]:
    items = [f"  [count] banked={total} : {_number(worth)};" for total, worth in worths.items()]
    return [f'rewards "{name}"', *items, "endrewards"]


def _number(number: Fraction) -> str:
    # Whole-number literals overflow; a checker in exact mode reads decimal ones exactly.
    if number.denominator == 1 and abs(number) < 2**31:
        return str(number)
    return f"{number.numerator}.0/{number.denominator}.0"
