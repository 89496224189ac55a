"""Layers of units as a diagram. With two inputs, each unit has a map of what it responds to."""

from collections.abc import Sequence

from perceptron.core.step import Step
from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus, Moment, Phase, Stage, leading_unit, weight_at
from perceptron.i18n import N_, _
from perceptron.learners.perceptron import Number
from perceptron.views.figures.canvas import text_width
from perceptron.views.figures.drawing import box, figure, label, lines, stroke
from perceptron.views.figures.geometry import Point
from perceptron.views.figures.network_layout import MOST_OUTPUTS, Layout
from perceptron.views.figures.raster import image
from perceptron.views.figures.regions import Plane
from perceptron.views.figures.shading import MAP_CELLS, unit_maps
from perceptron.views.figures.wiring import (
    DIMMED,
    Box,
    brief,
    brief_width,
    largest_of,
    part_at,
    step_caption,
    unit_value,
    weights_on_show,
    wire,
)
from perceptron.views.markup import Child, Markup, h

_MOST_NUMBERED = 14  # With more wires than this, only a phase or a choice puts numbers on them.
_MOST_AT_WORK = 9
_LETTER_WIDTHS = {".": 3.6, "-": 9.4, "+": 9.4}  # Beside that of a digit.
_CAPTIONS = {
    "forward": N_("→ Each input times its wire's weight is added up"),
    "error": N_("The output is compared with the target"),
    "backward": N_("← Each δ goes back, times its wire's weight"),
    "update": N_("Each wire shows the change in its weight"),
}


class Network:
    """Draws one run's layers at any moment."""

    def __init__(self, explainer: Explainer, plane: Plane | None, size: tuple[int, int]) -> None:
        self.explainer, self._plane, run = explainer, plane, explainer.run
        number = brief_width(explainer) + 8
        names = [["x1"], *([explainer.unit_name(i, 0)] for i in range(explainer.last_layer))]
        names.append(explainer.unit_names()[-run.model.outputs :][:MOST_OUTPUTS])
        widths = [max(map(text_width, some)) + number for some in names]
        self.layout = layout = Layout(explainer, widths, size, plane is not None)
        self._weights = {focus: weight_at(explainer, focus) for focus in layout.wires}
        self._largest = largest_of([*run.start, *run.end])
        self._fixed = self._fixed_parts()
        self._last_maps = -1, Markup()  # And the round that they are of.

    def part_at(self, point: Point) -> Focus | None:
        """The unit or the wire at a point."""
        return part_at(point, self.layout.units, self.layout.wires)

    def _fixed_parts(self) -> Markup:
        """The boxes, the constants, and how many units each column leaves out."""
        layout, outlines, texts = self.layout, "", []
        constant = "-1" if self.explainer.rule.write == "threshold" else "1"
        for layer, count in enumerate(layout.counts[:-1]):
            left, top, width, _height = one = layout.source(layer, 0)
            outlines += one.outline + "".join(layout.box(layer, i).outline for i in range(count))
            texts.append(label(constant, left + width / 2, top + 13.5))
            texts.append(label(_("bias"), left - 4, top + 13.5, "end", font_size=11))
        outlines += "".join(layout.box(layer + 1, i).outline for i in range(layout.counts[-1]))
        for column, more in enumerate(layout.left_out):
            if more:
                x, y = layout.box(column, layout.counts[column]).inlet
                texts.append(label(_("⋮ {n} more", n=more), x, y + 4, "start", font_size=11))
        return h.g(stroke("node", outlines), texts)

    def _value(self, moment: Moment, focus: Focus) -> Number:
        """A wire's weight."""
        weight = self._weights[focus]
        assert weight
        return weight.of(weights_on_show(self.explainer, moment, focus.layer))

    def _wires_at_work(self, phase: Phase) -> list[Focus]:
        """Those along which a phase's numbers go."""
        wires = self.layout.wires
        if phase.stage == "backward":
            return [each for each in wires if each.layer == phase.layer + 1 and each.input]
        return [each for each in wires if each.layer == phase.layer and phase.stage != "error"]

    def _wires_of(self, focus: Focus) -> list[Focus]:
        """A wire by itself; or a unit's, in and out."""
        if focus.input is not None:
            return [each for each in self.layout.wires if each == focus]
        into, out_of = (focus.layer, focus.unit), (focus.layer + 1, focus.unit + 1)
        wires = self.layout.wires
        return [w for w in wires if (w.layer, w.unit) == into or (w.layer, w.input) == out_of]

    def _lit_wires(self, moment: Moment) -> list[Focus]:
        """Those that are chosen, or at work. Of a crowd at work, those of one unit."""
        if moment.focus:
            return self._wires_of(moment.focus)
        if not moment.phase:
            return list(self.layout.wires)
        at_work = self._wires_at_work(moment.phase)
        if len(at_work) <= _MOST_AT_WORK and self.layout.number_places(tuple(at_work)):
            return at_work
        layer = moment.phase.layer
        own = self._wires_of(Focus(layer, leading_unit(self.explainer, moment.step, layer)))
        return [each for each in at_work if each in own]

    def _is_held(self, step: Step) -> bool:
        """Whether a row's changes wait for the end of its batch."""
        return step.updated and step.update is None

    def _wire_text(self, moment: Moment, focus: Focus) -> str:
        step, phase, weight = moment.step, moment.phase, self._weights[focus]
        if step and weight and phase == ("update", focus.layer):
            change = weight.of(step.after) - weight.of(step.before)
            if self._is_held(step):
                change = weight.of(self.explainer.model.shape.changes(step.trace))
            return ("+" if change > 0 else "") + brief(self.explainer, change)
        if step and focus.input and phase == ("backward", focus.layer - 1):
            onward = step.trace[focus.layer - 1].onward  # Some books have updated these by now.
            return brief(self.explainer, onward[focus.unit][focus.input])
        return brief(self.explainer, self._value(moment, focus))

    def _numbers_on(self, moment: Moment, lit: list[Focus]) -> list[Markup]:
        """On the lit wires, where there is room. In a phase, only on those that it is about."""
        if moment.phase:
            lit = [each for each in self._wires_at_work(moment.phase) if each in lit]
        elif not moment.focus and len(lit) > _MOST_NUMBERED:
            return []
        texts, backing = [], ""
        for layer in sorted({each.layer for each in lit}):
            places = self.layout.number_places(tuple(each for each in lit if each.layer == layer))
            for focus, (x, y) in places.items():
                text = self._wire_text(moment, focus)
                # Without a frame, a wire would pass for a minus sign.
                width = 3 + sum(_LETTER_WIDTHS.get(letter, 7.2) for letter in text)
                backing += box(x - width / 2, y - 6, width, 11.5)
                texts.append(label(text, x, y + 4, font_size=11.5))
        return [stroke("ticket", backing), *texts]

    def _unit_texts(self, moment: Moment, focus: Focus) -> list[str]:
        """Its name with its output, and its δ, each once the step has come to it."""
        explainer, (layer, unit, _input) = self.explainer, focus
        name = explainer.unit_name(layer, unit)
        if not (moment.step and moment.has("forward", layer)):
            return [name]
        trace = moment.step.trace[layer]
        texts = [f"{name}: {unit_value(explainer, moment.step, layer, unit)}"]
        stage: Stage = "error" if layer == explainer.last_layer else "backward"
        if moment.step.loss is not None and moment.has(stage, layer):
            texts.append(f"δ: {brief(explainer, trace.deltas[unit])}")
        if self.layout.box_height < 28:  # There is room for one line.
            return texts[-1:] if moment.phase else texts[:1]
        return texts

    def _units(self, moment: Moment) -> list[Child]:
        layout, drawn = self.layout, list[Child]()
        for index in range(layout.counts[0]):
            x, y = layout.box(0, index).inlet
            value = f": {brief(self.explainer, moment.step.x[index + 1])}" if moment.step else ""
            drawn.append(label(f"x{index + 1}{value}", x + 5, y + 4, "start"))
        for focus, place in layout.units.items():
            (x, y), texts = place.inlet, self._unit_texts(moment, focus)
            y += 4 - 7 * (len(texts) - 1)
            for i, text in enumerate(texts):
                drawn.append(label(text, x + layout.map_side + 6, y + 14 * i, "start"))
        return drawn

    def _maps(self, w: Sequence[Number]) -> list[Markup]:
        maps = unit_maps(self._plane, w, MOST_OUTPUTS) if self._plane else []
        if not maps:
            return []
        side, drawn, outlines = self.layout.map_side, [], ""
        for (layer, unit, _input), place in self.layout.units.items():
            area = place.left + 2, place.top + 2, side, side
            drawn.append(image(maps[layer][unit], MAP_CELLS + 1, area))
            outlines += box(*area)
        return [*drawn, stroke("grid", outlines)]

    def _marked_boxes(self, moment: Moment) -> list[Box]:
        units, focus, phase = self.layout.units, moment.focus, moment.phase
        if focus:
            return [units[focus]] if focus in units else []
        return [place for each, place in units.items() if phase and each.layer == phase.layer]

    def _caption(self, moment: Moment) -> str:
        if moment.step is None or moment.phase is None:
            return step_caption(self.explainer, moment)
        at_work = self._wires_at_work(moment.phase)
        if moment.focus and at_work and {*at_work}.isdisjoint(self._wires_of(moment.focus)):
            return _("This phase is at work elsewhere")
        if moment.phase.stage == "update" and self._is_held(moment.step):
            return _("This row's changes wait for the end of the batch")
        return _(_CAPTIONS[moment.phase.stage])

    def svg(self, moment: Moment, *, is_hurried: bool = False) -> Markup:
        """The maps change with the last phase, as the plot does; in a hurry, with the round."""
        layout, lit = self.layout, self._lit_wires(moment)
        w = weights_on_show(self.explainer, moment, 0)
        if moment.step and moment.to_come:
            w = moment.step.before
        this_round = self.explainer.run.round_of(moment.number)
        if not (is_hurried and this_round == self._last_maps[0]):
            self._last_maps = this_round, h.g(self._maps(w))
        wires = {
            focus: wire(path, self._value(moment, focus), self._largest)
            for focus, path in layout.wires.items()
        }
        spotlight = [layout.wires[moment.focus]] if moment.focus in layout.wires else []
        bright = [wires.pop(focus) for focus in lit]
        return figure(
            layout.width,
            layout.height,
            _("Network with {model}.", model=self.explainer.describe(w)),
            h.g(wires.values(), opacity=DIMMED),
            h.g(stroke("spotlight", lines(spotlight)), bright),
            self._fixed,
            self._last_maps[1],
            h.g(stroke("chosen", "".join(each.outline for each in self._marked_boxes(moment)))),
            h.g(self._units(moment)),
            h.g(self._numbers_on(moment, lit)),
            label(self._caption(moment), 2, 12, "start", font_size=11.5),
        )
