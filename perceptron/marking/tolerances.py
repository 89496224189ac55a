"""The marker's rounding rule as a fixed tolerance, for a quiz, which cannot follow the work."""

import math
from fractions import Fraction
from typing import NamedTuple

from perceptron.core.numbers import exactly, rounded
from perceptron.core.step import Step
from perceptron.marking.exercise import Exercise
from perceptron.marking.student import Student


class Accepted(NamedTuple):
    """A cell's answer, and how far from it a number may be."""

    answer: Fraction
    tolerance: Fraction = Fraction(0)


def _on_paper(exercise: Exercise, decimals: int, *, rounds_all: bool) -> list[Step]:
    """The steps of a student who goes on from rounded weights, and perhaps from all that is."""
    reference, steps = exercise.reference, []
    student = Student(exercise.run.model, decimals=decimals if rounds_all else None)
    notes = reference.notes_after(exercise.numbers.start - 1)
    for number in exercise.numbers:
        step, notes = student.step(notes, reference.visit(number), {})
        weights = [round(float(each), decimals) for each in notes.memory.weights]
        notes = notes._replace(memory=notes.memory._replace(weights=[*weights]))
        steps.append(step)
    return steps


def _around(values: list[float], decimals: int) -> Accepted:
    """The first of some values, rounded. Less than 1 in the last decimal from any is right too."""
    answer, unit = Fraction(rounded(values[0], decimals)), Fraction(1, 10**decimals)
    furthest = max(abs(Fraction(each) - answer) for each in values)
    return Accepted(answer, max(math.ceil(furthest / unit - Fraction(1, 1000)), 1) * unit)


def accepted(exercise: Exercise, decimals: int | None) -> list[list[Accepted]]:
    """For each step's cells. A class is its place among the classes, and an undecided output 0."""
    ways = [exercise.steps]
    if decimals:
        ways += [_on_paper(exercise, decimals, rounds_all=each) for each in (True, False)]
    rows = []
    for steps in zip(*ways):
        row = []
        for column in exercise.columns:
            values = [column.of(step) for step in steps]
            is_decision = column.kind == "winner" or (
                column.kind == "output" and not exercise.run.rule.method.has_loss
            )
            if math.isnan(values[0]):
                row.append(Accepted(Fraction(0)))
            elif is_decision or not decimals:
                row.append(Accepted(exactly(values[0])))
            else:
                row.append(_around([float(each) for each in values], decimals))
        rows.append(row)
    return rows
