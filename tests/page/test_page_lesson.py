"""How to play, run in Node.js."""

import re

import pytest
from page_script import ask, form, needs_node

from solver import Tricet

pytestmark = needs_node


def lessons(forms, language="en"):
    return ask(
        "lessons", {"forms": [{"players": "3"} | one for one in forms], "language": language}
    )


def text_of(lesson):
    return " ".join(f"{point.get('heading', '')} {point['text']}" for point in lesson)


def another_value(option):
    """The fields that turn an option from its default. JSON has left out the range of a number."""
    if "rows" in option:
        return [{option["name"]: "1", f"{option['name']}1_from": "30"}]
    if "choices" in option:
        return [{option["name"]: choice} for choice in option["choices"][1:]]
    numbers = {"target": "24", "low_target": "12", "rounds": "2"}
    if option["name"] == "heal_cap":
        return [{"healing": "on", "heal_cap": "40"}]
    return [{option["name"]: numbers.get(option["name"], "on")}]


@pytest.mark.parametrize("language", ["en", "cs"])
def test_every_option_changes_the_lesson(language):
    for game in ask("words", None)["games"]:
        changes = [{}] + [fields for one in game["options"] for fields in another_value(one)]
        found = lessons([{"game": game["id"]} | fields for fields in changes], language)
        texts = [text_of(lesson) for lesson in found]
        assert len(set(texts)) == len(changes)
        assert not re.findall(r"undefined|NaN|null|[{}]", " ".join(texts))


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"variants": ["faster"]},
        {"variants": ["slower"], "low_target": 14},
        {"target": 24, "low_target": 12, "on": ["20-21:others:-2", "36:me:+1"]},
    ],
)
def test_the_totals_are_all_told_and_the_examples_are_true(rules):
    (lesson,) = lessons([form("tricet", rules)])
    effect_of = Tricet(**rules).effect
    told = []
    for point in (point for point in lesson if "heading" in point):
        ends = [int(end) for end in point["heading"].split("–")]
        run, total = range(ends[0], ends[-1] + 1), sum(point["dice"])
        told += run
        effect = effect_of(total)
        assert total in run
        assert all(bool(effect_of(other).per_hit) == bool(effect.per_hit) for other in run)
        amount = abs(effect.per_hit or effect.lives)
        assert re.findall(r"\d+", point["text"])[-1:] == ([str(amount)] if amount else [])
    assert told == list(range(6, 37))
