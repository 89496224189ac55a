"""Numbers as students write them, and how near to the true ones they must be."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from perceptron.core.model import Model
from perceptron.core.notation import UNDECIDED_TEXT
from perceptron.core.numbers import is_numeral, number_in, plain
from perceptron.data.cells import DASHES, class_key
from perceptron.marking.quantities import GIVENS, Quantity

Cell = tuple[Quantity, str]

_NOISE = 2e-6  # The share of a number that 32-bit floats can get wrong.
PROGRAM_NOISE = 1e-5  # The same for a whole step of a program, as a share of its largest weight.
_REMARK = re.compile(r"(?<=\d) \([^\W\d]{2}[^()]*\)$")  # As in 1 (since z = 0).
_NO_NUMBER = re.compile(r"(?i)[+-]?(nan|inf(inity)?)|#(num|div/0|value)!")


class Numeral(NamedTuple):
    """A number as it was written."""

    value: float
    decimals: int = 0
    digits: int = 0  # The significant ones. A fraction is exact, and has none.
    has_exponent: bool = False


@lru_cache(maxsize=20_000)
def numeral(cell: str) -> Numeral | None:
    """A cell's number. It may have a decimal comma, brackets, its working and =, or a remark."""
    text = re.split("=|→|->", _REMARK.sub("", plain(cell)))[-1].strip("()[]*≈ ")
    text = re.sub(r",(?=\d)", ".", text)
    if _NO_NUMBER.fullmatch(text):
        return Numeral(math.nan)
    if "/" in text:
        return None if (value := number_in(text)) is None else Numeral(float(value))
    if not is_numeral(text) or len(text.lower().partition("e")[2]) > 4:
        return None
    _sign, digits, exponent = Decimal(text).as_tuple()
    return Numeral(
        float(text), min(max(-int(exponent), -300), 300), len(digits), "e" in text.lower()
    )


def is_dash(cell: str) -> bool:
    """Whether a cell says that nothing changes."""
    return cell.strip() in DASHES or cell.strip().casefold() in ("no change", "same")


class Rounding:
    """One piece of work's tolerance: less than 1 in the last of the decimals that it mostly uses.

    Work that has no decimals is exact.
    """

    def __init__(
        self, model: Model, cells: Iterable[Cell] = (), noise: float = 0, least_decimals: int = 0
    ) -> None:
        self.model = model
        by_column: dict[Quantity, list[Numeral]] = {}
        for quantity, text in cells:
            if quantity.kind not in GIVENS and (found := numeral(text)) and found.decimals > 0:
                by_column.setdefault(quantity, []).append(found)
        counts = sorted(each.decimals for column in by_column.values() for each in column)
        self.decimals = max(counts[len(counts) // 2], least_decimals) if counts else None

        digits = sorted(each.digits for column in by_column.values() for each in column)
        is_by_digits = digits and digits[len(digits) // 2] == digits[-1] >= 3
        self._digits = digits[-1] if is_by_digits else None  # As with three significant figures.

        self._own: dict[Quantity, int] = {}  # Columns that are plainly rounded to fewer.
        for quantity, column in by_column.items():
            most = max(each.decimals for each in column)
            if most >= 2 and len({each for each in column if each.decimals == most}) >= 3:
                self._own[quantity] = min(most, self.decimals or most)
        self._noise = noise or _NOISE * min(float(model.rule.rate) * max(model.data.reach, 1), 1)

    def unit(self, quantity: Quantity, written: Numeral) -> float:
        """1 in the last decimal that a number counts as having: 0.1 beside 0.274 is 0.100."""
        is_long = written.digits >= 4 or (written.has_exponent and written.digits > 1)
        if is_long or (written.decimals > 0 and quantity.kind in GIVENS):
            return 10.0**-written.decimals
        if self.decimals is None or not written.digits:
            return 0
        decimals = max(self._own.get(quantity, self.decimals), written.decimals)
        if self._digits and written.value:
            decimals = min(decimals, written.decimals + self._digits - written.digits)
        return 10.0**-decimals

    def agrees(self, quantity: Quantity, text: str, value: float, slack: float = 1) -> bool:
        """Whether a cell holds a value, to within `slack` times the tolerance."""
        if quantity.kind in ("label", "winner"):
            return self._names_class(text, int(value))
        written = numeral(text)
        if math.isnan(value):  # Books write a tie's output as 0, or as the negative class.
            is_usual = written is not None and written.value in (0, self.model.rule.low)
            return quantity.kind in ("output", "class") and (is_usual or text == UNDECIDED_TEXT)
        if written is None:
            return False
        gap = abs(written.value - value)
        is_noise = gap <= _NOISE * abs(value) + self._noise
        return is_noise or gap < 0.999 * slack * self.unit(quantity, written)

    def _names_class(self, text: str, place: int) -> bool:
        classes = self.model.data.classes
        keep_case = len(set(map(class_key, classes))) < len(classes)  # As with AA and Aa.
        typed, right = (each.replace(",", ".") for each in (text, classes[place] or "the others"))
        return class_key(typed, keep_case=keep_case) == class_key(right, keep_case=keep_case)
