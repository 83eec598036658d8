"""How to chase a score in the last round of Threes Away."""

from functools import partial

import numpy as np

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.games.threes.whole_game.guide import ThreesGuide
from solver.sheet.game_sheet import Box, CardWins, Table
from solver.sheet.habit_words import tip_sentences
from solver.sheet.habits import ShortRules, Span
from solver.sheet.pricing import SheetGames, from_every_seat
from solver.sheet.reader_way import reader_way
from solver.sheet.tip_search import find_tips
from solver.sheet.tips import SheetReader, Situations, Tip
from solver.whole_game.arrays import Ints
from solver.whole_game.ways import REPLY, Way

_SECONDS = 0.1  # for each player


def chase(rules: ThreesRules, habits: ShortRules, table: Table) -> Box:
    players = table.starts[0].players
    games = _games(rules, table._replace(starts=(ThreesPosition([0] * players),)))
    reader = SheetReader(rules.turn, habits)
    sample = games.sample()
    tips = find_tips(reader, _situations(rules, sample.states), sample.after)
    if players == 2:  # it goes without saying here, but the sheet may end up at a fuller table
        rolls_last = ("to_come", Span(most=0))
        tips = [tip._replace(when=(rolls_last, *tip.when)) for tip in tips]

    price = games.price(_following(rules, reader, []), _following(rules, reader, tips))
    return Box("chase", partial(tip_sentences, tips, rules.turn), price, "chase_price")


def card_wins(rules: ThreesRules, habits: ShortRules, table: Table) -> CardWins:
    return _games(rules, table).wins(reader_way("card", rules, habits, safeguard=None))


def _games(rules: ThreesRules, table: Table) -> SheetGames:
    longest = table.starts[0]
    assert isinstance(longest, ThreesPosition)
    seats = table.seats(REPLY, longest.players)
    guide = ThreesGuide(rules, longest, table.cached, table.progress, seats)
    return SheetGames(guide, from_every_seat(guide, table.starts), _SECONDS * longest.players)


def _following(rules: ThreesRules, reader: SheetReader, tips: list[Tip]) -> Way:
    return Way("sheet", tips=lambda states: reader.totals(tips, _situations(rules, states)))


def _situations(rules: ThreesRules, states: Ints) -> Situations:
    """The score to beat is the best of those who have finished, less the mover's own."""
    movers = states[:, 1]  # as seats in this round
    seats = np.arange(states.shape[1] - 3)
    in_this_round = (states[:, :1] - movers[:, None] + seats) % len(seats)
    scores = np.take_along_axis(states[:, 3:], in_this_round, axis=1)  # signed: more is better
    # The first seat has no one to beat and gets no tips; it is counted against itself.
    finished = seats < np.maximum(movers, 1)[:, None]
    leading = np.where(finished, scores, scores.min()).max(axis=1)
    own = scores[np.arange(len(movers)), movers]
    to_beat = rules.turn.direction * (leading - own)
    figures = {"to_come": seats[-1] - movers, "to_beat": to_beat}
    return Situations(figures, tipped=movers > 0, to_beat=to_beat)
