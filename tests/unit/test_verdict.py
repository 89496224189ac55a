"""Verdicts, and their proofs checked in fractions."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint, minimize
from sklearn.datasets import load_breast_cancer

from perceptron import Perceptron, train
from perceptron.explaining import explain
from perceptron.jobs import finish
from perceptron.proof.separability import Separator, find_line
from perceptron.proof.verdict import judge
from perceptron.views.text.offers import offers
from tests.oracles import cloud, separable

small_tables = st.integers(1, 3).flatmap(
    lambda n: st.lists(
        st.tuples(*[st.integers(-3, 3)] * n, st.integers(0, 1)), min_size=2, max_size=9
    )
)


def proved_separable(data):
    """The package's answer, after checking its certificate here."""
    answer = finish(find_line(data))
    signed = np.array([data.row(i) for i in range(len(data))]) * (
        2 * np.array(data.targets)[:, None] - 1
    )
    if isinstance(answer, Separator):
        assert min(signed.dot(answer.weights)) > 0
        return True
    assert min(answer.multiples.values()) > 0 and len(answer.multiples) <= data.inputs + 2
    assert not any(sum(signed[row] * times for row, times in answer.multiples.items()))
    return False


@pytest.mark.parametrize(
    ("inputs", "count"), [(2, 14), (3, 104), pytest.param(4, 1882, marks=pytest.mark.slow)]
)
def test_the_number_of_separable_truth_tables(inputs, count):
    tables = map("".join, product("01", repeat=2**inputs))
    assert sum(proved_separable(train(table, rounds=1).data) for table in tables) == count


@given(small_tables)
def test_separability_agrees_with_scipy(rows):
    data = train(rows, rounds=1, columns=list(range(1, len(rows[0])))).data
    assert proved_separable(data) == separable(rows)


@pytest.mark.parametrize(
    ("rows", "inputs", "flipped"), [(2000, 8, 0), (2000, 8, 0.002), (150, 40, 0.3)]
)
def test_separability_at_size_agrees_with_scipy(rows, inputs, flipped):
    table = cloud(rows, inputs, flipped)
    assert proved_separable(train(table, rounds=1).data) == separable(table)


def test_real_data_with_a_tiny_margin():
    X, y = load_breast_cancer(return_X_y=True)
    assert proved_separable(train(np.column_stack([X, y]), rounds=1).data)


@pytest.mark.parametrize(("y", "expected"), [(f"1.{'0' * 30}1", True), ("1", False)])
def test_a_gap_that_floats_cannot_see(y, expected):
    assert proved_separable(train([[0, 0, 0], [2, 2, 0], [1, y, 1]], rounds=1).data) == expected


@given(small_tables, st.sampled_from(["standard", "bipolar", "sklearn"]))
def test_updates_never_pass_the_convergence_bound(rows, rule):
    run = train(
        rows, rule=rule, rounds=3000 if separable(rows) else 3, columns=list(range(1, len(rows[0])))
    )
    assert run.verdict.kind == ("trained" if separable(rows) else "inseparable")
    assert run.verdict.kind != "trained" or sum(run.updates) <= run.verdict.bound


@pytest.mark.parametrize(
    "settings", [{"weights": "1,1"}, {"margin": 1}, {"rule": "fixed", "threshold": 2}]
)
def test_no_bound_is_claimed_outside_the_theorem(settings):
    verdict = train("and", **settings).verdict
    assert (verdict.kind, verdict.bound) == ("trained", None)


@given(small_tables, st.integers(-2, 2), st.sampled_from(["positive", "negative"]))
def test_a_line_offered_for_a_fixed_threshold_has_it_and_works(rows, threshold, tie):
    fixed = {
        "rule": "fixed",
        "threshold": threshold,
        "tie": tie,
        "columns": list(range(1, len(rows[0]))),
    }
    verdict = train(rows, rounds=1, **fixed).verdict
    if verdict.kind == "unfinished":
        assert verdict.line[0] == -threshold
        assert train(rows, weights=verdict.line[1:], **fixed).updates == [0]
    elif verdict.kind == "threshold":
        assert separable(rows) and train(rows, rate="1/7", rounds=50, **fixed).outcome != "trained"


@pytest.mark.parametrize(
    ("data", "settings", "kind"),
    [
        ("xor", {}, "inseparable"),
        ("nand", {"rule": "classic"}, "threshold"),
        ("and", {"rule": "fixed", "threshold": "0.2", "rate": "0.5"}, "unfinished"),
        ("and", {"rounds": 2}, "unfinished"),
        ("ring", {}, "inseparable"),
        ("clouds", {"rule": "adaline", "rate": "0.9"}, "diverged"),
    ],
)
def test_the_first_offer_mends_the_run(data, settings, kind):
    run = train(data, **settings)
    assert run.verdict.kind == kind
    changes = run.remedies[0]
    assert train(data, **settings | changes).outcome == "trained"


def test_xor_is_refuted_by_four_inequalities():
    text = train("xor").export("text")
    assert "(1, 1) → 0 needs w1 + w2 + b < 0" in text
    assert "w1 + w2 + 2·b ≥ 0, but also w1 + w2 + 2·b < 0" in text


def test_nand_under_a_fixed_threshold_is_refuted_at_the_origin():
    assert "(0, 0) → 1 needs 0 ≥ 0.5" in train("nand", rule="fixed", threshold="0.5").export("text")


def test_the_pocket_is_the_best_of_all_steps():
    run = train("outlier")
    rows = np.array([run.data.row(i) for i in range(41)])
    wrong = [sum((rows.dot(step.after) >= Fraction(0)) != run.data.targets) for step in run.steps()]
    pocket = run.verdict.pocket
    assert (pocket.errors, pocket.step) == (min(wrong), wrong.index(min(wrong)) + 1)


def test_a_proof_that_runs_out_of_work_is_undecided():
    verdict = finish(judge(train("xor"), work=0))
    assert (verdict.kind, verdict.separable) == ("undecided", None)


@pytest.mark.parametrize("data", ["ring", "outlier", "01101001", "xor"])
def test_only_remedies_that_work_are_offered(data):
    remedies = train(data).remedies
    assert ({"extra": "product"} in remedies) == (data == "xor")
    for changes in remedies:
        is_partial = changes in ({"keep": "pocket"}, {"order": "shuffled"})
        assert train(data, **changes).errors < (train(data).errors if is_partial else 1)


@pytest.mark.parametrize(("data", "is_offered"), [("xor", True), ("moons", False)])
def test_another_seed_is_offered_only_if_it_leaves_the_points_alone(data, is_offered):
    more = {"size": 10, "rounds": 60} if data == "moons" else {}
    runs = [train(data, rule="network", hidden=2, rate=20, seed=n, **more) for n in range(12)]
    assert any(not run.is_trained for run in runs)
    assert any("seed" in each for run in runs for each in run.remedies) == is_offered


def test_the_best_weights_are_offered_only_if_they_draw_a_line():
    def titles(run):
        return [offer.title for offer in offers(explain(run), run.verdict, [])]

    assert titles(train("xor")) == titles(train("and", rule="fixed", threshold=0.2, rate=0.5)) == []
    assert titles(train("line", rounds=2)) == ["Show the best weights seen"]


def test_a_run_that_ends_with_every_row_right_says_so():
    text = train("and", rounds=5).export("text")
    assert "Every row is right" in text and "Not trained" not in text and "works" not in text


@pytest.mark.parametrize("learn", ["yes", "no"])
def test_the_bound_is_the_square_of_r_over_gamma(learn):
    rows = np.array([[3, 3, 1], [4, 3, 1], [-1, 0.5, -1]])
    theorem = train(rows, rule="sklearn", learn=learn).verdict.theorem
    x = np.column_stack([rows[:, :2], np.ones(3) * (learn == "yes")]) * rows[:, 2:]
    shortest = minimize(lambda w: w @ w, [1, 1, 0], constraints=LinearConstraint(x, lb=1))
    assert theorem.radius == pytest.approx(np.linalg.norm(x, axis=1).max())
    assert theorem.margin == pytest.approx(shortest.fun**-0.5, rel=1e-4)
    assert theorem.updates == int((theorem.radius / theorem.margin) ** 2 + 1e-9)


@pytest.mark.parametrize(("rows", "inputs"), [(1000, 100), (400, 70), (150, 100)])
def test_wide_noisy_data_is_proved(rows, inputs):
    source = np.random.default_rng(rows)
    X, y = source.normal(size=(rows, inputs)), source.random(rows) < 0.5
    verdict = Perceptron(rounds=1).fit(X, y).run_.verdict
    assert verdict.separable == separable(np.column_stack([X, y]))
    if verdict.conflict:
        signed = np.column_stack([np.ones(rows), X]) * np.where(y, 1, -1)[:, None]
        total = sum(signed[row] * times for row, times in verdict.conflict.items())
        assert verdict.is_rounded and abs(total).max() < 1e-9 * max(verdict.conflict.values())
