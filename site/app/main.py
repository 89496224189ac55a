"""Starts the page, follows its address, and hands each click and keystroke to its handler."""

import gc
import math
from collections.abc import Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING

from js import ResizeObserver, document, window
from pyodide.ffi import create_proxy

from app.address import Address
from app.clipboard import copy
from app.dom import (
    Element,
    Event,
    Timer,
    dress,
    find,
    focus,
    is_framed,
    is_resumed,
    listen,
    options,
    root,
    spawn,
    unveil,
)
from app.home import Home
from app.rest import rest
from perceptron.errors import InputError
from perceptron.i18n import use_language
from perceptron.lab.lessons import lessons
from perceptron.lab.link import Link, parse_link
from perceptron.lab.viewing import View
from perceptron.views.page.home import HOME_SETTINGS

if TYPE_CHECKING:
    from app.lab import Lab

_ROUTES = {"click": "action", "input": "input", "change": "change"}


class Page:
    """Shows the three gates or the lab, whichever the address names."""

    def __init__(self) -> None:
        self.address = Address()
        self._home: Home | None = None
        self._lab: Lab | None = None
        self._handlers: Sequence[object] = []

    def follow(self, *, first: bool = False) -> None:
        """Show what the address says."""
        broken = None
        try:
            link = self.address.read()
        except InputError as error:  # Its rows are mangled; the rest still says how to show that.
            link, broken = self.address.read(without_rows=True), error
        view = View(link.view)
        self._use_language(view.texts.get("lang", self.address.language).strip().lower())
        dress(view)
        is_home = link.draft.texts.keys() <= HOME_SETTINGS.keys() and link.view.keys() <= {
            "lang",
            "embed",
            "theme",
        }
        if is_home and not broken:
            self._show_home(link, as_built=first and not root.hasAttribute("data-linked"))
        else:
            self._open_lab().open(link, broken, resumes=first and is_resumed())
        rest.do(self._entitle)

    def history_moved(self) -> None:
        """The browser has gone back or forward, or followed a link. Undo may have sent it there."""
        if self.address.is_travelling:
            self.address.arrive()
            return
        if self._lab:
            self._lab.leave_field()
        self.address.arrive()
        rest.do(self.follow)

    def _use_language(self, code: str) -> None:
        use_language(code or root.lang)
        self.address.language = code
        root.lang = code or root.lang

    def _entitle(self) -> None:
        document.title = f"{document.querySelector('#content h1').textContent} · Perceptron Lab"

    def _show_home(self, link: Link, *, as_built: bool) -> None:
        if self._lab:
            self._lab.close()
        if self._home:
            self._home.close()
        unveil()
        self._home = Home(self.address, link)
        self._handlers = [self._home]
        if as_built and not link.draft.texts:  # Keep what is being read, and wake its controls.
            for control in document.querySelectorAll("#app [disabled]"):
                control.disabled = False
            find("loading").remove()
            find("outline").remove()
        else:
            self._home.draw()
        self.address.write(link)

    def _loaded_lab(self) -> "Lab":
        from app.controls import add_handlers  # The three gates start sooner without these.
        from app.lab import Lab
        from app.shape import watch_shape
        from app.tab import Tab

        if self._lab is None:
            tab = Tab()
            self._lab = Lab(self.address, tab.recalled())
            add_handlers(self._lab)
            tab.keep(self._lab)
            watch_shape(self._lab)
        return self._lab

    def _open_lab(self) -> "Lab":
        if self._home:
            self._home.close()
        self._home, self._handlers = None, self._loaded_lab().handlers
        return self._loaded_lab()

    def dispatch(self, event: Event) -> None:
        """A control with `data-action="x-y"` is handled by the method `on_x_y`."""
        attribute = f"data-{_ROUTES[event.type]}"
        control = event.target.closest(f"[{attribute}]")
        if not control or (self._lab and self._lab.is_drawing):  # A box that is removed may change.
            return
        name = "on_" + control.getAttribute(attribute).replace("-", "_")
        owner = next((each for each in (self, *self._handlers) if hasattr(each, name)), None)
        if owner and isawaitable(result := getattr(owner, name)(control)):
            spawn(result)

    def before_leaving(self, event: Event) -> None:
        """A link is about to be followed, so the address that Back returns to must be current."""
        if not (link := event.target.closest("a")):
            return
        self.address.flush()
        if link.matches("[href^='#']") and not (event.ctrlKey or event.metaKey or event.shiftKey):
            if self._come_back(link):
                event.preventDefault()
            Timer().set(0, lambda: rest.do(_start_at_the_top))

    def _come_back(self, link: Element) -> bool:
        """Whether a link is to the lab or a lesson that has been open. It is shown as it was left.

        The number of the lesson that is on show starts that lesson again.
        """
        lesson = View(parse_link(link.hash).view).lesson
        if link.id != "to-lab" and (not lesson or link.matches(".introduction [aria-current]")):
            return False
        from perceptron.lab.state.undoing import last_visit

        rest.do(self._loaded_lab)
        if self._lab is None:  # What the tab has stored cannot be read without the rest.
            rest.do(link.click)
            return True
        wanted: Sequence[int] = [lesson] if lesson else []
        if link.id == "to-lessons":
            wanted = range(1, len(lessons()) + 1)
        lab = self._lab
        if not (entry := last_visit(lab.state, wanted)):
            return False
        if self._home or entry.number != lab.state.history.number:
            rest.do(lambda: self._open_lab().come_back(entry))
            rest.do(self._entitle)
        return True

    async def on_copy(self, button: Element) -> None:
        await copy(button.dataset.value, find(button.dataset.value).textContent)

    def on_reload(self, _button: Element) -> None:
        self.address.flush()
        window.location.reload()

    def on_language(self, button: Element) -> None:
        code = button.dataset.value
        rest.do(lambda: self._change_language(code))

    def _change_language(self, code: str) -> None:
        self._use_language(code)
        if self._home:
            self._home.change_language()
        elif self._lab:
            self._lab.change_language()
        self._entitle()
        focus(document.querySelector("header > button"))


def _start_at_the_top() -> None:
    """Another view opens at its top, for the keyboard and a screen reader too."""
    window.scrollTo(0, 0)
    focus(document.querySelector("#content h1"))


def _report_height() -> None:
    """Canvas resizes a frame that sends this message, and any other host can."""
    height = math.ceil(document.body.getBoundingClientRect().height)
    window.parent.postMessage(options(subject="lti.frameResize", height=height), "*")


def _say_ready() -> None:
    root.dataset.state = "ready"


async def start() -> None:
    """Bring the page to life, and then fetch the rest of the package."""
    page = Page()
    page.address.arrive()
    rest.do(lambda: page.follow(first=True))
    for kind in _ROUTES:
        listen(document, kind, page.dispatch)
    listen(window, "popstate", lambda event: page.history_moved())
    listen(document, "click", page.before_leaving)
    if is_framed:
        settled = Timer()  # So that the frame does not shrink around a lab that is half drawn.
        resized = create_proxy(lambda *_arguments: settled.set(0.2, _report_height))
        ResizeObserver.new(resized).observe(document.body)
    rest.do(_say_ready)
    gc.freeze()  # What has been imported stays, so the collector need never look at it.
    gc.enable()
    await rest.fetch()
