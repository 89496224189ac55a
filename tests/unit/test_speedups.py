"""Every speed-up gives what the plain loop gives."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron import Perceptron, train
from perceptron.core.model import Model
from perceptron.core.speedups import Speedups
from perceptron.core.trainer import Trainer, trainer_for
from perceptron.core.training import train_on
from perceptron.core.trial import trial_of
from perceptron.fast.decimals import shortest_decimals, widened
from perceptron.fast.lone_unit import LoneUnit
from perceptron.fast.matrices import ArrayScoring
from perceptron.fast.seeds import train_at_once
from perceptron.jobs import finish
from perceptron.learners.perceptron import Perceptron as Unit
from tests.opening import rows_of
from tests.oracles import by_hand, cloud

SETTINGS = [
    *(
        {"tie": tie, "learn": learn}
        for tie in ("positive", "negative", "mistake")
        for learn in ("yes", "no")
    ),
    *({"rule": rule} for rule in ("sklearn", "classic", "deadband", "hebb", "multiclass")),
    {"margin": "0.3", "rate": "0.1"},
    {"rule": "sklearn", "numbers": "float64"},
    {"rule": "multiclass", "learn": "no"},
    {"batch": "yes", "keep": "pocket"},
    {"order": "shuffled", "updates": 90, "keep": "average"},
    {"order": "random-mistake"},
    {"rule": "multiclass", "order": "random-mistake"},
]


def table(seed, rows, inputs, style, classes=2):
    """Tenths make many ties; full floats make long exact numbers."""
    source = np.random.default_rng(seed)
    x = source.normal(size=(rows, inputs))
    y = (x[:, 0] * 2 + source.normal(size=rows)).astype(int) % classes
    y[:classes] = range(classes)
    x = {"tenths": (x / 3).round(1), "whole": x.round(), "full": x}[style]
    return [[*row, label] for row, label in zip(x.tolist(), y.tolist())]


def record(run):
    history = [(each.weights, each.updates, each.errors, each.loss) for each in run.history]
    return (
        history,
        run.mistakes,
        run.kept,
        run.outcome,
        run.start_score,
        run.weights_at(min(77, run.last_step)),
    )


@pytest.mark.parametrize("more", SETTINGS, ids=str)
@settings(max_examples=6)
@given(st.integers(0, 999), st.sampled_from([2, 25]), st.sampled_from(["tenths", "whole", "full"]))
def test_results_are_the_same_with_and_without_numpy(more, seed, inputs, style):
    rows = table(seed, 230, inputs, style, 3 if more.get("rule") == "multiclass" else 2)
    quick = train(rows, rounds=3, **more)
    assert type(quick.history[0].trainer) is not Trainer
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("perceptron.fast.is_there", lambda: False)
        plain = record(train(rows, rounds=3, **more))
    assert record(quick) == plain


@pytest.mark.parametrize(
    "more",
    [
        {"rule": "adaline", "labels": "binary", "rate": "0.01", "keep": "pocket"},
        {"rule": "adaline", "targets": "numbers", "rate": "0.001", "batch": "mean"},
        {"rule": "sigmoid", "output": "tanh", "learn": "no", "momentum": 0.5, "rate": 0.05},
        {"rule": "network", "hidden": "9,5", "deltas": "updated", "order": "shuffled", "rate": 1},
        {"rule": "network", "activation": "relu", "output": "softmax", "batch": 7, "updates": 40},
        {"rule": "network", "targets": "numbers", "keep": "average", "test": 0.1, "rate": 1},
    ],
    ids=str,
)
@pytest.mark.parametrize("inputs", [2, 25])
def test_gradients_agree_to_rounding_and_a_replay_is_its_run(more, inputs):
    rows = table(inputs, 300, inputs, "full")
    quick = train(rows, rounds=2, **more)
    assert isinstance(quick.history[0].trainer, ArrayScoring)
    assert list(quick.steps())[-1].after == quick.history[-1].weights
    assert sum(step.loss for step in quick.steps() if step.round == 1) == pytest.approx(
        quick.loss[0]
    )
    if not quick.rule.in_batches:  # The last step of a round is given the run's own weights.
        assert list(quick.steps())[len(quick.data) - 2].after == quick.weights_at(
            len(quick.data) - 1
        )
    plain = finish(train_on(replace(quick.data, speedups=Speedups()), quick.rule))
    assert type(plain.history[0].trainer) is Trainer
    for name in ("end", "loss", "errors", "mse", "start_score"):
        assert getattr(quick, name) == pytest.approx(getattr(plain, name), abs=1e-9), name
    assert next(quick.steps(9, 9)).trace[0].deltas == pytest.approx(
        next(plain.steps(9, 9)).trace[0].deltas
    )


@pytest.mark.parametrize("rule", ["sklearn", "deadband"])
@pytest.mark.parametrize(
    ("more", "kind"), [({}, "Summing"), ({"numbers": "float64"}, "Skipping")], ids=str
)
def test_floats_skip_no_right_row_that_is_within_the_margin(rule, more, kind):
    rows = cloud(230, 2, 0)
    run = train(rows, rule=rule, margin=3, rounds=2, **more)
    assert type(run.history[0].trainer).__name__ == kind
    steps = by_hand(rows, [0, 0, 0], 1, 2, low=-1, tie=None, margin=3, times_target=True)
    assert run.end == pytest.approx(steps[-1][1])
    wrong = [
        net * (2 * row[-1] - 1) <= 0 for (net, _weights), row in zip(steps, rows * 2, strict=True)
    ]
    assert sum(run.mistakes) > 2 * sum(wrong)  # Most updates are for the margin alone.


def test_a_row_within_a_dead_band_counts_as_wrong_at_any_size():
    run = train(cloud(230, 2, 0), rule="deadband", margin=3, rounds=1)
    clearances = [(2 * t - 1) * np.dot(run.end, [1, *x]) for *x, t in rows_of(run)]
    assert (
        run.errors == sum(each <= 3 for each in clearances) > sum(each <= 0 for each in clearances)
    )


def test_arrays_change_the_class_at_a_half_for_labels_0_and_1():
    run = train("moons", size=300, rule="adaline", labels="binary", rounds=5)
    rows = np.array(rows_of(run), dtype=float)
    assert run.errors == ((rows[:, :2] @ run.weights + run.bias >= 0.5) != rows[:, 2]).sum()


@pytest.mark.parametrize("more", [*SETTINGS, {"rule": "adaline"}, {"rule": "sigmoid"}], ids=str)
def test_a_lone_unit_gives_the_plain_loops_numbers(more):
    quick = train(table(3, 20, 2, "tenths"), rounds=4, **more)
    plain = finish(train_on(replace(quick.data, speedups=Speedups()), quick.rule))
    assert record(quick) == record(plain)


@pytest.mark.parametrize("rule", ["standard", "hebb", "multiclass"])
def test_a_setting_that_no_speed_up_lists_falls_back_to_the_plain_loop(rule):
    run = train(table(1, 300, 2, "whole"), rule=rule, rounds=1, start="random")
    varied = replace(run.rule, momentum=Fraction(1))  # Which no such rule takes today.
    trainer = trainer_for(run.data, varied, run.start, run.history[0].rate)
    assert type(trainer) is LoneUnit and not trainer.is_lone
    assert type(run.history[0].trainer) is not LoneUnit
    assert finish(train_at_once(Model(varied, run.data), range(20))) == {}


@pytest.mark.parametrize(("rule", "classes"), [("standard", 2), ("multiclass", 3)])
def test_a_rule_that_is_edited_is_followed_at_any_size(monkeypatch, rule, classes):
    usual = Unit.changes
    monkeypatch.setattr(
        Unit, "changes", lambda self, delta, x, rate: usual(self, delta, x, 3 * rate)
    )
    rows = table(1, 300, 2, "full", classes)
    edited = train(rows, rule=rule, rounds=2)
    assert list(edited.steps())[-2].after == edited.weights_at(599)
    monkeypatch.undo()
    assert edited.end == train(rows, rule=rule, rounds=2, rate=3).end


@pytest.mark.parametrize(
    "more",
    [*SETTINGS[:8], *SETTINGS[11:13], {"stop": "correct", "test": 0.2}, {"decay": "0.5"}],
    ids=str,
)
@settings(max_examples=6)
@given(
    st.integers(0, 999), st.sampled_from([4, 7, 30]), st.sampled_from(["tenths", "whole", "full"])
)
def test_seeds_at_once_end_as_they_do_one_by_one(more, seed, rows, style):
    run = train(table(seed, rows, 2, style), start="random", rounds=40, **more)
    for each, trial in finish(train_at_once(run.model, range(1, 15))).items():
        assert trial == trial_of(finish(train_on(run.data, replace(run.rule, seed=each))))


@pytest.mark.parametrize("style", ["tenths", "full"])
def test_nearly_every_seed_is_settled_at_once(style):
    run = train(table(4, 40, 2, style), start="random", rounds=50)
    assert len(finish(train_at_once(run.model, range(100)))) > 95


@given(
    st.lists(
        st.floats(0, 1e18) | st.floats(0, 9) | st.integers(0, 99).map(lambda n: n / 8), min_size=1
    )
)
def test_decimals_found_at_once_are_those_that_repr_writes(floats):
    for value, digits, places, sure in zip(floats, *shortest_decimals(np.array(floats))):
        assert not sure or Fraction(int(digits), 10 ** int(places)) == Decimal(repr(value))


@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1))
def test_32_bit_floats_stand_for_the_decimals_that_they_print_as(floats):
    narrow = np.array(floats, dtype=np.float32)
    assert widened(narrow).tolist() == [float(str(each)) for each in narrow]


def test_an_array_trains_as_its_text_does():
    rows = np.array(table(2, 400, 5, "full"))
    assert Perceptron(rounds=4).fit(rows[:, :-1], rows[:, -1]).run_.end == train(rows, rounds=4).end


def test_a_wide_sigmoid_unit_has_the_plain_loops_cross_entropy():
    rows = [[(i * j) % 7 / 7 for j in range(1, 121)] + [i % 2] for i in range(300)]
    quick = train(rows, rule="sigmoid", loss="cross-entropy", rate=0.05, rounds=2)
    assert type(quick.history[0].trainer).__name__ == "MatrixTrainer"
    plain = finish(train_on(replace(quick.data, speedups=Speedups()), quick.rule))
    assert quick.loss == pytest.approx(plain.loss)
