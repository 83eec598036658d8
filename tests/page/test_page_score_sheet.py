"""Undo, corrections, joining a game and entries without dice, run in Node.js."""

import random
from pathlib import Path

import pytest
from page_script import ask, form, needs_node

from solver import Threes, ThreesPosition, solve_game

pytestmark = needs_node


def sheet(steps, lives=(30, 30), **fields):
    fields = form("tricet", {}, lives=lives) | fields
    return ask("sheet", {"fields": fields, "steps": steps.split()})


def unfit(found):
    return [(turn["number"] + 1, turn["reason"]) for turn in found["correction"]["unfit"]]


def test_undo_stops_at_the_start_and_redo_brings_all_back():
    assert sheet("t27 d6 undo undo undo")["moves"] == ""
    assert sheet("t27 d6 undo undo undo redo redo redo")["moves"] == "t27 d6"
    assert sheet("t27 d6 undo undo t28 redo")["moves"] == "t28"
    assert sheet("t27 d6 undo undo t27 redo")["moves"] == "t27 d6"


def test_what_nobody_tapped_is_undone_with_the_tap_before():
    assert sheet("t36 r666661 undo")["moves"] == "t36"
    assert sheet("t27 r666555 k555666 r112244 undo", level2="card")["moves"] == ""
    assert sheet("t27 r666555 k555666 undo redo", level2="card")["moves"] == "t27 r666555 k555666"


def test_a_correction_keeps_the_later_turns_and_the_one_under_way():
    found = sheet("t27 t32 h2 t29 d6 d5 fix1 t20")
    assert (found["moves"], found["standing"]) == ("t20 t32 h2 t29 d6 d5", [15, 30])
    assert found["correction"]["finished"] and not unfit(found)


@pytest.mark.parametrize("steps", ["fix2 cancel", "fix2 d1 undo undo cancel", "fix2 t6 cancel"])
def test_a_correction_can_be_taken_back(steps):
    assert sheet(f"t27 t28 t29 {steps}")["moves"] == "t27 t28 t29"


@pytest.mark.parametrize("steps", ["undo t22", "fix1 t22"])
def test_a_mistyped_correction_that_ends_the_game_loses_no_turn(steps):
    found = sheet(f"t27 t28 t29 t30 t26 fix1 t12 {steps}", lives=[15, 15])
    assert found["moves"] == "t22 t28 t29 t30 t26" and not unfit(found)


def test_undo_after_a_correction_takes_back_one_tap_of_it():
    corrected = "t27 t28 t29 fix1 t32 x1 h2"
    found = sheet(f"{corrected} undo")
    assert found["moves"] == "t32 x1" and len(found["correction"]["waiting"]) == 2
    assert sheet(f"{corrected} undo undo undo undo redo redo redo")["moves"] == "t32 x1 h2 t28 t29"
    assert sheet(f"{corrected} undo h3")["moves"] == "t32 x1 h3 t28 t29"
    assert sheet(f"{corrected} undo cancel")["moves"] == "t27 t28 t29"
    assert sheet("t27 t28 t29 fix1 t22 t30 undo")["moves"] == "t22 t28 t29"


@pytest.mark.parametrize("total", ["t22", "t12"])
def test_cancelling_a_second_try_leaves_the_first(total):
    first = f"t27 t28 t29 fix1 {total}"
    assert sheet(f"{first} fix1 cancel", lives=[15, 15]) == sheet(first, lives=[15, 15])
    assert sheet(f"{first} fix1 t11 fix1 t26", lives=[15, 15])["moves"] == "t26 t28 t29"
    assert sheet(f"{first} fix1 t26 cancel cancel", lives=[15, 15])["moves"] == "t27 t28 t29"


def test_a_second_try_keeps_a_turn_that_the_first_asked_for():
    found = sheet("t20 t29 t29 t28 t27 fix1 t29 t30 fix1 t28", lives=[5, 5, 5])
    assert found["standing"] == [3, 2, 1] and found["correction"]["finished"]


def test_a_cancelled_correction_keeps_redo():
    assert sheet("t27 t28 undo fix1 cancel redo")["moves"] == "t27 t28"


def test_turns_that_no_longer_fit_are_named():
    found = sheet("t29 t29 t29 t28 t28 fix1 t20", lives=[5, 5, 5])
    assert found["standing"] == [0, 2, 4] and unfit(found) == [(4, "out")]
    assert unfit(sheet("t29 t29 t29 fix1 t20", lives=[5, 5])) == [(2, "over"), (3, "over")]


def test_a_turn_whose_victim_is_out_is_entered_anew():
    steps = "t29 t31 c0 h1 t28 fix1 t20"
    found = sheet(steps, lives=[5, 5, 5, 5], spite="on")
    assert unfit(found) == [(2, "victim")] and found["mover"] == 1
    assert sheet(f"{steps} t31 c3 h1", lives=[5, 5, 5, 5], spite="on")["standing"] == [0, 5, 3, 4]


def test_later_turns_wait_for_a_player_who_is_back_in():
    steps = "t20 t29 t29 t28 t27 fix1 t29"
    found = sheet(steps, lives=[5, 5, 5])
    assert found["mover"] == 0 and len(found["correction"]["waiting"]) == 2
    assert sheet(f"{steps} t30", lives=[5, 5, 5])["standing"] == [4, 2, 1]


@pytest.mark.parametrize(("steal", "rest"), [("a1", "h5"), ("x1", "x4"), ("r612345", "h5")])
def test_a_correction_asks_for_hits_that_did_not_matter(steal, rest):
    steps = f"t30 t12 t30 t24 t36 {steal} fix2 t30"
    assert not sheet(steps)["correction"]["finished"] and sheet(steps)["hits"][0] == 1
    found = sheet(f"{steps} {rest}")
    assert found["standing"] == [30, 0] and found["correction"]["finished"]


def test_a_correction_does_not_ask_for_hits_that_still_do_not_matter():
    found = sheet("t30 t12 t30 t24 t36 a1 fix2 t11")
    assert found["winners"] == [0] and found["correction"]["finished"]


def test_only_a_person_can_give_the_rest_of_the_hits_and_only_as_a_number():
    steps = "t30 t12 t30 t24 t36 a1 fix2 t30"
    assert not sheet(steps, level1="card")["isComputers"]
    with pytest.raises(AssertionError, match="refused: x1"):
        sheet(f"{steps} x1")


def test_the_most_hits_that_there_can_be_are_exact():
    assert sheet("t36", lives=[30, 30], no_restart="on")["endsInMore"]
    assert not sheet("t36", lives=[30, 36], no_restart="on")["endsInMore"]


def test_another_turn_can_be_picked_until_something_is_entered():
    assert sheet("t27 t28 t29 fix1 fix2 t20")["moves"] == "t27 t20 t29"
    assert sheet("t27 t28 t29 fix1 d1 fix2 t20")["moves"] == "d1 t20 t28 t29"


def test_hits_that_were_given_outlast_a_correction_that_makes_them_idle():
    found = sheet("t30 t30 t36 x1 x2 h3 fix2 t6 fix1 t29 fix2 t30")
    assert found["standing"] == [29, 12] and found["correction"]["finished"]


@pytest.mark.parametrize(
    ("steps", "lives"),
    [("t20 t30 t31 c1 h2 fix1 t29", [2, 5, 5]), ("t29 t30 t31 c0 h2 fix1 t20", [0, 3, 5])],
)
def test_with_healing_a_steal_hits_whoever_is_now_next(steps, lives):
    found = sheet(steps, lives=[5, 5, 5], healing="on")
    assert found["standing"] == lives and not unfit(found)


def test_a_game_counts_as_it_was_until_its_correction_is_finished():
    assert sheet("t29 t20 fix1 d6", lives=[5, 5])["counted"]["winners"] == [0]
    assert sheet("t29 t20 fix1 t20", lives=[5, 5])["counted"]["winners"] == [1]


def test_the_start_can_be_corrected():
    assert sheet("t27 t28 t29 lives1=20")["standing"] == [16, 28]
    assert unfit(sheet("t27 t28 t29 lives1=2")) == [(2, "over"), (3, "over")]
    assert sheet("t27 t28 t29 lives1=2 lives1=20")["standing"] == [16, 28]
    assert sheet("t27 t28 t29 lives1=2 cancel")["standing"] == [26, 28]
    threes = {"game": "threes", "rounds": "1"}
    assert sheet("t5 t7 scores1=4", **threes)["winners"] == [1]
    assert sheet("t5 t7 rounds=2 t9 t1", **threes)["standing"] == [14, 8]


def test_after_any_corrections_the_lives_are_those_that_the_players_really_have():
    draw = random.Random(30)
    switches = ["spite", "healing", "spill", "charge_excess", "no_restart"]
    forms = [
        form(
            "tricet",
            {name: draw.random() < 0.35 for name in switches}
            | {"miss": draw.choice(["discard", "stop", "reroll"])}
            | {"victim": draw.choice(["next", "previous"])}
            | {"on": draw.choice([[], [], ["30:others:-2"], ["29:me:+2"]])},
            lives=draw.choices(range(3, 31), k=draw.randint(2, 5)),
        )
        for _ in range(300)
    ]
    games = ask("scorekeepers", forms)
    for fields, game in zip(forms, games, strict=True):
        for shown, real in game["steps"]:
            assert shown == real, fields
    for what in ("corrections", "askedForHits", "askedForTurn"):
        assert sum(game[what] for game in games) > 100


def test_a_correction_keeps_the_draw_for_a_play_off():
    fields = {"game": "threes", "rounds": "1", "ties": "replay"}
    assert sheet("t7 t7 s1 t4 t5 fix3 t6", **fields)["winners"] == [0]
    assert sheet("t7 t7 s1 t4 t5 fix3 s0 t6", **fields)["standing"] == [13, 7]
    assert not sheet("t7 t7 s1 t4 t5 fix3 s0", **fields)["correction"]["finished"]
    assert sheet("t7 t7 s1 t4 t5 fix1 r11122 k11122", **fields)["winners"] == [1]


def test_only_the_totals_that_the_dice_allow_are_offered():
    assert sheet("r666661 k66666")["totals"] == [31, 32, 33, 34, 35, 36]
    assert sheet("r666661 k66666 d2")["totals"] == [32]
    assert sheet("r666666")["totals"] == list(range(11, 37))
    assert max(sheet("d3 d6", game="threes")["totals"]) == 24


def test_only_the_hits_that_the_dice_allow_are_offered():
    assert sheet("t31 r112345 r2345")["hits"] == [2, 3, 4, 5]
    assert sheet("t31 r112345 r2345 d1")["hits"] == [3, 4, 5]
    assert sheet("t35 r512346", lives=[30, 12])["hits"] == [1, 2, 3]  # 3 take all
    assert sheet("t31 r111111")["hits"] == list(range(6, 31))
    assert sheet("t31", no_restart="on")["hits"] == list(range(7))


def test_all_hit_does_not_outlast_a_miss():
    assert sheet("t31 r111111")["steal"]["restarted"]
    after_a_miss = sheet("t31 r111111 r222222", miss="reroll")["steal"]
    assert (after_a_miss["restarted"], after_a_miss["throwsLeft"]) == (False, 5)


def verified(solve, found):
    Path("log.csv").write_text(found["log"], encoding="utf-8")
    return solve.json(found["command"].removeprefix("solve "))


def test_a_steal_ends_when_no_more_lives_can_be_taken(solve):
    found = sheet("t34 r441235", lives=[5, 8])
    assert found["winners"] == [0] and verified(solve, found)["verdict"] == "ok"
    assert sheet("t34 r441235", lives=[5, 8, 3], spill="on")["steal"]["hits"] == 2
    assert sheet("t34 c0 r412356", lives=[28, 8], healing="on")["standing"] == [30, 8]


def test_a_steal_by_its_hits_is_graded_but_is_no_test_of_the_dice(solve):
    found = sheet("r666555 k555666 x2 x0 x1 x0 x0")
    by_dice = sheet("r666555 k555666 r112233 r1122 r113 r11 r1")
    assert found["standing"] == by_dice["standing"] == [30, 21]
    ours, theirs = verified(solve, found), verified(solve, by_dice)
    assert ours["verdict"] == "ok" and found["log"].count("stand-in misses") == 5
    assert ours["players"][0]["luck"] == theirs["players"][0]["luck"]
    for verdict, dice in ((ours, 6), (theirs, 22)):
        assert any(f"{dice} dice" in note for note in verdict["notes"])


def test_a_game_is_joined_with_a_player_out(solve):
    found = sheet("t29 t20", lives=[1, 4, 1, 3], lives1="0", lives3="0")
    assert found["winners"] == [1] and verified(solve, found)["verdict"] == "ok"


def test_a_game_is_joined_in_the_middle_of_a_round(solve):
    found = sheet(
        "t5 t1 t9", game="threes", moon="score", rounds="5", left="2", next="2", scores1="-30"
    )
    assert (found["standing"], found["winners"]) == ([-29, 14], [0])
    assert verified(solve, found)["verdict"] == "ok"


def test_advice_knows_who_has_played_this_round():
    scores = [14, 12, 6, 15, 16]
    fields = form("threes", {}, scores=scores, rounds=3) | {"left": "1", "next": "3"}
    question = {"kept": [], "roll": [1, 1, 2, 2, 3], "position": {}}
    (answer,) = ask("advice", {"fields": fields, "asked": [question]})
    best = solve_game(Threes(), ThreesPosition(scores, seat=3)).turn.advise("11223")[0]
    assert answer["keeps"][0]["keep"] == [3]
    assert answer["keeps"][0]["value"] == pytest.approx(float(best.value))


def test_names_that_look_the_same():
    alike = ["Eva", "EVA", "E\u200bva", "\u0415va", "\uff25va"]
    assert (
        len(set(ask("looks", alike))) == len(set(ask("looks", ["Jiří", "Jir\u030ci\u0301"]))) == 1
    )
    assert len(set(ask("looks", ["Eva", "Ema", "Éva"]))) == 3
