"""Methods that only some estimators have. scikit-learn's tools ask for them with `hasattr`."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MethodType
from typing import Any

Function = Callable[..., Any]
Reason = Callable[[Any], str]  # Why an estimator lacks a method; or "" if it has it.


@dataclass(frozen=True)
class OptionalMethod:
    """It acts as a method, or else raises an `AttributeError` that says why it cannot."""

    function: Function
    why_not: Reason

    def __get__(self, estimator: object, owner: type | None = None) -> Function:
        if estimator is None:
            return self.function
        if reason := self.why_not(estimator):
            raise AttributeError(reason)
        return MethodType(self.function, estimator)


def unless(why_not: Reason) -> Callable[[Function], OptionalMethod]:
    """A decorator for a method that is there unless there is a reason why not."""
    return lambda function: OptionalMethod(function, why_not)
