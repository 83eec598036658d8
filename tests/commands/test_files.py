"""No command writes over what it reads, and a reader who leaves early is no fault."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from paths import ROOT

from solver.commands.inputs import Input, named_files

PAYOFF = "total,payoff\n" + "".join(f"{total},{total}\n" for total in range(13))
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs links or /dev/stdout")


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("tricet --payoff p.csv", "--payoff"),
        ("advise threes 12 --payoff p.csv", "--payoff"),
        ("table tricet --payoff ./p.csv", "--payoff"),
        ("sheet tricet --payoff p.csv", "--payoff"),
        ("sheet tricet --against p.csv", "--against"),
        ("simulate tricet --payoff p.csv", "--payoff"),
        ("verify tricet keeps.csv --payoff p.csv", "--payoff"),
        ("verify tricet p.csv", "FILE"),
        ("verify tricet --bot 'node opponent.js \"p.csv\"'", "--bot"),
        ("verify tricet --engine 'python engine.py --rules=p.csv'", "--engine"),
        ("simulate tricet --seats bot --bot 'node opponent.js p.csv'", "--bot"),
        ("simulate tricet --variant spite --seats obvious,p.csv:leader,card", "--seats"),
    ],
)
def test_an_input_is_not_replaced(solve, line, option):
    Path("p.csv").write_text(PAYOFF)
    assert f"p.csv, which is read ({option})" in solve.refuses(f"{line} --dice 2 -o p.csv")
    assert Path("p.csv").read_text() == PAYOFF


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_nor_under_another_name(solve, link):
    Path("p.csv").write_text(PAYOFF)
    link("p.csv", "q.csv")
    assert "would replace p.csv" in solve.refuses("threes --dice 2 --payoff p.csv -o q.csv")


@posix_only
def test_a_command_is_read_as_the_shell_would(solve):
    Path("my bot.py").write_text("")
    line = "verify tricet --format text -o 'my bot.py' --bot"
    assert "would replace my bot.py" in solve.refuses(line, r"python my\ bot.py")


@posix_only
def test_a_device_may_be_both_read_and_written(solve):
    line = "verify tricet --dice 1 --format text -o /dev/null --bot 'cat /dev/null'"
    assert solve(line).status == 1  # the bot is judged, and gives no answer


def test_nor_by_the_file_beside_a_model(solve):
    Path("m.props").write_text(PAYOFF)
    assert "would replace m.props" in solve.refuses(
        "model threes --dice 2 --payoff m.props -o m.prism"
    )
    assert Path("m.props").read_text() == PAYOFF and not Path("m.prism").exists()


def test_any_other_file_is_replaced(solve):
    for name in ("p.csv", "out.csv", "spite", "sum"):
        Path(name).write_text(PAYOFF)
    assert solve("threes --dice 2 --payoff p.csv -o out.csv").status == 0
    assert solve("tricet --dice 2 --variant spite --format csv -o spite").status == 0
    assert solve("simulate tricet --dice 2 --seats sum --games 1 --format csv -o sum").status == 0
    for name in ("out.csv", "spite"):
        assert Path(name).read_text().startswith("total,probability")


def test_a_new_option_that_takes_files_is_covered():
    option = click.Option(["--rules"], metavar="FILE", multiple=True)
    found = named_files([option], {"rules": ("a.toml", "b.toml")})
    assert found == [Input("--rules", Path("a.toml")), Input("--rules", Path("b.toml"))]


def test_a_broken_command_is_refused_for_itself(solve):
    Path("out.txt").write_text("")
    assert "quotation" in solve.refuses("verify tricet -o out.txt --bot", "'" + "x" * 300)
    assert "replace" not in solve.refuses("verify tricet -o out.txt --bot", "x" * 300)


def test_the_solvers_own_files_are_not_replaced(solve, monkeypatch, tmp_path):
    monkeypatch.setattr("solver.commands.output._PACKAGE", tmp_path.resolve() / "solver")
    Path("solver").mkdir()
    assert "inside the solver" in solve.refuses("page -o solver/page.html")
    assert "inside the solver" in solve.refuses("page -o solver/web/")
    assert list(Path("solver").iterdir()) == []


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("table tricet --dice 3", 0),
        ("tricet --help", 0),
        ("verify tricet --lives 8 tests/samples/log-wrong-lives.csv", 1),
        ("tricet --target 37", 2),
        pytest.param("tricet --dice 1 --format csv -o /dev/stdout", 0, marks=posix_only),
    ],
)
def test_a_reader_who_has_left_changes_no_status(line, status):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "cli.py", *line.split()]
    run = subprocess.run(command, cwd=ROOT, stdout=writing, stderr=writing)
    os.close(writing)
    assert run.returncode == status
