from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from solver import Threes, Tricet, solve_turn
from solver.games.tricet.referee import Steal
from solver.games.tricet.simulation import chains
from solver.simulation import bulk
from solver.simulation.dice_stream import DiceStream
from solver.simulation.fit import fit


def ignore(done):
    pass


@pytest.mark.parametrize(
    "rules",
    [Tricet(), Tricet(miss="stop"), Tricet(miss="reroll"), Tricet(dice=2, all_hit="end")],
    ids=repr,
)
def test_bulk_chains_equal_the_referees_on_the_same_dice(rules):
    # Enough chains to cross from one block of dice into the next.
    dice, hits = DiceStream(5), Counter()
    for _ in range(9000):
        steal = Steal(rules, 4)
        while steal.hand:
            steal.play(dice.throw(steal.hand))
        hits[steal.hits] += 1
    fast = DiceStream(5)
    assert chains(rules, 4, fast, 9000, ignore) == hits and fast.throw(9) == dice.throw(9)


@pytest.mark.parametrize("rules", [Tricet(), Threes(keep="one-face")], ids=repr)
def test_bulk_turns_equal_the_referees_on_the_same_dice(rules):
    turn, dice, totals = solve_turn(rules), DiceStream(6), Counter()
    for _ in range(9000):
        referee, total = rules.referee(rules.position([99, 99])), 0
        while referee.phase == "turn" and not referee.mover:
            roll = dice.throw(referee.hand)
            referee.play(roll, keep := turn.keep(roll, total))
            total += referee.score(keep)
        totals[total] += 1
    assert bulk.turns(rules, turn.keep, DiceStream(6), 9000, ignore) == totals


@pytest.mark.parametrize("chance", [Fraction(1, 2), Fraction(1, 6), Fraction(1, 300)])
@pytest.mark.parametrize("trials", [1, 20, 200])
def test_the_false_alarm_rate_is_no_higher_than_stated(trials, chance):
    alarms = sum(
        comb(trials, n) * chance**n * (1 - chance) ** (trials - n)
        for n in range(trials + 1)
        if not fit({0: n, 1: trials - n}, {0: chance, 1: 1 - chance}, 0.01, pooled=False).holds
    )
    assert alarms <= 0.01


def test_sparse_cells_are_pooled_but_the_impossible_is_not():
    chances = dict(enumerate([0.001, 0.001, 0.498, 0.499, 0.001]))
    assert [c.label for c in fit({2: 500, 3: 500}, chances, 1e-6).cells] == ["0-2", "3-4"]
    assert [c.label for c in fit({2: 500, 3: 499, 9: 1}, chances, 1e-6).misfits] == ["9"]


@pytest.mark.parametrize(
    ("line", "tests"),
    [
        ("tricet --games 20000", ["total", "hits"]),
        ("tricet --variant slower --objective reach --games 1", ["total"]),
        ("threes --high --free-threes --games 20000", ["total"]),
        ("tricet --lives 2,2,2 --games 3000", ["winner"]),
        (
            "tricet --lives 2,3,1 --variant spite --variant healing --heal-cap 3 --games 1500",
            ["winner"],
        ),
        ("threes --dice 1 --players 3 --rounds die --games 2000", ["winner"]),
    ],
)
@pytest.mark.slow
def test_simulations_agree(solve, line, tests):
    document = solve.json(f"simulate {line} --seed 3")
    assert document["verdict"] == "ok" and list(document["tests"]) == tests
    for test in document["tests"].values():
        assert sum(cell["count"] for cell in test["cells"]) == document["games"]


def test_the_seed_that_was_drawn_repeats_the_run(solve):
    first = solve.json("simulate threes --games 500")
    assert solve.json(f"simulate threes --games 500 --seed {first['seed']}") == first
    assert solve.json(f"simulate threes --games 500 --seed {first['seed'] + 1}") != first


def test_loaded_dice_fail_a_simulation(solve, monkeypatch):
    monkeypatch.setitem(DiceStream.__init__.__kwdefaults__, "shares", (50, 40, 40, 40, 40, 40))
    result = solve("simulate tricet --games 50000 --seed 1")
    assert result.status == 1 and "DO NOT agree" in result.out and "outside" in result.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate tricet --games 0", "at least 1"),
        ("simulate tricet --seed -1", "at least 0"),
        ("model threes --of chain", "steal chain"),
        ("model tricet --of chain --objective sum", "no objective"),
        ("model tricet --objective win", "no position"),
        ("model tricet --lives 3", "no position"),
    ],
)
def test_bad_input(solve, line, cause):
    assert cause in solve.refuses(line)
