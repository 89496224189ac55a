"""The exact decimals that floats stand for, found for many floats at once."""

from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np

from perceptron.core.dataset import Dataset
from perceptron.jobs import slices

Array: TypeAlias = np.ndarray[Any, Any]

_BASE = 10**9  # A long whole number is held as digits in this base, called limbs.
_AT_ONCE = 8_000  # So many values stay in the processor's cache while they are converted.
_TENS = 10.0 ** np.arange(23)  # The powers of ten that are exact floats.
_WHOLE_TENS = 10 ** np.arange(9, dtype=np.int64)


def _halves(x: Array) -> tuple[Array, Array]:
    """Each float as the sum of two short ones, whose products are exact (Dekker, 1971)."""
    spread = x * (2**27 + 1)
    high = spread - (spread - x)
    return high, x - high


def shortest_decimals(sizes: Array) -> tuple[Array, Array, Array]:
    """For floats ≥ 0: what `repr` writes, as digits / 10**places, and where that is certain."""
    with np.errstate(divide="ignore"):
        places = np.where(sizes > 0, 16 - np.floor(np.log10(sizes)), 0).astype(np.intp)
    sure = (places >= 0) & (places < len(_TENS))
    places[~sure] = 0
    sizes = np.where(sure, sizes, 0)

    # sizes · 10**places has 17 digits, and is exactly `whole + rest`.
    tens = _TENS[places]
    product = sizes * tens
    (a, b), (c, d) = _halves(sizes), _halves(tens)
    rest = ((a * c - product) + a * d + b * c) + b * d
    whole = product.astype(np.int64)
    sure &= (sizes == 0) | ((product >= 1e16) & (rest >= 0)) | (product > 1.0001e16)
    sure &= product < 0.9999e17

    # Of the nearest decimals with 15, 16 and 17 digits, take the first that rounds to the float.
    room = np.where(sizes > 0, np.spacing(sizes) * tens / 2, 0.25)
    hundreds = whole // 100 * 100
    beyond = (whole - hundreds) + rest
    ending = beyond
    for unit in (1, 10, 100):
        rounded = np.rint(beyond / unit) * unit
        distance = abs(beyond - rounded)
        fits = distance < room
        sure &= (abs(distance - room) > 1e-9) & ~(fits & (distance > unit / 2 - 1e-9))
        ending = np.where(fits, rounded, ending)
    digits = hundreds + ending.astype(np.int64)
    # Below a power of two, floats lie closer together, so only a short decimal is certain.
    sure &= (np.frexp(sizes)[0] != 0.5) | (distance == 0)
    return digits, places, sure


def widened(floats: Array) -> Array:
    """32-bit floats as the 64-bit floats of the decimals that they print as."""
    wide = floats.astype(np.float64)
    with np.errstate(divide="ignore"):
        first = np.where(wide != 0, 5 - np.floor(np.log10(abs(wide))), 0).astype(np.intp)
    left = np.flatnonzero((first >= 0) & (first < len(_TENS) - 3))
    done = np.zeros(floats.size, dtype=bool)
    narrow, flat, first = floats.ravel(), wide.ravel(), first.ravel()
    for more in range(4):  # From six digits to nine.
        tens = _TENS[first[left] + more]
        tried = np.rint(flat[left] * tens) / tens
        fits = tried.astype(np.float32) == narrow[left]
        flat[left[fits]], done[left[fits]] = tried[fits], True
        left = left[~fits]
    flat[~done] = narrow[~done].astype(str).astype(np.float64)
    return flat.reshape(floats.shape)


class Limbs:
    """A dataset's inputs as whole numbers that NumPy can add. A row is converted when needed."""

    def __init__(self, data: Dataset, inputs: Array) -> None:
        self.data, self.inputs = data, inputs
        self.places = len(str(data.scale)) - 1
        self.count = 1 if self._fits() else len(str(data.scale * int(data.reach + 1))) // 9 + 3
        kind = np.int64 if self.count == 1 else np.int32
        # Rows are stored as they come, so that memory is touched only for those that are used.
        self.limbs = np.empty((len(inputs), data.inputs * self.count), dtype=kind)
        self.slots, self.stored = np.full(len(inputs), -1), 0

    def _fits(self) -> bool:
        data = self.data
        return data.is_short and data.scale * (data.reach + 1) * len(data) < 2**62

    def total(self, added: Array, taken: Array) -> list[int]:
        """The sum of some rows, less that of some others."""
        sums = (self._sum(added) - self._sum(taken)).reshape(-1, self.count)
        totals: list[int] = sums[:, -1].tolist()
        for limb in reversed(range(self.count - 1)):
            totals = [high * _BASE + low for high, low in zip(totals, sums[:, limb].tolist())]
        return totals

    def _sum(self, rows: Array) -> Array:
        missing = [*dict.fromkeys(rows[self.slots[rows] < 0].tolist())]  # A row may come twice.
        for some in slices(len(missing), self.data.inputs, _AT_ONCE):
            new = np.array(missing[some])
            first, self.stored = self.stored, self.stored + len(new)
            self.limbs[first : self.stored] = self._converted(new).reshape(len(new), -1)
            self.slots[new] = np.arange(first, self.stored)
        return np.asarray(self.limbs.take(self.slots[rows], axis=0).sum(axis=0, dtype=np.int64))

    def _converted(self, rows: Array) -> Array:
        data, values = self.data, self.inputs[rows].ravel()
        if self.count == 1:
            return np.asarray(np.rint(values * data.scale))
        limbs, sure = np.zeros((len(values), self.count), np.int32), np.zeros(len(values), bool)
        if data.scale == 10**self.places and len(values) > 50:
            sure = self._write_decimals(values, limbs.ravel())
        by_row = limbs.reshape(len(rows), data.inputs, self.count)
        for place in np.flatnonzero(~sure).tolist():
            top, bottom = Decimal(repr(float(values[place]))).as_integer_ratio()
            limbs[place] = self._split(top * (data.scale // bottom))
        for place, row in enumerate(rows.tolist() if data.texts else ()):
            if row in data.texts:
                by_row[place] = [self._split(x) for x in data.whole(row)[1:]]
        return limbs

    def _split(self, whole: int) -> list[int]:
        limbs = []
        for _limb in range(self.count - 1):
            whole, low = divmod(whole, _BASE)
            limbs.append(low)
        return [*limbs, whole]

    def _write_decimals(self, values: Array, limbs: Array) -> Array:
        """Convert values all at once, and say for which of them that worked."""
        digits, places, sure = shortest_decimals(abs(values))
        shift = self.places - places  # The whole number is digits · 10**shift.
        if shift.min() < 0:
            digits //= 10 ** np.clip(-shift, 0, 17).astype(np.int64)
        first, within = _divided(np.maximum(shift, 0), 9)
        factor = _WHOLE_TENS[within] * np.sign(values).astype(np.int64)
        high, low = _divided(digits, _BASE)
        high_carry, high = _divided(high * factor, _BASE)
        low_carry, low = _divided(low * factor, _BASE)
        at = np.arange(0, len(limbs), self.count) + first * (sure & (digits > 0))
        limbs[at], limbs[at + 1], limbs[at + 2] = low, high + low_carry, high_carry
        return sure


def _divided(numbers: Array, divisor: int) -> tuple[Array, Array]:
    """What `divmod` gives, in a fraction of its time."""
    quotients = numbers // divisor
    return quotients, numbers - quotients * divisor
