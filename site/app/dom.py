"""The few things that the page asks of the browser."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from js import JSON, document, window
from pyodide.ffi import create_proxy, to_js

from perceptron.views.markup import Markup

Element: TypeAlias = Any
Event: TypeAlias = Any

root = document.documentElement


def find(name: str) -> Element:
    """The element with this id, or None."""
    return document.getElementById(name) or None


def options(**values: object) -> Any:
    """A plain JavaScript object."""
    return to_js(values, dict_converter=window.Object.fromEntries)


def focus(element: Element) -> None:
    """Move the focus without scrolling, which inside a frame would scroll its host."""
    element.focus(options(preventScroll=True))


def paint(name: str, markup: Markup) -> None:
    """Fill a box, if this view has it. If the focus was inside, it stays there."""
    if not (box := find(name)):
        return
    focused = document.activeElement
    had_focus = document.hasFocus() and box.contains(focused)
    box.innerHTML = markup
    if had_focus and not focused.isConnected:
        if not (successor := find(focused.id)):
            successor, box.tabIndex = box, -1
        focus(successor)


def write(name: str, text: str) -> None:
    """Set an element's text. The same text is left alone, so that it is not announced again."""
    if (element := find(name)) and element.textContent != text:
        element.textContent = text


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

    def set(self, seconds: float, call: Callable[[], object]) -> None:
        """Call after this long."""
        self.cancel()
        self._waiting = asyncio.get_event_loop().call_later(seconds, call)

    def cancel(self) -> None:
        """Do not call."""
        if self._waiting:
            self._waiting.cancel()


_announcement = Timer()


def announce(text: str) -> None:
    """Tell a screen reader. Of messages in quick succession, only the last is spoken."""
    _announcement.set(0.5, lambda: write("announcer", text))
