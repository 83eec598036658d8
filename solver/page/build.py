"""The phone page: the files in `web/` as one HTML file, or as a folder that works offline."""

import hashlib
import json
import re
from pathlib import Path

from solver.page.icon import die_icon

_WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.*)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
_ICON_SIZES = (180, 192, 512)  # the first for iPhones, the others for the manifest


def single_file() -> str:
    return _html("img-src data:", {"icon": "data:,"})


def folder() -> dict[str, bytes]:
    """The files by name. The worker comes last, since writing it announces the new version."""
    icons = {size: f"icon-{size}.png" for size in _ICON_SIZES}
    manifest = {
        "name": "Třicet",
        "start_url": ".",
        "display": "standalone",
        "background_color": "#f6f2e8",
        "theme_color": "#f6f2e8",
        "icons": [
            {"src": icons[size], "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size in _ICON_SIZES[1:]
            for purpose in ("any", "maskable")
        ],
    }
    links = {"manifest": "manifest.json", "icon": icons[192], "apple-touch-icon": icons[180]}
    files = {name: die_icon(size) for size, name in icons.items()} | {
        "manifest.json": json.dumps(manifest, indent=2).encode(),
        "index.html": _html(
            "img-src 'self'; manifest-src 'self'; worker-src 'self'", links
        ).encode(),
    }
    release = {"version": hashlib.sha256(b"".join(files.values())).hexdigest(), "files": [*files]}
    worker = _read(_WEB / "offline/worker.js")
    worker = worker.replace('"<!-- release -->"', json.dumps(json.dumps(release)))
    return files | {"worker.js": worker.encode()}


def _html(allowed: str, links: dict[str, str]) -> str:
    head = [f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}{allowed}">']
    head += [f'<link rel="{rel}" href="{target}">' for rel, target in links.items()]
    style = "".join(map(_read, sorted((_WEB / "style").glob("*.css"))))
    parts = {
        "links": "\n".join(head),
        "style": f"<style>\n{style}</style>",
        "script": f"<script>\n{_bundle(_WEB / 'script/main.js')}</script>",
    }
    return re.sub(r"<!-- (\w+) -->", lambda found: parts[found[1]], _read(_WEB / "page.html"))


def _bundle(main: Path) -> str:
    """A module and all that it imports, as one script. Only named imports and exports work."""
    done: dict[Path, str] = {}

    def add(path: Path) -> str:
        name = f'modules["{path.relative_to(main.resolve().parent).as_posix()}"]'
        if path not in done:
            text = _IMPORT.sub(
                lambda found: f"const {found[1]} = {add((path.parent / found[2]).resolve())};",
                _read(path),
            )
            exported = ", ".join(found[2] for found in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1", text)
            done[path] = f"\n{name} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"
        return name

    add(main.resolve())
    return '"use strict";\nconst modules = {};\n' + "".join(done.values())


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
