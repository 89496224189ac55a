"""Speed without inexactness: floats skip the rows that are plainly right.

A row is skipped only if its net input clears the boundary by more than rounding could
explain. Every other row is a suspect, and is decided by the rule in its own arithmetic.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from perceptron.arithmetic import SMALL, Arithmetic
from perceptron.dataset import Array
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices
from perceptron.rule import Vector, net_input

_LARGEST_UNIT = 10**80  # Past this, working numbers could overflow a float.
_UNDERFLOW = 1e-40


def _screens(numbers: Arithmetic) -> bool:
    data = numbers.data
    return len(data) > SMALL and numbers.unit < _LARGEST_UNIT and data.reach.max() < 1e60


def _slack(numbers: Arithmetic, w: Vector, updates: int = 0) -> float:
    """The most that rounding can move any row's net, now or within this many updates."""
    reach = numbers.data.reach
    growth = 2.0 * updates * float(numbers.true_rate) * numbers.unit
    size = float((abs(np.array(w, dtype=float)) + growth * reach).dot(reach))
    return size * (len(w) + 8) * numbers.precision + (_UNDERFLOW if numbers.unit == 1 else 0)


class Screen:
    """Finds suspects, in the way that suits how often they have been turning up."""

    def __init__(self) -> None:
        self.gap = 16.0  # Rows per suspect, lately.

    def suspects(self, numbers: Arithmetic, rows: Sequence[int], w: Vector) -> Iterable[int]:
        """The rows that may need an update, in order. The caller changes `w` as they come."""
        return self._scan(numbers, rows, w) if _screens(numbers) else rows

    def _scan(self, numbers: Arithmetic, rows: Sequence[int], w: Vector) -> Iterator[int]:
        in_order = isinstance(rows, range)
        block = numbers.data.signed[slice(rows[0], rows[-1] + 1) if in_order else list(rows)]
        margin = float(numbers.rule.margin) * numbers.unit * (1 + 4 * numbers.precision)
        bar = margin + _slack(numbers, w, len(rows))
        found = 0
        if self.gap < 12 and len(w) <= 32:
            floats = list(map(float, w))
            for row, x in zip(rows, block.tolist(), strict=True):
                if net_input(floats, x) <= bar:
                    found += 1
                    yield row
                    floats = list(map(float, w))
        else:
            size = int(min(max(4, 1.5 * self.gap), 1024))
            vector, limit, at, end = np.array(w, dtype=float), np.array(bar), 0, len(rows)
            while at < end:
                first = (block[at : at + size].dot(vector) <= limit).tobytes().find(1)
                if first < 0:
                    at += size
                else:
                    found += 1
                    yield rows[at + first]
                    vector[:] = w
                    at += first + 1
        self.gap = len(rows) / (found + 1)


def is_wrong(numbers: Arithmetic, w: Vector, row: int) -> bool:
    """Whether these weights give one row the wrong output."""
    return numbers.rule.fires(net_input(w, numbers.row(row))) is not numbers.data.positive[row]


def wrong_among(numbers: Arithmetic, w: Vector, rows: Array | slice) -> Array:
    """For each of these rows, whether it is wrong."""
    indices = range(len(numbers.data))[rows] if isinstance(rows, slice) else rows
    if not _screens(numbers):
        return np.array([is_wrong(numbers, w, row) for row in indices], dtype=bool)
    if not any(w):  # Every row is a tie.
        positive = numbers.data.signs[rows] > 0
        return np.asarray(positive != numbers.rule.fires(0))
    clearance = numbers.data.signed[rows].dot(np.array(w, dtype=float))
    wrong: Array = clearance < 0
    for close in (abs(clearance) <= _slack(numbers, w)).nonzero()[0].tolist():
        wrong[close] = is_wrong(numbers, w, indices[close])
    return wrong


def counting_wrong(numbers: Arithmetic, w: Vector) -> Job[int]:
    """How many rows these weights get wrong."""
    rows = len(numbers.data)
    if rows <= SMALL:
        return sum([is_wrong(numbers, w, row) for row in range(rows)])
    count = 0
    for some in slices(rows, len(w), 60_000):
        count += int(np.count_nonzero(wrong_among(numbers, w, some)))
        yield Progress(N_("Training"))
    return count
