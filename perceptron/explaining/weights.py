"""The symbol of each weight.

A layer of units has w and b. In a network, the output layer has v and c, and the hidden layers
have w, u and s in turn: u41 is hidden unit 4's weight for hidden unit 1.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron.core.notation import Notation, offset_symbol
from perceptron.learners.perceptron import Number

_HIDDEN_LETTERS = "wus"


class Weight(NamedTuple):
    """One number that a learner has."""

    symbol: str
    place: int  # In the weights.
    layer: int
    unit: int  # Within its layer.
    input: int  # The input that it multiplies; 0 for a bias.
    negated: bool = False  # A threshold is minus the bias.

    def of(self, w: Sequence[Number]) -> Number:
        """Its value as it is written."""
        return -w[self.place] if self.negated else w[self.place]

    def set_in(self, w: Sequence[Number], value: Number) -> list[Number]:
        """Some weights, with this one written as another value."""
        return [*w[: self.place], -value if self.negated else value, *w[self.place + 1 :]]


def weights_of(notation: Notation) -> Iterator[Weight]:
    """Every unit's weights and then its bias, layer by layer."""
    for layer, spans in enumerate(notation.model.shape.spans):
        for unit, span in enumerate(spans):
            for input_ in (*range(1, span.stop - span.start), 0):
                negated = input_ == 0 and notation.rule.write == "threshold"
                symbol = _symbol(notation, layer, unit, input_)
                yield Weight(symbol, span.start + input_, layer, unit, input_, negated)


def _symbol(notation: Notation, layer: int, unit: int, input_: int) -> str:
    hidden, own = notation.model.hidden, notation.suffix(layer, unit)
    source = notation.suffix(layer - 1, input_ - 1) if layer and input_ else str(input_)
    if not hidden:
        return f"w{source}{own}" if input_ else f"{offset_symbol(notation.rule)}{own}"
    if layer == len(hidden):
        return f"v{source}{own}" if input_ else f"c{own}"
    comma = "," if max(notation.data.inputs, sum(hidden)) > 9 else ""
    return f"{_HIDDEN_LETTERS[layer]}{own}{comma}{source}" if input_ else f"b{own}"
