"""The few things that the page asks of the browser."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from js import JSON, document, window
from pyodide.ffi import create_proxy, to_js

from perceptron.lab.viewing import View
from perceptron.views.markup import Child, join

Element: TypeAlias = Any
Event: TypeAlias = Any

root = document.documentElement
is_framed = bool(window.parent != window)


def find(name: str) -> Element:
    """The element with this id, or None."""
    return document.getElementById(name) or None


def options(**values: object) -> Any:
    """A plain JavaScript object."""
    return to_js(values, dict_converter=window.Object.fromEntries)


def focus(element: Element) -> None:
    """Move the focus without scrolling, which inside a frame would scroll its host."""
    element.focus(options(preventScroll=True))


def paint(name: str, markup: Child) -> None:
    """Make a box hold this markup, if the view has the box. What is the same is left alone."""
    window.morph(name, join(markup))


def write(name: str, text: str) -> None:
    """Set an element's text. The same text is left alone, so that it is not announced again."""
    if (element := find(name)) and element.textContent != text:
        element.textContent = text


def is_text_box(element: Element) -> bool:
    """Whether this is a box for one line of text."""
    return bool(element.matches("input:not([type])"))


def is_resumed() -> bool:
    """Whether the page takes over from itself. A frame starts anew whenever its host does."""
    loads = window.performance.getEntriesByType("navigation")
    return is_framed or any(each.type == "reload" for each in loads)


def is_pressing() -> bool:
    """Whether a click or a tap is under way. Its target must not move until it is over."""
    return bool(document.querySelector(":active"))


def dress(view: View) -> None:
    """Tell the style sheets how a link is to be shown."""
    root.toggleAttribute("data-embedded", view.embedded)
    root.toggleAttribute("data-presenting", view.presenting)
    root.dataset.theme = view.theme


def unveil() -> None:
    """Show the page, which a link hides while it loads. What is hidden cannot be scrolled."""
    root.removeAttribute("data-linked")


def place_in(svg: Element, event: Event) -> tuple[float, float]:
    """Where the pointer is, in a figure's own units."""
    scale = svg.getScreenCTM()
    return (event.clientX - scale.e) / scale.a, (event.clientY - scale.f) / scale.d


def has_modifier(event: Event) -> bool:
    """Whether a key is pressed as a shortcut of the browser's."""
    return bool(event.ctrlKey or event.metaKey or event.altKey)


def bring_into_view(element: Element) -> None:
    """Scroll whatever must be scrolled; but inside a frame, that would scroll its host too."""
    if element and not is_framed:
        element.scrollIntoView(options(block="nearest", inline="nearest"))


def listen(target: Element, kind: str, handler: Callable[[Event], object]) -> None:
    """Handle an event for as long as the page lives."""
    target.addEventListener(kind, create_proxy(handler))


_tasks: set[asyncio.Future[None]] = set()


def spawn(work: Awaitable[None]) -> None:
    """Let a coroutine run by itself. If it fails, the console says why."""

    def finished(task: asyncio.Future[None]) -> None:
        _tasks.remove(task)
        task.result()

    _tasks.add(task := asyncio.ensure_future(work))
    task.add_done_callback(finished)


def manifest() -> Any:
    """What the build recorded about the site's files."""
    return JSON.parse(find("manifest").textContent)


class Timer:
    """Calls one function later. Setting it again replaces the call that was waiting."""

    def __init__(self) -> None:
        self._waiting: asyncio.TimerHandle | None = None

    @property
    def is_set(self) -> bool:
        """Whether a call is waiting."""
        return self._waiting is not None

    def set(self, seconds: float, call: Callable[[], object]) -> None:
        """Call after this long."""

        def ring() -> None:
            self._waiting = None
            call()

        self.cancel()
        self._waiting = asyncio.get_event_loop().call_later(seconds, ring)

    def cancel(self) -> None:
        """Do not call."""
        if self._waiting:
            self._waiting.cancel()
        self._waiting = None


_announcement = Timer()


def announce(words: Callable[[], str]) -> None:
    """Tell a screen reader. Of messages in quick succession, only the last is spoken."""
    _announcement.set(0.5, lambda: write("announcer", words()))
