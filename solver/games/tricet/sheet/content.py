"""What a cheat sheet says of Třicet."""

from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Any

from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.report import lose_stand_steal
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import mean_swing
from solver.output.language import Language
from solver.rules import Position
from solver.sheet.content import Block, Box, Chart, GameSheet, Section
from solver.sheet.habit_words import faces
from solver.sheet.habits import ShortRules
from solver.turn.solution import Turn

if TYPE_CHECKING:  # slow to import, and advice for one turn needs only the rules in force
    from solver.whole_game.progress import Progress
    from solver.whole_game.solution import GameSolution


class TricetSheet(GameSheet):
    rules: TricetRules

    @property
    def start(self) -> TricetPosition:
        return TricetPosition([min(STARTING_LIVES, self.rules.heal_cap or STARTING_LIVES)] * 2)

    def table(self, asked: Position | None) -> TricetPosition:
        players = asked.players if asked else 3 if "spite" in self.rules.variants else 2
        return TricetPosition(self.start.lives[:1] * players)

    def boxes(
        self, habits: ShortRules, table: TricetPosition, cached: bool, progress: "Progress"
    ) -> list[Box]:
        from solver.games.tricet.sheet.boxes import boxes

        return boxes(self.rules, habits, table, cached, progress)

    def after_the_turn(self, game: "GameSolution[Any]", say: Language) -> list[Section]:
        totals = [total for total in self.rules.totals if self.rules.excess(total) > 0]
        if not totals or not self.rules.choices(game.position.players)[1:]:
            return []

        def best(total: int) -> str:
            played = [one for n, one in enumerate(game.choices(total)) if one.weight or not n]
            words = [
                say(f"advice.{one.choice}", one.victim or "")
                + f" ({say.percent(one.weight or 0)})" * bool(played[1:])
                for one in played
            ]
            return say.listed(words, "or")

        rows = []
        runs = groupby(enumerate(totals), lambda at: (best(at[1]), at[1] - at[0]))
        for (words, _), run in runs:
            first, *rest = (total for _, total in run)
            rows.append([f"{first}–{rest[-1]}" if rest else str(first), words])
        table = Chart([say("choice.total"), say("choice.best")], rows)
        return [Section(say("choice.title"), [say("choice.numbering"), table], boxed=True)]

    def odds(
        self, turn: Turn[Fraction], game: "GameSolution[Any] | None", say: Language
    ) -> list[Block]:
        rules = self.rules
        lose, stand, steal = (
            say.percent(chance) for chance in lose_stand_steal(rules, turn.distribution)
        )
        blocks: list[Block] = [say("odds.outcome", lose=lose, stand=stand, steal=steal)]
        if totals := rules.steal_totals():
            means = [say.decimal(mean_swing(rules, total), 1) for total in totals.values()]
            header = [say("odds.steal_number"), *faces(totals)]
            blocks.append(Chart(header, [[say("odds.steal_mean"), *means]]))
        if game is None:
            return [*blocks, say("odds.no_duel")]
        most = max(game.position.standing)
        lives = [n for n in (1, 3, 5, 10, 15, 20) if n < most] + [most]
        rows = [
            [str(own), *(say.percent(game.at(TricetPosition([own, n])).value) for n in lives)]
            for own in lives
        ]
        chart = Chart([say("odds.duel_side"), *map(str, lives)], rows, say("odds.duel_above"))
        return [*blocks, say("odds.duel"), chart]
