"""Rows that are taken together give what the plain loop gives, and replay as they were run."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron import train
from perceptron.core import kept
from perceptron.core.speedups import Speedups
from perceptron.core.training import train_on
from perceptron.jobs import finish
from tests.unit.test_speedups import record, table

BLOCKS = [
    {"rule": "adaline", "rate": "0.02"},
    {"rule": "adaline", "rate": "0.3"},  # Too large a rate to solve for.
    {"rule": "adaline", "rate": "0.01", "loss": "full-squared", "learn": "no", "bias": "0.3"},
    {"rule": "adaline", "rate": "0.01", "order": "shuffled", "updates": 1500},
    {"rule": "adaline", "rate": "0.01", "order": "shuffled"},
    {"rule": "sigmoid", "output": "tanh", "rate": "0.1"},
    {"rule": "sigmoid", "loss": "cross-entropy", "rate": "0.1", "keep": "average"},
]
BATCHES = [
    {"rule": "adaline", "batch": "mean", "rate": "0.1", "momentum": "0.5"},
    {"rule": "adaline", "batch": "yes", "rate": "0.0001", "learn": "no", "bias": "0.3"},
    {"rule": "sigmoid", "batch": 50, "loss": "cross-entropy", "penalty": "0.1", "updates": 30},
    {"rule": "softmax", "batch": 300, "order": "shuffled", "keep": "average"},
    {"rule": "network", "hidden": "6,5", "batch": 32, "activation": "relu", "output": "softmax"},
    {"rule": "network", "batch": 7, "activation": "tanh", "momentum": "0.9"},
    {"rule": "network", "hidden": "40", "rate": "0.05", "momentum": "0.2", "updates": 1150},
    {"rule": "adaline", "batch": 50, "rate": "0.001", "learn": "no", "bias": "0.3"},
]
CASES = [
    *(("BlockTrainer", each) for each in BLOCKS),
    *(("BatchTrainer", each) for each in BATCHES),
]


def without_speedups(run):
    return finish(train_on(replace(run.data, speedups=Speedups()), run.rule))


def trained(more, rows=1100):
    return train(table(5, rows, 3, "full", 3 if more["rule"] == "softmax" else 2), rounds=2, **more)


@pytest.mark.parametrize(("kind", "more"), CASES, ids=str)
def test_rows_taken_together_give_the_plain_loops_run(kind, more):
    quick = trained(more)
    plain = without_speedups(quick)
    assert type(quick.history[0].trainer).__name__ == kind
    for name in ("end", "loss", "errors", "updates", "mistakes", "last_step"):
        assert getattr(quick, name) == pytest.approx(getattr(plain, name), rel=1e-8), name
    assert quick.weights_at(1070) == pytest.approx(plain.weights_at(1070), rel=1e-8)
    assert quick.update_steps(1) == plain.update_steps(1)
    assert pickle.loads(pickle.dumps(quick)).weights_at(1090) == quick.weights_at(1090)


@pytest.mark.parametrize("more", [BLOCKS[0], BLOCKS[5], *BATCHES[2:5]], ids=str)
def test_a_step_has_the_same_weights_however_it_is_reached(more):
    run = trained(more)
    steps = list(run.steps(1, 1100))
    assert [each.before for each in steps[1:]] == [each.after for each in steps[:-1]]
    for number in (1100, 1025, 1024, 3, 513, 512, 500, 1099, 1023):
        assert run.weights_at(number) == steps[number - 1].after
        assert next(run.steps(number, number)) == steps[number - 1]
    changes = {n: trainer.weights(memory) for n, trainer, memory in run.changes() if n <= 1100}
    assert changes == {each.number: each.after for each in steps if each.update}


@pytest.mark.parametrize("more", [{"rate": 5}, {"rate": 500, "batch": 20}], ids=str)
def test_a_run_that_diverges_stops_where_the_plain_loop_does(more):
    quick = trained({"rule": "adaline", **more})
    plain = without_speedups(quick)
    assert (quick.outcome, quick.last_step) == ("diverged", plain.last_step)
    assert quick.end == pytest.approx(plain.end, rel=1e-6)


@pytest.mark.parametrize("order", ["shuffled", "random-mistake"])
def test_each_visit_of_a_round_that_is_cut_short_is_counted_for_its_row(order):
    run = train("and", rule="adaline", order=order, updates=6)
    rows = [step.row for step in run.steps()]
    assert list(run.mistakes) == [rows.count(row) for row in range(4)]


@settings(max_examples=15)
@given(st.integers(0, 999), st.sampled_from(["tenths", "whole", "full"]), st.booleans())
def test_few_classes_give_the_plain_loops_run(seed, style, is_shuffled):
    order = "shuffled" if is_shuffled else "given"
    quick = train(table(seed, 30, 2, style, 3), rule="multiclass", rounds=4, order=order)
    assert type(quick.history[0].trainer).__name__ == "FewClasses"
    assert record(quick) == record(without_speedups(quick))


def wrong_rows(run, weights):
    rows = np.array([run.data.floats(row) for row in range(len(run.data))])
    return int(((rows @ weights >= 0) != np.array(run.data.targets)).sum())


@pytest.mark.parametrize(("spare", "among"), [(0, "updates"), (-1, "rounds")])
def test_the_pocket_of_a_large_descent_is_of_the_ends_of_rounds(monkeypatch, spare, among):
    monkeypatch.setattr(kept, "POCKET_WORK", 120 * 40 * 3 + spare)
    rows = table(2, 40, 2, "tenths")
    run = train(rows, rule="adaline", rate="0.3", rounds=3, keep="pocket", start="random")
    steps = range(0, 121, 1 if among == "updates" else 40)
    best = min(steps, key=lambda step: wrong_rows(run, run.weights_at(step)))
    assert (run.kept.step, run.end) == (best, run.weights_at(best))
    assert (best % 40 == 0) == (among == "rounds")
    assert f'"pocket_among": "{among}"' in run.export("json")
    assert ("only the start and the ends of rounds" in run.export("text")) == (among == "rounds")
    names = {}
    exec(run.export("python"), names)
    assert names["w"] == pytest.approx(run.end)


def test_the_best_end_of_a_round_may_be_that_of_one_cut_short(monkeypatch):
    monkeypatch.setattr(kept, "POCKET_WORK", 0)
    run = train("sine", rule="adaline", rate="0.001", batch=5, updates=3, keep="pocket")
    assert run.kept.step == run.last_step == 15
    assert "The last weights are the best, and are kept." in run.export("text")


def test_a_perceptrons_pocket_sees_every_update_at_any_size(monkeypatch):
    usual = train("outlier", keep="pocket", rounds=5)
    monkeypatch.setattr(kept, "POCKET_WORK", 0)
    assert train("outlier", keep="pocket", rounds=5).kept == usual.kept
