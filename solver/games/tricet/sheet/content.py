"""What a cheat sheet says of Třicet."""

from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Any

from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.sheet.safeguard import safeguard
from solver.games.tricet.steal import mean_swing
from solver.games.tricet.total_words import result_chances, results, results_in_words
from solver.output.language import Language
from solver.rules import Position
from solver.sheet.content import Block, Chart, Section
from solver.sheet.game_sheet import Box, CardPlay, GameSheet, Table
from solver.sheet.habit_words import faces
from solver.sheet.habits import ShortRules
from solver.sheet.safeguard import Safeguard
from solver.turn.solution import Turn
from solver.whole_game.ways import Way

if TYPE_CHECKING:  # slow to import, and the first needs numba, which a card can do without
    from solver.games.tricet.sheet.boxes import BoxSearch
    from solver.whole_game.solution import GameSolution


class TricetSheet(GameSheet):
    rules: TricetRules

    @property
    def safeguard(self) -> Safeguard | None:
        return safeguard(self.rules)

    @property
    def start(self) -> TricetPosition:
        lives = min(STARTING_LIVES, self.rules.heal_cap or STARTING_LIVES)
        return TricetPosition([lives, lives])

    def table(self, asked: Position | None) -> TricetPosition:
        usual = 3 if "spite" in self.rules.variants else 2  # spite needs a choice of victims
        players = asked.players if asked else usual
        return TricetPosition([self.start.lives[0]] * players)

    def boxes(self, habits: ShortRules, table: Table) -> list[Box]:
        return self._search(habits, table).boxes()

    def card(self, habits: ShortRules, table: Table) -> CardPlay:
        return self._search(habits, table).card()

    def following_the_card(self, way: Way, habits: ShortRules, table: Table) -> Way:
        return self._search(habits, table).following_the_card(way)

    def _search(self, habits: ShortRules, table: Table) -> "BoxSearch":
        from solver.games.tricet.sheet.boxes import BoxSearch

        return BoxSearch(self.rules, habits, table)

    def after_the_turn(self, game: "GameSolution[Any]", say: Language) -> list[Section]:
        totals = list(filter(self.rules.offers_a_choice, self.rules.totals))
        if not totals or len(self.rules.choices(game.position.players)) == 1:
            return []
        rows = []
        for run in _runs(totals):
            for words, same in groupby(run, lambda total: _best_choice(game, total, say)):
                first, *rest = same
                rows.append([f"{first}–{rest[-1]}" if rest else str(first), words])
        table = Chart([say("choice.total"), say("choice.best")], rows)
        return [Section(say("choice.title"), [say("choice.numbering"), table], boxed=True)]

    def odds(
        self, turn: Turn[Fraction], game: "GameSolution[Any] | None", say: Language
    ) -> list[Block]:
        rules = self.rules
        chances = result_chances(results(rules), turn.distribution)
        shown = {result: say.percent(chance) for result, chance in chances.items()}
        outcome = say("odds.outcome", results=results_in_words(shown, say))
        blocks: list[Block] = [outcome]
        totals = rules.steal_totals()
        if totals:
            means = [say.decimal(mean_swing(rules, total), 1) for total in totals.values()]
            header = [say("odds.steal_number"), *faces(totals)]
            chart = Chart(header, [[say("odds.steal_mean"), *means]])
            blocks = [f"{outcome} {say('odds.steal_number_is')}", chart]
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


def _runs(totals: list[int]) -> list[list[int]]:
    """Split at the gaps: [6, 7, 35, 36] is [[6, 7], [35, 36]]."""
    runs: list[list[int]] = []
    for total in totals:
        if runs and runs[-1][-1] == total - 1:
            runs[-1].append(total)
        else:
            runs.append([total])
    return runs


def _best_choice(game: "GameSolution[Any]", total: int, say: Language) -> str:
    """Where play is mixed, all that are played, each with how often."""
    best, *others = game.choices(total)
    played = [best] + [option for option in others if option.weight]
    words = []
    for option in played:
        named = say(f"advice.{option.choice}", option.victim or "")
        words.append(f"{named} ({say.percent(option.weight or 0)})" if len(played) > 1 else named)
    return say.listed(words, "or")
