"""Cells that are typed or pasted, holes, test files, and reading a file again."""

import pytest

from perceptron import InputError, train
from perceptron.i18n import use_language
from perceptron.lab.state import editing, imports, links, snapshots, tables, undoing
from perceptron.lab.state.parts import Import
from tests.labs import Lab

ROWS = "p,q,y\n1,2,0\n3,5,1\n0,7,1"
HOLES = "a,b,y\n" + "\n".join(
    f"{i % 7}.5,{ {12: '', 25: '-'}.get(i, f'{i % 5}.25') },{i % 2}" for i in range(30)
)


def lab_with(text):
    lab = Lab("#data=and&rounds=2")
    lab.do(imports.begin, Import(text))
    return lab


def rows_of(state):
    return [row.split("\t") for row in state.draft.table.rows]


def test_holes_are_mended_in_turn_and_the_table_stays_where_the_last_was():
    lab = lab_with(HOLES)
    assert "2 rows have a missing cell: 13, 26." in lab.drawn()["data-news"]
    assert lab.state.data.first_row == 10 and tables.bad_cell_after(lab.state, (12, 1)) == (25, 1)
    assert tables.bad_cell_after(lab.state, (12, 0)) is None
    assert lab.do(tables.set_cells, 12, 1, [["189.0"]]).data.first_row == 20
    state = lab.do(tables.set_cells, 25, 1, [["1,5"]])
    assert (rows_of(state)[12][1], rows_of(state)[25][1]) == ("189.0", "1.5")
    assert state.current and state.data.first_row == 20
    assert tables.bad_cells(lab.do(undoing.undo)) == [(25, 1)]
    assert lab.do(undoing.redo).draft == state.draft


def test_the_table_does_not_turn_under_a_cell_that_has_the_focus():
    lab = lab_with(HOLES)
    lab.do(tables.focus_on_cell, True)
    assert lab.do(tables.set_cells, 12, 1, [["1"]]).data.first_row == 10


def test_a_dash_is_a_hole_among_numbers_and_a_word_beside_a_plus():
    rows = [[1, 2, 0], ["–", 3, 1], [4, 1, "-"], [5, 5, 1]]
    with pytest.raises(InputError, match="2 rows have a missing cell: 2, 3"):
        train(rows)
    assert list(train(rows, missing="skip").data.row_numbers) == [1, 4]
    signs = train([["+", 1, "+"], ["-", 2, "-"], ["-", 3, "+"]]).data
    assert len(signs) == 3 and set(signs.classes) == {"+", "-"}
    assert len(train([[1, "1"], [2, "-"]]).data) == 2
    lab = lab_with("a,b,y\n1.5,2,0\n2.5,1,1\n3.5,4,-\n0.5,3,1\n4.5,2,0")
    assert tables.bad_cells(lab.state) == [(2, 2)]


def test_a_number_that_may_be_in_thousands_is_not_guessed_at():
    lab = lab_with(ROWS)
    state = lab.do(tables.set_cells, 0, 0, [["1,234"]])
    assert rows_of(state)[0][0] == "1,234" and state.problems and "thousands" in state.error("rows")
    state = lab.do(tables.set_cells, 0, 0, [["1,234", "0,5"]])
    assert rows_of(state)[0] == ["1.234", "0.5", "0"] and not state.error("rows")


def test_a_block_that_is_too_wide_loses_no_column():
    lab, block = lab_with(ROWS), [["1.5", "2", "3", "0"], ["4.5", "1", "6", "1"]]
    before = lab.state.draft
    assert lab.do(tables.set_cells, 1, 0, block).draft == before
    assert "too wide" in lab.drawn()["rows"]
    assert rows_of(lab.do(tables.set_cells, 1, 1, [["9", "0", ""]]))[1] == ["3", "9", "0"]
    assert lab.said() == "The block replaced cells."
    assert rows_of(lab.do(tables.set_cells, 0, 0, block)) == block


@pytest.mark.parametrize(
    ("test", "place", "cell"),
    [
        ("p,q,y\n1,1,0\n2,,1", "Row 2 (line 3), column 2 (q)", (1, 1)),
        ("y,q,p\n0,1,1\n1,2,oops", "Row 2 (line 3), column 3 (p)", (1, 2)),
        ("1,1,0\n2,2,1\n3,3,-", "Row 3, column 3 (y)", (2, 2)),
    ],
)
def test_a_test_files_hole_is_named_in_that_file_and_can_be_mended(test, place, cell):
    lab = lab_with(ROWS)
    lab.do(imports.begin, Import(test, is_test=True))
    assert place in lab.drawn()["data-news"] and tables.bad_cells(lab.state) == [cell]
    assert f'{place}" aria-invalid="true"' in lab.drawn()["rows"]
    data = lab.do(tables.set_cells, *cell, [["1"]]).current.data
    assert (len(data), len(data.test)) == (3, cell[0] + 1)


def test_a_test_files_hole_can_be_skipped():
    lab = Lab()
    lab.do(imports.begin, Import("x1,x2,y\n1,1,0\n2,,1\n3,3,1", is_test=True))
    [answer] = lab.state.data.waiting.problems[0].answers
    assert len(lab.do(tables.answer_question, answer.changes).current.data.test) == 2


def test_reading_it_differently_keeps_edits_and_choices():
    lab = lab_with("a\tb\tc\ty\n1.250\t5\t1\t0\n2.500\t6\t0\t1\n3.750\t2\t1\t1\n4.000\t9\t0\t0")
    lab.do(tables.choose_reading, {"label": "c"})
    lab.set("scale", "standard")
    lab.do(tables.set_cells, 0, 1, [["55"]])
    lab.do(tables.delete_row, 1)
    lab.do(tables.set_cells, 3, 0, [["7", "8", "0", "1"]])
    before = lab.state
    state = lab.do(imports.answer, {"decimal": "comma"})
    assert [row[:2] for row in rows_of(state)] == [
        ["1250", "55"],
        ["3750", "2"],
        ["4000", "9"],
        ["7", "8"],
    ]
    assert state.current.data.label_names == ("c",) and state.form.key == before.form.key
    assert lab.texts["scale"] == "standard"
    assert lab.do(imports.answer, {"decimal": ""}).draft.table == before.draft.table


def test_only_the_table_that_came_from_a_file_can_be_read_differently():
    lab = lab_with(ROWS)
    assert "Read it differently" in lab.drawn()["file-options"]
    lab.do(editing.choose_book, "hagan")
    example = lab.state.draft
    assert not lab.drawn()["file-options"]
    assert lab.do(imports.answer, {"header": "no"}).draft == example
    lab.do(editing.choose_data, "own")
    assert "Read it differently" in lab.drawn()["file-options"]


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize(
    "text", ["a\ty\n1,234\t1\n5\t0", "1,7,2,0\n2,5,3,1\n3,4,9,0\n4,4,1,1\n5,8,2,1"]
)
def test_an_open_question_follows_the_language_and_keeps_its_edits(text, is_edited):
    lab = lab_with(text)
    if is_edited:
        lab.do(tables.set_cells, 1, 1, [["1"]])
    english, rows = lab.state.data.waiting.problems, tables.in_view(lab.state).table
    try:
        use_language("ko")
        korean = lab.do(links.change_view, {"lang": "ko"}).data.waiting.problems
    finally:
        use_language("en")
    assert len(korean) == len(english) and korean[0].message != english[0].message
    assert tables.in_view(lab.state).table == rows
    assert lab.do(links.change_view, {"lang": "en"}).data.waiting.problems == english


def test_an_import_that_was_given_up_comes_back_with_its_mends():
    lab = lab_with(HOLES)
    lab.do(tables.set_cells, 12, 1, [["3"]])
    assert not lab.do(imports.give_up).data.waiting
    assert tables.bad_cells(lab.do(undoing.undo)) == [(25, 1)]


@pytest.mark.parametrize(
    "event", [(editing.choose_data, "or"), (imports.give_up,), (imports.begin, Import(ROWS))]
)
def test_a_half_mended_import_is_never_dropped_without_a_word_and_outlasts_a_reload(event):
    lab = lab_with(HOLES)
    lab.do(tables.set_cells, 12, 1, [["3"]])
    lab.do(*event)
    assert "mending was given up" in lab.said()
    lab.reload()
    assert tables.bad_cells(lab.do(undoing.undo)) == [(25, 1)]
    lab.reload()
    assert rows_of(lab.do(tables.set_cells, 25, 1, [["4"]]))[12][1] == "3"


def test_a_reload_never_answers_an_open_question():
    lab = lab_with("a\ty\n1,234\t1\n5\t0")
    assert not snapshots.dump(lab.do(tables.set_cells, 1, 0, [["6"]]))[1]
    assert lab.reload().draft.name == "and" and not lab.state.data.waiting


def test_a_class_is_relabelled_cell_by_cell_and_no_row_is_left_out_meanwhile():
    lab = lab_with("a,y\n1,1\n2,1\n-1,0\n-2,0")
    assert "3 classes" in lab.do(tables.set_cells, 2, 1, [["-1"]]).problems[0].message
    assert lab.do(tables.set_cells, 3, 1, [["-1"]]).current.data.classes == ("-1", "1")


def test_a_dash_is_no_new_word_or_class_in_a_test_file_and_a_second_file_says_so():
    lab = lab_with("c,x,y\nred,1,no\nblue,2,yes\ngreen,3,no\nred,4,yes\nblue,1,no\ngreen,2,no")
    for row in ("-,1,no", "red,1,-"):
        waiting = lab.do(
            imports.begin, Import(f"c,x,y\n{row}\nred,2,yes", is_test=True)
        ).data.waiting
        assert "that the data does not: “-”" in waiting.problems[0].message
    for said in ("", "Your earlier test rows were replaced."):
        lab.do(imports.begin, Import("c,x,y\nred,2,yes\nblue,7,no", is_test=True))
        assert lab.said() == said


def test_edits_that_another_reading_has_no_place_for_stay_in_the_list():
    lab = lab_with("1,2,0\n3,5,1\n0,7,1\n5,5,0")
    edited = lab.do(tables.set_cells, 0, 0, [["8"]]).form
    assert len(lab.do(imports.answer, {"header": "yes"}).current.data) == 3
    assert "still in the list" in lab.said()
    assert lab.do(editing.choose_data, edited.key).draft == edited.draft


def test_another_encoding_keeps_the_columns_and_a_reload_that_there_was_no_header():
    lab = lab_with(b"1.5,2,7,0\n3.5,5,2,1\n0.5,7,2,1\n5.5,5,9,0")
    lab.do(tables.choose_reading, {"columns": "x1,x3"})
    assert lab.do(imports.answer, {"encoding": "cp1252"}).current.data.names == ("x1", "x3")
    lab.reload()
    assert lab.do(imports.begin, Import("a,b,c,d\n1,2,3,0", is_test=True)).current.data.test


def test_a_row_that_was_taken_for_the_header_comes_back_beside_the_edits():
    lab = lab_with("1,2,0\n3,5,1\n4,4,0\n6,1,1")
    lab.do(imports.answer, {"header": "yes"})
    lab.do(tables.set_cells, 0, 0, [["8"]])
    assert [row[0] for row in rows_of(lab.do(imports.answer, {"header": "no"}))] == [*"1846"]


def test_mends_that_a_new_reading_or_the_same_rows_drop_are_spoken_of():
    text = "1,2,0\n3,,1\n4,,0\n6,1,1"
    for event, words in [
        ((imports.answer, {"header": "yes"}), "no place for your edits"),
        ((imports.begin, Import(text)), "given up"),
    ]:
        lab = lab_with(text)
        mended = lab.do(tables.set_cells, 0, 0, [["8"]]).data.waiting
        lab.do(*event)
        assert words in lab.said() and lab.do(undoing.undo).data.waiting is mended
    lab = lab_with(text)
    lab.reload()
    lab.do(imports.give_up)
    assert not lab.said()
