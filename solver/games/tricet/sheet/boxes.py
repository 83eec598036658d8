"""What a sheet of Třicet adds for a whole game: the endgame, and whom to hit or when to heal."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.sheet import choices
from solver.games.tricet.sheet.choices import ChoiceLines, usual_lines
from solver.games.tricet.sheet.safeguard import safeguard
from solver.games.tricet.whole_game.guide import TricetGuide
from solver.sheet.game_sheet import Box, CardPlay, Price, Table
from solver.sheet.habit_words import tip_sentences
from solver.sheet.habits import ShortRules
from solver.sheet.pricing import SheetGames, from_every_seat
from solver.sheet.reader_way import reader_way
from solver.sheet.tip_search import find_tips
from solver.sheet.tips import SheetReader, Situations, Tip
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.ways import REPLY, Way

_ENDGAME_SECONDS, _CHOICE_SECONDS, _DUEL_SECONDS, _TABLE_SECONDS = 0.5, 0.7, 0.1, 0.7
_SHEET_LINES, _CARD_LINES = 3, 2  # on the choice after the turn
_ROUGH_POSITIONS, _MOST_LEVELS = 30_000, 30  # of a grid that only takes the luck out of results


class BoxSearch:
    def __init__(self, rules: TricetRules, habits: ShortRules, table: Table) -> None:
        self._rules, self._habits, self._table = rules, habits, table
        self._start = TricetPosition(table.starts[0].standing)
        self._plain = reader_way("sheet", rules, habits, safeguard(rules))
        ever_offered = any(map(rules.offers_a_choice, rules.totals))
        self._has_a_choice = ever_offered and len(rules.choices(self._start.players)) > 1

    def boxes(self) -> list[Box]:
        if not self._has_a_choice:
            return [self._endgame(usual_lines(self._rules))]
        lines, box = self._choice(_SHEET_LINES)
        return [self._endgame(lines), box]

    def card(self) -> CardPlay:
        if not self._has_a_choice:
            return CardPlay(self._games_of(self._plain).wins(self._plain))
        lines, box = self._choice(_CARD_LINES)
        return CardPlay(self._choice_games.wins(self._way(lines)), box)

    def following_the_card(self, way: Way) -> Way:
        """With the card's lines on whom to hit and when to heal, if it has any."""
        if not self._has_a_choice:
            return way
        lines, _ = self._choice(_CARD_LINES)
        return choices.following(way, self._rules, lines)

    def _choice(self, most_lines: int) -> tuple[ChoiceLines, Box]:
        """The lines for after the turn, which are priced against the usual choice."""
        rules, games, players = self._rules, self._choice_games, self._start.players
        # The search knows the best play from each position on, which a reader will not make. So
        # what it finds has to beat the plain habits in whole games.
        found = choices.find_lines(rules, games, most_lines)
        rivals = [found, *choices.with_one_habit(rules, found, players)]
        lines = rivals[games.best_of([self._way(one) for one in rivals])]
        price = games.price(self._way(usual_lines(rules)), self._way(lines))
        if price.gain <= 0:
            lines = usual_lines(rules)
        unusual = (one.action for one in rules.choices(players)[1:])
        name = "_".join(dict.fromkeys(unusual))  # steal, heal or steal_heal
        words = partial(choices.sentences, rules, lines)
        return lines, Box(name, words, price, f"price_over_{rules.victim}")

    def _endgame(self, lines: ChoiceLines) -> Box:
        """Other keeps for when two players are left, for a reader who chooses by these lines."""
        rules, way, players = self._rules, self._way(lines), self._start.players
        duel = TricetPosition(self._start.lives[:2])
        guide = self._guide(duel, REPLY)
        starts, full_games = from_every_seat(guide, [duel]), 0
        if players > 2 and self._table.friends:
            games = self._games_of(way)
            starts, full_games = _as_duels(games.states_once(_two_left, way)), games.count
        if not len(starts):
            return Box("endgame", lambda say: [], Price(players, 0, 0), "endgame_price")

        duels = SheetGames(guide, starts, _ENDGAME_SECONDS)
        sample = duels.sample()
        lives = guide.views(sample.states)
        chosen = choices.chosen(rules, lines, lives)
        by_choice = duels.worths(sample)  # (turns, totals, choices)
        worths = np.take_along_axis(by_choice, chosen[:, :, None], axis=2).squeeze(axis=2)
        reader = SheetReader(rules.turn, self._habits, safeguard(rules))
        tips = find_tips(reader, _situations(lives), worths)
        tipped = replace(way, tips=partial(_totals, reader, tips), in_one_view=None)
        if full_games:
            price = duels.price_among(full_games, players, way, tipped)
        else:
            price = duels.price(way, tipped)
        return Box("endgame", partial(tip_sentences, tips, rules.turn), price, "endgame_price")

    @cached_property
    def _choice_games(self) -> SheetGames:
        guide = self._guide(self._start, REPLY)
        return SheetGames(guide, from_every_seat(guide, [self._start]), _CHOICE_SECONDS)

    def _games_of(self, reader: Way) -> SheetGames:
        """Among described friends nobody here takes advice, so a rough guide will do."""
        players, levels = self._start.players, 0
        if self._table.friends:
            levels = min(max(int((_ROUGH_POSITIONS / players) ** (1 / players)), 2), _MOST_LEVELS)
        guide = self._guide(self._start, reader, levels)
        seconds = _DUEL_SECONDS if players == 2 else _TABLE_SECONDS
        return SheetGames(guide, from_every_seat(guide, [self._start]), seconds)

    def _guide(self, start: TricetPosition, reader: Way, levels: int = 0) -> TricetGuide:
        table = self._table
        seats = table.seats(reader, start.players)
        return TricetGuide(self._rules, start, table.cached, table.progress, seats, levels)

    def _way(self, lines: ChoiceLines) -> Way:
        return choices.following(self._plain, self._rules, lines)


def _totals(reader: SheetReader, tips: list[Tip], lives: Ints) -> Floats:
    return reader.totals(tips, _situations(lives))


def _situations(lives: Ints) -> Situations:
    two_left = (lives > 0).sum(axis=1) == 2
    return Situations({"own": lives[:, 0], "other": lives[:, 1]}, two_left, lives=lives[:, 0])


def _two_left(states: Ints) -> Mask:
    return np.asarray((states[:, 1:] > 0).sum(axis=1) == 2)


def _as_duels(states: Ints) -> Ints:
    """Those in which the reader is one of the two left, as states of a game for two."""
    movers, own, *others = states[states[:, 1] > 0].T
    return np.column_stack([np.minimum(movers, 1), own, np.sum(others, axis=0)])
