"""Marking, pasted tables and new exercises."""

import pytest

from perceptron import RULES, InputError, train
from perceptron.api import result_of
from perceptron.data.setups import Setup
from perceptron.jobs import finish
from perceptron.practice.exercises import another
from perceptron.practice.marking import answer_key, exercise_steps, mark, mark_all
from perceptron.practice.pasting import pasted_answers
from perceptron.views.page.sheet import paper, sheet

# Step 1 has net 0.5 and target -1, so the weights become (0.8, 0.6) and the bias -2.7.
RUN = train([[1, 2, 0], [-1, 0, 1]], rule="bipolar", weights="1,1", bias="-2.5", rate="0.1")
STEP = exercise_steps(RUN)[0]


@pytest.mark.parametrize("net", ["0.5", ".50", "1/2", " +0.5 ", "0,5", "5e-1"])
def test_equivalent_forms_are_right(net):
    assert mark(RUN.rule, STEP, [net, "+1", "4/5", "0.60", "−2.7"]).state == "right"


@pytest.mark.parametrize(
    ("cells", "slip"),
    [
        ("0.5 1 1.2 1.4 -2.3", "sign is reversed"),
        ("0.5 1 0.8 0.6 -2.5", "was not updated"),
        ("0.5 1 0.9 0.8 -2.6", "factor of two"),
        ("0.5 1 -1 -3 -4.5", "rate was left out"),
        ("3 1 0.8 0.6 -2.7", "left out of net"),
        ("half 1 0.8 0.6 -2.7", "not a number"),
    ],
)
def test_the_likely_slip_is_named(cells, slip):
    marked = mark(RUN.rule, STEP, cells.split())
    assert marked.state == "wrong" and slip in marked.slip


def test_no_slip_is_invented():
    assert mark(RUN.rule, STEP, ["0.5", "1", "7", "0.6", ""]) == ("wrong", (2,), "")
    assert mark(RUN.rule, STEP, ["0.5", "", "", "", ""]).state == "partial"


def test_a_tie_that_went_the_other_way():
    run = train("and")
    assert "tie went the other way" in mark(run.rule, exercise_steps(run)[0], ["0"] * 5).slip


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("form", ["csv", "markdown", "table", "answers", "no heading"])
def test_a_finished_table_can_be_pasted(rule, form):
    run = train("or", rule=rule, threshold="0.5", rate="1/4")
    steps = exercise_steps(run)
    if form == "answers":
        text = "\n".join("\t".join(answer_key(run.rule, step)) for step in steps)
    else:
        text = run.export("csv").partition("\n")[2] if form == "no heading" else run.export(form)
    marks = mark_all(run.rule, steps, pasted_answers(run, text, len(steps)))
    assert {each.state for each in marks} == {"right"}


@pytest.mark.parametrize("numbers", ["exact", "float32", "float64"])
@pytest.mark.parametrize(("gate", "is_cut"), [("or", False), ("xor", True)])
def test_the_sheet_gives_each_steps_rate_when_it_changes(numbers, gate, is_cut):
    run = train(gate, rule="classic", numbers=numbers)
    steps = exercise_steps(run)
    for page in (sheet(run, steps, {}, fixed=False, framed=False), paper(run, steps, "", key=True)):
        assert ("<td>0.13</td>" in page and ">rate</th>" in page) == is_cut


def test_a_pasted_table_of_the_wrong_shape_is_refused():
    with pytest.raises(InputError, match="It needs 5"):
        pasted_answers(RUN, "1,2,3\n4,5,6", 2)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("data", ["and", "xor", "iris"])
def test_another_exercise_is_short_seeded_and_under_the_same_rule(rule, data):
    setup = Setup({"data": data, "rule": rule})
    first = finish(another(setup))
    run = result_of(first)
    assert run.outcome == "trained" and run.last_step <= 16 and sum(run.updates) >= 2
    assert first.texts["rule"] == rule
    assert first == finish(another(setup)) != finish(another(first))
