"""What `solve simulate --seats` prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading
from solver.output.numbers import percent, plural
from solver.report.heading import in_force
from solver.report.parts import ReportRules
from solver.rules import Position
from solver.simulation.match import Simulation


@dataclass(frozen=True)
class MatchReport(Answer):
    rules: ReportRules
    position: Position
    opening: bool
    seats: Sequence[str]  # one is everyone's
    played: Simulation

    def text(self) -> str:
        played, best = self.played, max(share for share, _, _ in self.played.shares)
        rows = [
            [str(seat), way, *(percent(p, 1) for p in figures), text.bar(figures[0] / best, "cyan")]
            for seat, way, *figures in self._rows()
        ]
        header = [self.position.place.title(), "Plays", "Share", "95% from", "to", ""]
        lengths = [["Turns", *map(str, played.turns)], ["Rolls", *map(str, played.rolls)]]
        return text.page(
            in_force(self.rules, whole_game=True)
            + text.paragraph(self.position.in_words(self.opening)),
            text.paragraph(
                f"{plural(played.games, 'game')}, played with --seed {played.seed}.",
                "Those who play to win follow an estimate, not a solution." * played.estimated,
            ),
            text.columns(header, rows, "><>>><"),
            text.labelled(["A game has", "10th percentile", "Median", "90th percentile"], lengths),
        )

    def document(self) -> Document:
        played = self.played
        return heading(self.rules) | {
            "position": self.position.as_fields(self.opening),
            "seats": [row[1] for row in self._rows()],
            "seed": played.seed,
            "games": played.games,
            "shares": [share._asdict() for share in played.shares],
            "turns": played.turns._asdict(),
            "rolls": played.rolls._asdict(),
            **({"estimate": {"within": None}} if played.estimated else {}),
        }

    def table(self) -> Table:
        return Table(["player", "plays", "share", "low", "high"], self._rows())

    def _rows(self) -> list[tuple[int, str, float, float, float]]:
        pairs = enumerate(zip(self.played.shares, cycle(self.seats)), 1)
        return [(seat, way, *share) for seat, (share, way) in pairs]
