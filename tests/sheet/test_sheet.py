import csv
import re
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest
from pypdf import PdfReader
from reference import exact
from sheet_reader import Reader

from solver import Threes, Tricet, evaluate, solve_turn
from solver.rules.dice import as_dice, rolls
from solver.sheet.game_sheet import Price
from solver.sheet.grid import grid
from solver.sheet.habit_search import find_habits
from solver.sheet.habit_words import sentences
from solver.sheet.habits import ANY, Habit, Habits, Pick, Span
from solver.sheet.language import sheet_language
from solver.sheet.sections import lines

TWO_SIDED = {t: max(2 * (12 - t), 2 * (t - 30), 12 - t, t - 30) for t in range(6, 37)}


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    """The boxes' prices have their own tests."""
    monkeypatch.setattr("solver.sheet.pricing._MOST", 64)


def write_payoff(payoff):
    rows = "".join(f"{total},{worth}\n" for total, worth in payoff.items())
    Path("payoff.csv").write_text(f"total,payoff\n{rows}")


@pytest.mark.parametrize(
    ("line", "rules", "most", "lines"),
    [
        ("tricet", Tricet(), "0.033", 6),
        ("threes", Threes(), "0.006", 3),
        ("threes --high", Threes(mode="high"), "0", 2),
        ("tricet --card", Tricet(), "0.036", 5),
        ("threes --card", Threes(), "0.006", 3),
        ("tricet --card --variant faster", Tricet(variants="faster"), "0.036", 5),
        ("tricet --card --low-target 12", Tricet(low_target=12), "0.045", 5),
        ("tricet --card --dice 4 --low-target 9", Tricet(dice=4, low_target=9), "0.2", 5),
        ("tricet --payoff payoff.csv", Tricet(), "0.06", 11),
    ],
)
def test_the_words_alone_cost_what_the_sheet_says_and_little(solve, line, rules, most, lines):
    write_payoff(TWO_SIDED)
    goal = TWO_SIDED if "payoff" in line else None
    sheet = solve.json(f"sheet {line}")
    assert len(sheet["lines"]) <= lines and exact(sheet["cost"]) <= Fraction(most)
    reader = Reader(sheet["lines"], rules.dice, rules.game == "threes", sheet.get("fork", ""))
    value = evaluate(rules, reader, goal).value
    assert abs(solve_turn(rules, goal).value - value) == exact(sheet["cost"])


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("threes --card --keep one-face", Threes(keep="one-face")),
        ("tricet --card --dice 4 --low-target 8", Tricet(dice=4, low_target=8)),
        ("tricet --dice 3 --variant faster", Tricet(dice=3, variants="faster")),
    ],
)
def test_the_csv_is_the_short_rules(solve, line, rules):
    solve(f"sheet {line} -o rules.csv")
    rows = csv.DictReader(Path("rules.csv").read_text().splitlines())
    keeps = {(as_dice(row["roll"]), int(row["banked"])): row["keep"] for row in rows}
    value = evaluate(rules, lambda roll, banked: keeps[roll, banked]).value
    assert value == exact(solve.json(f"sheet {line}")["value"])


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_the_chart_that_is_printed_says_what_the_lines_say(solve, format):
    printed = solve(f"sheet tricet --card --format {format}").out
    hands, keeps = (re.search(f"{row} (.*)", printed)[1] for row in ("You rolled", "Keep every"))
    columns = [re.split(r"\s{2,}|\s*\|\s*", row.strip(" |")) for row in (hands, keeps)]
    reader = Reader(solve.json("sheet tricet --card")["lines"], 6)
    assert [hand.strip() for hand in columns[0]] == ["4–6 dice", "3 dice", "2 dice"]
    assert "Rolled" not in printed and printed.index("overrules") < printed.index("1. ")
    for hand, faces in zip(*columns, strict=True):
        for roll in (
            roll for n in range(int(hand[0]), int(hand.split()[0][-1]) + 1) for roll in rolls(n)
        ):
            if min(roll) < 4:  # or else the first line might decide
                charted = tuple(face for face in roll if f"[{face}]" in faces)
                assert reader(roll, 6 - len(roll)) == (charted or roll[-1:])


def test_a_payoff_may_turn_the_game_round(solve):
    write_payoff({total: -total for total in range(3, 19)})
    sheet = solve.json("sheet tricet --dice 3 --payoff payoff.csv")
    assert "lowest die" in sheet["lines"][-1] and sheet["cost"]["approx"] < 0.02


@pytest.mark.parametrize(
    ("habit", "english", "czech", "roll", "banked", "keep"),
    [
        (
            Habit(Pick((5, 6)), left=Span(most=1)),
            "Any [5] or [6], and at most one die other than [5] or [6]? Keep every [5] and [6].",
            "Padla [5] nebo [6] a zároveň nejvýš jedna kostka je jiná než [5] nebo [6]? Odlož každou [5] a [6].",
            "156",
            18,
            "56",
        ),
        (
            Habit(Pick((4, 5, 6)), ANY, Span(0, 0), Span(31)),
            "Nothing but [4], [5] or [6], and a sum of 31 or more in all? Keep everything.",
            "Padly jen [4], [5] nebo [6] a zároveň celý hod s bankem dává aspoň 31? Odlož všechno.",
            "446",
            16,
            "6",
        ),
        (
            Habit(Pick((5, 6)), Span(3, 4)),
            "Rolled 3 to 4 dice, and any [5] or [6]? Keep every [5] and [6].",
            "Házíš 3 až 4 kostkami a zároveň padla [5] nebo [6]? Odlož každou [5] a [6].",
            "1256",
            12,
            "56",
        ),
        (
            Habit(Pick((6,)), ANY, Span(2, 2), Span(most=22)),
            "Any [6], exactly two dice other than [6], and then 22 or less set aside? Keep every [6].",
            "Padla [6], právě dvě kostky jsou jiné než [6] a zároveň v banku pak budeš mít nejvýš 22? Odlož každou [6].",
            "1266",
            10,
            "66",
        ),
    ],
)
def test_a_habit_says_what_it_does(habit, english, czech, roll, banked, keep):
    habits = Habits(Tricet().turn, True, (habit,))
    assert [sentences(habits, sheet_language(code))[0] for code in ("en", "cs")] == [english, czech]
    assert habits(as_dice(roll), banked) == as_dice(keep)


@pytest.mark.parametrize("card", [False, True])
def test_no_first_roll_is_played_badly(card):
    """The lines once kept all of 4 5 5 5 5 5, which totals 29 and costs 2.21 lives."""
    turn = solve_turn(Tricet())
    reader = Reader(lines(find_habits(turn, card=card), sheet_language("en")), 6)
    for roll in rolls(6):
        losses = {advice.keep: advice.loss for advice in turn.advise(roll)}
        assert losses[reader(roll, 0)] <= Fraction(5, 4), roll


def figure(cell):
    return float(cell.replace("−", "-")) if cell else -inf


def test_the_grid_gives_a_best_keep_unless_all_are_hopeless():
    turn = solve_turn(Tricet())
    how, _, *charts = grid(turn, sheet_language("en")).blocks
    assert "The highest figure is best" in how and "not listed is hopeless" in how
    cells = {
        (int(title.split()[0]), int(cell.split(":")[0])): cell.split(":")[1]
        for chart in charts
        for row in chart.rows
        for title, cell in zip(chart.header, row, strict=True)
        if cell
    }
    assert len(cells) > 0.8 * sum(len(row) for chart in charts for row in chart.rows)
    for row in turn.rows():
        advice = turn.advise(row.roll, row.banked)
        after = [(row.dice - len(a.keep), row.banked + sum(a.keep)) for a in advice]
        shown = [figure(cells.get(state)) for state in after]
        if max(shown) == -inf:
            assert row.value <= -6
        else:
            assert [one == max(shown) for one in shown] == [not a.loss for a in advice]


@pytest.mark.parametrize(("rules", "best"), [(Threes(), min), (Threes(mode="high"), max)])
def test_one_row_gives_a_best_keep_in_threes_away(rules, best):
    turn = solve_turn(rules)
    how, chart, _ = grid(turn, sheet_language("en")).blocks
    assert f"The {'highest' if best is max else 'lowest'} figure is best" in how
    ((_, *to_add),) = chart.rows
    for row in turn.rows():
        advice = turn.advise(row.roll, row.banked)
        sums = [rules.turn.score(a.keep) + figure(to_add[row.dice - len(a.keep)]) for a in advice]
        assert [one == best(sums) for one in sums] == [not a.loss for a in advice]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tricet --card", "games in 100; an even share is 50. A game lasts about"),
        ("tricet --card", "turns, counting everyone’s. The keeps ignore the others’ lives."),
        ("tricet --card", "against a player who keeps any [5] or [6], this card"),
        ("tricet --card --lang cs", "proti soupeři (odkládá každou [5] nebo [6])"),
        ("threes --card", "at most one die other than [1] or [3]? Keep every [1] and [3]."),
        ("threes --card", "That is for a game of one round. The keeps"),
        ("threes --card --dice 2 --rounds 2", "That is for a game of 2 rounds."),
        ("tricet --card --dice 2 --against margin", "each turn for lives taken minus lives lost"),
        ("tricet --dice 2", "The steal number is how far"),
        ("threes", "gives up about one point in 197 turns."),
        ("tricet --card --objective reach", "turns of 100"),
        ("tricet --card --lives 1,1", "games in 100, and the best play"),
        ("tricet --card --dice 3 --lives 4,6,1 --variant spite", "Past the target: 1. 16"),
    ],
)
def test_the_cost_is_told_in_words_that_a_player_can_feel(solve, line, words):
    sheet = solve(f"sheet {line}").words
    assert words in sheet and not re.search(r"\d\.\d{4}", sheet)


@pytest.mark.parametrize(
    "line", ["tricet --card", "tricet --card --dice 4 --low-target 8", "threes --dice 3"]
)
def test_czech_defines_the_bank_before_it_is_asked_about(solve, line):
    opening, lines = solve(f"sheet {line} --lang cs").words.split(" 1. ", 1)
    assert "bank" in lines and "Bank je součet" in opening
    assert ("celý hod s bankem" in lines) == ("„Celý hod s bankem“ je" in opening)


def test_with_a_position_the_sheet_plays_to_win(solve):
    sheet = solve.json("sheet tricet --lives 1,1")
    assert Reader(sheet["lines"], 6)((4, 4, 6, 6, 6), 5) == (4, 4, 6, 6, 6)
    assert (sheet["objective"], sheet["position"]) == ("win", {"lives": [1, 1]})
    won = solve.json("tricet --lives 1,1")["value"]["approx"]
    assert sheet["optimal"] == {"approx": pytest.approx(won)} and sheet["cost"]["approx"] < 0.002

    chase = solve.json("sheet threes --scores 12,0 --seat 2 --card")
    worths = {t: Fraction((t < 12) + (t <= 12), 2) for t in solve_turn(Threes()).worths}
    reader = Reader(chase["lines"], 5, threes=True)
    assert evaluate(Threes(), reader, worths).value == exact(chase["value"])


def test_a_position_may_be_played_against_described_players(solve):
    line = "tricet --dice 2 --lives 3,4 --against obvious"
    sheet = solve.json(f"sheet {line}")
    assert sheet["against"] == "obvious" and "keeps any [5] or [6]" in solve(f"sheet {line}").words
    assert sheet["optimal"]["approx"] == pytest.approx(solve.json(line)["value"]["approx"])
    assert solve.json("sheet tricet --dice 2 --lives 3,4")["against"] == "win"


def test_a_card_explains_the_number_that_its_lines_ask_about(solve, monkeypatch):
    asks = [((("excess", Span(2)),), "heal"), ((), "next")]
    monkeypatch.setattr("solver.games.tricet.sheet.choices.find_lines", lambda *_: asks)
    monkeypatch.setattr("solver.sheet.pricing.SheetGames.price", lambda *_: Price(2, 0.1, 0.01))
    line = "sheet tricet --card --dice 2 --variant healing --heal-cap 4 --lang"
    assert "Your steal number is how far" in solve(f"{line} en").words
    assert "Odebírací číslo říká" in solve(f"{line} cs").words


def test_a_card_settles_equal_victims_and_one_opponent_picks_none(solve, monkeypatch):
    line = "sheet tricet --card --dice 2 --variant spite"
    assert "victims" not in solve(f"{line} --players 2").words
    monkeypatch.setattr(
        "solver.games.tricet.sheet.choices.find_lines", lambda *_: [((), "strongest")]
    )
    monkeypatch.setattr("solver.sheet.pricing.SheetGames.best_of", lambda *_: 0)
    monkeypatch.setattr("solver.sheet.pricing.SheetGames.price", lambda *_: Price(3, 0.1, 0.01))
    card = solve(f"{line} --against random:mixed").words
    assert "most lives. Of equals, hit whoever plays sooner." in card and "their victims" in card


@pytest.mark.parametrize("game", ["tricet", "threes"])
def test_the_first_yes_is_spoken_of_only_above_a_question(solve, game):
    card = solve(f"sheet {game} --card --dice 2 --keep one-face").words
    assert ("first yes" in card) == ("?" in card)


def test_a_position_says_whom_to_hit(solve):
    line = "tricet --dice 3 --lives 4,6,1 --variant spite"
    victim = solve.json(f"advise {line} --total 18")["choices"][0]["victim"]
    assert re.search(rf"18 steal from player {victim}", solve(f"sheet {line}").words)


def test_the_languages_have_the_same_phrases_with_the_same_blanks():
    def blanks(words):
        return {
            (section, name): set(re.findall(r"{(\w+)}", str(phrase)))
            for section, phrases in words.items()
            if isinstance(phrases, dict) and section not in ("signs", "prepositions", "terms")
            for name, phrase in phrases.items()
        }

    assert blanks(sheet_language("cs").words) == blanks(sheet_language("en").words)


@pytest.mark.parametrize("rules", [Tricet(), Threes()], ids=repr)
def test_every_objective_has_its_words(rules):
    say = sheet_language("en")
    for name in rules.goals():
        assert all(say.has(f"{section}.{name}") for section in ("value", "goal", "headline"))
        assert say.has(f"friends.goal_{name}")


def test_czech_has_its_own_words_plurals_and_commas(solve):
    sheet = solve("sheet tricet --lang cs --dice 4").words
    for words in ("4 kostky", "Odebírací číslo", "CO ODKLÁDAT", "v banku", "procentního bodu"):
        assert words in sheet
    assert re.search(r"\d,\d", sheet) and not re.search(r"\d\.\d", sheet)
    assert "nejvýš 6 ([3] je za nulu)" in solve("sheet threes --card --lang cs").words


@pytest.mark.parametrize(
    ("line", "phrases"),
    [
        ("tricet 541 --kept 665", ["dávají 17. Z hodu 1 4 5 odlož 5.", "5 2,45 nejlepší"]),
        ("threes 652", ["Z hodu 2 5 6 odlož 2.", "jen za 3 kostky v ruce"]),
        ("tricet 44666 --kept 5 --lives 1,1", ["98,76 % nejlepší"]),
        ("tricet --total 34 --lives 2,9 --variant healing --heal-cap 9", ["přidej životy sobě"]),
        ("threes 11246 --players 3 --estimate", ["asi ", "Jde o odhad"]),
    ],
)
def test_advice_in_czech(solve, line, phrases):
    words = solve(f"advise {line} --lang cs").words
    assert [phrase for phrase in phrases if phrase not in words] == []
    assert not re.search(r"\d\.\d|\b(the|is|keep|best|about)\b", words)
    assert solve.json(f"advise {line} --lang cs") == solve.json(f"advise {line}")


@pytest.mark.parametrize("command", ["tricet", "sheet tricet", "advise tricet 123"])
def test_under_a_payoff_nothing_speaks_of_the_usual_scoring(solve, command):
    write_payoff({total: abs(2 * total - 21) - 5 for total in range(3, 19)})
    words = solve(f"{command} --dice 3 --payoff payoff.csv").words
    assert "payoff" in words and not re.search("steal|lives|lose|stand|target", words)
    assert command != "tricet" or re.search(
        r" 17 [\d.]+% pays 8 |-18 [\d.]+% pays \d+ to 10", words
    )


def test_a_report_on_a_payoff_counts_its_signs(solve):
    write_payoff(TWO_SIDED)
    words = solve("tricet --payoff payoff.csv").words
    assert "negative in 32.01% of turns, zero in 11.77% and positive in 56.22%" in words


def pages(solve, line):
    """The PDF's pages, having checked that no type is under 9 pt."""
    assert solve(f"sheet {line} -o sheet.pdf").status == 0
    found, sizes = PdfReader("sheet.pdf").pages, []
    for page in found:
        page.extract_text(
            visitor_text=lambda text, _, __, ___, size: text.strip() and sizes.append(size)
        )
    assert min(sizes) >= 9
    return found


@pytest.mark.parametrize(
    ("line", "width"),
    [
        ("threes --high --dice 3 --paper letter", 612),
        ("tricet --dice 1 --variant healing --heal-cap 200 --objective reach", 595),
        ("tricet --dice 8 --target 42 --lives 2,3,2 --variant spite --lang cs --paper letter", 612),
    ],
)
@pytest.mark.slow
def test_the_pdf_is_one_page(solve, line, width):
    (page,) = pages(solve, line)
    assert round(page.mediabox.width) == width


def test_a_crowded_page_loses_its_last_table_and_no_advice(solve, monkeypatch):
    from solver.sheet import sections as sheet_sections

    monkeypatch.setattr(sheet_sections, "steps", lambda *_: ["Any [6]? Keep it."] * 27)
    (page,) = pages(solve, "tricet --dice 2")
    words = page.extract_text()
    assert "Endgame" in words and "did not fit" in words and "Your lives" not in words


@pytest.mark.parametrize(("table", "cards"), [("", 8), ("--players 3", 3), ("--players 12", 12)])
def test_there_is_a_card_for_each_player(solve, table, cards):
    printed = pages(solve, f"threes --card {table}")
    assert sum(page.extract_text().count("Threes Away") for page in printed) == cards
    assert len(printed) <= 1 + (cards > 8)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sheet tricet --players 13", "12"),
        ("sheet tricet --players 3 --lives 4,5", "--players says 3"),
        ("sheet tricet --players 3 --objective sum", "whole game"),
        ("sheet tricet --lang de", "'en', 'cs'"),
        ("advise tricet 665321 --lang de", "'en', 'cs'"),
        ("sheet tricet --paper letter", "only for a PDF"),
        ("sheet tricet --format pdf", "needs a file"),
        ("sheet tricet --dice 9", "8 dice"),
        ("sheet tricet --against nobody", "not 'nobody'"),
        ("sheet tricet --against reply", "takes win (perfect play), margin"),
        ("sheet tricet --against Obvious", "takes win (perfect play), margin"),
        ("sheet tricet --variant spite --against win:leader", "all but win may end in"),
        ("sheet tricet --against obvious,card", "one way"),
        ("sheet tricet --against obvious:leader", "variant spite"),
        ("sheet tricet --against obvious --objective sum", "whole game"),
        ("page", "needs a file"),
        ("page -o advisor.pdf", ".html"),
    ],
)
def test_bad_input(solve, line, cause):
    assert cause in solve.refuses(line)


def test_a_sheet_asked_for_again_needs_no_search_in_any_language_or_format(solve, monkeypatch):
    line = "sheet threes --dice 2"
    asked = [line, f"{line} --lang cs --format markdown", f"{line} --format json"]
    fresh = []
    for folder, one in enumerate(asked):
        monkeypatch.setenv("SOLVE_CACHE_DIR", f"cache{folder}")
        fresh.append(solve(one).out)
    monkeypatch.setattr("solver.sheet.findings.findings_for", None)
    assert [solve(one).out for one in asked] == fresh


def test_a_payoff_that_changed_under_its_name_is_searched_again(solve):
    values = []
    for sign in (1, -1):
        rows = "".join(f"{total},{sign * total}\n" for total in range(1, 7))
        Path("payoff.csv").write_text(f"total,payoff\n{rows}")
        values.append(solve.json("sheet tricet --dice 1 --payoff payoff.csv")["value"]["exact"])
    assert values == ["7/2", "-7/2"]


@pytest.mark.parametrize("worths", [("1e-400", "0"), ("1e-400", "1"), ("-1e100", "1e-999")])
def test_a_payoff_too_small_for_floats(solve, worths):
    rows = "".join(f"{total},{worths[total % 2]}\n" for total in range(2, 13))
    Path("payoff.csv").write_text(f"total,payoff\n{rows}")
    for options in ("", "--card", "--format json", "--format csv"):
        assert solve(f"sheet tricet --dice 2 --payoff payoff.csv {options}").status == 0


def test_a_tiny_payoff_gets_the_lines_of_the_same_one_made_large(solve):
    found = []
    for power in (0, -400):
        rows = "".join(f"{total},{total}e{power}\n" for total in range(3, 19))
        Path("payoff.csv").write_text(f"total,payoff\n{rows}")
        found.append(solve.json("sheet tricet --dice 3 --payoff payoff.csv")["lines"])
    assert found[0] == found[1] and len(found[0]) > 1
