"""The computer, the drill and the reasons given with advice, run in Node.js."""

import re
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from page_script import ask, form, needs_node

import solver
from solver import Tricet, solve_turn

sys.path.append(str(Path(__file__).parents[1] / "sheet"))
from sheet_reader import Reader

pytestmark = needs_node


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ("tricet", {}),
        ("tricet --variant faster", {"faster": "on"}),
        ("threes", {"game": "threes"}),
        ("threes --high", {"game": "threes", "mode": "high"}),
    ],
)
@pytest.mark.slow
def test_the_card_is_the_one_that_is_printed(solve, options, fields):
    card = solve.json(f"sheet {options} --card")
    rules, safeguard = card["rules"], card.get("safeguard", "")
    reader = Reader(card["lines"], rules["dice"], threes=card["game"] == "threes")
    words, key = ask("words", None), "card." + ask("card", fields)["name"]
    for language in ("en", "cs"):
        printed = solve.json(f"sheet {options} --card --lang {language}")
        assert words[language][key].split("\n") == printed["lines"]
        assert words[language].get(f"{key}.safeguard") == printed.get("safeguard")
    side = -1 if "faster" in options else 1
    for lives in (1, 4, 30) if safeguard else (0,):
        table = form(card["game"], {}, lives=[lives, 9]) if safeguard else {}
        found = ask("card", table | fields | {"level1": "card"})
        assert found["exact"] and len(found["keeps"]) > 2000
        follows = reader
        if safeguard:
            alive = {t for t in range(6, 37) if side * (rules["target"] - t) < lives}
            follows = reader.safeguarded(safeguard, alive)
        for roll, banked, keep in found["keeps"]:
            assert tuple(keep) == follows(tuple(roll), banked), (roll, banked, lives)


@pytest.mark.parametrize("rule", [{"miss": "stop"}, {"players": "3", "spite": "on"}])
def test_under_other_rules_the_card_is_not_called_theirs(rule):
    assert not ask("card", rule)["exact"]


def computers(fields, levels, games, graded=False):
    fields = fields | {f"level{row}": level for row, level in enumerate(levels, 1)}
    return ask("computers", {"fields": fields, "games": games, "graded": graded})


@pytest.mark.slow
def test_each_level_plays_better_than_the_one_before():
    fields = form("threes", {}, scores=[0, 0, 0], rounds=2)
    games = computers(fields, ["obvious", "card", "best"], 40, graded=True)
    obvious, card, best = (sum(game["costs"][seat] for game in games) for seat in range(3))
    assert obvious > card > best == 0


@pytest.mark.parametrize(
    "fields",
    [
        {"one_face": "on", "spite": "on", "healing": "on", "spill": "on", "low_target": "12"},
        {"faster": "on", "charge_excess": "on", "miss": "reroll"},
        {"game": "threes", "one_face": "on", "free_threes": "on", "moon": "win"},
    ],
)
def test_computers_finish_games_under_house_rules(fields):
    games = computers(fields | {"players": "3"}, ["obvious", "card", "card"], 5)
    assert all(game["winners"] for game in games)


def test_computers_draw_for_a_play_off_at_random():
    fields = form("threes", {"ties": "replay"}, scores=[0, 0], rounds=1)
    games = computers(fields, ["card", "card"], 200)
    assert {move for game in games for move in game["moves"] if move[0] == "s"} == {"s0", "s1"}


def test_the_drill_deals_traps_and_mistakes_until_they_are_mended():
    roll, mended = [1, 2, 3, 5, 6, 6], [1, 1, 2, 3, 4, 6]
    mistakes = [{"kept": [], "roll": one, "keep": [1]} for one in (roll, mended)]
    answers = [{"kept": [], "roll": mended, "cost": cost} for cost in [2] * 10 + [1, 0]]
    found = ask("drill", {"fields": {}, "mistakes": mistakes, "answers": answers})
    assert [deal["roll"] for deal in found["own"]] == [roll]
    assert {deal["isOwn"] for deal in found["deals"]} == {True, False}
    assert [block["mean"] for block in found["progress"]] == [2, 0.5]


@pytest.mark.parametrize(("keep", "is_back"), [([1], True), ([6, 6], False)])
def test_a_mended_mistake_comes_back_if_it_is_made_again(keep, is_back):
    deal = {"kept": [], "roll": [1, 2, 3, 5, 6, 6]}
    about = {"mistakes": [deal | {"keep": [1]}], "answers": [deal | {"cost": 0}]}
    found = ask("drill", about | {"fields": {}, "keptSince": [deal | {"keep": keep}]})
    assert bool(found["own"]) == is_back


def test_no_rule_of_thumb_answers_the_drill():
    deals = ask("drill", {"fields": {}, "mistakes": [], "answers": []})["common"]
    sizes = Counter(len(deal["roll"]) for deal in deals)
    assert set(sizes) == {2, 3, 4, 5, 6} and sizes[2] + sizes[3] + sizes[4] > len(deals) / 3
    turn = solve_turn(Tricet())
    for least in range(1, 7):
        right = 0
        for deal in deals:
            keep = tuple(face for face in deal["roll"] if face >= least) or (max(deal["roll"]),)
            losses = {one.keep: one.loss for one in turn.advise(deal["roll"], sum(deal["kept"]))}
            right += losses[keep] == 0
        assert right <= 0.6 * len(deals), least


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("tricet 665321 --lives 4,7", form("tricet", {}, lives=[4, 7])),
        ("tricet 665321 --variant slower", {"slower": "on"}),
        ("threes 11223", {"game": "threes"}),
        (
            "threes 11223 --scores 9,2 --seat 2",
            form("threes", {}, scores=[9, 2], rounds=1) | {"next": "2"},
        ),
    ],
)
def test_a_keep_leads_to_what_advise_says(solve, command, fields):
    best = solve.json(f"advise {command}")["keeps"][0]
    row = re.search(r"^Keep .*\n(.*)", solve(f"advise {command}").out, re.MULTILINE)
    expected = dict(zip(*(re.split(r"  +", line) for line in row[0].splitlines()), strict=True))
    found, words = ask("why", {"fields": fields, "keep": best["keep"]}), ask("words", None)["en"]
    for figure in found["figures"]:
        shown = f"{figure['chance']:.0%}" if "chance" in figure else f"{figure['mean']:.2f}"
        assert shown == expected[words[f"prospect.{figure['name']}"]]


@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_reasons_are_in_the_words_of_advise(language):
    path = Path(solver.__file__).parent / f"report/languages/{language}.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    words = ask("words", None)[language]
    clauses = ("steals", "takes", "hits", "gains", "outs", "lives", "lives_or_gains", "score")
    for name in (*clauses, "chase", "only", "as_well", "other"):
        assert words[f"why.{name}"] == tables["why"][name]
    assert words["why.win"] == tables["then"]["win"]
    for key in (key for key in words if key.startswith("prospect.")):
        assert words[key] == tables["prospect"][key.removeprefix("prospect.")]
