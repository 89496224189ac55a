"""The decision plot.

With two inputs it shows the plane. With any other number it shows each row along the
net-input axis, because a line projected onto two of the inputs would seem to misclassify.
"""

import math
from dataclasses import dataclass
from itertools import combinations, compress

import numpy as np

from perceptron.dataset import Array
from perceptron.i18n import _, ngettext
from perceptron.rule import Vector
from perceptron.run import Run, Step
from perceptron.screening import wrong_among
from perceptron.verdict import Verdict
from perceptron.views.drawing import box, circles, figure, label, lines, squares, stroke
from perceptron.views.geometry import SIDE, Frame, Point, Surface, ticks
from perceptron.views.markup import Markup, h, join
from perceptron.views.notation import class_name, clipped, model

LEFT, TOP, WIDTH = 46, 6, 400
MOST_POINTS = 1000
_GOLDEN = (math.sqrt(5) - 1) / 2  # Its multiples spread evenly, and follow no pattern in the rows.


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What to draw besides the rows and the boundary."""

    step: Step | None = None  # Marks its row, and the boundary before it.
    verdict: Verdict | None = None  # Adds its evidence.
    earlier: bool = False  # Adds the boundaries of earlier rounds, faintly.
    vector: bool = False
    cursor: Point | None = None


class Plot:
    """Draws one run at any step. What every step shares is worked out once."""

    def __init__(self, run: Run, frame: Frame | None = None) -> None:
        self.run, data = run, run.data
        self.is_plane = data.given_inputs == 2
        rows = np.arange(len(data))
        if len(data) > MOST_POINTS:
            rows = np.array(sorted({int(i * _GOLDEN % 1 * len(data)) for i in range(MOST_POINTS)}))
        self.rows, self.values = rows, data.floats(rows)
        self.radius = (
            8 if len(rows) <= 16 else 4.5 if len(rows) <= 64 else 3.5 if len(rows) <= 200 else 2.5
        )
        self._balance = data.signs.cumsum()
        if self.is_plane:
            self.frame = frame or Frame.around(data.signed[:, 1:3] * data.signs[:, None])
            self._places = self._placed(self.frame, rows, self.values, ())
            self._fixed = self._axes(self.frame), self._points(rows, self._places)

    def svg(self, number: int, scene: Scene) -> Markup:
        """The plot after a step."""
        run = self.run
        exact, wrong = run.start, np.zeros(0, dtype=bool)
        if run.history:
            numbers, working = run.working_at(number)
            exact, wrong = numbers.true(working), wrong_among(numbers, working, self.rows)
        w = _floats(exact)
        if self.is_plane:
            frame, places, (axes, points) = self.frame, self._places, self._fixed
            surface = frame.surface(w)
        else:
            reach = 1.15 * float(abs(self.values.dot(w)).max(initial=0)) or 1.0
            frame = Frame(-reach, 0, 2 * reach, 1)
            places = self._placed(frame, self.rows, self.values, w)
            axes, points, surface = (
                self._axes(frame),
                self._points(self.rows, places),
                frame.surface([0, 1, 0]),
            )

        polygons, boundary = surface.pieces()
        if self.is_plane and not any(exact) and run.rule.fires(0):
            polygons = Surface(1, 0, 0, 0).pieces()[0]
        keys = [("wrong", _("wrong"))] if wrong.any() else []
        inside = h.svg(
            stroke("rests", box(0, 0, SIDE, SIDE)),
            stroke("fires", lines(polygons, "Z")),
            axes[0],
            self.is_plane and self._other_boundaries(scene, keys),
            stroke("boundary", lines(boundary)),
            scene.vector and self.is_plane and self._vector(surface, boundary),
            points,
            self._marks(frame, w, scene, keys),
            stroke("wrong", circles(compress(places, wrong.tolist()), self.radius * 1.45 + 1)),
            width=SIDE,
            height=SIDE,
        )
        notes = self._notes(frame, exact, bool(boundary))
        return self._framed(join(inside, axes[1]), keys, notes, self._description(exact, wrong))

    def _placed(self, frame: Frame, rows: Array, values: Array, w: Vector) -> list[Point]:
        if self.is_plane:
            return [frame.place(x, y) for x, y in values[:, 1:3].tolist()]
        signs = self.run.data.signs[rows]
        ranks = (rows + 1 + signs * self._balance[rows]) // 2  # Each row's place in its own class.
        heights = 0.5 + signs * 0.24 + (ranks * _GOLDEN % 1 - 0.5) * 0.36
        return list(map(frame.place, values.dot(np.array(w)).tolist(), heights.tolist()))

    def _points(self, rows: Array, places: list[Point]) -> Markup:
        positive = self.run.data.signs[rows] > 0
        return join(
            stroke("negative", squares(compress(places, ~positive), self.radius * 0.9)),
            stroke("positive", circles(compress(places, positive), self.radius)),
        )

    def _axes(self, frame: Frame) -> tuple[Markup, Markup]:
        """The grid, and the labels around it."""
        names = self.run.data.names
        across = [(frame.place(x, 0)[0], text) for x, text in ticks(frame.left, frame.width)]
        up = [(frame.place(0, y)[1], text) for y, text in ticks(frame.bottom, frame.height)]
        up = up if self.is_plane else []
        grid = [[(x, 0), (x, SIDE)] for x, _text in across] + [
            [(0, y), (SIDE, y)] for y, _text in up
        ]
        upright = clipped(names[1], 40) if self.is_plane else _("rows, grouped by target")
        wide = max((len(text) for _y, text in up), default=0) > 4
        labels = join(
            stroke("axis", box(0, 0, SIDE, SIDE)),
            [label(text, x, SIDE + 15) for x, text in across if x < SIDE - 3 * len(text) + 8],
            [
                label(text, -y, -6, transform="rotate(-90)")
                if wide
                else label(text, -5, y + 4, "end")
                for y, text in up
            ],
            label(clipped(names[0], 40) if self.is_plane else _("net input"), SIDE / 2, SIDE + 31),
            label(upright, -SIDE / 2, -34, transform="rotate(-90)"),
        )
        return stroke("grid", lines(grid)), labels

    def _other_boundaries(self, scene: Scene, keys: list[tuple[str, str]]) -> Markup:
        run, drawn = self.run, []
        if scene.earlier:
            rounds = (each.weights for each in run.history[:-1][:12])
            drawn.append(("earlier", _("earlier"), list(dict.fromkeys([run.start, *rounds]))))
        if scene.step and scene.step.error:
            drawn.append(("old", _("before"), [tuple(scene.step.before)]))
        if scene.verdict and scene.verdict.line:
            drawn.append(("solution", _("a line that works"), [scene.verdict.line]))
        strokes = []
        for pen, name, models in drawn:
            if path := "".join(lines(self.frame.surface(_floats(w)).pieces()[1]) for w in models):
                strokes.append(stroke(pen, path))
                keys.append((pen, name))
        return join(strokes)

    def _vector(self, surface: Surface, boundary: list[list[Point]]) -> Markup | None:
        """The direction of w: square to the boundary, towards the side that fires."""
        if surface.twist or not boundary or self.frame.width != self.frame.height:
            return None
        (x0, y0), (x1, y1) = boundary[0]
        length = math.hypot(surface.a, surface.b)
        foot, way = complex(x0 + x1, y0 + y1) / 2, complex(surface.a, surface.b) / length
        tip, name = foot + 38 * way, foot + 49 * way
        runs = [[foot, tip], [tip - way * (8 + 4j), tip, tip - way * (8 - 4j)]]
        path = lines([(each.real, each.imag) for each in run] for run in runs)
        return join(
            stroke("vector", path), label("w", name.real, name.imag + 4, font_style="italic")
        )

    def _marks(self, frame: Frame, w: Vector, scene: Scene, keys: list[tuple[str, str]]) -> Markup:
        """The current row, the rows that contradict each other, and the cursor."""
        data, marks = self.run.data, []

        def placed(rows: list[int]) -> list[Point]:
            indices = np.array(rows, dtype=np.intp)
            places = self._placed(frame, indices, data.floats(indices), w)
            if len(self.rows) < len(data):  # These rows may be among those left out.
                marks.append(self._points(indices, places))
            return places

        if scene.verdict and (conflict := list(scene.verdict.conflict)):
            path = ""
            for side in (False, True):
                group = placed([row for row in conflict if data.positive[row] == side])
                if self.is_plane and len(group) > 1:
                    path += lines(combinations(group, 2))
                else:
                    path += circles(group, self.radius * 1.45 + 5)
            marks.append(stroke("conflict", path))
            keys.append(("conflict", _("contradiction")))
        if scene.step:
            marks.append(
                stroke("current", squares(placed([scene.step.row]), self.radius * 1.45 + 5))
            )
            keys.append(("current", _("this row")))
        if scene.cursor and self.is_plane:
            x, y = frame.place(*scene.cursor)
            marks.append(
                stroke("current", lines([[(x - 16, y), (x + 16, y)], [(x, y - 16), (x, y + 16)]]))
            )
        return join(marks)

    def _notes(self, frame: Frame, w: Vector, in_view: bool) -> list[str]:
        notes = []
        if not any(w[1:]):
            notes.append(_("All weights are 0, so there is no boundary."))
        elif not in_view:
            notes.append(_("The boundary is outside this view."))
        if len(self.rows) < len(self.run.data):
            counts = {"some": f"{len(self.rows):,}", "all": f"{len(self.run.data):,}"}
            notes.append(_("Showing {some} of {all} rows.", **counts))
        if self.is_plane and frame.width != frame.height:
            notes.append(_("The axes have different scales."))
        return notes

    def _description(self, w: Vector, wrong: Array) -> str:
        return ngettext(
            "Plot of {n} row with {model}: {wrong} wrong.",
            "Plot of {n} rows with {model}: {wrong} wrong.",
            len(self.rows),
            model=model(self.run.rule, w),
            wrong=int(wrong.sum()),
        )

    def _framed(
        self, drawing: Markup, keys: list[tuple[str, str]], notes: list[str], description: str
    ) -> Markup:
        classes = [
            (pen, class_name(self.run.data, self.run.rule, pen == "positive"))
            for pen in ("positive", "negative")
        ]
        legend, x, y = [], 6.0, SIDE + 55.0
        for pen, name in classes + keys:
            width = 32 + sum(6.6 if ord(c) < 0x1100 else 12.5 for c in name)
            if x + width > WIDTH + 8:
                x, y = 6.0, y + 16
            legend += [_swatch(pen, x + 7, y - 4), label(name, x + 19, y, "start")]
            x += width
        written = [
            label(note, 7, 17 + 16 * i, "start", class_="note") for i, note in enumerate(notes)
        ]
        return figure(
            WIDTH,
            int(max(y, SIDE + 70)) + 6,
            " ".join([description, *notes]),
            h.g(drawing, written, transform=f"translate({LEFT} {TOP})"),
            legend,
            class_="plot",
        )


def _floats(w: Vector) -> list[float]:
    return [float(each) for each in w]


def _swatch(pen: str, x: float, y: float) -> Markup:
    if pen in ("positive", "wrong"):
        return stroke(pen, circles([(x, y)], 5.5))
    if pen in ("negative", "current"):
        return stroke(pen, squares([(x, y)], 5))
    return stroke(pen, lines([[(x - 8, y), (x + 8, y)]]))


def final_plot(run: Run, verdict: Verdict) -> Markup:
    """The end of a run, with its earlier boundaries and the verdict's evidence."""
    return Plot(run).svg(run.last_step, Scene(verdict=verdict, earlier=True))
