"""One smooth unit that learns row by row, with a block of rows worked out together.

A row adds rate · δ · x to the weights. That moves the net of each later row x' by δ times their
overlap, rate · x · x'. So a block's δs follow from its nets at the start and from its overlaps,
and the weights need to be changed only once, at its end.
"""

from collections.abc import Sequence
from functools import cached_property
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


class BlockTrainer(MatrixTrainer):
    """For Adaline and the sigmoid unit, with no batches, momentum or penalty."""

    sweeps = True

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        is_narrow = plain.data.inputs <= _MOST_INPUTS
        return ArrayScoring.holds_for(plain) and LoneUnit.like(plain).is_lone and is_narrow

    def stretches(self, visits: int) -> list[slice]:
        return list(slices(visits, width=0, cells=128 * _BLOCK))

    def sweep(self, memory: Memory, rows: Sequence[int]) -> Visits:
        arrays, w = arrays_of(self.data), np.array(memory.weights, dtype=float)
        unit: Any = self.model.learner.unit
        x = _in_blocks(part(arrays.rows, rows))
        targets = _in_blocks(self.targets[part(arrays.targets, rows)])[:, :, 0]
        [moves] = unit.changes(1, [x], self.rate)  # What each row adds, if its δ is 1.
        if not self.rule.learn:
            moves[:, :, 0] = 0
        with np.errstate(all="ignore"):  # Weights may diverge.
            solvers = self._solvers_for(rows, x, moves)
            if solvers is None:
                nets = _row_by_row(unit, w, x, targets, moves)
            else:
                nets = _solving(unit, w, x, targets, moves, solvers)
            nets, targets = nets.ravel()[: len(rows)], targets.ravel()[: len(rows)]
            loss = on_arrays(unit.loss)(nets, on_arrays(unit.activation.output)(nets), targets)
        return Visits(memory._replace(weights=w.tolist()), range(len(rows)), [float(loss.sum())])

    @cached_property
    def _known_solvers(self) -> dict[range, Array | None]:
        return {}

    def _solvers_for(self, rows: Sequence[int], x: Array, moves: Array) -> Array | None:
        """They do not depend on the weights, so rows in their given order need them only once."""
        unit = self.model.learner.unit
        if not isinstance(rows, range):
            return _solvers(unit, x, moves)
        if rows not in self._known_solvers:
            self._known_solvers[rows] = _solvers(unit, x, moves)
        return self._known_solvers[rows]


def _in_blocks(rows: Array) -> Array:
    """The last block is filled up with rows of zeros, which change nothing."""
    if spare := -len(rows) % _BLOCK:
        rows = np.concatenate([rows, np.zeros((spare, rows.shape[1]))])
    return rows.reshape(-1, _BLOCK, rows.shape[1])


def _row_by_row(unit: Any, w: Array, x: Array, targets: Array, moves: Array) -> Array:
    """Change `w`, and give each row's net as it was met."""
    nets, output, delta = [], unit.activation.output, unit.delta
    overlaps = x @ moves.transpose(0, 2, 1)
    for block, wanted, move, overlap in zip(x, targets.tolist(), moves, overlaps):
        deltas = np.zeros(_BLOCK)  # Those of later rows are still 0.
        moved_by = deltas.dot
        for i, net, t, row in zip(range(_BLOCK), block.dot(w).tolist(), wanted, overlap):
            net += float(moved_by(row))
            deltas[i] = delta(net, output(net), t)
            nets.append(net)
        w += deltas.dot(move)
    return np.array(nets)


def _solvers(unit: Any, x: Array, moves: Array) -> Array | None:
    """If δ is a multiple of t − net: for each block, the matrix from its first errors to its δs.

    There is none if a row makes its own error larger, as the matrix could then lose every digit.
    """
    if type(unit.activation) is not Activation:
        return None
    gain = unit.delta(0, 0, 1)
    overlaps = gain * (x @ moves.transpose(0, 2, 1))
    if overlaps.diagonal(axis1=1, axis2=2).max() > 2:
        return None
    solvers = np.tile(gain * np.eye(_BLOCK), (len(x), 1, 1))
    for i in range(1, _BLOCK):  # Row i's error is less by what each earlier row's δ did to it.
        solvers[:, i : i + 1] -= overlaps[:, i : i + 1, :i] @ solvers[:, :i]
    return solvers


def _solving(unit: Any, w: Array, x: Array, targets: Array, moves: Array, solvers: Array) -> Array:
    """What `_row_by_row` does, with all a block's δs found at once."""
    deltas = []
    for block, wanted, move, solver in zip(x, targets, moves, solvers):
        deltas.append(solver.dot(wanted - block.dot(w)))
        w += deltas[-1].dot(move)
    return np.asarray(targets - np.array(deltas) / unit.delta(0, 0, 1))
