"""A learner's own code, run on quicker functions."""

from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

Function = Callable[..., Any]


def using(method: Any, **functions: Any) -> Function:
    """A method with these in place of the functions that it calls, such as `exp` and `tanh`."""
    function = FunctionType(method.__code__, method.__globals__ | functions)
    return MethodType(function, method.__self__)
