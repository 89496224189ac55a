"""What is done to a row's inputs before a learner sees them: extra inputs, and scaling."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from perceptron.learners.perceptron import Number

# Each extra input is the product of two of the given ones.
_PRODUCTS = {"none": [], "product": [(0, 1)], "quadratic": [(0, 0), (1, 1), (0, 1)]}


class Features(NamedTuple):
    """The extra inputs come first, and then every input is scaled."""

    extra: Literal["none", "product", "quadratic"] = "none"
    means: tuple[float, ...] = ()  # Empty unless the inputs are scaled.
    deviations: tuple[float, ...] = ()

    @property
    def extra_count(self) -> int:
        """How many inputs are added."""
        return len(_PRODUCTS[self.extra])

    def extra_names(self, names: Sequence[str]) -> list[str]:
        """The names of the added inputs."""
        pairs = _PRODUCTS[self.extra]
        return [f"{names[i]}²" if i == j else f"{names[i]}·{names[j]}" for i, j in pairs]

    def extended(self, inputs: Sequence[Number]) -> list[Number]:
        """The given inputs, followed by the extra ones."""
        return [*inputs, *(inputs[i] * inputs[j] for i, j in _PRODUCTS[self.extra])]

    def scaled(self, inputs: Sequence[Number]) -> list[Number]:
        """Inputs, the extra ones among them, in standard deviations from their means."""
        if not self.means:
            return list(inputs)
        triples = zip(inputs, self.means, self.deviations, strict=True)
        return [(float(x) - mean) / deviation for x, mean, deviation in triples]

    def unscaled(self, unit: Sequence[Number]) -> list[float]:
        """A unit's bias and weights for the inputs as they were given, with the same net."""
        weights = [float(w) / deviation for w, deviation in zip(unit[1:], self.deviations)]
        bias = float(unit[0]) - sum(w * mean for w, mean in zip(weights, self.means))
        return [bias, *weights]

    def at(self, across: float, up: float) -> list[Number]:
        """The row `x` at a point of the plot, whose axes are the first two inputs as scaled."""
        if self.means:
            across = across * self.deviations[0] + self.means[0]
            up = up * self.deviations[1] + self.means[1]
        return [1.0, *self.scaled(self.extended([across, up]))]
