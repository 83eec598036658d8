"""Replay one game of a log past the referee.

One slip must give one fault:

- After an illegal keep we carry on with the dice as kept, and the rest of that turn is *excused*.
- After a row that fits nowhere we are *lost*, until another player starts a turn. The *standing*
  (everyone's lives or scores) is then in doubt until the log shows it again.
- After a wrong standing we take the log's own, but accept it if the log later returns to ours.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import add

from solver.rules import Position
from solver.rules.dice import count_dice, spell
from solver.rules.referee import PlayableRules
from solver.verify.grading import Grader
from solver.verify.log import Log
from solver.verify.verdict import Fault, at_line


class Replay:
    """`shift` is the place, in the log's lives or scores, of the first player of `start`."""

    def __init__(
        self,
        log: Log,
        rows: range,
        rules: PlayableRules,
        start: Position,
        report: Callable[[Fault], None],
        grader: Grader | None,
        shift: int = 0,
    ) -> None:
        self._log = log
        self._rows = rows
        self._start = start
        self._report = report
        self._grader = grader
        self._shift = shift
        self.referee = rules.referee(start)

        self.names: dict[int, str] = {}  # by seat, once known
        self.thrown: list[int] = []  # the rows whose rolls were due, and so tell of the dice
        self.unchosen: list[int] = []  # the rows that name a choice where there was none to make
        self.milestones: set[str] = set()  # those at which a turn was played

        self._seats: dict[str, int] = {}  # by name
        self._last_faulted_row = -1
        self._drift: list[int] = []  # how far a standing may be off by a slip already faulted
        self._lost = False
        self._excused = False
        self._standing_known = True
        self._between_turns = True
        self._scoring = True  # whether the last row was played for a total, and not in a steal
        self._roller = ""  # of the last row
        self._roller_seat = -1
        if grader:
            grader.start_game(start)

    def play(self) -> int:
        """Replay to the end of the game, and return the first row that is not part of it."""
        log, referee = self._log, self.referee
        for row in self._rows:
            whole_hand = len(log.rolls[row]) == referee.rules.dice
            if whole_hand and referee.hand < referee.rules.dice:
                self._end_early()
            name = self._meant(row)
            if name != log.players[row]:
                self._fault("order", row, f"This roll is {name}'s, not {log.players[row]}'s.")
            starts_turn = whole_hand and (name != self._roller or self._is_due_again(name))
            if starts_turn and not self._between_turns:
                self._break_off(row)
            if self._between_turns and not starts_turn and (self._lost or self._excused):
                self._get_lost(row)
            elif referee.phase == "over" and (self._standing_known or not log.numbered):
                return row
            elif self._is_the_movers(row, name):
                self._play_row(row, name)
            if self._between_turns or starts_turn:
                self._roller = name
        self._end_early()
        return self._rows.stop

    @property
    def stopped_at(self) -> str:
        """The milestone at which an unfinished game stops, if it clearly stops at one."""
        if self.referee.phase == "turn" and self._between_turns and self._standing_known:
            return self._milestone()
        return ""

    def _milestone(self) -> str:
        """The stage that the game has reached between two turns, such as "before a play-off"."""
        return ""

    # Who rolls

    def _meant(self, row: int) -> str:
        """Who really rolled, if the rows around show this one's name to be a slip of the pen."""
        log, referee = self._log, self.referee
        name, rolled = log.players[row], len(log.rolls[row])
        due = self.names.get(referee.mover)
        if name == due or rolled != referee.hand or referee.phase == "over" or self._lost:
            return name
        next_name = self._name_at(row + 1)
        if not self._between_turns:
            # A whole hand in the middle of a turn may be a restart, or somebody else's turn.
            same_turn = rolled < referee.rules.dice or next_name == due
            return due if due and same_turn else name
        left = rolled - len(log.keeps[row])
        if not next_name or left == rolled or len(log.rolls[row + 1]) != left:
            return name
        # The next row goes on with this turn, so one player rolled both.
        if next_name == due or (due is None and self._second_name_is_likelier(row)):
            return next_name
        return name

    def _is_due_again(self, name: str) -> bool:
        """Whether the last roller also has the next turn, as one may who ends a round."""
        referee = self.referee
        is_due = referee.phase == "turn" and self.names.get(referee.mover) == name
        return is_due and self._between_turns and not self._lost

    def _second_name_is_likelier(self, row: int) -> bool:
        """Of the names on the first two rows of a player's first turn."""
        first, second = self._name_at(row), self._name_at(row + 1)
        if first == second or second in self._seats:
            return False
        if first in self._seats:
            return True
        log = self._log
        turn_goes_on = len(log.keeps[row + 1]) < len(log.rolls[row + 1])
        if turn_goes_on and self._name_at(row + 2):
            return self._name_at(row + 2) != first
        # With two rows there is no majority, but a real name comes back and a slip does not.
        later = log.players[row + 2 : self._rows.stop]
        if self._name_at(row + 2) == second:  # that player's own turn is the next
            return False
        return later.count(second) > later.count(first) or self._name_at(row + 2) == first

    def _name_at(self, row: int) -> str:
        return self._log.players[row] if row in self._rows else ""

    def _is_the_movers(self, row: int, name: str) -> bool:
        """Whether the row can be played, after any repair to whose turn it is."""
        referee = self.referee
        if name not in self._seats and referee.mover not in self.names and self._between_turns:
            self._seat(name, referee.mover)
        seat = self._seats.get(name)
        if seat is not None and seat != referee.mover and seat in referee.may_start:
            referee.skip_to(seat)
        in_turn = seat == referee.mover and referee.phase != "over"
        if not in_turn and not self._go_on_out_of_turn(row, name):
            return False
        if self._between_turns:
            self._start_turn(row)
        return True

    def _go_on_out_of_turn(self, row: int, name: str) -> bool:
        """Fault the row. If it starts a turn, play that all the same, and return True."""
        referee = self.referee
        again = name == self._roller and self._between_turns
        if self._standing_known:
            due = self.names.get(referee.mover, f"player {referee.mover + 1}")
            rolls = "rolls once more" if again else "rolls"
            self._fault("order", row, f"{name} {rolls}, but it is the turn of {due}.")
        if again or not self._between_turns or len(self._log.rolls[row]) != referee.rules.dice:
            self._get_lost(row)
            return False
        seat = self._seats.get(name)
        if seat is not None and not referee.is_out(seat):
            referee.skip_to(seat)
        return True

    def _start_turn(self, row: int) -> None:
        self._lost = self._excused = self._between_turns = False
        self._roller_seat = self.referee.mover
        self.milestones.add(self._milestone())
        if self._grader and self.referee.phase != "over":
            self._grader.start_turn(self.referee)

    def _seat(self, name: str, seat: int) -> None:
        self._seats[name] = seat
        self.names[seat] = name

    def _break_off(self, row: int) -> None:
        """Someone starts a turn although the last one is not over."""
        if self._end_early():
            return
        if not self._excused:
            what = "steal round" if self.referee.phase == "steal" else "turn"
            left = count_dice(self.referee.hand)
            self._fault("order", row, f"The {what} of {self._roller} has {left} left.")
        self._get_lost(row - 1)

    def _end_early(self) -> bool:
        """End the turn here, if the rules forgive leaving the rest of it unplayed."""
        return False

    def _get_lost(self, row: int) -> None:
        if not self._between_turns:
            self.referee.pass_on()
        self._lost = self._between_turns = True
        self._standing_known = False
        standing = self._standing(row)
        if len(standing) == len(self.referee.standing):
            self._adopt(standing)

    # What is rolled

    def _play_row(self, row: int, name: str) -> None:
        log, referee = self._log, self.referee
        roll, keep = log.rolls[row], log.keeps[row]
        if not self._can_follow(row, name):
            self._get_lost(row)
            return
        gradable = self._standing_known and not self._excused and row not in log.stand_ins
        grader = self._grader if gradable else None
        self._scoring = referee.phase != "steal"
        total = None
        if self._scoring:
            if grader:
                grader.keep(name, log.lines[row], roll, referee.banked, keep)
            if len(keep) >= len(roll):
                total = referee.banked + referee.score(keep)
        referee.record(roll, keep)
        if self._rolled(row, name, total, grader) and log.standings[row]:
            self._check_standing(row, total)

    def _can_follow(self, row: int, name: str) -> bool:
        """Fault an illegal roll or keep. False if there is no telling what really happened."""
        roll, keep = self._log.rolls[row], self._log.keeps[row]
        objection = self.referee.objection(roll, keep)
        if len(roll) != self.referee.hand:
            if not self._excused:
                self._fault("illegal", row, f"{name} rolls {spell(roll)}, but {objection}.")
            return False
        # The keep must not decide this, or a bad habit of keeping would look like bad dice.
        if not self._excused and self._last_faulted_row != row:
            self.thrown.append(row)
        if not objection:
            return True
        kept = f"{spell(keep) or 'nothing'} from {spell(roll)}"
        self._fault("illegal", row, f"{name} keeps {kept}, but {objection}.")
        self._excused = True
        return Counter(keep) <= Counter(roll)

    def _rolled(self, row: int, name: str, total: int | None, grader: Grader | None) -> bool:
        """Carry on after a roll; `total` is that of a turn that it finished. False if lost."""
        self._between_turns = total is not None
        return True

    # The bookkeeping

    def _standing(self, row: int) -> list[int]:
        """That of a row, as the referee would write it."""
        written = self._log.standings[row]
        return self._floored(self._recounted(rotated(written, self._shift)))

    def _recounted(self, standing: list[int]) -> list[int]:
        """In a log that counts up, lives lost become lives left, and the other way round."""
        if self._log.counts_up and len(standing) == self._start.players:
            return _differences(list(self._start.standing), standing)
        return standing

    def _floored(self, standing: Iterable[int]) -> list[int]:
        """With the game's lower limit applied, if it has one."""
        return list(standing)

    def _check_standing(self, row: int, total: int | None) -> None:
        theirs, ours, column = self._standing(row), self.referee.standing, self._log.column
        was_known = self._standing_known
        self._standing_known = True
        if theirs == ours:
            self._drift = []
            return
        right = self._right_standings()
        if theirs in right:
            return
        if len(theirs) != len(ours):
            self._fault(column, row, f"There are {len(ours)} players, but {len(theirs)} {column}.")
            return
        already_faulted = [self._floored(map(add, standing, self._drift)) for standing in right]
        if was_known and not self._excused and theirs not in already_faulted:
            wanted, found = (
                spell(rotated(self._recounted(one), -self._shift)) for one in (ours, theirs)
            )
            words = f"The {column} should be {wanted}, not {found}{self._why(total)}"
            self._fault(column, row, words)
        self._go_on_from(theirs, was_known)

    def _go_on_from(self, theirs: list[int], was_known: bool) -> None:
        """After a standing that is not ours."""
        referee, ours = self.referee, self.referee.standing
        if self._between_turns:
            self._drift = _differences(ours, theirs)  # the log may yet return to ours
            self._adopt(theirs)
            return
        self._drift = _differences(theirs, ours)  # the log may carry its slip on
        if not was_known:
            referee.standing = theirs
            if referee.is_out(referee.mover):  # which nobody is in the middle of a turn
                referee.standing = ours
            else:
                self._drift = []

    def _right_standings(self) -> list[list[int]]:
        """A log may show what a turn brings as it comes, or only at its end."""
        if self._between_turns:
            return [self.referee.standing]
        return [self.referee.standing, self.referee.so_far]

    def _why(self, total: int | None) -> str:
        """The end of the sentence that faults a standing."""
        return "." if total is None else f": the turn's total is {total}."

    def _adopt(self, standing: list[int]) -> None:
        """Between turns, take the log's word."""
        self.referee.standing = standing

    def _fault(self, kind: str, row: int, message: str) -> None:
        self._last_faulted_row = row
        self._report(at_line(kind, self._log.lines[row], message))


def rotated(standing: Sequence[int], first: int) -> list[int]:
    """Listed from the place `first`: (7, 8, 9) from 1 is [8, 9, 7]."""
    return [*standing[first:], *standing[:first]]


def _differences(these: list[int], those: list[int]) -> list[int]:
    return [this - that for this, that in zip(these, those, strict=True)]
