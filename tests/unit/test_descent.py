"""A gradient run is judged by its loss."""

import json
import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from perceptron import train
from perceptron.proof.verdict import without_proof
from perceptron.views.figures.chart import Chart
from tests.claims import Facts
from tests.labs import Lab

LOGISTIC = {"rule": "sigmoid", "loss": "cross-entropy", "batch": "mean"}


def exam_marks():
    """Two marks from 30 to 100, and who passed. No line parts them."""
    source = np.random.default_rng(1)
    marks = source.uniform(30, 100, (60, 2)).round(1)
    passed = marks.sum(axis=1) + source.normal(0, 15, 60) > 130
    return np.column_stack([marks, passed])


def test_a_plateau_is_not_taught_as_a_minimum():
    runs = [train("xor", rule="network", hidden=2, rate=0.2, seed=seed) for seed in range(4)]
    levelled = [run for run in runs if run.verdict.kind == "levelled"]
    assert any({"rounds": "4000"} in run.remedies for run in levelled)
    for run in levelled:
        text = run.export()
        assert "only a plateau" in text and "stuck" not in text and "Not trained" not in text
        if train(run.link, rounds=4000).errors == 0:
            assert "A trial of 4,000 rounds got every row right." in text
        else:
            assert "Tried, without success: rounds=4000" in text


@pytest.mark.parametrize(
    ("start", "is_named"),
    [
        ({"start": "zero"}, True),
        ({"weights": "1,1,0;1,1,0;0.5,0.5,0"}, True),
        ({"weights": "1,1,0;1,1,0;0.5,-0.5,0", "rounds": 20}, False),  # The outputs part them.
        ({"start": "zero", "hidden": 1}, False),
        ({"rounds": 20}, False),
    ],
)
def test_symmetry_is_named_where_it_holds(start, is_named):
    run = train("xor", rule="network", **start)
    assert run.errors and ("symmetry" in run.export()) == is_named
    assert not is_named or run.remedies[0]["start"] == "random"


def test_raschkas_example_diverges_and_his_smaller_rate_is_offered():
    run = train("iris", rule="adaline", batch=True, rate=0.01, rounds=10)
    text = run.export()
    assert run.outcome == run.verdict.kind == "diverged"
    assert "50 in round 1 and 7.813e+28 in round 10" in text and "line exists" not in text
    assert "Try rate 0.0001 (the loss falls, 45 wrong)" in text
    assert run.remedies == [{"rate": "0.0001"}, {"scale": "standard"}]


def test_a_loss_that_climbs_is_diverging_long_before_it_is_huge():
    kinds = [
        train("and", rule="adaline", batch=True, rate=0.35, rounds=rounds).verdict.kind
        for rounds in (5, 25)
    ]
    assert kinds == ["rising", "diverged"]


def test_a_loss_that_rises_from_a_nearly_perfect_start_has_not_diverged():
    rows = [[1, 1.5], [2, 3.5]]
    run = train(rows, rule="adaline", weights=2, bias="-0.500001", batch=True, rate=0.35, rounds=9)
    assert run.loss[-1] > 100 * run.loss[0] and run.verdict.kind == "rising"


@pytest.mark.parametrize(
    "more",
    [
        {"rate": 5},
        {"rate": 5, "batch": True},
        {"rate": 1, "momentum": 1},
        {"rate": 50, "rule": "network", "activation": "tanh", "output": "linear"},
    ],
)
def test_every_diverging_run_has_a_remedy(more):
    rows = [[1200, 3000, 1], [800, 4500, 0], [2500, 900, 1], [300, 7000, 0]]
    run = train(rows, **{"rule": "adaline"} | more)
    assert run.verdict.kind == "diverged" and run.remedies
    for changes in run.remedies:
        loss = train(run.link, **changes).loss
        assert loss[-1] < loss[0]


def test_a_run_too_long_to_try_again_is_offered_with_the_rounds_that_were_tried(monkeypatch):
    monkeypatch.setattr("perceptron.lab.remedies.TRIAL_WORK", 20_000)
    run = train("clouds", rule="adaline", rate=0.9, rounds=100_000)
    assert run.remedies == [{"rate": "0.09", "rounds": "100"}]
    assert "Try rate 0.09 (rounds=100): --rate 0.09 --rounds 100" in run.export()


def test_logistic_regression_converges_and_gives_its_weights_in_the_original_units():
    rows = exam_marks()
    run = train(rows, **LOGISTIC, scale="standard", rate=5, rounds=300)
    best = LogisticRegression(C=1e12, tol=1e-10, max_iter=1000).fit(rows[:, :2], rows[:, 2])
    text, unscaled = run.export(), json.loads(run.export("json"))["unscaled"]
    assert f"Finished.\n\nConverged: {60 - run.errors} of 60 rows right." in text
    assert "No line gets every row right." in text and "original units" in text
    assert unscaled["weights"] == pytest.approx(best.coef_[0], rel=1e-3)
    assert unscaled["bias"] == pytest.approx(best.intercept_[0], rel=1e-3)


def test_a_network_is_unscaled_in_its_first_layer_only():
    rows = exam_marks()
    scaled = train(rows, rule="network", scale="standard", rounds=3)
    units = json.loads(scaled.export("json"))["unscaled"]["units"]
    again = train(rows, rule="network", weights=units, rounds=1)
    assert next(again.steps()).net == pytest.approx(
        scaled.model.forward(scaled.end, scaled.row_for(rows[0, :2]))[-1].nets[0]
    )


@pytest.mark.parametrize("size", [1, 1000, 10**6])
def test_a_long_valley_is_not_taken_for_convergence(size):
    """With large inputs the bias hardly moves, and the loss is level far above its least."""
    rows = [[size * (100 + x), 3 * x + 0.5 + x % 2] for x in range(8)]
    run = train(rows, rule="adaline", batch="mean", rounds=200)
    assert run.verdict.kind != "converged" and "less than half of that" in run.export()


@pytest.mark.parametrize("batch", ["yes", "mean"])
def test_convergence_counts_the_penalty(batch):
    more = {"batch": batch, "rate": 0.05 if batch == "yes" else 1, "penalty": 0.5}
    run = train(exam_marks(), **LOGISTIC | more, scale="standard", rounds=150)
    own, least = Facts(run).own_and_least_loss()
    assert run.verdict.kind == "converged" and own == pytest.approx(least)
    assert run.verdict.descent.lowest == pytest.approx(least)


def test_convergence_is_within_a_thousandth_and_no_more():
    kinds = set()
    for rounds in (10, 20, 30, 45, 70):
        run = train(exam_marks(), **LOGISTIC, scale="standard", rate=3, rounds=rounds)
        own, least = Facts(run).own_and_least_loss()
        assert (run.verdict.kind == "converged") == (own <= 1.001 * least)
        kinds.add(run.verdict.kind)
    assert {"improving", "converged"} <= kinds


def test_a_saturated_sigmoid_is_not_said_to_have_converged():
    run = train(exam_marks(), rule="sigmoid", weights="1,1", rounds=20)
    assert run.verdict.kind == "levelled" and run.remedies[0] == {"scale": "standard"}


def test_a_loss_that_jumps_about_is_said_to():
    assert train(exam_marks(), **LOGISTIC | {"batch": "no"}).verdict.kind == "unsteady"


def test_a_one_step_exercise_is_no_failure():
    run = train(book="mazur")
    text = run.export()
    assert run.verdict.kind == "stopped" and run.attempts == [] and "Not trained" not in text
    assert "have a loss of 0.2984, and the last of 0.291." in text
    text = train("xor", rule="network", updates=1).export()
    assert "After 1 update: " in text and "Not trained" not in text


def test_one_round_that_blows_up_is_not_passed_over():
    run = train("iris", rule="adaline", rate=0.05, rounds=1, order="shuffled", batch=True)
    assert run.verdict.kind == "rising" and run.remedies


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        ("#data=xor", "undecided"),
        ("#data=and", "trained"),
        ("#data=or&keep=average", "averaged"),
        ("#data=xor&rule=network&rate=0.35&hidden=2", "improving"),
        ("#data=clouds&rule=adaline&rate=0.9", "diverged"),
    ],
)
def test_a_verdict_that_is_cancelled_says_what_the_record_shows(link, kind):
    verdict = without_proof(train(link))
    assert (verdict.kind, verdict.separable) == (kind, None)


def test_one_round_is_rising_once_the_loss_has_doubled():
    runs = [train("and", rule="adaline", batch=True, rate=rate, rounds=1) for rate in (0.8, 1.5)]
    assert [run.verdict.kind for run in runs] == ["stopped", "rising"]
    assert all(after > before for before, after in (r.verdict.descent.first_and_last for r in runs))


def test_targets_far_from_0_do_not_make_a_loss_look_like_nothing():
    rows = [[x / 10, 100_000 + x / 2] for x in range(-5, 6)]
    kinds = [
        train(rows, rule="adaline", batch=True, rate=0.09, rounds=n).verdict.kind for n in (4, 300)
    ]
    assert kinds == ["improving", "converged"]


@pytest.mark.parametrize("rounds", range(3, 9))
def test_a_loss_that_leaps_about_is_not_improving(rounds):
    run = train("iris", **LOGISTIC | {"batch": True}, rate=10, rounds=rounds)
    assert run.is_trained or run.verdict.kind in ("unsteady", "rising", "diverged")


def test_a_last_update_that_undoes_the_trend_is_noticed():
    runs = [train("xor", rule="network", batch=True, rate=20, rounds=2, seed=n) for n in range(20)]
    turned = [run for run in runs if run.loss[1] < run.loss[0] < Facts(run).loss(run.end)]
    assert turned and all(run.verdict.kind == "unsteady" for run in turned)


def test_a_short_run_that_hardly_rises_is_level_and_one_that_hardly_falls_is_improving():
    assert train("xor", rule="adaline", rate=0.1, rounds=3).verdict.kind == "levelled"
    assert train("and", rule="adaline", rate=0.0001, rounds=3).verdict.kind == "improving"


def test_lines_after_the_original_units_say_that_they_are_scaled():
    text = train("iris", rule="adaline", scale="standard", rounds=15).export()
    assert text.splitlines()[-1].endswith(", for the scaled inputs.")


def test_the_loss_of_moving_weights_is_told_from_that_of_still_ones():
    run = train("iris", rule="softmax", rate=0.1, rounds=20)
    still = Facts(run).loss(run.end)
    assert still > 10 * run.loss[-1] and f"and the last of {still:.4g}." in run.export()
    assert "Over round 20, row by row:" in Chart(run).svg(run.last_step)
    assert {"order": "shuffled"} in run.remedies


def test_a_round_that_is_cut_short_is_no_fall_in_the_loss():
    run = train("xor", rule="network", hidden=2, rate=0.1, updates=1597)
    assert f"Over round 399, row by row: loss: {run.loss[-2]:.4g}." in Chart(run).svg(1597)
    assert run.export("log").count("Partial loss") == 1
    assert {"rounds": "4000", "updates": ""} in run.remedies
    assert "No round has ended" in Chart(train("xor", rule="network", updates=1)).svg(1)


def test_a_rate_that_is_far_too_small_is_no_plateau():
    run = train("and", rule="adaline", rate=0.00001)
    assert run.verdict.kind == "improving" and {"rate": "0.01"} in run.remedies


def test_a_remedy_lowers_the_loss_and_may_only_converge():
    run = train(exam_marks(), **LOGISTIC | {"batch": "no"}, scale="standard", rate=0.3)
    [tried] = [train(run.link, **each) for each in run.remedies if "rate" in each]
    assert tried.verdict.kind == "converged" and "(converges, " in run.export()
    assert Facts(tried).loss(tried.end) < Facts(run).loss(run.end)


def test_tiny_inputs_get_an_offer_of_scaling():
    rows = [[x / 10**5, x + 0.5] for x in range(8)]
    assert train(rows, rule="adaline", batch="mean", rate=0.5).remedies[0] == {"scale": "standard"}


def test_fewer_wrong_rows_at_a_higher_loss_are_no_remedy():
    run = train("moons", rule="sigmoid", loss="cross-entropy", size=24, seed=0, rate=1, rounds=30)
    lucky = train(run.link, rate=10)
    assert lucky.errors <= 0.75 * run.errors and Facts(lucky).loss(lucky.end) > Facts(run).loss(
        run.end
    )
    assert {"rate": "10"} in [each.changes for each in run.attempts if not each.is_remedy]


def test_a_loss_that_only_passes_through_0_has_not_converged():
    run = train([[1, 1.5]], rule="adaline", rate=0.5, rounds=2, momentum=0.9)
    assert run.loss[-1] == 0 and run.verdict.kind == "unsteady"


def test_a_slope_that_is_tiny_beside_its_weight_is_still_followed():
    rows = [[1.6e-19 * i, i + 0.5] for i in range(1, 5)]
    run = train(rows, rule="adaline", start="random", rate=0.1, batch=True)
    assert run.verdict.descent.can_be_halved and {"scale": "standard"} in run.remedies


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        (
            "data=and&rule=adaline&rounds=2&rate=1&order=shuffled",
            "unsteady",
        ),  # Worse than the start.
        ("data=and&rule=sigmoid&loss=cross-entropy&rate=2&rounds=4&batch=yes", "unsteady"),
        (
            "data=and&rule=adaline&penalty=5&weights=1,1&threshold=1&batch=yes&rounds=20",
            "improving",
        ),
    ],
)
def test_the_last_weights_have_a_say_in_the_trend(link, kind):
    run = train(f"#{link}")
    assert run.verdict.kind == kind and "Held still" in run.export()


def test_an_error_that_is_not_halved_is_no_remedy():
    run = train("sine", rule="network", rate=0.001, rounds=2, size=20)
    assert any(each.score < run.mse for each in run.attempts) and not run.remedies


def test_scaling_that_mends_most_rows_is_offered_before_its_loss_is_lower():
    run = train(exam_marks(), **LOGISTIC, rate=0.0005, rounds=100)
    assert {"scale": "standard"} in run.remedies


def test_a_rate_that_does_nothing_is_no_remedy():
    run = train("01101001", rule="adaline", rate=0.3, rounds=1)
    assert run.verdict.kind == "rising" and not run.remedies and len(run.attempts) < 6


def test_a_run_that_has_converged_is_not_offered_convergence():
    run = train("outlier", rule="softmax", penalty=0.5, rounds=60)
    assert run.verdict.kind == "converged" and not run.remedies


def test_a_small_change_in_the_loss_is_given_with_the_digits_that_show_it():
    text = train("and", rule="adaline", rate="0.000002", rounds=4).export()
    last, earlier = re.search(r"and (\S+) in round 4.\nIn round 3 it was (\S+)\.", text).groups()
    assert float(last) < float(earlier)


def test_the_page_folds_a_trends_figures_away_but_not_its_caution():
    verdict = Lab("#data=xor&rule=network&hidden=2&rate=0.1&rounds=100").drawn()["verdict"]
    shown, folded = verdict.split("<details")
    assert "only a plateau" in shown and "Summed" not in shown and "Summed" in folded
