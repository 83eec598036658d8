"""Machines on which a package has no wheel, or a redirected stream is not UTF-8."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from paths import ROOT


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", ["numba<0.69,>=0.60", "typst>=0.13.2"]),
        ("darwin", "arm64", "3.14", ["numba<0.69,>=0.60", "typst>=0.13.2"]),
        ("win32", "AMD64", "3.11", ["numba<0.69,>=0.60", "typst>=0.13.2"]),
        ("darwin", "x86_64", "3.13", ["numba<0.63,>=0.60", "typst>=0.13.2"]),
        ("darwin", "x86_64", "3.14", ["typst>=0.13.2"]),
        ("win32", "ARM64", "3.11", []),
        ("win32", "ARM64", "3.12", ["numba<0.69,>=0.60"]),
    ],
)
def test_only_what_has_a_wheel_is_required(system, machine, python, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needs = [need for need in map(Requirement, project["dependencies"]) if need.marker]
    found = {n.name: f"{n.name}{n.specifier}" for n in needs if n.marker.evaluate(there)}
    assert bool(found.pop("llvmlite", None)) == ("numba" in found)  # which is built on it
    assert list(found.values()) == wanted


def solve_in(folder, line, without=(), **env):
    program = f"""import sys
sys.modules |= dict.fromkeys({without})
from solver.commands.main import main
main()"""
    command = [sys.executable, "-c", program, *line.split()]
    return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True)


@pytest.mark.parametrize(
    ("package", "line"),
    [("numba", "tricet --lives 3,3"), ("typst", "sheet threes --dice 2 -o sheet.pdf")],
)
def test_a_missing_package_is_named(tmp_path, package, line):
    run = solve_in(tmp_path, line, [package])
    assert run.returncode == 2 and run.stderr.count(b"\n") == 1
    assert f"the package {package}, which is not installed".encode() in run.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("line", ["tricet --target 30", "page -o site/", "sheet threes --card"])
def test_the_rest_needs_neither(tmp_path, line):
    assert solve_in(tmp_path, line, ["numba", "typst"]).returncode == 0


def test_redirected_csv_is_utf_8(tmp_path):
    (tmp_path / "log.csv").write_text("player,roll,keep\nJiří,1 2 3 4 5 6,6 6\n", encoding="utf-8")
    run = solve_in(tmp_path, "verify tricet log.csv --format csv", PYTHONIOENCODING="cp1252")
    assert "Jiří".encode() in run.stdout
