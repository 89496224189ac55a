"""Whether a model without hidden layers could get every row right, under its rule's limits."""

from fractions import Fraction
from typing import NamedTuple

from perceptron.core.dataset import Dataset
from perceptron.core.numbers import as_printed
from perceptron.core.run import Run
from perceptron.jobs import Job, within
from perceptron.proof.separability import (
    Separator,
    find_line,
    find_line_with,
    find_units,
    find_units_with,
)
from perceptron.proof.system import Contradiction, dot


class Lines(NamedTuple):
    """What was proved. Without a `conflict`, `can_do_it` is True, or None for undecided."""

    separable: bool | None  # Whether any lines can do it, whatever their biases.
    can_do_it: bool | None  # Whether any that this run could reach can.
    line: tuple[Fraction, ...] | None = None  # Such lines; or else some with other biases.
    conflict: Contradiction | None = None
    label: int = 0  # Of several label columns, the one in which the rows conflict.


def find_lines(run: Run, work: int) -> Job[Lines]:
    """What this much work on each proof can show."""
    if run.model.per_class:
        return (yield from _for_classes(run, work))
    found = []
    for column in range(run.model.outputs):
        found.append((yield from _for_label(run, column, work // run.model.outputs)))
    if len(found) == 1:
        return found[0]
    separable = _all([each.separable for each in found])
    if conflicts := [each for each in found if each.conflict]:
        worst = min(conflicts, key=lambda each: bool(each.separable))
        return worst._replace(separable=separable, line=None)
    can_do_it = _all([each.can_do_it for each in found])
    line = tuple(weight for each in found for weight in each.line or ())
    return Lines(separable, can_do_it, line if can_do_it else None)


def _all(answers: list[bool | None]) -> bool | None:
    return False if False in answers else None if None in answers else True


def _without_limits(answer: Separator | Contradiction | None) -> Lines:
    if answer is None:
        return Lines(None, None)
    if isinstance(answer, Contradiction):
        return Lines(False, False, conflict=answer)
    return Lines(True, True, answer.weights)


def _with_fixed_biases(free: Lines, answer: Separator | Contradiction | None) -> Lines:
    if answer is None:
        return free._replace(can_do_it=None)
    if isinstance(answer, Contradiction):
        return free._replace(can_do_it=False, conflict=answer)
    return free._replace(line=answer.weights)


def _for_classes(run: Run, work: int) -> Job[Lines]:
    free = _without_limits((yield from within(work, find_units(run.data))))
    if run.rule.learn or run.is_trained or not free.separable:
        return free
    biases = [as_printed(unit[0]) for unit in run.model.shape.units(run.start)]
    return _with_fixed_biases(free, (yield from within(work, find_units_with(run.data, biases))))


def _for_label(run: Run, column: int, work: int) -> Job[Lines]:
    data, rule, cut = run.data.for_label(column), run.rule, as_printed(run.model.cut)
    found = _without_limits((yield from within(work, find_line(data))))._replace(label=column)
    if run.is_trained or not found.line:
        return found
    found = found._replace(line=_clear_of_margin(data, rule.margin, found.line))
    if not rule.learn:
        bias = as_printed(run.start[column * (data.inputs + 1)]) - cut
        fixed = yield from within(work, find_line_with(data, rule, bias))
        found = _with_fixed_biases(found, fixed)
    bias, *weights = found.line or ()
    return found._replace(line=(bias + cut, *weights))  # The class changes at net = cut.


def _clear_of_margin(
    data: Dataset, margin: Fraction, line: tuple[Fraction, ...]
) -> tuple[Fraction, ...]:
    """The same line, with weights so large that no net falls within the rule's margin."""
    if not margin:
        return line
    weights = [int(each) for each in line]
    nets = (dot(weights, data.whole(row)) for row in range(len(data)))
    factor = margin * data.scale // min(map(abs, nets)) + 1
    return tuple(each * factor for each in line)
