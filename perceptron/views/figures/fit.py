"""The plot of a run whose targets are numbers.

With one input it shows the rows and the fitted curve. With more, it shows each row's output
against its target, so that a perfect fit lies on the diagonal.
"""

import math
from collections.abc import Sequence

from perceptron.core.dataset import Dataset
from perceptron.core.run import Run
from perceptron.explaining import explain
from perceptron.i18n import _, ngettext
from perceptron.learners.perceptron import Number
from perceptron.views.figures.canvas import Key, axes, class_points, input_name, key, square_figure
from perceptron.views.figures.dots import Dots, radius_for, thinning_notes
from perceptron.views.figures.drawing import box, lines, squares, stroke
from perceptron.views.figures.geometry import SIDE, Frame, Point
from perceptron.views.figures.nets import output_nets, rows_like
from perceptron.views.figures.scene import Scene, kept_notes
from perceptron.views.markup import Markup, h

_CURVE_POINTS = 120
_MOST_OUTPUTS = 6


def _with_room(low: float, high: float) -> tuple[float, float]:
    """Where an axis starts and how long it is, if it is to show these values."""
    span = 1.2 * max(high - low, 1e-9 * max(-low, high)) if high > low else 2 * max(abs(low), 1)
    return (low + high - span) / 2, span


class FitPlot:
    """Draws one run at any step. Each output has the colour and the shape that a class would."""

    def __init__(self, run: Run) -> None:
        self.run, data = run, run.data
        self.dots = [Dots(run, data), *([Dots(run, data.test)] if data.test else [])]
        self.radius = radius_for(self.dots)
        self.outputs = range(min(run.model.outputs, _MOST_OUTPUTS))
        self.is_curve = data.inputs == 1
        least, greatest = data.target_range
        if not self.is_curve and greatest - least < 1e-9:  # The output must have room too.
            least, greatest = min(least, 0), max(greatest, 1)
        left, width = bottom, height = _with_room(least, greatest)
        across, up = _("target"), _("output")
        if self.is_curve:
            inputs = [x for each in self.dots for x in each.data.values]
            left, width = _with_room(min(inputs, default=0), max(inputs, default=0))
            across, up = input_name(data, 0), ", ".join(data.label_names)
            xs = [left + width * i / _CURVE_POINTS for i in range(_CURVE_POINTS + 1)]
            self._along = rows_like(data, [[x] for x in xs])
        self.frame = Frame(left, bottom, width, height)
        self._axes = axes(self.frame, across, up)

    def _outputs(self, w: Sequence[Number], data: Dataset) -> list[list[float]]:
        """For each output unit that is drawn, its output on each row."""
        layer = self.run.model.output_layer
        nets = output_nets(self.run.model, w, data)[: len(self.outputs)]
        return [[float(o) for o in layer.outputs([*unit])] for unit in nets]

    def _placed(self, across: Sequence[float], up: Sequence[float]) -> list[Point]:
        return [self.frame.place(x, y) for x, y in zip(across, up) if math.fabs(y) < 1e150]

    def _rows(self, w: Sequence[Number], data: Dataset) -> list[list[Point]]:
        """For each output, where some rows are."""
        targets = [[float(data.codes[place][k]) for place in data.targets] for k in self.outputs]
        if self.is_curve:
            return [self._placed(data.values, each) for each in targets]
        return list(map(self._placed, targets, self._outputs(w, data)))

    def _residuals(self, w: Sequence[Number], rows: list[list[Point]]) -> list[list[Point]]:
        """For each training row, an upright line from its target to its output."""
        if not self.is_curve:
            return [[(x, y), (x, SIDE - x)] for some in rows for x, y in some]
        data, found = self.dots[0].drawn, []
        for targets, outputs in zip(rows, self._outputs(w, data)):
            for (x, y), value, o in zip(targets, data.values, outputs):
                if math.fabs(o) < 1e150:
                    down = self.frame.place(value, o)[1]
                    found.append([(x, y), (x, min(max(down, -1), SIDE + 1))])
        return found

    def _curves(self, w: Sequence[Number]) -> list[list[Point]]:
        curves = (list(zip(self._along.values, each)) for each in self._outputs(w, self._along))
        return [stretch for curve in curves for stretch in self.frame.path(curve)]

    def _lines(
        self, number: int, w: Sequence[Number], scene: Scene, keys: list[Key]
    ) -> tuple[list[Markup], bool]:
        """The curves or the diagonal, and whether any of the fit is in view."""
        if not self.is_curve:
            keys.append(key("guide", _("output = target")))
            return [stroke("guide", lines([[(0, SIDE), (SIDE, 0)]]))], True
        name, old = _("before"), None
        if self.run.shows_kept(number):
            name, old = _("last weights"), self.run.weights_at(number)
        elif scene.step and scene.step.before != scene.step.after:
            old = scene.step.before
        wanted = [
            ("old", name, old),
            ("best", _("least squares"), scene.best_fit),
            ("theirs", _("your code"), scene.theirs),
            ("boundary", _("output"), w),
        ]
        drawn, curves = [], []
        for pen, name, weights in wanted:
            curves = [each for each in self._curves(weights) if each] if weights else []
            drawn.append(h.g(stroke(pen, lines(curves))))
            keys += [key(pen, name)] if curves else []
        heights = [[y for _x, y in curve] for curve in curves]
        return drawn, any(min(each) <= SIDE and max(each) >= 0 for each in heights)

    def svg(self, number: int, scene: Scene) -> Markup:
        """The plot after a step. After the last, it is of the weights that are kept."""
        run, names = self.run, explain(self.run).output_names
        w = run.weights_shown(number)
        pens = [1] if run.model.outputs == 1 else [1, 0, *range(2, _MOST_OUTPUTS)]
        keys = [(class_points(pens[k], [(0, 0)], 5.5), names[k]) for k in self.outputs]
        if run.data.test:
            keys.append((class_points(1, [(0, 0)], 4.5, hollow=True), _("test row")))
        points, in_view, rows = [], 0, [self._rows(w, dots.drawn) for dots in self.dots]
        for dots, by_output in zip(self.dots, rows):
            for pen, places in zip(pens, by_output):
                points.append(class_points(pen, places, self.radius, dots.data is not run.data))
                in_view += sum(0 <= y <= SIDE for _x, y in places)
        curves, has_curve = self._lines(number, w, scene, keys)
        residuals = stroke("residual", lines(self._residuals(w, rows[0])))
        keys.append((stroke("residual", lines([[(0, -6), (0, 6)]])), _("residual")))
        current = ""
        if scene.step:
            places = [
                each for some in self._rows(w, run.data.only([scene.step.row])) for each in some
            ]
            current = squares(places, self.radius * 1.45 + 5)
            keys.append(key("current", _("this row")))

        notes = kept_notes(run, number) + thinning_notes(self.dots)
        if not has_curve:
            notes.append(_("The curve is outside this view."))
        if hidden := len(self.outputs) * sum(len(each.rows) for each in self.dots) - in_view:
            notes.append(_("Outputs outside this view: {n}.", n=f"{hidden:,}"))
        if run.model.outputs > _MOST_OUTPUTS:
            notes.append(_("Showing the first {n} outputs.", n=_MOST_OUTPUTS))
        description = ngettext(
            "Plot of {n} row and the fit of {model}.",
            "Plot of {n} rows and the fit of {model}.",
            len(self.dots[0].rows),
            model=explain(run).describe(w),
        )
        grid, labels = self._axes
        paper = stroke("paper", box(0, 0, SIDE, SIDE))
        inside = [paper, grid, *map(h.g, (residuals, points, curves, stroke("current", current)))]
        return square_figure(inside, labels, keys, notes, description, "plot")
