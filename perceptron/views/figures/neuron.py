"""A single unit as a diagram: inputs, weights on the wires, the sum, and the output."""

from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus, Moment
from perceptron.explaining.weights import Weight
from perceptron.i18n import _
from perceptron.views.figures.canvas import text_width
from perceptron.views.figures.drawing import circles, figure, label, lines, stroke
from perceptron.views.figures.geometry import Point
from perceptron.views.figures.wiring import Box, largest_of, part_at, weights_on_show, wire
from perceptron.views.markup import Markup, h
from perceptron.views.text.typesetting import equation

_MOST_INPUTS = 4
_ROW = 40


class Neuron:
    """Draws one run's unit at any moment. It only ever widens, to make room for every digit."""

    def __init__(self, explainer: Explainer) -> None:
        self.explainer, run = explainer, explainer.run
        inputs = min(run.data.inputs, _MOST_INPUTS)
        self._weights = [*explainer.weights[:inputs], explainer.weights[-1]]
        self._largest = largest_of([*run.start, *run.end])
        self._more = run.data.inputs - inputs
        self._top = 16 if self._more else 0
        self._height = _ROW * len(self._weights) + self._top
        self._box_width, self._wire_length, self._right_width = 36.0, 118.0, 108.0

    def _path(self, index: int) -> list[Point]:
        y, bend = self._top + _ROW * index + 20, self._box_width + self._wire_length
        return [(self._box_width + 2, y), (bend, y), (bend + 22, self._middle)]

    @property
    def _middle(self) -> float:
        return self._top + _ROW * (len(self._weights) - 1) / 2 + 20

    def part_at(self, point: Point) -> Focus | None:
        """The wire at a point."""
        wires = {Focus(0, 0, each.input): self._path(i) for i, each in enumerate(self._weights)}
        return part_at(point, {}, wires)

    def _input_text(self, moment: Moment, weight: Weight) -> str:
        if not weight.input:
            return "-1" if weight.negated else "1"
        if moment.step is None:
            return f"x{weight.input}"
        return self.explainer.number(moment.step.x[weight.input], 4)

    def _wire_text(self, moment: Moment, weight: Weight) -> str:
        old = weight.of(moment.step.before if moment.step else self.explainer.run.start)
        new = weight.of(weights_on_show(self.explainer, moment, 0))
        text = equation(weight.symbol, self.explainer.number(old, 4))
        return text if new == old else f"{text} → {self.explainer.number(new, 4).lstrip('≈')}"

    def _results(self, moment: Moment) -> tuple[str, str, str]:
        """The net, the output, and once it is known, the δ."""
        if moment.step is None:
            return "net", "o", ""
        shown, layer = self.explainer.number, moment.step.trace[0]
        net = equation("net", shown(layer.nets[0]))
        has_delta = moment.step.loss is not None and moment.has("error", 0)
        delta = equation("δ", shown(layer.deltas[0], 4)) if has_delta else ""
        return net, shown(layer.outputs[0], 4), delta

    def svg(self, moment: Moment) -> Markup:
        """The unit with a step's numbers on it. A weight that changes is in bold."""
        explainer, w = self.explainer, weights_on_show(self.explainer, moment, 0)
        inputs = [self._input_text(moment, each) for each in self._weights]
        wires = [self._wire_text(moment, each) for each in self._weights]
        net, output, delta = self._results(moment)
        half = max(17, text_width(output) * 0.68 + 4)
        # Long numbers take a line above the wire and one below.
        halves = [
            each.replace(" →", "\n→").split("\n") if len(each) > 18 else [each] for each in wires
        ]
        self._box_width = max(self._box_width, *(text_width(each) + 8 for each in inputs))
        self._wire_length = max(self._wire_length, *(text_width(each[0]) + 14 for each in halves))
        self._right_width = max(
            self._right_width, 2 * half + 56, text_width(max(net, delta, key=len)) + 8
        )

        drawn, outlines, texts = [], "", []
        for index, weight in enumerate(self._weights):
            path = self._path(index)
            x, y = path[0]
            if moment.focus == Focus(0, 0, weight.input):
                drawn.append(stroke("spotlight", lines([path])))
            drawn.append(wire(path, weight.of(w), self._largest))
            outlines += Box(2, y - 12, self._box_width, 24).outline
            bold = "bold" if "→" in wires[index] else None
            texts.append(label(inputs[index], x / 2 + 1, y + 4))
            for text, line in zip(halves[index], (y - 6, y + 15)):
                texts.append(label(text, x + 6, line, "start", font_weight=bold))

        left, middle = self._path(0)[-1]
        width = left + self._right_width
        result = Box(width - 2 * half - 2, middle - 15, 2 * half, 30)
        texts += [
            label("Σ", left + 17, middle + 6, font_size=18),
            label(net, left + 4, middle + 33, "start"),
            label(output, result.left + half, middle + 5, font_size=15, font_weight="bold"),
            label(_("output"), width - 2, middle - 21, "end"),
            label(delta, left + 4, middle + 48, "start") if delta else Markup(),
        ]
        if self._more:
            texts.append(label(_("Inputs not shown: {n}", n=self._more), 2, 13, "start"))
        return figure(
            int(width),
            max(self._height, int(middle) + 54),
            _("Neuron with {model}.", model=explainer.describe(w)),
            h.g(drawn),
            stroke("axis", lines([[(left + 34, middle), result.inlet]])),
            stroke("node", outlines + circles([(left + 17, middle)], 17) + result.outline),
            h.g(texts),
        )
