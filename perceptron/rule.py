"""The perceptron: what it computes, how it learns, and where textbooks differ.

A row of inputs `x` starts with a constant 1, and the weights `w` start with the bias, so
`net = w · x` includes the bias. The threshold is the bias with its sign changed.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import TypeAlias

from perceptron.numerals import Number

Vector: TypeAlias = Sequence[Number]

UNDECIDED = "?"  # The output of a tie that counts as a mistake.


def _sum_of_products(w: Vector, x: Vector) -> Number:
    return sum(map(mul, w, x))


# net = w[0]·x[0] + w[1]·x[1] + ..., added in that order. Python 3.12 has it built in.
net_input: Callable[[Vector, Vector], Number] = getattr(math, "sumprod", _sum_of_products)


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A textbook's conventions. `settings.py` says what each one may be."""

    labels: str = "binary"
    tie: str = "positive"
    update: str = "error"
    learn: str = "yes"
    write: str = "bias"
    start: str = "zero"
    rate: Fraction = Fraction(1)
    decay: Fraction = Fraction(1)
    margin: Fraction = Fraction(0)
    order: str = "given"
    stop: str = "clean"
    repeat: str = "stop"
    numbers: str = "exact"

    def updated(self, w: Vector, x: Vector, rate: Number, error: int) -> list[Number]:
        """The learning rule: w ← w + rate · (t − o) · x."""
        step = rate * error
        new = [wi + step * xi for wi, xi in zip(w, x)]  # noqa: B905 (strict= is slower)
        if self.learn == "no":
            new[0] = w[0]
        return new

    def fires(self, net: Number) -> bool | None:
        """Whether the output is the positive class; None for a tie that counts as a mistake."""
        if net > 0:
            return True
        if net < 0:
            return False
        return None if self.tie == "mistake" else self.tie == "positive"

    def error(self, positive: bool, net: Number, margin: Number) -> int:
        """The t − o of the learning rule for one row: 0 if the row needs no update."""
        if self.fires(net) is positive and (not margin or abs(net) > margin):
            return 0
        return self.stride if positive else -self.stride

    @cached_property
    def stride(self) -> int:
        """The size of a mistake: between the labels -1 and +1, t − o is 2."""
        return 2 if self.labels == "bipolar" and self.update == "error" else 1

    def label(self, positive: bool) -> int:
        """The number that stands for a class."""
        return 1 if positive else -1 if self.labels == "bipolar" else 0

    def output(self, fires: bool | None) -> str:
        """An output as a table shows it."""
        return UNDECIDED if fires is None else str(self.label(fires))

    def offset(self, w: Vector) -> Number:
        """The bias or the threshold, whichever this rule writes."""
        return w[0] if self.write == "bias" else -w[0]

    def as_written(self, w: Vector) -> list[Number]:
        """What learning changes, in a table's order: w1, w2, ..., then a learned offset."""
        return [*w[1:], self.offset(w)] if self.learn == "yes" else list(w[1:])


RULES = {
    "standard": Rule(),
    "bipolar": Rule(labels="bipolar"),
    "fixed": Rule(learn="no", write="threshold"),
    "sklearn": Rule(labels="bipolar", tie="mistake", update="target", repeat="continue"),
    "classic": Rule(
        tie="negative",
        learn="no",
        write="threshold",
        start="random",
        rate=Fraction("0.26"),
        decay=Fraction("0.5"),
        stop="correct",
        numbers="float32",
    ),
}
