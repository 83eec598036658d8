"""Logs as apps really write them: play-offs, other starters, early ends and odd layouts."""

import random

import pytest
from logs import play, save
from paths import ROOT

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_file

SAMPLES = ROOT / "tests/samples"

pytestmark = pytest.mark.usefixtures("solve")  # for its folder


@pytest.mark.parametrize("options", ["", "--rounds 1", "--objective win"])
def test_a_play_off_may_be_started_by_any_of_those_tied(solve, options):
    verdict = solve.json(f"verify threes --ties replay {options}", SAMPLES / "log-play-off.csv")
    assert [player["wins"] for player in verdict["players"]] == [0, 0, 1]


@pytest.mark.parametrize("options", ["", "--rounds 1"])
def test_a_play_off_fits_its_rule(solve, options):
    verdict = solve.json(f"verify threes {options}", SAMPLES / "log-play-off.csv", status=1)
    assert verdict["fits"] == ["--ties replay"]


@pytest.mark.parametrize("without", [(), ("scores",)])
def test_rounds_are_guessed_right_among_many_play_offs(without):
    rules = Threes(dice=1, ties="replay")
    rows = play(rules, ThreesPosition([0] * 4, rounds=2), games=40)
    verdict = verify_file(rules, save("log.csv", rows, without))
    assert len(rows) > 40 * 8 and verdict.ok and "Games finished: 40." in verdict.notes


def test_one_who_is_not_tied_may_not_join_the_play_off():
    faces = zip("ABCB", [1, 5, 1, 2], strict=True)
    rows = [{"game": 1, "player": name, "roll": face, "keep": face} for name, face in faces]
    rules, start = Threes(dice=1, ties="replay"), ThreesPosition([0] * 3)
    (fault,) = verify_file(rules, save("log.csv", rows), position=start).faults
    assert (fault.line, fault.message) == (5, "B rolls, but it is the turn of A.")


def test_ties_that_are_never_played_off_fit_sharing():
    start = ThreesPosition([0, 0])
    log = save("log.csv", play(Threes(dice=1), start, games=40))
    verdict = verify_file(Threes(dice=1, ties="replay"), log, position=start)
    assert "stop before a play-off" in verdict.faults[0].message
    assert verdict.fits == ["--ties share"]


def test_another_player_may_start_the_next_game(solve):
    verdict = solve.json("verify threes", SAMPLES / "log-other-starter.csv")
    assert [player["wins"] for player in verdict["players"]] == [0, 2]
    assert verdict["notes"][-1].endswith("first player in the scores: 1, the first at line 9.")


def test_a_new_starter_with_one_slip_is_not_moved_to_a_place_that_only_hides_it():
    # Listed from C the scores have one slip, and in any other order one too.
    turns = [(1, "A", "1 0"), (1, "B", "1 1"), (2, "C", "0 2")]
    rows = [{"game": g, "player": n, "roll": 1, "keep": 1, "scores": s} for g, n, s in turns]
    (fault,) = verify_file(Threes(dice=1), save("log.csv", rows)).faults
    assert fault.message.startswith("The scores should be 1 0, not 0 2")


def started_in_turn(rules, lives, starters):
    """Games in which these seats start, with the lives always in the order of the seats."""
    rows, names = [], ["Jiří", "Šárka", "Olga"]
    for game, first in enumerate(starters):
        for row in play(rules, TricetPosition(lives[first:] + lives[:first]), seed=game):
            listed = row["lives"].split()
            seats = {"player": names[(names.index(row["player"]) + first) % 3], "game": game}
            rows.append(row | seats | {"lives": " ".join(listed[-first:] + listed[:-first])})
    return rows


@pytest.mark.parametrize("starters", [(0, 1, 2, 1), (2, 0, 1)])
def test_lives_keep_their_order_whoever_starts(starters):
    rules, lives = Tricet(dice=2), [9, 5, 7]
    rows = started_in_turn(rules, lives, starters)
    verdict = verify_file(rules, save("log.csv", rows), position=TricetPosition(lives))
    assert verdict.ok and f"Games finished: {len(starters)}." in verdict.notes


def test_a_slip_in_such_a_game_is_one_fault_in_the_logs_own_order():
    rules, lives = Tricet(dice=2), [9, 5, 7]
    rows = started_in_turn(rules, lives, (0, 1))
    next(row for row in rows if row["game"] == 1)["lives"] = "8 5 7"
    (fault,) = verify_file(rules, save("log.csv", rows), position=TricetPosition(lives)).faults
    assert "not 8 5 7" in fault.message and "should be 9 " in fault.message


def test_lives_that_are_always_taken_from_the_wrong_player_are_no_other_order():
    rules, start = Tricet(dice=2), TricetPosition([9, 9])
    rows = [row | {"lives": row["lives"][::-1]} for row in play(rules, start, games=3)]
    assert not verify_file(rules, save("log.csv", rows), position=start).ok


def test_a_player_who_is_out_before_rolling_is_the_only_hint(solve):
    line, log = "verify tricet --lives 3 --variant slower", SAMPLES / "log-out-before-rolling.csv"
    assert solve.json(line, log, status=1)["fits"] == ["--players 6"]
    assert solve.json(f"{line} --players 6", log)["faults"] == []


def test_a_last_seat_that_never_plays_is_a_fault(solve):
    log = SAMPLES / "log-never-finished.csv"
    (fault,) = solve.json("verify threes --players 3 --rounds 1", log, status=1)["faults"]
    assert fault["message"].startswith("20 games stop before the turn of player 3 of 3")


@pytest.mark.parametrize(("games", "whole", "ok"), [(2, 0, True), (3, 0, False), (3, 1, True)])
def test_play_may_not_always_stop_at_the_first_elimination(games, whole, ok):
    rules, start = Tricet(dice=2), TricetPosition([5, 5, 5])
    rows, ended = [], set()
    for row in play(rules, start, games=games + whole):
        if row["game"] not in ended:
            rows.append(row)
        if "0" in row["lives"].split() and row["game"] <= games:
            ended.add(row["game"])
    verdict = verify_file(rules, save("log.csv", rows), position=start)
    assert verdict.ok == ok and (ok or "1 of 3 players is out" in verdict.faults[0].message)


def test_single_turns_of_one_player_are_not_games_cut_short():
    rows = [{"game": game, "player": "A", "roll": game, "keep": game} for game in range(1, 7)]
    assert verify_file(Threes(dice=1), save("log.csv", rows)).ok


def test_games_cut_short_are_found_without_scores_too():
    rows = play(Threes(dice=1), ThreesPosition([0] * 3), games=4)
    rows = [row for row in rows if row["player"] == "Jiří"]
    log = save("log.csv", rows, without=["scores"])
    assert not verify_file(Threes(dice=1), log, position=ThreesPosition([0, 0])).ok


def test_a_row_for_each_die_is_refused_by_name(solve):
    assert "a row for each die" in solve.refuses("verify threes", SAMPLES / "log-row-a-die.csv")


def test_keeping_one_die_a_roll_with_the_held_dice_shown_is_not_that_layout():
    rules, held = Tricet(variants="slower"), []
    rows = play(rules, TricetPosition([30, 30]), games=20, policy=lambda roll, _: roll[-1:])
    for row in rows:
        row["roll"] = " ".join([*held, row["roll"]])
        held = [*held, row["keep"]] if len(held) < 5 else []
    assert verify_file(rules, save("log.csv", rows)).ok


def test_when_most_rows_fail_the_layout_is_suspected_and_not_the_dice():
    rows = play(Threes(), ThreesPosition([0, 0]), games=60, weights=[9, 1, 3, 1, 1, 1])
    random.Random(0).shuffle(keeps := [row["keep"] for row in rows])
    rows = [row | {"keep": keep} for row, keep in zip(rows, keeps, strict=True)]
    verdict = verify_file(Threes(), save("log.csv", rows))
    assert "laid out otherwise" in verdict.notes[0] and verdict.fits == []
    assert "dice" not in {fault.kind for fault in verdict.faults}


def test_stand_in_dice_are_checked_but_not_graded_or_tested():
    turn = {"game": 1, "roll": "1 1 1 1 6", "keep": "1 1 1 1 6", "note": "stand-in dice"}
    rows = [turn | {"game": n // 2, "player": "AB"[n % 2]} for n in range(80)]
    rows = [row | {"scores": "10 0" if row["player"] == "A" else "10 10"} for row in rows]
    verdict = verify_file(Threes(), save("log.csv", rows))
    assert verdict.ok and verdict.unread_columns == [] and "stand-in dice" in verdict.notes[-1]
    assert [(p.decisions, p.cost, p.luck) for p in verdict.players] == [(0, 0, 0)] * 2
    assert not verify_file(Threes(), save("log.csv", rows, without=["note"])).ok
    rows[1]["scores"] = "10 11"
    assert [fault.line for fault in verify_file(Threes(), save("log.csv", rows)).faults] == [3]
