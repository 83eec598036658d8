"""What `solve simulate --seats` prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading
from solver.output.numbers import percent, plural
from solver.output.text import Lines
from solver.report.heading import in_force
from solver.report.parts import ReportRules
from solver.rules import Position
from solver.simulation.match import Simulation
from solver.simulation.seats import Seat

_WORDS = {
    "next": "the next",
    "previous": "the previous",
    "leader": "the leader",
    "weakest": "the weakest",
    "random": "at random",
    "mixed": "in mixed ways",
    "advice": "as advised",
    "card": "by the card",
    "never": "never",
}


@dataclass(frozen=True)
class MatchReport(Answer):
    rules: ReportRules
    position: Position
    opening: bool
    seats: Sequence[str]  # one is everyone's
    played: Simulation

    def text(self) -> str:
        played = self.played
        notes = [f"{plural(played.games, 'game')}, played with --seed {played.seed}."]
        if played.estimated:
            notes.append("Those who play to win, or reply, follow an estimate, not a solution.")
        if self.rules.has_choices and not self._leaves_a_choice:
            hits, _ = self._choices(self.seats[0])
            notes.append(f"Everyone hits {_WORDS[hits]} player, and nobody heals.")
        lengths = [["Turns", *map(str, played.turns)], ["Rolls", *map(str, played.rolls)]]
        return text.page(
            in_force(self.rules, whole_game=True)
            + text.paragraph(self.position.in_words(self.opening)),
            text.paragraph(*notes),
            self._shares(),
            text.labelled(["A game has", "10th percentile", "Median", "90th percentile"], lengths),
        )

    def document(self) -> Document:
        played = self.played
        document = heading(self.rules) | {
            "position": self.position.as_fields(self.opening),
            "seats": self._names,
            "seed": played.seed,
            "games": played.games,
            "shares": [share._asdict() for share in played.shares],
            "turns": played.turns._asdict(),
            "rolls": played.rolls._asdict(),
        }
        if self.rules.has_choices:
            document["hits"] = [self._choices(name)[0] for name in self._names]
            document["heals"] = [self._choices(name)[1] for name in self._names]
        if played.estimated:
            document["estimate"] = {"within": None}
        return document

    def table(self) -> Table:
        header = ["player", "plays", "share", "low", "high"]
        seats = enumerate(zip(self._names, self.played.shares, strict=True), 1)
        rows = [(seat, name, *share) for seat, (name, share) in seats]
        if not self._leaves_a_choice:
            return Table(header, rows)
        return Table([*header, "hits", "heals"], [(*row, *self._choices(row[1])) for row in rows])

    def _shares(self) -> Lines:
        shares = self.played.shares
        best = max(share.share for share in shares)
        choices = ["Hits", "Heals"] if self._leaves_a_choice else []
        rows = []
        for seat, (name, share) in enumerate(zip(self._names, shares, strict=True), 1):
            row = [str(seat), text.printable(name)]
            if choices:
                row += [_WORDS[choice] for choice in self._choices(name)]
            row += [percent(figure, 1) for figure in share]
            rows.append([*row, text.bar(share.share / best, "cyan")])
        header = [self.position.place.title(), "Plays", *choices, "Share", "95% from", "to", ""]
        return text.columns(header, rows, "><<<>>><" if choices else "><>>><")

    @property
    def _names(self) -> list[str]:
        return list(islice(cycle(self.seats), self.position.players))

    @property
    def _leaves_a_choice(self) -> bool:
        return len(self.rules.choices(self.position.players)) > 1

    def _choices(self, name: str) -> tuple[str, str]:
        """Whom this seat hits, and whether it heals."""
        seat = Seat.called(name)
        return seat.hits(self.rules), seat.heals(self.rules)
