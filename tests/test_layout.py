"""What keeps the source easy to find one's way in. import-linter holds the order of the folders."""

import ast
from graphlib import TopologicalSorter

from paths import ROOT


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {
    module_name(path): ast.parse(path.read_text(encoding="utf-8"))
    for path in (ROOT / "solver").rglob("*.py")
}


def imported_by(tree):
    """Imports inside functions and those for types alone count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for name in node.names:
                submodule = f"{node.module}.{name.name}"
                yield submodule if submodule in MODULES else node.module
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_no_import_cycle():
    imports = {name: set(imported_by(tree)) & set(MODULES) for name, tree in MODULES.items()}
    in_order = list(TopologicalSorter(imports).static_order())  # a cycle raises, and is named
    assert in_order.index("solver.rules.dice") < in_order.index("solver.commands.main")
