"""Time and peak memory of whole processes. POSIX only."""

import compileall
import os
import platform
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

HERE = Path(__file__).parent
SOLVE = [sys.executable, str(HERE.parent / "cli.py")]

# An installed package has its bytecode, as the programs beside it do; a checkout may not.
compileall.compile_dir(HERE.parent / "solver", quiet=1)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float  # of all its threads


def once(command: list[str], expected_status: int = 0, cache: str = "") -> Cost:
    """One run, by default with an empty cache of solved games."""
    with TemporaryDirectory() as empty, TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output, env=os.environ | {"SOLVE_CACHE_DIR": cache or empty}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) != expected_status:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
        return Cost(seconds, usage.ru_maxrss / unit, output.read(), usage.ru_utime + usage.ru_stime)


def best(command: list[str], runs: int) -> Cost:
    return min(once(command) for _ in range(runs))


def script(name: str, *arguments: object) -> list[str]:
    return [sys.executable, str(HERE / name), *map(str, arguments)]


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print(f"\nPython {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |")
