"""What a sheet of Třicet adds for a whole game: the endgame, and whom to hit or when to heal."""

from functools import partial
from typing import NamedTuple

import numpy as np

from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.sheet import choices
from solver.games.tricet.sheet.choices import ChoiceLines, LineReader, usual_lines
from solver.games.tricet.sheet.safeguard import safeguard
from solver.games.tricet.whole_game.guide import TricetGuide
from solver.sheet.game_sheet import Box, CardPlay, CardWins
from solver.sheet.habit_words import tip_sentences
from solver.sheet.habits import ShortRules
from solver.sheet.pricing import SheetGames
from solver.sheet.tip_search import find_tips
from solver.sheet.tips import SheetReader, Situations, Tip
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.progress import Progress
from solver.whole_game.ways import Way

_ENDGAME_SECONDS, _CHOICE_SECONDS, _DUEL_SECONDS = 0.5, 1.0, 0.1
_SHEET_LINES, _CARD_LINES = 3, 2  # on the choice after the turn


def boxes(
    rules: TricetRules, habits: ShortRules, table: TricetPosition, cached: bool, progress: Progress
) -> list[Box]:
    search = _BoxSearch(rules, SheetReader(rules.turn, habits, safeguard(rules)), cached, progress)
    if not _leaves_a_choice(rules, table):
        return [search.endgame(table, usual_lines(rules))]
    found = search.choice(table, _SHEET_LINES)
    return [search.endgame(table, found.lines), found.box]


def card(
    rules: TricetRules, habits: ShortRules, table: TricetPosition, cached: bool, progress: Progress
) -> CardPlay:
    search = _BoxSearch(rules, SheetReader(rules.turn, habits, safeguard(rules)), cached, progress)
    if not _leaves_a_choice(rules, table):  # the card is then the same at any table
        return CardPlay(search.duel_wins(table))
    found = search.choice(table, _CARD_LINES)
    return CardPlay(found.wins, found.box)


def card_chooser(
    rules: TricetRules, habits: ShortRules, table: TricetPosition, progress: Progress
) -> LineReader | None:
    """Follows the card's lines on whom to hit and when to heal, if it has any."""
    if not _leaves_a_choice(rules, table):
        return None
    search = _BoxSearch(rules, SheetReader(rules.turn, habits, safeguard(rules)), True, progress)
    return LineReader(rules, search.choice(table, _CARD_LINES).lines)


def _leaves_a_choice(rules: TricetRules, table: TricetPosition) -> bool:
    ever_offered = any(map(rules.offers_a_choice, rules.totals))
    return ever_offered and len(rules.choices(table.players)) > 1


class _ChoiceFound(NamedTuple):
    lines: ChoiceLines
    box: Box
    wins: CardWins


class _BoxSearch:
    def __init__(
        self, rules: TricetRules, reader: SheetReader, cached: bool, progress: Progress
    ) -> None:
        self._rules = rules
        self._reader = reader
        self._cached = cached
        self._progress = progress

    def choice(self, table: TricetPosition, most_lines: int) -> _ChoiceFound:
        """The lines for after the turn, which are priced against the usual choice."""
        rules = self._rules
        games = self._games(table, _CHOICE_SECONDS)
        lines = choices.find_lines(rules, games, most_lines)
        usual = self._way([], usual_lines(rules))
        play = self._way([], lines)
        price = games.price(usual, play)
        if price.gain <= 0:
            lines, play = usual_lines(rules), usual
        unusual = (one.action for one in rules.choices(table.players)[1:])
        name = "_".join(dict.fromkeys(unusual))  # steal, heal or steal_heal
        box = Box(
            name, partial(choices.sentences, rules, lines), price, f"price_over_{rules.victim}"
        )
        return _ChoiceFound(lines, box, games.wins(play))

    def duel_wins(self, table: TricetPosition) -> CardWins:
        duels = self._games(TricetPosition(table.lives[:2]), _DUEL_SECONDS)
        return duels.wins(self._way([], usual_lines(self._rules)))

    def endgame(self, table: TricetPosition, lines: ChoiceLines) -> Box:
        """Other keeps for when two players are left, for a reader who chooses by these lines."""
        rules = self._rules
        duels = self._games(TricetPosition(table.lives[:2]), _ENDGAME_SECONDS)
        sample = duels.sample()
        lives = duels.guide.views(sample.states)
        chosen = choices.chosen(rules, lines, lives)
        by_choice = duels.worths(sample)  # (turns, totals, choices)
        worths = np.take_along_axis(by_choice, chosen[:, :, None], axis=2).squeeze(axis=2)
        tips = find_tips(self._reader, _situations(lives), worths)
        price = duels.price(self._way([], lines), self._way(tips, lines))
        return Box("endgame", partial(tip_sentences, tips, rules.turn), price, "endgame_price")

    def _games(self, start: TricetPosition, seconds: float) -> SheetGames:
        return SheetGames(
            TricetGuide(self._rules, start, self._cached, self._progress), start, seconds
        )

    def _way(self, tips: list[Tip], lines: ChoiceLines) -> Way:
        def totals(lives: Ints) -> Floats:
            return self._reader.totals(tips, _situations(lives))

        return Way("sheet", chooser=LineReader(self._rules, lines), tips=totals)


def _situations(lives: Ints) -> Situations:
    two_left = (lives > 0).sum(axis=1) == 2
    return Situations({"own": lives[:, 0], "other": lives[:, 1]}, two_left, lives=lives[:, 0])
