"""A simulated player's choices by the card's lines on whom to hit and when to heal."""

from functools import lru_cache

import numpy as np

from solver.games.tricet.flow import Flow
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.sheet.boxes import card_choice_lines
from solver.games.tricet.sheet.choices import chosen
from solver.games.tricet.sheet.content import TricetSheet
from solver.rules import Position
from solver.rules.base import Choice
from solver.rules.referee import Referee
from solver.sheet.habits import ShortRules
from solver.simulation.players import Chooser
from solver.whole_game.graph import Outcomes
from solver.whole_game.progress import Progress


def card_chooser(
    rules: TricetRules, habits: ShortRules, start: Position, progress: Progress
) -> Chooser:
    table: TricetPosition = TricetSheet(rules).table(start)
    lines = card_choice_lines(rules, habits, table, cached=True, progress=progress)
    outcomes = Outcomes(Flow(rules, table.players, max(table.lives)).chances)

    @lru_cache(maxsize=1 << 15)
    def by_total(lives: tuple[int, ...]) -> list[Choice | None]:
        out = [0] * (table.players - len(lives))
        state = [0, *lives, *out]  # as a guide has it: the mover's seat, and everyone's lives
        return outcomes.choices_at(chosen(rules, outcomes, lines, np.array([state]))[0])

    def choose(referee: Referee, total: int) -> Choice:
        choice = by_total(referee.position.standing)[rules.totals.index(total)]
        return choice or referee.usual_choice

    return choose
