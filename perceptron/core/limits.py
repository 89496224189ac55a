"""The limits of a run, which are checked before it starts."""

import math
from collections.abc import Sequence
from fractions import Fraction

from perceptron.core.arithmetic import number
from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.core.rule import MOST_ROUNDS, Rule
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.learners.perceptron import Number

MOST_WEIGHTS = 20_000
RECORD_BYTES = 128_000_000
LARGEST_ROUNDED = 10**9  # Below this, no sum in a run can overflow a 32-bit float.


def largest_weight(model: Model) -> float:
    """Past this, gradient descent has diverged. Deep layers would overflow a float before 1e50."""
    return 1e15 if len(model.hidden) > 1 else 1e50


def is_out_of_bounds(model: Model, weights: Sequence[Number]) -> bool:
    """Whether a weight is past that, or no longer a number at all."""
    largest = largest_weight(model)
    if math.hypot(*weights) <= largest:
        return False
    return not all(math.fabs(each) <= largest for each in weights)


def most_rounds(model: Model) -> int:
    """The longest run of this model whose record fits in `RECORD_BYTES`."""
    rule, data = model.rule, model.data
    count = model.size * (3 if rule.in_batches or rule.momentum else 1)
    bits = 0
    if rule.numbers == "exact":  # A working weight is about as long as these put together.
        typed = [rule.rate, rule.margin, *_typed_numbers(rule)]
        bits = sum(each.bit_length() for each in {value.denominator for value in typed})
        bits += (data.scale * int(data.reach + 1) * rule.rate.numerator).bit_length()
        bits += (rule.decay.denominator - 1).bit_length() * 150
    drawn = 4 * len(data) if rule.order == "random-mistake" else 0
    return min(MOST_ROUNDS, RECORD_BYTES // (count * (56 + bits // 7) + drawn + 400))


def _typed_numbers(rule: Rule) -> list[Fraction]:
    return [rule.start_bias or Fraction(0), *(each for unit in rule.weights or () for each in unit)]


def check(model: Model) -> None:
    """Refuse a run whose settings do not suit its data, or that is past a limit."""
    rule, data = model.rule, model.data
    rule.method.check(rule, data)
    if model.size > MOST_WEIGHTS:
        message = _("That would take more than 20,000 weights, which is the limit.")
        raise InputError(message, "hidden" if model.hidden else "rule")
    if rule.rounds > (most := most_rounds(model)):
        raise InputError(_("Data of this size allows at most {n} rounds.", n=f"{most:,}"), "rounds")
    if isinstance(rule.order, tuple):
        _check_order(data, rule.order)
    if rule.numbers != "exact":
        _check_floats(data, rule)


def _check_order(data: Dataset, order: Sequence[int]) -> None:
    if unknown := sorted(set(order) - set(data.row_numbers)):
        raise InputError(_("There is no row {n} to train on.", n=unknown[0]), "order")
    if len(order) != len(data) or len(set(order)) != len(data):
        raise InputError(_("Name each of the {n} rows once.", n=f"{len(data):,}"), "order")


def _check_floats(data: Dataset, rule: Rule) -> None:
    sizes: dict[str, Sequence[Number]] = {
        "numbers" if rule.applies("numbers") else "scale": [data.reach],
        "label": data.target_range,
        "rate": [rule.rate],
        "margin": [rule.margin],
        rule.write: [rule.start_bias or 0],
        "weights": _typed_numbers(rule),
    }
    for name, values in sizes.items():
        if not all(-LARGEST_ROUNDED <= each <= LARGEST_ROUNDED for each in values):
            raise InputError(_("With floats, no number may be larger than 1e9."), name)
    if number(rule, rule.rate) == 0:
        raise InputError(_("This rate is so small that it rounds to 0."), "rate")
