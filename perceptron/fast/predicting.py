"""A run's answers for many new rows. Floats settle the plain ones, and the learner the rest."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.fast.arrays import Array
from perceptron.fast.matrices import matrices_of, output_nets, outputs_for
from perceptron.i18n import _
from perceptron.learners.deadband import DeadBand
from perceptron.learners.perceptron import Vector


def not_finite() -> InputError:
    """The error for a matrix with something in it that is no number."""
    return InputError(_("X has a NaN, an inf or a number beyond 1e50."))


def _inputs(run: Run, cells: Array) -> Array:
    """The rows in floats, as the learner sees them."""
    features = run.data.features
    x = cells.astype(float) if cells.dtype == object else cells
    if features.extra_count:
        x = np.array(features.extended(list(x.T.astype(float)))).T
    return (x - features.means) / features.deviations if features.means else x


def cut_of(run: Run) -> float:
    """The net above which the positive class is predicted. Numbers as targets have no cut."""
    if isinstance(run.model.step_unit, DeadBand):  # An undecided row gets the negative class.
        return float(run.rule.margin)
    return float(run.model.cut) if run.data.classes else 0.0


def _estimates(run: Run, cells: Array) -> tuple[Array, float]:
    """Each row's output nets, less the cut; and the most that rounding can have moved any."""
    model, x, cut = run.model, _inputs(run, cells), cut_of(run)
    if "matrices" not in run.cache:
        run.cache["matrices"] = matrices_of(model, run.end)
    first, *later = run.cache["matrices"]
    flat = x.ravel(order="K")
    with np.errstate(over="ignore", invalid="ignore"):
        length = math.sqrt(flat.dot(flat))  # No row is longer than all of them together.
    if not length < 1e18:
        x = x.astype(float)
        if not (length := float(abs(x).max()) * x.shape[1]) < 1e60:
            raise not_finite()

    features = run.data.features
    length += 1 + sum(abs(mean) / size for mean, size in zip(features.means, features.deviations))
    is_narrow = cells.dtype == np.float32 or run.rule.numbers == "float32"
    precision = (first.shape[1] + 8) * (2.0**-22 if is_narrow else 2.0**-51)
    slack = length * math.sqrt(np.square(first).sum()) * precision + 1e-40
    if not later:
        kind = x.dtype if 1e-15 < float(abs(first).max()) < 1e15 and cut < 1e15 else np.float64
        return x.dot(first[:, 1:].T.astype(kind)) + (first[:, 0] - cut).astype(kind), slack
    if run.rule.numbers == "exact":  # Step units can turn on the last digit of any net.
        return np.array([_nets(run, inputs) for inputs in cells], dtype=float), 0
    for layer in later:  # No activation is steeper than 1.
        slack = (slack + precision) * (1 + float(abs(layer).sum(axis=1).max()))
    return output_nets(model, run.end, x) - cut, slack


def _nets(run: Run, inputs: Iterable[object]) -> Vector:
    """One row's output nets, by the learner itself."""
    x = run.row_for([Fraction(str(each)) for each in inputs])
    return run.model.forward(run.end, x)[-1].nets


def centred_nets(run: Run, cells: Array) -> Array:
    """Each row's output nets, less the cut."""
    return _estimates(run, cells)[0]


def as_scores(run: Run, nets: Array) -> Array:
    """For two classes, a number for each row that is above 0 for the second; or else the nets."""
    if run.model.per_class and run.model.outputs == 2:
        return np.asarray(nets[:, 1] - nets[:, 0])
    return nets[:, 0] if run.model.outputs == 1 else nets


def predicted_numbers(run: Run, cells: Array) -> Array:
    """Each row's outputs, if the targets are numbers."""
    return outputs_for(run.model, centred_nets(run, cells).astype(float))


def _guesses(run: Run, cells: Array) -> tuple[Array, Array]:
    """Each row's places by floats, and the rows for which that is too close to call."""
    nets, slack = _estimates(run, cells)
    if run.model.per_class and run.model.outputs > 2:
        second, best = np.partition(nets, -2, axis=1)[:, -2:].T
        return nets.argmax(axis=1)[:, None], np.flatnonzero(best - second <= slack)
    found = as_scores(run, nets).reshape(len(nets), -1)
    return (found > 0).astype(np.intp), np.flatnonzero(abs(found) <= slack) // found.shape[1]


def class_places(run: Run, cells: Array) -> Array:
    """For each row and label column, the place of the predicted class among that column's."""
    places, unsure = _guesses(run, cells)
    if len(unsure) and len(unsure := np.array(sorted({*unsure.tolist()}))) < len(cells):
        # Fewer rows have a tighter bound.
        places[unsure] = class_places(run, cells[unsure])
    elif len(unsure):
        known: dict[tuple[object, ...], list[int]] = {}
        for row, inputs in enumerate(map(tuple, cells)):
            if inputs not in known:
                answer = run.model.answer(_nets(run, inputs))
                sides = [int(each == 1) for each in answer]
                known[inputs] = [sides.index(1)] if run.model.per_class else sides
            places[row] = known[inputs]
    return places
