"""How to chase a score in the last round of Threes Away."""

from functools import partial

import numpy as np

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.games.threes.whole_game.guide import ThreesGuide
from solver.sheet.content import Box
from solver.sheet.habit_words import tip_sentences
from solver.sheet.habits import ShortRules, Span
from solver.sheet.pricing import SheetGames, SheetPlay
from solver.sheet.tips import SheetReader, Tip, Turns
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.progress import Progress

_SECONDS = 0.1  # for each player


def chase(
    rules: ThreesRules, habits: ShortRules, players: int, cached: bool, progress: Progress
) -> Box:
    start = ThreesPosition([0] * players)
    trial = SheetGames(ThreesGuide(rules, start, cached, progress), start, _SECONDS * players)
    player, sample = SheetReader(rules.turn, habits), trial.sample()
    tips = player.find_tips(_turns(rules, sample.states), sample.after)
    if players == 2:  # it goes without saying here, but the sheet may end up at a fuller table
        tips = [tip._replace(when=(("to_come", Span(most=0)), *tip.when)) for tip in tips]

    def following(some: list[Tip]) -> SheetPlay:
        def way(states: Ints) -> tuple[Floats, Ints]:
            totals = player.totals(some, _turns(rules, states))
            return totals, np.zeros(totals.shape, np.int64)

        return way

    price = trial.price(following([]), following(tips))
    return Box("chase", partial(tip_sentences, tips, rules.turn), price, "chase_price")


def _turns(rules: ThreesRules, states: Ints) -> Turns:
    """The score to beat is the best of those who have finished, less the mover's own."""
    mover, scores = states[:, 0], states[:, 2:]
    done = np.arange(scores.shape[1]) < np.maximum(mover, 1)[:, None]
    lead = np.where(done, scores, scores.min()).max(axis=1) - scores[np.arange(len(mover)), mover]
    marks = rules.turn.direction * lead
    return Turns({"to_come": scores.shape[1] - 1 - mover, "to_beat": marks}, mover > 0, marks)
