"""The referee of Threes Away."""

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.rules.referee import Referee


class ThreesReferee(Referee):
    rules: ThreesRules
    shot_the_moon = False  # the mover has, and so won at once

    def __init__(self, rules: ThreesRules, start: ThreesPosition) -> None:
        self.rounds = start.rounds
        super().__init__(rules, start)

    @property
    def position(self) -> ThreesPosition:
        return ThreesPosition(self.standing, seat=self.mover + 1, rounds=self.rounds)

    @property
    def winners(self) -> list[int]:
        if self.shot_the_moon:
            return [self.mover]
        best = max(self.standing, key=lambda score: self._turn.direction * score)
        level = [player for player, score in enumerate(self.standing) if score == best]
        return level if self.phase == "over" else []

    @property
    def so_far(self) -> list[int]:
        points = self._turn.counted(self.banked)
        return [score + points * (n == self.mover) for n, score in enumerate(self.standing)]

    def finish_turn(self) -> None:
        self.standing = self.so_far
        if self.rules.wins_at_once(self.banked):
            self.phase, self.shot_the_moon = "over", True
        else:
            self.pass_on()

    def pass_on(self) -> None:
        self.start_turn((self.mover + 1) % len(self.standing))
        self.rounds -= self.mover == 0
        if not self.rounds:
            self.phase = "over"

    def skip_to(self, mover: int) -> None:
        self.rounds -= mover < self.mover and self.rounds > 1
        self.start_turn(mover)
