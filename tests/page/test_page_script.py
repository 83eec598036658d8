"""The page's rules, advice, grades and logs, run in Node.js and held to the Python solver."""

import json
import random
import re
from pathlib import Path

import pytest
from page_script import ask, form, needs_node

from solver import (
    Threes,
    ThreesPosition,
    Tricet,
    TricetPosition,
    solve_game,
    solve_game_exactly,
    solve_turn,
)

pytestmark = needs_node


@pytest.mark.parametrize(
    "options",
    [
        "tricet",
        "tricet --miss stop --low-target 12",
        "tricet --miss reroll --variant spite --variant healing --heal-cap 40",
        "tricet --variant faster --target 15 --charge-excess --all-hit end --keep one-face",
        "tricet --variant slower --target 24 --low-target 17",
        "threes",
        "threes --high --free-threes",
        "threes --moon win --keep one-face",
        "threes --moon score",
        "threes --ties replay",
        "tricet --spill --variant spite",
        "tricet --spill --victim previous --on 30:others:-1 --on 29:me:+2",
        "threes --starter rotates",
    ],
)
def test_the_rules_pass_the_vectors(solve, options):
    vectors = json.loads(solve(f"vectors {options}").out)
    cases = [
        {"fields": form(vectors["game"], case["rules"], **case["start"]), "steps": case["steps"]}
        for case in vectors["cases"]
    ]
    assert len(cases) > 10
    for case, states in zip(vectors["cases"], ask("steps", cases), strict=True):
        assert states == [step.get("then") for step in case["steps"]], case["name"]


def some_roll(dice, rules):
    faces, split = [dice.randint(1, 6) for _ in range(rules.dice)], dice.randrange(rules.dice)
    return {"kept": sorted(faces[:split]), "roll": sorted(faces[split:])}


def assert_same_keeps(answer, turn, question, sign=1):
    points = [0 if face == 3 and turn.rules.game == "threes" else face for face in question["kept"]]
    expected = turn.advise(question["roll"], sum(points))
    values = {tuple(option["keep"]): sign * option["value"] for option in answer["keeps"]}
    assert values == pytest.approx({a.keep: float(a.value) for a in expected}, abs=1e-9), question
    best = {tuple(option["keep"]) for option in answer["keeps"] if not option["loss"]}
    assert {a.keep for a in expected if not a.loss} <= best
    assert best <= {a.keep for a in expected if a.loss < 1e-9}
    return [a.keep for a in expected]


@pytest.mark.parametrize(
    ("kind", "options", "sign"),
    [
        (Tricet, {}, 1),
        (Tricet, {"miss": "stop", "low_target": 12, "charge_excess": True}, 1),
        (Tricet, {"miss": "reroll", "target": 24, "all_hit": "end"}, 1),
        (Tricet, {"variants": ["faster", "slower"], "keep": "one-face"}, 1),
        (Threes, {"moon": "score"}, -1),
        (Threes, {"mode": "high", "free_threes": True}, 1),
    ],
)
def test_one_turns_advice_is_the_librarys(kind, options, sign):
    rules, dice = kind(**options), random.Random(1)
    asked, turn = [some_roll(dice, rules) for _ in range(150)], solve_turn(rules)
    answers = ask("advice", {"fields": form(rules.game, options), "asked": asked})
    for question, answer in zip(asked, answers, strict=True):
        order = assert_same_keeps(answer, turn, question, sign)
        assert tuple(answer["keeps"][0]["keep"]) == order[0], question


@pytest.mark.parametrize(
    ("options", "top"),
    [
        ({}, 30),
        ({"miss": "stop", "low_target": 12}, 12),
        ({"miss": "reroll", "variants": ["faster"], "target": 18}, 12),
        ({"variants": ["slower"]}, 12),
        ({"variants": ["healing"], "heal_cap": 14}, 14),
    ],
)
@pytest.mark.slow
def test_a_duel_of_tricet_is_solved(options, top):
    rules, dice = Tricet(**options), random.Random(2)
    game = solve_game(rules, TricetPosition([top, top]))
    total = rules.target + (-3 if "faster" in rules.variants else 3)
    asked = [
        some_roll(dice, rules)
        | {"position": {"standing": [dice.randint(1, top), dice.randint(1, top)]}, "total": total}
        for _ in range(30)
    ]
    answers = ask("advice", {"fields": form("tricet", options, lives=[top, top]), "asked": asked})
    for question, answer in zip(asked, answers, strict=True):
        there = game.at(TricetPosition(question["position"]["standing"]))
        assert answer["basis"] == "solved"
        assert_same_keeps(answer, there.turn, question)
        assert {use["target"]: use["value"] for use in answer["targets"]} == pytest.approx(
            {int(use.choice == "steal"): use.value for use in there.choices(total)}, abs=1e-9
        )


@pytest.mark.parametrize("options", [{}, {"mode": "high"}, {"moon": "win"}, {"moon": "score"}])
@pytest.mark.parametrize(("players", "rounds"), [(2, 3), (5, 1)])
@pytest.mark.slow
def test_a_duel_or_a_last_round_of_threes_is_solved(options, players, rounds):
    rules, dice = Threes(**options), random.Random(3)
    positions = [
        {
            "standing": [dice.randint(5, 12) for _ in range(players)],
            "mover": dice.randrange(players),
            "rounds": dice.randint(1, rounds),
        }
        for _ in range(8)
    ]
    asked = [some_roll(dice, rules) | {"position": position} for position in positions]
    fields = form("threes", options, scores=[0] * players)
    for question, answer in zip(
        asked, ask("advice", {"fields": fields, "asked": asked}), strict=True
    ):
        scores, mover, left = question["position"].values()
        turn = solve_game(rules, ThreesPosition(scores, seat=mover + 1, rounds=left)).turn
        assert answer["basis"] == "solved"
        assert_same_keeps(answer, turn, question)


@pytest.mark.parametrize(
    ("kind", "options", "start", "within"),
    [
        (Tricet, {}, {"lives": [12, 5, 9]}, 0.005),
        (Tricet, {"variants": ["healing"], "heal_cap": 8}, {"lives": [3, 8, 5]}, 0.01),
        (Tricet, {}, {"lives": [15, 2, 9, 12]}, 0.01),
        (Threes, {}, {"scores": [4, 0, 7], "rounds": 2}, 0.04),
    ],
)
@pytest.mark.slow
def test_a_larger_table_is_estimated_closely(kind, options, start, within):
    rules, standing = kind(**options), next(iter(start.values()))
    turn = solve_game(rules, (TricetPosition if kind is Tricet else ThreesPosition)(**start)).turn
    dice = random.Random(4)
    rolls = [sorted(dice.randint(1, 6) for _ in range(rules.dice)) for _ in range(12)]
    asked = [{"kept": [], "roll": roll, "position": {"standing": standing}} for roll in rolls]
    answers = ask("advice", {"fields": form(rules.game, options, **start), "asked": asked})
    for roll, answer in zip(rolls, answers, strict=True):
        assert answer["basis"] == "estimate"
        assert answer["value"] == pytest.approx(float(turn.value), abs=within)
        losses = {option.keep: option.loss for option in turn.advise(roll)}
        assert losses[tuple(answer["keeps"][0]["keep"])] < within / 10


@pytest.mark.parametrize("options", [{"spill": True}, {"low_target": 29}])
def test_a_small_table_is_solved(options):
    question = {"kept": [], "roll": [1, 2, 4, 5, 6, 6], "position": {}}
    fields = form("tricet", options, lives=[2, 3, 1])
    (answer,) = ask("advice", {"fields": fields, "asked": [question]})
    game = solve_game(Tricet(**options), TricetPosition([2, 3, 1]))
    assert answer["basis"] == "solved"
    assert_same_keeps(answer, game.turn, question)


def test_a_player_who_cannot_win_plays_for_points():
    asked = [{"kept": [], "roll": [1, 2, 4, 5, 6], "position": {}}]
    fields = form("threes", {}, scores=[200, 0], rounds=3)
    (answer,) = ask("advice", {"fields": fields, "asked": asked})
    assert {option["value"] for option in answer["keeps"]} == {0}
    assert tuple(answer["keeps"][0]["keep"]) == solve_turn(Threes()).keep("12456")


def test_healing_that_is_cut_short_does_not_count_as_solved():
    fields = form("tricet", {"variants": ["healing"], "heal_cap": 9}, lives=[9, 9])
    assert [ask("settles", {"fields": fields, "sweeps": n}) for n in (11, 1500)] == [False, True]


NAMES = ["Heal", "nic", 'Šárka, "Š"', "=1+1", "<b>;", "-", "Jiří", "2"]
OWN_RULES = {"victim": "previous", "spill": True, "variants": ["healing"]} | {
    "on": ["26-27:me:+2", "28:next:-3", "29:me:0", "30:others:-1", "36:me:-4"]
}


def verified(solve, game, fields, **how):
    names = {f"name{row}": name for row, name in enumerate(NAMES, 1)}
    played = ask("game", {"fields": fields | names} | how)
    Path("log.csv").write_text(played["log"], encoding="utf-8")
    if how.get("graded"):
        return played, solve.json(played["command"].removeprefix("solve "))
    return played, solve.json(f"verify {game} log.csv {played['options']}")


@pytest.mark.parametrize("quick", [0, 0.3, 1])
@pytest.mark.parametrize(
    ("game", "options", "start"),
    [
        ("tricet", {"miss": "stop", "low_target": 12}, {"lives": [30, 30]}),
        ("tricet", {"variants": ["spite", "healing"]}, {"lives": [30, 2, 30, 4, 9, 30, 1, 30]}),
        ("tricet", {"variants": ["faster"], "target": 10, "miss": "reroll"}, {"lives": [60] * 3}),
        ("threes", {"mode": "high", "free_threes": True}, {"scores": [0] * 8, "rounds": 2}),
        ("threes", {"moon": "score"}, {"scores": [3, 0, 9], "rounds": 10}),
        ("threes", {"moon": "win"}, {"scores": [0, 0], "rounds": 10}),
        ("tricet", {"spill": True}, {"lives": [30, 1, 2, 1, 3, 1, 2, 9]}),
        ("threes", {"ties": "replay", "dice": 1}, {"scores": [0] * 8, "rounds": 1}),
        ("tricet", OWN_RULES, {"lives": [30, 1, 9, 1, 12]}),
        ("threes", {"starter": "rotates"}, {"scores": [0, 4, 0], "rounds": 5}),
    ],
)
@pytest.mark.slow
def test_a_games_log_passes_verify(solve, game, options, start, quick):
    played, verdict = verified(solve, game, form(game, options, **start), seed=12345, quick=quick)
    winners = {f"{seat + 1}. {NAMES[seat]}" for seat in played["winners"]}
    assert {player["name"] for player in verdict["players"] if player["wins"]} == winners
    assert ("stand-in dice" in played["log"]) == bool(quick or played["endsAStealEarly"])


@pytest.mark.parametrize(
    ("game", "options", "start"),
    [
        ("tricet", {"variants": ["healing"], "heal_cap": 14}, {"lives": [14, 14]}),
        ("threes", {}, {"scores": [0, 0], "rounds": 3}),
        ("tricet", {"on": ["29:me:+2", "33-36:others:-1"], "heal_cap": 14}, {"lives": [14, 14]}),
        ("threes", {"starter": "rotates"}, {"scores": [0, 0], "rounds": 3}),
    ],
)
@pytest.mark.parametrize("quick", [0, 0.3])
def test_the_grades_are_those_of_the_command_shown(solve, game, options, start, quick):
    fields = form(game, options, **start)
    played, verdict = verified(solve, game, fields, seed=4242, quick=quick, graded=True)
    assert any(grade["worst"] for grade in played["grades"])
    for grade, player in zip(played["grades"], verdict["players"], strict=True):
        assert grade["cost"] == pytest.approx(player["cost"]["approx"], abs=1e-8)
        assert grade["luck"] == pytest.approx(player["luck"]["approx"], abs=1e-8)
        keeps = [one["cost"]["approx"] for one in player["worst"] if "banked" in one["message"]]
        assert grade["worst"][: len(keeps)] == pytest.approx(keeps, abs=1e-8)


def test_every_option_has_words_and_both_languages_have_the_same_gaps():
    words = ask("words", None)

    def gaps(phrase):
        return set(re.findall(r"\{\w+\}", str(phrase)))

    assert {key: gaps(phrase) for key, phrase in words["cs"].items()} == {
        key: gaps(phrase) for key, phrase in words["en"].items()
    }
    for option in (option for game in words["games"] for option in game["options"]):
        name = option["name"]
        parts = option.get("rows", {}).get("parts", [])
        choices = [one for part in [option, *parts] for one in part.get("choices", ())]
        rules = [f"rule.{name}.{choice}" for choice in choices]
        fields = [f"field.{name}", *(f"field.{name}.{part['name']}" for part in parts)]
        assert {*fields, *(rules or [f"rule.{name}"])} <= set(words["en"])


def test_a_play_off_is_advised_as_a_last_round_among_those_in_it():
    position = {"standing": [5, 9, 5, 11], "mover": 0, "rounds": 1, "playOff": [3, 0, 2]}
    question = {"kept": [], "roll": [1, 2, 2, 4, 6], "position": position}
    fields = form("threes", {"ties": "replay"}, scores=[0] * 4)
    (answer,) = ask("advice", {"fields": fields, "asked": [question]})
    turn = solve_game_exactly(Threes(), ThreesPosition([11, 5, 5], seat=2)).turn
    assert_same_keeps(answer, turn, question)


def test_whoever_wins_the_draw_starts_the_play_off():
    fields = form("threes", {"ties": "replay"}, scores=[0] * 3, rounds=1)
    tied = ["t7", "t9", "t7"]
    assert ask("moves", {"fields": fields, "moves": [*tied, "s1"]}) is None
    assert ask("moves", {"fields": fields, "moves": [*tied, "d1", "s2"]}) is None
    after = ask("moves", {"fields": fields, "moves": [*tied, "s2", "t4", "t5"]})
    assert (after["standing"], after["winners"]) == ([12, 9, 11], [2])


def test_advice_counts_the_damage_that_spills():
    """Two hits of 2 put both others out, and so win."""
    question = {"kept": [], "roll": [6] * 6, "position": {}, "total": 32}
    fields = form("tricet", {"spill": True}, lives=[3, 2, 2])
    (answer,) = ask("advice", {"fields": fields, "asked": [question]})
    solved = solve_game(Tricet(spill=True), TricetPosition([3, 2, 2])).choices(32)[0]
    assert answer["targets"][0]["value"] == pytest.approx(solved.value, abs=0.01)
