"""The tests of the dice, and what they say of their own power."""

import random
import re
from collections import Counter
from itertools import product
from math import exp

import pytest
from logs import play, save
from paths import SAMPLES

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_file
from solver.rules.dice import FACES, rolls, spell
from solver.verify.fairness import judge_dice, winnings_on_rolls
from solver.verify.verdict import Verdict


def judged(throw, turns, players="AB"):
    verdict = Verdict("log", "score")
    thrown = ((name, tuple(sorted(throw(name)))) for name in players for _ in range(turns))
    judge_dice(verdict, Counter(thrown))
    return verdict


@pytest.mark.parametrize("hands", [(3, 3), (2, 3)])
def test_a_bet_on_whole_rolls_is_fair(hands):
    wealth = sum(
        ways * more * exp(winnings_on_rolls(Counter([first, second])))
        for (first, ways), (second, more) in product(*(rolls(hand).items() for hand in hands))
    )
    assert wealth / 6 ** sum(hands) == pytest.approx(1)


def test_the_loading_that_the_note_names_is_noticed_as_often_as_it_says():
    dice = random.Random(1)
    (note,) = judged(lambda name: dice.choices(FACES, k=5), 200, "ABCD").notes
    share = float(re.search(r"([\d.]+)% for A", note)[1]) / 100

    def noticed(share):
        weights = {"A": [share if face == 3 else (1 - share) / 5 for face in FACES]}
        tries = (
            judged(lambda name: dice.choices(FACES, weights.get(name), k=5), 200, "ABCD")
            for _ in range(20)
        )
        return sum(not verdict.ok for verdict in tries)

    assert noticed(share) >= 19 and noticed((share + 1 / 6) / 2) < 15


@pytest.mark.parametrize(
    ("throw", "words"),
    [
        (lambda dice: [dice.choice(FACES)] * 5, "rolls of 5 dice show 5 of a kind"),
        (lambda dice: dice.sample(FACES, 5), "no two alike"),
        (lambda dice: [first := dice.choice(FACES), 7 - first], "rolls of 2 dice show"),
    ],
)
def test_dice_that_depend_on_each_other(throw, words):
    dice = random.Random(1)
    (fault,) = judged(lambda name: throw(dice), 600).faults
    assert fault.kind == "dice" and "not independent" in fault.message and words in fault.message


def test_the_sample_with_held_dice(solve):
    notes = " ".join(solve.json("verify tricet", SAMPLES / "log-held-dice.csv")["notes"])
    assert "The 222 dice show no sign" in notes and "dice held from earlier rolls" in notes


def with_held(rows, dice, keeps_too):
    held, turn = [], None
    for row in rows:
        if turn != (turn := (row["game"], row["player"])) or len(held) == dice:
            held = []
        row["roll"] = spell([*held, row["roll"]])
        held += row["keep"].split()
        row["keep"] = spell(held) if keeps_too else row["keep"]
    return rows


@pytest.mark.parametrize("keeps_too", [False, True])
@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (Tricet(), TricetPosition()),
        (Tricet(miss="stop"), TricetPosition()),
        (Tricet(miss="reroll"), TricetPosition()),
        (Threes(), ThreesPosition(rounds=3)),
    ],
)
def test_held_dice_change_no_verdict(tmp_path, rules, start, keeps_too):
    plain = verify_file(rules, save(tmp_path / "a.csv", play(rules, start, 10)))
    rows = with_held(play(rules, start, 10), rules.dice, keeps_too)
    held = verify_file(rules, save(tmp_path / "b.csv", rows))
    assert held.ok and held.players == plain.players and held.notes[1:] == plain.notes


def test_throwing_all_the_dice_again_is_not_taken_for_holding_them(tmp_path):
    rows, dice = play(Threes(), ThreesPosition(rounds=3), 30), random.Random(1)
    for row in rows:
        row["roll"] += " " + spell(dice.choices([4, 5, 6], k=5 - len(row["roll"].split())))
    verdict = verify_file(Threes(), save(tmp_path / "log.csv", rows))
    assert {fault.kind for fault in verdict.faults} == {"illegal"}
    assert any("left out of the test of the dice" in note for note in verdict.notes)


def test_illegal_keeps_do_not_make_fair_dice_look_loaded(tmp_path):
    rules = Threes(mode="high", free_threes=True)
    rows = play(rules, ThreesPosition(rounds=3), 200)
    verdict = verify_file(Threes(mode="high"), save(tmp_path / "log.csv", rows))
    assert verdict.fits == ["--free-threes"]
