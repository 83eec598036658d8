import random
from itertools import permutations
from pathlib import Path

import pytest
from logs import play, save
from paths import SAMPLES

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game, verify_file
from solver.games.tricet.effects import Effect
from solver.verify.fairness import winnings

EVERYTHING = Tricet(variants=["spite", "healing"], heal_cap=12, charge_excess=True)
GAMES = [
    (Tricet(), TricetPosition([12, 12])),
    (Tricet(miss="stop"), TricetPosition([5, 5, 5])),
    (Tricet(miss="reroll", dice=2, target=7), TricetPosition([9, 3, 9, 4])),
    (EVERYTHING, TricetPosition([6, 6, 6, 6])),
    (Threes(), ThreesPosition([0, 0, 0], rounds=3)),
]


@pytest.mark.parametrize("name", ["log.csv", "log-czech-spreadsheet.csv"])
def test_the_sample_log(solve, name):
    verdict = solve.json("verify tricet --lives 8", SAMPLES / name)
    assert (verdict["verdict"], verdict["checked"]) == ("ok", 20)
    assert [(p["name"], p["wins"]) for p in verdict["players"]] == [("Jiří", 1), ("Šárka", 0)]


def test_wrong_lives_are_one_fault(solve):
    (fault,) = solve.json("verify tricet --lives 8", SAMPLES / "log-wrong-lives.csv", status=1)[
        "faults"
    ]
    assert fault["where"] == "line 17" and "should be 8 1, not 8 3: 3 hits" in fault["message"]


def test_forgotten_starting_lives_are_guessed(solve):
    assert solve.json("verify tricet", SAMPLES / "log.csv", status=1)["fits"] == ["--lives 8"]


@pytest.mark.parametrize(
    "without", [(), ("game",), ("lives", "scores"), ("game", "lives", "scores")]
)
@pytest.mark.parametrize(("rules", "start"), GAMES)
def test_honest_logs_have_no_fault(tmp_path, rules, start, without):
    path = save(tmp_path / "log.csv", play(rules, start, games=60), without)
    verdict = verify_file(rules, path, position=start)
    assert verdict.faults == [] and sum(p.wins for p in verdict.players) == pytest.approx(60)
    assert sum(p.mistakes for p in verdict.players) == 0


def spoil_lives(rows, at, dice):
    column = list(rows[at])[-1]
    rows[at][column] = " ".join(
        str(int(n) + 40 * (p == 0)) for p, n in enumerate(rows[at][column].split())
    )


SLIPS = {
    "nothing kept": lambda rows, at, dice: rows[at].update(keep="" if rows[at]["keep"] else "1"),
    "a die too many": lambda rows, at, dice: rows[at].update(roll=rows[at]["roll"] + " 1"),
    "a keep that was not rolled": lambda rows, at, dice: rows[at].update(keep="1 1 1 1 1 1 1"),
    "a misspelt name": lambda rows, at, dice: rows[at].update(player="Jirka"),
    "another player's name": lambda rows, at, dice: rows[at].update(
        player="Šárka" if rows[at]["player"] == "Jiří" else "Jiří"
    ),
    "lives wrong in one row": spoil_lives,
    "a row left out": lambda rows, at, dice: rows.pop(at),
    "a row twice": lambda rows, at, dice: rows.insert(at, rows[at]),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize(("rules", "start"), [GAMES[0], GAMES[4]])
@pytest.mark.slow
def test_one_slip_is_one_fault_at_its_line(tmp_path, rules, start, slip):
    dice = random.Random(2)
    for seed in range(25):
        rows = play(rules, start, seed=seed)
        at = dice.randrange(len(rows) // 3, len(rows) - 1)
        SLIPS[slip](rows, at, dice)
        faults = verify_file(rules, save(tmp_path / "log.csv", rows), position=start).faults
        assert [fault.line - at in (2, 3) for fault in faults] == [True], (seed, at + 2, faults)


@pytest.mark.parametrize(
    ("played", "fits"),
    [
        (Tricet(miss="stop"), "--miss stop"),
        (Tricet(miss="reroll"), "--miss reroll"),
        (Tricet(miss="stop", charge_excess=True), "--miss stop --charge-excess"),
        (Tricet(variants="slower"), "--variant slower"),
        (Tricet(variants="healing"), "--variant healing"),
        (Tricet(dice=5), "--dice 5"),
        (Tricet(target=28), "--target 28"),
        (Threes(mode="high", free_threes=True), "--free-threes"),
    ],
)
def test_the_rules_really_played_are_named(tmp_path, played, fits):
    start = TricetPosition() if isinstance(played, Tricet) else ThreesPosition()
    verdict = verify_file(type(played)(), save(tmp_path / "log.csv", play(played, start, games=10)))
    assert verdict.fits == [fits]


def test_a_steal_that_counts_twice_is_faulted_at_every_steal_and_fits_nothing(
    tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(Effect, "change", lambda self, hits: self.lives + 2 * self.per_hit * hits)
        rows = play(Tricet(), TricetPosition(), games=5, policy=lambda roll, banked: roll[-1:])
    verdict = verify_file(Tricet(), save(tmp_path / "log.csv", rows))
    assert {fault.kind for fault in verdict.faults} == {"lives"} and not verdict.fits


def test_dice_that_show_1_and_6_half_as_often_are_loaded(tmp_path):
    rows = play(Tricet(), TricetPosition(), games=8, weights=[1, 2, 2, 2, 2, 1])
    assert [
        fault.kind for fault in verify_file(Tricet(), save(tmp_path / "log.csv", rows)).faults
    ] == ["dice"]


def test_a_bet_against_fair_dice_is_fair():
    from math import exp

    from solver.rules.dice import FACES, rolls

    wealth = sum(ways * exp(winnings([r.count(f) for f in FACES])) for r, ways in rolls(7).items())
    assert wealth / 6**7 == pytest.approx(1)


def test_a_small_sample_says_how_little_it_shows(solve):
    shown = solve("verify tricet --lives 8", SAMPLES / "log.csv").words
    assert "come up 64.4% of the time" in shown and "93.8% for Šárka, 74.0% for Jiří" in shown


def test_luck_less_mistakes_is_what_happened_less_what_was_expected(tmp_path):
    start = TricetPosition([8, 8])
    rows = play(Tricet(), start, seed=4, policy=lambda roll, banked: roll[-1:])
    first, second = verify_file(
        Tricet(), save(tmp_path / "log.csv", rows), objective="win", position=start
    ).players
    gained = (first.luck - first.cost) - (second.luck - second.cost)
    assert first.cost > 0 and gained == pytest.approx(
        first.wins - solve_game(Tricet(), start).value
    )
    assert first.worst[0].cost == max(move.cost for move in first.worst)


def test_a_slip_in_the_very_first_name_is_one_fault(solve):
    Path("log.csv").write_bytes(
        (SAMPLES / "log.csv").read_bytes().replace("1,Jiří".encode(), b",Jirka", 1)
    )
    assert len(solve.json("verify tricet log.csv --lives 8", status=1)["faults"]) == 1


@pytest.mark.parametrize(("rules", "start"), GAMES[1:4])
def test_players_out_before_their_first_roll_are_known_from_other_games(tmp_path, rules, start):
    start = TricetPosition([4] * start.players)
    path = save(tmp_path / "log.csv", play(rules, start, games=80), without=["lives"])
    assert verify_file(rules, path, position=TricetPosition([4, 4])).faults == []


def test_games_of_threes_away_are_told_apart_by_their_scores(tmp_path):
    rows = play(Threes(), ThreesPosition(rounds=2), games=30)
    verdict = verify_file(Threes(), save(tmp_path / "log.csv", rows, without=["game"]))
    assert verdict.ok and sum(player.wins for player in verdict.players) == 30


@pytest.mark.parametrize("without", [(), ("lives",), ("lives", "game"), ("lives", "choice")])
def test_any_log_under_any_other_rules_gets_a_verdict(tmp_path, without):
    for seed, ((played, start), (judged, _)) in enumerate(permutations(GAMES[:4], 2)):
        path = save(tmp_path / "log.csv", play(played, start, games=12, seed=seed), without)
        assert not verify_file(judged, path, position=start).ok


def test_loaded_dice_lead_the_faults_and_hide_no_house_rule(tmp_path):
    rows = play(Tricet(miss="stop"), TricetPosition(), games=20, weights=[1, 2, 2, 2, 2, 1])
    verdict = verify_file(Tricet(), save(tmp_path / "log.csv", rows))
    assert (
        verdict.faults[0].kind == "dice" and not verdict.fits and "--miss stop" in verdict.notes[0]
    )


def test_names_stay_text(solve):
    rows = play(Threes(), ThreesPosition(), policy=lambda roll, banked: roll)
    rows[0]["player"], rows[1]["player"], rows[1]["keep"] = "\x1b[2J[red]x\u202e", "=1+1", ""
    save("log.csv", rows)
    shown = solve("verify threes log.csv").out
    assert r"\x1b[2J[red]x\u202e" in shown and "\x1b" not in shown
    assert "\"'=1+1 keeps" in solve("verify threes log.csv --format csv").out
    assert solve.json("verify threes log.csv", status=1)["players"][0]["name"] == rows[0]["player"]
