"""A model's nets for many rows at once, in floats, for drawing."""

import contextlib
import math
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import replace

from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.fast.functions import using
from perceptron.learners.network import HiddenUnit
from perceptron.learners.perceptron import Number

Columns = Sequence[Sequence[Number]]  # Each input's value in every row.


def rows_like(data: Dataset, rows: Iterable[Sequence[Number]]) -> Dataset:
    """A dataset with other inputs, such as the points of a grid. Its targets mean nothing."""
    values = array("d", [float(x) for row in rows for x in row])
    count = len(values) // data.inputs
    return replace(data, values=values, texts={}, targets=[0] * count, row_numbers=range(count))


def columns_of(data: Dataset) -> Columns:
    """A dataset's inputs, one column after another."""
    if "columns" not in data.cache:
        data.cache["columns"] = [data.values[i :: data.inputs].tolist() for i in range(data.inputs)]
    columns: Columns = data.cache["columns"]
    return columns


def column_nets(w: Sequence[Number], columns: Columns) -> list[float]:
    """One unit's net for each row. It adds in the learner's order."""
    if len(columns) == 2:  # The plane, which is drawn at every step.
        bias, w1, w2 = map(float, w)
        return [bias + w1 * x1 + w2 * x2 for x1, x2 in zip(*columns)]
    nets = [float(w[0])] * len(columns[0])
    for weight, column in zip(w[1:], columns):
        nets = [net + weight * x for net, x in zip(nets, column)]
    return nets


def layer_nets(model: Model, w: Sequence[Number], data: Dataset) -> list[list[list[float]]]:
    """For each layer and each of its units, the net on each of some rows."""
    columns, found = columns_of(data), list[list[list[float]]]()
    for layer in model.shape.layers([float(each) for each in w]):
        if found:
            columns = [hidden_outputs(model, nets) for nets in found[-1]]
        found.append([column_nets(unit, columns) for unit in layer])
    return found


def hidden_outputs(model: Model, nets: Sequence[float]) -> list[Number]:
    """A hidden unit's output for each of some nets."""
    unit = model.learner.unit
    if isinstance(unit, HiddenUnit):
        # A step draws thousands of these, and nearly all can do without the guard in our `exp`.
        with contextlib.suppress(OverflowError):
            return list(map(using(unit.activation.output, exp=math.exp, tanh=math.tanh), nets))
    return list(map(unit.output, nets))


def output_nets(model: Model, w: Sequence[Number], data: Dataset) -> list[list[float]]:
    """For each output unit, its net on each of some rows."""
    nets = data.speedups.output_nets(model, w, data)
    return layer_nets(model, w, data)[-1] if nets is None else nets


def leads(model: Model, nets: list[list[float]], place: int) -> list[float]:
    """How far each row is inside a class: above 0 where the model gives it that class."""
    if model.per_class:
        others = zip(*nets[:place], *nets[place + 1 :])
        return [own - max(rivals) for own, rivals in zip(nets[place], others)]
    signs = [1 if target == 1 else -1 for target in model.targets[place]]
    return [min(sign * (net - model.cut) for sign, net in zip(signs, row)) for row in zip(*nets)]
