"""What reports and advice say of Threes Away."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.output.data import Document, num
from solver.output.language import Language
from solver.output.numbers import Number
from solver.report.prospects import (
    Distribution,
    Prospects,
    chances_by_sign,
    good_and_bad,
    mean_prospects,
    named_chances,
)
from solver.report.words import Colour, Words
from solver.rules import Position
from solver.turn.policies import evaluate_steady, text_advice
from solver.turn.solution import Turn


class ThreesWords(Words):
    rules: ThreesRules

    def title(self, say: Language) -> str:
        return say(f"title.{self.rules.mode}")

    def report_title(self, say: Language) -> str:
        return say(f"title.{self.rules.mode}_report", dice=say("rules.dice", self.rules.dice))

    def in_force(self, say: Language) -> list[str]:
        names = ["free_threes" if self.rules.free_threes else "forced_threes"]
        if self.rules.moon:
            names.append(f"moon_{self.rules.moon}")
        if self.rules.ties == "replay":
            names.append("replay")
        if self.rules.starter == "rotates":
            names.append("rotates")
        return [say(f"rules.{name}", self.rules.sixes) for name in names]

    def notes(self, say: Language) -> list[str]:
        return [say(f"note.{self.rules.mode}")]

    def standing(self, position: ThreesPosition, say: Language, *, opening: bool = False) -> str:
        rounds = say("position.opening") if opening else say("position.rounds", position.rounds)
        words = say("position.seat", position.players, rounds=rounds, seat=position.seat)
        if not any(position.scores):
            return words
        return f"{words} {say('position.scores', scores=', '.join(map(str, position.scores)))}"

    def compared(self, turn: Turn[Fraction], say: Language) -> str:
        value = advised_value(turn)
        gap = abs(value - turn.value)
        verdict = say("threes.worse", say.decimal(gap)) if gap else say("threes.as_good")
        faces = say(f"threes.faces_{self.rules.mode}")
        return say("threes.advice", say.decimal(value), faces=faces, verdict=verdict)

    def fields(self, turn: Turn[Any]) -> Document:
        return {} if turn.objective == "win" else {"text_advice": num(advised_value(turn))}

    def simple_play(self) -> dict[str, str]:
        return {"score": "score", "text_advice": "obvious"}

    def meaning(self, totals: Sequence[int], say: Language) -> tuple[str, Colour]:
        if self.rules.moon and self.rules.sixes in totals:
            return say(f"threes.moon_{self.rules.moon}", self.rules.sixes), "cyan"
        return super().meaning(totals, say)

    def remark(self, win: Sequence[Number], say: Language, *, opening: bool) -> str:
        """That whoever starts the last round is worst off, if the figures show it."""
        assert self.game is not None
        position = self.game.position
        assert isinstance(position, ThreesPosition)
        fresh = position.mover == 0 and len(set(position.standing)) == 1
        rotates = self.rules.starter == "rotates"
        if not fresh or (rotates and opening):  # the die then decides who that is
            return ""
        starter = (position.rounds - 1) % position.players if rotates else 0
        others = [share for seat, share in enumerate(win) if seat != starter]
        if min(others) - win[starter] <= 2 * self.game.accuracy.doubt:
            return ""
        if rotates and position.rounds > 1:
            return say("threes.last_starter_is_worst", starter + 1)
        return say("threes.first_is_worst")

    def prospects(self, distribution: Distribution, say: Language) -> Prospects:
        counted = self.rules.turn.counted
        mean = self.prospects_of_hand({counted(t): chance for t, chance in distribution.items()})
        if not self.game or self.game.position.mover == 0:
            return mean
        to_beat, leads = self._leads(self.game.position)
        behind, level, ahead = chances_by_sign(distribution, leads)
        chances = named_chances(("ahead", "level", "behind"), [ahead, level, behind])
        tellings = [*mean.tellings, good_and_bad("chase", chances, "ahead", "behind")]
        return Prospects(mean.figures | chances, tellings, say("legend.chase", to_beat))

    def prospects_of_hand(self, distribution: Distribution) -> Prospects:
        return mean_prospects("score", distribution, self.rules.turn.direction)

    def _leads(self, position: Position) -> tuple[int, dict[int, int]]:
        """The score to beat in this turn, and by total the mover's lead when it ends.

        Both are against the best of those who have played this round.
        """
        from solver.games.threes.flow import Flow  # it needs numpy, and one turn does not
        from solver.rules.table import keep_table

        flow = Flow(self.rules)
        scores = flow.signed(position.standing)
        deficit = max(scores[: position.mover]) - scores[position.mover]
        totals = keep_table(self.rules.turn).totals
        leads = {
            total: 1 if wins else int(gain) - deficit
            for total, gain, wins in zip(totals, flow.gains, flow.wins_at_once, strict=True)
        }
        (to_beat,) = flow.signed([deficit])
        return to_beat, leads


def advised_value(turn: Turn[Fraction]) -> Fraction:
    return evaluate_steady(turn.rules, text_advice(turn.rules), turn.worths).value
