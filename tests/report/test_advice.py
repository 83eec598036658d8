"""Advice says what each option leads to."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from reference import exact

from solver import (
    InputError,
    State,
    Threes,
    Tricet,
    TricetPosition,
    evaluate,
    solve_game,
    solve_turn,
    steal_odds,
)
from solver.rules.dice import rolls

EVERY_RULE = "--variant spite --variant healing --spill --charge-excess --keep one-face"


def approx(numbers):
    return [number["approx"] for number in numbers]


def test_figures_from_an_independent_program(solve):
    best = solve.json("advise tricet 665321")["keeps"][0]
    assert best["keep"] == [6, 6]
    assert exact(best["distribution"]["30"]) == Fraction(3238741, 30233088)
    assert exact(best["distribution"]["36"]) == Fraction(6451, 419904)
    out = approx(solve.json("tricet --lives 12,7")["out"])
    assert out == pytest.approx([0.000176263, 0.225095379], abs=1e-9)


def test_the_answer_is_set_against_the_runner_up(solve):
    advice = solve("advise tricet 665321")
    assert (
        "keep 6 6. You then steal 59% of the time and lose lives 30%; keeping only 6"
        in advice.words
    )
    assert "6 6 4.16 best 30% 11% 59%" in advice.words and "other 42" in advice.words
    assert len(re.findall(r"^[1-6] .*%$", advice.out, re.M)) == 5
    assert len(re.findall(r"^[1-6] .*%$", solve("advise tricet 665321 --all").out, re.M)) == 47
    assert len(solve("advise tricet 665321 --format csv").out.splitlines()) == 1 + 47


@pytest.mark.parametrize("language", ["en", "cs"])
@pytest.mark.parametrize(
    "line",
    [
        "tricet 665321",
        "tricet 665321 --lives 2,2,2",
        "tricet 665321 --lives 2,2,2 --instead 665321",
        f"tricet 332 --dice 3 --lives 9,3,9,5 --estimate --heal-cap 9 {EVERY_RULE}",
        f"tricet 653 --dice 3 --lives 9,3,9,5 --estimate --heal-cap 9 {EVERY_RULE} --instead 3",
        f"tricet --total 17 --dice 3 --lives 9,3,9,5 --estimate --heal-cap 9 {EVERY_RULE}",
        "threes 11246 --scores 7,0 --seat 2 --moon win --ties replay",
    ],
)
def test_it_fits_a_terminal(solve, line, language):
    lines = solve(f"advise {line} --lang {language}").out.splitlines()
    assert 8 < len(lines) <= 24 and max(map(len, lines)) <= 80


def test_advice_that_is_short_of_room_names_its_house_rules_in_words(solve):
    line = "advise tricet 653 --instead 3 --dice 3 --lives 9,3,9,5 --estimate --heal-cap 9"
    words = solve(f"{line} {EVERY_RULE} --lang cs").words
    assert "Nasírací varianta: vybereš si" in words and "--variant" not in words
    assert "odlož naprázdno" not in words  # the usual rule, which gives up its room


def test_an_estimate_does_not_claim_to_rank_what_it_cannot_tell_apart(solve):
    words = solve(
        "advise tricet --dice 2 --total 11 --lives 9 --players 6 --variant spite --estimate"
    ).words
    assert "About equal" in words and "ranks" not in words


def test_instead_charts_both_keeps(solve):
    words = solve("advise tricet 665321 --instead 665").words
    assert "keeping the 5 as well makes that 54% and 35%, and costs 1.10 lives" in words
    assert re.search(r"Keep 6 6 Keep 5 6 6 .* 30 stand 11% █+ 12% █+", words)
    assert "No keep is better than 6 6" in solve("advise tricet 665321 --instead 66").words
    assert solve.json("advise tricet 665321 --instead 665")["instead"] == [5, 6, 6]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tricet 665321 --instead 44", "not among the dice"),
        ("tricet 665321 --instead ''", "at least one die"),
        ("tricet 665321 --instead 7", "not 7"),
        ("threes 65321 --instead 1", "every 3 must be kept"),
        ("tricet 665321 --instead 6 --all", "excludes --all"),
        ("tricet 665321 --instead 6 --format csv", "excludes --instead"),
        ("tricet --total 34 --lives 5 --instead 6", "--instead"),
    ],
)
def test_a_bad_instead(solve, line, cause):
    assert cause in solve.refuses(f"advise {line}")


@pytest.mark.parametrize("rules", [Tricet(dice=3), Threes(dice=3)], ids=repr)
def test_the_distribution_from_each_state_has_that_states_value(rules):
    turn = solve_turn(rules)
    for state, value in turn.all_values.items():
        chances = turn.distribution_from(state)
        assert sum(chances.values()) == 1
        assert sum(chance * turn.worths[total] for total, chance in chances.items()) == value
    assert turn.distribution_from((3, 0)) == evaluate(rules, turn.keep).distribution


@pytest.mark.parametrize("state", [(2, 1), (7, 0), (2,), "46", 4, (1.5, 6), None])
def test_a_state_that_no_turn_comes_to(state):
    with pytest.raises(InputError):
        solve_turn(Tricet()).distribution_from(state)


def test_mixed_advice_adds_up_to_the_turns_distribution():
    turn = solve_game(Tricet(), TricetPosition([2, 2, 2])).turn
    assert turn.mixed
    after = {state: turn.distribution_from(state) for state in turn.all_values}
    summed = dict.fromkeys(turn.distribution, 0.0)
    for roll, ways in rolls(6).items():
        for advice in turn.advise(roll):
            for total, chance in after[State(6 - len(advice.keep), sum(advice.keep))].items():
                summed[total] += ways / 6**6 * advice.weight * chance
    assert summed == pytest.approx(turn.distribution, abs=1e-12)


@pytest.mark.parametrize("how", ["", "--estimate"])
def test_who_goes_out_follows_the_flow(solve, how):
    """With 4s against 3 and 9 lives: one hit puts out the first, and three spill over the next."""
    rules = "--dice 4 --variant spite --variant healing --heal-cap 9 --spill"
    choices = solve.json(f"advise tricet --total 24 --lives 5,3,9 {rules} {how}")["choices"]
    out = {choice["victim"]: list(map(exact, choice["out"])) for choice in choices}
    hits = steal_odds(Tricet(dice=4)).at_least
    assert out == {2: [0, hits(1), hits(3)], 3: [0, hits(3), hits(3)], None: [0, 0, 0]}


def test_a_keeps_out_takes_the_best_choice_after_each_total(solve):
    line = "advise tricet --dice 3 --lives 2,6,1 --variant spite"
    keep = solve.json(f"{line} 6 --banked 12")["keeps"][0]
    assert approx(keep["out"]) == approx(solve.json(f"{line} --total 18")["choices"][0]["out"])

    keep = next(k for k in solve.json(f"{line} 61 --banked 6")["keeps"] if k["keep"] == [6])
    assert keep["out"][0]["approx"] == pytest.approx(1 / 6)  # only a 1 makes 13, and loses 2
    after = [solve.json(f"{line} --total {total}")["choices"][0]["out"] for total in (16, 17, 18)]
    assert approx(keep["out"])[1:] == pytest.approx(
        [sum(out[player]["approx"] for out in after) / 6 for player in (1, 2)]
    )


def test_a_total_says_what_each_choice_does(solve):
    line = "advise tricet --total 17 --dice 3 --lives 2,3 --variant healing --heal-cap 3"
    hits = steal_odds(Tricet(dice=3)).at_least
    words = solve(line).words
    assert f"takes {float(2 * hits(1) + hits(2)):.2f} lives on average" in words
    assert f"puts a player out {float(hits(2)):.0%} of the time" in words
    assert f"gives you {float(hits(1)):.2f} lives on average" in words


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("15 --banked 0 --scores 3,0", "1 41.67% best 4.00 33% 17% 50%"),  # 0 or 1; 2; 4, 5 or 6
        ("15 --banked 0 --scores 9,2 --high", "5 58.33% best 8.00 50% 17% 33%"),
        ("66 --banked 6 --scores 3,0 --moon win", "6 6 100% best 18.00 100% 0% 0%"),
    ],
)
def test_the_chances_against_a_score_to_beat(solve, line, row):
    assert row in solve(f"advise threes {line} --seat 2 --dice 3").words


def test_what_is_certain_reads_so_in_floating_point(solve):
    line = "advise threes 11246 --scores 2,9,5 --seat 3 --rounds 2 --estimate"
    assert solve(line).words.count("0% 0% 100%") == 5


def test_a_chart_never_pools_losses_with_gains(solve):
    words = solve("advise tricet 111345 --low-target 12 --instead 5").words
    assert "various" not in words and words.count(" stand ") == 2


def test_without_the_bank_the_figures_are_those_of_the_hand(solve):
    for keep in solve.json("advise threes 652")["keeps"]:
        mean = sum(int(points) * exact(chance) for points, chance in keep["distribution"].items())
        assert mean == exact(keep["value"])
    assert "steal" not in solve("advise tricet 652 --objective sum").words.split("From")[1]


def test_a_payoff_counts_its_signs(solve):
    Path("p.csv").write_text("total,payoff\n" + "".join(f"{t},{t - 9}\n" for t in range(2, 13)))
    words = solve("advise tricet 61 --dice 2 --payoff p.csv").words
    assert "positive 50% of the time and negative 33%" in words


def test_floating_point_is_mentioned_only_if_it_could_show(solve, monkeypatch):
    assert "floating" not in solve("advise tricet 65 --dice 2 --lives 3").words
    monkeypatch.setattr("solver.report.ranking._VISIBLE_ERROR", 1e-20)
    assert "floating" in solve("advise tricet 65 --dice 2 --lives 3").words


def test_a_value_near_0_is_a_plain_decimal(solve):
    assert " 5 0.0011 best " in solve("advise tricet 5441 --kept 65 --miss stop").words
