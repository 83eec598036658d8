"""The sentence under the page's keeps never speaks for the worse one."""

from itertools import combinations_with_replacement

import pytest
from page_script import ask, form, needs_node
from reason_reader import leads, supports_the_advice

from solver import Threes, Tricet
from solver.report.language import report_language
from solver.rules.dice import FACES, rolls

pytestmark = needs_node
slow = pytest.mark.slow


def every_roll(rules, most):
    """Of up to so many dice, with one way to have set aside each sum."""
    for hand in range(2, most + 1):
        aside = combinations_with_replacement(FACES, rules.dice - hand)
        for kept in {rules.turn.score(kept): kept for kept in aside}.values():
            yield from ({"kept": kept, "roll": roll} for roll in rolls(hand))


@pytest.mark.parametrize(
    ("rules", "fields", "most"),
    [
        (Tricet(), {}, 3),
        (Threes(), {"game": "threes"}, 3),
        (Threes(mode="high"), {"game": "threes", "mode": "high"}, 2),
        (Tricet(), form("tricet", {}, lives=[12, 7]), 3),
        (Threes(), form("threes", {}, scores=[9, 2], rounds=1) | {"next": "2"}, 3),
        pytest.param(Tricet(), {}, 6, marks=slow),
        pytest.param(Threes(), {"game": "threes"}, 5, marks=slow),
    ],
)
def test_every_reason_supports_the_advice(rules, fields, most):
    direction = rules.turn.direction
    for why, loss in ask("reasons", {"fields": fields, "asked": list(every_roll(rules, most))}):
        assert supports_the_advice(why, direction), why
        if loss > 0.011:  # so much must show in the figures
            assert leads(why, direction), why


@pytest.mark.parametrize("language", ["en", "cs"])
@pytest.mark.parametrize(
    ("lives", "on"), [(None, []), (20, []), (None, ["29:me:+4", "30:others:-9"])]
)
def test_the_reason_is_that_of_advise(solve, language, lives, on):
    fields = form("tricet", {"on": on}, **({"lives": [lives] * 2} if lives else {}))
    position = f"--lives {lives}" if lives else " ".join(f"--on {rule}" for rule in on)
    dice = ["466666", "123566", "445566" if on else "446666"]
    asked = [{"kept": [], "roll": list(map(int, roll))} for roll in dice]
    found = ask("reasons", {"fields": fields, "asked": asked, "language": language})
    for roll, (why, _) in zip(dice, found, strict=True):
        words = solve(f"advise tricet {roll} {position} --lang {language}").words
        assert " ".join(why.split()).removesuffix(".") in words


def test_a_lone_clause_under_own_totals_tells_the_lives(solve):
    fields = form("tricet", {"on": ["30:others:-1"]}, lives=[30, 30])
    assert ask("why", {"fields": fields, "keep": [1, 2, 3, 5]})["tellings"][0]["words"] == "lives"
    advice = solve("advise tricet 6 --banked 20 --lives 30 --on 30:others:-1")
    assert "You then take 0.00 lives on average and lose 4.00" in advice.words


def test_czech_prepositions_follow_the_number():
    say, numbers = report_language("cs"), [*map(str, range(101)), "2,5", "<1", ">99"]
    phrases = [["why.steals", {"steal": n, "lose": n}] for n in numbers]
    said = ask("said", {"language": "cs", "phrases": phrases})
    assert said == [say(key, **gaps) for key, gaps in phrases]
    phrases = [["games.won", {"won": 1, "played": n}] for n in (1, 2, 5, 6, 10, 17)]
    said = ask("said", {"language": "cs", "phrases": phrases})
    assert said == ["1 z 1", "1 ze 2", "1 z 5", "1 ze 6", "1 z 10", "1 ze 17"]
