"""In which rule of Threes Away an engine differs."""

from collections.abc import Iterator

from solver.games.threes.referee import ThreesReferee
from solver.games.threes.verify.checks import without_the_moon
from solver.rules.options import Fields
from solver.verify.engine.umpire import Umpire
from solver.verify.vectors import state_of


class ThreesUmpire(Umpire):
    RULES = {"score": "what a turn scores", "tie": "a tie", **Umpire.RULES}  # noqa: RUF012

    def other_states(self, referee: ThreesReferee) -> Iterator[tuple[Fields, str]]:
        state = state_of(referee)
        if referee.shot_the_moon:
            yield state | {"scores": without_the_moon(referee)}, "It scores no moon that wins."
        elif referee.phase == "turn":
            yield state | {"scores": referee.so_far}, "Its scores change keep by keep."

    def own_rule_broken(
        self, referee: ThreesReferee, before: Fields, ours: Fields, theirs: Fields
    ) -> str | None:
        right_scores = [state["scores"] for state, _ in self.other_states(referee)]
        if theirs["scores"] not in [ours["scores"], *right_scores]:
            return "score"
        if referee.in_play_off:
            return "tie"
        named = theirs["winners"] if isinstance(theirs["winners"], list) else []
        outsider_wins = any(player not in ours["winners"] for player in named)
        return "tie" if len(ours["winners"]) > 1 and not outsider_wins else None
