"""Columns of words become inputs of 0 and 1, or are asked about."""

import io

import pandas as pd
import pytest

from perceptron import InputError, train
from perceptron.jobs import finish
from perceptron.lab.saved import save
from perceptron.lab.state import imports, points, tables
from perceptron.lab.state.parts import Import
from perceptron.marking.exercise import Exercise
from perceptron.marking.sheet import mark_sheet
from tests.labs import Lab
from tests.opening import opened, rows_of
from tests.unit.test_files import workbook

FRUIT = """colour,size,ripe,eat
red,big,yes,yes
green,big,yes,no
dark blue,small,no,no
Red,small,no,yes
green,small,YES,no
red,big,no,yes
"""
NAMES = ("colour=dark blue", "colour=green", "colour=red", "size=small", "ripe")
ROWS = [(0, 0, 1, 0, 1, 1), (0, 1, 0, 0, 1, 0), (1, 0, 0, 1, 0, 0)]
ROWS += [(0, 0, 1, 1, 0, 1), (0, 1, 0, 1, 1, 0), (0, 0, 1, 0, 0, 1)]
CELLS = [line.split(",") for line in FRUIT.splitlines()]


def frame(text):
    return pd.read_csv(io.StringIO(text))


def question_about(open_it, *data, **settings):
    with pytest.raises(InputError) as raised:
        open_it(*data, **settings)
    [question] = raised.value.problems
    return question


def with_column(name, cells):
    rows = zip("010110", cells.split(","), "001100")
    return "\n".join([f"a,{name},y", *map(",".join, rows)])


WAYS = {
    "file": lambda: opened(FRUIT),
    "titled": lambda: opened("Week 3\n\n" + FRUIT.replace(",", ";")),
    "workbook": lambda: opened(workbook([["Read me"]], [["Fruit"], *CELLS])),
    "pasted": lambda: Lab().do(imports.begin, Import(FRUIT.replace(",", "\t"))).current,
    "frame": lambda: train(frame(FRUIT)),
    "categories": lambda: train(frame(FRUIT).astype("category")),
    "rows": lambda: train(CELLS[1:], names=CELLS[0]),
    "link": lambda: train(opened(FRUIT).link),
    "saved": lambda: opened(finish(save(opened(FRUIT).setup.draft))),
}


@pytest.mark.parametrize("way", WAYS)
def test_words_are_inputs_however_they_come(way):
    run = WAYS[way]()
    assert (run.data.names, rows_of(run), run.outcome) == (NAMES, ROWS, "trained")


def test_the_notes_give_the_coding():
    assert opened(FRUIT).notes[1:] == [
        "In “colour”, each word has an input that is 1 for it and 0 otherwise: "
        "“dark blue”, “green”, “red”.",
        "Words as numbers in “size”: “big” = 0, “small” = 1.",
        "Words as numbers in “ripe”: “no” = 0, “yes” = 1.",
    ]


def test_a_table_of_words_keeps_its_first_row_or_asks():
    assert rows_of(opened(FRUIT.partition("\n")[2])) == ROWS
    assert question_about(opened, "red big yes\ngreen small no").field == "header"


@pytest.mark.parametrize(
    "text", ["sex,t\nM,0\nM,1\nF,1\nM,0", "kind,y\nType 2,0\nType 2,1\nType 1,1\nType 2,0"]
)
def test_words_that_look_like_values_lose_no_row(text):
    assert rows_of(opened(text)) == [(1, 0), (1, 1), (0, 1), (1, 0)]


@pytest.mark.parametrize("open_it", [opened, lambda text, **more: train(frame(text), **more)])
@pytest.mark.parametrize(
    ("cells", "why", "inputs"),
    [
        ("Ann,Bo,Cy,Di,Ed,Flo", "names or notes", 7),
        ("Ann,Bo,Cy,Di,Ed,Ann", "names or notes", 6),
        ("cat,cat,dog,dog,cat,cat", "the label in words", 2),
    ],
)
def test_words_that_may_be_no_input_are_asked_about(open_it, cells, why, inputs):
    question = question_about(open_it, text := with_column("who", cells))
    assert why in question.message
    assert [open_it(text, **each.changes).data.inputs for each in question.answers] == [1, inputs]


def test_a_mostly_empty_note_does_not_cost_the_other_rows():
    text = with_column("note", ",late,,,,")
    assert len(opened(text, **question_about(opened, text).answers[0].changes).data) == 6


def test_an_id_and_a_name_are_one_question():
    text = "n,a,b,who,y\n1,0,0,Ann,0\n2,0,1,Bo,0\n3,1,0,Cy,0\n4,1,1,Di,1"
    answers = question_about(opened, text).answers
    assert [opened(text, **each.changes).data.inputs for each in answers] == [2, 7]


def test_a_first_column_of_a_few_different_words_is_asked_about():
    text = "colour,size,label\nred,1,1\ngreen,1,0\nblue,2,1\nyellow,2,0"
    answers = question_about(opened, text).answers
    assert [opened(text, **each.changes).is_trained for each in answers] == [False, True]
    assert question_about(opened, "who,size,y\na,1,0\nb,1,1\nc,2,1\nd,2,0")
    many = "\n".join(["animal,size,y", *(f"cat{i}x,{i % 7},{i % 2}" for i in range(31))])
    assert "number or id: “animal”" in opened(many).notes[-1]


def test_a_column_that_only_says_no_is_0():
    data = opened("a,smokes,y\n0,no,0\n1,no,1\n2,no,1\n-1,no,0").data
    assert data.names == ("a", "smokes") and data.floats(1) == [1, 1, 0]


def test_row_names_are_left_out_with_a_note_whatever_the_label():
    text = ",flies,swims,bird\nowl,1,0,1\ncod,0,1,0\nduck,1,1,1\ncat,0,0,0"
    assert "number or id: “#1”" in opened(text).notes[-1]
    lab = Lab()
    lab.do(imports.begin, Import(text))
    assert lab.do(tables.choose_reading, {"label": "swims"}).current.data.names == ("flies", "bird")


def test_a_word_far_down_a_long_table_is_found():
    text = "a,kind,y\n" + "1,usual,0\n2,usual,1\n" * 20_000 + "1,rare,1"
    data = opened(text, rounds=1).data
    assert data.names == ("a", "kind=usual") and data.floats(40_000) == [1, 1, 0]


def test_too_many_words_can_only_be_left_out():
    text = "a,who,y\n" + "".join(f"{i % 5},p{i},{i % 2}\n" for i in range(1200))
    for settings in ({}, {"columns": "a,who"}):
        [answer] = question_about(opened, text, **settings).answers
        assert answer.changes == {"columns": "a"}


def test_words_among_numbers_are_bad_cells_until_they_are_said_to_be_words():
    assert not question_about(opened, with_column("b", "1,2,oops,1,2,1")).answers
    assert "“$12” is not" in question_about(opened, with_column("b", "$12,$3,$4,$5,$6,$7")).message
    text = with_column("deck", "1st,2nd,crew,1st,crew,2nd")
    run = opened(text, **question_about(opened, text).answers[0].changes)
    assert (
        run.data.names == train(run.link).data.names == ("a", "deck=1st", "deck=2nd", "deck=crew")
    )


def test_a_missing_word_is_a_missing_cell():
    text = FRUIT.replace("green,big", "?,big")
    assert question_about(opened, text).cells == [(1, 0)]
    assert rows_of(train(frame(text.replace("?", "")), missing="skip")) == [ROWS[0], *ROWS[2:]]


def test_letter_case_is_asked_about_only_where_it_may_matter():
    assert opened("a,y\n1,Yes\n2,YES\n3,No").data.classes == ("No", "Yes")
    assert opened("a,y\n1,cat\n2,Cat\n3,dog").data.classes == ("cat", "dog")
    text = with_column("gene", "AA,Aa,aa,aa,AA,Aa")
    assert question_about(train, frame(text)).field == "case"
    assert opened(text, case="matters").data.names == ("a", "gene=AA", "gene=Aa", "gene=aa")
    run = opened("a,y\n1,AA\n2,Aa\n3,aa", case="matters", positive="Aa", negative="aa")
    assert rows_of(run) == [(2, 1), (3, 0)]


def test_test_rows_are_coded_as_the_training_rows(tmp_path):
    (path := tmp_path / "test.csv").write_text("size,colour,ripe,eat\nsmall,GREEN,no,no")
    assert opened(FRUIT, test=path, header="yes").data.test.floats(0)[1:] == [0, 1, 0, 1, 0]
    test = frame("colour,size,ripe,eat\nred,huge,no,no")
    assert "“huge”" in question_about(train, frame(FRUIT), test=test).message


def test_an_answer_about_a_test_file_works_in_the_page():
    lab = Lab()
    lab.do(imports.begin, Import(FRUIT))
    test = Import(FRUIT.replace("green,big", "?,big"), is_test=True)
    [answer] = lab.do(imports.begin, test).data.waiting.problems[0].answers
    assert len(lab.do(tables.answer_question, answer.changes).current.data.test) == 5


def test_a_table_of_words_is_edited_as_a_table_and_not_as_points():
    lab = Lab("#rows=size,b,y;big,1,0;small,2,1;end")
    assert not points.can_draw(lab.state)
    assert rows_of(lab.do(tables.add_row).current)[-1] == (1, 0, 1)


@pytest.mark.parametrize(("other", "is_right"), [("aa", False), ("bb", True)])
def test_practice_tells_classes_apart_by_letter_case_only_if_the_data_does(other, is_right):
    exercise = Exercise(train([[1, "AA"], [2, other], [3, "c"]], rule="multiclass", case="matters"))
    row = ["aa" if name == "output" else "" for name in exercise.names]  # The first class wins.
    assert exercise.run.data.classes[0] == "AA"
    assert (not mark_sheet(exercise, {1: row}).report.wrong) == is_right
