"""What `solve simulate --seats` prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num
from solver.output.language import Language
from solver.output.numbers import percent
from solver.output.text import Lines
from solver.report.heading import in_force
from solver.report.outcomes import outcome_fields
from solver.report.parts import ReportRules
from solver.rules import Position
from solver.simulation.agreement import Agreement
from solver.simulation.match import Simulation
from solver.simulation.samples import FALSE_ALARMS
from solver.simulation.seats import Seat


@dataclass(frozen=True)
class MatchReport(Answer):
    rules: ReportRules
    position: Position
    opening: bool
    seats: Sequence[str]  # one is everyone's
    played: Simulation
    test: Agreement | None  # None where the outcomes are not solved
    say: Language

    def text(self) -> str:
        played, say = self.played, self.say
        games = say.figure(f"{played.games:,}")
        notes = [say("match.games", games, seed=played.seed)]
        if played.estimated:
            notes.append(say("match.estimated"))
        if self.rules.has_choices and not self._leaves_a_choice:
            hits, _ = self._choices(self.seats[0])
            notes.append(say(f"match.all_hit_{hits}"))
        header = [say(f"match.{name}") for name in ("length", "p10", "median", "p90")]
        lengths = [
            [say("match.turns"), *map(str, played.turns)],
            [say("match.rolls"), *map(str, played.rolls)],
        ]
        standing = self.rules.words().standing(self.position, say, opening=self.opening)
        return text.page(
            in_force(self.rules, say, whole_game=True) + text.paragraph(standing),
            text.paragraph(*notes),
            self._shares(),
            self._outcomes(),
            text.labelled(header, lengths),
            self._verdict(),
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
        document |= outcome_fields(played.outcomes)
        if self.test:
            document["verdict"] = "faults" if self.test.misfits else "ok"
            document["false_alarms"] = FALSE_ALARMS
            document["misfits"] = [
                misfit._asdict() | {"expected": num(misfit.expected)}
                for misfit in self.test.misfits
            ]
        return document

    def table(self) -> Table:
        header = ["player", "plays", "share", "low", "high"]
        seats = enumerate(zip(self._names, self.played.shares, strict=True), 1)
        rows = [(seat, name, *share) for seat, (name, share) in seats]
        if not self._leaves_a_choice:
            return Table(header, rows)
        return Table([*header, "hits", "heals"], [(*row, *self._choices(row[1])) for row in rows])

    def _shares(self) -> Lines:
        shares, say = self.played.shares, self.say
        best = max(share.share for share in shares)
        choices = [say("match.hits"), say("match.heals")] if self._leaves_a_choice else []
        rows = []
        for seat, (name, share) in enumerate(zip(self._names, shares, strict=True), 1):
            row = [str(seat), text.printable(name)]
            if choices:
                row += [say(f"choice.{choice}") for choice in self._choices(name)]
            row += [say.figure(percent(figure, 1)) for figure in share]
            rows.append([*row, text.bar(share.share / best, "cyan")])
        header = [say(f"{self.rules.game}.place"), say("match.plays"), *choices]
        header += [say("match.share"), say("match.low"), say("match.high"), ""]
        return text.columns(header, rows, "><<<>>><" if choices else "><>>><")

    def _outcomes(self) -> Lines:
        outcomes, say = self.played.outcomes, self.say
        within = say.margin(outcomes.within or 0)
        if outcomes.tie is not None:
            return text.paragraph(say("match.tie", say.percent(outcomes.tie, 1), within=within))
        if outcomes.places is None or len(outcomes.places) == 2:  # the shares say it all
            return []
        header = [say("match.place"), *map(str, range(1, len(outcomes.places) + 1))]
        rows = [
            [say(f"{self.rules.game}.numbered", seat), *(say.points(p) for p in row)]
            for seat, row in enumerate(outcomes.places, 1)
        ]
        return text.paragraph(say("match.places", within)) + text.labelled(header, rows)

    def _verdict(self) -> Lines:
        say = self.say
        if self.test is None:
            return []
        if not self.test.misfits:
            runs = say.figure(f"{1 / FALSE_ALARMS:,.0f}")
            return text.headline(say("match.agree")) + text.paragraph(say("match.evidence", runs))
        worst = self.test.misfits[0]
        what = say(f"misfit.{worst.of}", worst.label, seat=worst.seat)
        seen, expected = (say.figure(percent(p)) for p in (worst.share, worst.expected))
        words = say("match.misfit", what=what, seen=seen, expected=expected)
        return text.headline(say("match.disagree")) + text.paragraph(words)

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
