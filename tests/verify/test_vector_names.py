"""Each vector shows what its name says, under any options. This reads only a case's JSON."""

import random
from types import SimpleNamespace

import pytest
from random_rules import each_change, named, random_rules

from solver import Threes, Tricet
from solver.verify.checks import vectors

SHARED = {
    "keeping nothing is illegal": lambda c: c.refused and not c.last["keep"],
    "keeping a die that was not rolled is illegal": lambda c: (
        c.refused and set(c.last["keep"]) - set(c.last["roll"])
    ),
    "keeping two faces at once": lambda c: len(set(c.last["keep"])) == 2,
    "keeping only some dice of a face": lambda c: (
        0 < len(c.last["keep"]) < c.last["roll"].count(c.last["keep"][0])
    ),
}


def read(vector):
    case = vector.as_fields()
    steps, end, start = case["steps"], case["end"], case["start"]
    turns, left = [], 0
    for step in filter(lambda step: step["legal"], steps):
        if not left:
            turns.append(SimpleNamespace(player=step["player"], kept=[], steal=[]))
            left = case["rules"]["dice"]
        turns[-1].kept += step["keep"]
        left -= len(step["keep"])
        if step["then"]["phase"] == "steal":  # a case of Třicet has only one turn
            turns[-1].steal = steps[steps.index(step) + 1 :]
            break
    return SimpleNamespace(
        **case["rules"],
        start=start,
        end=end,
        last=steps[-1],
        refused=not steps[-1]["legal"],
        turns=turns,
        order=[turn.player for turn in turns],
    )


def read_tricet(vector):
    c = read(vector)
    if not c.turns:
        return c
    c.total, steal = sum(c.turns[0].kept), c.turns[0].steal
    c.excess = c.target - c.total if "faster" in c.variants else c.total - c.target
    if c.low_target:
        c.excess = max(c.excess, c.low_target - c.total)
    c.hits = [step["roll"].count(c.excess) for step in steal]
    c.restarts = sum(
        bool(hits) and step["then"]["phase"] == "steal" and step["then"]["dice"] == c.dice
        for hits, step in zip(c.hits, steal, strict=True)
    )
    c.blow = c.excess * (sum(c.hits) + c.charge_excess) if steal else c.excess
    c.before, c.after = c.start["lives"], c.end["lives"]
    c.changes = [after - before for before, after in zip(c.before, c.after, strict=True)]
    c.hit = [seat for seat, change in enumerate(c.changes) if change < 0]
    c.roller_pays = c.hit == [0] and c.changes[0] == max(c.excess, -c.before[0])
    return c


def after_a_miss(c, miss):
    """Two dice leave no roll after a hit and a miss, but releases have those cases."""
    goes_on = miss != "stop" and c.dice > 2
    return c.miss == miss and c.hits[:2] == [1, 0] and any(c.hits[2:]) == goes_on


TRICET = SHARED | {
    "exactly the target": lambda c: c.total == c.target and not any(c.changes),
    "short of the target": lambda c: c.roller_pays,
    "a steal with two hits": lambda c: sum(c.hits) == 2 and c.hit == [1],
    "no hit": lambda c: c.hits and not any(c.hits),
    "all hit, over two rolls": lambda c: all(c.hits[:2]) and sum(c.hits[:2]) == c.dice,
    "a restart": lambda c: c.restarts and sum(c.hits) > c.dice,
    "a double restart": lambda c: c.restarts >= 2 and sum(c.hits) > 2 * c.dice,
    "no restart": lambda c: c.hits == [c.dice],
    "hits after a miss, under discard": lambda c: after_a_miss(c, "discard"),
    "hits after a miss, under stop": lambda c: after_a_miss(c, "stop"),
    "hits after a miss, under reroll": lambda c: after_a_miss(c, "reroll"),
    "an elimination, with damage to spare": lambda c: not c.after[1] and c.blow > c.before[1],
    "the roller loses the last life": lambda c: c.roller_pays and not c.after[0],
    "a player who is out is skipped": lambda c: not c.after[1] and c.end["player"] == 3,
    "steal number 1 takes every life": lambda c: c.excess == 1 and c.hits and not c.after[1],
    "an excess above 6 is taken directly": lambda c: c.excess > 6 and not c.hits and c.hit == [1],
    "slower takes the excess": lambda c: (
        "slower" in c.variants and not c.hits and c.changes[1] == -min(c.excess, c.before[1]) < 0
    ),
    "faster loses what is over the target": lambda c: c.total > c.target and c.roller_pays,
    "faster steals with what is under it": lambda c: c.total < c.target and any(c.hits),
    "spite picks the victim": lambda c: "spite" in c.variants and c.after[2] < c.before[2],
    "exactly the low target": lambda c: c.total == c.low_target and not any(c.changes),
    "between the targets, the nearer counts": lambda c: (
        c.low_target < c.total < c.target and c.roller_pays
    ),
    "under the low target steals": lambda c: c.total < c.low_target and c.hit == [1],
    "damage spills to the next player": lambda c: (
        c.hit == [1, 2] and not c.after[1] and c.victim == "next"
    ),
    "damage never spills to the roller": lambda c: (
        c.spill and c.hit == [1, 2] and c.blow > sum(c.before[1:])
    ),
    "healing": lambda c: "healing" in c.variants and c.changes[0] > 0 and not c.hit,
    "the healing cap": lambda c: c.after[0] == c.heal_cap < c.before[0] + c.blow and not c.hit,
    "the previous player is hit": lambda c: c.victim == "previous" and c.after[2] < c.before[2],
    "damage spills backwards from the previous player": lambda c: (
        c.hit[-2:] == [2, 3] and not c.after[3] and (1 not in c.hit or not c.after[2])
    ),
}


def shows_its_own_rule(name, c):
    own, _, edge = name.removeprefix("on ").partition(", ")
    totals, who, lives = own.split(":")
    lives, ends = int(lives), list(map(int, totals.split("-")))
    if own not in c.on or not ends[0] <= c.total <= ends[-1] or c.hits:
        return False
    if edge == "a gain stops at the cap":
        return c.after[0] == c.heal_cap < c.before[0] + lives
    seats = {"me": [0], "next": [1], "previous": [3], "others": [1, 2, 3]}[who] if lives else []
    if edge == "only those hit go out":
        return [seat for seat, own in enumerate(c.after) if not own] == seats
    changed = [seat for seat, change in enumerate(c.changes) if change]
    return not edge and changed == seats and all(c.changes[seat] * lives > 0 for seat in seats)


def read_threes(vector):
    c = read(vector)
    c.points = [sum(face for face in turn.kept if face != 3) for turn in c.turns]
    c.scores, c.winners = c.end["scores"], c.end["winners"]
    c.best = min if c.mode == "low" else max
    c.first_round = c.points[: len(c.scores)]
    c.leaders = [n + 1 for n, own in enumerate(c.first_round) if own == c.best(c.first_round)]
    c.moon_shot = bool(c.turns) and set(c.turns[0].kept) == {6}
    return c


def leaves_a_three(c):
    return 3 in c.last["roll"] and 3 not in c.last["keep"]


THREES = SHARED | {
    "a 3 scores nothing": lambda c: 3 in c.turns[0].kept and c.scores[0] == 0,
    "the rule text's example": lambda c: c.scores[0] == 9,
    "a forced 3 left behind": lambda c: leaves_a_three(c) and c.refused,
    "a free 3 left behind": lambda c: leaves_a_three(c) and not c.refused,
    "a forced 3 is enough to keep": lambda c: not c.free_threes and c.turns[0].kept[0] == 3,
    "the better total wins": lambda c: len(c.winners) == 1 and c.winners == c.leaders,
    "a tie shares the win": lambda c: c.winners == [1, 2],
    "a tie of two among three": lambda c: len(c.scores) == 3 and len(c.leaders) == 2,
    "rounds add up": lambda c: len(c.points) == 4 and sum(c.scores) == sum(c.points),
    "the moon wins at once": lambda c: c.moon_shot and c.order == c.winners == [1],
    "the moon scores minus its points": lambda c: c.moon_shot and c.scores[0] == -6 * c.dice,
    "one short of the moon": lambda c: c.moon and c.scores[0] == 6 * c.dice - 1,
    "a play-off settles a tie": lambda c: c.leaders == [1, 2] and len(c.winners) == 1,
    "a second tie is played off too": lambda c: c.order == [1, 2] * 3 and len(c.winners) == 1,
    "only those tied are in the play-off": lambda c: c.order[3:] == c.leaders == [1, 3],
    "one who is not in the play-off may not roll": lambda c: (
        c.refused and len(c.leaders) == 2 and c.last["player"] not in c.leaders
    ),
    "the next seat starts the next round": lambda c: c.order == [1, 2, 3, 2],
    "the start comes round again": lambda c: c.order == [1, 2, 2, 1, 1, 2],
    "the last starter may not start again": lambda c: (
        c.refused and c.order == [1, 2, 3] and c.last["player"] == 1
    ),
}

RULES = [
    *(Tricet(), Threes()),
    *each_change(Tricet(dice=3)),
    *each_change(Threes(dice=2)),
    *(random_rules(game, random.Random(seed)) for game in (Tricet, Threes) for seed in range(40)),
    Tricet(dice=2, on=["2-9:me:0", "10:others:-1", "11-12:me:+1"], heal_cap=1),
    Tricet(dice=2, variants=["healing"], heal_cap=2),
    Tricet(dice=1, target=2, on=["2-6:me:0"]),  # another target would leave nothing to lose
    Tricet(dice=2, target=11, all_hit="end", spill=True, victim="previous"),
]


@pytest.mark.parametrize("rules", RULES, ids=named)
def test_each_vector_shows_what_its_name_says(rules):
    reader, shows = (read_tricet, TRICET) if rules.game == "tricet" else (read_threes, THREES)
    cases = list(vectors(rules.checks()))
    assert len({case.name for case in cases}) == len(cases)
    for case in cases:
        if case.name.startswith("on "):
            assert shows_its_own_rule(case.name, reader(case)), case.name
        else:
            assert shows[case.name](reader(case)), case.name


def names(rules):
    return {case.name for case in vectors(rules.checks())}


def test_the_default_rules_leave_no_case_out():
    own = {"others:-2", "previous:-2", "me:+2", "me:+2, a gain stops at the cap"}
    own |= {f"{who}:-2, only those hit go out" for who in ("others", "previous")}
    assert names(Tricet()) == {*TRICET, *(f"on 30:{one}" for one in own)} - {"no restart"}
    assert names(Threes()) == set(THREES) - {"a free 3 left behind"}


def test_another_victim_leaves_out_only_the_case_that_needs_the_next_player_hit():
    assert names(Tricet()) - names(Tricet(victim="previous")) == {"a player who is out is skipped"}


def test_each_own_rule_has_a_case_under_the_rules_given():
    rules = Tricet(on=["6-10:others:-4", "29:me:0", "30:me:+2"], victim="previous")
    given = {case.name for case in vectors(rules.checks()) if case.rules == rules}
    assert given >= {f"on {own}" for own in rules.on} | {"the previous player is hit"}
