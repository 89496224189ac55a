"""How numbers and symbols are written in formulas and sentences."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from perceptron.core.model import Model
from perceptron.core.numbers import is_numeral, rounded, shown
from perceptron.core.rule import Rule
from perceptron.i18n import _
from perceptron.learners.perceptron import Number

MOST_SHOWN = 8  # Inputs, or units of a hidden layer, where there is no room for them all.
UNDECIDED_TEXT = "?"  # The output of a tie that counts as a mistake.


def clipped(name: str, length: int) -> str:
    """A name, cut short with … if it is longer than this. Numbers are rounded, never clipped."""
    return name if len(name) <= length else name[: length - 1] + "…"


def offset_symbol(rule: Rule) -> str:
    """b or θ."""
    return "b" if rule.write == "bias" else "θ"


def listed(values: Sequence[Number], digits: int = 6, decimals: int | None = None) -> str:
    """(1, 0.5, -2)"""
    more = ", …" if len(values) > MOST_SHOWN else ""
    return f"({', '.join(shown(each, digits, decimals) for each in values[:MOST_SHOWN])}{more})"


def linear(terms: Iterable[tuple[Number, str]]) -> str:
    """A sum such as 2·w1 − w2, from its coefficients and symbols."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient == 0:
            continue
        if coefficient < 0:
            text += " − " if text else "−"
        elif text:
            text += " + "
        size = shown(max(coefficient, -coefficient))
        text += (
            symbol if size == "1" else f"({size})·{symbol}" if "/" in size else f"{size}·{symbol}"
        )
    return text or "0"


class Notation:
    """One model's names for its units and classes, and its numbers to some `decimals`."""

    def __init__(self, model: Model, decimals: int | None = None) -> None:
        self.model, self.rule, self.data, self.decimals = model, model.rule, model.data, decimals

    def number(self, value: Number, digits: int | None = None) -> str:
        """A result, marked with ≈ if it is rounded."""
        if value != value:
            return UNDECIDED_TEXT
        if self._is_noise(value):
            return "≈0"
        return shown(value, digits or self.rule.method.digits, self.decimals)

    def cell(self, value: Number) -> str:
        """A number in a table that is taken away. An exact one is in full."""
        if self._is_noise(value):
            return "0"
        return rounded(value, self.decimals) if value == value else UNDECIDED_TEXT

    def _is_noise(self, value: Number) -> bool:
        """Whether it is only what floats leave of 0.1 + 0.2 − 0.3, and decides nothing."""
        if not self.rule.method.has_loss or self.decimals or not 0 < math.fabs(value) < 1e-15:
            return False
        return value * 2**64 % 1 == 0  # It has a few last bits, and a truly small number has many.

    def measure(self, value: float, digits: int = 4) -> str:
        """A loss or a mean error, which nobody takes for exact."""
        if self.decimals:
            return rounded(float(value), self.decimals)
        return f"{float(f'{value:.{digits}g}'):.{max(digits, 6)}g}"  # 170000, and not 1.7e+05.

    def factor(self, value: Number) -> str:
        """A number inside a product: in brackets if it is negative or a fraction.

        A rounded one has no ≈ of its own, as the sum that it is part of ends with one.
        """
        text = self.number(value).lstrip("≈")
        return f"({text})" if text[0] == "-" or "/" in text else text

    def listed(self, values: Sequence[Number], digits: int | None = None) -> str:
        """Some numbers in brackets."""
        return listed(values, digits or self.rule.method.digits, self.decimals)

    def class_name(self, place: int) -> str:
        """A class by its name. If one unit tells two classes apart, its target is given too."""
        name = self.data.classes[place] or _("the others")
        if self.model.outputs > 1:
            return name if is_numeral(name) else clipped(name, 16 if self.model.per_class else 32)
        target = self.model.targets[place][0]
        generic = ("1", "+1", "1.0") if place else ("0", "-1", "0.0", "-1.0")
        return str(target) if name in generic else f"{clipped(name, 16)} ({target})"

    @cached_property
    def output_names(self) -> list[str]:
        """What each output unit stands for: a class, or a label column."""
        if self.model.per_class:
            return [self.class_name(place) for place in range(self.model.outputs)]
        return [clipped(name, 16) for name in self.data.label_names]

    @cached_property
    def tags(self) -> list[str]:
        """What follows each output unit's symbols, as in net[setosa]. A lone one needs nothing."""
        return [f"[{name}]" for name in self.output_names] if self.model.outputs > 1 else [""]

    def suffix(self, layer: int, unit: int) -> str:
        """An output unit's tag; or a hidden unit's number, which counts on through the layers."""
        hidden = self.model.hidden
        return self.tags[unit] if layer == len(hidden) else str(sum(hidden[:layer]) + unit + 1)
