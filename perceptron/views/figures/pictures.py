"""Inputs that are pixels. Then a unit's weights are a picture too, and an update adds the row's."""

import math
from collections.abc import Sequence

from perceptron.core.step import Step
from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus, Moment, leading_unit, phase_title
from perceptron.i18n import _
from perceptron.learners.perceptron import Number
from perceptron.views.figures.canvas import text_width
from perceptron.views.figures.drawing import box, figure, label, stroke
from perceptron.views.figures.geometry import Point
from perceptron.views.figures.raster import picture, signed_pixels
from perceptron.views.figures.wiring import (
    Box,
    brief,
    largest_of,
    part_at,
    step_caption,
    unit_value,
    weights_on_show,
)
from perceptron.views.markup import Child, Markup, h, join

Grid = tuple[int, int]  # A picture's width and height, in pixels.

_MOST_TILES = 24
_LARGE, _TOP = 72, 19


def framed(values: Sequence[Number], reach: float, grid: Grid, place: Box) -> Markup:
    """Some numbers as a picture in the middle of a square: blue above 0, and orange below."""
    scale = place.width / max(grid)
    width, height = grid[0] * scale, grid[1] * scale
    area = (
        place.left + (place.width - width) / 2,
        place.top + (place.width - height) / 2,
        width,
        height,
    )
    pixels = signed_pixels(map(float, values[: math.prod(grid)]), 0, reach)
    return join(picture(pixels, grid[0], area), stroke("axis", box(*area)))


class Pictures:
    """One unit's update as a sum of pictures; and under it, every unit."""

    def __init__(self, explainer: Explainer, grid: Grid, width: int) -> None:
        self.explainer, self._grid, self._width = explainer, grid, width
        self._units: dict[Focus, Box] = {}
        self._notes: list[Markup] = []
        self._tile_shapes: list[tuple[float, int]] = []  # By layer: a picture's side, and lines.
        top = _TOP + _LARGE + 24.0
        for layer, size in enumerate(explainer.model.shape.sizes[1:]):
            top = top if explainer.model.is_one_unit else self._lay_out(layer, size, top)
        self._height = int(top)

    def _lay_out(self, layer: int, size: int, top: float) -> float:
        """Place a layer's units in rows, and say where they end. Only the first's are pictures."""
        count = min(size, _MOST_TILES)
        names = [self.explainer.unit_name(layer, unit) for unit in range(count)]
        widest = max(44 + 7 * (self.explainer.decimals or 0), *map(text_width, names)) + 2
        per_row = math.ceil(count / math.ceil(count / max(self._width // widest, 1)))
        pitch = min(self._width / per_row, widest + 34)
        side, text_lines = min(pitch - 8, 56), 2
        if layer:
            side = 0
        elif count > per_row:  # Several rows of pictures leave no room for their outputs.
            side, text_lines = 34, 1
        self._tile_shapes.append((side, text_lines))
        left, height = (self._width - pitch * per_row) / 2, side + 4 + 13 * text_lines
        for unit in range(count):
            row, column = divmod(unit, per_row)
            place = Box(left + column * pitch + 1, top + row * (height + 3), pitch - 2, height)
            self._units[Focus(layer, unit)] = place
        top += math.ceil(count / per_row) * (height + 3)
        if size > count:
            self._notes.append(label(_("⋮ {n} more", n=size - count), 2, top + 10, "start"))
            top += 16
        return top

    def part_at(self, point: Point) -> Focus | None:
        """The unit at a point."""
        return part_at(point, self._units, {})

    def _pixel_weights(self, w: Sequence[Number], unit: int) -> Sequence[Number]:
        return w[self.explainer.model.shape.spans[0][unit]][1:]

    def _enlarged_unit(self, moment: Moment) -> int:
        """The first layer's unit that is chosen, or else the one that stands for it."""
        if moment.focus and moment.focus.layer == 0:
            return moment.focus.unit
        return leading_unit(self.explainer, moment.step, 0)

    def _factor(self, step: Step, unit: int) -> str | None:
        """What the row is multiplied by, if the update is no more than that."""
        rule = self.explainer.rule
        if rule.in_batches or rule.momentum or rule.penalty:
            return None
        changes = step.trace[0].changes
        factor = step.rate * step.trace[0].deltas[unit] if changes else 0
        return f"{'−' if factor < 0 else '+'} {brief(self.explainer, max(factor, -factor))} ×"

    def _sum(self, moment: Moment) -> list[Child]:
        """The weights before, the row, and the weights after."""
        explainer, step, unit = self.explainer, moment.step, self._enlarged_unit(moment)
        name = "w" if explainer.model.is_one_unit else f"w[{explainer.unit_name(0, unit)}]"
        before = self._pixel_weights(step.before if step else explainer.run.start, unit)
        after = self._pixel_weights(weights_on_show(explainer, moment, 0), unit)
        reach, pitch = largest_of([*before, *after]), min(self._width / 2 - 48, 170)
        shown = [(before, reach, _("{name} before", name=name) if step else name)]
        if step:
            shown.append((step.x[1:], largest_of(step.x[1:]), _("this row")))
        drawn: list[Child] = []
        middle, y = self._width / 2, _TOP + _LARGE / 2 + 5
        if step and moment.has("update", 0):
            shown.append((after, reach, _("{name} after", name=name)))
            factor = self._factor(step, unit)
            drawn.append(label(factor, middle - pitch / 2, y) if factor else None)
            drawn.append(label("=" if factor else "→", middle + pitch / 2, y, font_size=18))
        for index, (values, size, title) in enumerate(shown):
            x = middle + pitch * (index - 1)
            drawn.append(
                framed(values, size, self._grid, Box(x - _LARGE / 2, _TOP, _LARGE, _LARGE))
            )
            drawn.append(label(title, x, _TOP + _LARGE + 14))
        return drawn

    def _tiles(self, moment: Moment) -> list[Child]:
        """Each unit's name; its output, if there is room; and in the first layer, its weights."""
        explainer, step, drawn = self.explainer, moment.step, list[Child]()
        w = weights_on_show(explainer, moment, 0)
        reach = largest_of(each for unit in explainer.model.shape.spans[0] for each in w[unit][1:])
        for (layer, unit, _input), place in self._units.items():
            texts, x = [explainer.unit_name(layer, unit)], place.left + place.width / 2
            side, text_lines = self._tile_shapes[layer]
            if step and moment.has("forward", layer) and text_lines > 1:
                texts.append(unit_value(explainer, step, layer, unit))
            if layer == 0:
                square = Box(x - side / 2, place.top + 3, side, side)
                drawn.append(framed(self._pixel_weights(w, unit), reach, self._grid, square))
            else:
                drawn.append(stroke("axis", place.outline))
            top = place.top + side + (14.5 if layer == 0 else 12.5)
            drawn.append(label(texts[0], x, top, font_size=11, font_weight="bold"))
            drawn += [label(text, x, top + 12.5, font_size=11) for text in texts[1:]]
        return drawn

    def svg(self, moment: Moment) -> Markup:
        """Every unit's picture has the same scale of colour."""
        explainer = self.explainer
        marked = {Focus(0, self._enlarged_unit(moment)), moment.focus}
        outlines = "".join(place.outline for each, place in self._units.items() if each in marked)
        caption = step_caption(explainer, moment)
        if moment.phase and moment.to_come:
            caption = _(
                "{phase}. The numbers are rounded.",
                phase=phase_title(explainer.model, moment.phase),
            )
        model = explainer.describe(weights_on_show(explainer, moment, 0))
        return figure(
            self._width,
            self._height,
            _("The weights as pictures, blue above 0 and orange below: {model}.", model=model),
            h.g(self._sum(moment)),
            h.g(self._tiles(moment), self._notes),
            h.g(stroke("chosen", outlines)),
            label(caption, 2, 12, "start", font_size=11.5),
        )
