"""What a log of Třicet adds to a replay: choices, steals, and players who go out."""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile

from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.rules import HEAL, HIT_THE_NEXT, TricetRules
from solver.games.tricet.steal import steal_odds
from solver.output.numbers import plural
from solver.rules.base import Choice
from solver.verify.grading import Grader
from solver.verify.reading.columns import plain
from solver.verify.replay import Replay

_HEAL = {"heal", "healing", "leceni", "lecit", "leci"}
_STEAL = {"steal", "odebrat", "odebirani"}


class TricetReplay(Replay):
    referee: TricetReferee
    _expected = 0.0  # the roller's chance as the present steal began
    _steal_is_real = False  # whether any roll of the present steal was graded

    def _milestone(self) -> str:
        lives = self.referee.standing
        out = lives.count(0)
        return (
            f"once {out} of {len(lives)} players {'is' if out == 1 else 'are'} out" if out else ""
        )

    def _is_the_movers(self, row: int, name: str) -> bool:
        referee = self.referee
        if not self._standing_known:
            seat = self._seats.get(name, referee.mover)
            if referee.phase == "over" or referee.is_out(seat):  # or so we wrongly took it
                self._adopt([lives or 1 for lives in referee.standing])
        return super()._is_the_movers(row, name)

    def _end_early(self) -> bool:
        if not end_spent_steal(self.referee):
            return False
        self._between_turns = True
        return True

    def _rolled(self, row: int, name: str, total: int | None, grader: Grader | None) -> bool:
        if total is not None and not self._choose(row, name, total, grader):
            return False
        was_stealing = not self._scoring
        self._between_turns = self.referee.phase != "steal" and (was_stealing or total is not None)
        # Stand-in dice may round off a real steal, once it has taken all that it can.
        self._steal_is_real = was_stealing and (self._steal_is_real or grader is not None)
        ends_in_stand_ins = self._steal_is_real and row in self._log.stand_ins
        steal_grader = self._grader if ends_in_stand_ins else grader
        if steal_grader and was_stealing and self._between_turns:
            steal_grader.player(name).luck += self._luck_of_the_steal(steal_grader)
        return True

    def _choose(self, row: int, name: str, total: int, grader: Grader | None) -> bool:
        """Make the choice that the log names on this row or during the steal, if it is legal."""
        log, referee = self._log, self.referee
        if referee.phase != "choice":
            if log.choices[row]:
                self.unchosen.append(row)
            return True
        later = range(row + 1, self._rows.stop)
        turn = [row, *takewhile(lambda other: log.players[other] == name, later)]
        said = next((log.choices[other] for other in turn if log.choices[other]), "")
        choice = self._choice_meant(said, turn)
        if choice is None or choice not in referee.choices:
            self._fault(
                "illegal", row, f"{name} chooses {said!r}, which these rules do not allow here."
            )
            self._get_lost(row)
            return False
        if grader:
            self._expected = grader.choice(name, log.lines[row], total, choice)
        elif self._grader and row in log.stand_ins:  # the steal's dice may still be real
            self._expected = self._grader.worth_of(total, choice)
        referee.choose(choice)
        return True

    def _choice_meant(self, said: str, turn: list[int]) -> Choice | None:
        """None for a victim who is not in the game."""
        if plain(said) in _HEAL:
            return HEAL
        if said in self._seats:
            seat: int | None = self._seats[said]
        elif not said or plain(said) in _STEAL:
            return HIT_THE_NEXT
        else:
            seat = self._victims_seat(said, turn)
        alive = self.referee.alive
        return Choice("steal", alive.index(seat)) if seat in alive else None

    def _victims_seat(self, name: str, turn: list[int]) -> int | None:
        """Where someone sits who is hit before their first roll."""
        before, after = self.referee.standing, self._standing(turn[-1])
        free = [seat for seat, lives in enumerate(before) if lives and seat not in self.names]
        if not free:
            return None
        hurt = [seat for seat in free if seat < len(after) and after[seat] < before[seat]]
        waiting = self._still_to_roll(turn)
        if name in waiting:
            seat = hurt[0] if hurt else free[min(waiting.index(name), len(free) - 1)]
            self._seat(name, seat)
            return seat
        # This victim never rolls, and so needs no name.
        if hurt:
            return hurt[0]
        if "spite" in self.referee.rules.variants:
            return free[min(len(waiting), len(free) - 1)]
        return free[0]

    def _still_to_roll(self, turn: list[int]) -> list[str]:
        """Who rolls for the first time between this turn and the roller's next, in order."""
        players = self._log.players
        coming = (players[row] for row in range(turn[-1] + 1, self._rows.stop))
        this_round = takewhile(lambda name: name != players[turn[0]], coming)
        return [name for name in dict.fromkeys(this_round) if name not in self._seats]

    def _luck_of_the_steal(self, grader: Grader) -> float:
        referee = self.referee
        if not grader.game:
            beyond = referee.steal.number * (referee.steal.hits - _mean_hits(referee.rules))
            return beyond if grader.objective == "margin" else 0
        if referee.phase == "over":
            return 1 - self._expected
        after = grader.game.values.guess(referee.position)
        return float(after[referee.alive.index(self._roller_seat)]) - self._expected

    def _floored(self, standing: Iterable[int]) -> list[int]:
        """Lives below 0 are none."""
        return [max(lives, 0) for lives in standing]

    def _why(self, total: int | None) -> str:
        if self._scoring or not self._between_turns:
            return super()._why(total)
        number, hits = self.referee.steal.number, self.referee.steal.hits
        taken = self.referee.rules.lives_taken(number, hits)
        return f": {plural(hits, 'hit')} with steal number {number} come to {taken}."

    def _adopt(self, standing: list[int]) -> None:
        """With the log's lives goes who is still in."""
        self.referee.standing = standing
        self.referee.mover = max(self._roller_seat, 0)
        self.referee.pass_on()


def end_spent_steal(referee: TricetReferee) -> bool:
    """End a steal that has put someone out and can take no more. False if there is none such."""
    if referee.phase != "steal":
        return False
    lives = referee.so_far
    nobody_out = lives.count(0) == referee.standing.count(0)
    if nobody_out or lives != referee.after_hits(referee.steal.hits + 1):
        return False
    referee.standing = lives
    referee.pass_on()
    return True


@cache
def _mean_hits(rules: TricetRules) -> float:
    return float(steal_odds(rules).mean)
