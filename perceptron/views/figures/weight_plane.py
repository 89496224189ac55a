"""Where a run learns just two weights, they are a point in a plane."""

from collections.abc import Sequence

from perceptron.core.run import Run
from perceptron.explaining import explain
from perceptron.learners.perceptron import Number
from perceptron.views.figures.geometry import Point


def point_of(run: Run, w: Sequence[Number]) -> Point:
    """The two weights that are learned."""
    across, up = explain(run).learned
    return float(across.of(w)), float(up.of(w))


def weights_for(run: Run, point: Sequence[Number]) -> list[Number]:
    """The inverse of `point_of`."""
    w = list(run.start)
    for weight, value in zip(explain(run).learned, point):
        w = weight.set_in(w, value)
    return w
