"""Words agree with the numbers beside them."""

import re

import pytest
from paths import ROOT

from solver.report.language import report_language
from solver.whole_game.accuracy import Accuracy

# By the first spoken word: ve dvou, třech, čtyřech, dvanácti, třinácti, čtrnácti, dvaceti, stu…
VE = "2 3 4 12 13 14 20 29 33 49 100 2,5 12,34 >99"
V = "0 1 5 6 7 8 9 10 11 15 16 17 18 19 50 59 77 99 0,2 1,23 5,2 <1"


@pytest.mark.parametrize(("numbers", "word"), [(VE, "ve"), (V, "v")])
def test_the_czech_preposition_before_a_number(numbers, word):
    say = report_language("cs")
    for number in numbers.split():
        said = say("why.steals", steal=number, lose=number)
        said += " " + say("report.signs", negative=number, zero=number, positive=number)
        assert re.findall(rf"(\w+) {number}", said) == [word] * 5


def test_every_czech_preposition_before_a_gap_has_its_rule():
    files = [*ROOT.glob("solver/**/cs.toml"), ROOT / "solver/page/web/script/words/cs.js"]
    phrases = "".join(path.read_text(encoding="utf-8") for path in files).lower()
    used = set(re.findall(r"\b([vzsk])\s\{", phrases))
    assert used == set(report_language("cs").words["prepositions"])


@pytest.mark.parametrize(
    ("doubt", "words"),
    [
        (0.01, "1 percentage point of"),
        (0.0095, "1 percentage point of"),
        (0.02, "2 percentage points"),
        (0.003, "0.3 percentage points"),
    ],
)
def test_one_percentage_point(doubt, words):
    assert f"within {words}" in Accuracy("estimate", 0, doubt).in_words(report_language())


def test_czech_forms_for_whole_numbers_and_decimals():
    say = report_language("cs")
    said = [say("unit.chance", number) for number in ("1", "2", "100", "1,00")]
    assert [words.split()[-1] for words in said] == ["bod", "body", "bodů", "bodu"]
