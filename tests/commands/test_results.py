from pathlib import Path

import pytest
from paths import ROOT

from solver.commands.published import catalogue
from solver.output.numbers import same_but_for_rounding


@pytest.fixture
def few_results(monkeypatch):
    """Only the quick part of the catalogue; CI checks all of it."""
    section = catalogue.catalogue()["Threes Away: one turn"][:4]
    monkeypatch.setattr(catalogue, "catalogue", lambda: {"Threes Away": section})
    return section


def test_the_check_notices_every_kind_of_difference(solve, few_results):
    assert solve("results").status == solve("results --check").status == 0
    values = Path("results/threes/low/values.csv")
    values.write_bytes(values.read_bytes().replace(b"\n", b"\r\n"))
    assert solve("results --check").status == 0

    values.write_text(values.read_text().replace("6.2539", "6.2549"))
    Path("results/threes/low/report.txt").unlink()
    Path("results/old.csv").touch()
    check = solve("results --check")
    assert check.status == 1
    for words in ("values.csv is out of date", "report.txt is missing", "old.csv is not one"):
        assert words in check.out
    assert "6.2549" in values.read_text()


def test_the_index_names_the_command_that_makes_each_file(solve, few_results):
    for result in few_results:
        assert solve(result.command.removeprefix("solve ")).out == result.build()


def test_the_results_stay_under_5_mb():
    files = list((ROOT / "results").rglob("*.*"))
    assert 0 < sum(path.stat().st_size for path in files) < 5_000_000


@pytest.mark.parametrize(
    ("stored", "current"),
    [
        ("1 1,0.5698920084420001 52.50% 5.6e-12", True),
        ("1 1,0.569892008442 52.51% 5.9e-12", True),
        ("1 1,0.569892018442 52.50% 5.6e-12", False),
        ("1 1,0.569892008442 52.52% 5.6e-12", False),
        ("1 2,0.569892008442 52.50% 5.6e-12", False),
        ("1 1,0.569892008442 52.50%", False),
    ],
)
def test_floating_results_may_differ_by_rounding_alone(stored, current):
    assert same_but_for_rounding(stored, "1 1,0.569892008442 52.50% 5.6e-12") == current
