"""The course's other methods and ways to train, against books, scikit-learn and calculus."""

import inspect
import json
import statistics
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, SGDClassifier, SGDRegressor
from sklearn.preprocessing import StandardScaler

from perceptron import RULES, InputError, Rule, train
from perceptron.core.method import Method, Preset
from perceptron.jobs import finish
from perceptron.lab.books import books
from perceptron.lab.settings import SETTINGS
from perceptron.lab.starts import try_seeds
from perceptron.learners.layer import Layer
from perceptron.learners.perceptron import Perceptron as Unit
from perceptron.views.formats import file_name
from tests.labs import Lab
from tests.opening import assert_gives, cases, flat, rows_as_text, rows_of
from tests.oracles import cloud

pytestmark = pytest.mark.filterwarnings("ignore")
PLAIN = {"max_iter": 3, "tol": None, "shuffle": False, "learning_rate": "constant", "eta0": 0.05}
seeds = st.integers(0, 10**6)


def points(seed, rows=12, inputs=3):
    return np.random.default_rng(seed).normal(size=(rows, inputs)), np.arange(rows) % 2


@pytest.mark.parametrize(
    "case", cases("course-unit.json") + cases("layers.json"), ids=lambda case: case["name"][:30]
)
def test_worked_cases(case):
    assert_gives(case, train(case["data"], **case["settings"]).export("json"))


@pytest.mark.parametrize("case", cases("layers.json"), ids=lambda case: case["name"][:30])
def test_worked_cases_on_the_command_line(case, command, tmp_path):
    (file := tmp_path / "rows.csv").write_text(rows_as_text(case))
    flags = [f"--{name}={text}" for name, text in case["settings"].items()]
    assert_gives(case, command("train", file, *flags, "--format", "json"))


@settings(max_examples=25)
@given(seeds)
def test_adaline_and_logistic_regression_are_scikit_learns(seed):
    X, y = points(seed)
    for theirs, ours in [
        (SGDRegressor(penalty=None, **PLAIN).fit(X, 2 * y - 1), {"rule": "adaline"}),
        (
            SGDClassifier("log_loss", penalty=None, **PLAIN).fit(X, y),
            {"rule": "sigmoid", "loss": "cross-entropy"},
        ),
    ]:
        run = train(np.column_stack([X, y]), rate=0.05, rounds=3, **ours)
        assert run.end == pytest.approx(np.append(theirs.intercept_, theirs.coef_), abs=1e-9)


@settings(max_examples=25)
@given(seeds)
def test_the_average_and_the_least_squares_line_are_scikit_learns(seed):
    X, y = points(seed)
    theirs = SGDRegressor(penalty=None, average=True, **PLAIN).fit(X, 2 * y - 1)
    run = train(np.column_stack([X, y]), rule="adaline", rate=0.05, rounds=3, keep="average")
    assert run.weights == pytest.approx(theirs.coef_, abs=1e-9)
    line = LinearRegression().fit(X, 2 * y - 1)
    assert run.verdict.best_fit == pytest.approx([line.intercept_, *line.coef_])


@given(
    st.lists(
        st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.integers(0, 2)), min_size=1, max_size=9
    )
)
def test_multiclass_equals_pencil_and_paper(rows):
    w = np.zeros((3, 3), dtype=int)
    for *inputs, target in rows * 4:
        x = np.array([*inputs, 1])
        if (output := (w @ x).argmax()) != target:
            w[target] += x
            w[output] -= x
    run = train(rows, rule="multiclass", classes="0,1,2", rounds=4, repeat="continue")
    assert run.units == w.tolist()


@pytest.mark.parametrize("data", ["xor", "ring"])
def test_the_network_learns_from_its_defaults(data):
    assert train(data, rule="network").errors == 0


def test_multiclass_uses_all_of_iris():
    assert train("iris", rule="multiclass", rounds=1).data.classes == (
        "setosa",
        "versicolor",
        "virginica",
    )


@pytest.mark.parametrize("more", [{}, {"batch": "yes"}, {"momentum": 0.9}])
def test_divergence_is_a_verdict_and_never_an_overflow(more):
    run = train("iris", rule="adaline", rate=100, **more)
    assert run.verdict.kind == "diverged" and run.remedies
    assert not any(
        word in run.export(form)
        for form in ("json", "svg", "csv")
        for word in ("nan", "NaN", "Inf")
    )


def test_scaling_is_by_the_training_rows_and_test_rows_are_never_trained_on():
    X, y = points(5, 20)
    run = train(np.column_stack([X, y]), test=0.3, scale="standard", rounds=2)
    trained, held = ([n - 1 for n in each.row_numbers] for each in (run.data, run.data.test))
    scaled = StandardScaler().fit(X[trained]).transform(X)
    assert len(held) == 6 and sorted(trained + held) == list(range(20))
    assert [*run.data.test.values] == pytest.approx(scaled[held].ravel())
    wrong = (scaled[held] @ np.array(run.weights, float) + float(run.bias) >= 0) != y[held]
    assert run.kept.test_score == train(run.link).kept.test_score == wrong.sum()


def test_test_rows_can_be_given_and_must_have_the_same_columns():
    run = train("and", test=[[2, 2, 1], [3, 3, 0]])
    assert (len(run.data), train(run.link).kept.test_score) == (4, 1)
    with pytest.raises(InputError, match="columns") as raised:
        train("and", test=[[1, 2, 3, 1]])
    assert raised.value.field == "test"


def test_orders_and_the_update_limit():
    def rows(n, **more):
        return [
            step.row + 1 for step in train("outlier", rounds=2, **more).steps() if step.round == n
        ]

    assert rows(1, order="shuffled-once") == rows(2, order="shuffled-once") != rows(1)
    assert [step.row for step in train("and", order="4,2,3,1").steps(1, 4)] == [3, 1, 2, 0]
    drawn = train("outlier", order="random-mistake", updates=50)
    assert [step.updated for step in drawn.steps()] == [True] * 50


def test_the_weights_are_the_sum_of_each_rows_mistakes():
    run = train("narrow", rule="sklearn")
    terms = [np.array([1, *x]) * (2 * t - 1) * n for (*x, t), n in zip(rows_of(run), run.mistakes)]
    assert tuple(sum(terms)) == run.end


def test_learning_from_datas_experiment():
    run = train("line", size=10, test=200, rule="sklearn", order="random-mistake")
    trials = finish(try_seeds(run.setup, 300)).trials
    assert statistics.median(each.updates for each in trials) == pytest.approx(6, abs=3)
    assert statistics.mean(each.test_error for each in trials) == pytest.approx(0.11, abs=0.02)


@pytest.mark.parametrize(
    ("book", "units"),
    [
        ("hagan", [[3, Fraction(1, 5), 0]]),
        ("li-hang", [[1, 1, -3]]),
        ("cs188", [[-2, 2, 1, 0], [2, 0, 3, 0], [-1, 7, -1, 0]]),
    ],
)
def test_a_book_opens_its_own_example(book, units):
    assert train(book=book).units == units


@pytest.mark.parametrize("book", list(books())[:7])
def test_every_perceptron_books_example_ends_with_no_row_wrong(book):
    assert train(book=book).errors == 0


class Doubled(Unit):
    def delta(self, net, o, t):
        return 2 * (t - o)


class DoubledMethod(Method):
    presets = {"doubled": Preset("Doubled", {})}  # noqa: RUF012

    def learner(self, rule, margin):
        return Layer(Doubled())


def test_a_new_method_needs_only_its_learner_its_class_and_its_name(monkeypatch):
    monkeypatch.setitem(RULES, "doubled", Rule(method=DoubledMethod()))
    monkeypatch.setitem(SETTINGS["rule"].choices, "doubled", "Doubled")
    rows = cloud(300, 3, 0.1)  # Enough for the speed-ups, which must leave it alone.
    assert train(rows, rule="doubled", rounds=3).end == train(rows, rate=2, rounds=3).end
    assert "δ = " in Lab("#data=and&rule=doubled&step=1").drawn()["working"]


def test_the_script_of_a_batch_of_one_row_runs(capsys):
    exec(train([[2, 0.5]], rule="adaline", batch="mean", rate=0.1, rounds=1).export("python"), {})
    assert capsys.readouterr().out == "weights: [0.1]\nbias: 0.05\n"


def test_a_convention_of_the_wrong_type_is_refused():
    assert Rule(learn=False).learn is False
    with pytest.raises(ValueError, match="learn"):
        Rule(learn="no")


@pytest.mark.parametrize(
    "more",
    [
        *({"rule": rule} for rule in RULES),
        {"rule": "network", "activation": "step", "hidden": 2},
        {"rule": "network", "activation": "relu", "momentum": 0.5, "rate": 0.1},
        {"rule": "adaline", "batch": "yes", "keep": "average"},
        {"rule": "network", "hidden": "3,2", "activation": "tanh", "deltas": "updated"},
        {"rule": "network", "output": "softmax", "batch": 3, "keep": "pocket"},
        {"rule": "network", "output": "linear", "targets": "numbers", "keep": "pocket"},
        {"rule": "network", "hidden": 40, "learn": "no", "batch": "mean", "rate": 0.5},
        {"rule": "adaline", "labels": "binary", "loss": "full-squared", "keep": "pocket"},
        {"rule": "sigmoid", "output": "bipolar-sigmoid", "batch": 3, "keep": "average"},
        {"rule": "network", "penalty": 0.01, "learn": "no"},
        {"rule": "standard", "label": "2,3", "keep": "pocket"},
        {"order": "shuffled", "keep": "pocket", "rate": "1/3"},
        {"order": "random-mistake", "updates": 7, "margin": 1},
        {"updates": 5, "decay": 0.5, "extra": "product", "order": "2,1,4,3"},
    ],
    ids=str,
)
def test_the_script_prints_the_same_weights_under_its_download_name(more, tmp_path):
    run = train("xor", rounds=30, **more)
    (path := tmp_path / file_name(run.setup.draft, "py")).write_text(
        source := run.export("python"), "utf-8"
    )
    printed = subprocess.run(
        [sys.executable, path], capture_output=True, text=True, check=True
    ).stdout
    values = [json.loads(line.partition(": ")[2]) for line in printed.splitlines()]
    units = [[*w, -b if "threshold:" in printed else b] for *w, b in run.units]
    assert flat(values) == pytest.approx([*map(float, flat(units))], rel=1e-9, abs=1e-12)
    assert "import perceptron" not in source
    assert inspect.getsource(type(run.model.learner.unit)) in source
