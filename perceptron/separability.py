"""Whether a line can separate the classes: decided from the data alone, with a proof."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from perceptron.dataset import Array, Dataset, exact_dot, times
from perceptron.inequalities import (
    SEARCHING,
    Contradiction,
    System,
    shortest_solution,
    solving,
)
from perceptron.jobs import Job, slices
from perceptron.rule import Rule


class Line(NamedTuple):
    """A bias and weights that get every row right."""

    weights: tuple[Fraction, ...]


def _any_line(data: Dataset) -> System:
    def exact(rows: slice) -> Array:
        return np.asarray(data.whole[rows] * data.signs[rows, None])

    return System(exact, data.signed, np.ones(len(data), dtype=bool), data.reach)


def separating(data: Dataset) -> Job[Line | Contradiction]:
    """A line with each class strictly on its own side, or rows that show there is none."""
    answer = yield from solving(_any_line(data))
    if isinstance(answer, Contradiction):
        return answer
    return Line(tuple(map(Fraction, answer.weights)))


def separating_with(data: Dataset, rule: Rule, bias: Fraction) -> Job[Line | Contradiction]:
    """Like `separating`, for a line with this very bias, under the rule's tie and margin.

    The first unknown is no longer the bias but a factor s that scales the whole inequality:
    sign · (s · bias + w · x) − s · margin > 0. One more row, the last, demands s > 0.
    """
    rows = len(data)
    offsets = (-bias - rule.margin, bias - rule.margin)  # For a negative and a positive row.
    denominator = bias.denominator * rule.margin.denominator
    whole_offsets = np.array([int(each * denominator * data.scale) for each in offsets], object)
    classes = (data.signs > 0).astype(np.intp)
    free, factor_row = _any_line(data), np.array([[1] + [0] * data.inputs])

    def exact(some: slice) -> Array:
        block = times(free.exact(some), denominator).astype(object)
        block[:, 0] = whole_offsets[classes[some]]
        return np.vstack([block, factor_row]) if some.stop > rows else block

    size = float(max(map(abs, offsets))) or 1.0
    floats = np.vstack([data.signed, factor_row * size])
    floats[:rows, 0] = np.array(offsets, dtype=float)[classes]
    tie_is_right = [not rule.margin and rule.fires(0) is each for each in (False, True)]
    strict = np.append(~np.array(tie_is_right)[classes], True)

    # The plainest proof: at the origin, the weights have no say at all.
    for row in np.flatnonzero(~data.signed[:, 1:].any(axis=1)).tolist():
        offset = offsets[data.positive[row]]
        if offset < 0 or (offset == 0 and strict[row]):
            return Contradiction({row: 1})

    answer = yield from solving(System(exact, floats, strict, np.append(size, data.reach[1:])))
    if isinstance(answer, Contradiction):
        return Contradiction({row: m for row, m in answer.multiples.items() if row < rows})
    factor, *weights = answer.weights
    return Line((bias, *(Fraction(each, factor) for each in weights)))


def bounding(data: Dataset) -> Job[int | None]:
    """The convergence theorem's most updates, (R / γ)², or None if no margin can be proved.

    R is the length of the longest row and γ the margin of a separating line, both counting the
    constant input. Floats find the widest margin; R and γ are then measured exactly.
    """
    system = _any_line(data)
    guess, _support = yield from shortest_solution(
        system, np.full(data.inputs + 1, data.reach.max())
    )
    if not (size := float(abs(guess).max())):
        return None
    weights = [round(each / size * 10**12) for each in guess.tolist()]
    clearances, lengths = [], []
    for rows in slices(*data.whole.shape):
        block = system.exact(rows).astype(object)
        clearances.append(int(exact_dot(block, weights).min()))
        lengths.append(int((block * block).sum(axis=1).max()))
        yield SEARCHING
    if min(clearances) <= 0:
        return None
    return max(lengths) * sum(each * each for each in weights) // min(clearances) ** 2
