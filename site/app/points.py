"""Editing points on the plot, by pointer or by keyboard."""

import math
from collections.abc import Callable
from fractions import Fraction

from js import document

from app.dom import Element, Event, announce, find, has_modifier, listen
from app.dragging import place_on_square
from app.lab import Lab
from perceptron.core.notation import listed
from perceptron.explaining import explain
from perceptron.i18n import _
from perceptron.lab.state import history, navigation
from perceptron.lab.state.parts import Drawing
from perceptron.lab.state.points import Points, Spot, set_drawing
from perceptron.lab.state.values import State
from perceptron.views.figures.geometry import SIDE, Frame, Point, round_step
from perceptron.views.page.figures import plot_of

_REACH = 14  # How near a tap must be to a point, in the plot's units.
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


def _in_view(place: Point, slack: float = 0) -> bool:
    return all(-slack <= each <= SIDE + slack for each in place)


class PointEditor:
    """Turns places on the plot into round numbers, and gestures into edits."""

    _frame: Frame
    _cursor: Spot

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._held: int | None = None  # The row under the pointer, and where it went down.
        self._pressed: Point | None = None
        lab.watchers.append(self._leave_if_out_of_frame)
        listen(document, "keydown", self._key)
        for kind in ("pointerdown", "pointermove", "pointerup", "pointercancel"):
            listen(document, kind, self._pointer)

    @property
    def _points(self) -> Points:
        state = self.lab.state
        assert state.training.setup
        return Points(state, state.training.setup.reading)

    def _edit(self, edit: Callable[[Points], State]) -> None:
        self.lab.send(lambda state: edit(self._points))

    def _leave_if_out_of_frame(self, before: State, state: State) -> None:
        is_from_elsewhere = (
            state.run is not before.run and history.gesture_under_way(state) != "plot"
        )
        if state.data.drawing and state.current and is_from_elsewhere:
            places = map(self._place, self._points.spots().values())
            if not all(_in_view(place, _REACH) for place in places):
                self.lab.send(set_drawing, None)

    def on_edit(self, _button: Element) -> None:
        state = self.lab.state
        if state.data.drawing or not state.run:
            return self.lab.send(set_drawing, None)
        self._frame = plot_of(state, state.run).frame
        self._cursor = self._spot(SIDE / 2, SIDE / 2, 20)
        self.lab.send(set_drawing, Drawing("1", self._frame))

    def on_tool(self, button: Element) -> None:
        self.lab.send(set_drawing, Drawing(button.dataset.value, self._frame))

    def on_clear_points(self, _button: Element) -> None:
        self._edit(Points.clear)

    def _grid(self, parts: int) -> Spot:
        spans = self._frame.width, self._frame.height
        return Spot(*(Fraction(f"{round_step(span, parts):.0e}") for span in spans))

    def _spot(self, across: float, down: float, parts: int = 80) -> Spot:
        """The round numbers nearest to a place on the plot."""
        value = self._frame.value(min(max(across, 0), SIDE), min(max(down, 0), SIDE))
        return Spot(*(round(v / s) * s for v, s in zip(value, self._grid(parts), strict=True)))

    def _place(self, spot: Spot) -> Point:
        return self._frame.place(float(spot.x), float(spot.y))

    def _row_near(self, place: Point, reach: float = _REACH) -> int | None:
        spots = self._points.spots().items()
        distances = [(math.dist(self._place(spot), place), row) for row, spot in spots]
        distance, row = min(distances, default=(math.inf, None))
        return row if distance <= reach else None

    def _pointer(self, event: Event) -> None:
        """Press, drag and release on the plot."""
        drawing = self.lab.state.data.drawing
        if not (drawing and event.target.closest("#plot")):
            return
        place = place_on_square(find("plot").firstElementChild, event)
        held, pressed = self._held, self._pressed
        if event.type == "pointerdown":
            if event.button == 0 and _in_view(place):
                self.lab.send_quietly(history.end_gesture)
                self._held, self._pressed = self._row_near(place), place
                find("plot").setPointerCapture(event.pointerId)
        elif event.type == "pointermove":
            if held is not None and not (pressed and math.dist(place, pressed) < 5):
                self._pressed, spot = None, self._spot(*place)
                self.lab.send_quietly(navigation.point_at, (float(spot.x), float(spot.y)))
                self._edit(lambda points: points.move(held, spot))
        else:
            self._held = self._pressed = None
            self.lab.send(navigation.point_at, None)
            if pressed and event.type == "pointerup":
                self._edit(lambda points: points.tap(held, self._spot(*pressed), drawing.tool))

    def _key(self, event: Event) -> None:
        """The same edits from the keyboard."""
        drawing = self.lab.state.data.drawing
        if not drawing or event.target.id != "plot" or has_modifier(event):
            return
        row = self._row_near(self._place(self._cursor), 2)
        self.lab.send_quietly(history.end_gesture)
        if event.key in _ARROWS:
            self._nudge(*_ARROWS[event.key], row if event.shiftKey else None)
        elif event.code == "KeyN":
            spots = self._points.spots()
            later = [spot for index, spot in spots.items() if row is None or index > row]
            self._cursor = next(iter(later or spots.values()), self._cursor)
        elif event.key in ("Enter", " "):
            self._edit(lambda points: points.tap(row, self._cursor, drawing.tool))
        elif event.key in ("Delete", "Backspace") and row is not None:
            self._edit(lambda points: points.delete(row))
        else:
            return
        event.preventDefault()
        self.lab.send(navigation.point_at, (float(self._cursor.x), float(self._cursor.y)))
        self._describe()

    def _nudge(self, right: int, up: int, row: int | None) -> None:
        step = self._grid(20)
        spot = Spot(self._cursor.x + right * step.x, self._cursor.y + up * step.y)
        if _in_view(self._place(spot)):
            self._cursor = spot
            if row is not None:
                self._edit(lambda points: points.move(row, spot))

    def _describe(self) -> None:
        row, there = self._row_near(self._place(self._cursor), 2), _("no point")
        if row is not None and (run := self.lab.state.run):
            there = explain(run).class_name(self._points.class_of(row) or 0)
        announce(lambda: f"{listed(self._cursor)}: {there}")
