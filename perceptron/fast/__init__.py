"""NumPy, for large work. Exact results are the same with it, and floats agree to rounding.

This file does not import NumPy, and nothing imports the files that do until the work is large.
"""

import importlib
from dataclasses import dataclass
from typing import Any

from perceptron.core.speedups import HAND_ROWS, Speedups, is_large
from perceptron.fast.few_classes import FewClasses
from perceptron.fast.lone_unit import LoneUnit
from perceptron.fast.supported import supports
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress

_HAND_WEIGHTS = 200
_HAND_WORK = 20_000  # Rows times weights.


def is_there() -> bool:
    """Whether NumPy can be imported."""
    try:
        importlib.import_module("numpy")
    except ImportError:
        return False
    return True


@dataclass(frozen=True)
class NumPy(Speedups):
    """The speed-ups, as the core is handed them."""

    def load(self) -> Job[bool]:
        yield Progress(N_("Loading NumPy"), needs="numpy")
        return is_there()

    def wanted_by(self, rows: int, inputs: int, weights: int) -> bool:
        return is_large(rows, inputs) or weights > _HAND_WEIGHTS or rows * weights > _HAND_WORK

    def trainer(self, plain: Any) -> Any:
        if not (
            self.wanted_by(len(plain.data), plain.data.inputs, plain.model.size) and is_there()
        ):
            has_classes = supports(FewClasses.supported, plain.rule) and FewClasses.holds_for(plain)
            return (FewClasses if has_classes else LoneUnit).like(plain)
        from perceptron.fast.trainers import quickest

        return quickest(plain)

    def sorted_places(self, keys: bytes) -> list[int]:
        if len(keys) <= 8 * HAND_ROWS or not is_there():
            return super().sorted_places(keys)
        from perceptron.fast.arrays import sorted_places

        return sorted_places(keys)

    def output_nets(self, model: Any, w: Any, data: Any) -> list[list[float]] | None:
        own = model.data
        rows = max(len(own), len(own.test or ()))
        if not (self.wanted_by(rows, own.inputs, model.size) and is_there()):
            return None
        from perceptron.fast.matrices import nets_by_unit

        return nets_by_unit(model, w, data)

    def solvers(self) -> Any:
        return importlib.import_module("perceptron.fast.guessing")


NUMPY = NumPy()
