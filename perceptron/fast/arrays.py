"""A dataset as arrays, and arrays as a dataset."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias, cast

import numpy as np

from perceptron.core.dataset import Dataset
from perceptron.core.preparing import scale_for
from perceptron.fast.decimals import Limbs

Array: TypeAlias = np.ndarray[Any, Any]


class Arrays:
    """One dataset's rows. Column 0 is the constant input."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.inputs = np.frombuffer(data.values).reshape(len(data), data.inputs)
        self.targets = np.array(data.targets, dtype=np.intp)
        self.signs = np.where(self.targets > 0, 1, -1)

    @cached_property
    def rows(self) -> Array:
        """The rows as floats."""
        return np.column_stack([np.ones(len(self.inputs)), self.inputs])

    @cached_property
    def signed(self) -> Array:
        """The rows as floats, negated in the negative class."""
        signed = np.empty((len(self.inputs), self.data.inputs + 1))
        signed[:, 0] = self.signs
        np.multiply(self.inputs, signed[:, :1], out=signed[:, 1:])
        return signed

    @cached_property
    def reach(self) -> Array:
        """The greatest size in each column."""
        highest, lowest = self.inputs.max(axis=0, initial=0), self.inputs.min(axis=0, initial=0)
        return np.append(1, np.maximum(highest, -lowest))

    @cached_property
    def _limbs(self) -> Limbs:
        return Limbs(self.data, self.inputs)

    def signed_total(self, rows: Array) -> list[int]:
        """Some rows in whole numbers, added if their class is positive and otherwise taken away."""
        is_positive = self.signs[rows] > 0
        return self.total(rows[is_positive], rows[~is_positive])

    def total(self, added: Array, taken: Array) -> list[int]:
        """The sum of some rows in whole numbers, less that of some others."""
        return [(len(added) - len(taken)) * self.data.scale, *self._limbs.total(added, taken)]


def arrays_of(data: Dataset) -> Arrays:
    """A dataset's arrays, made once."""
    if "arrays" not in data.cache:
        data.cache["arrays"] = Arrays(data)
    return cast(Arrays, data.cache["arrays"])


def with_inputs(data: Dataset, inputs: Array) -> Dataset:
    """A dataset whose inputs are these 64-bit floats, just as they are."""
    values = array("d", inputs.tobytes())
    sizes = np.abs(inputs)
    reach = float(sizes.max(initial=0))
    scale = scale_for(float(sizes.min(initial=1, where=sizes > 0)))
    for places in (0, 3, 6, 9):  # Short decimals give smaller whole numbers.
        if all((np.round(some, places) == some).all() for some in (inputs[:20], inputs)):
            scale = 10**places
            break
    return replace(data, values=values, texts={}, scale=scale, reach=reach)


def part(matrix: Array, rows: Sequence[int]) -> Array:
    """Some rows of a matrix, with no copy if they follow each other."""
    if isinstance(rows, range):
        return matrix[rows.start : rows.stop]
    return matrix.take(np.asarray(rows, dtype=np.intp), axis=0)


def sorted_places(keys: bytes) -> list[int]:
    """The places of some 64-bit keys, in the order of the keys."""
    places: list[int] = np.frombuffer(keys, dtype="<u8").argsort().tolist()
    return places
