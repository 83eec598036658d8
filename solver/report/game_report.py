"""The report on a whole game: `solve tricet --lives 30` and `solve threes --players 3`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from solver.errors import StandOffError
from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.language import Language
from solver.output.numbers import Number, about, percent, probability, uncertain
from solver.output.text import Lines
from solver.report import paragraphs
from solver.report.accuracy import accuracy_fields, accuracy_words
from solver.report.fair import fair_words, furthest_from_even
from solver.report.heading import as_lines, report_heading
from solver.report.outcomes import first_out_words, length_words, outcome_fields
from solver.report.parts import ReportRules
from solver.report.seats import ReplyGain, seat_fields, who_plays_how
from solver.report.turn_report import turn_fields
from solver.rules import Position
from solver.whole_game.outcomes import GameOutcomes
from solver.whole_game.solution import GameSolution, mean_accuracy, mean_chances, outcomes_of


class GameReport(Answer):
    """The mean over some equally likely games: one, or the six that the opening die may call."""

    def __init__(
        self,
        rules: ReportRules,
        games: Sequence[GameSolution[Any]],
        side: Sequence[GameSolution[Any]],
        options: str | None,
        say: Language,
        *,
        fair_from: Position | None = None,
        gain: ReplyGain | None = None,
    ) -> None:
        """`side` has the same games, perhaps in floating point, for all but the value.

        `options` ask for advice in this position; None if there can be none. `fair_from` is the
        position that was given, if this one was found to level its seats.
        """
        self.rules = rules
        self.games = games
        self.first = games[0]
        self.position = self.first.position
        self.opening = len(games) > 1
        self.options = options
        self.say = say
        self.win = uncertain(mean_chances([game.win for game in games]))
        self.accuracy = mean_accuracy(games)
        self.words = rules.words(self.first)
        self.side = side
        self._fair_from = fair_from
        self._gain = gain

    @cached_property
    def outcomes(self) -> GameOutcomes | None:
        """None for a game that goes on too long to follow, though its chances are known."""
        try:
            return outcomes_of(self.side)
        except StandOffError:
            return None

    @property
    def mean_turns(self) -> float | None:
        return self.side[0].mean_turns if self.words.tells_length else None

    def heading(self) -> list[str]:
        heading = report_heading(self.rules, "win", self.position, self.say, opening=self.opening)
        return heading + who_plays_how(self.first, self.say)

    def headline(self) -> str:
        value = self.win[self.position.mover]
        estimated = self.first.estimated
        shown = about(value, self.accuracy.shown_doubt) if estimated else probability(value)
        verdict = self._own_phrase("verdict", self.say.figure(shown))
        if self.first.seats:
            return self.say("game.described", verdict=verdict)
        return self.say("game.estimated" if estimated else "game.solved", verdict=verdict)

    def sureness(self) -> str:
        return accuracy_words(self.first, self.accuracy, self.say)

    def text(self) -> str:
        value = text.headline(self.headline())
        value += paragraphs.exactly(self.win[self.position.mover], self.say)
        value += text.paragraph(self.sureness())
        for_sheet = self.rules.spelt()
        if self.position.players > 2:
            for_sheet.append(f"--players {self.position.players}")
        return text.page(
            as_lines(self.heading()),
            text.headline(fair_words(self.first, self._fair_from, self.say))
            if self._fair_from
            else [],
            value,
            self._seats() + text.paragraph(self._remark()),
            text.paragraph(self._gain.words(self.say)) if self._gain else self._simple_table(),
            *([self._by_rounds()] if self.opening else self._on_the_turn()),
            paragraphs.next_steps(self.rules, self.options, " ".join(for_sheet), self.say),
        )

    def document(self) -> Document:
        document = heading(self.rules) | {"position": self.position.as_fields(self.opening)}
        document |= seat_fields(self.first)
        if self.opening:
            document["objective"] = "win"
        else:
            document |= turn_fields(self.words, self.first.turn)
            document["mixed"] = self.first.turn.mixed
        document["value"] = num(self.win[self.position.mover])
        document["win"] = list(map(num, self.win))
        document |= accuracy_fields(self.first, self.accuracy)
        if self._fair_from:
            furthest = num(furthest_from_even(self.win))
            document["fair"] = {"given": self._fair_from.as_fields(), "deviation": furthest}
        if self._gain:
            document |= self._gain.fields()
        if self.mean_turns:
            document["mean_turns"] = num(self.mean_turns)
        if self._simple_play:
            document["simple_play"] = {
                name: list(map(num, win)) for name, win in self._simple_play.items()
            }
        return document | outcome_fields(self.outcomes)

    def table(self) -> Table:
        if self.first.estimated:
            rows = ((player, win, self.accuracy.size) for player, win in enumerate(self.win, 1))
            return Table(["player", "win", "within"], rows)
        return Table(["player", "win"], enumerate(self.win, 1))

    def _own_phrase(self, name: str, n: int | str = "") -> str:
        """Each game has a section of the language files, with these phrases among others."""
        return self.say(f"{self.rules.game}.{name}", n)

    @cached_property
    def _simple_play(self) -> dict[str, Sequence[Number]]:
        """For two players, each simple way's chance in each place, against the best response."""
        if self.position.players != 2 or self.first.estimated or self.first.ways:
            return {}
        return {
            name: mean_chances([game.against(seat) for game in self.side])
            for name, seat in self.words.simple_play().items()
        }

    def _seats(self) -> Lines:
        say = self.say
        out = self.words.out()
        header = [self._own_phrase(name) for name in ("place", "standing", "chance")]
        header += ["", self._own_phrase("out") if out else ""]
        rows = [
            [
                str(seat + 1),
                str(self.position.standing[seat]),
                say.figure(self.accuracy.percent(chance)),
                text.bar(chance / max(self.win), "cyan", longest=24),
                say.percent(out[seat], 2) if out else "",
            ]
            for seat, chance in enumerate(self.win)
        ]
        return text.filled_columns(header, rows, ">>><>")

    def _remark(self) -> str:
        if self.words.tells_length:
            if self.outcomes is None:
                return self.say("game.endless")
            length = length_words(self.outcomes, self.mean_turns, self.say)
            return f"{first_out_words(self.outcomes, self.say)} {length}".lstrip()
        return (
            "" if self.first.seats else self.words.remark(self.win, self.say, opening=self.opening)
        )

    def _simple_table(self) -> Lines:
        if not self._simple_play:
            return []
        ways = {self.say("game.to_win"): list(self.win)}
        for name, win in self._simple_play.items():
            ways[self._own_phrase(f"play_{name}")] = list(win)
        rows = [[way, *(self.say.figure(percent(p)) for p in win)] for way, win in ways.items()]
        places = [self._own_phrase("as_place", place) for place in (1, 2)]
        return text.labelled([self.say("game.simple_play"), *places], rows)

    def _on_the_turn(self) -> list[Lines]:
        say, turn = self.say, self.first.turn
        outcomes = text.paragraph(self.words.summary(turn, say))
        outcomes += paragraphs.chart_of_totals(self.words, turn, say)
        lessons = [] if self.first.movers_way else paragraphs.how_to_play(self.side[0].turn, say)
        if turn.mixed:
            lessons += text.paragraph(say("report.mixed"))
        return [outcomes, paragraphs.odds(self.words, say), lessons]

    def _by_rounds(self) -> Lines:
        say = self.say
        shortest_first = self.games[::-1]
        header = ["", *(say("game.rounds", n) for n in range(1, len(self.games) + 1))]
        rows = []
        for seat in range(self.position.players):
            shown = [game.accuracy.percent(game.win[seat]) for game in shortest_first]
            cells = [say.figure(chance.removeprefix("about ")) for chance in shown]
            rows.append([self._own_phrase("numbered", seat + 1), *cells])
        title = say("game.by_rounds_estimated" if self.first.estimated else "game.by_rounds")
        return [title, *text.labelled(header, rows)]
