"""The answer that some weights give for a row that was not in the data."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron.arithmetic import number
from perceptron.errors import InputError
from perceptron.i18n import ngettext
from perceptron.numerals import Number
from perceptron.rule import Vector, net_input
from perceptron.run import Run


def net_for(run: Run, w: Vector, inputs: Sequence[Fraction]) -> Number:
    """The net input of a new row, in the run's own arithmetic."""
    if len(inputs) != run.data.given_inputs:
        message = ngettext(
            "A row needs {n} number, not {count}.",
            "A row needs {n} numbers, not {count}.",
            run.data.given_inputs,
            count=len(inputs),
        )
        raise InputError(message, "probe")
    x = [Fraction(1), *inputs, *([inputs[0] * inputs[1]] if run.data.has_product else [])]
    return net_input(w, [number(run.rule, each) for each in x])
