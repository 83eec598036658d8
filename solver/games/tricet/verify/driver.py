"""Games of Třicet that reach its rare events: restarts, eliminations and exact targets."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from solver.games.tricet.effects import OTHERS
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.referee import Steal, TricetReferee
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.verify.vectors import usual_excesses
from solver.rules.dice import FACES, Dice
from solver.verify.engine.driver import MOST_PLAYERS, Driver, Throws, lowered
from solver.verify.vectors import Step, take


class TricetDriver(Driver):
    rules: TricetRules
    _barren = False  # whether the coming steal is to have no hit

    def start(self, *, small: bool) -> TricetPosition:
        random = self.random
        full = self.rules.heal_cap or STARTING_LIVES
        players = random.randint(2, 4 if small else MOST_PLAYERS)
        if small:
            lives = [min(random.choice([1, 1, 2, 3, 5, 8, 13]), full) for _ in range(players)]
        else:
            lives = [random.choice([full, random.randint(1, full)]) for _ in range(players)]
        return TricetPosition(lives)

    def smaller(self, start: Any) -> Iterator[TricetPosition]:
        lives = start.lives
        if len(lives) > 2:
            for seat in reversed(range(len(lives))):
                yield TricetPosition(lives[:seat] + lives[seat + 1 :])
        for seat, own in enumerate(lives):
            for fewer in lowered(own, 1):
                yield TricetPosition((*lives[:seat], fewer, *lives[seat + 1 :]))

    def roomy(self, start: Any) -> TricetPosition:
        full = self.rules.heal_cap or STARTING_LIVES
        return TricetPosition([full if lives > 1 else 1 for lives in start.lives])

    def notable_totals(self, referee: TricetReferee) -> list[int]:
        own = referee.standing[referee.mover]
        wanted = [0, -1, -own, 1 - own, 7, *FACES]
        if self.hasty:
            wanted += [0, -own] * 6  # these need no steal
        usual = [total for total, excess in self._excesses.items() for n in wanted if excess == n]
        ends = [total for one in self.rules.own_totals for total in (one.lowest, one.highest)]
        return usual + ends

    def throw(self, referee: TricetReferee) -> tuple[Dice, Dice]:
        if referee.phase != "steal":
            self._barren = self.random.random() < 0.1
            return super().throw(referee)
        random, steal, hand = self.random, referee.steal, referee.hand
        likely = [0, hand - 1, hand - 1, hand] if self.hasty else [0, 0, 0, 1, 1, 2, hand - 1, hand]
        hits = 0
        if not self._barren:
            hits = min(random.choice([*likely, random.randint(0, hand)]), hand)
        blanks = random.choices([face for face in FACES if face != steal.number], k=hand - hits)
        roll = tuple(sorted([steal.number] * hits + blanks))
        keep = steal.keep_from(roll)
        if keep and not hits:
            keep = (random.choice(roll),)  # any die may be the blank
        return roll, keep

    def short_turns(self) -> Iterator[Throws]:
        for total, throws in zip(self.totals, super().short_turns(), strict=True):
            if number := self.rules.effect(total).steal_number:
                yield from (throws + chain for chain in self._chains(number))
            else:
                yield throws

    def _chains(self, number: int) -> Iterator[Throws]:
        """A steal with each number of hits up to two rounds' worth, all as early as can be."""
        blank = 1 if number > 1 else 2
        for wanted in range(2 * self.rules.dice + 1):
            steal = Steal(self.rules, number)
            throws = []
            while steal.hand:
                hits = min(wanted - steal.hits, steal.hand)
                roll = tuple(sorted([number] * hits + [blank] * (steal.hand - hits)))
                throws.append((roll, steal.keep_from(roll)))
                steal.play(roll)
            yield throws

    def possible_events(self) -> list[str]:
        rules = self.rules
        steals = bool(rules.steal_totals())
        restarts = steals and rules.all_hit == "repeat"
        effects = list(map(rules.effect, rules.totals))
        can_overkill = any(
            one.spills and (restarts or one.swing(rules.dice) > 1) for one in effects
        )
        possible = {
            "exact targets": 0 in self._excesses.values(),
            "steals": steals,
            "steals with no hit": steals,
            "restarts": restarts,
            "excesses taken directly": rules.takes_directly,
            "totals under the low target": any(map(self._is_under_the_low_target, rules.totals)),
            **{f"totals on {own}": True for own in rules.own_totals},
            "heals": rules.may_heal and any(map(rules.offers_a_choice, rules.totals)),
            "spills": can_overkill,
            "opponents who went out together": any(one.who == OTHERS for one in effects),
            "eliminations": True,
            "rollers who went out": any(one.own_loss for one in effects),
            "players skipped": True,
        }
        return [event for event, can in possible.items() if can]

    def watched(self, referee: TricetReferee, step: Step) -> list[str]:
        rules, mover = self.rules, referee.mover
        alive, lives = len(referee.alive), list(referee.standing)
        steal = referee.steal if referee.phase == "steal" else None
        total = referee.banked + sum(step.keep) if not steal and step.keep == step.roll else None
        hits = steal.hits if steal else 0
        take(referee, step)
        stealing, going_on = referee.phase == "steal", referee.phase == "turn"
        poorer = [seat for seat, own in enumerate(referee.standing) if own < lives[seat]]
        happened = {
            "exact targets": total is not None and self._excesses.get(total) == 0,
            "steals": stealing and not steal,
            "steals with no hit": steal and not stealing and not steal.hits,
            "restarts": steal and stealing and steal.hits > hits and referee.hand == rules.dice,
            "excesses taken directly": total is not None
            and rules.offers_a_choice(total)
            and not stealing,
            "totals under the low target": total is not None
            and self._is_under_the_low_target(total),
            **{f"totals on {own}": total in own.totals for own in rules.own_totals},
            "heals": step.choice == "heal",
            "spills": len(poorer) > 1 and referee.effect.spills,
            "opponents who went out together": alive - len(referee.alive) > 1
            and referee.effect.who == OTHERS,
            "eliminations": len(referee.alive) < alive,
            "rollers who went out": referee.is_out(mover),
            "players skipped": going_on and (referee.mover - mover) % len(referee.standing) > 1,
        }
        return [event for event, did in happened.items() if did]

    @cached_property
    def _excesses(self) -> dict[int, int]:
        return usual_excesses(self.rules)

    def _is_under_the_low_target(self, total: int) -> bool:
        return total < (self.rules.low_target or 0) and total in self._excesses
