import csv
import re
from fractions import Fraction
from pathlib import Path

import pytest
from pypdf import PdfReader
from reference import exact

from solver import Threes, Tricet, evaluate, solve_turn
from solver.commands.question import Question
from solver.commands.sheet import sheets
from solver.present.habit_words import sentences
from solver.present.language import Language
from solver.rules.dice import as_dice
from solver.turn.habits import ANY, Habit, Habits, Pick, Span


@pytest.mark.parametrize(
    ("line", "rules", "most"),
    [
        ("tricet", Tricet(), "0.02"),
        ("threes", Threes(), "0.005"),
        ("threes --high", Threes(mode="high"), "0.005"),
        ("threes --keep one-face", Threes(keep="one-face"), "0.2"),
        (
            "tricet --dice 4 --variant faster --target 11",
            Tricet(dice=4, variants="faster", target=11),
            "0.5",
        ),
    ],
)
def test_the_short_rules_cost_what_the_sheet_says_and_little(solve, line, rules, most):
    sheet = solve.json(f"sheet {line}")
    assert len(sheet["lines"]) <= 7 and exact(sheet["cost"]) <= Fraction(most)
    solve(f"sheet {line} -o rules.csv")
    rows = csv.DictReader(Path("rules.csv").read_text().splitlines())
    keeps = {(as_dice(row["roll"]), int(row["banked"])): row["keep"] for row in rows}
    value = evaluate(rules, lambda roll, banked: keeps[roll, banked]).value
    assert abs(solve_turn(rules).value - value) == exact(sheet["cost"])


@pytest.mark.parametrize(
    ("habit", "english", "czech", "roll", "banked", "keep"),
    [
        (
            Habit(Pick((5, 6)), left=Span(most=1)),
            "Keep every [5] and [6] if that leaves at most one die.",
            "Odlož všechny [5] a [6], pokud zbude nejvýš jedna kostka.",
            "156",
            18,
            "56",
        ),
        (
            Habit(Pick((4, 5, 6), only_one=4), ANY, Span(0, 0), Span(31)),
            "Keep all the dice if each is [4], [5] or [6], there is at most one [4] and the total is 31 or more.",
            "Odlož všechny kostky, pokud padly jen [4], [5] nebo [6], padla nejvýš jedna [4] a celkový součet bude aspoň 31.",
            "446",
            18,
            "6",
        ),
        (
            Habit(Pick((6,), just=2), Span(5)),
            "Keep just [6][6] if you rolled at least five dice.",
            "Odlož jen [6][6], pokud je v hodu aspoň pět kostek.",
            "126666",
            0,
            "66",
        ),
        (
            Habit(Pick((6,)), Span(most=4), Span(2, 2), Span(most=22)),
            "Keep every [6] if that leaves exactly two dice, you rolled at most four dice and your sum is then 22 or less.",
            "Odlož všechny [6], pokud zbudou právě dvě kostky, jsou v hodu nejvýš čtyři kostky a budeš mít součet nejvýš 22.",
            "1266",
            10,
            "66",
        ),
    ],
)
def test_a_habit_says_what_it_does(habit, english, czech, roll, banked, keep):
    habits = Habits(Tricet().turn, True, (habit,))
    assert [sentences(habits, Language(code))[0] for code in ("en", "cs")] == [english, czech]
    assert habits(as_dice(roll), banked) == as_dice(keep)


@pytest.mark.parametrize("rules", [Tricet(dice=5, target=20), Threes()], ids=repr)
def test_the_grid_gives_a_best_keep_for_every_roll(rules):
    answer = sheets(Question(rules), ("en",))["en"]
    grid = {int(points): places for points, *places in answer.sheet.grid.rows}
    for row in answer.turn.rows():
        advice = answer.turn.advise(row.roll, row.banked)
        places = [
            int(grid[row.banked + rules.turn.score(a.keep)][row.dice - len(a.keep)]) for a in advice
        ]
        assert [place == min(places) for place in places] == [not a.loss for a in advice]


def test_the_languages_have_the_same_phrases_with_the_same_blanks():
    def blanks(words):
        return {
            (section, name): set(re.findall(r"{(\w+)}", str(phrase)))
            for section, phrases in words.items()
            if isinstance(phrases, dict)
            for name, phrase in phrases.items()
        }

    assert blanks(Language("cs").words) == blanks(Language("en").words)


def test_czech_has_its_own_words_plurals_and_commas(solve):
    sheet = solve("sheet tricet --lang cs --dice 4").words
    for words in ("4 kostky", "Odebírací číslo", "odebíracím kole", "životy"):
        assert words in sheet
    assert re.search(r"\d,\d", sheet) and not re.search(r"\d\.\d", sheet)


@pytest.mark.parametrize(
    ("line", "width"),
    [
        ("tricet --lang cs", 595),
        ("threes --high --paper letter", 612),
        ("tricet --dice 1 --variant healing --heal-cap 200 --objective reach", 595),
        (
            "tricet --dice 8 --target 42 --variant spite --charge-excess --lang cs --paper letter",
            612,
        ),
    ],
)
def test_the_pdf_is_one_page_with_no_type_under_9_pt(solve, line, width):
    assert solve(f"sheet {line} -o sheet.pdf").status == 0
    (page,) = PdfReader("sheet.pdf").pages
    sizes = []
    page.extract_text(
        visitor_text=lambda text, _, __, ___, size: text.strip() and sizes.append(size)
    )
    assert round(page.mediabox.width) == width and min(sizes) >= 9


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sheet tricet --lives 12,7", "no position"),
        ("sheet threes --objective win", "no position"),
        ("sheet tricet --lang de", "'en', 'cs'"),
        ("sheet tricet --paper letter", "only for a PDF"),
        ("sheet tricet --format pdf", "needs a file"),
        ("sheet tricet --dice 9", "8 dice"),
        ("page", "needs a file"),
        ("page -o advisor.pdf", ".html"),
    ],
)
def test_bad_input(solve, line, cause):
    assert cause in solve.refuses(line)
