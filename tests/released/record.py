"""Pin a release: at its commit, run `python tests/released/record.py COMMIT`.

First extend the lists here, in `page.js` and in `test_names.py` with what the release adds.
Afterwards name it in `releases.RELEASE`. Delete the last release's `surface.json` once you have
checked that the new one includes it, and those of its files that the new one has unchanged.
"""

import io
import json
import os
import shlex
import shutil
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import surface
from releases import EXAMPLES, HERE, PUBLISHED_PROOFS, ask_page, read_json, with_python

from solver.commands.main import run

CERTIFIED_LIVES = 3

# For each file: the command that writes it, and the game and options under which it verifies.
TABLES = {
    "keeps.csv": ("table", "tricet --dice 2"),
    "keeps.json": ("table", "threes --dice 2 --moon score"),
    "keeps-low-target.json": ("table", "tricet --dice 2 --low-target 4"),
    "keeps-moon-win.csv": ("table", "threes --dice 2 --moon win --scores 1,0 --seat 2"),
    "keeps-for-three.csv": ("table", "tricet --dice 3 --lives 3,5,4"),
    "keeps-estimated.csv": ("table", "tricet --dice 2 --lives 3,2,3 --estimate"),
    "keeps-payoff.csv": ("table", "tricet --dice 2 --payoff ../samples/payoff.csv"),
    "values.csv": ("table --of values", "tricet --miss stop --low-target 12"),
    "values.json": ("table --of values", "threes --dice 3 --high --free-threes --keep one-face"),
    "values-dertigen.csv": (
        "table --of values",
        "tricet --dice 3 --miss reroll --charge-excess --all-hit end --keep one-face",
    ),
    "values-faster.csv": ("table --of values", "tricet --dice 3 --variant faster --variant slower"),
    "values-for-three.csv": ("table --of values", "tricet --lives 1,16,9"),
    "duel.json": ("table --of positions", "tricet --dice 2 --lives 3 --low-target 4 --exact"),
    "duel-healing.csv": (
        "table --of positions",
        "tricet --dice 2 --lives 4 --variant healing --heal-cap 4",
    ),
    "three-players.csv": ("table --of positions", "tricet --lives 4 --players 3"),
    "three-players-spite.json": (
        "table --of positions",
        "tricet --dice 2 --lives 3 --players 3 --variant spite --low-target 4",
    ),
    "three-players-spill.json": (
        "table --of positions",
        "tricet --dice 2 --lives 2 --players 3 --spill",
    ),
    "to-beat-replay.csv": ("table --of positions", "threes --dice 2 --players 3 --ties replay"),
    "to-beat.csv": ("table --of positions", "threes --dice 2 --players 3"),
    "to-beat-moon.json": ("table --of positions", "threes --dice 2 --players 3 --moon win"),
    "rounds.csv": ("table --of positions", "threes --dice 1 --rounds 2 --moon score"),
    "rounds-for-three.csv": ("table --of positions", "threes --dice 1 --rounds 2 --players 3"),
    "report.json": ("", "threes --dice 3"),
    "report.csv": ("", "tricet --dice 3"),
    "sheet.csv": ("sheet", "threes --dice 2 --high"),
}

VECTORS = {
    "vectors-tricet.json": "tricet --dice 2",
    "vectors-tricet-house.json": "tricet --dice 2 --miss stop --low-target 4",
    "vectors-tricet-spill.json": "tricet --dice 2 --spill",
    "vectors-threes-replay.json": "threes --dice 2 --ties replay",
    "vectors-threes.json": "threes --dice 3",
    "vectors-threes-moon.json": "threes --dice 2 --moon win",
}

# Command lines whose JSON and CSV are pinned. They run in the release's folder.
OUTPUTS = [
    "tricet --dice 2",
    "tricet --dice 2 --variant pomalejší --variant rychlejsi --objective safe",
    "tricet --dice 2 --payoff ../samples/payoff.csv",
    "tricet --dice 2 --lives 2",
    "tricet --dice 2 --lives 2 --exact",
    "tricet --dice 2 --lives 2 --variant léčení --variant nasírací --heal-cap 3",
    "tricet --lives 2,2,2",
    "tricet --dice 2 --lives 2,2,2 --estimate",
    "tricet --dice 2 --lives 2,2,2 --spill",
    "tricet --dice 2 --lives 3 --players 3 --fair",
    "threes --dice 2",
    "threes --dice 2 --players 2",
    "threes --dice 2 --players 2 --ties replay",
    "threes --dice 2 --players 2 --moon win",
    "threes --dice 1 --rounds die",
    "threes --dice 1 --players 3 --rounds 2",
    "threes --dice 1 --players 3 --rounds 2 --estimate",
    "advise tricet 665321",
    "advise tricet 5 4 1 --kept 665 --lang cs",
    "advise tricet 665321 --instead 665",
    "advise tricet 64 --dice 2 --payoff ../samples/payoff.csv",
    "advise threes 1,2",
    "advise tricet 665321 --lives 2,2,2",
    "advise tricet 64 --dice 2 --lives 2,2,2 --estimate",
    "advise tricet --total 34 --lives 2,3,2 --variant spite",
    "advise tricet --dice 2 --total 11 --lives 2,3 --variant healing --heal-cap 4",
    "advise threes 12 --dice 2 --scores 2,0 --seat 2",
    "table tricet --dice 2",
    "table tricet --dice 2 --lives 2 --of values",
    "table tricet --lives 2,2,2 --of values",
    "table tricet --dice 2 --lives 2,2,2 --estimate",
    "table tricet --dice 2 --lives 2 --of positions",
    "table tricet --dice 2 --lives 2,2,2 --of positions",
    "table threes --dice 1 --of positions",
    "table threes --dice 1 --rounds 2 --of positions",
    "sheet threes --dice 3",
    "sheet tricet --dice 3",
    "sheet tricet --dice 2 --players 3 --variant spite --estimate",
    "sheet tricet --dice 2 --lives 2,2",
    "sheet tricet --card --dice 3 --low-target 6",
    "sheet tricet --card --dice 2 --players 3 --variant spite",
    "sheet threes --card --dice 2 --lang cs",
    "sheet threes --dice 1 --rounds die",
    "simulate tricet --dice 2 --games 500 --seed 1",
    "simulate threes --dice 1 --players 2 --games 50 --seed 1",
    "simulate threes --dice 1 --players 3 --rounds 2 --estimate --games 50 --seed 1",
    "simulate tricet --dice 2 --lives 3 --seats win,margin --games 20 --seed 1",
    "simulate tricet --dice 2 --lives 2,2,2 --seats win --estimate --games 20 --seed 1",
    "simulate threes --dice 2 --seats score,sheet,obvious --games 20 --seed 1",
    "simulate tricet --dice 2 --lives 3 --seats keeps.csv,random --games 20 --seed 1",
    "simulate tricet --dice 2 --lives 3 --seats bot,card --bot '{python} bot.py'"
    " --games 20 --seed 1",
    "simulate tricet --dice 2 --lives 2 --variant spite --games 20 --seed 1"
    " --seats win,obvious:leader,margin:weakest,sum:random",
    "verify tricet --dice 2 keeps.csv",
    "verify tricet --dice 2 --objective sum keeps.csv",
    "verify tricet values.csv",
    "verify tricet --dice 2 --objective reach --target 12 keeps.csv",
    "verify tricet --dice 2 --lives 3,2,3 --estimate keeps-estimated.csv",
    "verify tricet --dice 2 ../samples/keeps-illegal.csv --column roll=Throw --column keep=Held",
    "verify tricet --low-target 12 values.csv",
    "verify tricet ../samples/claims-stop.csv",
    "verify tricet ../samples/turns.csv",
    "verify tricet --lives 8 ../samples/log-wrong-lives.csv",
    "verify threes --scores 0,4,0 --rounds 2 --moon score log-2.csv",
    "verify tricet --dice 2 --bot '{python} bot.py'",
    "verify tricet --dice 2 --bot '{python} ../samples/bot-varying.py'",
    "verify tricet --dice 2 --bot '{python} ../samples/spy.py 1 {python} bot.py'",
    "verify tricet --engine '{python} ../samples/spy.py 9 {python} engine.py'",
    "verify threes --engine '{python} ../samples/spy.py 9 node engine.js'",
    "verify tricet --miss stop --engine '{python} engine.py'",
    "verify tricet --allow illegal-step --engine '{python} ../samples/spy.py 9 {python} engine.py'",
    "verify tricet --engine '{python} ../samples/engine-differences.py skips'",
    "vectors tricet --dice 2",
    "vectors threes --dice 2",
]

# The example programs, each as its first line says to run it.
PROGRAMS = [
    "verify tricet --bot '{python} bot.py' --tolerance 0.05",
    "verify threes --bot 'node bot.js' --tolerance 0.005",
    "verify tricet --engine '{python} engine.py'",
    "verify threes --engine 'node engine.js'",
    "verify threes --dice 2 --high --bot 'node opponent.js sheet.csv perfect' --tolerance 1",
]

# Command lines for which the messages to the program are pinned.
SPY = "{python} ../samples/spy.py 300"
MESSAGES = [
    f"verify tricet --dice 2 --bot '{SPY} {{python}} bot.py'",
    f"verify tricet --dice 2 --lives 2,3 --bot '{SPY} {{python}} bot.py'",
    f"verify threes --dice 2 --scores 1,0 --seat 2 --bot '{SPY} node bot.js'",
    f"verify tricet --engine '{SPY} {{python}} engine.py'",
    f"verify tricet --variant spite --variant healing --engine '{SPY} {{python}} engine.py'",
    f"verify threes --engine '{SPY} node engine.js'",
    f"verify threes --ties replay --engine '{SPY} node engine.js'",
    f"simulate tricet --dice 2 --lives 3 --seats bot --bot '{SPY} {{python}} bot.py'"
    " --games 3 --seed 1",
    f"simulate threes --dice 2 --seats bot --bot '{SPY} node bot.js' --games 3 --seed 1",
]

# Command lines for which the names of the files that they write are pinned.
WRITERS = [
    "tricet --dice 2 -o chart.svg",
    "tricet --dice 2 --lives 2 -o chart.png",
    "threes --dice 2 --players 2 -o chart.svg",
    "page -o advisor.html",
    "page -o site/",
    "model tricet --dice 2 -o turn.prism",
    "model tricet --dice 2 --checker prism -o turn.prism",
    "model tricet --dice 2 --of chain -o chain.prism",
    "model threes --dice 2 -o turn.prism",
    "sheet threes --card --dice 2 --paper letter -o cards.pdf",
    "sheet threes --card --dice 2 -o card.md",
    "sheet threes --card --dice 2 -o card.txt",
]


def solve(line):
    """The exit status and the output of a command line, which must not be refused."""
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")) as output:
        status = run(shlex.split(with_python(line)))
    assert status in (0, 1), line
    output.seek(0)
    return status, output.read()


def write_json(name, value):
    text = json.dumps(value, indent=1, ensure_ascii=False) + "\n"
    Path(name).write_text(text, encoding="utf-8", newline="")


def write_tables():
    """Returns the options under which each verifies."""
    for name, (command, options) in TABLES.items():
        verb, _, kind = command.partition(" ")
        solve(f"{verb} {options} {kind} -o {name}")
    return {name: options for name, (_, options) in TABLES.items()}


def write_phone():
    """Saves the storage, what the page shows of it, and the logs. Returns each log's options."""
    storage = ask_page("play")
    opened = ask_page("open", json.dumps(storage))
    write_json("phone-storage.json", storage)
    write_json("phone-shown.json", opened["shown"])
    options = {}
    for number, export in enumerate(filter(None, opened["exports"]), 1):
        Path(f"log-{number}.csv").write_text(export["log"], encoding="utf-8", newline="")
        options[f"log-{number}.csv"] = export["options"]
    return options


def write_duel_certificate():
    """Lives only fall, so a corner of what `solve prove` writes is a certificate of its own."""
    certificate = read_json(PUBLISHED_PROOFS / "duel-certificate.json")
    for side in ("lower", "upper"):
        certificate[side] = [row[:CERTIFIED_LIVES] for row in certificate[side][:CERTIFIED_LIVES]]
    write_json("duel-certificate.json", certificate)


def checked_in(name, options):
    """How many keeps, figures or rolls of a file are checked."""
    return json.loads(solve(f"verify {options} {name} --format json")[1])["checked"]


def output_of(line):
    status, text = solve(f"{line} --format json")
    found = {"status": status, "json": sorted(surface.fields(json.loads(text)))}
    if not line.startswith("vectors") and "--instead" not in line:  # these have no CSV
        found["csv"] = solve(f"{line} --format csv")[1].splitlines()[0]
    return found


def messages_of(line):
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "messages")
        os.environ["SPY_FILE"] = str(copy)
        solve(line)
        del os.environ["SPY_FILE"]
        return sorted(surface.message_fields(copy))


def files_of(line):
    with TemporaryDirectory() as scratch, chdir(scratch):
        solve(line)
        return sorted(surface.written(Path(scratch)))


def write_sections(name, sections):
    """One line for each entry keeps the file short."""
    parts = []
    for section, found in sections.items():
        if isinstance(found, dict):
            lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in found.items()]
            parts.append(f' "{section}": {{\n' + ",\n".join(lines) + "\n }")
        else:
            parts.append(f' "{section}": {json.dumps(found)}')
    text = "{\n" + ",\n".join(parts) + "\n}\n"
    Path(name).write_text(text, encoding="utf-8", newline="")


def record():
    """Fills the current folder."""
    for name in ("bot.py", "bot.js", "engine.py", "engine.js", "opponent.js"):
        shutil.copyfile(EXAMPLES / name, name)
    for name, options in VECTORS.items():
        solve(f"vectors {options} -o {name}")
    write_duel_certificate()
    files = write_tables() | write_phone()
    checked = {name: [options, checked_in(name, options)] for name, options in files.items()}
    write_sections("stored.json", {"files": checked})
    write_sections(
        "surface.json",
        {
            "signatures": surface.signatures(),
            "flags": surface.flags(),
            "outputs": {line: output_of(line) for line in OUTPUTS},
            "programs": {line: solve(line)[0] for line in PROGRAMS},
            "messages": {line: messages_of(line) for line in MESSAGES},
            "writers": {line: files_of(line) for line in WRITERS},
            "proofs": sorted(surface.proof_fields(read_json(PUBLISHED_PROOFS / "proofs.json"))),
            "proof_files": sorted(surface.written(PUBLISHED_PROOFS)),
        },
    )


if __name__ == "__main__":
    folder = HERE / sys.argv[1]
    folder.mkdir()  # and so a release that is pinned is never written again
    with TemporaryDirectory() as cache, chdir(folder):
        os.environ["SOLVE_CACHE_DIR"] = cache
        record()
