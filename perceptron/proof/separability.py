"""Whether a line can separate the classes: decided from the data alone, with a proof."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from perceptron.core.arithmetic import rows_of
from perceptron.core.dataset import Dataset
from perceptron.core.rule import Rule
from perceptron.jobs import Job
from perceptron.proof.solving import solve
from perceptron.proof.system import Contradiction, System

N = TypeVar("N", int, float)


class Separator(NamedTuple):
    """Biases and weights that get every row right."""

    weights: tuple[Fraction, ...]


def _whole_rows(data: Dataset) -> Callable[[int], list[int]]:
    rows = rows_of(data, "whole")
    return lambda row: rows[row]  # type: ignore[return-value]


def two_sides(data: Dataset, *, bias: bool = True) -> System:
    """Each row asks for a net on its own side of 0."""
    first, whole = 0 if bias else 1, _whole_rows(data)

    def signed(x: list[N], row: int) -> list[N]:
        return x[first:] if data.targets[row] else [-each for each in x[first:]]

    return System(
        data.speedups,
        len(data),
        data.inputs + 1 - first,
        lambda row: signed(whole(row), row),
        lambda row: signed(data.floats(row), row),
    )


def find_line(data: Dataset) -> Job[Separator | Contradiction]:
    """A line with each class strictly on its own side, or rows that show there is none."""
    answer = yield from solve(two_sides(data))
    if isinstance(answer, Contradiction):
        return answer
    return Separator(tuple(map(Fraction, answer.weights)))


def find_line_with(data: Dataset, rule: Rule, bias: Fraction) -> Job[Separator | Contradiction]:
    """Like `find_line`, for a line with this very bias, under the rule's tie and margin."""

    def strict(row: int) -> bool:
        return not tie_is_right(rule, data.targets[row])

    # The plainest proof: at the origin, the weights have no say at all.
    for row in range(len(data)):
        if data.values[row * data.inputs] == 0 and not any(data.floats(row)[1:]):
            clearance = (bias if data.targets[row] else -bias) - rule.margin
            if clearance < 0 or (clearance == 0 and strict(row)):
                return Contradiction({row: 1})
    return (yield from _solve_with(two_sides(data)._replace(strict=strict), {0: bias}, rule.margin))


def tie_is_right(rule: Rule, class_index: int) -> bool:
    """Whether a row of this class may lie on the line itself."""
    return not rule.margin and rule.tie == ("negative", "positive")[class_index]


def _rivalry(data: Dataset, index: int) -> tuple[int, int, int]:
    """A row, its class, and one of the other classes."""
    row, further = divmod(index, max(len(data.classes) - 1, 1))
    own = data.targets[row]
    return row, own, (own + further + 1) % len(data.classes)


def _all_rivalries(data: Dataset) -> System:
    """Each row asks for a higher net in its own class than in a rival's (Kesler's construction)."""
    classes, size, whole = len(data.classes), data.inputs + 1, _whole_rows(data)

    def spread(row_of: Callable[[int], Sequence[N]], index: int) -> list[N]:
        row, own, rival = _rivalry(data, index)
        x = row_of(row)
        z = [0 * x[0]] * (classes * size)
        z[rival * size : (rival + 1) * size] = [-each for each in x]
        z[own * size : (own + 1) * size] = x
        return z

    return System(
        data.speedups,
        len(data) * max(classes - 1, 1),
        classes * size,
        lambda index: spread(whole, index),
        lambda index: spread(data.floats, index),
    )


def _by_row(data: Dataset, answer: Contradiction) -> Contradiction:
    multiples: Counter[int] = Counter()
    for index, times in answer.multiples.items():
        multiples[_rivalry(data, index)[0]] += times
    return answer._replace(multiples=dict(multiples))


def find_units(data: Dataset) -> Job[Separator | Contradiction]:
    """For several classes: a unit for each, whose net is the highest on that class's rows."""
    answer = yield from solve(_all_rivalries(data))
    if isinstance(answer, Contradiction):
        return _by_row(data, answer)
    return Separator(tuple(map(Fraction, answer.weights)))


def find_units_with(data: Dataset, biases: Sequence[Fraction]) -> Job[Separator | Contradiction]:
    """Like `find_units`, for units with these very biases. Of equal nets, the first wins."""
    free, size = _all_rivalries(data), data.inputs + 1
    known = {unit * size: bias for unit, bias in enumerate(biases)}

    def strict(index: int) -> bool:
        _row, own, rival = _rivalry(data, index)
        return rival < own

    answer = yield from _solve_with(free._replace(strict=strict), known)
    return _by_row(data, answer) if isinstance(answer, Contradiction) else answer


def _solve_with(
    free: System, known: Mapping[int, Fraction], margin: Fraction = Fraction(0)
) -> Job[Separator | Contradiction]:
    """Solve a system in which the biases at some places are known, and nets must clear a margin.

    In place of the biases, the first unknown is a factor s that scales all the known numbers:
    s · (biases − margin) + w · x > 0. One more row, the last, demands s > 0.
    """
    rows, places = free.rows, [place for place in range(free.width) if place not in known]
    unit = math.lcm(margin.denominator, *(each.denominator for each in known.values()))
    biases = {place: int(bias * unit) for place, bias in known.items()}
    whole_margin = int(margin * unit)

    def exact(row: int) -> list[int]:
        if row == rows:
            return [1] + [0] * len(places)
        z = free.exact(row)
        constant = max(abs(z[place]) for place in known)  # The input 1, at the row's scale.
        offset = sum(z[place] * bias for place, bias in biases.items()) - whole_margin * constant
        return [offset, *(z[place] * unit for place in places)]

    def floats(row: int) -> list[float]:
        if row == rows:
            return [float(max(map(abs, known.values())) + margin) or 1.0] + [0.0] * len(places)
        z = free.floats(row)
        offset = sum(int(z[place]) * bias for place, bias in known.items()) - margin
        return [float(offset), *(z[place] for place in places)]

    def strict(row: int) -> bool:
        return row == rows or free.strict(row)

    answer = yield from solve(
        System(free.speedups, rows + 1, 1 + len(places), exact, floats, strict)
    )
    if isinstance(answer, Contradiction):
        return answer._replace(multiples={r: m for r, m in answer.multiples.items() if r < rows})
    factor, *weights = answer.weights
    found = {place: Fraction(each, factor) for place, each in zip(places, weights)} | dict(known)
    return Separator(tuple(found[place] for place in range(free.width)))
