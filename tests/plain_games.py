"""Whole games written the obvious way, with nothing from `solver`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

from brute_force import PIPS, THREES, BruteTurn, legal_keeps, steal_round


@cache
def _rolls(dice):
    counts = Counter(tuple(sorted(roll)) for roll in product(PIPS, repeat=dice))
    return [(n, {(len(k), sum(k)) for k in legal_keeps(roll)}) for roll, n in counts.items()]


def best_value(worth, dice):
    """The best mean worth of a turn of Třicet."""

    @cache
    def value(hand, banked):
        if not hand:
            return worth[banked]
        best = (n * max(value(hand - k, banked + p) for k, p in moves) for n, moves in _rolls(hand))
        return sum(best) / 6**hand

    return value(dice, 0)


def tricet_options(rules, lives, total, win, players=None):
    """Everyone's chance after a total, for each (choice, victim).

    `win` maps lives to chances. If `players` name them, it is also told who is left.
    """

    def then(player, change, spill=False):
        after = list(lives)
        for one in range(1, len(lives)) if player == "others" else [player]:
            after[one] = min(after[one] + change, rules.heal_cap or 999)
        if spill:
            opponents = list(range(1, len(lives)))[:: -1 if rules.victim == "previous" else 1]
            first = opponents.index(player)
            for victim, following in pairwise(opponents[first:] + opponents[:first]):
                after[following] += min(after[victim], 0)
        order = [p for p in [*range(1, len(lives)), 0] if after[p] > 0]
        who = [[players[p] for p in order]] if players else []
        chances = win(tuple(after[p] for p in order), *who) if len(order) > 1 else [1]
        return [chances[order.index(p)] if p in order else 0 for p in range(len(lives))]

    seats = {"me": 0, "next": 1, "previous": len(lives) - 1, "others": "others"}
    for totals, who, change in (rule.split(":") for rule in rules.on):
        if int(totals.split("-")[0]) <= total <= int(totals.split("-")[-1]):
            return {None: then(seats[who], int(change))}

    excess = (rules.target - total) if "faster" in rules.variants else (total - rules.target)
    if rules.low_target and abs(total - rules.low_target) < abs(excess):
        excess = rules.low_target - total
    if excess <= 0:
        return {None: then(0, excess)}
    amounts = {excess: 1}
    if excess <= 6 and "slower" not in rules.variants:
        amounts = {excess * (h + rules.charge_excess): p for h, p in _chain(rules).items()}
    victims = range(1, len(lives)) if "spite" in rules.variants else [seats[rules.victim]]
    targets = {("steal", v + 1): (v, -1) for v in victims}
    if "healing" in rules.variants:
        targets["heal", None] = (0, 1)
    options = {}
    for name, (player, sign) in targets.items():
        spill = rules.spill and player != 0
        results = [[p * c for c in then(player, sign * n, spill)] for n, p in amounts.items()]
        options[name] = [sum(column) for column in zip(*results, strict=True)]
    return options


@cache
def _chain(rules):
    """Hits of a whole steal; twelve restarts or more are lumped, which is enough for few lives."""
    *some, every = steal_round(rules.dice, rules.miss)
    if rules.all_hit == "end":
        return dict(enumerate([*some, every]))
    chain = {r * rules.dice + h: every**r * p for r in range(12) for h, p in enumerate(some)}
    return chain | {12 * rules.dice: every**12}


def threes_shares(dice, direction, moon=None, rotates=False):
    """A function from everyone's full scores, the seat from 0 and the rounds left to the shares."""
    totals = sorted({sum(points) for points in product(THREES, repeat=dice)})

    minus = 6 * dice if moon == "score" else None

    @cache
    def play(worths):
        worth = dict(zip(totals, worths, strict=True))
        turn = BruteTurn(worth, THREES, direction, forced=3, moon=minus)
        return turn.distribution(dice, 0)

    @cache
    def shares(scores, seat, rounds):
        if not rounds:
            best = [score * direction == max(s * direction for s in scores) for score in scores]
            return [Fraction(won, sum(best)) for won in best]

        def onward(scores):
            if seat + 1 < len(scores):
                return shares(scores, seat + 1, rounds)
            if not rotates:
                return shares(scores, 0, rounds - 1)
            *others, first = shares((*scores[1:], scores[0]), 0, rounds - 1)
            return [first, *others]

        after = {
            total: onward(
                (
                    *scores[:seat],
                    scores[seat] + (-total if total == minus else total),
                    *scores[seat + 1 :],
                ),
            )
            for total in totals
        }
        if moon == "win":
            after[6 * dice] = [Fraction(player == seat) for player in range(len(scores))]
        chances = play(tuple(after[total][seat] for total in totals))
        return [
            sum(p * after[t][player] for t, p in chances.items()) for player in range(len(scores))
        ]

    return shares
