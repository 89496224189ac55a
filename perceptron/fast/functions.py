"""An activation's own code, run on quicker functions."""

from collections.abc import Callable
from functools import cache
from types import FunctionType, MethodType
from typing import Any

from perceptron.learners.activations import Activation

Function = Callable[[Any], Any]


@cache
def using(activation: Activation, exp: Function, tanh: Function) -> Function:
    """Its `output`, with these in place of the `exp` and `tanh` that it calls."""
    function = FunctionType(type(activation).output.__code__, {"exp": exp, "tanh": tanh})
    return MethodType(function, activation)
