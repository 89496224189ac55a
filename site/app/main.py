"""Starts the page, follows its address, and hands each click and keystroke to its handler."""

import math
from collections.abc import Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING

from js import ResizeObserver, document, window
from pyodide.ffi import create_proxy

from app.address import Address
from app.clipboard import copy
from app.dom import Element, Event, Timer, find, focus, is_framed, listen, options, root, spawn
from app.home import Home
from perceptron.errors import InputError
from perceptron.i18n import use_language
from perceptron.lab.link import Link
from perceptron.lab.viewing import View, completed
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
        root.toggleAttribute("data-embedded", view.embedded)
        is_home = link.draft.texts.keys() <= HOME_SETTINGS.keys() and link.view.keys() <= {
            "lang",
            "embed",
        }
        is_as_built = first and not root.hasAttribute("data-linked")
        root.removeAttribute("data-linked")  # It hides the page, and what is hidden cannot scroll.
        if is_home and not broken:
            self._show_home(link, as_built=is_as_built)
        else:
            self._show_lab(completed(link), broken)
        self._entitle()

    def _use_language(self, code: str) -> None:
        self.address.language = code
        root.lang = code or root.lang
        use_language(root.lang)

    def _entitle(self) -> None:
        document.title = f"{document.querySelector('#content h1').textContent} · Perceptron Lab"

    def _show_home(self, link: Link, *, as_built: bool) -> None:
        if self._lab:
            self._lab.close()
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

    def _show_lab(self, link: Link, broken: InputError | None) -> None:
        from app.controls import handlers_for  # The three gates start sooner without these.
        from app.lab import Lab

        if self._lab is None:
            self._lab = Lab(self.address)
            self._lab.handlers = handlers_for(self._lab)
        self._home, self._handlers = None, self._lab.handlers
        self._lab.open(link, broken)

    def dispatch(self, event: Event) -> None:
        """A control with `data-action="x-y"` is handled by the method `on_x_y`."""
        attribute = f"data-{_ROUTES[event.type]}"
        if not (control := event.target.closest(f"[{attribute}]")):
            return
        name = "on_" + control.getAttribute(attribute).replace("-", "_")
        owner = next((each for each in (self, *self._handlers) if hasattr(each, name)), None)
        if owner and isawaitable(result := getattr(owner, name)(control)):
            spawn(result)

    def before_leaving(self, event: Event) -> None:
        """A link is about to be followed, so the address that Back returns to must be current."""
        if link := event.target.closest("a"):
            self.address.flush()
            if link.matches("[href^='#']"):  # Another view opens at its top.
                Timer().set(0, lambda: window.scrollTo(0, 0))

    async def on_copy(self, button: Element) -> None:
        await copy(button.dataset.value, find(button.dataset.value).textContent)

    def on_language(self, button: Element) -> None:
        self._use_language(button.dataset.value)
        if self._home:
            self._home.change_language()
        elif self._lab:
            self._lab.change_language()
        self._entitle()
        focus(document.querySelector("header button"))


def _report_height() -> None:
    """Canvas resizes a frame that sends this message, and any other host can."""
    height = math.ceil(document.body.getBoundingClientRect().height)
    window.parent.postMessage(options(subject="lti.frameResize", height=height), "*")


def start() -> None:
    """Bring the page to life."""
    page = Page()
    page.follow(first=True)
    for kind in _ROUTES:
        listen(document, kind, page.dispatch)
    listen(window, "popstate", lambda event: page.follow())
    listen(document, "click", page.before_leaving)
    if is_framed:
        settled = Timer()  # So that the frame does not shrink around a lab that is half drawn.
        resized = create_proxy(lambda *_arguments: settled.set(0.2, _report_height))
        ResizeObserver.new(resized).observe(document.body)
    root.dataset.state = "ready"
