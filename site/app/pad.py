"""Drawing a picture, by pointer or by keyboard."""

import math

from js import document

from app.dom import Element, Event, announce, find, has_modifier, listen, place_in
from app.lab import Lab
from perceptron.lab.sketching import as_text, brushed, pixels_in, pixels_of, shades_of
from perceptron.lab.state import navigation
from perceptron.views.figures.geometry import Point
from perceptron.views.page.drawing_pad import cell_size, prediction
from perceptron.views.page.memo import moment_of

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Pad:
    """Data with greys gets a soft brush. Otherwise a stroke fills pixels, or empties them."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._last: Point | None = None  # Where the stroke has come to, in pixels.
        self._is_erasing: bool | None = None  # The first pixel that a stroke touches decides.
        listen(document, "pointerdown", self._press)
        listen(document, "pointermove", self._move)
        for kind in ("pointerup", "pointercancel"):
            listen(document, kind, self._lift)
        listen(document, "keydown", self._key)

    def _draw(self, text: str) -> None:
        self.lab.send(navigation.type_probe, text)
        state = self.lab.state
        if run := state.run:
            announce(lambda: prediction(state, run))

    def _lift(self, _event: Event) -> None:
        self._last = self._is_erasing = None

    def _press(self, event: Event) -> None:
        if event.button == 0 and (pad := event.target.closest("#pad")):
            pad.setPointerCapture(event.pointerId)
            self._stroke(event)

    def _move(self, event: Event) -> None:
        if self._last and find("pad"):
            self._stroke(event)

    def _stroke(self, event: Event) -> None:
        """Draw from where the pointer last was to where it is."""
        state = self.lab.state
        if not (state.run and (grid := state.grid)):
            return
        pixels, shades = pixels_in(state.probe, state.run.data), shades_of(state.run.data)
        x, y = (each / cell_size(grid) for each in place_in(find("pad").firstElementChild, event))
        x0, y0 = self._last or (x, y)
        touches = math.ceil(3 * math.dist((x0, y0), (x, y))) or 1
        for touch in range(1, touches + 1):
            across, down = x0 + (x - x0) * touch / touches, y0 + (y - y0) * touch / touches
            if shades.has_greys:
                pixels = brushed(pixels, grid, (across, down), shades)
            elif 0 <= across < grid[0] and 0 <= down < grid[1]:
                index = int(down) * grid[0] + int(across)
                if self._is_erasing is None:
                    self._is_erasing = pixels[index] == shades.ink
                pixels[index] = shades.blank if self._is_erasing else shades.ink
        self._last = x, y
        self._draw(as_text(pixels))

    def _key(self, event: Event) -> None:
        state = self.lab.state
        if event.target.id != "pad" or has_modifier(event) or not (state.run and state.grid):
            return
        (columns, rows), data = state.grid, state.run.data
        down, across = divmod((state.window.pixel or 0) % (columns * rows), columns)
        if event.key in _ARROWS:
            across = min(max(across + _ARROWS[event.key][0], 0), columns - 1)
            down = min(max(down + _ARROWS[event.key][1], 0), rows - 1)
            announce(lambda: f"{down + 1}, {across + 1}")
        elif event.key in ("Enter", " "):
            pixels, shades = pixels_in(state.probe, data), shades_of(data)
            index = down * columns + across
            pixels[index] = shades.ink if pixels[index] == shades.blank else shades.blank
            self._draw(as_text(pixels))
        else:
            return
        event.preventDefault()
        self.lab.send(navigation.in_window, pixel=down * columns + across)

    def on_clear_pad(self, _button: Element) -> None:
        self._draw("")

    def on_copy_row(self, _button: Element) -> None:
        state = self.lab.state
        if state.run and (step := moment_of(state, state.run).step):
            self._draw(as_text(pixels_of(state.run.data, step.row)))
