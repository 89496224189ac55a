"""The lab in the browser. Events go to its session, and after each the page is made to match."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Concatenate, ParamSpec

from app import libraries
from app.address import Address
from app.dom import Timer, announce, find, paint, root, scroll_within, spawn
from perceptron.errors import InputError
from perceptron.lab.link import Link
from perceptron.lab.state import editing, navigation, tasks
from perceptron.lab.state.session import Session
from perceptron.lab.state.values import State
from perceptron.views.page import lab as views
from perceptron.views.page import outputs
from perceptron.views.page.shell import shell
from perceptron.views.text.findings import ending
from perceptron.views.text.verdict import headline

P = ParamSpec("P")

SLICE_SECONDS = 0.02
_REST_SECONDS = 0.003  # With none, the browser runs slice after slice and puts off drawing.
_QUIET_SECONDS = 0.2  # Shorter work needs no progress bar.
_UNDRAWN = object()


class Lab:
    """`watchers` are told of each new state, and do whatever is not drawing."""

    def __init__(self, address: Address) -> None:
        self.address, site = address, address.page
        self.session = Session(lambda state: [*tasks.needed(state), *outputs.needed(state, site)])
        self.handlers: Sequence[object] = []
        self.watchers: list[Callable[[State, State], None]] = [
            self._write_address,
            self._pace,
            self._speak,
        ]
        self.is_open = False
        self._before = self.session.state
        self._drawn: dict[str, object] = {}  # What each box was about when it was last drawn.
        self._began: dict[str, float] = {}
        self._fetching: set[str] = set()
        self._worker, self._player = Timer(), Timer()

    @property
    def state(self) -> State:
        return self.session.state

    def open(self, link: Link, broken: InputError | None) -> None:
        """Show the set-up in the address. A link that is cut short is left in it as it is."""
        self.is_open, self._drawn = True, {}
        self.session.send(editing.open_link, link, broken.problems if broken else ())
        self._before = self.state
        if not broken:
            self.address.write(link)
        self._go_on(_QUIET_SECONDS / 2)  # So that a small run is there when the lab first appears.

    def close(self) -> None:
        """The lab is left. Its work stops, and its state stays for when it is opened again."""
        self.send(navigation.leave)
        self.is_open = False
        self._worker.cancel()

    def change_language(self) -> None:
        """Draw everything again."""
        self.send(editing.change_view, {"lang": self.address.language})

    def send(
        self, event: Callable[Concatenate[State, P], State], *more: P.args, **named: P.kwargs
    ) -> None:
        """Change the state. Work that is quick is done before anything is drawn."""
        self.session.send(event, *more, **named)
        self._go_on()

    def cancel(self, name: str) -> None:
        """End some work."""
        self.session.cancel(name)
        self._go_on()

    def _go_on(self, seconds: float = SLICE_SECONDS) -> None:
        if not self.is_open:
            return
        until, can_go_on = perf_counter() + seconds, True
        while can_go_on and perf_counter() < until:
            can_go_on = self.session.advance()
        if can_go_on:
            self._worker.set(_REST_SECONDS, self._go_on)
        elif self.session.work:  # It waits for a library, and its progress must still be shown.
            self._worker.set(_QUIET_SECONDS, self._go_on)
        for work in self.session.work.values():
            name = self.session.missing(work)
            if name and name not in self._fetching:
                self._fetching.add(name)
                spawn(self._fetch(name))

        before, self._before = self._before, self.state
        if self.state is not before or not self._drawn:
            self._draw(self.state)
            for watcher in self.watchers:
                watcher(before, self.state)
        self._draw_work()

    async def _fetch(self, name: str) -> None:
        try:
            await libraries.install(name)
            self.session.libraries.add(name)
        except InputError as error:
            for work in [*self.session.work.values()]:
                if self.session.missing(work) == name and work.task.name in self.session.work:
                    self.session.fail(work, error)
        self._fetching.remove(name)
        self._go_on()

    def _draw(self, state: State) -> None:
        if self._drawn.get("app") != (layout := (views.layout_of(state), root.lang)):
            self._drawn = {"app": layout}
            paint(
                "app",
                shell(root.lang, "lessons" if state.view.lesson else "lab", views.layout(state)),
            )
        table_has_moved = False
        for name, about, draw in views.parts(state, self.address.page):
            if self._drawn.get(name, _UNDRAWN) == about:
                continue
            if name.endswith("-tab"):  # The boxes inside it may be new, and so empty.
                self._drawn = {"app": layout} | {
                    k: v for k, v in self._drawn.items() if k in views.OUTER_BOXES
                }
            self._drawn[name] = about
            paint(name, draw())
            table_has_moved |= name in ("table", "verdict")
        if table_has_moved:
            scroll_within(find("lines"), "[aria-current]")

    def _draw_work(self) -> None:
        """Progress bars; and for tests, a mark of whether everything asked for has been done."""
        now, work = perf_counter(), self.session.work
        self._began = {name: self._began.get(name, now) for name in work}
        bars = [
            views.progress_bar(name, each.progress)
            for name, each in work.items()
            if each.progress and now - self._began[name] > _QUIET_SECONDS and name != "remedies"
        ]
        about = bars, bool(work or self.state.request)
        if self._drawn.get("busy") != about:
            self._drawn["busy"] = about
            paint("busy", bars)
            find("lab").setAttribute("data-work", "busy" if about[1] else "done")

    def _write_address(self, before: State, state: State) -> None:
        is_new_entry = state.entries != before.entries
        if is_new_entry or navigation.link_of(state) != navigation.link_of(before):
            self.address.write(navigation.link_of(state), is_new_entry=is_new_entry)

    def _pace(self, before: State, state: State) -> None:
        if not state.is_playing:
            self._player.cancel()
        elif not self._player.is_set:
            self._player.set(float(state.chosen("speed")), lambda: self.send(navigation.tick))

    def _speak(self, before: State, state: State) -> None:
        run, verdict = state.run, state.verdict
        is_news = verdict is not before.verdict and state.past and "verdict" in state.view.parts
        if run and verdict and is_news:
            announce(lambda: f"{headline(run, verdict)}. {ending(run) if run.history else ''}")
