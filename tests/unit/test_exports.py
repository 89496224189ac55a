"""What is taken away from a run says what the run did: its script, its dual form, its tables."""

import csv
import io
import json
import re

import numpy as np
import pytest

from perceptron import RULES, train
from tests.labs import Lab
from tests.opening import flat
from tests.paper import evaluate
from tests.setups import random_runs


def printed_by_script(run):
    """Each line's name and numbers."""
    lines = []
    exec(run.export("python"), {"print": lambda *line: lines.append(line), "__name__": __name__})
    return lines


@pytest.mark.parametrize("rule", RULES)
def test_the_script_prints_the_runs_weights_as_the_screen_writes_them(rule):
    for run in random_runs(rule, 20):
        names, values = zip(*printed_by_script(run))
        sign = 1 if run.rule.write == "bias" else -1
        expected = [[*map(float, w), sign * float(b)] for *w, b in run.units]
        slack = 1e-5 if run.rule.numbers == "float32" else 1e-9
        assert flat(list(values)) == pytest.approx(flat(expected), slack, slack), run.link
        assert names[-1].endswith(f"{run.rule.write}:")


def test_a_threshold_of_0_has_no_sign():
    run = train("or", rule="fixed", numbers="float64")
    assert json.dumps(printed_by_script(run)[-1]) == '["threshold:", 0.0]'


@pytest.mark.parametrize("keep", ["last", "pocket", "average"])
def test_the_script_of_a_run_with_no_steps_prints_its_start(keep):
    run = train("and", weights="1,1", bias=-1.5, order="random-mistake", keep=keep)
    assert run.last_step == 0
    assert printed_by_script(run) == [("weights:", [1, 1]), ("bias:", -1.5)]


def dual_of(run):
    """The table's columns by their headings, and its caption."""
    table, caption = run.export("dual").split("\n\n")
    headings, *lines = (re.split("  +", line.strip()) for line in table.splitlines())
    return dict(zip(headings, zip(*lines), strict=True)), caption


def assert_dual_form_gives_the_result(run, columns, caption):
    alpha = np.array(list(map(evaluate, columns["α"])))
    y = np.array([1 if target == "1" else -1 for target in columns["target"]])
    x = np.array([run.data.row(row)[1:] for row in range(len(run.data))])
    sums = re.search("ends with (.*), where y", caption)[1]
    slack = 0 if run.rule.numbers == "exact" else 1e-4
    found = {"b": run.start[0]}
    for name, sign, formula in re.findall("([wbθ]) ([=≈]) (.*?Σ α·y(?:·x)?)", sums):
        formula = formula.replace("Σ α·y·x", "ayx").replace("Σ α·y", "ay")
        found[name] = evaluate(formula, ayx=(alpha * y) @ x, ay=alpha @ y)
        assert (sign == "=") == (slack == 0)
    bias = -found["θ"] if "θ" in found else found["b"]
    assert [bias, *found["w"]] == pytest.approx(run.end, rel=0, abs=slack), run.link
    matrix = [list(map(evaluate, columns[f"G[{row + 1}]"])) for row in range(len(x))]
    assert matrix == (x @ x.T).tolist()


@pytest.mark.parametrize("rule", RULES)
def test_alpha_and_the_gram_matrix_are_shown_only_where_they_give_the_weights(rule):
    with_alpha = 0
    for run in random_runs(rule, 40):
        columns, caption = dual_of(run)
        counts = columns["updates called for" if run.rule.in_batches else "updates"]
        rows = [step.row for step in run.steps() if step.updated]
        assert list(map(int, counts)) == [rows.count(row) for row in range(len(run.data))]
        assert ("called for" in caption) == run.rule.in_batches
        assert ("α" in caption) == ("α" in columns) == ("Gram" in caption) == ("G[1]" in columns)
        if "α" in columns:
            assert_dual_form_gives_the_result(run, columns, caption)
            with_alpha += 1
    has_none = rule in ("multiclass", "adaline", "sigmoid", "softmax", "network")
    assert with_alpha == 0 if has_none else with_alpha >= 15


@pytest.mark.parametrize(
    "more", [{"rule": "classic"}, {"batch": 3}, {"keep": "pocket"}, {"keep": "average"}], ids=str
)
def test_there_is_no_alpha_where_updates_count_differently(more):
    assert "α" not in train("xor", rounds=20, **more).export("dual")


@pytest.mark.parametrize(("rule", "has_alpha"), [("bipolar", True), ("adaline", False)])
def test_the_per_row_pane_says_what_the_export_says(rule, has_alpha):
    pane = Lab(f"#data=and&rule={rule}&show=dual").drawn()["dual"]
    assert dual_of(train("and", rule=rule))[1].strip() in pane
    assert (">α</th>" in pane) == has_alpha


def test_a_class_that_looks_like_a_number_stays_text_and_numbers_stay_numbers():
    rows = [[0, 1, "1/2"], [1, 0, "1e3"], [2, 2, "-1"], [3, 0, "-3/4"]]
    run = train(rows, rule="multiclass", targets="classes", rate="1/3", rounds=1)
    lines = list(csv.DictReader(io.StringIO(run.export("csv"))))
    names = ["'1/2", "1e3", "-1", "'-3/4"]  # A spreadsheet would take a bare 1/2 for a date.
    assert [line["target"] for line in lines] == names
    assert {line["output"] for line in lines} - {"-1"} <= set(names)
    assert lines[0]["w2[1/2]"] == "0.3333333333333333"
    for form, between in (("latex", " & "), ("markdown", " | "), ("table", None)):
        first_part = run.export(form).partition("\\end")[0]
        steps = [line for line in first_part.splitlines() if re.match(r"[ |$]*\d", line)]
        assert [line.split(between)[4] for line in steps] == [row[2] for row in rows], form
