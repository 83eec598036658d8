import json
import shlex
from typing import NamedTuple

import pytest
from hypothesis import settings

from solver.commands.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("SOLVE_CACHE_DIR", str(folder))
    return folder


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its line breaks and padding."""
        return " ".join(self.out.split())


class Command:
    """`solve`, run in this process."""

    def __init__(self, capture):
        self.capture = capture

    def __call__(self, line, *arguments):
        status = run([*shlex.split(line), *map(str, arguments)])
        return Run(status, *self.capture.readouterr())

    def json(self, line, *arguments, status=0):
        result = self(line, *arguments, "--format", "json")
        assert result.status == status, result.err
        return json.loads(result.out)

    def refuses(self, line, *arguments):
        """The message, having checked that it is one line with exit status 2."""
        result = self(line, *arguments)
        assert (result.status, result.out) == (2, "")
        assert result.err.startswith("Error: ") and result.err.count("\n") == 1
        return result.err


@pytest.fixture
def solve(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)
