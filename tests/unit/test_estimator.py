"""The estimator, among scikit-learn's tools and against scikit-learn's own estimators."""

import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.metrics import log_loss, r2_score, roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron import RULES, InputError, Perceptron, train

pytestmark = pytest.mark.filterwarnings("ignore")
FRAME = pd.DataFrame({"a": [0.5, 1, 2, 3], "b": [3, 0, 1, 2], "y": ["low", "low", "high", "high"]})
X, Y = FRAME[["a", "b"]], FRAME["y"]


@pytest.mark.parametrize("rows", [20, 400])
@pytest.mark.parametrize("outputs", [1, 2])
def test_the_estimator_predicts_numbers(rows, outputs):
    inputs = np.random.default_rng(0).normal(size=(rows, 2))
    y = (inputs @ [[2, 1], [-1, 3]] + [0.5, 4])[:, :outputs].squeeze()
    model = Perceptron(rule="adaline", rounds=2).fit(inputs, y)
    predicted = model.predict(inputs)
    assert predicted == pytest.approx(inputs @ np.transpose(model.coef_) + model.intercept_)
    assert model.score(inputs, y) == pytest.approx(r2_score(y, predicted))
    assert model.run_.mse == pytest.approx(np.mean((predicted - y) ** 2))


def test_the_estimator_learns_several_labels_and_several_classes():
    labels = np.array([["no", "a"], ["no", "b"], ["yes", "a"], ["yes", "b"]])
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert Perceptron().fit(corners, labels).predict(corners).tolist() == labels.tolist()
    flowers, kinds = load_iris(return_X_y=True)
    model = Perceptron(rule="network", scale="standard", rounds=20, order="shuffled")
    assert model.fit(flowers, kinds).score(flowers, kinds) == 1 - model.run_.errors / 150 > 0.9


def test_score_is_right_or_refused():
    model = Perceptron().fit(X, Y)
    assert model.score(X, FRAME[["y"]]) == 1 and model.score(X, ["low"] * 4) == 0.5
    for arguments in [(X, ["low"]), (X[["b", "a"]], Y)]:
        with pytest.raises(InputError):
            model.score(*arguments)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1], [2]], [0]),
        ([1, 2], [0, 1]),
        ([[1], [np.nan]], [0, 1]),
        ([[1], [2]], [0, np.inf]),
        ([[1], [2, 3]], [0, 1]),
        ([[1], [2], [3]], [0, 1, 2]),
    ],
)
def test_the_estimator_refuses_bad_input(X, y):
    with pytest.raises(InputError):
        Perceptron().fit(X, y)


def test_it_works_with_scikit_learns_tools():
    X, y = load_iris(return_X_y=True)
    model = make_pipeline(StandardScaler(), clone(Perceptron(rounds=5)))
    assert cross_val_score(model, X, y == 0).min() > 0.9
    search = GridSearchCV(Perceptron(rule="adaline", rounds=9), {"rate": [1e-9, 0.005]})
    assert search.fit(X, y == 0).best_params_ == {"rate": 0.005}
    ours = OneVsRestClassifier(Perceptron(rule="sklearn", numbers="float64", rounds=9))
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=9)
    assert ours.fit(X, y).predict(X).tolist() == theirs.fit(X, y).predict(X).tolist()


@given(st.integers(0, 10**6), st.sampled_from([8, 60, 300]), st.integers(1, 9))
def test_float64_is_scikit_learn_bit_for_bit(seed, rows, inputs):
    source = np.random.default_rng(seed)
    X, y = source.normal(size=(rows, inputs)), np.arange(rows) % 2
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=4, eta0=0.3).fit(X, y)
    ours = Perceptron(rule="sklearn", numbers="float64", rounds=4, rate=0.3).fit(X, y)
    assert np.append(ours.coef_, ours.intercept_).tolist() == [*theirs.coef_[0], *theirs.intercept_]
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_predict_is_the_learners_answer_even_at_ties(rule, kind):
    tenths = np.random.default_rng(1).integers(-6, 7, (300, 3))
    X, y = (tenths[:, :2] / 10).astype(kind), tenths.sum(axis=1) > 0
    model = Perceptron(rule=rule, rate=0.1, rounds=2).fit(X[:20], y[:20])
    run = model.run_
    rows = ([float(str(each)) for each in row] for row in X)
    assert model.predict(X).tolist() == [
        run.model.answer(run.model.forward(run.end, run.row_for(x))[-1].nets)
        == run.model.targets[1]
        for x in rows
    ]


@pytest.mark.parametrize(
    "settings",
    [
        {"rule": "sigmoid"},
        {"rule": "softmax"},
        {"rule": "network"},
        {"rule": "adaline", "targets": "numbers"},
        {},
    ],
)
def test_the_manual_lists_the_checks_that_fail_on_purpose(settings):
    results = check_estimator(Perceptron(rounds=5, **settings), on_fail=None, on_skip=None)
    failed = {each["check_name"] for each in results if each["status"] == "failed"}
    manual = (Path(__file__).parents[2] / "site/docs/python.md").read_text("utf-8")
    listed = set(re.findall(r"`(check_\w+)`", manual)) - {"check_estimator"}
    assert failed == listed & {each["check_name"] for each in results} and len(results) > 40
    assert settings or failed == listed


def clouds(labels, rows=60, seed=0):
    """Overlapping clouds of points, away from the origin, with one cloud for each label."""
    source = np.random.default_rng(seed)
    places = source.permutation(rows) % len(labels)
    centres = np.array([[2, 1], [0, 0], [0, 2.5], [2.5, 3]])
    return centres[places] + source.normal(0.5, 0.6, (rows, 2)), np.asarray(labels)[places]


def weights_of(model):
    return np.hstack([*model.coef_, model.intercept_]).tolist()


PAIRS = [
    (["Yes", "no"], {}),
    (["+1", "-1"], {}),
    (["10", "9"], {}),
    (np.array([10, 9], dtype=object), {}),
    ([0, 1], {}),
    ([0, 1], {"positive": 0}),
    ([True, False], {"positive": False}),
    (["a", "b"], {"negative": "b"}),
]
LINEAR = [
    *({"rule": rule} for rule in RULES if rule != "network"),
    {"rule": "adaline", "labels": "binary"},
    {"rule": "deadband", "margin": 2},
    {"rule": "sigmoid", "scale": "standard", "keep": "average"},
]
NETWORKS = [{"rule": "network"}, {"rule": "network", "output": "linear", "labels": "binary"}]


@pytest.mark.parametrize("settings", LINEAR + NETWORKS, ids=str)
def test_scores_and_weights_agree_with_the_sorted_classes(settings):
    for labels, choices in PAIRS:
        X, y = clouds(labels)
        model = Perceptron(rounds=5, **settings, **choices).fit(X, y)
        scores = model.decision_function(X)
        assert model.classes_.tolist() == np.unique(y).tolist()
        assert model.predict(X).tolist() == model.classes_[(scores > 0).astype(int)].tolist()
        if settings in LINEAR:
            nets = X @ model.coef_.T + model.intercept_
            assert scores == pytest.approx(nets if nets.ndim == 1 else nets[:, 1] - nets[:, 0])


def test_the_run_keeps_the_textbooks_numbers():
    corners, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "Yes"]
    model = Perceptron().fit(corners, labels)
    assert model.run_.end == train("and").end == (-3, 2, 1)
    assert weights_of(model) == [-2, -1, 3] and model.predict(corners).tolist() == labels
    assert model.n_iter_ == 6 and model.partial_fit(corners, labels).n_iter_ == 1


@pytest.mark.parametrize(("labels", "choices"), PAIRS[:3] + PAIRS[5:], ids=str)
@pytest.mark.parametrize("rule", ["sigmoid", "softmax", "network"])
def test_scikit_learns_scorers_get_the_right_class(rule, labels, choices):
    X, y = clouds(labels)
    model = Perceptron(rule=rule, rounds=20, rate=0.3, **choices)
    assert cross_val_score(model, X, y, cv=2, scoring="roc_auc").min() > 0.9
    assert cross_val_score(model, X, y, cv=2, scoring="neg_log_loss").min() > -0.4


@pytest.mark.parametrize("rule", ["multiclass", "softmax", "network"])
@pytest.mark.parametrize("choices", [{}, {"classes": "9,no,Yes,10"}, {"classes": "no,10,9"}])
def test_many_classes_are_sorted(rule, choices):
    X, y = clouds(["Yes", "no", "10", "9"])
    model = Perceptron(rule=rule, rounds=9, scale="standard", **choices).fit(X, y)
    wanted = choices["classes"].split(",") if choices else y
    scores = model.decision_function(X)
    assert model.classes_.tolist() == np.unique(wanted).tolist()
    assert model.predict(X).tolist() == model.classes_[scores.argmax(axis=1)].tolist()
    if rule != "network":
        assert scores == pytest.approx(X @ model.coef_.T + model.intercept_)


def test_several_label_columns_are_each_sorted():
    X, _y = clouds([0, 1])
    y = np.column_stack([np.where(X[:, 0] > 1.5, "Yes", "no"), np.where(X[:, 1] > 1, "b", "a")])
    model = Perceptron(rule="sigmoid", rounds=30).fit(X, y)
    scores = model.decision_function(X)
    assert [each.tolist() for each in model.classes_] == [["Yes", "no"], ["a", "b"]]
    assert scores == pytest.approx(X @ model.coef_.T + model.intercept_)
    for column, chances in enumerate(model.predict_proba(X)):
        assert roc_auc_score(y[:, column], scores[:, column]) > 0.95
        assert log_loss(y[:, column], chances) < 0.3
    marks = (X > [1.5, 1]).astype(int)
    assert cross_val_score(model, X, marks, cv=KFold(2), scoring="roc_auc").min() > 0.9


def test_classes_that_are_lone_absent_or_of_mixed_kinds():
    lone = Perceptron(rule="sigmoid").fit([[1], [2]], ["a", "a"])
    assert lone.classes_.tolist() == ["a"] and lone.predict([[-99]]).tolist() == ["a"]
    assert lone.predict_proba([[-99]]).tolist() == [[1]]
    for labels in ([7, 2, 10], ["b", "c", "another"]):
        model = Perceptron(rule="multiclass", classes=labels).fit([[1, 0], [0, 1]], labels[:2])
        assert model.classes_.tolist() == sorted(labels)
        assert model.partial_fit([[-9, -9]], labels[2:]).predict([[-9, -9]])[0] == labels[2]
    mixed = np.array(["a", 1], dtype=object)
    assert Perceptron().fit([[1], [2]], mixed).classes_.tolist() == [1, "a"]


@pytest.mark.parametrize("cell", [0.25, "1/3"])
def test_rows_are_left_out_as_train_leaves_them_out(cell):
    rows = [[cell, 1, "a"], [2, 0, "b"], [3, 1, "c"], [1, cell, "a"]]
    choices = {"positive": "a", "negative": "c"}
    run = Perceptron(**choices).fit([row[:2] for row in rows], [row[2] for row in rows]).run_
    expected = train(rows, **choices)
    assert run.export("csv") == expected.export("csv") and run.notes == expected.notes
    assert train(run.link).end == expected.end


def test_a_regressor_has_no_cut_and_its_weights_are_unscaled():
    X, _y = clouds([0, 1])
    model = Perceptron(rule="adaline", labels="binary", scale="standard", extra="product")
    model.set_params(rounds=900).fit(X, X @ [2, -1] + 3 * X[:, 0] * X[:, 1] + 0.25)
    assert weights_of(model) == pytest.approx([2, -1, 3, 0.25], abs=0.01)


@pytest.mark.parametrize(
    ("rule", "labels"), [("sigmoid", ["Yes", "no"]), ("softmax", ["Yes", "no", "10", "9"])]
)
def test_probabilities_are_logistic_regressions(rule, labels):
    X, y = clouds(labels)
    ours = Perceptron(rule=rule, rounds=5, scale="standard").fit(X, y)
    theirs = linear_model.LogisticRegression().fit(X, y)
    theirs.coef_, theirs.intercept_ = np.atleast_2d(ours.coef_), np.atleast_1d(ours.intercept_)
    for rows in (X, X * 1e4):
        assert ours.predict_proba(rows) == pytest.approx(theirs.predict_proba(rows))
        assert ours.predict(rows).tolist() == theirs.predict(rows).tolist()


@pytest.mark.parametrize("labels", [["Yes", "no"], ["Yes", "no", "10"]])
def test_a_networks_probabilities_are_mlp_classifiers(labels):
    X, y = clouds(labels)
    ours = Perceptron(rule="network", hidden=3, activation="tanh", rounds=5, scale="standard")
    ours.fit(X, y)
    theirs = MLPClassifier((3,), "tanh", max_iter=1).fit(X, y)
    theirs.coefs_ = [np.transpose(ours.coef_[:3]), np.transpose(ours.coef_[3:])]
    theirs.intercepts_ = [ours.intercept_[:3], ours.intercept_[3:]]
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


def test_a_sigmoid_for_each_class_is_divided_by_their_sum():
    X, y = clouds(["Yes", "no", "10"])
    model = Perceptron(rule="network", output="sigmoid", rounds=5).fit(X, y)
    outputs = 1 / (1 + np.exp(-model.decision_function(X)))
    assert model.predict_proba(X) == pytest.approx(outputs / outputs.sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("settings", "lacks"),
    [
        ({"rule": "sigmoid"}, set()),
        ({"rule": "softmax"}, set()),
        ({"rule": "network"}, set()),
        ({}, {"predict_proba"}),
        ({"rule": "multiclass"}, {"predict_proba"}),
        ({"rule": "adaline"}, {"predict_proba"}),
        ({"rule": "sigmoid", "output": "tanh"}, {"predict_proba"}),
        ({"rule": "network", "activation": "step"}, {"predict_proba", "partial_fit"}),
        ({"rule": "sigmoid", "targets": "numbers"}, {"predict_proba", "decision_function"}),
    ],
)
def test_a_method_is_there_only_where_it_means_something(settings, lacks):
    names = {"predict_proba", "decision_function", "partial_fit"}
    model = Perceptron(rounds=1, **settings)
    for each in (clone(model), model.fit(X, [0, 0, 1, 1])):
        assert {name for name in names if not hasattr(each, name)} == lacks


STREAMS = [
    *({"rule": rule} for rule in RULES if rule not in ("classic", "hebb")),
    {"rule": "classic", "decay": 1},
    {"order": "shuffled", "rate": "1/3", "start": "random", "extra": "product"},
    {"order": "shuffled-once", "batch": "mean", "weights": [1, -1], "bias": 2},
    {"rule": "multiclass", "scale": "standard"},
    {"rule": "adaline", "momentum": 0.5, "penalty": 0.1, "batch": 7, "order": "shuffled"},
    {"rule": "network", "momentum": 0.9, "hidden": [9, 9], "scale": "standard"},
]


@pytest.mark.parametrize("settings", STREAMS, ids=str)
@pytest.mark.parametrize("rows", [40, 300])
def test_calls_of_partial_fit_are_rounds_of_fit(settings, rows):
    X, y = clouds(["Yes", "no"], rows)
    y[:9] = "no"  # No line is right, so `fit` makes all its rounds.
    whole = Perceptron(rounds=3, **settings).fit(X, y)
    stepped, resumed = Perceptron(**settings), Perceptron(rounds=2, **settings).fit(X, y)
    for _round in range(3):
        stepped = pickle.loads(pickle.dumps(stepped.partial_fit(X, y)))
    assert whole.n_iter_ == 3
    assert stepped.run_.end == whole.run_.end == resumed.partial_fit(X, y).run_.end
    assert list(stepped.run_.steps())[-1].after == whole.run_.end


@pytest.mark.parametrize(
    ("settings", "y"),
    [
        ({"rule": "hebb"}, ["Yes", "no", "no", "Yes"]),
        ({"rule": "multiclass"}, ["b", "10", "9", "b"]),
        ({"rule": "softmax", "rate": 0.1}, [7, 2, 5, 7]),
        ({"rule": "network", "rate": 1, "momentum": 0.5}, ["b", "10", "9", "b"]),
        ({"rule": "sigmoid"}, [["Yes", "a"], ["no", "a"], ["no", "b"], ["Yes", "b"]]),
        ({"positive": "a", "negative": "c"}, ["b", "c", "b", "a"]),
        ({"rule": "adaline", "rate": 0.1}, [0.5, 1, 0, 7]),
    ],
    ids=str,
)
def test_single_rows_add_up_to_a_round(settings, y):
    cells, y = [["1/3", 1], [2, 0], [0.5, -1], [1, 1]], np.array(y)
    classes = np.unique(y) if y.ndim == 1 else [np.unique(column) for column in y.T]
    whole = Perceptron(rounds=1, **settings).fit(cells, y)
    model = Perceptron(**settings).partial_fit(
        cells[:1], y[:1], None if y.dtype == float else classes
    )
    for row in range(1, 4):
        model.partial_fit(cells[row : row + 1], y[row : row + 1])
    assert weights_of(model) == weights_of(whole)


@given(st.integers(0, 10**6), st.lists(st.integers(1, 59), max_size=4, unique=True))
def test_partial_fit_is_scikit_learns(seed, cuts):
    X, labels = clouds(["Yes", "no"], seed=seed)
    numbers = X @ [2, -1] + 0.5
    steady = {"learning_rate": "constant", "eta0": 0.01, "penalty": None, "shuffle": False}
    ours, theirs = (
        Perceptron(rule="sklearn", numbers="float64"),
        linear_model.Perceptron(shuffle=False),
    )
    line, their_line = Perceptron(rule="adaline", rate=0.01), linear_model.SGDRegressor(**steady)
    for rows in np.split(np.arange(60), sorted(cuts)):
        for model in (ours, theirs):
            model.partial_fit(X[rows], labels[rows], classes=["no", "Yes"])
        for model in (line, their_line):
            model.partial_fit(X[rows], numbers[rows])
    assert weights_of(ours) == weights_of(theirs) and ours.n_iter_ == theirs.n_iter_
    assert weights_of(line) == pytest.approx(weights_of(their_line))


def test_the_scaling_and_the_defaults_stay_those_of_the_first_call():
    X, y = clouds(["a", "b", "c"])
    later, scaler = X[30:] * 5, StandardScaler().fit(X[:30])
    model = Perceptron(rule="softmax", scale="standard").partial_fit(X[:30], y[:30])
    by_hand = Perceptron(rule="softmax", rate=model.run_.rule.rate)
    by_hand.partial_fit(scaler.transform(X[:30]), y[:30])
    by_hand.partial_fit(scaler.transform(later), y[30:])
    assert model.partial_fit(later, y[30:]).run_.end == pytest.approx(by_hand.run_.end)


def test_the_rate_can_change_between_calls_and_fit_starts_afresh():
    model = Perceptron(rule="hebb").partial_fit([[1]], [1], classes=[0, 1])
    assert weights_of(model.set_params(rate=0.5).partial_fit([[4]], [0])) == [-1, 0.5]
    assert weights_of(model.fit([[4], [2]], [0, 1])) == [-1, 0]
    relu = Perceptron(rule="network", activation="relu").partial_fit(X, Y)
    assert relu.set_params(rate=0.1).partial_fit(X, Y).run_.rule.hidden == (12,)


def test_each_call_draws_its_own_mistakes():
    X, y = clouds([0, 1])
    model = Perceptron(order="random-mistake", margin=1e6)  # Every row is always a mistake.
    assert len({tuple(model.partial_fit(X, y).run_.order_of(0)) for _call in range(3)}) == 3


@pytest.mark.parametrize(
    ("settings", "y", "classes", "words"),
    [
        ({"keep": "pocket"}, Y, None, "keep='last'"),
        ({"rule": "classic"}, Y, None, "decay=1"),
        ({"updates": 3}, Y, None, "updates=None"),
        ({"test": 0.5}, Y, None, "test=None"),
        ({"rule": "adaline"}, [1] * 4, None, "first call"),
        ({}, Y, ["low", "middle"], "“high” is not among"),
        ({}, Y, 2, "list of labels"),
        ({"rule": "adaline", "targets": "numbers"}, [0, 1, 0, 1], [0, 1], "no classes"),
    ],
)
def test_a_first_call_that_cannot_be_right_is_refused(settings, y, classes, words):
    with pytest.raises(InputError, match=words):
        Perceptron(**settings).partial_fit(X, y, classes)


@pytest.mark.parametrize(
    ("changes", "arguments", "words"),
    [
        ({}, (X, ["new"] * 4), "“new” is not among"),
        ({}, (X, Y, ["low", "high", "new"]), "“new” is not among"),
        ({}, (X, FRAME[["y", "y"]]), "as many columns"),
        ({}, (X[["b", "a"]], Y), "in order"),
        ({"rule": "adaline"}, (X, Y), "“rule” has changed"),
        ({"scale": "standard"}, (X, Y), "“scale” has changed"),
        ({"keep": "average"}, (X, Y), "keep='last'"),
    ],
)
def test_a_later_call_that_cannot_be_right_is_refused(changes, arguments, words):
    model = Perceptron().partial_fit(X, Y)
    run = model.run_
    with pytest.raises(InputError, match=words):
        model.set_params(**changes).partial_fit(*arguments)
    assert model.run_ is run


def test_diverged_weights_and_targets_out_of_reach_are_refused():
    with pytest.raises(InputError, match="diverged"):
        Perceptron(rule="adaline", rate=99).fit(X, Y).partial_fit(X, Y)
    with pytest.raises(InputError, match="cannot reach"):
        Perceptron(rule="network").partial_fit([[1]], [0.5]).partial_fit([[2]], [3.5])


def test_words_are_no_numbers_and_no_column_marks_test_rows():
    for settings, words in [({"targets": "numbers"}, "not a number"), ({"test": "a"}, "a share")]:
        with pytest.raises(InputError, match=words):
            Perceptron(rule="adaline", **settings).fit(X, Y)
