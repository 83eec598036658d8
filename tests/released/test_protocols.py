"""A bot or an engine that was written for a release is still understood."""

import pytest
import surface
from releases import RELEASE, entries, with_python


@pytest.mark.parametrize(("line", "status"), entries("programs"))
def test_its_example_programs_pass(solve, monkeypatch, line, status):
    monkeypatch.chdir(RELEASE)
    assert solve.json(with_python(line), status=status)["verdict"] == "ok"


@pytest.mark.parametrize(("line", "released"), entries("messages"))
def test_the_messages_to_a_program(solve, monkeypatch, tmp_path, line, released):
    monkeypatch.chdir(RELEASE)
    monkeypatch.setenv("SPY_FILE", str(tmp_path / "messages"))
    solve(with_python(line))
    assert set(released) - surface.message_fields(tmp_path / "messages") == set()
