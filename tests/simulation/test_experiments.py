"""Single turns and steal chains from the library, their picture, and ways of playing by name."""

from fractions import Fraction
from pathlib import Path

import pytest
from brute_force import steal_round

import solver
from solver import InputError, Threes, Tricet
from solver.games.tricet import simulation
from solver.simulation import picture
from solver.simulation.fit import fit


def test_steal_chains_stand_beside_their_exact_chances():
    found = solver.simulate_steals(Tricet(dice=3, miss="stop"), chains=20_000, seed=1)
    assert found.holds and sum(found.counts.values()) == found.trials == 20_000
    assert sum(row.chance for row in found.rows) == 1 and found.rows[-1].outcome.endswith("+")
    for hits, chance in enumerate(steal_round(3, "stop")[:3]):
        row = found.rows[hits]
        assert (row.seen, row.chance) == (found.counts[hits], chance)
        assert row.low < row.share < row.high < row.low + 0.05
    assert found == solver.simulate_steals(Tricet(dice=3, miss="stop"), chains=20_000, seed=1)
    assert "agree" in repr(found) and "<table>" in found._repr_html_()


def test_wrong_chances_do_not_hold(monkeypatch):
    monkeypatch.setattr(simulation, "steal_odds", lambda rules: solver.steal_odds(Tricet()))
    found = solver.simulate_steals(Tricet(miss="reroll"), chains=2000, seed=1)
    assert not found.holds and "DO NOT agree" in repr(found)


def test_turns_follow_the_policy_given():
    def keep_everything(roll, banked):
        return roll

    rules = Tricet(dice=2)
    found = solver.simulate_turns(rules, keep_everything, turns=9000, seed=1)
    assert [row.chance for row in found.rows] == [
        Fraction(6 - abs(7 - n), 36) for n in range(2, 13)
    ]
    assert found.holds and found.of == "total"
    best = solver.simulate_turns(rules, turns=9000, seed=1)
    assert best == solver.simulate_turns(rules, "margin", turns=9000, seed=1) != found


def test_evaluate_takes_a_ways_name(solve):
    assert solver.evaluate(Threes(), "obvious").value == Fraction(608191, 82944)
    card = solve.json("sheet threes --dice 3 --card")
    assert solver.evaluate(Threes(dice=3), "card").value == Fraction(card["value"]["exact"])
    assert solver.evaluate(Tricet(dice=1), "random", "sum").value == Fraction(7, 2)
    solve("table tricet --dice 2 --objective sum -o keeps.csv")
    assert solver.evaluate(Tricet(dice=2), "keeps.csv", "sum").value == Fraction(593, 72)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: solver.evaluate(Tricet(), "reply"), "one of margin, .* not 'reply'"),
        (lambda: solver.evaluate(Threes(), "margin"), "one of score"),
        (lambda: solver.simulate_turns(Tricet(), "random"), "must not vary"),
        (lambda: solver.simulate_turns(Tricet(), turns=0), "turns must be at least 1"),
        (lambda: solver.simulate_steals(Threes()), "steal round"),
        (lambda: solver.simulate_steals(Tricet(variants="slower")), "steal round"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "line", ["tricet --dice 2 --games 1", "threes --dice 2 --players 3 --games 9"]
)
def test_the_picture_is_written(solve, line):
    assert solve(f"simulate {line} --seed 1 -o sim.png").status == 0
    assert Path("sim.png").read_bytes().startswith(b"\x89PNG")
    assert solve(f"simulate {line} --seed 1 --format svg").out.startswith("<svg")


@pytest.mark.parametrize(
    ("options", "cause"), [("--format png", "needs a file"), ("--seats sum -o a.svg", "no picture")]
)
def test_a_picture_is_refused(solve, options, cause):
    assert cause in solve.refuses(f"simulate tricet {options}")


def test_the_picture_draws_each_figure_at_its_height():
    counts, chances = {0: 880, 1: 120}, {0: Fraction(9, 10), 1: Fraction(1, 10)}
    linear = picture._panel("total", fit(counts, chances, 0.01))
    assert linear["ticks"][-1] == [1, "100%"]
    assert [(cell["chance"], cell["share"]) for cell in linear["cells"]] == [
        (0.9, 0.88),
        (0.1, 0.12),
    ]
    endless = picture._panel("hits", fit(counts, chances, 0.01, open_ended=True))
    assert [0.75, "10%"] in endless["ticks"] and endless["cells"][1]["chance"] == 0.75
