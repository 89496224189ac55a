"""Slow, plain answers that share no code with the package."""

from fractions import Fraction

import numpy as np
from scipy.optimize import linprog


def by_hand(rows, w, rate, rounds, *, low=0, tie=1, learn=True, margin=0, times_target=False):
    """Each step's (net, weights after), until a clean round. A `tie` of None is a mistake."""
    w, steps = list(map(Fraction, w)), []
    for _round in range(rounds):
        clean = True
        for *inputs, label in rows:
            x, t = [1, *map(Fraction, inputs)], 1 if label else low
            net = sum(a * b for a, b in zip(w, x, strict=True))
            o = 1 if net > 0 else low if net < 0 else tie
            if o != t or (margin and abs(net) <= margin):
                size = 1 if times_target else 1 - low
                change = Fraction(rate) * (size if label else -size)
                w = [
                    a + change * b * (learn or i > 0)
                    for i, (a, b) in enumerate(zip(w, x, strict=True))
                ]
                clean = False
            steps.append((net, tuple(w)))
        if clean:
            break
    return steps


def separable(rows):
    """By SciPy's linear programming."""
    z = np.array([[s := 1 if row[-1] else -1, *(s * float(x) for x in row[:-1])] for row in rows])
    free = [(None, None)] * z.shape[1]
    return linprog(np.zeros(z.shape[1]), A_ub=-z, b_ub=-np.ones(len(z)), bounds=free).status == 0


def cloud(rows, inputs, flipped, seed=0):
    """Points with three decimals, labelled by a plane, with a share of the labels then flipped."""
    source = np.random.default_rng(seed)
    x = source.normal(size=(rows, inputs)).round(3)
    labels = (x @ source.normal(size=inputs) > 0.1) ^ (source.random(rows) < flipped)
    return [[*map(str, row), int(label)] for row, label in zip(x.tolist(), labels, strict=True)]


def as_csv(rows):
    names = [f"v{i}" for i in range(1, len(rows[0]))]
    return "\n".join(",".join(map(str, row)) for row in [[*names, "y"], *rows]) + "\n"
