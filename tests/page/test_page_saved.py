"""Games saved by an earlier page, and the file of all games, run in Node.js."""

import json

import pytest
from page_script import ask, needs_node

pytestmark = needs_node

DUEL = {"players": "2"}
SETTINGS = {"language": "", "advice": True, "coach": False, "quick": [], "draft": None}


def game(moves, undone="", correction=None, **more):
    moves = {"moves": moves.split(), "undone": undone.split()}
    return {"setup": DUEL, "correction": correction} | moves | more


def state(version, games, drill=()):
    saved = {"version": version, "games": games, "current": 0, "drill": drill}
    return json.dumps(SETTINGS | saved | ({"stealDice": False} if version > 3 else {}))


def opened(old, steps):
    return ask("sheet", {"saved": state(2, [old]), "steps": steps.split()})


ONE_OR_MORE = "t30 t12 t30 t24 t36 h1"
HALF_CORRECTED = {
    "turn": 1,
    "was": ONE_OR_MORE.split(),
    "undone": [],
    "settled": 1,
    "waiting": [
        {"number": 2, "seat": 0, "total": 30, "target": 0, "moves": ["t30"]},
        {"number": 3, "seat": 1, "total": 24, "target": 1, "moves": ["t24"]},
        {"number": 4, "seat": 0, "total": 36, "target": 1, "moves": ["t36", "h1"]},
    ],
    "unfit": [],
    "kept": 0,
    "finished": False,
}


@pytest.mark.parametrize(
    ("old", "steps"),
    [
        (game(ONE_OR_MORE), "fix2 t30"),
        (game("t30 t12 t30 t24", undone="t36 h1"), "redo redo fix2 t30"),
        (game("t30", correction=HALF_CORRECTED), "t30"),
        (game("t30", correction=HALF_CORRECTED), "cancel fix2 t30"),
    ],
)
def test_an_old_games_last_hits_are_asked_for_again(old, steps):
    assert opened(old, steps)["hits"] == [1, 2, 3, 4]


def test_an_old_games_other_hits_are_exact():
    found = opened(game("t30 t24 t36 h1"), "fix2 t30")
    assert found["standing"] == [30, 24] and found["correction"]["finished"]


def test_an_old_correction_of_a_turn_after_such_hits_goes_on():
    was = ["t36", "h1", "t29"]
    correction = HALF_CORRECTED | {"was": was, "settled": 2, "waiting": []}
    old = game("t36 h1", correction=correction, setup={"players": "3", "lives": "5"})
    assert opened(old, "undo t28")["moves"] == "t36 a1 e t28"


def restored(here, *files):
    found = ask("restored", {"here": here, "files": files})
    games = [(one["started"], " ".join(one["moves"])) for one in found["saved"]["games"]]
    return found["said"], games, found["saved"]


def test_a_file_adds_what_is_not_here_and_loses_no_move():
    answer = {"rules": "any", "kept": [], "roll": [1, 2], "cost": 0}
    ours = {20: "t27", 30: "t27 t28", 40: "t21"}
    theirs = {10: "t26", 20: "t27 t29", 30: "t27", 40: "t22"}
    here, file = (
        state(4, [game(moves, started=at) for at, moves in games.items()], [answer] * answers)
        for games, answers in ((ours, 1), (theirs, 2))
    )
    said, games, saved = restored(here, file, file)
    assert games == [(10, "t26"), (20, "t27 t29"), (30, "t27 t28"), (40, "t21"), (40, "t22")]
    assert [gaps for _, gaps in said] == [{"n": 3, "known": 1}, {"n": 0, "known": 4}]
    assert saved["current"] == 1 and len(saved["drill"]) == 2


@pytest.mark.parametrize(
    ("change", "games"), [({"lives1": "50"}, 2), ({"name1": "Eva", "lives": ""}, 1)]
)
def test_a_game_is_another_with_another_start_but_not_with_other_names(change, games):
    here, file = (state(4, [game("t27", started=9, setup=one)]) for one in (DUEL, DUEL | change))
    assert len(restored(here, file)[1]) == games


def test_games_with_no_date_are_told_apart_by_their_set_up():
    other = game("t27", setup=DUEL | {"name1": "Eva"})
    _, games, _ = restored(state(2, [game("t27")]), state(2, [game("t27"), other]))
    assert games == [(None, "t27")] * 2
    _, games, _ = restored(state(2, [game("t27")]), state(2, [game("t27 t28")]))
    assert games == [(None, "t27"), (None, "t27 t28")]


def test_a_game_that_is_being_corrected_is_not_taken_for_an_early_copy():
    correction = HALF_CORRECTED | {"startWas": {}, "previous": None, "placings": []}
    here = state(4, [game("t30", correction=correction, started=9)])
    said, _, saved = restored(here, state(4, [game("t30 t12", started=9)]))
    assert said[0][1] == {"n": 0, "known": 1} and saved["games"][0]["correction"]


@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("", "damaged"),
        ("game,player,roll\n", "damaged"),
        ("[]", "damaged"),
        ('{"version": 2}', "damaged"),
        (state(2, [game("t26"), game("t99")]), "damaged"),
        (state(2, [game("t26", setup={"players": "99"})]), "damaged"),
        (state(4, [game("t26", started=10**17)]), "damaged"),
        (state(5, []), "newer"),
    ],
)
def test_a_faulty_file_changes_nothing(file, why):
    said, games, _ = restored(state(2, [game("t27")]), file)
    assert said == [[f"backup.{why}"]] and games == [(None, "t27")]
