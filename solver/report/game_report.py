"""The report on a whole game: `solve tricet --lives 30` and `solve threes --players 3`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.numbers import Number, about, decimal, percent, plural, probability, uncertain
from solver.output.text import Lines
from solver.report.accuracy import accuracy, accuracy_fields, mixing
from solver.report.parts import ReportRules
from solver.report.turn_report import how_to_play, next_steps, odds, outcomes, turn_fields
from solver.report.words import in_force
from solver.whole_game.solution import GameSolution, mean_accuracy, mean_chances


class SimplePlay(NamedTuple):
    name: str
    words: str
    win: Sequence[Number]  # in each place, against the best response


class GameReport(Answer):
    """The mean over some equally likely games: one, or the six that the opening die may call."""

    def __init__(
        self,
        rules: ReportRules,
        games: Sequence[GameSolution[Any]],
        side: Sequence[GameSolution[Any]],
        options: str,
    ) -> None:
        """`side` has the same games, perhaps in floating point, for all but the value."""
        self.games, self.first, self._side, self.options = games, games[0], side, options
        self.rules, self.position = rules, self.first.position
        self.single = len(games) == 1
        self.win = uncertain(mean_chances([game.win for game in games]))
        self._words, self._accuracy = self.rules.words(), mean_accuracy(games)

    def text(self) -> str:
        value = self.win[self.position.mover]
        verdict = f"With best play all round, {self._words.verdict.format(probability(value))}."
        if self.first.estimated:
            chance = self._words.verdict.format(about(value, self._accuracy.size))
            verdict = f"With good play all round, {chance}."
        turn, players = self.first.turn if self.single else None, self.position.players
        for_sheet = self.rules.spelt() + [f"--players {players}"] * (players > 2)
        return text.page(
            in_force(self.rules, whole_game=True)
            + text.paragraph(self.position.in_words(not self.single)),
            text.headline(verdict) + text.exactly(value) + accuracy(self.first, self._accuracy),
            self._seats() + self._remarks(),
            self._simple_table(),
            outcomes(self.rules, turn) if turn else self._by_rounds(),
            odds(self.rules),
            how_to_play(self._side[0].turn) + mixing(turn) if turn else [],
            next_steps(self.rules, self.options, " ".join(for_sheet)),
        )

    def document(self) -> Document:
        document = heading(self.rules) | {"position": self.position.as_fields(not self.single)}
        if self.single:
            document |= {**turn_fields(self.rules, self.first.turn), "mixed": self.first.turn.mixed}
        else:
            document["objective"] = "win"
        document["value"] = num(self.win[self.position.mover])
        document |= {
            "win": [num(chance) for chance in self.win],
            **accuracy_fields(self.first, self._accuracy),
        }
        if self._mean_turns:
            document["mean_turns"] = num(self._mean_turns)
        if self._simple:
            document["simple_play"] = {
                play.name: [num(chance) for chance in play.win] for play in self._simple
            }
        return document

    def table(self) -> Table:
        if self.first.estimated:
            rows = ((player, win, self._accuracy.size) for player, win in enumerate(self.win, 1))
            return Table(["player", "win", "within"], rows)
        return Table(["player", "win"], enumerate(self.win, 1))

    @property
    def _mean_turns(self) -> float | None:
        return self._side[0].mean_turns if self._words.tells_length else None

    @cached_property
    def _simple(self) -> list[SimplePlay]:
        if self.position.players != 2 or self.first.estimated:
            return []
        return [
            SimplePlay(name, words, mean_chances([g.against(totals) for g in self._side]))
            for name, words, totals in self._words.simple_play()
        ]

    def _seats(self) -> Lines:
        header, standing = (
            [self.position.place.title(), *self._words.table, ""],
            self.position.standing,
        )
        rows = [
            [
                str(seat),
                str(now),
                self._accuracy.percent(chance),
                text.bar(chance / max(self.win), "cyan"),
            ]
            for seat, (now, chance) in enumerate(zip(standing, self.win, strict=True), 1)
        ]
        return text.columns(header, rows, ">>><")

    def _remarks(self) -> Lines:
        if self._mean_turns:
            return [f"The game lasts {decimal(self._mean_turns, 2)} more turns on average."]
        return text.paragraph(self._words.remark(self.first, self.win))

    def _simple_table(self) -> Lines:
        if not self._simple:
            return []
        rows = [["to win", *map(percent, self.win)]]
        rows += [[play.words, *map(percent, play.win)] for play in self._simple]
        place = self.position.place
        header = ["Against the best response, playing", f"As {place} 1", f"As {place} 2"]
        return text.labelled(header, rows)

    def _by_rounds(self) -> Lines:
        rounds = (plural(n, "round") for n in range(1, len(self.games) + 1))
        rows = [
            [f"Seat {seat + 1}"]
            + [g.accuracy.percent(g.win[seat]).removeprefix("about ") for g in self.games[::-1]]
            for seat in range(self.position.players)
        ]
        title = "If the die calls" + ", about" * self.first.estimated + ":"
        return [title, *text.labelled(["", *rounds], rows)]
