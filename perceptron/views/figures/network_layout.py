"""Where a network's inputs, units and wires go in its diagram."""

from itertools import accumulate, pairwise

from perceptron.core.notation import MOST_SHOWN
from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus
from perceptron.views.figures.geometry import Point
from perceptron.views.figures.wiring import Box

MOST_OUTPUTS = 10
_TOP = 18
_LINE = 11.5  # The height of a number on a wire.


class Layout:
    """A column for the inputs, and one for each layer. Under each but the last is a constant 1."""

    def __init__(
        self, explainer: Explainer, text_widths: list[float], size: tuple[int, int], has_maps: bool
    ) -> None:
        width, height = size
        *sizes, outputs = explainer.model.shape.sizes
        self.counts = [min(each, MOST_SHOWN) for each in sizes] + [min(outputs, MOST_OUTPUTS)]
        self.left_out = [each - count for each, count in zip((*sizes, outputs), self.counts)]
        rows = [count + bool(more) + 1 for count, more in zip(self.counts, self.left_out)]
        rows[-1] -= 1
        self._rows, self._pitch = rows, min(max((height - _TOP) / max(rows), 22), 80)
        self.height = int(_TOP + self._pitch * max(rows)) + 2
        self.box_height = min(self._pitch - 3, 0.75 * self._pitch + 6, 48)
        self.map_side = self.box_height - 4 if has_maps else 0
        self.number_width = 46 if not explainer.decimals else 24 + 7 * explainer.decimals

        widths = [text + 10 + self.map_side * bool(i) for i, text in enumerate(text_widths)]
        needs = [min(a + 1, b, 3) for a, b in zip(self.counts, self.counts[1:])]
        least = self.number_width + 14  # Room for one column of numbers on the wires.
        spare = max(width - 4 - sum(widths) - least * len(needs), 0)
        gaps = [least + spare * need / sum(needs) for need in needs]
        self._lefts = list(accumulate((w + gap for w, gap in zip(widths, gaps)), initial=2.0))
        self._widths, self.width = widths, int(self._lefts[-1] + widths[-1]) + 3

        self.units = {
            Focus(layer, unit): self.box(layer + 1, unit)
            for layer, count in enumerate(self.counts[1:])
            for unit in range(count)
        }
        self.wires = {
            focus._replace(input=input_): (self.source(focus.layer, input_).outlet, box.inlet)
            for focus, box in self.units.items()
            for input_ in (*range(1, self.counts[focus.layer] + 1), 0)
        }

    def box(self, column: int, row: int) -> Box:
        """A box, by its place from the top of its column."""
        pitch = min(self._pitch * max(self._rows) / self._rows[column], 1.5 * self._pitch)
        middle = (_TOP + self.height) / 2 + pitch * (row - (self._rows[column] - 1) / 2)
        height = self.box_height if column else min(self.box_height, 26)
        return Box(self._lefts[column], middle - height / 2, self._widths[column], height)

    def source(self, layer: int, input_: int) -> Box:
        """The box from which a layer gets one of its inputs. Input 0 is the constant."""
        if input_:
            return self.box(layer, input_ - 1)
        x, y = self.box(layer, self._rows[layer] - 1).outlet
        return Box(x - 22, y - 9, 22, 18)

    def number_places(self, wires: list[Focus]) -> dict[Focus, Point]:
        """Where to write on some wires of one layer so that nothing overlaps; if that can be done.

        The numbers go where the wires are furthest apart, in a column for each far end.
        """
        starts, ends = (sorted({self.wires[each][end] for each in wires}) for end in (0, 1))
        at_ends = len(ends) > len(starts)
        near, far = (ends, starts) if at_ends else (starts, ends)
        gap = ends[0][0] - starts[0][0]
        reach = (len(far) - 0.5) * self.number_width + 3
        pitch = min((b[1] - a[1] for a, b in pairwise(near)), default=self.height)
        if pitch * (1 - reach / gap) < _LINE or reach + self.number_width / 2 > gap:
            return {}
        places = {}
        for each in wires:
            start, end = self.wires[each]
            (x0, y0), (x1, y1) = (end, start) if at_ends else (start, end)
            share = ((far.index((x1, y1)) + 0.5) * self.number_width + 3) / gap
            places[each] = x0 + share * (x1 - x0), y0 + share * (y1 - y0) + 4
        return places
