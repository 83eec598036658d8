"""The ways in which a seat can play, and whom it hits."""

import shutil
import sys
from pathlib import Path
from random import Random

import pytest
from paths import ROOT

from solver import Tricet, TricetPosition, simulate
from solver.games.tricet.rules import HEAL
from solver.games.tricet.sheet.choices import LineReader
from solver.rules.base import Choice
from solver.sheet.when import ALWAYS
from solver.simulation.players import described, with_habit
from solver.turn import policies
from solver.verify import live
from solver.whole_game.ways import Way

SPITE = Tricet(dice=2, variants=["spite", "healing"])
FEW = "--dice 2 --games 300 --seed 1"


def choices_of(decider, lives, times=1):
    referee = SPITE.referee(TricetPosition(lives))
    return {decider(referee).choose(12) for _ in range(times)}


def playing(**way):
    return described(SPITE, Way("ours", max, **way), Random(0))


def by_the_line(action):
    return LineReader(SPITE, [(ALWAYS, action)])


@pytest.mark.parametrize(
    ("habit", "victims"),
    [
        ("leader", {2}),
        ("weakest", {3}),
        ("next", {1}),
        ("previous", {5}),
        ("random", {1, 2, 3, 4, 5}),
        ("mixed", {1, 2, 3, 4, 5}),
    ],
)
def test_a_habit_picks_the_soonest_of_its_victims(habit, victims):
    for decider in (playing(habit=habit), with_habit(playing(), habit, Random(0))):
        assert choices_of(decider, [30, 5, 9, 2, 9, 2], 99) == {Choice("steal", n) for n in victims}


def test_a_habit_leaves_healing_alone():
    heals = by_the_line("heal")
    assert choices_of(playing(chooser=heals, habit="leader"), [3, 3, 3]) == {HEAL}
    assert choices_of(with_habit(playing(chooser=heals), "leader", Random(0)), [3, 3, 3]) == {HEAL}


@pytest.mark.parametrize(
    ("action", "lives", "choice"),
    [
        ("strongest", [5, 2, 9, 4], Choice("steal", 2)),
        ("previous", [5, 2, 9], Choice("steal", 2)),
        ("weakest", [5, 9], Choice("steal", 1)),
        ("heal", [5, 9], HEAL),
    ],
)
def test_a_card_is_followed_at_a_table_that_empties(action, lives, choice):
    assert choices_of(playing(chooser=by_the_line(action)), lives) == {choice}


@pytest.mark.slow
def test_the_output_says_whom_each_seat_hits_and_whether_it_heals(solve):
    line = f"simulate tricet {FEW} --variant spite --variant healing --heal-cap 4 --lives 4"
    line += " --seats card,obvious:leader,random"
    played = solve.json(line)
    assert played["hits"] == ["card", "leader", "next"]
    assert played["heals"] == ["card", "never", "never"]
    assert "obvious:leader the leader never" in solve(line).words
    assert solve(f"{line} --format csv").out.startswith("player,plays,share,low,high,hits,heals")


def test_a_card_beats_keeping_at_random():
    card, _ = simulate(Tricet(dice=2), ["card", "random"], games=200, seed=1).shares
    assert card.low > 0.8


def test_a_keep_table_plays_as_its_objective_does(solve):
    solve("table threes --dice 2 -o", "my keeps.csv")
    shares = solve.json(f"simulate threes {FEW} --seats", "my keeps.csv,random")["shares"]
    assert shares == solve.json(f"simulate threes {FEW} --seats score,random")["shares"]


def bot(keep):
    Path("bot.py").write_text(
        "import json, sys\nfor line in sys.stdin:\n    asked = json.loads(line)\n"
        f"    print(json.dumps({{'keep': {keep}}}), flush=True)\n"
    )
    return f'"{sys.executable}" bot.py'


def test_a_bot_is_told_the_throw_and_the_position(solve):
    keep = "asked['roll'][-1:] if asked['throw'] == 3 - asked['dice'] and asked['position'] else []"
    played = solve.json(f"simulate tricet {FEW} --lives 3 --seats bot,bot --bot", bot(keep))
    rules, start = Tricet(dice=2), TricetPosition([3, 3])
    same = simulate(rules, [lambda roll, _: roll[-1:]], start, games=300, seed=1)
    assert played["shares"][0]["share"] == same.shares[0].share


@pytest.mark.parametrize(("keep", "cause"), [("[]", "the bot keeps nothing"), ("1/0", "exited")])
def test_a_bot_that_fails_is_named(solve, keep, cause):
    assert cause in solve.refuses("simulate threes --seats bot,random --bot", bot(keep))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seats obvious,,sheet", "empty seat"),
        ("--seats obvious,sheet,", "empty seat"),
        ("--seats obvious:leader", "variant spite"),
        ("--seats obvious:richest --variant spite", "obvious:richest"),
        ("--seats obvious --exact", "no seat plays win"),
        ("--seats obvious --estimate", "no seat plays win"),
        ("--seats bot,obvious", "need each other"),
        ("--seats obvious --bot x", "need each other"),
        ("--bot x", "needs a seat"),
        ("--seats none.csv", "cannot read none.csv"),
        ("--seats part.csv", "part.csv has no keep for"),
        ("--seats part.csv -o part.csv", "would replace"),
        ("--seats totals.csv", "needs a column roll"),
    ],
)
def test_bad_seats(solve, options, cause):
    Path("part.csv").write_text("roll,keep\n1,1\n")
    Path("totals.csv").write_text("total\n1\n")
    assert cause in solve.refuses(f"simulate tricet {options}")


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")
@pytest.mark.parametrize(
    ("game", "easy", "medium"), [("tricet", 1.62, 2.24), ("threes --high", 17.71, 18.02)]
)
@pytest.mark.slow
def test_the_example_opponent_has_the_levels_of_the_guide(solve, game, easy, medium, monkeypatch):
    monkeypatch.setattr(live, "TURNS", 3000)
    monkeypatch.setattr(policies, "_TURNS_AGAIN", 200)
    solve(f"table {game} -o keeps.csv")
    command = f'node "{ROOT / "docs/examples/opponent.js"}" keeps.csv'
    assert solve.json(f"verify {game} --bot", f"{command} perfect")["mistakes"] == []
    for level, value in (("easy", easy), ("medium", medium)):
        verdict = solve.json(f"verify {game} --tolerance 9 --bot", f"{command} {level}")
        close = 2.5 * verdict["estimate"]["within"] if level == "medium" else 0.005
        assert verdict["value"]["approx"] == pytest.approx(value, abs=close)
