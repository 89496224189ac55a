"""Gradient methods with a whole batch of rows at once, as one matrix product for each layer.

The weights stand still during a batch. So the learner is shown all its rows together, and where
it would have a list with a number for each unit, it has a matrix with such a list for each row.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from perceptron.core.trainer import Trainer, Visits
from perceptron.fast.arrays import Array, arrays_of, part
from perceptron.fast.matrices import ArrayScoring, MatrixTrainer, on_arrays, with_sums
from perceptron.learners.cross_entropy import SoftmaxLayer
from perceptron.learners.layer import Layer
from perceptron.learners.updating import Memory

# Lists are quicker with no more units than this, counting each once for every row of a batch.
_FEW_UNITS, _FEW_WEIGHTS = 40, 2_000
_MOST_ROWS, _MOST_WORK = 512, 12_000_000  # In a stretch. The work is rows times weights.


def softmax(nets: Array) -> Array:
    """Each row's exponentials, as shares of their sum."""
    powers = np.exp(nets - nets.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


class _BatchSums:
    """A learner's lists and sums, for many rows. Its unit's formulas are used as they are."""

    unit: Any

    @cached_property
    def _output(self) -> Any:
        return on_arrays(self.unit.activation.output)

    def nets(self, weights: Array, x: Array) -> Any:
        return x.dot(weights.T)

    def outputs(self, nets: Array) -> Any:
        return self._output(nets)

    def as_inputs(self, outputs: Array) -> Any:
        inputs = np.empty((len(outputs), outputs.shape[1] + 1))
        inputs[:, 0], inputs[:, 1:] = 1, outputs
        return inputs

    def deltas(self, nets: Array, outputs: Array, targets: Array) -> Any:
        return self.unit.delta(nets, outputs, targets)

    def slopes(self, outputs: Array) -> Any:
        return self.unit.activation.times_slope(1, outputs)

    def passed_back(self, slopes: Array, onward: Array, deltas: Array) -> Any:
        return slopes * deltas.dot(onward)[:, 1:]

    def changes(self, deltas: Array, x: Array, rate: float) -> Any:
        """The sum of all the rows' changes."""
        return (rate * deltas).T.dot(x)

    def total_loss(self, nets: Array, targets: Array) -> float:
        return float(on_arrays(self.unit.loss)(nets, self.outputs(nets), targets).sum())


class _SoftmaxSums(_BatchSums):
    def outputs(self, nets: Array) -> Any:
        return softmax(nets)

    def total_loss(self, nets: Array, targets: Array) -> float:
        lowered = nets - nets.max(axis=1, keepdims=True)
        return float(np.log(np.exp(lowered).sum(axis=1)).sum() - lowered[targets == 1].sum())


def _sums_for(layer: Layer) -> type:
    return _SoftmaxSums if isinstance(layer, SoftmaxLayer) else _BatchSums


class BatchTrainer(MatrixTrainer):
    """For batches; and for a large network, whose every row is worth taking as a batch of one."""

    sweeps = True

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        units = sum(plain.model.shape.sizes[1:]) + 4  # A row has costs of its own.
        is_worth_it = plain.updater.batch * units > _FEW_UNITS or plain.model.size > _FEW_WEIGHTS
        return ArrayScoring.holds_for(plain) and is_worth_it and plain.rule.deltas == "old"

    def stretches(self, visits: int) -> list[slice]:
        """Each is some whole batches, or a part of one."""
        batch = self.updater.batch
        size = min(_MOST_ROWS, _MOST_WORK // self.model.size, 128 * batch)
        if batch <= size:
            starts = list(range(0, visits, size // batch * batch))
        else:
            starts = [at + on for at in range(0, visits, batch) for on in range(0, batch, size)]
            starts = [start for start in starts if start < visits]
        return [slice(*each) for each in pairwise([*starts, visits])]

    def sweep(self, memory: Memory, rows: Sequence[int]) -> Visits:
        arrays, batch = arrays_of(self.data), self.updater.batch
        learner = with_sums(self.model.learner, _sums_for)
        x, targets = part(arrays.rows, rows), self.targets[part(arrays.targets, rows)]
        memory, nets, done = self.as_matrices(memory), [], 0
        with np.errstate(all="ignore"):  # Weights may diverge.
            while done < len(rows):
                some = slice(done, min(done + batch - memory.rows, len(rows)))
                trace, memory = self._learn(learner, memory, x[some], targets[some])
                nets.append(trace[-1].nets)
                done = some.stop
            last = learner.last if self.model.hidden else learner
            loss = last.total_loss(np.concatenate(nets), targets)
        return Visits(self.finished(memory), range(len(rows)), [loss])

    def _learn(self, learner: Any, memory: Any, x: Array, targets: Array) -> tuple[Any, Any]:
        """The trace of some rows of one batch, and the memory after them."""
        updater, rule = self.matrix_updater, self.rule
        if len(x) == updater.batch and rule.learn and not (rule.momentum or rule.penalty):
            rate = self.rate / len(x) if updater.takes_mean else self.rate
            trace = learner.trace(memory.weights, x, targets, rate)
            for weights, layer in zip(memory.weights, trace):  # There is nothing else to add.
                weights += layer.changes
            return trace, memory
        trace = learner.trace(memory.weights, x, targets, self.rate)
        waiting = updater.moved(memory.waiting, [layer.changes for layer in trace])
        memory = memory._replace(waiting=waiting, rows=memory.rows + len(x))
        is_full = memory.rows == updater.batch
        return trace, updater.after_batch(memory, self.rate) if is_full else memory

    def end_round(self, memory: Memory) -> Memory:
        if memory.rows == 0:
            return memory
        with np.errstate(all="ignore"):
            after = self.matrix_updater.after_batch(self.as_matrices(memory), self.rate)
        return self.finished(after)
