"""Editing points on the plot, by pointer or by keyboard."""

import math
from fractions import Fraction

from app.dom import Element, Event, announce, find, paint
from app.figure import Figure
from app.lab import Lab, Panel, Shown
from perceptron.data.points import Points, Spot
from perceptron.i18n import _
from perceptron.views.geometry import SIDE, Frame, round_step
from perceptron.views.markup import Markup
from perceptron.views.notation import class_name, listed
from perceptron.views.page.tools import point_tools
from perceptron.views.plot import LEFT, MOST_POINTS, TOP, WIDTH

_REACH = 14  # How near a tap must be to a point, in the plot's units.
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


def _in_view(place: tuple[float, float], slack: float = 0) -> bool:
    return all(-slack <= each <= SIDE + slack for each in place)


class Editor(Panel):
    """While it is on, the frame holds still and every edit retrains."""

    _points: Points
    _frame: Frame
    _cursor: Spot

    def __init__(self, lab: Lab, figure: Figure) -> None:
        super().__init__(lab)
        self._figure = figure
        self.tool: str | None = None
        self._held: int | None = None  # The row under the pointer, and where it went down.
        self._pressed: tuple[float, float] | None = None

    def draw_run(self, shown: Shown) -> None:
        view, run = self.lab.view, shown.run
        allowed = "data" in view.parts and not view.locked("data")
        allowed &= run.data.given_inputs == 2 and len(shown.reading.table.rows) <= MOST_POINTS
        if self.tool and self.lab.source != "plot":  # Undo, or a change from elsewhere.
            if allowed:
                self._points = Points(shown.setup, shown.reading)
            if not (
                allowed and all(_in_view(self._place(spot), _REACH) for _row, spot in self._points)
            ):
                self._switch_off(shown)
        if self.lab.source != "plot" or not self.tool:
            paint("tools", point_tools(run, self.tool) if allowed else Markup())
        self._mark_plot()

    def close(self) -> None:
        self.tool = self._figure.frame = self._figure.cursor = self._held = None

    def _switch_off(self, shown: Shown) -> None:
        self.close()
        self._figure.draw_run(shown)
        self._figure.draw_step(shown)

    def _mark_plot(self) -> None:
        """While editing, the plot is a control that takes the arrow keys."""
        marks = {"tabindex": "0", "role": "application", "aria-describedby": "edit-help"}
        for name, value in (marks | {"aria-label": _("Edit points")}).items():
            if plot := find("plot"):
                plot.setAttribute(name, value) if self.tool else plot.removeAttribute(name)

    def on_edit(self, _button: Element) -> None:
        if not (shown := self.lab.shown):
            return
        if self.tool:
            self._switch_off(shown)
        else:
            self.tool, self._points = "positive", Points(shown.setup, shown.reading)
            self._frame = self._figure.frame = self._figure.plot.frame
            self._cursor = self._spot(SIDE / 2, SIDE / 2, 20)
        paint("tools", point_tools(shown.run, self.tool))
        self._mark_plot()

    def on_tool(self, button: Element) -> None:
        if shown := self.lab.shown:
            self.tool = button.dataset.value
            paint("tools", point_tools(shown.run, self.tool))

    def on_clear_points(self, _button: Element) -> None:
        self.lab.undo.end_gesture()
        self._points.clear()
        self._retrain()

    def _grid(self, parts: int) -> Spot:
        spans = self._frame.width, self._frame.height
        return Spot(*(Fraction(f"{round_step(span, parts):.0e}") for span in spans))

    def _spot(self, across: float, down: float, parts: int = 80) -> Spot:
        """The round numbers nearest to a place on the plot."""
        value = self._frame.value(min(max(across, 0), SIDE), min(max(down, 0), SIDE))
        return Spot(*(round(v / s) * s for v, s in zip(value, self._grid(parts), strict=True)))

    def _place(self, spot: Spot) -> tuple[float, float]:
        return self._frame.place(float(spot.x), float(spot.y))

    def _row_near(self, place: tuple[float, float], reach: float = _REACH) -> int | None:
        distances = [(math.dist(self._place(spot), place), row) for row, spot in self._points]
        distance, row = min(distances, default=(math.inf, None))
        return row if distance <= reach else None

    def _retrain(self) -> None:
        self.lab.change(self._points.setup, source="plot")

    def _tap(self, row: int | None, spot: Spot) -> None:
        if row is None and (self.tool == "erase" or len(self._points.table.rows) >= MOST_POINTS):
            return
        if row is None:
            self._points.add(spot, self.tool == "positive")
        elif self.tool == "erase":
            self._points.delete(row)
        else:
            self._points.relabel(row)
        self._retrain()

    def pointer(self, event: Event) -> None:
        """Press, drag and release on the plot."""
        if not self.tool or not (picture := find("plot").firstElementChild):
            return
        box = picture.getBoundingClientRect()
        scale = WIDTH / box.width
        place = (event.clientX - box.left) * scale - LEFT, (event.clientY - box.top) * scale - TOP
        if event.type == "pointerdown":
            if event.button == 0 and _in_view(place):
                self.lab.undo.end_gesture()
                self._held, self._pressed = self._row_near(place), place
                find("plot").setPointerCapture(event.pointerId)
        elif event.type == "pointermove":
            is_tap = self._pressed and math.dist(place, self._pressed) < 5
            if self._held is not None and not is_tap:
                self._pressed, spot = None, self._spot(*place)
                self._figure.cursor = float(spot.x), float(spot.y)
                self._points.move(self._held, spot)
                self._retrain()
                if self.lab.shown and self.lab.shown.setup != self._points.setup:
                    self._figure.point_at(self._figure.cursor)  # The cross leads; training follows.
        else:
            held, pressed, self._held, self._pressed = self._held, self._pressed, None, None
            self._figure.point_at(None)
            if pressed and event.type == "pointerup":
                self._tap(held, self._spot(*pressed))

    def key(self, event: Event) -> None:
        """The same edits from the keyboard."""
        if not self.tool or event.ctrlKey or event.metaKey or event.altKey:
            return
        row = self._row_near(self._place(self._cursor), 2)
        self.lab.undo.end_gesture()
        if event.key in _ARROWS:
            self._nudge(*_ARROWS[event.key], row if event.shiftKey else None)
        elif event.code == "KeyN":
            spots = [spot for index, spot in self._points if row is None or index > row]
            self._cursor = next(iter(spots or [spot for _row, spot in self._points]), self._cursor)
        elif event.key in ("Enter", " "):
            self._tap(row, self._cursor)
        elif event.key in ("Delete", "Backspace") and row is not None:
            self._points.delete(row)
            self._retrain()
        else:
            return
        event.preventDefault()
        self._describe()

    def _nudge(self, right: int, up: int, row: int | None) -> None:
        step = self._grid(20)
        spot = Spot(self._cursor.x + right * step.x, self._cursor.y + up * step.y)
        if _in_view(self._place(spot)):
            self._cursor = spot
            if row is not None:
                self._points.move(row, spot)
                self._retrain()

    def _describe(self) -> None:
        self._figure.point_at((float(self._cursor.x), float(self._cursor.y)))
        row, there = self._row_near(self._place(self._cursor), 2), _("no point")
        if row is not None and (shown := self.lab.shown):
            there = class_name(shown.run.data, shown.run.rule, self._points.is_positive(row))
        announce(f"{listed(self._cursor)}: {there}")
