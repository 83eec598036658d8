"""What reports say of Threes Away."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.output.data import Document, num
from solver.output.language import Language
from solver.output.numbers import Number, decimal
from solver.report.words import Words
from solver.turn.policies import evaluate_steady, text_advice
from solver.turn.solution import Turn, solve_turn

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution


class ThreesWords(Words):
    rules: ThreesRules
    table = ("Score", "Share")
    verdict = "the mover's share of the win is {}"

    def title(self, say: Language) -> str:
        return say(f"rules.{self.rules.mode}")

    def in_force(self, say: Language) -> list[str]:
        names = ["free_threes" if self.rules.free_threes else "forced_threes"]
        names += [f"moon_{self.rules.moon}"] * bool(self.rules.moon)
        if self.rules.ties == "replay":
            names.append("replay")
        return [say(f"rules.{name}", self.rules.sixes) for name in names]

    def standing(self, position: ThreesPosition, say: Language) -> str:
        rounds = say("position.rounds", position.rounds)
        words = say("position.seat", position.players, rounds=rounds, seat=position.seat)
        scores = say("position.scores", scores=", ".join(map(str, position.scores)))
        return f"{words} {scores}" if any(position.scores) else words

    def compared(self, turn: Turn[Fraction]) -> str:
        value = advised_value(turn)
        faces = "5s and 6s" if self.rules.turn.direction > 0 else "1s and 2s"
        verdict = f"{decimal(gap)} worse" if (gap := abs(value - turn.value)) else "just as good"
        return f"The rule text's advice, to keep {faces}, averages {decimal(value)}: {verdict}."

    def fields(self, turn: Turn[Any]) -> Document:
        return {} if turn.objective == "win" else {"text_advice": num(advised_value(turn))}

    def simple_play(self) -> list[tuple[str, str, dict[int, Fraction]]]:
        advised = evaluate_steady(self.rules, text_advice(self.rules))
        return [
            ("score", "for the mean score", solve_turn(self.rules).distribution),
            ("text_advice", "by the rule text's advice", advised.distribution),
        ]

    def meaning(self, totals: Sequence[int]) -> tuple[str, str]:
        if not self.rules.moon or self.rules.sixes not in totals:
            return super().meaning(totals)
        does = "wins" if self.rules.moon == "win" else f"scores {-self.rules.sixes}"
        return f"{self.rules.sixes} {does}", "cyan"

    def remark(self, game: "GameSolution[Any]", win: Sequence[Number]) -> str:
        fresh = not game.position.mover and len(set(game.position.standing)) == 1
        return (
            "Whoever wins the opening roll goes first and is worst off: the later seats know "
            "what they have to beat."
        ) * (fresh and min(win[1:]) - win[0] > 2 * game.accuracy.size)


def advised_value(turn: Turn[Fraction]) -> Fraction:
    return evaluate_steady(turn.rules, text_advice(turn.rules), turn.worths).value
