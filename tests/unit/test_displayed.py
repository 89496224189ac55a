"""What is displayed is true: each sum and proof is evaluated as a student would."""

import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from perceptron import RULES, train
from perceptron.explaining import explain
from perceptron.views.text.proof import proof
from tests.paper import evaluate


@pytest.mark.parametrize(
    "more",
    [
        *({"rule": rule} for rule in RULES),
        {"write": "threshold", "rate": "1/3"},
        {"batch": "yes"},
        {"rule": "bipolar", "margin": 2},
        {"rule": "sigmoid", "loss": "cross-entropy", "momentum": 0.5},
        {"rule": "adaline", "labels": "binary", "loss": "full-squared", "batch": 3},
        {"rule": "sigmoid", "output": "bipolar-sigmoid", "batch": "mean", "momentum": 0.5},
        {"rule": "network", "hidden": "3,2", "activation": "bipolar-sigmoid", "output": "tanh"},
        {"rule": "network", "output": "softmax", "deltas": "updated", "rate": 2},
        {"rule": "network", "penalty": 0.1, "momentum": 0.5},
        {"rule": "adaline", "penalty": 2, "batch": 3, "write": "threshold"},
        {"rule": "network", "label": "2,3", "loss": "full-squared"},
        *(
            {"rule": "network", "hidden": 4, "activation": name}
            for name in ("tanh", "relu", "step")
        ),
    ],
    ids=str,
)
def test_every_sum_in_the_working_gives_its_result(more):
    run = train(
        [[1, -2, 0], [0.5, 3, 1], [-1, 1, 0], [2, 0.25, 1]], start="random", rounds=2, **more
    )
    lines = [line for step in run.steps() for line in explain(run).working(step) if line.result]
    assert len(lines) > 3
    for text, result in lines:
        slack = {"exact": 0, "float32": 1e-5, "float64": 3e-3}[run.rule.numbers]
        assert abs(evaluate(re.split(" [=←] ", text)[-1]) - evaluate(result)) <= slack * max(
            1, abs(evaluate(result))
        ), text


def test_a_batch_of_the_only_row_has_its_working():
    run = train([[2, 0.5]], rule="adaline", batch="mean", rate=0.1, rounds=1)
    assert explain(run).working(next(run.steps()))[-2] == ("w1 ← 0 + 0.1", "0.1")


@given(
    st.lists(
        st.tuples(st.integers(-2, 2), st.integers(-2, 2), st.integers(0, 1)), min_size=2, max_size=6
    ),
    st.sampled_from([{}, {"rule": "fixed", "threshold": 1}, {"rule": "fixed", "threshold": -1}]),
    st.sampled_from([0, 0.5, 2]),
    st.sampled_from(["positive", "negative", "mistake"]),
)
def test_a_proofs_inequalities_are_its_rows_demands_and_cannot_all_hold(rows, fixed, margin, tie):
    run = train(rows, rounds=1, margin=margin, tie=tie, **fixed)
    verdict = run.verdict
    if not verdict.conflict or max(verdict.conflict.values()) > 20:
        return
    is_fixed = verdict.kind == "threshold"
    demands = [re.search("needs (.*?)(  |$)", line)[1] for line in proof(run, verdict)[0]]
    for w1, w2, b in np.random.default_rng(0).integers(-6, 7, (25, 3)).tolist():
        w = [run.start[0] if is_fixed else Fraction(b, 2), Fraction(w1, 2), Fraction(w2, 2)]
        holds = [evaluate(each, b=w[0], θ=-w[0], w1=w[1], w2=w[2]) for each in demands]
        assert not all(holds)
        for row, is_met in zip(verdict.conflict, holds):
            x, target = [1, *rows[row][:2]], rows[row][2]
            [layer] = run.model.learner.trace([[w]], x, [target], 1)
            is_right = layer.deltas == [0] if is_fixed else layer.outputs == [target]
            assert is_met == is_right or (not is_fixed and layer.nets == [0])

    signed = np.array([[1, *rows[row][:2]] for row in verdict.conflict]) * [
        [2 * rows[row][2] - 1] for row in verdict.conflict
    ]
    bias = (float(run.start[0]),) * 2 if is_fixed else (None, None)
    least = np.full(len(signed), margin * is_fixed + 1e-3)
    assert (
        linprog([0, 0, 0], -signed, -least, bounds=[bias, (None, None), (None, None)]).status == 2
    )


@pytest.mark.parametrize(
    ("rows", "threshold", "rows_named"),
    [
        ([[1, 0, 1], [-1, 0, 1], [0, 5, 0]], 1, {0, 1}),
        ([[3, 3, 1], [1, 1, 0], [0, 9, 1]], -1, {0, 1}),
    ],
)
def test_a_fixed_threshold_is_refuted_by_the_rows_that_conflict(rows, threshold, rows_named):
    verdict = train(rows, rule="fixed", threshold=threshold).verdict
    assert (verdict.kind, set(verdict.conflict)) == ("threshold", rows_named)


def test_a_margin_is_on_the_far_side_of_the_threshold():
    run = train([[1, 1], [2, 0]], rule="fixed", threshold=1, margin=0.25)
    assert [line.split(" needs ")[1][:12].strip() for line in proof(run, run.verdict)[0]] == [
        "w1 > 1.25  (",
        "2·w1 < 0.75",
    ]
