"""Where a network's inputs, units and wires go in its diagram."""

from itertools import accumulate

from perceptron.core.notation import MOST_SHOWN
from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus
from perceptron.views.figures.geometry import Point, distance_to
from perceptron.views.figures.wiring import Box, brief_width

MOST_OUTPUTS = 10
_TOP = 18
_LINE = 12  # The height of a number on a wire.
_AMPLE = 20  # A number that is this far from other wires is plainly on its own.
_MOST_NUMBERS = 30  # On the wires into one layer.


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
        self.box_height = min(self._pitch - 3, 0.75 * self._pitch + 6, width / 12)
        self.map_side = self.box_height - 4 if has_maps else 0
        self.number_width = brief_width(explainer)

        widths = [text + 10 + self.map_side * bool(i) for i, text in enumerate(text_widths)]
        needs = [min(a + 1, b, 3) for a, b in zip(self.counts, self.counts[1:])]
        least = [self.number_width * (2 if need > 1 else 1) + 12 for need in needs]  # For numbers.
        spare = max(width - 4 - sum(widths) - sum(least), 0)
        gaps = [each + spare * need / sum(needs) for each, need in zip(least, needs)]
        self._lefts = list(accumulate((w + gap for w, gap in zip(widths, gaps)), initial=2.0))
        self._widths, self.width = widths, int(self._lefts[-1] + widths[-1]) + 3

        self._places: dict[tuple[Focus, ...], dict[Focus, Point]] = {}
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

    def number_places(self, wires: tuple[Focus, ...]) -> dict[Focus, Point]:
        """Where to write on some wires of one layer; or nowhere, if one of them has no room."""
        if wires not in self._places:
            self._places[wires] = self._placed(wires) if len(wires) <= _MOST_NUMBERS else {}
        return self._places[wires]

    def _placed(self, wires: tuple[Focus, ...]) -> dict[Focus, Point]:
        """Each number goes where its wire is clearest of the others. The most crowded go first."""
        choices = {each: self._choices(each, wires) for each in wires}
        places: dict[Focus, Point] = {}
        for each in sorted(wires, key=lambda wire: len(choices[wire])):
            free = (
                at for at in choices[each] if not any(self._overlap(at, o) for o in places.values())
            )
            if (place := next(free, None)) is None:
                return {}
            places[each] = place
        return places

    def _choices(self, wire: Focus, among: tuple[Focus, ...]) -> list[Point]:
        """The places along a wire that are clear of some others, the clearest first."""
        (x0, y0), (x1, y1) = self.wires[wire]
        others, margin = (
            [self.wires[each] for each in among if each != wire],
            self.number_width / 2 + 2,
        )
        clearances: dict[Point, float] = {}
        for x in range(int(x0 + margin), int(x1 - margin) + 1, 6):
            place = x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)
            clearances[place] = min([_AMPLE, *(distance_to(place, *each) for each in others)])
        clear = [place for place, clearance in clearances.items() if clearance >= _LINE / 2]
        return sorted(clear, key=lambda place: (-clearances[place], abs(2 * place[0] - x0 - x1)))

    def _overlap(self, one: Point, other: Point) -> bool:
        return abs(one[0] - other[0]) < self.number_width and abs(one[1] - other[1]) < _LINE
