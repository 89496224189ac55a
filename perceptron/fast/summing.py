"""Following plain mistakes in floats, and then adding the sum of their rows exactly."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from perceptron.core.trainer import Trainer, Visits
from perceptron.fast.arrays import part
from perceptron.fast.skipping import ClassSkipping, Skipping
from perceptron.fast.supported import AROUND, Supported, any_value_of
from perceptron.learners.hebb import Hebb
from perceptron.learners.perceptron import Vector
from perceptron.learners.updating import Memory

_FEW = 4  # So few mistakes are quicker one by one.


def delta_size(trainer: Trainer) -> int | None:
    """The multiple of rate · x that a mistake adds, if the learner really does only that.

    This is put to the test, so that a learner whose rule has been edited is never bypassed.
    """
    rule, far = trainer.rule, int(trainer.numbers.margin) + 7
    if (size := rule.method.delta_size(rule)) is None:
        return None
    x: Vector = [2, -3, 5]
    for sign, targets in zip((-1, 1), trainer.model.targets):
        wrong: Vector = [-sign * far * each for each in (3, 1, 4)]
        [layer] = trainer.model.learner.trace([[wrong]], x, targets, 11)
        if layer.changes != [[11 * sign * size * xi for xi in x]]:
            return None
    return size


class Summing(Skipping):
    """For one step unit in whole numbers."""

    supported: ClassVar[Supported] = AROUND | any_value_of("rate labels tie update learn margin")

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        is_whole = plain.numbers.kind == "whole"
        return is_whole and Skipping.holds_for(plain) and delta_size(plain) is not None

    @cached_property
    def size(self) -> int:
        """The size of a mistake's δ."""
        return delta_size(self) or 1

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        if not self.leaves_right_rows():
            return self.visit_plainly(memory, rows)
        block, size, end = self.block(rows), self.block_size(), len(rows)
        changes = block if self.rule.learn else block * (np.arange(self.model.size) > 0)
        step = float(self.rate) * self.numbers.unit * self.size
        updated: list[int] = []
        at = 0
        while at < end:
            w = np.array(memory.weights, dtype=float) / step  # Counted so, a mistake adds its row.
            slack = self.slack(abs(w) + end * self.arrays.reach) * (1 + end)
            right, plain = np.array(self.margin / step + slack), []
            while at < end:
                nets = block[at : at + size].dot(w)
                first = (nets <= right).tobytes().find(True)
                if first < 0:
                    at += size
                    continue
                at += first
                if nets.item(first) + slack >= 0:
                    break
                w += changes[at]
                plain.append(at)
                at += 1
            memory = self.after_mistakes(memory, [rows[place] for place in plain])
            updated += plain
            if at < end:
                memory, is_update, _losses = self.visit_plainly(memory, [rows[at]])
                updated += [at] * len(is_update)
                at += 1
        self.gap = end / (len(updated) + 1)
        return Visits(memory, updated)

    def after_mistakes(self, memory: Memory, mistakes: list[int]) -> Memory:
        """They change the weights as one mistake on the sum of their rows would."""
        if len(mistakes) < _FEW:
            return self.visit_plainly(memory, mistakes).memory
        total: Vector = [*self.arrays.signed_total(np.array(mistakes))]
        changes = self.model.learner.unit.changes(self.size, total, self.numbers.rate)
        return memory._replace(weights=self.updater.moved(memory.weights, changes))


class HebbSumming(Summing):
    """Every row is an update, so they are all added at once."""

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        return type(plain.model.learner.unit) is Hebb and super().holds_for(plain)

    def stretches(self, visits: int) -> list[slice]:
        return self.long_stretches(visits)

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        return Visits(self.after_mistakes(memory, list(rows)), list(range(len(rows))))


class ClassSumming(ClassSkipping):
    """The same for several classes."""

    supported: ClassVar[Supported] = AROUND | any_value_of("rate")
    visit_work = 120_000  # Each stretch ends with an exact sum for every weight of every class.

    @classmethod
    def holds_for(cls, plain: Trainer) -> bool:
        if not (super().holds_for(plain) and plain.numbers.kind == "whole"):
            return False
        [layer] = plain.model.learner.trace([[[0, 0], [1, 1], [0, 0]]], [2, 3], [0, 0, 1], 5)
        return layer.changes == [[0, 0], [-10, -15], [10, 15]]

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        end, size = len(rows), self.block_size()
        block, targets = part(self.arrays.rows, rows), part(self.arrays.targets, rows)
        classes, step = self.model.outputs, float(self.rate) * self.numbers.unit
        updated: list[int] = []
        at = 0
        while at < end:
            w = np.array(memory.weights, dtype=float).reshape(classes, -1) / step
            slack = self.slack(abs(w) + end * self.arrays.reach) * (1 + end)
            handicaps, plain = np.eye(classes)[targets] * slack, {}
            while at < end:
                some = slice(at, at + size)
                nets = block[some].dot(w.T)
                first = ((nets - handicaps[some]).argmax(1) != targets[some]).tobytes().find(True)
                if first < 0:
                    at += size
                    continue
                at += first
                scores = nets[first].tolist()
                second, best = sorted(scores)[-2:]
                if best - second <= 2 * slack:
                    break
                plain[at] = predicted = scores.index(best)
                w[targets[at]] += block[at]
                w[predicted] -= block[at]
                at += 1
            memory = self.after_mistakes(
                memory, [rows[place] for place in plain], [*plain.values()]
            )
            updated += plain
            if at < end:
                memory, is_update, _losses = self.visit_plainly(memory, [rows[at]])
                updated += [at] * len(is_update)
                at += 1
        self.gap = end / (len(updated) + 1)
        return Visits(memory, updated)

    def after_mistakes(self, memory: Memory, mistakes: list[int], predicted: list[int]) -> Memory:
        """Each class gains its own rows, and loses those for which it was predicted."""
        if len(mistakes) < _FEW:
            return self.visit_plainly(memory, mistakes).memory
        rows, wrongly, totals = np.array(mistakes), np.array(predicted), []
        for index in range(self.model.outputs):
            gained = rows[self.arrays.targets[rows] == index]
            totals += self.arrays.total(gained, rows[wrongly == index])
        changes = self.model.learner.unit.changes(1, [*totals], self.numbers.rate)
        return memory._replace(weights=self.updater.moved(memory.weights, changes))
