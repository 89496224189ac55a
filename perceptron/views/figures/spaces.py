"""Two more ways to see a run: in the space of its weights, and in that of its hidden units."""

from itertools import islice

from perceptron.core.run import Run
from perceptron.core.speedups import HAND_ROWS
from perceptron.explaining import explain
from perceptron.explaining.moments import Moment
from perceptron.i18n import _
from perceptron.learners.activations import ACTIVATIONS
from perceptron.learners.perceptron import Vector
from perceptron.proof.separability import tie_is_right
from perceptron.views.figures.canvas import axes, class_points, key, square_figure
from perceptron.views.figures.drawing import box, circles, lines, squares, stroke
from perceptron.views.figures.geometry import SIDE, SQUARE, Frame, Slope
from perceptron.views.figures.regions import straight
from perceptron.views.figures.weight_plane import point_of
from perceptron.views.markup import Markup, h, join

_MOST_LINES = 16
_MOST_MOVES = 300


def space_for(run: Run, frame: Frame | None = None) -> "WeightSpace | HiddenSpace | None":
    """The one that suits a run, if either does. Weight space may be given its frame."""
    if not run.history or len(run.data) > HAND_ROWS or not run.data.classes:
        return None
    if run.model.is_one_unit:
        is_tame = run.outcome != "diverged"
        return WeightSpace(run, frame) if len(explain(run).learned) == 2 and is_tame else None
    return HiddenSpace(run) if run.model.shape.sizes[1:] == (2, 1) else None


class WeightSpace:
    """With two weights to learn, each row allows half of their plane. Training seeks them all."""

    def __init__(self, run: Run, frame: Frame | None = None) -> None:
        self.run, self._axes = run, explain(run).learned
        self.title = _("Weight space")
        changes = islice(run.changes(), _MOST_MOVES)
        moves = [
            (0, run.start),
            *((step, trainer.weights(memory)) for step, trainer, memory in changes),
        ]
        self._moves = [(step, point_of(self.run, w)) for step, w in moves]
        demands = [self._demand(row) for row in range(len(run.data))]
        # Where each row's line comes nearest to the origin, so that the lines are in view.
        feet = [
            (-c * a / (a * a + b * b), -c * b / (a * a + b * b)) for c, a, b in demands if a or b
        ]
        points = [*(point for _step, point in self._moves), point_of(self.run, run.end), (0.0, 0.0)]
        left, bottom, width, height = Frame.around(
            *zip(*points, *feet[:_MOST_LINES], *[(0.0, 0.0)] * 8)
        )
        wider = Frame(left - width / 8, bottom - height / 8, width * 1.25, height * 1.25)
        self.frame = frame or wider
        self._slopes = [self.frame.slope(each) for each in demands]
        self._works = SQUARE
        for slope, target in zip(self._slopes, run.data.targets):
            if any(slope) or not tie_is_right(run.rule, target):
                self._works = slope.cut(self._works)[0]

    def _demand(self, row: int) -> tuple[float, float, float]:
        """The row is right, and clear of any margin, where c + a·across + b·up is above 0."""
        run, x = self.run, self.run.data.floats(row)
        sign = 1 if run.data.targets[row] else -1
        fixed = float((0 if run.rule.learn else run.start[0]) - run.model.cut)
        a, b = (sign * x[each.input] * (-1 if each.negated else 1) for each in self._axes)
        return sign * fixed - float(run.rule.margin), a, b

    def svg(self, moment: Moment) -> Markup:
        """The path so far, and the half of the plane that the current row allows."""
        number, step = moment.steps_done, moment.step
        frame, here = self.frame, self.frame.place(*point_of(self.run, self.run.weights_at(number)))
        points = [point for at, point in self._moves if at <= number]
        dots = [frame.place(*point) for point in points[:40]]
        allowed = self._slopes[step.row].cut() if step else ([], [])
        ruled_out = [each.flipped().cut() for each in self._slopes[:_MOST_LINES]]
        grid, labels = axes(frame, self._axes[0].symbol, self._axes[1].symbol)
        inside = [
            h.g(stroke("shade", lines([polygon], "Z")) for polygon, _edge in ruled_out if polygon),
            h.g(stroke("works", lines([self._works], "Z") if self._works else "")),
            grid,
            stroke("guide", lines(edge for _polygon, edge in ruled_out if edge)),
            h.g(stroke("old", lines([allowed[1]]) if allowed[1] else "")),
            stroke("updates", lines(frame.path(points)) + circles(dots, 2)),
            stroke("positive", circles([here], 5.5)),
        ]
        # It says “no area”, as weights that lie just on some rows' edges may still work.
        works, nowhere = _("every row is right"), _("No area in this view has every row right.")
        if self.run.rule.margin:
            works = _("every row clears the margin")
            nowhere = _("No area in this view clears the margin.")
        keys = [key("works", works), key("guide", _("a row's edge"))]
        keys += [key("updates", _("path")), *([key("old", _("this row"))] if allowed[1] else [])]
        notes = [] if self._works else [nowhere]
        if len(self._slopes) > _MOST_LINES:
            notes.append(_("Edges are drawn for the first {n} rows.", n=_MOST_LINES))
        if len(self._moves) > _MOST_MOVES and number > self._moves[-1][0]:
            notes.append(_("The path is drawn for the first {n} updates.", n=_MOST_MOVES))
        model = explain(self.run).describe(self.run.weights_at(number))
        return square_figure(inside, labels, keys, notes, f"{self.title}: {model}.", "space")


class HiddenSpace:
    """The rows as two hidden units see them. There the output unit's boundary is a line."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.title = _("Hidden space")

    def svg(self, moment: Moment) -> Markup:
        """The rows and the output unit's line after a step."""
        run, data, number, step = self.run, self.run.data, moment.steps_done, moment.step
        w: Vector = [float(each) for each in run.weights_at(number)]
        hidden = [run.model.forward(w, [*data.floats(row)])[-1].inputs for row in range(len(data))]
        across, up = ([float(each[j]) for each in hidden] for j in (1, 2))
        activation = ACTIVATIONS.get(run.rule.activation, ACTIVATIONS["sigmoid"])  # Or a step.
        ends = activation.lowest, min(activation.highest, max(*across, *up, 1))
        span = ends[1] - ends[0]
        frame = Frame(ends[0] - span / 4, ends[0] - span / 4, 1.5 * span, 1.5 * span)
        places = list(map(frame.place, across, up))
        slope: Slope = frame.slope([float(each) for each in run.model.centred(w)[-1][0]])
        regions, radius = straight(slope, run.rule.tie == "positive"), 8 if len(data) <= 16 else 4
        grid, labels = axes(frame, "h1", "h2")
        points = (
            class_points(i, (at for at, target in zip(places, data.targets) if target == i), radius)
            for i in (0, 1)
        )
        inside = join(
            stroke("rests", box(0, 0, SIDE, SIDE)),
            h.g(stroke("fires", lines(regions.polygons[1], "Z"))),
            grid,
            h.g(stroke("boundary", lines(regions.boundary))),
            h.g(points),
            h.g(stroke("current", squares([places[step.row]] if step else [], radius * 1.45 + 5))),
        )
        keys = [(class_points(i, [(0, 0)], 5.5), explain(run).class_name(i)) for i in (1, 0)]
        description = _("The rows by the outputs of the two hidden units.")
        return square_figure(inside, labels, keys, [], description, "space")
