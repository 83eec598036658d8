"""The examples in the manual are run."""

import doctest
import re
from pathlib import Path

import pytest

import solver

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
        if found:
            yield pytest.param(found, id=page.name)


@pytest.mark.parametrize("examples", list(blocks("pycon")))
def test_python_examples(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "docs", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("examples", list(blocks("console")))
def test_command_examples(examples, solve):
    for example in "".join(examples).split("$ solve ")[1:]:
        line, _, expected = example.partition("\n")
        shown = solve(line).out
        assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), shown


def test_every_public_name_is_in_the_manual():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in solver.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "results/README.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_guides_log_is_clean(solve):
    (log,) = re.findall(
        r"```csv\n(.*?)```", (ROOT / "docs/checking.md").read_text(encoding="utf-8"), re.S
    )
    Path("log.csv").write_text(log, encoding="utf-8")
    assert solve.json("verify tricet log.csv")["checked"] == 4
