"""Games of Threes Away that reach its rare events: ties, the moon and turns of all 3s."""

from collections.abc import Iterator
from typing import Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.referee import ThreesReferee
from solver.games.threes.rules import ThreesRules
from solver.verify.engine.driver import MOST_PLAYERS, Driver, lowered
from solver.verify.vectors import Step, take


class ThreesDriver(Driver):
    rules: ThreesRules

    def start(self, *, small: bool) -> ThreesPosition:
        random = self.random
        players = random.randint(2, 3 if small else MOST_PLAYERS)
        under_way = not small and random.random() < 0.3
        scores = [random.randint(0, 40) * under_way for _ in range(players)]
        return ThreesPosition(scores, rounds=random.randint(1, 2 if small else 6))

    def smaller(self, start: Any) -> Iterator[ThreesPosition]:
        scores, seat, rounds = start.scores, start.seat, start.rounds
        for gone in reversed(range(len(scores) * (len(scores) > 2))):
            rest = scores[:gone] + scores[gone + 1 :]
            yield ThreesPosition(rest, seat=min(seat - (gone < seat - 1), len(rest)), rounds=rounds)
        yield from (ThreesPosition(scores, seat=seat, rounds=fewer) for fewer in lowered(rounds, 1))
        yield from (ThreesPosition(scores, seat=one, rounds=rounds) for one in lowered(seat, 1))
        others = [[0] * len(scores), [score - min(scores) for score in scores]] + [
            [*scores[:place], less if own > 0 else -less, *scores[place + 1 :]]
            for place, own in enumerate(scores)
            for less in lowered(abs(own), 0)
        ]
        yield from (ThreesPosition(other, seat=seat, rounds=rounds) for other in others)

    def notable_totals(self, referee: ThreesReferee) -> list[int]:
        own, sixes = referee.standing[referee.mover], self.rules.sixes
        gaps = [score - own for score in referee.standing[: referee.mover]]
        best = max(gaps, key=lambda gap: self.rules.turn.direction * gap, default=self.rules.dice)
        return [0, sixes, sixes - 1, *gaps, best - 1, best + 1, *[best] * 4]

    def possible_events(self) -> list[str]:
        return ["ties", "ties of three or more", "new rounds", "turns of all 3s", "turns of all 6s"]

    def watched(self, referee: ThreesReferee, step: Step) -> list[str]:
        total = referee.banked + referee.score(step.keep) if step.keep == step.roll else None
        rounds = referee.rounds
        take(referee, step)
        happened = {
            "ties": len(referee.winners) > 1,
            "ties of three or more": len(referee.winners) > 2,
            "new rounds": 0 < referee.rounds < rounds,
            "turns of all 3s": total == 0,
            "turns of all 6s": total == self.rules.sixes,
        }
        return [event for event, did in happened.items() if did]
