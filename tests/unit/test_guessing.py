"""A file is guessed at only where one reading fits. Otherwise the reader asks."""

import io
from fractions import Fraction

import openpyxl
import pytest

from perceptron import InputError, train
from perceptron.data.reading.decoding import certain_text, decode
from tests.opening import CASES, cases, opened, rows_of

ROWS = "1.3,4.2,0\n5.6,1.1,1\n0.7,3.4,0\n4.9,0.8,1\n2.1,5.3,0\n6.2,2.4,1\n"


def questions(content, **settings):
    with pytest.raises(InputError) as raised:
        opened(content, **settings)
    return raised.value.problems


def with_column(cells, rows=ROWS):
    return "".join(f"{cell},{row}\n" for cell, row in zip(cells, rows.split()))


@pytest.mark.parametrize("case", cases("files/expected.json"), ids=lambda case: case["file"])
def test_files_that_were_misread(case):
    path = CASES / "files" / case["file"]
    try:
        run = train(path, rounds=1)
    except InputError as error:
        if "may_refuse_naming" in case:
            assert case["may_refuse_naming"].lower() in str(error).lower()
            return
        assert [problem.field for problem in error.problems] == [case["may_ask"]]
        run = train(path, rounds=1, **{case["may_ask"]: case["answer"]})
    assert rows_of(run) == [tuple(Fraction(str(cell)) for cell in row) for row in case["rows"]]
    assert list(run.data.names) == case.get("inputs", list(run.data.names))
    assert rows_of(train(run.link)) == rows_of(run)  # A link is never asked about.


def test_a_column_that_only_looks_like_an_id_is_asked_about():
    [question] = questions(text := with_column(range(1, 7)))
    assert question.field == "columns"
    assert [opened(text, **answer.changes).data.inputs for answer in question.answers] == [2, 3]


def test_rows_from_python_lose_no_column_for_counting():
    run = train([[h, h % 2, int(h > 5)] for h in range(1, 11)])
    assert (run.data.inputs, run.outcome) == (2, "trained")


def test_a_label_first_file_has_no_input_called_y():
    text = with_column("010101", "\n".join(row[:-2] for row in ROWS.split()))
    assert opened(text).data.names == ("x2", "x3")


def test_all_of_a_files_problems_come_at_once():
    text = "a,b,y\n" + ROWS.replace("5.6", "?").replace("0.8", "oops").replace("5.3,0", "5.3,???")
    bad, missing = questions(text)
    assert bad.cells == [(3, 1)] and "2 rows have a missing cell: 2, 5" in missing.message
    run = opened(text.replace("oops", "1"), missing="skip")
    assert list(run.data.row_numbers) == [1, 3, 4, 6] and "left out: 2" in run.export("text")


def test_a_row_keeps_its_number_in_a_proof_when_a_class_is_left_out():
    run = opened("a,kind\n9,other\n1,p\n1,n\n", positive="p", negative="n")
    assert '"row": 2' in run.export("json") and '"row": 1' not in run.export("json")


def test_columns_take_ranges():
    assert opened("a,b,c,d,y\n1,2,3,4,0\n5,6,7,9,1", columns="1,3-4").data.names == ("a", "c", "d")


def test_a_header_with_empty_names_loses_no_row():
    assert len(opened("a,,\n1,2,0\n3,4,1\n5,6,1\n", header="yes").data) == 3


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("gbk", "身高,体重,结果"), ("shift_jis", "身長,体重,結果"), ("cp1251", "рост,вес,итог")],
)
def test_other_encodings_are_read_rightly_or_asked_about(encoding, names):
    content = f"{names}\n{ROWS}".encode(encoding)
    try:
        found = opened(content).data.names
    except InputError as error:
        assert error.field == "encoding" and names.split(",")[0] in str(error)
        found = opened(content, encoding=encoding).data.names
    assert found == tuple(names.split(",")[:2])


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def book():
    made = openpyxl.Workbook()
    for row in [["a", "b", "y"], [1.234, 0.1 + 0.2, 0], [4.5, 2, 1], [7, 8, 1]]:
        made.active.append(row)
    return made


def test_a_workbooks_numbers_are_numbers_to_15_digits(book):
    book.active["A3"] = "2,5"
    assert rows_of(opened(saved(book)))[:2] == [
        (Fraction("1.234"), Fraction("0.3"), 0),
        (2.5, 2, 1),
    ]


def test_a_hidden_sheet_and_a_side_note_are_passed_over(book):
    book.active["F2"] = "Checked on Monday"
    hidden = book.create_sheet("Old", 0)
    hidden.append([9, 9, 0])
    hidden.append([8, 9, 1])
    hidden.sheet_state, book.active = "hidden", 1
    assert opened(saved(book)).data.names == ("a", "b")


def test_a_formula_with_no_stored_value_is_named(book):
    book.active["B3"] = "=A3*2"
    assert "formula" in questions(saved(book))[0].message


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Dvořák,Wójcik"),
        ("cp1250", "třída,płeć"),
        ("cp1252", "año,Muñoz"),
        ("cp932", "身長,体重"),
        ("gbk", "成绩,分类"),
        ("cp1251", "рост,вес"),
    ],
)
def test_names_that_can_be_read_in_two_ways_are_asked_about(encoding, names):
    content = f"{names},y\n{ROWS}".encode(encoding)
    with pytest.raises(InputError, match="more than one encoding"):
        opened(content)
    with pytest.raises(InputError, match="CSV UTF-8"):
        certain_text(content, "students")
    chosen = encoding.replace("cp932", "shift_jis")
    assert opened(content, encoding=chosen).data.names == tuple(names.split(","))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp949", "신장,몸무게"), ("cp1252", "Größe,Länge"), ("cp1252", "in °C,in µg")],
)
def test_names_with_one_likely_reading_are_not_asked_about(encoding, names):
    assert opened(f"{names},y\n{ROWS}".encode(encoding)).data.names == tuple(names.split(","))


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp1251", "Класс,groupА"), ("gbk", "pH值,BMI指数")]
)
def test_plain_letters_among_another_script_leave_it_the_likeliest(encoding, names):
    assert decode(f"{names},y\n{ROWS}".encode(encoding), None)[1] == encoding
