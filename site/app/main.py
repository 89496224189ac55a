"""Starts the page, follows its address, and hands each click and keystroke to its handler."""

import math
from collections.abc import Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING

from js import ResizeObserver, document, window
from pyodide.ffi import create_proxy

from app.address import Address
from app.dom import Element, Event, Timer, find, focus, listen, options, paint, root, spawn
from app.home import Home
from app.taking import copy
from perceptron.data.link import Link
from perceptron.data.viewing import View, completed
from perceptron.errors import InputError
from perceptron.i18n import use_language
from perceptron.views.page.home import HOME_SETTINGS
from perceptron.views.page.shell import shell

if TYPE_CHECKING:
    from app.workbench import Workbench

_ROUTES = {"click": "action", "input": "input", "change": "change", "toggle": "toggle"}


class Page:
    """Shows the three gates or the lab, whichever the address names."""

    def __init__(self) -> None:
        self.address = Address()
        self._bench: Workbench | None = None
        self._handlers: Sequence[object] = []

    def follow(self, *, first: bool = False) -> None:
        """Show what the address says."""
        broken = None
        try:
            link = self.address.read()
        except InputError as error:  # Its rows are mangled; the rest still says how to show that.
            link, broken = self.address.read(without_rows=True), error
        view = View(link.view)
        self.address.language = view.texts.get("lang", self.address.language).strip().lower()
        root.lang = self.address.language or root.lang
        root.toggleAttribute("data-embedded", view.embedded)
        use_language(root.lang)
        if self._bench:
            self._bench.lab.close()
        if (
            link.setup.texts.keys() <= HOME_SETTINGS.keys()
            and link.view.keys() <= {"lang", "embed"}
            and not broken
        ):
            self._show_home(link, as_built=first and not root.hasAttribute("data-linked"))
        else:
            self._show_lab(completed(link), broken)
        root.removeAttribute("data-linked")
        document.title = f"{document.querySelector('h1').textContent} · Perceptron Lab"

    def _show_home(self, link: Link, *, as_built: bool) -> None:
        home = Home(self.address, link)
        self._handlers = [home]
        if as_built and not link.setup.texts:  # Keep what is being read, and wake its controls.
            for control in document.querySelectorAll("#app [disabled]"):
                control.disabled = False
            find("loading").remove()
        else:
            paint("app", shell(root.lang, "home", home.markup()))
            home.check()
        self.address.replace(link)

    def _show_lab(self, link: Link, broken: InputError | None) -> None:
        from app.workbench import Workbench  # The three gates start sooner without it.

        bench = self._bench = self._bench or Workbench(self.address)
        view = View(link.view)
        self._handlers = bench.handlers
        paint("app", shell(root.lang, "lessons" if view.lesson else "lab", bench.layout(view)))
        bench.lab.open(link.setup, broken)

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
        self.address.amend("lang", button.dataset.value)
        self._redraw()
        focus(document.querySelector("header button"))

    def on_practice(self, box: Element) -> None:
        self.address.amend("practice", "1" if box.checked else "", new_entry=True)
        self._redraw()

    def _redraw(self) -> None:
        """Lay the page out again, keeping what was typed even if it has an error in it."""
        lab = self._bench.lab if self._bench and find("lab") else None
        draft = lab.draft if lab and lab.problems else None
        self.follow()
        if lab and draft:
            lab.change(draft)


def _report_height() -> None:
    """Canvas resizes a frame that sends this message, and any other host can."""
    height = math.ceil(document.body.getBoundingClientRect().height)
    window.parent.postMessage(options(subject="lti.frameResize", height=height), "*")


def start() -> None:
    """Bring the page to life."""
    page = Page()
    page.follow(first=True)
    for kind in _ROUTES:
        document.addEventListener(kind, create_proxy(page.dispatch), kind == "toggle")
    listen(window, "popstate", lambda event: page.follow())
    listen(document, "click", page.before_leaving)
    if window.parent != window:
        settled = Timer()  # So that the frame does not shrink around a lab that is half drawn.
        resized = create_proxy(lambda *_arguments: settled.set(0.2, _report_height))
        ResizeObserver.new(resized).observe(document.body)
    root.dataset.state = "ready"
