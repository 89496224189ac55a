"""Python on this machine, beside scikit-learn, on full-precision floats."""

import tracemalloc
import warnings
from functools import partial

import numpy as np
from sklearn import linear_model
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

from perceptron import Perceptron, train
from perceptron.core.limits import RECORD_BYTES, most_rounds
from perceptron.jobs import finish
from perceptron.lab.starts import try_seeds
from tests.bench.common import best_of, report

IN_ORDER = {"shuffle": False, "tol": None}
CONSTANT = {"learning_rate": "constant", "eta0": 1e-4, "penalty": None, "max_iter": 5, **IN_ORDER}
PEERS = {
    "adaline": linear_model.SGDRegressor(**CONSTANT),
    "sigmoid": linear_model.SGDClassifier("log_loss", **CONSTANT),
    "multiclass": linear_model.Perceptron(max_iter=5, **IN_ORDER),
    "softmax": MLPClassifier((), solver="sgd", batch_size=1, max_iter=5, momentum=0),
    "network": MLPClassifier((4,), "logistic", solver="sgd", batch_size=1, max_iter=5, momentum=0),
}


def points(rows, inputs, flipped, seed=2027):
    source = np.random.default_rng(seed)
    X = source.normal(size=(rows, inputs))
    return X, ((X @ source.normal(size=inputs) > 0) ^ (source.random(rows) < flipped)).astype(int)


def compare(title, ours, theirs, target="", count=5):
    a, b = best_of(count, ours, theirs)
    report(title, f"{a / b:.2f}x ({a:,.1f} ms, scikit-learn {b:,.1f} ms)", target)


def fitting():
    for rows, inputs, flipped, kind, target in [
        (10_000, 30, 0, "float64", "4x"),
        (10_000, 30, 0.1, "float64", "15x"),
        (10_000, 30, 0.1, "float32", ""),
        (10_000, 2, 0.1, "float64", ""),
        (2_500, 784, 0.1, "float64", ""),
        (20, 2, 0.1, "float64", ""),
    ]:
        X, y = points(rows, inputs, flipped)
        X, title = X.astype(kind), f"{rows:,} x {inputs} {kind}, {flipped:.0%} flipped"
        ours, theirs = (
            Perceptron(rule="sklearn", rounds=20),
            linear_model.Perceptron(max_iter=20, **IN_ORDER),
        )
        compare(f"fit, {title}", partial(ours.fit, X, y), partial(theirs.fit, X, y), target)
        for new in [X, np.tile(X, (30, 1))][: 1 + bool(target)]:
            compare(
                f"  predict {len(new):,}",
                partial(ours.predict, new),
                partial(theirs.predict, new),
                target and "1.5x",
            )


def other_methods():
    for rule, peer in PEERS.items():
        for rows, inputs in [(2_000, 2), (2_000, 30), (1_000, 784)]:
            X, y = points(rows, inputs, 0.1)
            y = y + (X[:, 0] > 1) if rule in ("multiclass", "softmax") else y
            ours = Perceptron(rule=rule, rounds=5, rate=1e-4)
            compare(
                f"{rule}, {rows:,} x {inputs}",
                partial(ours.fit, X, y),
                partial(peer.fit, X, y),
                "0.5x" if rule == "network" else "12x",
                2 if rule in ("softmax", "network") else 5,
            )
    X, y = points(5_000, 20, 0.1)
    ours = Perceptron(rule="adaline", rounds=5, rate=1e-4)
    fits = (partial(each.fit, X, y) for each in (ours, PEERS["adaline"]))
    compare("adaline, 5,000 x 20", *fits, "6x")


def networks():
    """Row by row and in batches. Both sides have the same units, order and plain descent."""
    digits = load_digits(return_X_y=True)
    for (X, y), hidden in [
        (points(2_000, 2, 0.1), (4,)),
        (points(2_000, 30, 0.1), (64,)),
        ((digits[0] / 16, digits[1]), (32, 16)),
        ((points(1_000, 784, 0)[0], digits[1][:1_000]), (25,)),
    ]:
        for batch, rounds, target in ((1, 3, "0.5x"), (32, 20, "0.7x")):
            ours = Perceptron(rule="network", hidden=hidden, rounds=rounds, rate=0.1, batch=batch)
            plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "shuffle": False}
            peer = MLPClassifier(hidden, "logistic", batch_size=batch, max_iter=rounds, **plain)
            peer.set_params(n_iter_no_change=rounds)
            title = f"{len(X):,} x {X.shape[1]}, hidden {hidden}, batches of {batch}"
            compare(title, partial(ours.fit, X, y), partial(peer.fit, X, y), target, 3)


def pocket():
    rows = np.column_stack(points(1_500, 2, 0.1))
    runs = (partial(train, rows, rule="network", rounds=20, keep=k) for k in ("pocket", "last"))
    best, last = best_of(3, *runs)
    report("keep=pocket, a network on 1,500 rows", f"{best / last:.2f}x ({best:,.0f} ms)", "10x")


def starts_and_proofs():
    X, y = points(100, 2, 0.1)
    peer = linear_model.Perceptron(max_iter=1000, **IN_ORDER)
    for name, cells in [("full floats", X), ("three decimals", X.round(3))]:
        run = train(np.column_stack([cells, y]))
        ours = partial(lambda run: finish(try_seeds(run.setup)), run)
        compare(
            f"1,000 starts, 100 x 2, {name}",
            ours,
            lambda: [peer.fit(X, y) for _each in range(1000)],
            "0.7x",
            2,
        )
    for rows, inputs in [(1_000, 100), (2_500, 784)]:
        run = Perceptron(rounds=20).fit(*points(rows, inputs, 0.1)).run_
        [taken] = best_of(1, partial(getattr, run, "verdict"))
        report(
            f"the verdict on {rows:,} x {inputs}",
            f"{run.verdict.kind} in {taken:.0f} ms",
            "2 s" * (inputs == 100),
        )


def longest_record():
    """Seven rows of 1,000 fractions that no line separates, for as many rounds as are allowed."""
    source = np.random.default_rng(1)
    rows = [[f"{n}/{d}" for n, d in source.integers(1, 60, (1000, 2))] for _row in range(6)]
    rows = [[*row, i % 2] for i, row in enumerate(rows)] + [[*rows[0], 1]]
    first = train(rows, rounds=1)
    tracemalloc.start()
    run = train(rows, rounds=most_rounds(first.model), repeat="continue")
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report(
        f"memory of {run.rounds:,} rounds on 7 x 1,000 fractions",
        f"{size / 1e6:.0f} MB",
        f"{RECORD_BYTES / 1e6:.0f} MB",
    )


def measure(folder, chromium, options):
    with warnings.catch_warnings(action="ignore"):
        fitting()
        other_methods()
        networks()
        pocket()
        starts_and_proofs()
        longest_record()
