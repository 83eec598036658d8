"""Check the chances of two-player Tricet: `python check_duel.py duel-certificate.json`.

The certificate claims that the mover, with a lives against b, wins with a chance from
lower[a-1][b-1] / D to upper[a-1][b-1] / D. We play one turn as well as possible from each position,
in integers. If the opponent then gets `upper`, the mover must get at least `lower`; if the opponent
gets `lower`, at most `upper`. Every game ends, so this proves the claim: see proofs.pdf.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, factorial, prod
from pathlib import Path
from typing import Any


class Refuted(Exception):
    """The file does not prove what it claims."""


def legal_keeps(roll: tuple[int, ...], rule: str, forced: int | None) -> Iterator[tuple[int, ...]]:
    """One die or more, leaving none of a forced face; under "one-face", all of one face."""
    for keep in {keep for size in range(len(roll)) for keep in combinations(roll, size + 1)}:
        left = Counter(roll) - Counter(keep)
        all_of_one_face = len(set(keep)) == 1 and not left[keep[0]]
        if forced not in left and (rule == "any" or all_of_one_face):
            yield keep


def own_effects(rules: dict[str, Any]) -> dict[int, tuple[str, int]]:
    """By total, whose lives change and by how many, from rules such as "6-10:others:-4"."""
    effects = {}
    for rule in rules.get("on", []):
        totals, who, lives = rule.split(":")
        lowest, _, highest = totals.partition("-")
        for total in range(int(lowest), min(int(highest or lowest), 6 * rules["dice"]) + 1):
            if total in effects:
                raise ValueError(f"the rule on names the total {total} twice")
            effects[total] = who, int(lives)
    return effects


def refuse_unknown(rules: dict[str, Any], known: dict[str, Any]) -> None:
    """To pass over a rule would be to confirm the value of another game."""
    for name, rule in rules.items():
        values = rule if name == "variants" else [rule]
        if name == "on":
            values = [who for who, _ in own_effects(rules).values()]
        if name not in known or any(v not in known[name] or type(v) is float for v in values):
            raise ValueError(f"this checker does not implement the rule {name}: {json.dumps(rule)}")


def rolls(dice: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every roll, and in how many of the 6**dice ways it falls."""
    for roll in combinations_with_replacement(range(1, 7), dice):
        yield roll, factorial(dice) // prod(map(factorial, Counter(roll).values()))


@cache
def steal_round(miss: str, hand: int, throws: int) -> list[int]:
    """In how many of 6**(hand * throws) ways the rest of a round makes 0, 1, 2, ... hits."""
    if not hand or not throws:
        return [1] + [0] * hand
    ways = [0] * (hand + 1)
    for hits in range(hand + 1):
        rest = hand - hits if hits else {"discard": hand - 1, "stop": 0, "reroll": hand}[miss]
        # Dice that are no longer thrown count as falling in every way.
        now = comb(hand, hits) * 5 ** (hand - hits) * 6 ** ((hand - rest) * (throws - 1))
        for more, later in enumerate(steal_round(miss, rest, throws - 1)):
            ways[hits + more] += now * later
    return ways


@cache
def moves(dice: int, rule: str) -> list[tuple[int, set[tuple[int, int]]]]:
    """For each roll: its ways, and the dice left and points kept after each legal keep."""
    return [
        (ways, {(dice - len(keep), sum(keep)) for keep in legal_keeps(roll, rule, None)})
        for roll, ways in rolls(dice)
    ]


def best_turn(rules: dict[str, Any], table: list[list[int]], a: int, b: int, d: int) -> list[int]:
    """The mover's best chance if the opponent then has table / d: a numerator and a denominator."""
    dice = rules["dice"]
    ways = steal_round(rules["miss"], dice, dice)
    rounds = b // dice + 1  # a chain that goes on for longer has taken all b lives
    chain: int = sum(ways) ** rounds  # the denominator of a chain's chances

    own = own_effects(rules)

    def losing(lives: int) -> int:
        return chain * (d - table[b - 1][a - lives - 1]) if lives < a else 0

    def taking(lives: int) -> int:
        return chain * (d - table[b - lives - 1][a - 1] if lives < b else d)

    def worth(total: int) -> int:
        """Of a final total, times chain * d: certainty, less the opponent's chance."""
        if total in own:
            who, change = own[total]
            return losing(-change) if who == "me" else taking(-change)
        excess = total - rules["target"]
        if excess <= 0:
            return losing(-excess)
        if excess > 6:  # no die shows it, so it is taken directly
            return taking(excess)
        theirs = 0
        for hits in range((b - 1) // excess + 1):  # those that the opponent survives
            restarts, rest = divmod(hits, dice)
            chance = ways[dice] ** restarts * ways[rest] * sum(ways) ** (rounds - restarts - 1)
            theirs += chance * table[b - excess * hits - 1][a - 1]
        return chain * d - theirs

    # value[n][banked] is the best chance with n dice to roll, times chain * d * turn. A turn throws
    # at most 1 + 2 + ... + dice dice, so with this factor every division below is exact.
    turn = 6 ** (dice * (dice + 1) // 2)
    value = [{t: turn * worth(t) for t in range(dice, 6 * dice + 1)}]
    for n in range(1, dice + 1):
        value.append({})
        for banked in range(dice - n, 6 * (dice - n) + 1):
            total = 0
            for count, options in moves(n, rules["keep"]):
                total += count * max([value[left][banked + points] for left, points in options])
            value[n][banked] = total // 6**n
    return [value[dice][0], chain * d * turn]


def check_form(certificate: dict[str, Any]) -> None:
    known: dict[str, Any] = {
        "dice": range(1, 13),
        "target": range(1, 73),
        "miss": ["discard", "stop", "reroll"],
        "keep": ["any", "one-face"],
        "all_hit": ["repeat"],
        "variants": [],
        "charge_excess": [False],
        "heal_cap": [None],
        "low_target": [None],
        "spill": [False, True],  # with two players, there is nobody to spill to
        "victim": ["next", "previous"],  # and these are the same player
        "on": ["me", "next", "previous", "others"],
    }
    rules = certificate["rules"]
    refuse_unknown(rules, known)
    changes = {total: lives for total, (_, lives) in own_effects(rules).items()}
    totals = set(range(rules["dice"], 6 * rules["dice"] + 1))
    costly = [t for t in totals if (changes[t] if t in changes else t - rules["target"])]
    if not costly or any(lives > 0 for lives in changes.values()):
        raise ValueError("its proof needs rules under which lives are lost, and never gained")
    d, lower, upper = certificate["denominator"], certificate["lower"], certificate["upper"]
    sizes = {len(part) for part in [lower, upper, *lower, *upper]}
    if certificate["format"] != 1 or not lower or len(sizes) > 1:
        raise ValueError("it must have format 1 and two square tables of one size")
    if any(type(number) is not int for row in [[d], *lower, *upper] for number in row) or d < 1:
        raise ValueError("its numbers must be whole, and its denominator positive")


def check(certificate: dict[str, Any]) -> None:
    check_form(certificate)
    rules, d, lower, upper = (certificate[k] for k in ("rules", "denominator", "lower", "upper"))
    faults = []
    for a, b in product(range(1, len(lower) + 1), repeat=2):
        low, high = lower[a - 1][b - 1], upper[a - 1][b - 1]
        if not 0 <= low <= high <= min(d, low + d // 10**9):
            raise Refuted(f"at lives {a},{b} the bounds are not chances, in order, within 1e-9")
        # The more the opponent gets, the less is left for the mover.
        least, unit = best_turn(rules, upper, a, b, d)
        most, _ = best_turn(rules, lower, a, b, d)
        # We need low / d <= least / unit, and most / unit <= high / d.
        fault = max(low * unit - least * d, most * d - high * unit)
        if fault > 0:
            faults.append((fault // unit, a, b))
    if faults:
        _, a, b = max(faults)  # a wrong entry upsets its neighbours too, but less
        raise Refuted(f"at lives {a},{b} the bounds do not follow from one turn of best play")


def main(arguments: list[str]) -> int:
    try:
        if len(arguments) != 1:
            raise ValueError("give one file, such as duel-certificate.json")
        found = json.loads(Path(arguments[0]).read_text(encoding="utf-8"))
        check(found)
    except Refuted as reason:
        print(f"Refuted: {reason}.")
        return 1
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        print(f"Cannot check the certificate ({type(error).__name__}): {error}.", file=sys.stderr)
        return 2
    n, d = len(found["lower"]), found["denominator"]
    print(f"All {n * n} positions hold under the rules {json.dumps(found['rules'])}.")
    print(f"At lives {n},{n} the mover wins with a chance")
    print(f"from {found['lower'][-1][-1]}/{d} to {found['upper'][-1][-1]}/{d}.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
