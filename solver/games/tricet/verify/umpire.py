"""In which rule of Třicet an engine differs."""

from collections.abc import Iterator
from operator import gt, lt

from solver.games.tricet.effects import OTHERS
from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.verify.replay import end_spent_steal
from solver.output.numbers import plural
from solver.rules.options import Fields
from solver.verify.engine.umpire import Umpire
from solver.verify.vectors import Step, state_of


class TricetUmpire(Umpire):
    RULES = {  # noqa: RUF012
        "who-is-hit": "who is hit",
        "lives": "how many lives are lost or gained",
        "steal-start": "the start of a steal",
        "steal-end": "the end of a steal",
        **Umpire.RULES,
    }

    def other_states(self, referee: TricetReferee) -> Iterator[tuple[Fields, str]]:
        if referee.phase != "steal":
            return
        yield state_of(referee) | {"lives": referee.so_far}, "Its lives change hit by hit."
        if end_spent_steal(referee):
            yield state_of(referee), "It stops a steal once the victim is out."

    def facts(self, referee: TricetReferee, step: Step) -> str:
        if referee.phase != "steal":
            return super().facts(referee, step)
        steal = referee.steal
        hits = steal.hits + step.roll.count(steal.number)
        return f"The steal has {plural(hits, 'hit')} on the steal number {steal.number}."

    def own_rule_broken(
        self, referee: TricetReferee, before: Fields, ours: Fields, theirs: Fields
    ) -> str | None:
        for moved in (lt, gt):  # those who lose lives, and those who gain some
            due, real = (
                {seat for seat, own in enumerate(lives) if moved(own, before["lives"][seat])}
                for lives in (referee.so_far, theirs["lives"])
            )
            spares_some = real and real < due and referee.effect.who == OTHERS
            if (due and real - due) or spares_some:
                return "who-is-hit"
        if (ours["phase"] == "steal") != (theirs["phase"] == "steal"):
            return "steal-end" if before["phase"] == "steal" else "steal-start"
        if theirs["lives"] not in (ours["lives"], referee.so_far):
            return "lives"
        return None

    def rule_if_not_at_first(self, before: Fields, ours: Fields, theirs: Fields) -> str | None:
        """A blow that nobody feels may have been of no lives, or at a seat that is out."""
        unfelt = theirs.get("lives") == before["lives"] and sum(ours["lives"]) < sum(
            before["lives"]
        )
        return "who-is-hit" if unfelt and 0 in before["lives"] else None
