"""Several classes in plain Python. Only a row that is wrong is shown to the learner.

The nets are whole numbers, so the order in which they are added up makes no difference.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, count, repeat
from operator import mul, ne
from typing import Any, ClassVar

from perceptron.core.arithmetic import rows_of
from perceptron.core.trainer import Trainer, Visits
from perceptron.fast.lone_unit import LoneUnit
from perceptron.fast.supported import AROUND, Supported, any_value_of
from perceptron.learners.layer import winner
from perceptron.learners.multiclass import Multiclass
from perceptron.learners.perceptron import Number, Vector
from perceptron.learners.updating import Memory


def _sum_of_products(w: Vector, x: Vector) -> Number:
    total: Number = sum(map(mul, w, x))
    return total


_net = getattr(math, "sumprod", _sum_of_products)  # Python 3.11 has none of its own.


class FewClasses(LoneUnit):
    """For the multiclass perceptron on data that is too small to load NumPy for."""

    supported: ClassVar[Supported] = AROUND | any_value_of("rate learn")

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        """Whether it knows the learner, which must really do nothing on a row that is right."""
        learner = plain.model.learner
        if type(learner) is not Multiclass or plain.numbers.kind != "whole":
            return False
        return not learner.trace([[[0], [1]]], [1], [0, 1], 1)[0].changes

    def _are_wrong(self, w: Vector, x: list[Vector], classes: list[int]) -> Iterator[bool]:
        """For each row in turn. None is worked out until it is asked for."""
        [units] = self.model.shape.layers(w)
        nets: Iterator[Any] = zip(*[map(_net, repeat(unit), x) for unit in units])
        return map(ne, map(winner, nets), classes)

    def _with_classes(self, rows: Sequence[int]) -> tuple[list[Vector], list[int]]:
        whole, classes = rows_of(self.data, "whole"), self.data.targets
        return [whole[row] for row in rows], [classes[row] for row in rows]

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        x, classes = self._with_classes(rows)
        updated: list[int] = []
        at = 0
        while True:
            are_wrong = self._are_wrong(memory.weights, x[at:], classes[at:])
            mistake = next(compress(count(at), are_wrong), None)
            if mistake is None:
                return Visits(memory, updated)
            [(_trace, memory)] = self.traces(memory, [rows[mistake]])
            updated.append(mistake)
            at = mistake + 1

    def wrong_among(self, w: Vector, rows: Sequence[int]) -> list[int]:
        return list(compress(rows, self._are_wrong(w, *self._with_classes(rows))))
