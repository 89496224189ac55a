"""Setting the start by hand on a figure: dragging the boundary, and clicking in weight space."""

import math
from collections.abc import Sequence

from js import document
from pyodide.ffi import create_proxy

from app.dom import Element, Event, find, listen, options, place_in
from app.lab import Lab
from perceptron.lab.state import editing, history, navigation, undoing
from perceptron.learners.perceptron import Number
from perceptron.views.figures.canvas import LEFT, TOP
from perceptron.views.figures.geometry import SIDE, Point
from perceptron.views.figures.grips import Hold, hold_at, moved, round_to
from perceptron.views.figures.plot import Plot
from perceptron.views.figures.spaces import HiddenSpace
from perceptron.views.figures.weight_plane import weights_for
from perceptron.views.page.figures import plot_of, space_of

_GRIPS = "#plot :is(.hold, .grip)"
_LEAST_DRAG = 3  # A pointer that has moved less has only clicked.


def place_on_square(svg: Element, event: Event) -> Point:
    """Where the pointer is, from the top left of a square figure's axes."""
    x, y = place_in(svg, event)
    return x - LEFT, y - TOP


def _hold_page_still(event: Event) -> None:
    """A finger on the line drags it. Anywhere else on the plot, it scrolls the page."""
    if event.target.matches(_GRIPS):
        event.preventDefault()


class Dragging:
    """One drag is one entry of the history."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._held: tuple[Hold, Plot, Sequence[Number]] | None = None
        listen(document, "pointerdown", self._press)
        listen(document, "pointermove", self._move)
        for kind in ("pointerup", "pointercancel"):
            listen(document, kind, self._release)
        listen(document, "click", self._choose_start)
        listen(document, "keydown", self._key)
        document.addEventListener(
            "touchstart", create_proxy(_hold_page_still), options(passive=False)
        )

    def _press(self, event: Event) -> None:
        state = self.lab.state
        if not (event.button == 0 and event.target.matches(_GRIPS) and state.run):
            return
        plot, w = plot_of(state, state.run), state.run.weights_shown(state.steps_done)
        place = place_on_square(find("plot").firstElementChild, event)
        if isinstance(plot, Plot) and (hold := hold_at(plot.slope(w), place)):
            self._held = hold, plot, w
            self.lab.send_quietly(history.end_gesture)
            self.lab.send(navigation.pause)
            find("plot").setPointerCapture(event.pointerId)

    def _move(self, event: Event) -> None:
        if not (self._held and find("plot")):
            return
        hold, plot, w = self._held
        held_line = self.lab.state.window.held_line
        x, y = place_on_square(find("plot").firstElementChild, event)
        if held_line or math.dist((x, y), hold.pressed) >= _LEAST_DRAG:
            place = min(max(x, 2), SIDE - 2), min(max(y, 2), SIDE - 2)  # The line stays in reach.
            new = moved(hold, place, plot.frame, w, plot.run.model.cut)
            if tuple(new) != held_line:
                self.lab.send(editing.hold_line, new)

    def _release(self, _event: Event) -> None:
        if self._held:
            self._held = None
            self.lab.send_quietly(history.end_gesture)
            self.lab.send(navigation.in_window, held_line=None)

    def _key(self, event: Event) -> None:
        """Escape puts the line back."""
        if self._held and event.key == "Escape":
            event.preventDefault()
            has_moved = self.lab.state.window.held_line is not None
            self._release(event)
            if has_moved:
                self.lab.send(undoing.undo)

    def _choose_start(self, event: Event) -> None:
        state, box = self.lab.state, event.target.closest("#weight-space")
        space = space_of(state, state.run) if box and state.run else None
        if space is None or isinstance(space, HiddenSpace):
            return
        place, frame = place_on_square(box.firstElementChild, event), space.frame
        if all(0 <= each <= SIDE for each in place):
            across, up = frame.value(*place)
            point = round_to(across, frame.width, 200), round_to(up, frame.height, 200)
            self.lab.send_quietly(history.end_gesture)
            self.lab.send(editing.start_in_space, weights_for(space.run, point), frame)
