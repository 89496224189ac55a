"""The numbers that training works in.

Fractions are exact but slow, so an exact run multiplies everything by a common denominator
and works in whole numbers. A rule that imitates a program works in that program's floats.
Either way the formulas in `rule.py` are used as they stand.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from perceptron.dataset import Array, Dataset
from perceptron.numerals import Number, nearest_float32
from perceptron.rule import Rule, Vector

SMALL = 32  # Up to this many rows, plain Python is quicker than NumPy.


def number(rule: Rule, value: Fraction) -> Number:
    """An exact value as the kind of number that the rule computes with."""
    if rule.numbers == "exact":
        return value
    return nearest_float32(value) if rule.numbers == "float32" else np.float64(value)


class Exact:
    """Whole numbers: weights times `unit`, and inputs times the dataset's scale."""

    precision = 2.0**-52  # Of the floats that rows are screened in.

    def __init__(self, data: Dataset, rule: Rule, weights: Vector, rate: Fraction) -> None:
        self.data, self.rule, self.true_rate = data, rule, rate
        self.unit = math.lcm(
            rate.denominator * data.scale,
            rule.margin.denominator,
            *(each.denominator for each in weights),
        )
        self.rate = self._scaled(rate) // data.scale
        self.margin = self._scaled(rule.margin) * data.scale
        self.row: Callable[[int], Vector] = data.whole_row

    def _scaled(self, value: Fraction) -> int:
        return value.numerator * (self.unit // value.denominator)

    def working(self, weights: Vector) -> list[Number]:
        """True weights as working numbers."""
        return [self._scaled(each) for each in weights]

    def true(self, w: Vector) -> tuple[Number, ...]:
        """Working numbers as true weights."""
        return tuple(Fraction(each, self.unit) for each in w)

    def true_inputs(self, index: int) -> tuple[Number, ...]:
        """One row's true inputs."""
        return self.data.row(index)

    def true_net(self, net: Number) -> Number:
        """A working net input as a true one."""
        return Fraction(net, self.unit * self.data.scale)

    def replayed(self, w: Vector, rows: Array) -> list[Number]:
        """The weights after an update on each of these rows, worked out all at once."""
        return self.rule.updated(w, self.data.signed_total(rows), self.rate, self.rule.stride)


class Rounded:
    """32-bit or 64-bit floats, rounded after every single operation."""

    unit = 1

    def __init__(self, data: Dataset, rule: Rule, weights: Vector, rate: Number) -> None:
        self.data, self.rule = data, rule
        self.rate = self.true_rate = rate
        self.precision = 2.0**-23 if rule.numbers == "float32" else 2.0**-52
        self.margin = number(rule, rule.margin) if rule.margin else 0
        self.row: Callable[[int], Vector] = (
            data.listed(rule.numbers).__getitem__ if len(data) <= SMALL else self.true_inputs
        )

    def working(self, weights: Vector) -> list[Number]:
        """True weights as working numbers, which are the same thing."""
        return list(weights)

    def true(self, w: Vector) -> tuple[Number, ...]:
        """Working numbers as true weights."""
        return tuple(w)

    def true_inputs(self, index: int) -> tuple[Number, ...]:
        """One row's inputs, rounded."""
        return tuple(self.data.floats(slice(index, index + 1))[0].astype(self.rule.numbers))

    def true_net(self, net: Number) -> Number:
        """A working net input as a true one."""
        return net

    def replayed(self, w: Vector, rows: Array) -> list[Number]:
        """The weights after an update on each of these rows, rounded one update at a time."""
        steps = self.data.signed[rows].astype(self.rule.numbers) * (self.rate * self.rule.stride)
        if self.rule.learn == "no":
            steps[:, 0] = 0
        return list(np.add.accumulate(np.vstack([np.array(w), steps]))[-1])


Arithmetic: TypeAlias = Exact | Rounded


def arithmetic(data: Dataset, rule: Rule, weights: Vector, rate: Number) -> Arithmetic:
    """The numbers in which to train on from these weights at this rate."""
    return (Exact if rule.numbers == "exact" else Rounded)(data, rule, weights, rate)
