"""The decision plot.

With two inputs it shows the plane. With any other number it shows each row along the
net-input axis, because a line projected onto two of the inputs would seem to misclassify.
"""

import math
from collections.abc import Sequence
from itertools import combinations

from perceptron.core.run import Run
from perceptron.data.classes import MOST_CLASSES
from perceptron.explaining import explain
from perceptron.i18n import _, ngettext
from perceptron.learners.perceptron import Number
from perceptron.views.figures.canvas import (
    Key,
    axes,
    class_points,
    input_name,
    key,
    region_pen,
    square_figure,
)
from perceptron.views.figures.dots import Dots, frame_around, radius_for, thinning_notes
from perceptron.views.figures.drawing import box, circles, label, lines, squares, stroke
from perceptron.views.figures.geometry import SIDE, Frame, Point, Slope
from perceptron.views.figures.grips import grips_drawn
from perceptron.views.figures.regions import Plane, Regions, straight
from perceptron.views.figures.scene import Scene, kept_notes
from perceptron.views.figures.shading import is_smooth, shaded_plane, shading_key
from perceptron.views.markup import Markup, h, join

_MOST_KEYS = 10


class Plot:
    """Draws one run at any step. What every step shares is worked out once."""

    def __init__(self, run: Run, frame: Frame | None = None) -> None:
        self.run, data = run, run.data
        self.is_plane = data.given_inputs == 2
        self.dots = [Dots(run, data), *([Dots(run, data.test)] if data.test else [])]
        self.radius = radius_for(self.dots)
        if self.is_plane:
            self.frame = frame or frame_around(self.dots)
            self._plane = Plane(run, self.frame)
            self._places = [each.in_plane(self.frame, each.rows) for each in self.dots]
            self._fixed = (
                axes(self.frame, input_name(data, 0), input_name(data, 1)),
                self._points(self._places),
            )

    def svg(self, number: int, scene: Scene) -> Markup:
        """The plot after a step. After the last, it is of the weights that are kept."""
        run = self.run
        w = scene.held or run.weights_shown(number)
        if self.is_plane:
            frame, places, ((grid, labels), points) = self.frame, self._places, self._fixed
            regions = self._plane.regions(w, scene.cells)
        else:
            nets = [each.nets(w, each.rows) for each in self.dots]
            cut = float(run.model.cut) if run.model.outputs == 1 else 0
            reach = 1.15 * max((abs(net - cut) for some in nets for net in some), default=0) or 1.0
            frame = Frame(cut - reach, 0, 2 * reach, 1)
            places = [each.along(frame, some, each.rows) for each, some in zip(self.dots, nets)]
            grid, labels = axes(
                frame, self._net_name(), _("rows, grouped by target"), up_ticks=False
            )
            points, regions = self._points(places), straight(frame.slope([-cut, 1, 0]), False)

        wrong = [each.wrong(None if scene.held else number, w) for each in self.dots]
        rings = [some[i] for some, which in zip(places, wrong) for i in which]
        keys = self._class_keys() + ([key("wrong", _("wrong"))] if rings else [])
        is_shaded = self.is_plane or run.model.outputs == 1
        shading = None
        if self.is_plane and scene.shaded and is_smooth(run.model):
            shading = shaded_plane(self._plane, w, scene.cells)
            keys.append(shading_key(run.model))
        starts_shaded = is_shaded and not run.data.codes  # As the first class, under the others.
        inside = [
            stroke("rests" if starts_shaded else "paper", box(0, 0, SIDE, SIDE)),
            h.g(
                stroke(region_pen(i), lines(some, "Z"))
                for i, some in regions.polygons.items()
                if is_shaded and (i or not starts_shaded)
            ),
            h.g(shading),
            grid,
            h.g(self._other_lines(number, regions, scene, keys) if self.is_plane else None),
            h.g(stroke("boundary", lines(regions.boundary))),
            h.g(self._vector(w) if scene.vector else None),
            points,
            h.g(self._marks(frame, w, scene, keys)),
            h.g(stroke("wrong", circles(rings, self.radius * 1.45 + 1))),
            h.g(grips_drawn(self.slope(w)) if scene.grips else None),
        ]
        description = ngettext(
            "Plot of {n} row with {model}: {wrong} wrong.",
            "Plot of {n} rows with {model}: {wrong} wrong.",
            len(self.dots[0].rows),
            model=explain(run).describe(w),
            wrong=len(wrong[0]),
        )
        notes = kept_notes(run, number) + self._notes(frame, w, regions.in_view)
        if scene.held:
            notes = [explain(run).describe(w), _("Rows wrong: {n}", n=f"{len(wrong[0]):,}"), *notes]
        # A line glides to its new place, unless it would fall behind the pointer or the shading.
        kind = "plot following" if scene.held or shading else "plot"
        return square_figure(inside, labels, keys, notes, description, kind)

    @property
    def has_one_line(self) -> bool:
        """Whether the boundary is a straight line in the plane."""
        return self.is_plane and self._plane.is_flat and self.run.model.is_one_unit

    def slope(self, w: Sequence[Number]) -> Slope:
        """That line's weighted sum over the square."""
        return self.frame.slope([float(each) for each in self.run.model.centred(w)[0][0]])

    def _net_name(self) -> str:
        if self.run.model.per_class:
            return _("own net minus the best other net")
        return (
            _("the worst output's net, towards its target")
            if self.run.data.codes
            else _("net input")
        )

    def _points(self, places: list[list[Point]]) -> Markup:
        drawn = []
        for dots, some in zip(self.dots, places):
            is_held_out = dots.data is not self.run.data
            for index in range(len(self.run.data.classes)):
                own = (at for at, row in zip(some, dots.rows) if dots.data.targets[row] == index)
                drawn.append(class_points(index, own, self.radius, is_held_out))
        return h.g(drawn)

    def _class_keys(self) -> list[Key]:
        count, name = len(self.run.data.classes), explain(self.run).class_name
        most = MOST_CLASSES if self.is_plane else _MOST_KEYS
        order = [1, 0] if count == 2 else range(count if count <= most else 0)
        keys = [(class_points(i, [(0, 0)], 5.5), name(i)) for i in order]
        if self.run.data.test:
            keys.append((class_points(1, [(0, 0)], 4.5, hollow=True), _("test row")))
        return keys

    def _other_lines(self, number: int, regions: Regions, scene: Scene, keys: list[Key]) -> Markup:
        run, single = self.run, self.run.model.is_one_unit
        wanted: list[tuple[str, str, list[Sequence[Number]]]] = []
        if scene.earlier and single and run.loss is None:
            rounds = (each.weights for each in run.history[:-1][:12])
            wanted.append(("earlier", _("earlier"), [*dict.fromkeys([run.start, *rounds])]))
        if run.shows_kept(number):
            wanted.append(("old", _("last weights"), [run.weights_at(number)]))
        elif scene.step and scene.step.before != scene.step.after and not run.model.hidden:
            wanted.append(("old", _("before"), [scene.step.before]))
        if best_fit := scene.best_fit:
            wanted.append(("best", _("least squares"), [best_fit]))
        if scene.verdict and scene.verdict.line:
            wanted.append(("solution", _("a line that works"), [scene.verdict.line]))
        if scene.theirs:
            wanted.append(("theirs", _("your code"), [scene.theirs]))

        paths = [
            ("guide", _("hidden units") if run.model.hidden else _("margin"), lines(regions.guides))
        ]
        for pen, name, models in wanted:
            found = (self._plane.regions(w) for w in models)
            paths.append(
                (pen, name, "".join(lines(each.boundary) for each in found if each.in_view))
            )
        keys += [key(pen, name) for pen, name, path in paths if path]
        return join(h.g(stroke(pen, path)) for pen, _name, path in paths)

    def _vector(self, w: Sequence[Number]) -> Markup | None:
        """The direction of w: square to the boundary, towards the side that fires."""
        if not self.has_one_line:
            return None
        slope = self.slope(w)
        ends = slope.cut()[1]
        if not ends or self.frame.width != self.frame.height:
            return None
        way = complex(slope.a, slope.b) / math.hypot(slope.a, slope.b)
        foot = (complex(*ends[0]) + complex(*ends[1])) / 2
        tip, name = foot + 38 * way, foot + 49 * way
        runs = [[foot, tip], [tip - way * (8 + 4j), tip, tip - way * (8 - 4j)]]
        path = lines([(each.real, each.imag) for each in run] for run in runs)
        return join(
            stroke("vector", path), label("w", name.real, name.imag + 4, font_style="italic")
        )

    def _marks(self, frame: Frame, w: Sequence[Number], scene: Scene, keys: list[Key]) -> Markup:
        """The current row, the rows that contradict each other, and the cursor."""
        dots, data, marks = self.dots[0], self.run.data, []
        around = self.radius * 1.45 + 5

        def placed(rows: list[int]) -> list[Point]:
            if self.is_plane:
                places = dots.in_plane(frame, rows)
            else:
                places = dots.along(frame, dots.nets(w, rows), rows)
            if rows and len(dots.rows) < len(data):  # These rows may be among those left out.
                marks.append(class_points(data.targets[rows[0]], places, self.radius))
            return places

        if scene.verdict and scene.verdict.conflict:
            path = ""
            for index in range(len(data.classes)):
                group = placed(
                    [row for row in scene.verdict.conflict if data.targets[row] == index]
                )
                is_joined = self.is_plane and 1 < len(group) <= 4
                path += lines(combinations(group, 2)) if is_joined else circles(group, around)
            marks.append(stroke("conflict", path))
            keys.append(key("conflict", _("contradiction")))
        if scene.step:
            marks.append(stroke("current", squares(placed([scene.step.row]), around)))
            keys.append(key("current", _("this row")))
        if scene.cursor and self.is_plane:
            x, y = frame.place(*scene.cursor)
            marks.append(
                stroke("current", lines([[(x - 16, y), (x + 16, y)], [(x, y - 16), (x, y + 16)]]))
            )
        return join(marks)

    def _notes(self, frame: Frame, w: Sequence[Number], in_view: bool) -> list[str]:
        notes = []
        if not any(any(unit[1:]) for unit in self.run.model.shape.units(w)):
            notes.append(_("All weights are 0, so there is no boundary."))
        elif not in_view:
            notes.append(_("The boundary is outside this view."))
        notes += thinning_notes(self.dots)
        if self.is_plane and frame.width != frame.height:
            notes.append(_("The axes have different scales."))
        return notes
