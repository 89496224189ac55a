"""Files that have one reading or a question, on the command line, in Python and in the page."""

import io
import re
import shlex

import numpy as np
import pytest

from perceptron import InputError, train
from perceptron.lab.state import imports, tables
from perceptron.lab.state.parts import Import
from tests.labs import Lab
from tests.opening import CASES, opened, rows_of
from tests.unit.test_files import workbook

FILES = CASES / "files"


def reading_of(run):
    return len(run.data), " ".join(run.data.names), " ".join(run.data.label_names)


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("two-targets.csv", (4, "a b", "y1 y2")),
        ("y-first.csv", (4, "x1 x2", "y")),
        ("arrow-in-header.csv", (4, "x1 x2", "x1->x2")),
        ("word-inputs.csv", (4, "colour=red size=small ripe", "eat")),
        ("yes-no-inputs.csv", (70, "slept revised ate", "class")),
    ],
)
def test_a_file_with_one_reading(name, reading):
    assert reading_of(train(FILES / name, rounds=1)) == reading
    state = Lab().do(imports.begin, Import((FILES / name).read_bytes()))
    assert reading_of(state.current) == reading


# For each question in turn, its setting and which answer is taken; then the first row.
@pytest.mark.parametrize(
    ("name", "steps", "first_row", "classes"),
    [
        ("label-first-graded-last.csv", [("label", 0)], [23, 2.3, 1], "0 1"),
        ("one-row-per-class.txt", [("label", 0), ("positive", 1)], [1, 1, 1, 1, 0, 1], "0 1 2 3"),
        ("thousands.csv", [("decimal", 0)], [43, 31800], "nein ja"),
        ("thousands.csv", [("decimal", 1)], [43, 31.8], "nein ja"),
        ("case-matters.csv", [("case", 0), ("positive", 1)], [9, 4], "AA Aa aa"),
        ("case-matters.csv", [("case", 1)], [9, 4], "0 AA"),
        ("real-target.csv", [("targets", 0)], [0.3, 0.7], ""),
    ],
)
def test_an_answer_works_wherever_it_is_taken(command, name, steps, first_row, classes):
    path, settings, flags = FILES / name, {"rounds": "1"}, ["--rounds", "1"]
    lab = Lab("#data=and&rounds=1")
    lab.do(imports.begin, Import(path.read_bytes()))
    for field, index in steps:
        with pytest.raises(InputError) as raised:
            train(path, **settings)
        [question] = raised.value.problems
        assert question.field == field
        settings |= question.answers[index].changes
        printed = re.findall(r"\[[^\]]*: (--[^\]]*)\]", command("train", path, *flags, status=2))
        flags += shlex.split(printed[index])
        lab.do(tables.answer_question, lab.state.data.waiting.problems[0].answers[index].changes)
    link = command("train", path, *flags, "--format", "link").strip()
    for run in (train(path, **settings), train(link), lab.state.current):
        assert (run.data.floats(0)[1:], " ".join(run.data.classes)) == (first_row, classes)


def test_y_is_an_input_beside_x_and_is_asked_about_before_another_label():
    assert opened("x,y,out\n0,0,0\n0,1,0\n1,0,0\n1,1,1").data.names == ("x", "y")
    with pytest.raises(InputError, match=r"label='y'.*label='out'"):
        opened("x1,x2,y,out\n0,0,1,0\n0,1,0,0\n1,0,1,0\n1,1,0,1")


def test_an_answer_about_the_label_does_not_move_it():
    text = "\n".join(f"{i % 3 + 1},{i}.5,{i / 4}" for i in range(9))  # The last column has a 1.
    for rule in ("standard", "adaline"):
        with pytest.raises(InputError) as raised:
            opened(text, rule=rule)
        run = opened(text, rule=rule, rounds=1, **raised.value.problems[0].answers[0].changes)
        assert run.data.floats(1)[1:] == [1.5, 0.25]


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("a,b,change\n1,2,0->1\n3,4,1->0\n5,1,0->1", ("0->1", "1->0")),
        ("From 0 -> 1\n\na,b,y\n1,2,no\n3,4,yes\n5,1,no", ("no", "yes")),
        ("a,b -> y\n1,2 -> 0\n3,4 -> 1\n5,1 -> 0", ("0", "1")),
        ("a,b,y\n1,2 -> 0\n3,4 -> 1\n5,1 -> 0", ("0", "1")),
        ("1,2->0\n3,4->1\n5,1->0", ("0", "1")),
        ("(1, 2) 0\n(3, 4) 1\n(5, 1) 0", ("0", "1")),
        ("D = [1 2 0\n" + "3 4 1\n5 1 0\n" * 40 + "]", ("0", "1")),
    ],
    ids=range(7),
)
def test_a_table_comes_first_and_rarer_forms_still_read(text, classes):
    run = opened(text, rounds=1)
    assert (rows_of(run)[:3], run.data.classes) == ([(1, 2, 0), (3, 4, 1), (5, 1, 0)], classes)


def test_points_between_semicolons_are_thousands_only_if_they_may_be():
    assert rows_of(opened("a;y\n31.800;1\n0.125;0"))[0][0] * 10 == 318
    assert rows_of(opened("a;y\n31.800;1\n1.250.000;0", decimal="comma", rounds=1)) == [
        (31_800, 1),
        (1_250_000, 0),
    ]


def test_a_workbook_with_whole_lines_in_one_column():
    run = opened(workbook([[f"{i}.5,{i % 7},{i % 2}"] for i in range(70)]), rounds=1)
    assert reading_of(run) == (70, "x1 x2", "y") and rows_of(run)[69] == (69.5, 6, 1)


@pytest.mark.parametrize(
    "content", ["1\n2\n3\n", "a\n1\n2", workbook([[1], [2], [3]])], ids=range(3)
)
def test_one_column_is_not_enough(content):
    with pytest.raises(InputError, match="one input column and a label"):
        opened(content)


def test_arrays_are_refused_with_a_line_that_saves_them(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"MATLAB.*writematrix"):
        train(FILES / "matlab-file.mat")
    np.save(single := io.BytesIO(), np.eye(2))
    with pytest.raises(InputError, match=r"NumPy \.npy"):
        opened(single.getvalue())
    with pytest.raises(InputError, match=r"NumPy \.npz") as raised:
        train(FILES / "numpy-archive.npz")
    monkeypatch.chdir(tmp_path)
    exec(str(raised.value).partition(": ")[2], {"numpy": np, "X": [[1, 2], [3, 4]], "y": [0, 1]})
    assert rows_of(train("data.csv")) == [(1, 2, 0), (3, 4, 1)]


def test_a_header_under_a_comment_is_asked_about_only_once():
    text = "# a,b\nsize,eat\nbig,yes\nsmall,no"
    with pytest.raises(InputError, match="a header or a row"):
        opened(text)
    assert opened(text, header="yes").data.names == ("size=small",)


@pytest.mark.parametrize(("rule", "offered"), [("standard", True), ("softmax", False)])
def test_several_labels_are_offered_only_to_a_method_that_takes_them(rule, offered):
    with pytest.raises(InputError, match="Which column") as raised:
        opened("t1,t2,a,b\n0,1,0.5,1\n1,1,1.5,0\n1,0,2,3\n0,0,0,0.25", rule=rule)
    assert ("label='t1,t2'" in str(raised.value)) == offered
