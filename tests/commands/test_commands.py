import csv
import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from paths import LAUNCHER
from reference import REFERENCE, exact

import solver
from solver import Threes, Tricet, evaluate, solve_turn
from solver.commands.output import write_file
from solver.rules.dice import as_dice


def test_the_report_says_what_a_player_asks(solve):
    report = solve("tricet --target 30")
    for words in [
        "Třicet: 6 dice, target 30",
        "2.7551 lives a turn",
        REFERENCE["tricet turn"]["margin"]["discard"]["exact"],
        "ends the round (--miss stop), a turn is worth 1.1364 lives",
        "(--miss reroll), 4.3521",
        "lose lives in 39.21% of turns, stand in 10.75% and steal in 50.05%",
        "Takes 30 or more 1.5e-7%",
        "1 2 3 4 5 6 0 6 5 6 1.3801",
    ]:
        assert words in report.words
    assert len(report.out.splitlines()) <= 42 and "\x1b" not in report.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("threes", "averages 7.3325"),
        ("threes --high --keep one-face --free-threes", "all the dice of one face"),
        ("threes --dice 1", "3.0000 points"),
        ("tricet --variant rychlejší", "exact mirror of 30"),
        ("tricet --variant spite --variant leceni", "change nothing within one turn"),
        ("tricet --variant slower --miss stop", "change nothing"),
        ("tricet --miss reroll --dice 9 --charge-excess", "The denominator has"),
        ("tricet --target 6 --objective reach", "Exactly 1."),
        ("tricet --target 36 --objective safe", "of turns and stand in"),
    ],
)
def test_reports_fit_80_columns_and_suggest_commands_that_work(solve, line, words):
    report = solve(line)
    assert words in report.words
    body, suggested = report.out.split("\nNext\n")
    assert max(map(len, body.splitlines())) < 80
    rules = solve.json(line)["rules"]
    for command in suggested.splitlines()[:2]:
        command = command.split("#")[0].replace("solve ", "", 1).replace("-o keeps.csv", "")
        assert solve.json(command + " --of values" * ("table" in command))["rules"] == rules


def test_the_json_report(solve):
    report = solve.json("tricet")
    assert list(report)[:3] == ["format", "game", "rules"]
    assert Tricet(**report["rules"]) == Tricet() and report["objective"] == "margin"
    assert report["value"] == REFERENCE["tricet turn"]["margin"]["discard"]
    steal = report["steal"]
    assert steal["round"] == REFERENCE["steal"]["discard"]["round"] and len(steal["chain"]) == 30
    assert sum(map(exact, [*steal["chain"], steal["tail"]])) == 1
    assert sum(map(exact, report["swing"].values())) == 1
    assert report["swing"]["-6"] == report["distribution"]["24"] and "30+" in report["swing"]
    assert "steal" not in solve.json("tricet --variant slower")


@pytest.mark.parametrize("roll", ["541", "5,4,1", "'1 4 5'", "4 1 5"])
@pytest.mark.parametrize("aside", ["--kept 665", "--banked 17"])
def test_advice(solve, roll, aside):
    keeps = solve.json(f"advise tricet {roll} {aside}")["keeps"]
    assert len(keeps) == 7 and keeps[0]["keep"] == [5]
    assert {"keep": [1, 4, 5], "value": -3} in [
        {"keep": keep["keep"], "value": exact(keep["value"])} for keep in keeps
    ]


def test_advice_lists_every_equally_good_keep(solve):
    assert (
        "keep 6 6. Just as good: 6." in solve("advise tricet 66 --banked 24 --objective reach").out
    )


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize(
    ("line", "rules", "objective"),
    [
        ("tricet", Tricet(), None),
        ("tricet --target 24 --keep one-face", Tricet(target=24, keep="one-face"), None),
        ("tricet --variant faster --objective safe", Tricet(variants="faster"), "safe"),
        ("threes", Threes(), None),
        ("threes --high", Threes(mode="high"), None),
    ],
)
def test_an_exported_table_is_worth_what_it_claims(solve, line, rules, objective, format):
    assert solve(f"table {line} -o keeps.{format}").status == 0
    content = Path(f"keeps.{format}").read_text()
    rows = json.loads(content)["rows"] if format == "json" else csv.DictReader(content.splitlines())
    keeps = {(as_dice(row["roll"]), int(row["banked"])): row["keep"] for row in rows}
    played = evaluate(rules, lambda roll, banked: keeps[roll, banked], objective)
    assert played.value == exact(solve.json(line)["value"])


def test_the_tables_have_every_state(solve):
    keeps = solve("table tricet").out.splitlines()
    assert keeps[0] == "dice,banked,roll,keep,value" and len(keeps) == 1 + 4853
    assert any(row.startswith("2,20,4 6,6,0.547") for row in keeps)
    values = solve("table tricet --of values").out.splitlines()
    assert values[:2] == ["dice,banked,value", f"6,0,{float(solve_turn(Tricet()).value)!r}"]
    assert len(values) == 1 + 81


def test_a_payoff_file_is_read_exactly(solve):
    Path("p.csv").write_text("total,payoff\n1,0.1\n2,0\n3,0\n4,0\n5,0\n6,1/3\n")
    report = solve.json("tricet --dice 1 --payoff p.csv")
    assert exact(report["value"]) == (Fraction(1, 10) + Fraction(1, 3)) / 6


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("advise tricet 665327", "not 7"),
        ("advise tricet 6653211", "1 to 6 dice, not 7"),
        ("advise tricet", "give the dice"),
        ("advise 665321", "665321"),
        ("advise", "name the game"),
        ("advise tricet 65", "--kept or --banked"),
        ("advise tricet 65 --banked 25", "4 to 24"),
        ("advise threes 6541 --banked 3", "never 3"),
        ("advise tricet 665321 --banked 1", "the sum is 0"),
        ("advise tricet 65 --kept 666", "make 5, but the game has 6"),
        ("advise tricet 65 --kept 6666 --banked 24", "not both"),
        ("tricet --target 37", "6 to 36"),
        ("tricet --target thirty", "not a whole number"),
        ("tricet --dice 13", "limit on dice is 12"),
        ("tricet --dice 0", "at least 1"),
        ("tricet --miss never", "discard"),
        ("tricet --variant rychlá", "no variant"),
        ("tricet --heal-cap 40", "needs the variant healing"),
        ("tricet --high", "--high"),
        ("threes --low --high", "contradict"),
        ("threes --objective margin", "score"),
        ("threes --payoff p.csv --objective score", "excludes --objective"),
        ("threes --payoff missing.csv", "missing.csv"),
        ("table tricet -o missing/keeps.csv", "no folder missing"),
        ("table tricet -o .", "a folder"),
        ("table tricet -o keeps.doc", "cannot tell the format"),
        ("table tricet -o keeps.csv --format json", "contradicts"),
        ("poker", "no command 'poker'"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(solve, line, cause):
    assert cause in solve.refuses(line)
    assert not list(Path().iterdir())


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def pieces():
        yield "half"
        raise OSError(28, "No space left on device")

    path = tmp_path / "keeps.csv"
    path.write_text("old")
    with pytest.raises(solver.InputError, match="No space"):
        write_file(path, pieces())
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_help_has_examples_and_the_version_is_told(solve):
    for line in ("", "tricet", "advise", "advise threes", "table tricet", "results"):
        assert "Examples:" in solve(f"{line} --help").out
    assert solve("--version").out == f"solve {solver.__version__}\n"


def launch(*arguments, python=(), **options):
    return subprocess.run([sys.executable, *python, LAUNCHER, *arguments], check=True, **options)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_czech_letters_gets_plain_ones(encoding):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    report = launch("tricet", env=env, capture_output=True).stdout.decode("ascii")
    assert report.startswith("Tricet") and "####" in report and "?" not in report
    assert b"icet" in launch("--help", env=env, capture_output=True).stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_asks_for_none(no_color, coloured):
    screen, terminal = os.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    launch("advise", "threes", "33333", env=env, stdout=terminal)
    assert (b"\x1b[" in os.read(screen, 4096)) == coloured
    os.close(screen), os.close(terminal)


def test_the_report_loads_no_heavy_library():
    imports = launch("tricet", python=["-X", "importtime"], capture_output=True).stderr.decode()
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "click" in loaded and not loaded & {"numpy", "numba", "sympy", "networkx", "rich"}
