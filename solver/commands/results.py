"""`solve results`."""

from collections.abc import Callable
from pathlib import Path

import click

from solver.commands.game_command import as_examples
from solver.commands.output import Output, make_folder, tell, write_file
from solver.errors import InputError
from solver.output.pdf import fingerprint


@click.command(epilog=as_examples(["solve results", "solve results --check"]))
@click.option(
    "-o",
    "--output",
    "folder",
    type=Path,
    default="results",
    metavar="DIR",
    help="Default: results.",
)
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if a file is out of date.")
def results(folder: Path, check: bool) -> int:
    """Write the project's published results, or check them."""
    from solver.commands.published.catalogue import Result, catalogue, index

    if check and not folder.is_dir():
        raise InputError(f"there is no folder {folder} to check")
    if not check:
        make_folder(folder)
    sections = catalogue()
    files = [result for section in sections.values() for result in section]
    files.append(Result("README.md", "", "", lambda: index(sections)))
    stale = []
    for result in files:
        path = folder / result.path
        content = result.build()
        if path.is_file() and _is_current(path.read_bytes(), content, result.same):
            continue
        stale.append(f"{path} is {'out of date' if path.exists() else 'missing'}")
        if not check:
            make_folder(path.parent)
            write_file(path, content if isinstance(content, bytes) else [content])
    if not check:
        tell(f"Wrote {len(stale)} of the {len(files)} files in {folder}; any others were current.")
        return 0
    known = {folder / result.path for result in files}
    found = [path for path in sorted(folder.rglob("[!.]*")) if path.is_file()]
    stale += [f"{path} is not one of the results" for path in found if path not in known]
    lines = stale or [f"All {len(files)} files in {folder} are current."]
    Output("text", None).write(f"{line}\n" for line in lines)
    return 1 if stale else 0


def _is_current(stored: bytes, fresh: str | bytes, same: Callable[[str, str], bool]) -> bool:
    if isinstance(fresh, bytes):
        return fingerprint(stored) is not None and fingerprint(stored) == fingerprint(fresh)
    return same(stored.decode(errors="replace").replace("\r\n", "\n"), fresh)
