"""The error surface: the loss for every value of two weights, and the path that training took."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from perceptron.core.run import Run
from perceptron.explaining import explain
from perceptron.explaining.moments import Moment
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress
from perceptron.learners.perceptron import Number
from perceptron.proof.least_loss import penalty_per_round
from perceptron.views.figures.canvas import axes, key, square_figure
from perceptron.views.figures.drawing import box, circles, lines, squares, stroke
from perceptron.views.figures.geometry import SIDE, Frame, Point, contour, grid_of
from perceptron.views.figures.losses import total_loss
from perceptron.views.figures.weight_plane import point_of, weights_for
from perceptron.views.markup import Markup, h, join

MOST_ROWS = 2_000
_CELLS = 32
_SHARES = (0.01, 0.04, 0.09, 0.16, 0.25, 0.36, 0.5, 0.65, 0.82)  # Of the square, in each contour.
_MOST_MOVES = 400


class Heights(NamedTuple):
    """The loss all over a grid."""

    frame: Frame
    losses: list[float]


def has_surface(run: Run) -> bool:
    """Whether a run follows a loss down in just two weights."""
    is_small = run.model.is_one_unit and len(run.data) <= MOST_ROWS
    return bool(run.loss) and is_small and len(explain(run).learned) == 2


def _loss(run: Run, w: Sequence[Number]) -> float:
    pull = sum(float(each) * float(each) for each in w[1:])
    return total_loss(run.model, w, run.data) + penalty_per_round(run) * pull / 2


def _frame_around(run: Run, best_fit: Sequence[Number] | None) -> Frame:
    """It has the origin, the least squares and the path, or the beginning of one that diverged."""
    some = [run.start, *([best_fit] if best_fit else [])]
    if run.outcome == "diverged":
        some += [trainer.weights(memory) for _step, trainer, memory in islice(run.changes(), 2)]
    else:
        some += [each.weights for each in run.history]
    points = [(0.0, 0.0), *(point_of(run, w) for w in some)]
    ends = [(min(values), max(values)) for values in zip(*points)]
    side = 1.7 * max(high - low for low, high in ends) or 2.0
    left, bottom = ((low + high - side) / 2 for low, high in ends)
    return Frame(left, bottom, side, side)


def measure(run: Run, best_fit: Sequence[Number] | None, frame: Frame | None) -> Job[Heights]:
    """The loss all over a frame, or over one that suits the run."""
    frame, losses = frame or _frame_around(run, best_fit), list[float]()
    is_bowl = run.rule.method.seeks_least_squares  # Then nine points fix all the others.
    places = grid_of(2 if is_bowl else _CELLS)
    for place in places:
        losses.append(min(_loss(run, weights_for(run, frame.value(*place))), 1e300))
        yield Progress(N_("Drawing the error surface"), len(losses), len(places))
    if is_bowl:
        columns = [_parabola(*losses[i::3]) for i in range(3)]
        losses = [loss for row in zip(*columns) for loss in _parabola(*row)]
    return Heights(frame, losses)


def _parabola(first: float, middle: float, last: float) -> list[float]:
    """Its values across the grid, from those at the two ends and halfway."""
    slope, bend = (last - first) / 2, (first + last) / 2 - middle
    places = (2 * i / _CELLS - 1 for i in range(_CELLS + 1))
    return [middle + slope * x + bend * x * x for x in places]


class ErrorSurface:
    """A map of the loss, with contours as for a valley."""

    def __init__(self, run: Run, heights: Heights, best_fit: Sequence[Number] | None) -> None:
        self.run, self.frame, self._best_fit = run, heights.frame, best_fit
        least = min(heights.losses)
        if best_fit:
            least = min(least, _loss(run, best_fit))
        # A bowl's square root is a cone, whose sides are straight between the grid's points.
        cone = [math.sqrt(loss - least) for loss in heights.losses]
        in_order = sorted(cone)
        levels = [in_order[int(share * len(cone))] for share in _SHARES]
        found = [contour([value - level for value in cone]) for level in levels]
        self._map = join(
            [stroke("level", lines(polygons, "Z")) for polygons, _edges in found],
            stroke("contour", lines(edge for _polygons, edges in found for edge in edges)),
        )

        changes = islice(run.changes(), _MOST_MOVES + 1)
        moves = [(step, trainer.weights(memory)) for step, trainer, memory in changes]
        self._last_whole = moves[-1][0] if len(moves) > _MOST_MOVES else run.last_step
        for number in range(1, run.rounds, run.rounds // _MOST_MOVES + 1):
            if number * len(run.data) > self._last_whole:
                moves.append((number * len(run.data), run.history[number - 1].weights))
        self._moves = [(step, point_of(run, w)) for step, w in [(0, run.start), *moves]]

    def _place(self, w: Sequence[Number]) -> Point:
        return self.frame.place(*point_of(self.run, w))

    def svg(self, moment: Moment) -> Markup:
        """The path so far."""
        run, number, explainer = self.run, moment.steps_done, explain(self.run)
        w = run.weights_at(number)
        here = self._place(w)
        points = [*(point for step, point in self._moves if step < number), point_of(run, w)]
        dots = [self.frame.place(*each) for each in points[: 40 if len(self._moves) < 200 else 1]]
        grid, labels = axes(self.frame, *(each.symbol for each in explainer.learned))
        best = [self._place(self._best_fit)] if self._best_fit else []
        cross = lines(
            [(x - 6, y - 6 * way), (x + 6, y + 6 * way)] for x, y in best for way in (-1, 1)
        )
        inside = [
            stroke("paper", box(0, 0, SIDE, SIDE)),
            h.g(self._map),
            grid,
            stroke("updates", lines(self.frame.path(points)) + circles(dots, 2)),
            stroke("positive", circles([here], 5.5)),
            h.g(stroke("vector", cross)),
        ]
        keys = [key("updates", _("path"))]
        keys.append((join([stroke("level", squares([(0, 0)], 6))] * 5), _("deeper: more loss")))
        if best:
            keys.append((stroke("vector", "M-5 -5L5 5M-5 5L5 -5"), _("least squares")))
        loss = explainer.measure(_loss(run, w))
        if run.rule.penalty:
            notes = [_("Loss here, over all rows, with the penalty: {loss}", loss=loss)]
        else:
            notes = [_("Loss here, over all rows: {loss}", loss=loss)]
        if not all(0 <= each <= SIDE for each in here):
            notes.append(_("The weights are outside this view."))
        if number > self._last_whole:
            notes.append(_("After step {n}, the path joins ends of rounds.", n=self._last_whole))
        description = f"{_('Error surface')}: {explainer.describe(w)}."
        return square_figure(inside, labels, keys, notes, description, "space")
