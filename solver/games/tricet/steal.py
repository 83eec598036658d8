"""The steal chain of Třicet, exactly and without end.

If a round of n dice gives h hits with chance p(h), and n hits start another round, the chain gives
q·n + h hits (h < n) with chance p(n)^q · p(h). Its tail is geometric, so nothing is cut off.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

from solver.errors import InputError
from solver.games.tricet.position import STARTING_LIVES
from solver.games.tricet.rules import Miss, TricetRules
from solver.output.numbers import decimal
from solver.output.view import Shown, View, chart
from solver.rules import arguments, limits


@dataclass(frozen=True, repr=False)
class StealOdds(Shown):
    """The number of hits in a steal, which does not depend on the steal number."""

    round: tuple[Fraction, ...]  # the chance of 0, 1, … hits in one round
    repeats: bool  # whether a round in which all dice hit starts another

    @property
    def _dice(self) -> int:
        return len(self.round) - 1

    def exactly(self, hits: int) -> Fraction:
        """The chance that the whole chain has this many hits."""
        hits, dice = arguments.whole("hits", hits), self._dice
        if hits < 0 or not self.repeats:
            return self.round[hits] if 0 <= hits <= dice else Fraction(0)
        restarts, rest = divmod(hits, dice)
        return self.round[dice] ** restarts * self.round[rest]

    def at_least(self, hits: int) -> Fraction:
        """The chance that the whole chain has this many hits or more."""
        hits, dice = max(arguments.whole("hits", hits), 0), self._dice
        restarts, rest = divmod(hits, dice) if self.repeats else (0, hits)
        return self.round[dice] ** restarts * sum(self.round[rest:])

    @property
    def mean(self) -> Fraction:
        """The mean hits of the whole chain."""
        one_round = sum((hits * chance for hits, chance in enumerate(self.round)), Fraction(0))
        return one_round / (1 - self.round[-1]) if self.repeats else one_round

    @property
    def variance(self) -> Fraction:
        """The variance of the hits of the whole chain."""
        squares = sum((hits**2 * chance for hits, chance in enumerate(self.round)), Fraction(0))
        if self.repeats:
            again = self.round[-1]
            squares = (squares + 2 * self._dice * again * self.mean) / (1 - again)
        return squares - self.mean**2

    def _view(self) -> View:
        last = 2 * self._dice if self.repeats else self._dice
        chances = {str(hits): self.exactly(hits) for hits in range(last)}
        chances[f"{last}+" if self.repeats else str(last)] = self.at_least(last)
        return chart(f"StealOdds: {decimal(self.mean)} hits on average", "Hits", chances)


def steal_odds(rules: TricetRules) -> StealOdds:
    """The odds of a steal round and of the chain under these rules."""
    if not isinstance(rules, TricetRules) or not rules.steals:
        raise InputError("only the rules of Třicet without the variant slower have a steal round")
    return StealOdds(_round(rules.dice, rules.miss), repeats=rules.all_hit == "repeat")


@cache
def _round(dice: int, miss: Miss) -> tuple[Fraction, ...]:
    scale = 6 ** (dice * dice)
    ways = {(dice, 0): scale}  # by dice in hand and hits so far
    for _ in range(dice):  # no reading allows more rolls than there are dice
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (hand, hits), before in ways.items():
            after_miss = {"discard": max(hand - 1, 0), "stop": 0, "reroll": hand}[miss]
            for new in range(hand + 1):
                share = before // 6**hand * comb(hand, new) * 5 ** (hand - new)
                after[hand - new if new else after_miss, hits + new] += share
        ways = after
    return tuple(
        Fraction(sum(share for (_, hits), share in ways.items() if hits == wanted), scale)
        for wanted in range(dice + 1)
    )


def mean_swing(rules: TricetRules, total: int) -> Fraction:
    """The mean lives that a total takes or gains; negative if it loses them."""
    effect = rules.effect(total)
    mean_hits = steal_odds(rules).mean if effect.steal_number else Fraction(0)
    return effect.swing() + effect.steal_number * mean_hits


def swings(rules: TricetRules, total: int, cap: int) -> dict[int, Fraction]:
    """The chance of each swing in lives after a total; the entry `cap` means that many or more."""
    effect = rules.effect(total)
    if not effect.steal_number:
        return {min(effect.swing(), cap): Fraction(1)}
    odds, chances, hits = steal_odds(rules), {}, 0
    while effect.swing(hits) < cap:
        chances[effect.swing(hits)] = odds.exactly(hits)
        hits += 1
    chances[cap] = odds.at_least(hits)
    return {lives: chance for lives, chance in chances.items() if chance}


def swing(
    rules: TricetRules, distribution: Mapping[int, Fraction], cap: int = STARTING_LIVES
) -> dict[int, Fraction]:
    """The chance that a turn loses (negative) or takes each number of lives, in ascending order.

    The last entry, `cap`, stands for that many or more, so the chances sum to exactly 1.
    """
    if not isinstance(rules, TricetRules):
        raise InputError("only the rules of Třicet have lives to lose and take")
    cap = arguments.count("cap", cap, 1, limits.LIVES)
    chances: dict[int, Fraction] = defaultdict(Fraction, {cap: Fraction(0)})
    for total, reached in arguments.by_total("distribution", distribution).items():
        if total not in rules.totals:
            raise InputError(f"the distribution has a total that the dice cannot make: {total}")
        if reached:
            for lives, chance in swings(rules, total, cap).items():
                chances[lives] += reached * chance
    return dict(sorted(chances.items()))
