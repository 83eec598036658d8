"""`solve page`."""

import os
from pathlib import Path

import click

from solver.commands.game_command import as_examples
from solver.commands.output import Output, make_folder, tell, write_file
from solver.errors import InputError


@click.command(epilog=as_examples(["solve page -o advisor.html", "solve page -o site/"]))
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="The .html file to write; or a folder, ending in /, to put on a web host.",
)
def page(output: str | None) -> None:
    """Make a phone page that keeps score and advises, offline."""
    from solver.page.build import folder, single_file

    if not output:
        raise InputError("the page needs a file or a folder: give -o advisor.html or -o site/")
    path = Path(output)
    if output.endswith(("/", os.sep)) or path.is_dir():
        make_folder(path)
        for name, content in folder().items():
            write_file(path / name, content)
        tell(f"Wrote {path / 'index.html'} and the files that let it work offline")
    else:
        formats = dict.fromkeys((".html", ".htm", "/"), "html")
        Output.choose(None, path, "html", formats).write(single_file())
