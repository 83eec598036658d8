"""Judge a whole log: each game's rules, the dice, and the players."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from solver.rules import Position
from solver.rules.dice import Dice, spell
from solver.rules.options import Fields
from solver.verify.fairness import judge_dice
from solver.verify.grading import Grader
from solver.verify.log import Log
from solver.verify.replay import Replay, rotated
from solver.verify.setting import Setting
from solver.verify.verdict import Fault, Verdict, at_line

_A_HABIT = 3  # games that stop at the same point; fewer may just have been abandoned
_MANY_FAULTS = 5
_LARGE_SHARE = 0.2  # of the rows


class _Failed(Exception):
    """A trial of other rules needs only the first fault."""


def judge_log(log: Log, setting: Setting) -> tuple[Verdict, bool]:
    """The verdict, and whether so many rows fail that we may have misread the log."""
    checks = setting.rules.checks()
    grader = Grader(None if setting.objective == "win" else setting.turn, setting.solve)
    verdict = Verdict("log", grader.objective, checked=len(log.lines))
    replays = _Replays(log, setting, verdict, grader)
    replays.play(checks.games(log))
    verdict.players = [grader.player(name) for name in dict.fromkeys(log.players)]

    games = f"Games finished: {replays.finished:,}"
    if replays.unfinished:
        games += f"; unfinished: {replays.unfinished:,}"
    verdict.notes += [*log.notes, f"{games}."]
    left_out = len(log.lines) - replays.followed
    failing = max(left_out, len(verdict.faults) + verdict.unlisted_faults)
    doubtful = len(verdict.faults) >= _MANY_FAULTS and failing >= _LARGE_SHARE * len(log.lines)
    if doubtful:
        verdict.notes.append("So many rows fail that all were left out of the test of the dice.")
    else:
        judge_dice(verdict, replays.thrown)
        if left_out:
            verdict.notes.append(
                f"Rolls left out of the test of the dice after a fault: {left_out:,}."
            )
    if grader.estimated:
        verdict.estimated = True
        verdict.notes.append(
            "Play was graded by an estimate, so mistakes, cost and luck are rough."
        )
    verdict.notes += [*_reservations(log, replays), *checks.remarks(log)]
    return verdict, doubtful


def _reservations(log: Log, replays: "_Replays") -> Iterable[str]:
    """Notes on what was not checked, or was read in a special way."""

    def some(what: str, rows: list[int]) -> str:
        return f"{what}: {len(rows):,}, the first at line {log.lines[rows[0]]}."

    if not log.has_standings:
        yield f"The log has no {log.column}, so its bookkeeping was not checked."
    elif blank := [row for row, standing in enumerate(log.standings) if not standing]:
        yield some(f"Rows with no {log.column}", blank)
    if log.counts_up and log.has_standings:
        yield (
            "The scores were read as lives lost, so the last game ends with the lives "
            f"{spell(replays.last_standing)}."
        )
    if replays.unchosen:
        yield some("Choices not read, as the turn left nothing to choose", replays.unchosen)
    if replays.shifted:
        yield some(f"Games not started by the first player in the {log.column}", replays.shifted)
    if log.stand_ins:
        what = "Rows of stand-in dice, left out of the grades and of the test of the dice"
        yield some(what, sorted(log.stand_ins))
    if log.stand_in_misses:
        what = "Rows with stand-in misses, left out of the test of the dice"
        yield some(what, sorted(log.stand_in_misses))


def passes(log: Log, setting: Setting, faults: list[Fault], *, dice_too: bool = False) -> bool:
    """Whether the log keeps other rules. The game of the first fault is the likeliest not to."""
    line = next(fault.line for fault in faults if fault.line)
    games = setting.rules.checks().games(log)
    suspect = [rows for rows in games if log.lines[rows[0]] <= line <= log.lines[rows[-1]]]
    trial, verdict = replace(setting, trial=True), Verdict("log", "")
    try:
        if len(games) > 1:
            _Replays(log, trial, verdict, None).play(suspect)
        replays = _Replays(log, trial, verdict, None)
        replays.play(games)
    except _Failed:
        return False
    if dice_too:
        judge_dice(verdict, replays.thrown)
    return verdict.ok


class _Replays:
    """Replays the games of a log one after another, and adds up what they show."""

    def __init__(self, log: Log, setting: Setting, verdict: Verdict, grader: Grader | None) -> None:
        self._log = log
        self._setting = setting
        self._verdict = verdict
        self._grader = grader
        self._checks = setting.rules.checks()
        self.finished = 0
        self.unfinished = 0
        self.followed = 0  # rows whose rolls were due
        self.thrown: Counter[tuple[str, Dice]] = Counter()  # real ones, by player and roll
        self.unchosen: list[int] = []
        self.shifted: list[int] = []  # the first rows of the games that needed a shift
        self.last_standing: list[int] = []  # in the log's order
        self._places: dict[str, int] = {}  # of each player, in the log's lives or scores
        self._milestones: set[str] = set()
        self._last_rows: dict[str, list[int]] = defaultdict(list)  # by the milestone stopped at
        self._starters_vary = False

    def play(self, games: list[range]) -> None:
        log, setting = self._log, self._setting
        self._starters_vary = len({log.players[rows.start] for rows in games}) > 1
        for rows in games:
            start = self._checks.start(log, rows, setting.position)
            while rows:
                rows = self._play_game(rows, start)
                if self._grader and setting.progress:
                    setting.progress(rows.start / len(log.lines))
                if rows and log.numbered:
                    words = f"The game is already over; rows ignored from here: {len(rows):,}."
                    self._report(at_line("order", log.lines[rows.start], words))
                    break
        self._check_endings()

    def _play_game(self, rows: range, start: Position) -> range:
        """Returns the rows that are left."""
        shift = self._shift(rows, start)
        start = _shifted(start, shift)
        rules = self._setting.rules
        replay = self._checks.replay(
            self._log, rows, rules, start, self._report, self._grader, shift
        )
        end = replay.play()
        self.last_standing = rotated(replay.referee.standing, -shift)
        if shift:
            self.shifted.append(rows.start)
        for seat, name in replay.names.items():
            self._places[name] = (seat + shift) % start.players
        self._count(replay, last_row=end - 1)
        return range(end, rows.stop)

    def _shift(self, rows: range, start: Position) -> int:
        """A log may list lives or scores in a fixed order, whoever starts. See `Replay`."""
        log = self._log
        place = self._places.get(log.players[rows.start])
        if place is not None:
            shifts = [(place - start.mover) % start.players]
        elif self._starters_vary:
            shifts = list(range(1, start.players))
        else:
            return 0
        order_shows = log.has_standings or len(set(start.standing)) > 1
        if not any(shifts) or not order_shows:
            return 0

        def faults(shift: int) -> int:
            return self._checks.rehearse(log, rows, _shifted(start, shift), shift).faults

        fewest = faults(0)
        if not fewest:
            return 0
        # A place that no earlier game has shown is believed only if it explains everything.
        to_beat = 1 if place is None else fewest
        return next((shift for shift in shifts if faults(shift) < to_beat), 0)

    def _count(self, replay: Replay, last_row: int) -> None:
        log, winners = self._log, replay.referee.winners
        if winners:
            self.finished += 1
        else:
            self.unfinished += 1
        self._milestones |= replay.milestones
        if milestone := replay.stopped_at:
            self._last_rows[milestone].append(last_row)
        self.followed += len(replay.thrown)
        real = [
            row
            for row in replay.thrown
            if row not in log.stand_ins and row not in log.stand_in_misses
        ]
        self.thrown.update([(log.players[row], log.rolls[row]) for row in real])
        self.unchosen += replay.unchosen
        for seat in winners:
            if self._grader and seat in replay.names:
                self._grader.player(replay.names[seat]).wins += 1 / len(winners)

    def _check_endings(self) -> None:
        """A game may be left unfinished, but not at a point that no game ever gets past."""
        log = self._log
        for milestone, rows in self._last_rows.items():
            if len(rows) < _A_HABIT or milestone in self._milestones:
                continue
            alone = len(set(log.players)) == 1 and not log.has_standings
            if alone and not self._setting.position:  # single turns, not games
                continue
            words = f"{len(rows):,} games stop {milestone}, as this one does, and none goes on."
            self._report(at_line("order", log.lines[rows[0]], words))

    def _report(self, fault: Fault) -> None:
        if self._setting.trial:
            raise _Failed
        self._verdict.add(fault)


def _shifted(start: Position, shift: int) -> Position:
    if not shift:
        return start
    fields: Fields = start.as_fields() | {start.column: rotated(start.standing, shift)}
    return type(start)(**fields)
