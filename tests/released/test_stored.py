"""What users stored with a release still opens, whole."""

import subprocess
import sys
from pathlib import Path

import pytest
from releases import (
    PUBLISHED_PROOFS,
    TURN_CHECKER,
    ask_page,
    needs_node,
    read_json,
    stored,
    verifiable,
)
from surface import without_additions

from solver.evidence import certificate, check_duel


def run_alone(script, path):
    """The exit status of a checker that can import no package."""
    return subprocess.run([sys.executable, "-I", "-S", script, path]).returncode


@pytest.mark.parametrize(("path", "options", "checked"), verifiable())
def test_its_tables_and_logs_verify(solve, monkeypatch, path, options, checked):
    monkeypatch.chdir(path.parent)
    assert solve.json(f"verify {options} {path.name}")["checked"] >= checked


@pytest.mark.parametrize("path", stored("keeps*.json"))
def test_its_table_of_keeps_is_still_a_certificate(path):
    _, rows = certificate.check(read_json(path))
    assert rows == len(read_json(path)["rows"])
    assert run_alone(TURN_CHECKER, path) == 0


@pytest.mark.parametrize("path", stored("duel-certificate.json"))
def test_its_duel_certificate_holds(path):
    assert check_duel.main([str(path)]) == 0
    assert run_alone(PUBLISHED_PROOFS / "check_duel.py", path) == 0


def options_for(rules):
    """A JSON `rules` object, as a command line."""
    options = [f"--variant {variant}" for variant in rules.get("variants", [])]
    for name, value in rules.items():
        flag = "--" + name.replace("_", "-")
        if name == "mode":
            options.append(f"--{value}")
        elif value is True:
            options.append(flag)
        elif value and name != "variants":
            options.append(f"{flag} {value}")
    return " ".join(options)


@pytest.mark.parametrize("path", stored("vectors-*.json"))
def test_its_vectors_are_still_ours(solve, path):
    released = read_json(path)
    today = solve.json(f"vectors {released['game']} {options_for(released['rules'])}")
    ours = {case["name"]: case for case in today["cases"]}
    for case in released["cases"]:
        assert without_additions(ours[case["name"]], case) == case


@needs_node
@pytest.mark.parametrize("path", stored("phone-storage.json"))
def test_its_games_on_a_phone_open_whole(path):
    released = read_json(path.with_name("phone-shown.json"))
    today = ask_page("open", path.read_text(encoding="utf-8"))["shown"]
    assert without_additions(today, released) == released


@needs_node
@pytest.mark.parametrize("path", stored("phone-storage.json"))
def test_its_games_on_a_phone_export_logs_that_verify(solve, path):
    exports = ask_page("open", path.read_text(encoding="utf-8"))["exports"]
    for number, export in enumerate(filter(None, exports), 1):
        released = path.with_name(f"log-{number}.csv")
        columns = released.read_text(encoding="utf-8").splitlines()[0].split(",")
        assert export["log"].splitlines()[0].split(",")[: len(columns)] == columns
        Path("log.csv").write_text(export["log"], encoding="utf-8")
        assert solve.json(f"verify {export['options']} log.csv")["verdict"] == "ok"
