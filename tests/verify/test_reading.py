"""However a table is saved, it reads the same."""

import csv
import io
import json
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, Tricet, read_payoff, verify_file
from solver.verify.reading import cells
from solver.verify.reading.records import opened

HEADERS = {
    "player": ["player", "Player", " HRÁČ ", "hrac"],
    "roll": ["roll", "Hod", "R o l l"],
    "value": ["value", "Hodnota", "Expected value"],
    "extra": ["notes", "poznámka"],
}
DICE_STYLES = [
    lambda dice: "".join(map(str, dice)),
    lambda dice: " ".join(map(str, dice)),
    lambda dice: ",".join(map(str, dice)),
    str,
    lambda dice: str([float(face) for face in dice]),
]
ROWS = st.lists(
    st.tuples(
        st.text("Jiří Šárka,;\"'\tx", min_size=1, max_size=6).map(lambda name: f"Ž{name}ů"),
        st.lists(st.integers(1, 6), min_size=1, max_size=6),
        st.decimals(-99, 99, places=4),
    ),
    min_size=1,
    max_size=5,
)


@st.composite
def saved(draw, rows):
    order = draw(st.permutations(list(HEADERS)))
    header = [draw(st.sampled_from(HEADERS[name])) for name in order]
    style, point = draw(st.sampled_from(DICE_STYLES)), draw(st.sampled_from(".,"))
    body = []
    for name, dice, value in rows:
        row = {"player": name, "roll": style(dice), "value": str(value).replace(".", point)}
        body.append([row.get(column, "a; b, c") for column in order])
    top = draw(st.sampled_from([[], [["Třicet, pátek"], []], [["", "", ""]]]))
    table = [*top, header, *body[:1], *draw(st.sampled_from([[], [[]], [[""] * 4]])), *body[1:]]
    kind = draw(st.sampled_from(["csv", "csv", "json", "jsonl", "xlsx"]))
    if kind == "xlsx":
        book, content = openpyxl.Workbook(), io.BytesIO()
        for row in table:
            book.active.append(row)
        book.save(content)
        return content.getvalue()
    objects = [dict(zip(header, row, strict=True)) for row in body]
    if kind == "csv":
        buffer = io.StringIO()
        delimiter, quoting = draw(st.sampled_from(",;\t")), draw(st.sampled_from([0, 1]))
        csv.writer(buffer, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(
            table
        )
        text = buffer.getvalue()
    elif kind == "json":
        whole = draw(st.sampled_from([objects, {"about": "x", "rows": objects}, [header, *body]]))
        text = json.dumps(whole, ensure_ascii=False, indent=draw(st.sampled_from([None, 2])))
    else:
        text = "\n".join(["// a comment", *map(json.dumps, objects)])
    text = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    return text.encode(
        draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250"]))
    )


@settings(max_examples=300)
@given(st.data())
def test_every_form_gives_the_same_rows(tmp_path_factory, data):
    rows = data.draw(ROWS)
    path = tmp_path_factory.getbasetemp() / "table"
    path.write_bytes(data.draw(saved(rows)))
    with opened(path) as records:
        read = [
            (r.cells["player"], r.read("roll", cells.dice), r.read("value", cells.number).value)
            for r in records
        ]
    assert read == [(name, tuple(sorted(dice)), Fraction(value)) for name, dice, value in rows]


STARTS = [
    "",
    "roll,keep\n",
    "player,roll,keep,lives,choice\n",
    "dice,kept,banked,value\n",
    "hits,count\n",
    '[{"roll":',
]


@settings(max_examples=400)
@given(
    st.sampled_from(STARTS),
    st.text('0136 ,,,,\n\n"[]{}:./-%e+a\x00ř', max_size=40) | st.binary(max_size=20),
)
def test_rubbish_gets_a_verdict_or_a_refusal(tmp_path_factory, start, rest):
    path = tmp_path_factory.getbasetemp() / "rubbish"
    path.write_bytes(start.encode() + (rest if isinstance(rest, bytes) else rest.encode()))
    try:
        verdict = verify_file(Tricet(dice=2), path)
    except InputError as error:
        assert "rubbish" in str(error)
    else:
        assert verdict.checked or not verdict.ok


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("33,5 %", "0.335", "0.001"),
        ("−1\u00a0234,50", "-1234.5", "0.01"),
        ("1,234.5", "1234.5", "0.1"),
        ("4.56E-17", "4.56e-17", "1e-19"),
        ("(17)", "-17", "1"),
        (".5", "0.5", "0.1"),
        ("593 / 72", "593/72", "0"),
    ],
)
def test_numbers(text, value, unit):
    assert cells.number(text)[:2] == (Fraction(value), Fraction(unit))


@pytest.mark.parametrize(
    "text", ["0.68 0.32", "0,68 0,32", "[0.68, 0.32]", "0.68,0.32", "68 %; 32 %", "17/25 8/25"]
)
def test_lists_of_chances(text):
    assert [printed.value for printed in cells.numbers(text)] == [
        Fraction("0.68"),
        Fraction("0.32"),
    ]


def test_a_workbook_keeps_its_digits_and_its_dates_are_refused(tmp_path):
    import datetime

    book = openpyxl.Workbook()
    for row in [["hits", "probability"], [3, 0.3], [6, 0.017]]:
        book.active.append(row)
    book.save(path := tmp_path / "claims.xlsx")
    assert verify_file(Tricet(), path).ok
    book.active["B2"].number_format = "0.0%"
    book.save(path)
    assert not verify_file(Tricet(), path).ok
    book.active["B3"] = datetime.date(2026, 6, 1)
    book.save(path)
    with pytest.raises(InputError, match="line 3, probability: in B3, a spreadsheet has turned"):
        verify_file(Tricet(), path)


def test_a_payoff_as_a_czech_spreadsheet_saves_it(tmp_path):
    (path := tmp_path / "p.csv").write_bytes(
        "Výplaty;\r\nSoučet;Výplata\r\n1;1,250\r\n2;-0,5\r\n".encode("cp1250")
    )
    assert read_payoff(path) == {1: Fraction(5, 4), 2: Fraction(-1, 2)}
    path.write_text('total,payoff\n1,"1,250"\n2,900\n')
    with pytest.raises(InputError, match="line 2: 1,250 may have decimals or thousands"):
        read_payoff(path)
