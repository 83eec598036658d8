"""What a cheat sheet says of Threes Away."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING, Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.report import advised_value
from solver.games.threes.rules import ThreesRules
from solver.output.language import Language
from solver.rules import Position
from solver.sheet.content import Block, Chart
from solver.sheet.game_sheet import Box, CardPlay, CardWins, GameSheet, Table
from solver.sheet.habit_words import faces
from solver.sheet.habits import ShortRules
from solver.turn.solution import Turn

if TYPE_CHECKING:  # slow to import, and a sheet from the cache needs none
    from solver.whole_game.solution import GameSolution

_CHASERS = range(5)  # the players still to come, in the chart
_MOST_SCORES = 13  # its rows


class ThreesSheet(GameSheet):
    rules: ThreesRules

    @property
    def start(self) -> ThreesPosition:
        return ThreesPosition([0] * (len(_CHASERS) + 1))

    def table(self, asked: Position | None) -> Position:
        return asked or ThreesPosition()

    def boxes(self, habits: ShortRules, table: Table) -> list[Box]:
        from solver.games.threes.sheet.boxes import chase

        return [chase(self.rules, habits, table)]

    def card(self, habits: ShortRules, table: Table) -> CardPlay:
        from solver.games.threes.sheet.boxes import card_wins

        return CardPlay(card_wins(self.rules, habits, table))

    def game_length(self, starts: tuple[Position, ...], wins: CardWins, say: Language) -> str:
        start, *others = starts
        assert isinstance(start, ThreesPosition)
        return say("cost.rounds_by_die") if others else say("cost.rounds", start.rounds)

    def odds(
        self, turn: Turn[Fraction], game: "GameSolution[Any] | None", say: Language
    ) -> list[Block]:
        assert game is not None

        def chance(to_beat: int, to_come: int) -> str:
            position = ThreesPosition.chasing(self.rules, to_beat, 1, to_come, self.start.players)
            return say.percent(game.at(position).value)

        rows = [[str(s), *(chance(s, n) for n in _CHASERS)] for s in _telling_scores(turn)]
        good = say.listed(faces((5, 6) if self.rules.mode == "high" else (1, 2)))
        return [
            say("odds.chase"),
            Chart([say("odds.chase_side"), *map(str, _CHASERS)], rows, say("odds.chase_above")),
            say(
                "odds.advice",
                faces=good,
                value=say.decimal(advised_value(turn), 2),
                best=say.decimal(turn.value, 2),
            ),
        ]


def _telling_scores(turn: Turn[Fraction]) -> Sequence[int]:
    """A dozen or so scores that a leader is likely to have, from the best."""
    rules = turn.rules.turn
    scores = {rules.counted(total): chance for total, chance in turn.distribution.items()}
    best_first = sorted(scores, reverse=rules.direction > 0)
    chances = accumulate(scores[score] for score in best_first)
    likely = [score for score, p in zip(best_first, chances, strict=True) if 0.005 < p < 0.96]
    if not likely:
        return best_first
    return likely[:: ceil(len(likely) / _MOST_SCORES)]
