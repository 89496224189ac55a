"""Speed without inexactness: floats settle the rows that are plainly right or plainly wrong.

A row is plain only if its net input clears the boundary by more than rounding could
explain. Every other row is a suspect, and is decided by the rule in its own arithmetic.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from perceptron.arithmetic import SMALL, Arithmetic
from perceptron.dataset import Array
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices
from perceptron.numerals import Number
from perceptron.rule import Vector, net_input

_LARGEST_UNIT = 10**80  # Past this, working numbers could overflow a float.
_UNDERFLOW = 1e-40
_PRODUCT_COST = 3_000  # In multiplications; tuned in the browser.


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
    """Works through rows in blocks, whose size suits how often mistakes have been coming."""

    def __init__(self) -> None:
        self.gap = 16.0  # Rows per mistake, lately.

    def suspects(
        self, numbers: Arithmetic, rows: Sequence[int], w: list[Number], mistakes: list[int]
    ) -> Iterable[int]:
        """The rows that floats cannot settle, in order; for small data, that is all of them.

        Plain mistakes on the way are added to `mistakes`, and `w` is brought up to date with
        them before the next suspect comes. The caller may change `w` at each suspect.
        """
        return self._scan(numbers, rows, w, mistakes) if _screens(numbers) else rows

    def _scan(
        self, numbers: Arithmetic, rows: Sequence[int], w: list[Number], mistakes: list[int]
    ) -> Iterator[int]:
        rule, in_order = numbers.rule, isinstance(rows, range)
        block = numbers.data.signed[slice(rows[0], rows[-1] + 1) if in_order else list(rows)]
        # Counted in steps, an update just adds its row. Only exact runs can be caught up with
        # afterwards: a rule that rounds would drift away from this copy of its weights.
        is_exact = rule.numbers == "exact"
        step = float(numbers.true_rate) * numbers.unit * rule.stride if is_exact else 1.0
        changes = block if rule.learn == "yes" else block * (np.arange(len(w)) > 0)
        slack = _slack(numbers, w, len(rows)) * (1 + len(rows) * is_exact) / step
        margin = float(rule.margin) * numbers.unit / step * (1 + 8 * numbers.precision)
        right, wrong = np.array(margin + slack), -slack if is_exact else -math.inf
        # Each product has a fixed cost, but the rows past its first mistake are wasted.
        size = int(math.sqrt(_PRODUCT_COST * self.gap / len(w))) + 1

        at, end = 0, len(rows)
        while at < end:
            vector, plain = np.array(w, dtype=float) / step, []
            while at < end:
                nets = block[at : at + size] @ vector
                if (first := (nets <= right).tobytes().find(True)) < 0:
                    at += size
                elif nets[first] < wrong:
                    vector += changes[at + first]
                    plain.append(rows[at + first])
                    at += first + 1
                else:
                    at += first
                    break
            if plain:
                w[:] = numbers.replayed(w, np.array(plain))
                mistakes += plain
            if at < end:
                yield rows[at]
                at += 1
        self.gap = len(rows) / (len(mistakes) + 1)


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
    clearance, slack = numbers.data.signed[rows] @ np.array(w, dtype=float), _slack(numbers, w)
    wrong: Array = clearance <= slack
    suspects = wrong.nonzero()[0]
    for close in suspects[clearance[suspects] >= -slack].tolist():
        wrong[close] = is_wrong(numbers, w, indices[close])
    return wrong


def counting_wrong(numbers: Arithmetic, w: Vector) -> Job[int]:
    """How many rows these weights get wrong."""
    rows = len(numbers.data)
    if rows <= SMALL:
        return sum([is_wrong(numbers, w, row) for row in range(rows)])
    count = 0
    for some in slices(rows, len(w), 130_000):
        count += int(np.count_nonzero(wrong_among(numbers, w, some)))
        yield Progress(N_("Training"))
    return count
