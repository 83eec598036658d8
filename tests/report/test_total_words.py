"""What a report or advice says of each total agrees with what the referee does with it."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from random_rules import each_change, named, random_rules

from solver import Threes, Tricet, TricetPosition, solve_turn
from solver.output.language import LANGUAGES
from solver.report.advice import KeepAdvice
from solver.report.heading import house_rules
from solver.report.language import report_language
from solver.report.turn_report import TurnReport
from solver.rules.dice import rolls

LIVES = 50  # so that nobody goes out
CLUB = ["6-10:others:-4", "11:me:-9", "12:next:-2", "29:me:0", "30:me:+2", "36:previous:-1"]
RULES = [
    *each_change(Tricet(dice=2)),
    *(random_rules(Tricet, random.Random(seed)) for seed in range(25)),
    Tricet(dice=3, on=["3-4:others:-2", "5:others:-1", "15:me:+1", "16:me:+3", "17-18:next:-1"]),
    Tricet(dice=2, target=3, victim="previous", spill=True, on=["2:next:-1", "12:me:0"]),
]
ENGLISH = report_language()


def refereed(rules, total):
    """What happens at a table of four: a kind, such as "lose" or "others lose", and a number."""
    if rules.heal_cap:
        rules = replace(rules, heal_cap=2 * LIVES)
    referee = rules.referee(TricetPosition([LIVES] * 4))
    roll = next(roll for roll in rolls(rules.dice) if sum(roll) == total)
    referee.record(roll, roll)
    chose = referee.phase == "choice"
    if chose:
        referee.choose(referee.usual_choice)
    if referee.phase == "steal":
        return "steal", referee.steal.number
    changes = [lives - LIVES for lives in referee.standing]
    (size,) = {abs(change) for change in changes if change} or {0}
    signs = "".join("0" if not change else "+" if change > 0 else "-" for change in changes)
    kinds = {"0000": "stand", "-000": "lose", "+000": "gain", "0---": "others lose"}
    kinds |= {"0-00": "next loses", "000-": "previous loses"}
    return "take" if chose else kinds[signs], size


def is_true(note, events):
    kinds, numbers = map(set, zip(*events, strict=True))
    if note in ("various", "steal or take"):
        return len(kinds) > 1 and (note == "various") != (kinds == {"steal", "take"})
    kind, number, more = re.fullmatch(r"(\D+?)(?: (\d+)s?)?( or more| or better)?", note).groups()
    return kinds == {kind} and min(numbers) == int(number or 0) and bool(more) == (len(numbers) > 1)


def result(event, any_steal):
    """The word under which a summary counts it."""
    kind, _ = event
    if kind == "take" and any_steal:
        return "steal"
    return "hit" if " " in kind else kind


@pytest.mark.parametrize("rules", RULES, ids=named)
def test_the_note_on_any_run_of_totals(rules):
    words = rules.words()
    events = [refereed(rules, total) for total in rules.totals]
    for first, end in combinations(range(len(events) + 1), 2):
        note, colour = words.meaning(rules.totals[first:end], ENGLISH)
        assert is_true(note, events[first:end]), (note, events[first:end])
        kinds = {kind for kind, _ in events[first:end]}
        assert (colour == "red") == (kinds == {"lose"})
        assert (colour == "green") == kinds.isdisjoint({"lose", "stand"})


@pytest.mark.parametrize("rules", RULES, ids=named)
def test_the_chances_in_a_summary_and_in_advice(rules):
    events = {total: refereed(rules, total) for total in rules.totals}
    any_steal = any(kind == "steal" for kind, _ in events.values())
    turn, due = solve_turn(rules), Counter(lose=0)
    for total, chance in turn.distribution.items():
        due[result(events[total], any_steal)] += chance

    figures = rules.words().prospects(turn.distribution, ENGLISH).figures
    assert {name: figure.value for name, figure in figures.items()} == dict(due)
    summary = rules.words().summary(turn, ENGLISH)
    said = re.findall(r"(lose|stand|steal|take|hit|gain)[a-z ]* in ([\d.]+)%", summary)
    assert {name: float(shown) / 100 for name, shown in said} == pytest.approx(dict(due), abs=1e-4)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("rules", [*RULES[-2:], Tricet(dice=2, on=["2-12:others:-1"])], ids=named)
def test_both_languages_have_every_phrase(rules, code):
    say, turn, words = report_language(code), solve_turn(rules), rules.words()
    advice = KeepAdvice(rules, turn, None, (1, 5, 6)[: rules.dice], None, say)
    clauses = [advice.clause(one) for one in words.prospects(turn.distribution, say).tellings]
    notes = [words.meaning(rules.totals[n : n + 2], say)[0] for n in range(len(rules.totals))]
    said = " ".join([TurnReport(rules, turn, "", say).text(), advice.text(), *clauses, *notes])
    assert "None" not in said and "  ." not in said


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("usual", [Tricet(dice=2), Threes(dice=2)], ids=named)
def test_no_two_sets_of_rules_are_stated_alike(usual, code):
    say, every = report_language(code), {usual, *each_change(usual)}
    stated = {(one.words().report_title(say), *house_rules(one, say)) for one in every}
    if (usual.game, code) == ("threes", "cs"):  # Low and High are told apart by a note
        every = {one for one in every if one.mode == "low"}
    assert len(stated) == len(every)


def test_own_totals_are_stated_and_keep_their_rows(solve):
    report = solve("tricet", *(f"--on={own}" for own in CLUB)).words
    assert (
        "In place of the usual, a total of 6–10 costs every opponent 4 lives, "
        "a total of 11 costs you 9 lives, a total of 12 costs the next player 2 lives, "
        "a total of 29 does nothing, a total of 30 gives you 2 lives (up to 30) and "
        "a total of 36 costs the previous player 1 life. "
        "Lives that every opponent loses count once. Lives gained count as lives taken."
    ) in report
    for totals, note in (("6-10", "others lose 4"), ("11", "lose 9"), ("12", "next loses 2")):
        assert re.search(rf" {totals} \S+% {note} ", report)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--on 12:next:-1 --spill", "usual, and with no damage passed on, a total"),
        ("--on 12:me:-1 --spill", "usual, a total"),
        ("--on 12:me:-1 --variant spite", "usual, and with no choice, a total"),
        ("--on 2:me:-1 --variant healing", "usual, a total"),
        ("--victim previous --spill", "goes on to the player before that."),
    ],
)
def test_how_the_rules_bear_on_each_other(solve, flags, said):
    assert said in solve(f"tricet --dice 2 {flags}").words


def test_a_loss_for_every_opponent_puts_each_of_them_out(solve):
    """With one die there is no keep to choose: a 6 ends the game, and a 1 puts the roller out."""
    report = solve.json("tricet --dice 1 --on 6:others:-1 --on 2-5:me:0 --lives 1,1,1")
    assert [one["approx"] for one in report["out"]] == pytest.approx([1 / 6] * 3)


@pytest.mark.parametrize(
    ("flags", "remark"),
    [
        ("--rounds 2", "goes first and is worst off"),
        ("--rounds 2 --starter rotates", "Seat 2 starts the last round and is worst off"),
        ("--rounds 3 --starter rotates", "Seat 1 starts the last round and is worst off"),
        ("--rounds 1 --starter rotates", "goes first and is worst off"),
        ("--rounds die --starter rotates", None),
    ],
)
def test_who_is_said_to_be_worst_off(solve, flags, remark):
    report = solve(f"threes --dice 2 {flags}").words
    assert remark in report if remark else "worst off" not in report


def test_a_library_view_names_the_rules():
    rules = Tricet(dice=2, victim="previous", on=["10:others:-1"])
    assert "target 10, victim previous, on 10:others:-1." in solve_turn(rules)._repr_html_()
    assert "starter rotates" in solve_turn(Threes(dice=2, starter="rotates"))._repr_html_()
