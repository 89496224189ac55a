"""One fact reads the same in the verdict, the log, the plot, JSON and Many starts."""

import json
import re

import pytest

from perceptron import train
from perceptron.core.trial import Trial
from perceptron.jobs import finish
from perceptron.lab.starts import try_seeds
from perceptron.lab.state import editing, experiments, navigation
from perceptron.views.figures.geometry import Frame
from perceptron.views.figures.regions import Plane
from perceptron.views.text.starts import histograms
from tests.claims import Facts
from tests.labs import Lab


def starts_of(link, count):
    setup = train(link).setup
    return finish(try_seeds(setup, count))


def test_an_average_that_is_wrong_is_neither_trained_nor_unfinished():
    text = train("or", keep="average").export()
    assert "[Kept: average]\tError: 1\n\nNot trained." in text and "did not finish" not in text
    assert "The last weights are right, but their average is not." in text


def test_a_diverged_run_is_never_trained_even_with_every_row_right():
    run = train([[1, 1], [-1, 0]], rule="adaline", rate=3, batch=True, rounds=11)
    assert run.errors == 0 and not run.is_trained
    assert not re.search("Trained|is right", run.export())
    assert not starts_of(run.link, 5).trained


def test_with_a_pocket_each_figure_says_whose_it_is_and_the_plot_shows_the_kept():
    run, last = train("outlier", keep="pocket"), train("outlier")
    assert run.errors < last.errors
    assert f"The last weights have {last.errors} of 41 rows wrong." in run.export()
    assert f"are kept, and have {run.errors} of 41 rows wrong." in run.export()
    assert f": {run.errors} wrong." in run.export("svg") and "best weights" in run.export("svg")
    assert "last weights" in run.export("svg")
    earlier = run.last_step - 1
    assert run.export("svg", step=earlier) == last.export("svg", step=earlier)


def test_a_fitted_curve_is_the_kept_one():
    rows = [[1, 1.5], [2, 3], [3, 4.5]]
    run = train(rows, rule="adaline", keep="average", rounds=3)
    [weight] = run.weights
    assert f"{weight:.6g}" in run.export("svg") and "the average weights" in run.export("svg")


def test_the_best_of_the_rounds_ends_is_not_called_the_best_seen():
    run = train("spiral", rounds=80)
    pocket = train(run.link, keep="pocket")
    assert pocket.errors < run.verdict.pocket.errors < run.errors
    assert "Of the ends of rounds, the best" in run.export() and "seen" not in run.export()
    assert json.loads(run.export("json"))["pocket_among"] == "rounds"


def test_a_batch_is_one_update():
    run = train("and", batch=True, updates=3)
    assert run.updates == [1, 1, 1] and "stopped after 3 updates" in run.export()
    assert "after 5 updates in 6 rounds" in train("and", batch=True, updates=6).export()
    assert run.moved(0, "update", 1) == 4


@pytest.mark.parametrize(
    ("more", "kind"),
    [
        ({}, "threshold"),
        ({"weights": "0,0,3;0,0,0", "rounds": 1, "rate": 0.5}, "unfinished"),
        ({"weights": "0,0,0;0,0,3", "rounds": 1}, "threshold"),
    ],
)
def test_several_classes_are_judged_with_their_fixed_biases(more, kind):
    run = train("and", rule="multiclass", learn=False, **more)
    assert run.verdict.kind == kind
    if kind == "unfinished":
        assert run.verdict.line[::3] == (3, 0) and list(Facts(run).wrong(run.verdict.line)) == [0]


def test_json_has_the_threshold_that_the_screen_has():
    result = json.loads(train("and", threshold="0.5").export("json"))
    assert f"θ = {result['threshold']:g}." in train("and", threshold="0.5").export()
    assert result["threshold"] == -result["bias"] != 0


@pytest.mark.parametrize(("data", "rounds", "count"), [("and", 5, 40), ("iris", 4, 1000)])
def test_many_starts_counts_every_run_that_ends_right(data, rounds, count):
    link = f"#data={data}&start=random&rounds={rounds}"  # The larger goes through NumPy.
    trials = starts_of(link, count).trials[:40]
    runs = [train(link, seed=each.seed) for each in trials]
    assert [each.trained for each in trials] == [run.errors == 0 for run in runs]
    assert any(run.errors == 0 and run.outcome == "limit" for run in runs)


def test_many_starts_headings_name_what_is_compared_whichever_run_is_open():
    lab = Lab("#data=and&rule=classic")
    lab.do(navigation.open_tab, "starts")
    lab.do(experiments.run_starts)
    for _time in range(2):
        assert re.findall("<h3>(.*?)<", lab.drawn()["starts-tab"]) == ["Decay 0.5", "Decay 1"]
        lab.do(experiments.open_trial, 1, 7)
    assert lab.texts["decay"] == "1"


@pytest.mark.parametrize(
    ("link", "outlier"), [("#data=and", 1000), ("#data=sine&rule=adaline", 1e40)]
)
def test_one_outlier_does_not_flatten_the_histogram(link, outlier):
    values = [1 + seed % 9 for seed in range(99)] + [outlier]
    trials = [Trial(seed, True, n, n, 0, n, None) for seed, n in enumerate(values)]
    [bars] = histograms([starts_of(link, 2)._replace(trials=trials)], "rounds")
    assert sorted(each for bar in bars for each in bar.trials) == trials
    assert max(len(bar.trials) for bar in bars) <= (11 if outlier == 1000 else 55)
    last = [bar for bar in bars if bar.trials][-1]
    assert last.trials == trials[-1:] and last.title in ("13–1000", "< 2e+40")


def test_a_boundary_between_two_classes_is_drawn_once():
    run = train([[0, 0, 0], [1, 1, 1]], rule="multiclass")
    assert len(Plane(run, Frame(-1, -1, 3, 3)).regions(run.end).boundary) == 1


def test_by_hand_predicts_with_the_weights_in_the_plot():
    lab = Lab("#data=or&keep=average&show=hand")
    lab.do(navigation.type_probe, "1, 0")
    assert "so the output is 0." in lab.drawn()["hand"] and "average weights" in lab.drawn()["hand"]


@pytest.mark.parametrize(("limit", "done"), [("updates=1", "1 update"), ("rounds=1", "1 round")])
def test_a_perceptrons_one_step_exercise_is_no_failure(limit, done):
    assert f"<h2>After {done}: " in Lab(f"#data=and&{limit}").drawn()["verdict"]
    assert "Finished.\n\nAfter" in train(f"#data=and&{limit}").export()
    assert "Not trained.\n\nA line exists" in train("and", updates=5).export()


def test_a_verdict_says_when_it_is_not_of_the_form():
    lab = Lab("#data=and")
    assert "Earlier run" not in lab.drawn()["verdict"]
    lab.do(editing.set_setting, "rate", "fast")
    assert "Earlier run: Trained" in lab.drawn()["verdict"]


def test_a_line_that_leaves_the_test_rows_out_says_so():
    assert "for the training rows only" in train("xor", test=1, rounds=1).export()


def test_both_sides_of_a_comparison_have_the_same_starts(command):
    words = ["starts", "and", "--count", 20, "--versus", "order=shuffled", "--format", "json"]
    given, shuffled = json.loads(command(*words))
    assert shuffled == json.loads(command(*words, "--start", "random"))[1]
    assert len({each["threshold"] for each in given["trials"]}) > 1


def test_many_starts_of_a_gradient_method_counts_divergence_and_not_the_round_limit(command):
    text = command(
        "starts", "and", "--rule=adaline", "--rate=0.1", "--count=5", "--versus=rate=1.5"
    )
    assert "100.0% trained" in text and "took" not in text
    assert text.count("Runs that diverged") == text.count("Runs that diverged: 5.") == 1


@pytest.mark.parametrize("versus", ["threshold=3", "weights=2,2", "seed=3"])
def test_a_comparison_that_many_starts_would_erase_is_refused(versus, command):
    assert "the same runs" in command(
        "starts", "and", "--threshold=1", "--versus", versus, status=2
    )


def test_a_headline_says_when_its_figure_is_of_the_kept_weights():
    assert (
        "rows right, with the kept weights." in train("xor", rule="adaline", keep="pocket").export()
    )
