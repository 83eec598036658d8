"""The report on a whole game: `solve tricet --lives 30` and `solve threes --players 3`."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from solver.game.solution import GameSolution, mean_chances
from solver.present import text
from solver.present.answer import Answer
from solver.present.data import Document, Table, heading, num
from solver.present.numbers import Number, decimal, percent, plural, probability, uncertain
from solver.present.positions import accuracy, accuracy_fields, in_words, mixing
from solver.present.report import how_to_play, next_steps, outcomes, steal_table, turn_fields
from solver.present.rules import as_options, in_force
from solver.present.text import Lines
from solver.rules import Rules, Tricet
from solver.rules.positions import ThreesPosition, TricetPosition
from solver.turn.policies import Evaluation, evaluate, text_advice
from solver.turn.solution import Turn, solve_turn


class SimplePlay(NamedTuple):
    name: str
    words: str
    win: Sequence[Number]  # in each place, against the best response


def _simple_turns(rules: Rules) -> list[tuple[str, str, Turn[Fraction] | Evaluation]]:
    if isinstance(rules, Tricet):
        return [
            ("margin", "for the turn's margin", solve_turn(rules, "margin")),
            ("sum", "for the total alone", solve_turn(rules, "sum")),
        ]
    return [
        ("score", "for the mean score", solve_turn(rules)),
        ("text_advice", "by the rule text's advice", evaluate(rules, text_advice(rules))),
    ]


class GameReport(Answer):
    """The mean over some equally likely games: one, or the six that the opening die may call."""

    def __init__(
        self, games: Sequence[GameSolution[Any]], side: Sequence[GameSolution[Any]], options: str
    ) -> None:
        """`side` has the same games, perhaps in floating point, for all but the value."""
        self.games, self.first, self._side, self.options = games, games[0], side, options
        self.rules, self.position = self.first.rules, self.first.position
        self.single = len(games) == 1
        self.win = uncertain(mean_chances([game.win for game in games]))
        self.mover = self.position.seat - 1 if isinstance(self.position, ThreesPosition) else 0

    def text(self) -> str:
        value = self.win[self.mover]
        if isinstance(self.position, TricetPosition):
            verdict = (
                f"With best play all round, the mover wins with probability {probability(value)}."
            )
        else:
            verdict = (
                f"With best play all round, the mover's share of the win is {probability(value)}."
            )
        turn = self.first.turn if self.single else None
        return text.page(
            in_force(self.rules, whole_game=True)
            + text.paragraph(in_words(self.position, opening=not self.single)),
            text.headline(verdict) + text.exactly(value) + accuracy(self.first),
            self._seats() + self._remarks(),
            self._simple_table(),
            outcomes(turn) if turn else self._by_rounds(),
            steal_table(self.rules) if isinstance(self.rules, Tricet) else [],
            how_to_play(self._side[0].turn) + mixing(turn) if turn else [],
            next_steps(self.rules, self.options, " ".join(as_options(self.rules))),
        )

    def document(self) -> Document:
        document, position = heading(self.rules), asdict(self.position)
        if self.single:
            document |= {"position": position, **turn_fields(self.first.turn)}
            document["mixed"] = self.first.turn.mixed
        else:
            document |= {"position": position | {"rounds": "die"}, "objective": "win"}
            document["value"] = num(self.win[self.mover])
        document |= {"win": [num(chance) for chance in self.win], **accuracy_fields(self.first)}
        if self._mean_turns:
            document["mean_turns"] = num(self._mean_turns)
        if self._simple:
            document["simple_play"] = {
                play.name: [num(chance) for chance in play.win] for play in self._simple
            }
        return document

    def table(self) -> Table:
        return Table(["player", "win"], enumerate(self.win, 1))

    @property
    def _mean_turns(self) -> float | None:
        return self._side[0].mean_turns if isinstance(self.rules, Tricet) else None

    @cached_property
    def _simple(self) -> list[SimplePlay]:
        if self.position.players != 2:
            return []
        return [
            SimplePlay(
                name, words, mean_chances([g._against(turn.distribution) for g in self._side])
            )
            for name, words, turn in _simple_turns(self.rules)
        ]

    def _seats(self) -> Lines:
        if isinstance(self.position, TricetPosition):
            header, standing = ["Player", "Lives", "Wins", ""], self.position.lives
        else:
            header, standing = ["Seat", "Score", "Share", ""], self.position.scores
        rows = [
            [str(seat), str(now), percent(chance), text.bar(chance / max(self.win), "cyan")]
            for seat, (now, chance) in enumerate(zip(standing, self.win, strict=True), 1)
        ]
        return text.columns(header, rows, ">>><")

    def _remarks(self) -> Lines:
        if self._mean_turns:
            return [f"The game lasts {decimal(self._mean_turns, 2)} more turns on average."]
        assert isinstance(self.position, ThreesPosition)
        fresh = self.position.seat == 1 and len(set(self.position.scores)) == 1
        noise = self.first.error or self.first.gap or 0
        if fresh and min(self.win[1:]) - self.win[0] > 2 * noise:
            return text.paragraph(
                "Whoever wins the opening roll goes first and is worst off: the later seats know "
                "what they have to beat."
            )
        return []

    def _simple_table(self) -> Lines:
        if not self._simple:
            return []
        rows = [["to win", *map(percent, self.win)]]
        rows += [[play.words, *map(percent, play.win)] for play in self._simple]
        place = "player" if isinstance(self.rules, Tricet) else "seat"
        header = ["Against the best response, playing", f"As {place} 1", f"As {place} 2"]
        return text.columns(header, rows, "<>>")

    def _by_rounds(self) -> Lines:
        rows = [
            [plural(rounds, "round"), *map(percent, game.win)]
            for rounds, game in enumerate(reversed(self.games), 1)
        ]
        seats = [f"Seat {seat + 1}" for seat in range(self.position.players)]
        return text.columns(["If the die calls", *seats], rows, "<" + ">" * len(seats))
