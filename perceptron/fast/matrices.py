"""Gradient methods with each layer's weights as one matrix.

The learner, the updater and the loop are the usual ones. Only their sums over many weights are
replaced, and to the updater a whole matrix is one weight.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, ClassVar

import numpy as np

from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.core.trainer import Trainer, Visits
from perceptron.fast.arrays import Array, arrays_of, part
from perceptron.fast.functions import Function, using
from perceptron.fast.lone_unit import LoneUnit
from perceptron.fast.supported import AROUND, Supported, any_value_of
from perceptron.jobs import slices
from perceptron.learners.adaline import DeltaRule, GradientLayer
from perceptron.learners.cross_entropy import CrossEntropy, SoftmaxLayer
from perceptron.learners.layer import Layer, Trace
from perceptron.learners.loop import learn
from perceptron.learners.network import HiddenUnit, Network
from perceptron.learners.perceptron import Vector
from perceptron.learners.updating import Memory

_WIDE = 24  # With more weights to a layer than this, a row is quicker in matrices.


def on_arrays(method: Function) -> Function:
    """A learner's own code, with NumPy's functions in place of those for one number."""
    return using(method, exp=np.exp, tanh=np.tanh, max=np.maximum, math=np)


def matrices_of(model: Model, w: Sequence[Any]) -> list[Array]:
    """Each layer's weights, with a row for each unit."""
    flat = np.fromiter(w, float, len(w))
    return [
        flat[spans[0].start : spans[-1].stop].reshape(len(spans), -1) for spans in model.shape.spans
    ]


def output_nets(model: Model, w: Sequence[Any], inputs: Array) -> Array:
    """For each of many rows, which have no constant, the nets of a smooth model's output units."""
    learner: Any = model.learner
    *hidden, last = matrices_of(model, w)
    with np.errstate(all="ignore"):  # Weights may have diverged.
        for layer in hidden:
            nets = inputs.dot(layer[:, 1:].T) + layer[:, 0]
            inputs = on_arrays(learner.unit.activation.output)(nets)
        return np.asarray(inputs.dot(last[:, 1:].T) + last[:, 0])


def nets_by_unit(model: Model, w: Sequence[Any], data: Dataset) -> list[list[float]] | None:
    """The same for a dataset, as a list for each unit; unless its hidden units are unknown here."""
    if model.hidden and type(model.learner.unit) is not HiddenUnit:
        return None
    nets: list[list[float]] = output_nets(model, w, arrays_of(data).inputs).T.tolist()
    return nets


def outputs_for(model: Model, nets: Array) -> Array:
    """The outputs for those nets, if the targets are numbers."""
    unit: Any = model.output_layer.unit
    with np.errstate(all="ignore"):
        return np.asarray(on_arrays(unit.activation.output)(nets))


class ArrayScoring(LoneUnit):
    """It trains in plain Python, and counts the wrong rows in arrays."""

    supported: ClassVar[Supported] = AROUND | any_value_of(
        "rate labels tie learn numbers batch momentum penalty hidden activation output loss deltas"
    )
    score_work = 400_000

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        """Whether this speed-up knows a trainer's learner."""
        learner = plain.model.learner
        if type(learner) is Network and type(learner.unit) is HiddenUnit:
            learner = learner.last
        is_known = type(learner) in (GradientLayer, SoftmaxLayer)
        return is_known and type(learner.unit) in (DeltaRule, CrossEntropy)

    def _nets_and_targets(self, w: Vector, rows: Sequence[int]) -> tuple[Array, Array]:
        arrays = arrays_of(self.data)
        return output_nets(self.model, w, part(arrays.inputs, rows)), part(arrays.targets, rows)

    @cached_property
    def targets(self) -> Array:
        """The model's targets, as a matrix."""
        return np.array(self.model.targets, dtype=float)

    def wrong_among(self, w: Vector, rows: Sequence[int]) -> list[int]:
        (nets, places), model = self._nets_and_targets(w, rows), self.model
        if model.per_class:
            is_wrong = nets.argmax(axis=1) != places
        else:
            below, at, above = (float(model.step_unit.output(side)) for side in (-1, 0, 1))
            answers = np.where(nets > model.cut, above, np.where(nets == model.cut, at, below))
            is_wrong = (answers != self.targets[places]).any(axis=1)
        return [rows[place] for place in np.flatnonzero(is_wrong).tolist()]

    def squared_error(self, w: Vector, rows: Sequence[int]) -> float:
        nets, places = self._nets_and_targets(w, rows)
        with np.errstate(all="ignore"):
            return float(np.square(self.targets[places] - outputs_for(self.model, nets)).sum())


class _Sums:
    """A learner's sums over many weights, as matrix products. The rest of it is left as it is."""

    def nets(self, weights: Array, x: Any) -> Any:
        return weights.dot(x).tolist()

    def changes(self, deltas: Vector, x: Any, rate: float) -> Any:
        if len(deltas) == 1:
            return np.multiply(x, rate * deltas[0])[None]
        return np.multiply.outer([rate * delta for delta in deltas], x)

    def passed_back(self, slopes: Vector, onward: Array, deltas: Vector) -> Any:
        return (np.array(deltas).dot(onward)[1:] * slopes).tolist()

    def added(self, weights: Array, changes: Array) -> Any:
        return weights + changes


class OneMatrixEach:
    """The shape of weights that are already a list of layers."""

    def layers(self, w: list[Array]) -> list[Array]:
        return w

    def changes(self, trace: Trace) -> list[Any]:
        return [layer.changes for layer in trace]


@cache
def _mixed(sums: type, kind: type) -> type:
    return type(kind.__name__, (sums, kind), {})


def with_sums(learner: Layer, sums_for: Callable[[Layer], type]) -> Any:
    """A learner, each of whose layers takes some of its methods from another class."""
    parts = {
        name: with_sums(each, sums_for) if isinstance(each, Layer) else each
        for name, each in vars(learner).items()
    }
    kind: type = type(learner)
    return _mixed(sums_for(learner), kind)(**parts)


class MatrixTrainer(ArrayScoring):
    """It trains in matrices too."""

    _last_listed: tuple[Vector | None, list[Array]] = None, []  # Some weights, in both forms.

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        model = plain.model
        return super().holds_for(plain) and model.size > _WIDE * len(model.shape.spans)

    def stretches(self, visits: int) -> list[slice]:
        units = sum(self.model.shape.sizes[1:])
        return list(slices(visits, self.model.size // 100 + 2 * units, self.visit_work // 2))

    @cached_property
    def matrix_updater(self) -> Any:
        """The updater, for weights that are a matrix for each layer."""
        masks: Any = matrices_of(self.model, self.updater.is_weight)
        return self.updater if self.updater.is_direct else replace(self.updater, is_weight=masks)

    @cached_property
    def _zeros(self) -> Vector:
        return [0.0] * self.model.size

    def as_matrices(self, memory: Memory) -> Any:
        """A memory with a matrix for each layer. What is of no use is not converted."""
        listed, weights = self._last_listed
        self._last_listed = None, []  # They are about to be changed.
        if listed is not memory.weights:
            weights = matrices_of(self.model, memory.weights)
        zeros = [np.zeros(each.shape) for each in weights]
        waiting = matrices_of(self.model, memory.waiting) if memory.rows else zeros
        last = matrices_of(self.model, memory.last_change) if self.rule.momentum else zeros
        parts: Any = weights, waiting, memory.rows, last
        return Memory(*parts)

    def as_lists(self, memory: Any) -> Memory:
        """The other way round."""
        waiting = _as_list(memory.waiting) if memory.rows else self._zeros
        last = _as_list(memory.last_change) if self.rule.momentum else self._zeros
        return Memory(_as_list(memory.weights), waiting, memory.rows, last)

    def _loop(self, memory: Memory, rows: Sequence[int]) -> Iterator[tuple[Trace, Memory]]:
        model = self.model
        targets = (model.targets[self.data.targets[row]] for row in rows)
        examples: Any = zip(part(arrays_of(self.data).rows, rows), targets)
        learner = with_sums(model.learner, lambda _layer: _Sums)
        shape: Any = OneMatrixEach()
        start = self.as_matrices(memory)
        return learn(learner, shape, self.matrix_updater, start, examples, self.rate)

    def finished(self, memory: Any) -> Memory:
        """The same for matrices that are done with. Training usually goes on from just these."""
        listed = self.as_lists(memory)
        self._last_listed = listed.weights, memory.weights
        return listed

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        if not len(rows):
            return Visits(memory, [])
        with np.errstate(all="ignore"):  # Weights may diverge.
            if self.is_lone and self.updater.is_direct:
                return self._visit_alone(memory, rows)
            visits = self.summed_up(memory, rows, self._loop(memory, rows))
        return visits._replace(memory=self.finished(visits.memory))

    def _visit_alone(self, memory: Memory, rows: Sequence[int]) -> Visits:
        """A lone unit's sums, the very same that `_Sums` makes, with no trace around them."""
        unit: Any = self.model.learner.unit
        [w], losses = matrices_of(self.model, memory.weights), []
        targets, places, rate = self.model.targets, self.data.targets, self.rate
        for row, x in zip(rows, part(arrays_of(self.data).rows, rows)):
            [net], [t] = w.dot(x).tolist(), targets[places[row]]
            o = unit.output(net)
            losses.append(unit.loss(net, o, t))
            w[0] += x * (rate * unit.delta(net, o, t))
        return Visits(memory._replace(weights=w[0].tolist()), range(len(rows)), losses)

    def traces(self, memory: Memory, rows: Sequence[int]) -> Iterator[tuple[Trace, Memory]]:
        loop = self._loop(memory, rows)
        for _row in rows:
            with np.errstate(all="ignore"):
                trace, after = next(loop)
            for layer in trace:
                for name in ("inputs", "changes", "onward"):
                    setattr(layer, name, np.asarray(getattr(layer, name)).tolist())
            yield trace, self.as_lists(after)


def _as_list(matrices: list[Array]) -> Vector:
    floats: Vector = np.concatenate([each.ravel() for each in matrices]).tolist()
    return floats
