"""The manual's examples run, its links lead somewhere, and its reference is complete."""

import doctest
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import click
import pytest

import solver
from solver.commands.main import solve as top_command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# One command, and then what it prints, where ... stands for anything.
SHOWN = re.compile(r"```sh\nsolve ([^\n]*)\n```\n\n```text\n(.*?)```", re.S)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.S)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def with_blocks(language):
    return each([page for page in PAGES if blocks(page, language)])


@pytest.fixture
def as_in_a_clone(page, tmp_path, monkeypatch):
    """The examples are at hand, a page's CSV is saved as its text says, and `python` is ours."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    shutil.copy("docs/examples/engine.py", "engine.py")
    for log in blocks(page, "csv"):
        Path("log.csv").write_text(log, encoding="utf-8")


@with_blocks("pycon")
@pytest.mark.slow
def test_python_sessions_print_what_is_shown(page, as_in_a_clone):
    source = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, "docs", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted and not results.failed


@each([page for page in PAGES if SHOWN.search(read(page))])
def test_commands_print_what_is_shown(page, as_in_a_clone, solve):
    for line, expected in SHOWN.findall(read(page)):
        shown = solve(line).out
        assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), shown


def other_commands(page):
    """Those whose output is not shown, but for the proofs, which have tests of their own."""
    shown = [line for line, _ in SHOWN.findall(read(page))]
    lines = re.findall(r"^solve (.*)", "".join(blocks(page, "sh")), re.M)
    return [line for line in lines if line not in shown and not line.startswith("prove")]


@pytest.mark.slow
@each([page for page in PAGES if other_commands(page)])
def test_other_commands_succeed(page, as_in_a_clone, solve):
    for line in other_commands(page):
        if '"node ' in line and not shutil.which("node"):
            pytest.skip("needs Node.js")
        command, *arguments = shlex.split(line, comments=True)
        assert solve(command, *arguments).status == 0, line


@pytest.mark.slow
@each([ROOT / "docs/guides/teaching.md"])
def test_the_table_and_the_plot_work_as_written(page, as_in_a_clone):
    pytest.importorskip("pandas")
    pytest.importorskip("matplotlib").use("agg")
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert list(names["chances"].sum()) == pytest.approx([1, 1])
    assert len(names["first_rolls"]) == 462
    assert Path("totals.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
@each([ROOT / "docs/guides/checking.md"])
def test_the_guides_own_test_passes(page, as_in_a_clone):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    names["test_my_rules"]()


@each([ROOT / "docs/reference/verify.md"])
def test_the_references_log_is_clean(page, as_in_a_clone, solve):
    verdict = solve.json("verify tricet log.csv")
    assert (verdict["verdict"], verdict["checked"]) == ("ok", 4)


def test_every_public_name_is_in_the_reference():
    page = read("docs/reference/library.md")
    assert [name for name in solver.__all__ if not re.search(rf"`{name}\b", page)] == []


def subcommands(group):
    context = click.Context(group)
    return {name: group.get_command(context, name) for name in group.list_commands(context)}


@pytest.mark.parametrize("name", list(subcommands(top_command)))
def test_every_command_and_option_is_in_the_reference(name):
    """An option stands in its command's own section, or among those that commands share."""
    sections = read("docs/reference/commands.md").split("\n## ")
    (shared,) = [text for text in sections if text.startswith("Options that commands share")]
    (own,) = [text for text in sections if f"`solve {name}`" in text.partition("\n")[0]]
    command = subcommands(top_command)[name]
    by_game = subcommands(command).values() if isinstance(command, click.Group) else [command]
    flags = {flag for one in by_game for option in one.params for flag in option.opts}
    listed = set(re.findall(r"`(--?[a-z][a-z-]*)", shared + own))
    assert {flag for flag in flags if flag.startswith("-")} - listed == set()


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each([*PAGES, ROOT / "results/README.md"])
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_index_lists_every_page():
    docs = ROOT / "docs"
    listed = set(re.findall(r"\]\(([^)#]+)", read("docs/README.md")))
    assert {page.relative_to(docs).as_posix() for page in PAGES[1:]} - listed == {"README.md"}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("game", ["tricet", "threes", "threes --high --free-threes"])
def test_the_example_opponent_keeps_one_face_where_it_must(solve, game):
    rules = f"{game} --dice 3 --keep one-face"
    solve(f"table {rules} -o keeps.csv")
    bot = f'node "{ROOT / "docs/examples/opponent.js"}" keeps.csv easy'
    assert solve.json(f"verify {rules} --tolerance 9 --bot", bot)["verdict"] == "ok"
