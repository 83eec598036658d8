"""Replay one game of a log past the referee.

One slip must give one fault. After an illegal keep we carry on with the dice as kept. After a row
that fits nowhere we are *lost* until another player starts a turn. After wrong lives or scores we
take the log's own, but accept it if the log later returns to ours.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import add

from solver.rules import Position
from solver.rules.dice import count_dice, spell
from solver.rules.referee import PlayableRules
from solver.verify.grading import Grader
from solver.verify.log import Log
from solver.verify.verdict import Fault, at_line


class Replay:
    def __init__(
        self,
        log: Log,
        rows: range,
        rules: PlayableRules,
        start: Position,
        report: Callable[[Fault], None],
        grader: Grader | None,
    ) -> None:
        self._log, self._rows, self._report, self._grader = log, rows, report, grader
        self.referee = rules.referee(start)
        self.names: dict[int, str] = {}  # by seat, once known
        self.thrown: list[
            int
        ] = []  # the rows whose rolls were due, and so say something of the dice
        self.unchosen: list[int] = []  # the rows that name a choice where there was none to make
        self._seats: dict[str, int] = {}
        self._faulted = -1  # the last row with a fault
        self._drift: list[int] = []  # the log's lives or scores less ours, where already faulted
        self._lost = self._excused = False  # the second: this turn has had its fault
        self._sure = True  # of the lives or scores
        self._fresh = True  # no roll of this turn has been seen
        self._scoring = True  # whether the last row was played for a total
        self._roller, self._roller_seat = "", -1  # of the last row
        if grader:
            grader.start_game(start)

    def play(self) -> int:
        """Replay to the end of the game, and return the first row that is not part of it."""
        log, referee = self._log, self.referee
        for row in self._rows:
            whole_hand = len(log.rolls[row]) == referee.rules.dice
            if whole_hand and referee.hand < referee.rules.dice:
                self._end_early()
            if (name := self._meant(row)) != log.players[row]:
                self._fault("order", row, f"This roll is {name}'s, not {log.players[row]}'s.")
            starts_turn = whole_hand and name != self._roller
            if starts_turn and not self._fresh:
                self._break_off(row)
            if self._fresh and not starts_turn and (self._lost or self._excused):
                self._get_lost(row)
            elif referee.phase == "over" and (self._sure or not log.numbered):
                return row
            elif self._is_the_movers(row, name):
                self._play_row(row, name)
            if self._fresh or starts_turn:
                self._roller = name
        self._end_early()
        return self._rows.stop

    # Who rolls

    def _meant(self, row: int) -> str:
        """Who really rolled, if the rows around show this one's name to be a slip of the pen."""
        log, referee = self._log, self.referee
        name, due, rolled = log.players[row], self.names.get(referee.mover), len(log.rolls[row])
        if name == due or rolled != referee.hand or referee.phase == "over" or self._lost:
            return name
        second, third = [*log.players[row + 1 : min(row + 3, self._rows.stop)], "", ""][:2]
        if not self._fresh:
            return (due or name) if rolled < referee.rules.dice or second == due else name
        goes_on = second and len(log.rolls[row + 1]) == rolled - len(log.keeps[row]) < rolled
        unseated = (
            due is None and second not in self._seats and (third != name or name in self._seats)
        )
        return second if goes_on and (second == due or unseated) else name

    def _is_the_movers(self, row: int, name: str) -> bool:
        """Whether the row can be played, after any repair to whose turn it is."""
        referee = self.referee
        if name not in self._seats and referee.mover not in self.names and self._fresh:
            self._seat(name, referee.mover)
        seat = self._seats.get(name)
        if seat != referee.mover or referee.phase == "over":
            due = self.names.get(referee.mover, f"player {referee.mover + 1}")
            again = name == self._roller and self._fresh
            if self._sure:
                more = " once more" * again
                self._fault("order", row, f"{name} rolls{more}, but it is the turn of {due}.")
            if again or not self._fresh or len(self._log.rolls[row]) != referee.rules.dice:
                self._get_lost(row)
                return False
            if seat is not None and not referee.is_out(seat):
                referee.skip_to(seat)
        if self._fresh:
            self._lost = self._excused = self._fresh = False
            self._roller_seat = referee.mover
            if self._grader and referee.phase != "over":
                self._grader.start_turn(referee)
        return True

    def _seat(self, name: str, seat: int) -> None:
        self._seats[name], self.names[seat] = seat, name

    def _break_off(self, row: int) -> None:
        """Someone starts a turn although the last one is not over."""
        referee = self.referee
        if not self._end_early():
            if not self._excused:
                what = "steal round" if referee.phase == "steal" else "turn"
                words = f"The {what} of {self._roller} has {count_dice(referee.hand)} left."
                self._fault("order", row, words)
            self._get_lost(row - 1)

    def _end_early(self) -> bool:
        """End the turn here, if the rules forgive leaving the rest of it unplayed."""
        return False

    def _get_lost(self, row: int) -> None:
        if not self._fresh:
            self.referee.pass_on()
        self._lost = self._fresh = True
        self._sure = False
        if len(standing := self._standing(row)) == len(self.referee.standing):
            self._adopt(standing)

    # What is rolled

    def _play_row(self, row: int, name: str) -> None:
        log, referee, grader = self._log, self.referee, self._grader
        roll, keep, scoring = log.rolls[row], log.keeps[row], referee.phase != "steal"
        objection = referee.objection(roll, keep)
        if len(roll) != referee.hand:
            if not self._excused:
                self._fault("illegal", row, f"{name} rolls {spell(roll)}, but {objection}.")
            self._get_lost(row)
            return
        # The keep must not decide this, or a bad habit of keeping would look like bad dice.
        if not self._excused and self._faulted != row:
            self.thrown.append(row)
        if objection:
            kept = f"{spell(keep) or 'nothing'} from {spell(roll)}"
            self._fault("illegal", row, f"{name} keeps {kept}, but {objection}.")
            self._excused = True
            if Counter(keep) - Counter(roll):  # there is no telling what really happened
                self._get_lost(row)
                return
        grader = grader if self._sure and not self._excused else None
        if grader and scoring:
            grader.keep(name, log.lines[row], roll, referee.banked, keep)
        total = referee.banked + referee.score(keep) if scoring and len(keep) >= len(roll) else None
        self._scoring = scoring
        referee.record(roll, keep)
        if self._rolled(row, name, total, grader) and log.standings[row]:
            self._check_standing(row, total)

    def _rolled(self, row: int, name: str, total: int | None, grader: Grader | None) -> bool:
        """Carry on after a roll; `total` is that of a turn that it finished. False if lost."""
        self._fresh = total is not None
        return True

    # The bookkeeping

    def _standing(self, row: int) -> list[int]:
        return self._floored(self._log.standings[row])

    def _floored(self, standing: Iterable[int]) -> list[int]:
        """As the referee would write it."""
        return list(standing)

    def _check_standing(self, row: int, total: int | None) -> None:
        referee, theirs = self.referee, self._standing(row)
        was_sure, self._sure = self._sure, True
        if theirs == referee.standing:
            self._drift = []
            return
        if theirs in (right := self._right_standings()):
            return
        if len(theirs) != len(referee.standing):
            words = (
                f"There are {len(referee.standing)} players, but {len(theirs)} {self._log.column}."
            )
            self._fault(self._log.column, row, words)
            return
        drifted = [self._floored(map(add, ours, self._drift)) for ours in right]
        if was_sure and not self._excused and theirs not in drifted:
            words = (
                f"The {self._log.column} should be {spell(referee.standing)}, not {spell(theirs)}"
            )
            self._fault(self._log.column, row, words + self._why(total))
        self._drift = [a - b for a, b in zip(theirs, referee.standing, strict=True)]
        if self._fresh:
            self._drift = [-difference for difference in self._drift]
            self._adopt(theirs)
        elif not was_sure:
            ours, referee.standing = referee.standing, theirs
            if referee.is_out(referee.mover):  # which nobody is in the middle of a turn
                referee.standing = ours
            else:
                self._drift = []

    def _right_standings(self) -> list[list[int]]:
        """A log may show what a turn brings as it comes, or only at its end."""
        return [self.referee.standing] + [self.referee.so_far] * (not self._fresh)

    def _why(self, total: int | None) -> str:
        return "." if total is None else f": the turn's total is {total}."

    def _adopt(self, standing: list[int]) -> None:
        """Between turns, take the log's word."""
        self.referee.standing = standing

    def _fault(self, kind: str, row: int, message: str) -> None:
        self._faulted = row
        self._report(at_line(kind, self._log.lines[row], message))
