"""Files as people save them."""

import io
import json
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import InputError, train
from perceptron.jobs import finish
from perceptron.lab.saved import save
from perceptron.views.text.data_notes import data_notes
from tests.opening import opened, rows_of

CLEAN = "a,b,y\n1.5,-2,1\n-0.25,3,0\n4,1200.5,1\n-1,-7,0\n"


def values(content, **settings):
    return rows_of(opened(content, rounds=3, **settings))


def labelled(no, yes, names="a,b,y"):
    return CLEAN.replace("a,b,y", names).replace(",0\n", f",{no}\n").replace(",1\n", f",{yes}\n")


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{index}", index)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


CELLS = [["a", "b", "y"], [1.5, -2, True], [-0.25, 3, False], [4, 1200.5, True], [-1, -7, False]]
FORMS = {
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": labelled("거짓", "참").encode("utf-16-le"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "no header": CLEAN.partition("\n")[2],
    "title": "Homework 3, 2026\n\n" + CLEAN,
    "padded title": "My data,,\n,,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "unicode minus": labelled("no", "yes", "height,weight,label").replace("-", "−"),
    "bipolar labels": labelled("-1", "+1"),
    "labels 1 and 2": CLEAN.replace(",1\n", ",2\n").replace(",0\n", ",1\n"),
    "mixed case": labelled("false", "TRUE").replace("TRUE", "True", 1),
    "cyrillic": labelled("нет", "Да").replace("Да", "ДА", 1),
    "id column": "id,a,b,y\n7,1.5,-2,1\n3,-0.25,3,0\n9,4,1200.5,1\n12,-1,-7,0",
    "pandas index": ",a,b,y\n0,1.5,-2,1\n1,-0.25,3,0\n2,4,1200.5,1\n3,-1,-7,0",
    "workbook": workbook(CELLS),
    "workbook with a cover": workbook([["Read me"]], [["Title"], [], *CELLS]),
}


def test_the_clean_file():
    quarter = Fraction(-1, 4)
    assert values(CLEAN) == [
        (1.5, -2, True),
        (quarter, 3, False),
        (4, 1200.5, True),
        (-1, -7, False),
    ]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_file(form):
    assert values(FORMS[form]) == values(CLEAN)


@pytest.mark.parametrize(
    ("encoding", "names", "no", "yes"),
    [
        ("cp949", "키,몸무게,결과", "불합격", "합격"),
        ("cp1252", "Größe,Länge,Résultat", "échoué", "réussi"),
        ("utf-8", "Größe,µm,é", "nein", "ja"),
    ],
)
def test_names_survive_their_encoding(encoding, names, no, yes):
    data = opened(labelled(no, yes, names).encode(encoding)).data
    assert data.names == tuple(names.split(",")[:2]) and set(data.classes) == {no, yes}


@given(
    st.lists(
        st.decimals(-(10**17), 10**17, places=9) | st.decimals(-9, 9, places=2),
        min_size=2,
        max_size=8,
    )
)
def test_decimals_are_read_exactly(column):
    text = "v,y\n" + "".join(f"{value:f},{i % 2}\n" for i, value in enumerate(column))
    assert [row[0] for row in values(text)] == list(map(Fraction, column))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("-0.25", ""), r"missing cell: 2\. Row 2 \(line 3\), column 1 \(a\)"),
        (
            "Title\n\n" + CLEAN.replace("-7", "inf"),
            r"Row 4 \(line 7\), column 2 \(b\): “inf” is not a number",
        ),
        (CLEAN.replace("1.5", "oops"), r"Row 1 \(line 2\), column 1"),
        (CLEAN.replace("-7", "1e999999"), "Row 4 .*column 2.*out of range"),
        (CLEAN.replace("3,0", "3,"), "missing cell.*Row 2 .*column 3"),
        (CLEAN.replace("3,0", "3,0,8"), "Line 3 has 4 cells"),
        (CLEAN.replace("-0.25", '"-0.25'), "Line 3: a quotation mark"),
        (CLEAN.replace("-7,0", "-7,2"), "3 classes"),
        ("a\ty\n1,234\t1\n5\t0\n", "thousands.*decimal='"),
        ("", "no rows"),
        (bytes(range(256)), "cannot be read as text"),
        (workbook(CELLS)[:300], "damaged"),
        ('{"format": "perceptron-lab", "version": 2}', "newer"),
        ('{"format": "perceptron-lab", "version": 1, "sett', "not a whole"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_problem_is_named(content, message):
    with pytest.raises(InputError, match=message):
        opened(content)


def test_an_ambiguous_number_can_be_settled():
    text = "a\ty\n1,234\t1\n5\t0\n"
    assert values(text, decimal="point")[0][0] == 1234
    assert values(text, decimal="comma")[0][0] == Fraction("1.234")


def test_whatever_is_left_out_is_said():
    run = opened("Title\nid,a,kind\n4,1,x\n7,2,y\n9,5,z\n", positive="X", negative="z")
    notes = " ".join(data_notes(run.setup))
    assert "number or id: “id”" in notes and "left out: 1" in notes and "titles: 1" in notes
    assert len(opened("a,kind\n1,x\n2,y\n5,z\n", positive="x").data) == 3


def test_the_label_can_be_any_column():
    assert values("y,a,b\n1,1.5,-2\n0,-0.25,3\n", label="y") == values(CLEAN)[:2]


def unpacking_to_31_megabytes():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 31_000_000)
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "5,1\n" * 100_001, "100,000 rows"),
        (lambda: ("5," * 1001 + "1\n") * 2, "1,000 inputs"),
        (lambda: ("5," * 1000 + "1\n") * 2001, "2 million"),
        (lambda: b"5" * 30_000_001, "30 MB"),
        (unpacking_to_31_megabytes, "unpacks to more than 30 MB"),
    ],
)
def test_data_past_a_limit_is_refused_by_name(make, limit):
    with pytest.raises(InputError, match=limit):
        opened(make())


def test_data_at_the_limits_is_taken():
    run = opened(("5," * 20 + "1\n" + "-5," * 20 + "0\n") * 50_000, rounds=3)
    assert (len(run.data), run.data.inputs, run.outcome) == (100_000, 20, "trained")


def test_a_saved_file_opens_with_its_settings():
    run = train(
        [["1/3", "2", "예"], ["4", "5", "=no"]], names=['a"b', "c,d", "y"], rate="1/7", margin=1
    )
    again = opened(finish(save(run.setup.draft)))
    assert again.export("json") == run.export("json")


def test_a_version_1_file_opens():
    record = {"format": "perceptron-lab", "version": 1, "settings": {"data": "own", "rate": "0.5"}}
    record |= {"columns": ["a", "y"], "rows": ["2\t1", "-1\t0"]}
    assert opened(json.dumps(record)).weights == (Fraction(1, 2),)
