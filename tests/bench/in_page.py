"""Measurements that run in Pyodide. `training.py` sends this file there, with `TEXTS`."""

import tracemalloc
from time import perf_counter

import numpy as np

from perceptron.data.files import opening
from perceptron.jobs import finish
from perceptron.training import training

SETTINGS = {"rule": "sklearn", "rounds": "20"}


def row_by_row(X, y):
    """The loop that most tutorials give."""
    w, b, updates = np.zeros(X.shape[1]), 0.0, 0
    for _round in range(20):
        for x, t in zip(X, y, strict=True):
            if t * (np.dot(x, w) + b) <= 0:
                w += t * x
                b += t
                updates += 1
    return updates


def best_of(count, *works):
    """The least time of each work in milliseconds, taking them in turns."""
    times = [[] for _work in works]
    for _each in range(count):
        for work, taken in zip(works, times, strict=True):
            began = perf_counter()
            work()
            taken.append(1000 * (perf_counter() - began))
    return [min(taken) for taken in times]


def read(text):
    setup = finish(opening(text, {})).changed(SETTINGS)
    return finish(setup.reading()).data, setup.settings()


def against_the_loop(text):
    data, settings = read(text)
    X, y = data.floats(slice(None))[:, 1:].copy(), data.signs.astype(float)
    run = finish(training(data, settings))
    assert run.rounds == 20
    times = best_of(9, lambda: finish(training(data, settings)), lambda: row_by_row(X, y))
    return [*times, sum(run.updates), row_by_row(X, y)]


def scaling(*texts):
    works = [lambda text=text: finish(training(*read(text))) for text in texts]
    peaks = []
    for work in works:
        tracemalloc.start()
        work()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return best_of(3, *works), peaks
