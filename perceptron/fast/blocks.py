"""One smooth unit that learns row by row, with a block of rows worked out together.

A row adds rate · δ · x to the weights. That moves the net of each later row x' by δ times their
overlap, rate · x · x'. So a block's δs follow from its nets at the start and from its overlaps,
and the weights need to be changed only once, at its end.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron.core.trainer import Trainer, Visits
from perceptron.fast.arrays import Array, arrays_of, part
from perceptron.fast.lone_unit import LoneUnit
from perceptron.fast.matrices import ArrayScoring, MatrixTrainer, on_arrays
from perceptron.jobs import slices
from perceptron.learners.activations import Activation
from perceptron.learners.updating import Memory

_BLOCK = 32
_MOST_INPUTS = 100  # With more, the overlaps cost more than they save.
_EARLIER = np.tri(_BLOCK, k=-1)  # 1 where the column's row is visited before the row's.


class BlockTrainer(MatrixTrainer):
    """For Adaline and the sigmoid unit, with no batches, momentum or penalty."""

    sweeps = True

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        is_narrow = plain.data.inputs <= _MOST_INPUTS
        return ArrayScoring.holds_for(plain) and LoneUnit.like(plain).is_lone and is_narrow

    def stretches(self, visits: int) -> list[slice]:
        return list(slices(visits, 0, 4 * 32 * _BLOCK))

    def sweep(self, memory: Memory, rows: Sequence[int]) -> Visits:
        arrays, w = arrays_of(self.data), np.array(memory.weights, dtype=float)
        unit: Any = self.model.learner.unit
        x = _in_blocks(part(arrays.rows, rows))
        targets = _in_blocks(self.targets[part(arrays.targets, rows)])[:, :, 0]
        [moves] = unit.changes(1, [x], self.rate)  # What each row adds, if its δ is 1.
        if not self.rule.learn:
            moves[:, :, 0] = 0
        with np.errstate(all="ignore"):  # Weights may diverge.
            overlaps = x @ moves.transpose(0, 2, 1)
            is_linear = type(unit.activation) is Activation
            learn = _solving if is_linear and _is_steady(unit, overlaps) else _row_by_row
            nets = learn(unit, w, x, targets, moves, overlaps).ravel()[: len(rows)]
            outputs = on_arrays(unit.activation.output)(nets)
            loss = on_arrays(unit.loss)(nets, outputs, targets.ravel()[: len(rows)]).sum()
        return Visits(memory._replace(weights=w.tolist()), range(len(rows)), [float(loss)])


def _in_blocks(rows: Array) -> Array:
    """The last block is filled up with rows of zeros, which change nothing."""
    if spare := -len(rows) % _BLOCK:
        rows = np.concatenate([rows, np.zeros((spare, rows.shape[1]))])
    return rows.reshape(-1, _BLOCK, rows.shape[1])


def _row_by_row(
    unit: Any, w: Array, x: Array, targets: Array, moves: Array, overlaps: Array
) -> Array:
    """Change `w`, and give each row's net as it was met."""
    nets, output, delta = [], unit.activation.output, unit.delta
    for block, wanted, move, overlap in zip(x, targets.tolist(), moves, overlaps):
        deltas = np.zeros(_BLOCK)  # Those of later rows are still 0.
        moved_by = deltas.dot
        for i, net, t, row in zip(range(_BLOCK), block.dot(w).tolist(), wanted, overlap):
            net += float(moved_by(row))
            deltas[i] = delta(net, output(net), t)
            nets.append(net)
        w += deltas.dot(move)
    return np.array(nets)


def _is_steady(unit: Any, overlaps: Array) -> bool:
    """Whether no row makes its own error larger. If one does, solving can lose every digit."""
    return bool(unit.delta(0, 0, 1) * overlaps.diagonal(axis1=1, axis2=2).max() <= 2)


def _solving(unit: Any, w: Array, x: Array, targets: Array, moves: Array, overlaps: Array) -> Array:
    """The same when δ is a multiple of t − net. Then a block's δs solve a triangular system."""
    gain, deltas = unit.delta(0, 0, 1), []
    systems = overlaps * _EARLIER + np.eye(_BLOCK) / gain
    for block, wanted, move, system in zip(x, targets, moves, systems):
        deltas.append(np.linalg.solve(system, wanted - block.dot(w)))
        w += deltas[-1].dot(move)
    return np.asarray(targets - np.array(deltas) / gain)
