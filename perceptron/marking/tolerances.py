"""The marker's rounding rule as a fixed tolerance, for a quiz, which cannot follow the work."""

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from perceptron.core.numbers import exactly, rounded
from perceptron.core.step import Step
from perceptron.learners.perceptron import Vector
from perceptron.marking.exercise import Exercise
from perceptron.marking.student import Shown, Student

_CELLS = ("net", "output", "delta", "weight")
# What students round and carry on: the weights, each cell, or each cell and each change.
_HABITS = (("weight",), _CELLS, (*_CELLS, "share", "change"))


class Accepted(NamedTuple):
    """A cell's answer, and how far from it a number may be."""

    answer: Fraction
    tolerance: Fraction = Fraction(0)


class _Rounder(Student):
    """One who rounds some kinds of number. A half goes away from 0 if `lean` is 1, else towards."""

    def __init__(self, exercise: Exercise, places: int, kinds: Collection[str], lean: int) -> None:
        # With `decimals`, momentum goes on from the difference of the rounded weights.
        super().__init__(exercise.run.model, decimals=None if "change" in kinds else places)
        self.places, self.kinds, self.lean = places, kinds, lean

    def _carried(self, kind: str, layer: int, values: Vector, shown: Shown) -> Vector:
        is_in_no_cell = kind == "net" and layer != -1 and "share" not in self.kinds
        if kind not in self.kinds or is_in_no_cell:
            return values
        return [round(float(each) * (1 + self.lean * 1e-10), self.places) for each in values]


def _on_paper(exercise: Exercise, student: Student) -> Iterator[Step]:
    notes = exercise.reference.notes_after(exercise.numbers.start - 1)
    for number in exercise.numbers:
        step, notes = student.step(notes, exercise.reference.visit(number), {})
        yield step


def _around(values: list[float], decimals: int, *, is_carried: bool) -> Accepted:
    """The first of some values, rounded. Less than 1 in the last decimal from any is right too.

    Numbers that are carried on may each have been rounded their own way, which is allowed 1 more.
    """
    answer, unit = Fraction(rounded(values[0], decimals)), Fraction(1, 10**decimals)
    furthest = max(abs(each - float(answer)) for each in values)
    units = max(math.ceil(furthest / unit - 0.001), 1)
    return Accepted(answer, (units + 1 if is_carried else units) * unit)


def accepted(exercise: Exercise, decimals: int | None) -> list[list[Accepted]]:
    """For each step's cells. A class is its place among the classes, and an undecided output 0."""
    ways = [exercise.steps]
    for kinds in _HABITS if decimals else ():
        students = (_Rounder(exercise, decimals or 0, kinds, lean) for lean in (1, -1))
        ways += [list(_on_paper(exercise, each)) for each in students]
    decisions = ("winner",) if exercise.run.rule.method.has_loss else ("winner", "output")
    rows: list[list[Accepted]] = []
    for steps in zip(*ways):
        row = []
        for column in exercise.columns:
            values = [column.of(step) for step in steps]
            if math.isnan(values[0]):
                row.append(Accepted(Fraction(0)))
            elif column.kind in decisions or not decimals:
                row.append(Accepted(exactly(values[0])))
            else:
                row.append(
                    _around([float(each) for each in values], decimals, is_carried=bool(rows))
                )
        rows.append(row)
    return rows
