"""Scrolling the step table, which has only the lines near those in view."""

import math
from itertools import islice

from js import ResizeObserver, document
from pyodide.ffi import create_proxy

from app.dom import Element, Event, Timer, find, has_modifier, listen
from app.lab import Lab
from perceptron.lab.state import navigation
from perceptron.lab.state.values import State
from perceptron.views.page.memo import window_of


def _is_blank(box: Element) -> bool:
    """Whether the middle of the table's box has none of the lines that are drawn."""
    lines = box.querySelector("tbody").getBoundingClientRect()
    middle = box.getBoundingClientRect().top + box.clientHeight / 2
    return not lines.top <= middle <= lines.bottom


class StepTable:
    """It keeps the current line in view, until the user scrolls away from it."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._box: Element = None
        self._top = 0.0  # Where it was last scrolled to, by us or by the user.
        self._shape: object = None  # When its columns were last measured.
        self._is_scrolling = False
        self._later = Timer()
        self._observer = ResizeObserver.new(create_proxy(self._resized))
        lab.watchers.append(self._follow)
        document.addEventListener("scroll", create_proxy(self._scrolled), True)
        listen(document, "keydown", self._key)

    def _resized(self, *_arguments: object) -> None:
        self._later.set(0, self._measure)  # Drawing at once might resize it again.

    def _measure(self) -> None:
        box = find("lines")
        if box and (line := box.querySelector("tbody tr")) and line.offsetHeight:
            room = math.ceil(box.clientHeight / line.offsetHeight)
            digit = find("lines-above").offsetWidth / 10  # The style sheet makes it ten wide.
            width = int(box.clientWidth / digit)
            self.lab.send(navigation.in_window, table_room=min(room, 60), table_width=width)
            self._follow(self.lab.state, self.lab.state)

    def _follow(self, _before: State, state: State) -> None:
        """Keep the current line in view, or else those that the user has scrolled to."""
        box = find("lines")
        if not (box and (head := box.querySelector("th"))):
            return
        if box != self._box:
            self._observer.disconnect()
            self._observer.observe(box)
            self._box, self._shape = box, None
        if state.window.table_scrolled_to is None:
            self._reveal(box, box.querySelector("[aria-current]"), head.offsetHeight)
        elif not self._is_scrolling and _is_blank(box):  # It is new, or of another size.
            lines = box.querySelectorAll("tbody tr")
            self._reveal(box, lines.item(lines.length // 2), head.offsetHeight)
        self._cover_cut_columns(box)

    def _reveal(self, box: Element, line: Element, heading_height: float) -> None:
        """Scroll no further than to have a line in view, with the next one if there is room."""
        if not line:
            box.scrollTop = self._top = 0
            return
        inner, top = line.getBoundingClientRect(), box.getBoundingClientRect().top
        top, bottom = top + heading_height, top + box.clientHeight
        spare = min(inner.height, max(bottom - top - inner.height, 0) / 2)
        if inner.top - spare < top:
            box.scrollTop -= top - (inner.top - spare)
        elif inner.bottom + spare > bottom:
            box.scrollTop += inner.bottom + spare - bottom
        self._top = box.scrollTop

    def _cover_cut_columns(self, box: Element) -> None:
        """A column that is partly out of view is hidden whole, so that no number is clipped."""
        shape = box.scrollLeft, box.clientWidth, box.querySelector("table").getAttribute("style")
        if shape == self._shape:
            return
        self._shape = shape
        first, *loose = (
            each.getBoundingClientRect() for each in box.querySelectorAll("th:not(.pin)")
        )
        end = box.getBoundingClientRect().left + box.clientWidth
        if pinned := box.querySelector("th.pin"):
            end = pinned.getBoundingClientRect().left
        left = [each.right - first.right for each in loose if each.left + 4 < first.right]
        right = [end - each.left for each in loose if each.right - 4 > end]
        box.style.setProperty("--cut-left", f"{max([0, *left]):.0f}px")
        box.style.setProperty("--cut-right", f"{max([0, *right]):.0f}px")

    def _scrolled(self, event: Event) -> None:
        box, state = event.target, self.lab.state
        if getattr(box, "id", "") != "lines" or not state.run:
            return
        if abs(box.scrollTop - self._top) < 1:
            self._cover_cut_columns(box)
            return
        lines, frame = box.querySelectorAll("tbody tr"), box.getBoundingClientRect()
        if not lines.length:
            return
        middle, first = frame.top + box.clientHeight / 2, lines[0].getBoundingClientRect()
        index = math.floor((middle - first.top) / first.height)
        reach = box.scrollHeight - box.clientHeight
        if 0 <= index < lines.length:  # This line stays where it is, whatever is drawn around it.
            step, top = int(lines[index].dataset.value), lines[index].getBoundingClientRect().top
        else:
            share = box.scrollTop / max(reach, 1)
            step = window_of(state, state.run).lines.step_at(share)
            top = frame.top + share * (box.clientHeight - first.height)
        self._is_scrolling = True
        self.lab.send(navigation.in_window, table_scrolled_to=step)
        self._is_scrolling = False
        if line := find(f"line-{step}"):
            drift = line.getBoundingClientRect().top - top
            if abs(drift) >= 1:
                box.scrollTop += drift
        self._top = box.scrollTop

    def _key(self, event: Event) -> None:
        state = self.lab.state
        if event.target.id != "lines" or not state.run or has_modifier(event):
            return
        lines = window_of(state, state.run).lines
        count = 1 if event.key.startswith("Arrow") else max(state.window.table_room - 2, 1)
        if event.key in ("ArrowDown", "PageDown"):
            step = max(islice(lines.after(state.step), count), default=state.run.last_step)
        elif event.key in ("ArrowUp", "PageUp"):
            step = min(islice(lines.up_to(state.step - 1), count), default=0)
        elif event.key in ("Home", "End"):
            step = 0 if event.key == "Home" else state.run.last_step
        else:
            return
        event.preventDefault()
        self.lab.send(navigation.go_to, step)
        self.lab.speak_moment()
