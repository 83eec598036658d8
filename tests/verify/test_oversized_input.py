"""Rows wider than their header, and workbooks that unpack to too much."""

import zipfile

import openpyxl
import pytest

from solver import InputError, Threes, verify_file


@pytest.mark.parametrize(
    ("table", "row", "line"),
    [
        ("dice,value\n", "1,3,{}\n", 2),
        ("| dice | value |\n|---|---|\n", "| 1 | 3 | {} |\n", 3),
    ],
    ids=["csv", "markdown"],
)
def test_a_cell_beyond_the_header_is_refused_unless_it_is_empty(tmp_path, table, row, line):
    (path := tmp_path / "values.txt").write_text(table + row.format(""))
    assert verify_file(Threes(), path).checked == 1
    path.write_text(table + row.format("5"))
    with pytest.raises(InputError, match=f"line {line}: more cells than the header has"):
        verify_file(Threes(), path)


def workbook_that_unpacks_to(path, size):
    """A table of one row, beside two entries whose stated sizes make up the rest."""
    book = openpyxl.Workbook()
    book.active.append(["dice", "value"])
    book.active.append([1, 3])
    book.save(path)
    with zipfile.ZipFile(path, "a") as archive:
        rest = size - sum(entry.file_size for entry in archive.infolist())
        for name, stated in [("first", rest // 2), ("second", rest - rest // 2)]:
            archive.writestr(name, "")
            archive.getinfo(name).file_size = stated
    return path


def test_a_workbook_may_unpack_to_2_gb_and_no_more(tmp_path):
    assert verify_file(Threes(), workbook_that_unpacks_to(tmp_path / "a.xlsx", 2 * 10**9)).ok
    with pytest.raises(InputError, match="unpacks to more than the limit of 2 GB"):
        verify_file(Threes(), workbook_that_unpacks_to(tmp_path / "b.xlsx", 2 * 10**9 + 1))
