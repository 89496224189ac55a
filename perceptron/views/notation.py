"""How things are written in formulas and sentences."""

from collections.abc import Iterable, Sequence

from perceptron.dataset import Dataset
from perceptron.i18n import _
from perceptron.numerals import Number, shown
from perceptron.rule import Rule, Vector

MOST_SHOWN = 8  # Inputs, where there is no room for them all.


def clipped(text: str, length: int) -> str:
    """The text, cut short with … if it is longer than this."""
    return text if len(text) <= length else text[: length - 1] + "…"


def offset_symbol(rule: Rule) -> str:
    """b or θ."""
    return "b" if rule.write == "bias" else "θ"


def weight_symbols(rule: Rule, inputs: int) -> list[str]:
    """The headings that go with `Rule.as_written`."""
    symbols = [f"w{i}" for i in range(1, inputs + 1)]
    return [*symbols, offset_symbol(rule)] if rule.learn == "yes" else symbols


def listed(values: Sequence[Number]) -> str:
    """(1, 0.5, -2)"""
    more = ", …" if len(values) > MOST_SHOWN else ""
    return f"({', '.join(map(shown, values[:MOST_SHOWN]))}{more})"


def factor(value: Number) -> str:
    """A number inside a product: in brackets if it is negative or a fraction."""
    text = shown(value)
    return f"({text})" if value < 0 or "/" in text else text


def model(rule: Rule, w: Vector) -> str:
    """w = (0.3, -0.1), θ = 0.2"""
    return f"w = {listed(w[1:])}, {offset_symbol(rule)} = {shown(rule.offset(w))}"


def linear(terms: Iterable[tuple[Number, str]]) -> str:
    """A sum such as 2·w1 − w2, from its coefficients and symbols."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            text += (" − " if text else "−") if coefficient < 0 else (" + " if text else "")
            text += symbol if abs(coefficient) == 1 else f"{factor(abs(coefficient))}·{symbol}"
    return text or "0"


def class_name(data: Dataset, rule: Rule, positive: bool) -> str:
    """A class as its label under the rule, with its own name if that says more."""
    name, label = data.classes[positive] or _("the others"), str(rule.label(positive))
    generic = ("1", "+1", "1.0") if positive else ("0", "-1", "0.0", "-1.0")
    return label if name in generic else f"{clipped(name, 16)} ({label})"


def formulas(rule: Rule) -> list[str]:
    """The rule as a textbook would print it."""
    low, symbol = rule.label(False), offset_symbol(rule)
    error = "(t − o)" if rule.update == "error" else "t" if rule.labels == "bipolar" else "(2t − 1)"
    lines = ["net = w·x + b" if rule.write == "bias" else "net = w·x − θ"]
    if rule.tie == "mistake":
        lines.append(_("o = 1 if net > 0, {low} if net < 0; a tie is a mistake", low=low))
    else:
        sign = "≥" if rule.tie == "positive" else ">"
        lines.append(_("o = 1 if net {sign} 0, else {low}", sign=sign, low=low))
    if rule.margin:
        lines.append(_("|net| ≤ {margin} counts as a mistake", margin=shown(rule.margin)))
    if rule.update == "target":
        lines.append(_("after a mistake:"))
    lines.append(f"w ← w + rate·{error}·x")
    if rule.learn == "yes":
        lines.append(f"{symbol} ← {symbol} {'+' if rule.write == 'bias' else '−'} rate·{error}")
    else:
        lines.append(_("{symbol} stays fixed", symbol=symbol))
    if rule.decay < 1:
        lines.append(_("rate ← {decay}·rate when the weights repeat", decay=shown(rule.decay)))
    return lines
