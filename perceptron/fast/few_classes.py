"""Several classes in plain Python. Only a row that is wrong is shown to the learner.

The nets are whole numbers, so the order in which they are added up makes no difference.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from operator import mul
from typing import ClassVar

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

    @cached_property
    def _rows(self) -> list[Vector]:
        whole = rows_of(self.data, "whole")
        return [whole[row] for row in range(len(self.data))]

    def _winners(self, w: Vector, rows: Sequence[int]) -> Iterator[int]:
        """Each row's predicted class, worked out only when it is asked for."""
        [units], x = self.model.shape.layers(w), [self._rows[row] for row in rows]
        return map(winner, zip(*[map(_net, repeat(unit), x) for unit in units]))

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        classes, updated, at = self.data.targets, [], 0
        while at < len(rows):
            for predicted in self._winners(memory.weights, rows[at:]):
                at += 1
                if predicted != classes[rows[at - 1]]:
                    [(_trace, memory)] = self.traces(memory, [rows[at - 1]])
                    updated.append(at - 1)
                    break
        return Visits(memory, updated)

    def wrong_among(self, w: Vector, rows: Sequence[int]) -> list[int]:
        classes, winners = self.data.targets, self._winners(w, rows)
        return [row for row, predicted in zip(rows, winners) if predicted != classes[row]]
