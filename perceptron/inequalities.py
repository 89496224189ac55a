"""Solving `z · w > 0` for many rows z at once, or proving that it cannot be done.

Exactly one of two things exists (Motzkin's theorem of the alternative): weights that satisfy
every row, or a few rows whose multiples add up to the absurd `0 > 0`. Floats look for either
quickly; an exact simplex method takes over where they fail. Nothing is returned until it has
been checked in whole numbers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from perceptron.dataset import Array, exact_dot
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices

SEARCHING = Progress(N_("Looking for a separating line"))


class System(NamedTuple):
    """Inequalities `z · w > 0`, or `z · w ≥ 0` where `strict` is false."""

    exact: Callable[[slice], Array]  # Rows z in whole numbers.
    floats: Array  # The same rows, each at any positive scale.
    strict: Array
    reach: Array  # The greatest size in each column of `floats`.

    def column(self, row: int) -> list[int]:
        """A row followed by its strictness: a column of the linear program."""
        return [*self.exact(slice(row, row + 1))[0].tolist(), int(self.strict[row])]


class Solution(NamedTuple):
    """Whole weights that satisfy every row."""

    weights: list[int]


class Contradiction(NamedTuple):
    """How many times to take each of a few rows so that they add up to `0 > 0`."""

    multiples: dict[int, int]


def solving(system: System) -> Job[Solution | Contradiction]:
    """Whichever of the two exists."""
    guess, support = yield from shortest_solution(system, np.where(system.reach, system.reach, 1))
    for weights in roundings(guess):
        plausible = system.floats.dot(np.array(weights, dtype=float)).min(initial=0) > -1e-9
        if plausible and (yield from first_violated(system, weights)) is None:
            return Solution(_lowest_terms(weights))
        yield SEARCHING
    answer = yield from _simplex(system, support)
    if isinstance(answer, Contradiction) and not contradicts(system, answer.multiples):
        raise ArithmeticError("the simplex method returned a false proof")
    return answer


def first_violated(system: System, weights: Sequence[int]) -> Job[int | None]:
    """The first row that these weights do not satisfy, in exact arithmetic."""
    for rows in slices(*system.floats.shape):
        values = exact_dot(system.exact(rows), weights)
        violated = (values < 0) | ((values == 0) & system.strict[rows])
        if violated.any():
            return int(rows.start + violated.argmax())
        yield SEARCHING
    return None


def contradicts(system: System, multiples: dict[int, int]) -> bool:
    """Whether these rows really add up to `0 > 0`."""
    columns = np.array([system.column(row) for row in multiples], dtype=object)
    *total, strictness = exact_dot(columns.T, list(multiples.values()))
    return min(multiples.values()) > 0 and not any(total) and strictness > 0


def roundings(guess: Array) -> Iterator[list[int]]:
    """Whole numbers in about the same proportions as the guess, the simplest first."""
    if size := float(abs(guess).max()):
        for top in (*range(1, 13), 20, 50, *(10**power for power in (2, 3, 4, 6, 9, 12, 15))):
            yield [round(each / size * top) for each in guess.tolist()]


def shortest_solution(system: System, units: Array) -> Job[tuple[Array, list[int]]]:
    """A guess in floats: the direction of the shortest `w * units` with `z · w ≥ 1`.

    This is Lawson and Hanson's non-negative least squares. It also returns the rows that the
    answer rests on, which are the contradicting ones if there is no solution.
    """
    width = len(units) + 1
    goal = np.zeros(width)
    goal[-1] = 1
    support: list[int] = []
    columns = inverse = np.empty((0, width))  # The support's columns and their pseudo-inverse.
    amounts: Array = np.empty(0)
    residual = goal
    for _attempt in range(50 * width):
        gain = system.floats.dot(residual[:-1] / units) + system.strict * residual[-1]
        gain[support] = 0
        if residual[-1] < 1e-15 or gain.max(initial=0) <= 1e-9 * residual[-1]:
            break
        row = int(gain.argmax())
        column = np.append(system.floats[row] / units, system.strict[row])
        new = column - inverse.dot(column).dot(columns)
        new -= inverse.dot(new).dot(columns)
        if new.dot(new) <= 1e-24 * column.dot(column):
            break
        new /= new.dot(new)
        inverse = np.vstack([inverse - np.outer(inverse.dot(column), new), new])
        columns, amounts = np.vstack([columns, column]), np.append(amounts, 0)
        support.append(row)
        # Move towards the best amounts, dropping each row whose amount reaches zero on the way.
        while (blocked := (inverse[:, -1] < 0).nonzero()[0]).size:
            yield SEARCHING
            shares = amounts[blocked] / (amounts[blocked] - inverse[blocked, -1])
            amounts = amounts + shares.min() * (inverse[:, -1] - amounts)
            out = int(blocked[shares.argmin()])
            gone = inverse[out]
            inverse = inverse - np.outer(inverse.dot(gone), gone / gone.dot(gone))
            inverse, columns, amounts = (np.delete(a, out, 0) for a in (inverse, columns, amounts))
            del support[out]
        amounts = inverse[:, -1]
        residual = goal - amounts.dot(columns)
        residual -= inverse.dot(residual).dot(columns)
        yield SEARCHING
    needed = amounts > 1e-10 * amounts.max(initial=0)
    return -residual[:-1] / units, [row for row, keep in zip(support, needed, strict=True) if keep]


def _simplex(system: System, hints: list[int]) -> Job[Solution | Contradiction]:
    """Phase one of the simplex method, in whole numbers, looking for a contradiction.

    It seeks multiples ≥ 0 of the rows that add up to zero and include a strict row. If there
    are none, its final prices are a solution.
    """
    width = system.floats.shape[1] + 1
    inverse, divisor = np.identity(width, dtype=object), 1  # The basis's inverse, times `divisor`.
    basis: list[int | None] = [None] * width  # None is an artificial variable.
    while True:
        prices = inverse[[row is None for row in basis]].sum(axis=0).tolist()
        if prices[-1] == 0:
            used = {r: m for r, m in zip(basis, inverse[:, -1], strict=True) if r is not None and m}
            multiples = zip(used, _lowest_terms(list(used.values())), strict=True)
            return Contradiction(dict(sorted(multiples)))
        entering = yield from _improving(system, prices, hints)
        if entering is None:
            return Solution(_lowest_terms([-price for price in prices[:-1]]))

        column, direction = system.column(entering), []
        for line in inverse:
            direction.append(int(exact_dot(line, column)))
            yield SEARCHING
        leaving = _leaving(inverse, direction)
        pivot = direction[leaving]
        for i in range(width):
            if i != leaving:
                inverse[i] = (inverse[i] * pivot - inverse[leaving] * direction[i]) // divisor
                yield SEARCHING
        basis[leaving], divisor = entering, pivot


def _improving(system: System, prices: list[int], hints: list[int]) -> Job[int | None]:
    """A row worth bringing into the basis; None only after an exact check of every row."""

    def gain(row: int) -> int:
        return sum(p * c for p, c in zip(prices, system.column(row), strict=True))

    for row in hints:
        if gain(row) > 0:
            return row
        yield SEARCHING
    size = max(map(abs, prices[:-1])) or 1
    scores = system.floats.dot(np.array([price / size for price in prices[:-1]]))
    if len(scores) and gain(best := int(scores.argmax())) > 0:
        return best
    return (yield from first_violated(system, [-price for price in prices[:-1]]))


def _leaving(inverse: Array, direction: list[int]) -> int:
    """The ratio test, with ties broken lexicographically so that the method cannot cycle."""
    best, *others = (i for i, each in enumerate(direction) if each > 0)
    for i in others:
        for j in range(-1, len(direction) - 1):
            if difference := inverse[i, j] * direction[best] - inverse[best, j] * direction[i]:
                best = i if difference < 0 else best
                break
    return best


def _lowest_terms(numbers: list[int]) -> list[int]:
    common = math.gcd(*numbers) or 1
    return [each // common for each in numbers]
