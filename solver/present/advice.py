"""What `solve advise` prints."""

from collections.abc import Sequence
from typing import Generic

from solver.present import text
from solver.present.answer import Answer
from solver.present.data import Document, Table, heading, num
from solver.present.numbers import decimal
from solver.present.rules import in_force
from solver.rules.dice import Dice, count_dice, spell
from solver.turn.solution import Advice, N, Turn

VALUE_IS = {
    "margin": "the mean of lives taken minus lives lost",
    "sum": "the mean total",
    "reach": "the chance of losing no life",
    "exceed": "the chance of passing the target",
    "safe": "the mean loss of lives",
    "score": "the mean score",
    "payoff": "the mean payoff",
}


class KeepAdvice(Answer, Generic[N]):
    def __init__(self, turn: Turn[N], roll: Dice, banked: int | None) -> None:
        self.turn: Turn[N] = turn
        self.roll = roll
        self.banked = 0 if banked is None and len(roll) == turn.rules.dice else banked
        self.keeps: Sequence[Advice[N]] = turn.advise(roll, banked)

    def text(self) -> str:
        best = [spell(advice.keep) for advice in self.keeps if not advice.loss]
        banked = f" with {self.banked} banked" if self.banked else ""
        verdict = f"keep {best[0]}."
        if len(best) > 1:
            verdict += f" Just as good: {', '.join(best[1:4])}{', …' if best[4:] else '.'}"
        scope = "." if self.banked is not None else f" of these {count_dice(len(self.roll))} alone."
        rows = [
            [
                spell(advice.keep),
                decimal(advice.value),
                decimal(advice.loss) if advice.loss else "best",
            ]
            for advice in self.keeps
        ]
        return text.page(
            in_force(self.turn.rules),
            text.headline(f"From {spell(self.roll)}{banked}, {verdict}"),
            text.columns(["Keep", "Value", "Loss"], rows, "<>>"),
            text.paragraph(f"Value is {VALUE_IS[self.turn.objective]}{scope}"),
        )

    def document(self) -> Document:
        return heading(self.turn.rules) | {
            "objective": self.turn.objective,
            "roll": self.roll,
            "banked": self.banked,
            "keeps": [
                {"keep": advice.keep, "value": num(advice.value), "loss": num(advice.loss)}
                for advice in self.keeps
            ],
        }

    def table(self) -> Table:
        rows = [(advice.keep, advice.value, advice.loss) for advice in self.keeps]
        return Table(["keep", "value", "loss"], rows)
