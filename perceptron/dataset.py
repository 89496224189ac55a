"""Rows to learn from, held exactly as whole numbers over one common denominator."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress

Array: TypeAlias = np.ndarray[Any, Any]

LARGEST_DENOMINATOR = 10**300
_INT64_ROOM = 2**62


def largest(numbers: Array) -> int:
    """The greatest size in an array of whole numbers."""
    return max(int(numbers.max(initial=0)), -int(numbers.min(initial=0)))


def compact(numbers: Array) -> Array:
    """Whole numbers as machine integers if they fit, or else as Python's unlimited ones."""
    return numbers.astype(np.int64) if largest(numbers) < _INT64_ROOM else numbers


def times(numbers: Array, factor: int) -> Array:
    """Whole numbers multiplied with no overflow."""
    fits = numbers.dtype != object and (largest(numbers) + 1) * abs(factor) < _INT64_ROOM
    return numbers * factor if fits else numbers.astype(object) * factor


def exact_dot(matrix: Array, vector: Sequence[int]) -> Array:
    """matrix @ vector for whole numbers, with no overflow."""
    fits = matrix.dtype != object and (largest(matrix) + 1) * sum(map(abs, vector)) < _INT64_ROOM
    product: Array = matrix.dot(np.array(vector, dtype=np.int64 if fits else object))
    return product


class Block(NamedTuple):
    """Some rows of inputs, whose values are `whole / scale`."""

    whole: Array
    scale: int

    @classmethod
    def of(cls, ratios: Sequence[tuple[int, int]], width: int) -> "Block":
        """A block from its cells' numerators and denominators, row after row."""
        scale = common_scale({bottom for _top, bottom in ratios})
        whole = np.array([top * (scale // bottom) for top, bottom in ratios], dtype=object)
        return cls(compact(whole).reshape(-1, width), scale)

    def with_product(self) -> "Block":
        """The same rows with one more input: the first times the second."""
        product = self.whole[:, 0].astype(object) * self.whole[:, 1].astype(object)
        whole = np.column_stack([times(self.whole, self.scale), compact(product)])
        return Block(whole, self.scale**2)


def common_scale(denominators: set[int]) -> int:
    """The least common denominator."""
    scale = 1
    for each in denominators:
        if (scale := math.lcm(scale, each)) > LARGEST_DENOMINATOR:
            raise InputError(_("The fractions have too many different denominators. Use decimals."))
    return scale


@dataclass(frozen=True, eq=False)
class Dataset:
    """Inputs and their classes. Column 0 is the constant input 1 that the bias multiplies."""

    whole: Array  # The inputs times `scale`: exact.
    scale: int
    signed: Array  # The inputs as floats, negated in rows of the negative class: quick.
    reach: Array  # The greatest size in each column.
    positive: tuple[bool, ...]
    names: tuple[str, ...]  # Of the inputs.
    classes: tuple[str, str]  # The names of the negative and the positive class.
    has_product: bool = False  # Whether the last input is the first times the second.
    _listed: dict[str, list[Any]] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.positive)

    @property
    def inputs(self) -> int:
        """The number of inputs, not counting the constant."""
        return len(self.names)

    @property
    def given_inputs(self) -> int:
        """The number of inputs, not counting the product either."""
        return self.inputs - self.has_product

    @cached_property
    def signs(self) -> Array:
        """+1 for each row of the positive class and -1 for the others."""
        return self.signed[:, 0].astype(np.int64)

    def row(self, index: int) -> tuple[Fraction, ...]:
        """One row's exact inputs, starting with the constant 1."""
        return tuple(Fraction(each, self.scale) for each in self.whole[index].tolist())

    def floats(self, rows: slice | Array) -> Array:
        """Some rows as floats, starting with the constant 1."""
        values: Array = self.signed[rows] * self.signs[rows, None]
        return values

    @cached_property
    def whole_row(self) -> Callable[[int], list[int]]:
        """Gives one row of `whole` as a list. For small data, each is converted only once."""
        whole = self.whole
        return lru_cache(64)(lambda index: whole[index].tolist())

    def signed_total(self, rows: Array) -> list[int]:
        """Some rows of `whole`, added if their class is positive and otherwise subtracted."""
        signs = self.signs[rows]
        if self._sums_overflow:
            signs = signs.astype(object)
        total: list[int] = (signs @ self.whole[rows]).tolist()
        return total

    @cached_property
    def _sums_overflow(self) -> bool:
        return int(self.reach.max() + 1) * self.scale * len(self) >= _INT64_ROOM

    def listed(self, kind: str) -> list[Any]:
        """All rows as lists of one kind of float, which is quicker for small data."""
        if kind not in self._listed:
            self._listed[kind] = [list(row) for row in self.floats(slice(None)).astype(kind)]
        return self._listed[kind]


def assembling(
    blocks: Sequence[Block],
    positive: Sequence[bool],
    names: Sequence[str],
    classes: tuple[str, str],
    *,
    has_product: bool = False,
) -> Job[Dataset]:
    """One dataset from blocks of rows that each have a denominator of their own."""
    scale = common_scale({block.scale for block in blocks})
    shape = (len(positive), len(names) + 1)
    biggest = scale
    for block in blocks:
        biggest = max(biggest, largest(block.whole) * (scale // block.scale))
        yield Progress(N_("Reading the data"))
    whole = np.empty(shape, dtype=np.int64 if biggest < _INT64_ROOM else object)
    signed, reach = np.empty(shape), np.zeros(shape[1])
    reach[0] = 1
    done = 0
    for block in blocks:
        rows = slice(done, done := done + len(block.whole))
        whole[rows, 0], signed[rows, 0] = scale, 1
        whole[rows, 1:] = times(block.whole, scale // block.scale)
        quick = block.whole.dtype != object and block.scale < _INT64_ROOM
        signed[rows, 1:] = (block.whole if quick else block.whole.astype(object)) / block.scale
        signed[rows] *= np.where(positive[rows], 1, -1)[:, None]
        reach = np.maximum(reach, abs(signed[rows]).max(axis=0, initial=0))
        yield Progress(N_("Reading the data"), done, len(positive))
    whole.flags.writeable = signed.flags.writeable = False
    return Dataset(whole, scale, signed, reach, tuple(positive), tuple(names), classes, has_product)
