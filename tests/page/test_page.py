"""`solve page`. The page itself is tested in the files beside this one."""

import json
import re
import struct
from pathlib import Path


def test_the_file_is_small_and_names_no_address(solve):
    assert solve("page -o advisor.html").status == 0
    page = Path("advisor.html").read_text(encoding="utf-8")
    assert len(page.encode()) < 500_000 and "://" not in page
    assert not re.findall(r"^(?:import|export) .*", page, re.MULTILINE)


def test_the_folder_has_all_that_it_names(solve):
    Path("site").mkdir()
    Path("site/mine.txt").write_text("kept")
    assert solve("page -o site").status == solve("page -o new/site/").status == 0
    assert Path("site/mine.txt").read_text() == "kept"
    for icon in json.loads(Path("site/manifest.json").read_text())["icons"]:
        size = struct.unpack(">II", Path("site", icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == "{}x{}".format(*size)
    links = re.findall(r'<link rel="\S+" href="(.*)">', Path("site/index.html").read_text("utf-8"))
    assert len(links) == 3 and all(Path("new/site", link).exists() for link in links)


def test_a_wrong_output_is_refused(solve):
    Path("taken").touch()
    assert "-o site/" in solve.refuses("page")
    assert ".html or .htm or /" in solve.refuses("page -o site")
    assert "cannot make the folder taken" in solve.refuses("page -o taken/")
