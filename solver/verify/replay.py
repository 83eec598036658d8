"""Replay one game of a log past the referee.

One slip must give one fault. After an illegal keep we carry on with the dice as kept. After a row
that fits nowhere we are *lost* until another player starts a turn. After wrong lives or scores we
take the log's own, but accept it if the log later returns to ours.
"""

from collections import Counter
from collections.abc import Callable
from itertools import takewhile

from solver.rules import Rules
from solver.rules.dice import count_dice, spell
from solver.rules.positions import Position
from solver.rules.referee import ThreesReferee, TricetReferee, referee_for
from solver.rules.tricet import Choice
from solver.verify.grading import Grader
from solver.verify.log import Log
from solver.verify.reading.columns import plain
from solver.verify.verdict import Fault, at_line

_HEAL = {"heal", "healing", "leceni", "lecit", "leci"}
_STEAL = {"steal", "odebrat", "odebirani"}


class Replay:
    def __init__(
        self,
        log: Log,
        rows: range,
        rules: Rules,
        start: Position,
        report: Callable[[Fault], None],
        grader: Grader | None,
    ) -> None:
        self._log, self._rows, self._report, self._grader = log, rows, report, grader
        self.referee = referee_for(rules, start)
        self.names: dict[int, str] = {}  # by seat, once known
        self._seats: dict[str, int] = {}
        self._drift: list[int] = []  # the log's lives or scores less ours, where already faulted
        self._lost = self._excused = False  # the second: this turn has had its fault
        self._sure = True  # of the lives or scores
        self._fresh = True  # no roll of this turn has been seen
        self._roller, self._roller_seat = "", -1  # of the last row
        if grader:
            grader.start_game(start)

    def play(self) -> int:
        """Replay to the end of the game, and return the first row that is not part of it."""
        log, referee = self._log, self.referee
        for row in self._rows:
            whole_hand = len(log.rolls[row]) == referee.rules.dice
            if whole_hand and referee.hand < referee.rules.dice:
                self._end_a_fatal_steal()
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
        self._end_a_fatal_steal()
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
        out = referee.phase == "over" or not referee.standing[self._seats.get(name, referee.mover)]
        if out and not self._sure and isinstance(referee, TricetReferee):
            self._adopt([lives or 1 for lives in referee.standing])  # we took them to be out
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
            if seat is not None and (referee.standing[seat] or isinstance(referee, ThreesReferee)):
                self._pass_to(seat)
        if self._fresh:
            self._lost = self._excused = self._fresh = False
            self._roller_seat = referee.mover
            if self._grader and referee.phase != "over":
                self._grader.start_turn(referee)
        return True

    def _seat(self, name: str, seat: int) -> None:
        self._seats[name], self.names[seat] = seat, name

    def _pass_to(self, seat: int) -> None:
        referee = self.referee
        if isinstance(referee, ThreesReferee) and seat < referee.mover and referee.rounds > 1:
            referee.rounds -= 1
        referee.start_turn(seat)

    def _break_off(self, row: int) -> None:
        """Someone starts a turn although the last one is not over."""
        referee = self.referee
        if not self._end_a_fatal_steal():
            if not self._excused:
                what = "steal round" if referee.phase == "steal" else "turn"
                words = f"The {what} of {self._roller} has {count_dice(referee.hand)} left."
                self._fault("order", row, words)
            self._get_lost(row - 1)

    def _end_a_fatal_steal(self) -> bool:
        """A steal may be left unfinished once it has put its victim out."""
        referee = self.referee
        if not isinstance(referee, TricetReferee) or referee.phase != "steal":
            return False
        lives = referee.so_far
        if lives.count(0) == referee.standing.count(0):
            return False
        referee.standing, self._fresh = lives, True
        referee.pass_on()
        return True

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
        roll, keep, stealing = log.rolls[row], log.keeps[row], referee.phase == "steal"
        objection = referee.objection(roll, keep)
        if len(roll) != referee.hand:
            if not self._excused:
                self._fault("illegal", row, f"{name} rolls {spell(roll)}, but {objection}.")
            self._get_lost(row)
            return
        if objection:
            kept = f"{spell(keep) or 'nothing'} from {spell(roll)}"
            self._fault("illegal", row, f"{name} keeps {kept}, but {objection}.")
            self._excused = True
            if Counter(keep) - Counter(roll):  # there is no telling what really happened
                self._get_lost(row)
                return
        grader = grader if self._sure and not self._excused else None
        if grader and not stealing:
            grader.keep(name, log.lines[row], roll, referee.banked, keep)
        total = None if stealing or len(keep) < len(roll) else referee.banked + referee.score(keep)
        referee.record(roll, keep)
        if isinstance(referee, TricetReferee):
            if total is not None and not self._choose(row, name, total, referee, grader):
                return
            self._fresh = referee.phase != "steal" and (stealing or total is not None)
            if grader and stealing and self._fresh:
                grader.steal(name, self._roller_seat, referee)
        else:
            self._fresh = total is not None
        if log.standings[row]:
            self._check_standing(row, total, stealing)

    def _choose(
        self, row: int, name: str, total: int, referee: TricetReferee, grader: Grader | None
    ) -> bool:
        """Make the choice that the log names on this row or during the steal, if it is legal."""
        if referee.rules.excess(total) <= 0:
            return True
        log = self._log
        later = range(row + 1, self._rows.stop)
        turn = [row, *takewhile(lambda other: log.players[other] == name, later)]
        said = next((log.choices[later] for later in turn if log.choices[later]), "")
        choice: Choice | None = Choice("steal", 1)
        if said and plain(said) in _HEAL:
            choice = Choice("heal", 0)
        elif said and (said in self._seats or plain(said) not in _STEAL):
            seat = (
                self._seats[said]
                if said in self._seats
                else self._victims_seat(said, turn, "spite" in referee.rules.variants)
            )
            choice = Choice("steal", referee.alive.index(seat)) if seat in referee.alive else None
        if choice is None or choice not in referee.choices:
            self._fault(
                "illegal", row, f"{name} chooses {said!r}, which these rules do not allow here."
            )
            self._get_lost(row)
            return False
        if grader:
            grader.choice(name, log.lines[row], total, choice)
        referee.choose(choice)
        return True

    def _victims_seat(self, name: str, turn: list[int], spite: bool) -> int | None:
        """Where someone sits who is hit before their first roll."""
        log, referee = self._log, self.referee
        free = [
            seat for seat, lives in enumerate(referee.standing) if lives and seat not in self.names
        ]
        if not free:
            return None
        after = self._standing(turn[-1])
        hurt = [seat for seat in free if seat < len(after) and after[seat] < referee.standing[seat]]
        # Those who are still to roll for the first time, up to this roller's next turn.
        coming = (log.players[row] for row in range(turn[-1] + 1, self._rows.stop))
        before_again = takewhile(log.players[turn[0]].__ne__, coming)
        waiting = [player for player in dict.fromkeys(before_again) if player not in self._seats]
        if name in waiting:
            self._seat(
                name, seat := hurt[0] if hurt else free[min(waiting.index(name), len(free) - 1)]
            )
            return seat
        return hurt[0] if hurt else free[min(len(waiting), len(free) - 1) if spite else 0]

    # The bookkeeping

    def _standing(self, row: int) -> list[int]:
        """Lives below 0 are none."""
        return [max(number, 0) for number in self._log.standings[row]]

    def _check_standing(self, row: int, total: int | None, stealing: bool) -> None:
        referee, theirs = self.referee, self._standing(row)
        was_sure, self._sure = self._sure, True
        if theirs == referee.standing:
            self._drift = []
            return
        right = [referee.standing] if self._fresh else [referee.standing, referee.so_far]
        if theirs in right:
            return
        if len(theirs) != len(referee.standing):
            words = (
                f"There are {len(referee.standing)} players, but {len(theirs)} {self._log.column}."
            )
            self._fault(self._log.column, row, words)
            return
        drifted = [
            [max(a + b, 0) for a, b in zip(ours, self._drift, strict=False)] for ours in right
        ]
        if was_sure and not self._excused and theirs not in drifted:
            words = (
                f"The {self._log.column} should be {spell(referee.standing)}, not {spell(theirs)}"
            )
            self._fault(self._log.column, row, words + self._why(total, stealing))
        self._drift = [a - b for a, b in zip(theirs, referee.standing, strict=True)]
        if self._fresh:
            self._drift = [-difference for difference in self._drift]
            self._adopt(theirs)
        elif not was_sure and (theirs[referee.mover] or isinstance(referee, ThreesReferee)):
            referee.standing, self._drift = theirs, []

    def _why(self, total: int | None, stealing: bool) -> str:
        referee = self.referee
        if isinstance(referee, TricetReferee) and stealing and self._fresh:
            number, hits = referee.steal.number, referee.steal.hits
            taken = referee.rules.lives_taken(number, hits)
            return f": {hits} hit{'s' * (hits != 1)} with steal number {number} come to {taken}."
        return "." if total is None else f": the turn's total is {total}."

    def _adopt(self, standing: list[int]) -> None:
        """Between turns, take the log's word, and with it who is still in."""
        referee = self.referee
        referee.standing = standing
        if isinstance(referee, TricetReferee):
            referee.mover = max(self._roller_seat, 0)
            referee.pass_on()

    def _fault(self, kind: str, row: int, message: str) -> None:
        self._report(at_line(kind, self._log.lines[row], message))
