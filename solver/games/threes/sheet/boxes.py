"""How to chase a score in the last round of Threes Away."""

from functools import partial

import numpy as np

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.games.threes.whole_game.guide import ThreesGuide
from solver.sheet.game_sheet import Box, CardWins
from solver.sheet.habit_words import tip_sentences
from solver.sheet.habits import ShortRules, Span
from solver.sheet.pricing import SheetGames
from solver.sheet.tip_search import find_tips
from solver.sheet.tips import SheetReader, Situations, Tip
from solver.whole_game.arrays import Ints
from solver.whole_game.progress import Progress
from solver.whole_game.ways import Way

_SECONDS = 0.1  # for each player


def chase(
    rules: ThreesRules, habits: ShortRules, players: int, cached: bool, progress: Progress
) -> Box:
    start = ThreesPosition([0] * players)
    games = SheetGames(ThreesGuide(rules, start, cached, progress), start, _SECONDS * players)
    reader = SheetReader(rules.turn, habits)
    sample = games.sample()
    tips = find_tips(reader, _situations(rules, sample.states), sample.after)
    if players == 2:  # it goes without saying here, but the sheet may end up at a fuller table
        rolls_last = ("to_come", Span(most=0))
        tips = [tip._replace(when=(rolls_last, *tip.when)) for tip in tips]

    price = games.price(_following(rules, reader, []), _following(rules, reader, tips))
    return Box("chase", partial(tip_sentences, tips, rules.turn), price, "chase_price")


def duel_wins(rules: ThreesRules, habits: ShortRules, cached: bool, progress: Progress) -> CardWins:
    """In a game of one round for two."""
    start = ThreesPosition()
    games = SheetGames(ThreesGuide(rules, start, cached, progress), start, _SECONDS)
    return games.wins(_following(rules, SheetReader(rules.turn, habits), []))


def _following(rules: ThreesRules, reader: SheetReader, tips: list[Tip]) -> Way:
    return Way("sheet", tips=lambda states: reader.totals(tips, _situations(rules, states)))


def _situations(rules: ThreesRules, states: Ints) -> Situations:
    """The score to beat is the best of those who have finished, less the mover's own."""
    movers = states[:, 0]
    scores = states[:, 3:]  # signed, so that more is better
    seats = np.arange(scores.shape[1])
    # The first seat has no one to beat and gets no tips; it is counted against itself.
    finished = seats < np.maximum(movers, 1)[:, None]
    leading = np.where(finished, scores, scores.min()).max(axis=1)
    own = scores[np.arange(len(movers)), movers]
    to_beat = rules.turn.direction * (leading - own)
    figures = {"to_come": seats[-1] - movers, "to_beat": to_beat}
    return Situations(figures, tipped=movers > 0, to_beat=to_beat)
