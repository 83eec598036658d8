"""Totals of one's own, the previous victim and the rotating start on the page, run in Node.js."""

import pytest
from page_script import ask, form, needs_node

from solver import InputError, Threes, ThreesPosition, Tricet, TricetPosition, solve_game

pytestmark = needs_node
NAMES = {"name1": "Eva", "name2": "Ota", "name3": "Ida", "name4": "Jan"}


def test_the_form_refuses_what_python_refuses():
    refused = [
        ({"on": ["28-30:others:-1", "30-31:me:+1"]}, "on2_from", "bad.total_twice"),
        ({"on": ["5:next:-1"]}, "on1_from", "bad.number"),
        ({"on": ["30-37:next:-1"]}, "on1_to", "bad.number"),
        ({"on": ["6-36:me:+1"]}, "on", "bad.no_loss"),
        ({"on": ["6-35:me:0"], "target": 36}, "on", "bad.no_loss"),
    ]
    answers = ask("forms", [form("tricet", options) for options, _, _ in refused])
    for (options, field, why), answer in zip(refused, answers, strict=True):
        with pytest.raises(InputError):
            Tricet(**options)
        assert answer == {"wrong": field, "why": why}


def test_a_drill_keeps_its_released_name_until_a_total_is_changed():
    own = ["30:others:-1", "6-10:me:0"]
    every = [{}, {"victim": "previous", "variants": ["healing"]}, {"on": own}, {"on": own[::-1]}]
    answers = ask("forms", [form("tricet", rules, lives=[9, 9]) for rules in every])
    usual, same, changed, reordered = (answer["drill"] for answer in answers)
    assert usual == same == "tricet false false 30  discard false false false"
    assert usual != changed == reordered


@pytest.mark.parametrize(
    ("rules", "steps", "language", "news"),
    [
        (
            {"on": ["30:others:-2"]},
            "t30",
            "en",
            "Ota and Jan each lose 2 lives. Ida loses 1 life. Ota and Ida are out.",
        ),
        (
            {"on": ["30:others:-1"]},
            "t30",
            "cs",
            "Ota, Ida a Jan ztrácejí po 1 životě. Ida vypadává.",
        ),
        ({"on": ["30:me:+2"], "heal_cap": 6}, "t30", "en", "Eva gains 1 life."),
        ({"on": ["30:me:+2"], "heal_cap": 5}, "t30", "en", "No lives change."),
        (
            {"victim": "previous", "spill": True},
            "t32 h2",
            "en",
            "with 2 hits. Jan loses 3 lives. Jan is out. Ida loses 1 life. Ida is out.",
        ),
    ],
)
def test_the_news_says_who_lost_or_gained(rules, steps, language, news):
    fields = form("tricet", rules, lives=[5, 2, 1, 3]) | NAMES
    found = ask("sheet", {"fields": fields, "steps": steps.split(), "language": language})
    assert " ".join(found["news"].split()).endswith(news)


def test_a_correction_follows_a_total_that_puts_several_out():
    fields = form("tricet", {"on": ["30:others:-2"]}, lives=[5, 2, 1, 4])
    steps = ["t29", "t29", "t31", "h0", "t29", "fix1", "t30"]
    found = ask("sheet", {"fields": fields, "steps": steps})
    assert found["standing"] == [5, 0, 0, 1]
    assert [turn["reason"] for turn in found["correction"]["unfit"]] == ["out", "out"]


def test_the_start_passes_on_through_undo_and_corrections():
    fields = form("threes", {"starter": "rotates"}, scores=[0, 0], rounds=3) | NAMES
    found = ask("sheet", {"fields": fields, "steps": ["t5", "t6", "t7", "undo", "fix1", "t4"]})
    assert (found["standing"], found["mover"]) == ([4, 6], 1)
    assert found["news"].endswith("Ota starts the next round.")


def test_advice_counts_the_seats_from_whoever_began_the_round():
    position = {"standing": [9, 12, 4], "mover": 2, "rounds": 1, "starter": 1}
    fields = form("threes", {"starter": "rotates"}, scores=[0] * 3)
    asked = [{"kept": [], "roll": [1, 2, 2, 4, 6], "position": position}]
    (answer,) = ask("advice", {"fields": fields, "asked": asked})
    solved = solve_game(Threes(), ThreesPosition([12, 4, 9], seat=2))
    assert answer["value"] == pytest.approx(solved.turn.value)


def test_a_hit_on_all_opponents_is_solved_at_a_small_table():
    rules = {"on": ["30:others:-1"]}
    tables = [[30, 30, 30], [2, 1, 3], [8, 6]]
    large, small, duel = ask("chances", [form("tricet", rules, lives=one) for one in tables])
    assert large["basis"] == "estimate"
    solved = solve_game(Tricet(**rules), TricetPosition([2, 1, 3]))
    assert small == {"basis": "solved", "value": pytest.approx(solved.turn.value)}
    assert duel["value"] == pytest.approx(0.632882119, abs=1e-9)  # from an independent program


@pytest.mark.slow
def test_an_estimate_finds_the_ways_to_play_that_own_totals_call_for():
    """On the usual menu alone, the page is twelve points off."""
    rules, lives = {"on": ["26-28:previous:-5", "32-36:me:0"]}, [27, 20, 24]
    (answer,) = ask("chances", [form("tricet", rules, lives=lives)])
    solved = solve_game(Tricet(**rules), TricetPosition(lives)).turn.value
    assert answer == {"basis": "estimate", "value": pytest.approx(solved, abs=0.01)}


@pytest.mark.slow
def test_a_stand_off_for_three_has_no_chances():
    rules = {"on": ["6-29:me:0"]}
    with pytest.raises(InputError, match="stand-off"):
        solve_game(Tricet(**rules), TricetPosition([3, 2, 4]))
    forms = [form("tricet", rules, lives=lives) for lives in ([3, 2, 4], [27, 20, 24])]
    assert ask("chances", forms) == [None, None]
