"""The lab in the browser. Events go to its session, and after each the page is made to match."""

from collections.abc import Callable
from time import perf_counter
from typing import Concatenate, ParamSpec

from js import document

from app import libraries
from app.address import Address
from app.dom import (
    Timer,
    announce,
    dress,
    find,
    is_framed,
    is_pressing,
    is_text_box,
    paint,
    root,
    spawn,
    unveil,
)
from app.rest import rest
from perceptron.errors import InputError
from perceptron.lab.link import Link
from perceptron.lab.playing import seconds_between_moves
from perceptron.lab.state import history, links, navigation, undoing
from perceptron.lab.state.parts import Entry
from perceptron.lab.state.session import Session
from perceptron.lab.state.values import State
from perceptron.views.page import lab as views
from perceptron.views.page.memo import explainer_of, moment_of
from perceptron.views.page.redrawing import Subjects, needed, redrawn
from perceptron.views.text.findings import ending
from perceptron.views.text.verdict import headline
from perceptron.views.text.working import spoken

P = ParamSpec("P")

SLICE_SECONDS = 0.02
_REST_SECONDS = 0.003  # With none, the browser runs slice after slice and puts off drawing.
_QUIET_SECONDS = 0.2  # Shorter work needs no progress bar.


def _speak_moment(state: State) -> None:
    if run := state.run:
        announce(lambda: spoken(explainer_of(state, run), moment_of(state, run)))


class Lab:
    """`watchers` are told of each new state, and do whatever is not drawing."""

    def __init__(self, address: Address, state: State) -> None:
        self.address, site = address, address.page
        self.session = Session(lambda now: needed(now, site), state, rest.would_mend)
        self.handlers: list[object] = []
        self.watchers: list[Callable[[State, State], None]] = [
            self._write_address,
            self._pace,
            self._speak,
        ]
        self.is_open = False
        self._before = self.session.state
        self._drawn: Subjects = {}
        self._bars: object = None  # What the progress bars were about when they were last drawn.
        self._began: dict[str, float] = {}
        self._fetching: set[str] = set()
        self._worker, self._player, self._after_click = Timer(), Timer(), Timer()
        self._pause = Timer()  # Once the steps stop coming, what was hurried is drawn again.
        self.is_drawing = False
        self._is_as_linked = True  # Nothing has happened since the page was opened.

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def is_drawn(self) -> bool:
        """Whether the page shows the lab as it now is."""
        return self.is_open and bool(self._drawn) and self.state is self._before

    def open(self, link: Link, broken: InputError | None, *, resumes: bool) -> None:
        """Show what the address stands for. A link that is cut short is left in it as it is.

        After a reload, the state that was kept may be a moment ahead of the address.
        """
        number = self.address.number
        is_ours = undoing.has_entry(self.state, number) or self.address.has_lost_its_number
        if resumes and not broken and (is_framed or is_ours):
            number = self.state.history.number
        if undoing.has_entry(self.state, number):
            self.session.send(undoing.go_to_entry, number)
            self.session.send(links.change_view, {"lang": self.address.language})
        else:
            self.session.send(links.open_link, link, broken.problems if broken else ())
        if not broken:
            self.address.write(links.link_of(self.state), self.state.history.number)
        self._appear()

    def come_back(self, entry: Entry) -> None:
        """Show the lab or a lesson as it was left, as a new entry in the browser's history."""
        self.session.send(undoing.return_to, entry)
        self._is_as_linked = False
        self.address.add(links.link_of(self.state), self.state.history.number)
        self._appear()

    def _appear(self) -> None:
        self.is_open, self._drawn, self._before = True, {}, self.state
        self._go_on(_QUIET_SECONDS / 2)  # So that a small run is there when the lab first appears.

    def leave_field(self) -> None:
        """What is typed in a box takes effect, though the browser is already at another entry."""
        self._is_as_linked = False
        was_open, self.is_open, number = self.is_open, False, self.state.history.number
        if is_text_box(document.activeElement):
            document.activeElement.blur()
        if self.state.history.number != number:  # It is too late for an entry of its own.
            self.send_quietly(history.join_last_entry)
        # Events that are still waiting must not write over the address that it has come to.
        self.is_open, self._before = was_open and not rest.is_awaited, self.state

    def close(self) -> None:
        """The lab is left. Its work stops, and its state stays for when it is opened again."""
        self.send(navigation.leave)
        self.is_open = False
        self._worker.cancel()

    def change_language(self) -> None:
        """Draw everything again."""
        self.send(links.change_view, {"lang": self.address.language})

    def send(
        self, event: Callable[Concatenate[State, P], State], *more: P.args, **named: P.kwargs
    ) -> None:
        """Change the state. Work that is quick is done before anything is drawn."""
        self._is_as_linked = False
        self.send_quietly(event, *more, **named)
        self._go_on()

    def send_quietly(
        self, event: Callable[Concatenate[State, P], State], *more: P.args, **named: P.kwargs
    ) -> None:
        """Change the state, and leave the drawing to a later event."""
        rest.do(lambda: self.session.send(event, *more, **named))

    def draw_after_click(self, box: str) -> None:
        """Catch up with events that were sent quietly, as a cell in a box was left.

        A new remark would move whatever is being clicked, so it waits until that is over.
        """
        self._drawn.pop(box, None)  # It shows what was typed, even if the click undoes that.
        if is_pressing():
            self._after_click.set(0.1, lambda: self.draw_after_click(box))
        else:
            self._after_click.set(0, self._go_on)

    def speak_moment(self) -> None:
        """Tell a screen reader of the step, the phase or the unit that is now on show."""
        rest.do(lambda: _speak_moment(self.state))

    def cancel(self, name: str) -> None:
        """End some work."""
        rest.do(lambda: self.session.cancel(name))
        self._go_on()

    def _go_on(self, seconds: float = SLICE_SECONDS) -> None:
        rest.do(lambda: self._work_and_draw(seconds))

    def _work_and_draw(self, seconds: float) -> None:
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

        if self.state.player != self._before.player or self.state.window.held_line:
            if not self.state.window.is_hurried:
                self.session.send(navigation.in_window, is_hurried=True)
            self._pause.set(
                _QUIET_SECONDS, lambda: self.send(navigation.in_window, is_hurried=False)
            )
        # A preview from the build shows where the work will end, so it stays until then.
        has_preview = self._is_as_linked and root.getAttribute("data-linked") == "drawn"
        if not self.is_drawn and not (has_preview and self.session.work):
            self._draw()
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

    def _draw(self) -> None:
        """All of the markup is made before any is painted, so the page is never half drawn."""
        boxes, self._drawn = redrawn(self.state, self.address.page, self._drawn)
        before, self._before = self._before, self.state
        if "app" in boxes:
            self._bars = None
            dress(self.state.view)
            unveil()
        self.is_drawing = True
        try:
            for name, markup in boxes.items():
                paint(name, markup)
        finally:
            self.is_drawing = False
        for watcher in self.watchers:
            watcher(before, self.state)

    def _draw_work(self) -> None:
        """Progress bars; and for tests, a mark of whether everything asked for has been done."""
        now, work = perf_counter(), self.session.work
        self._began = {name: self._began.get(name, now) for name in work}
        bars = [
            views.progress_bar(name, each.progress)
            for name, each in work.items()
            if each.progress and now - self._began[name] > _QUIET_SECONDS and name != "remedies"
        ]
        about = bars, bool(work or self.state.code.request or self.state.marking.is_running)
        if self._bars != about:
            self._bars = about
            paint("busy", bars)
            # While a new run is slow in coming, the last one's results must not pass for its own.
            find("lab").toggleAttribute("data-outdated", bool(bars) and not self.state.current)
            find("lab").setAttribute("data-work", "busy" if about[1] else "done")

    def _write_address(self, before: State, state: State) -> None:
        link, number = links.link_of(state), state.history.number
        if number > before.history.latest:
            self.address.add(link, number)
        elif number != before.history.number:
            self.address.go(link, number)
        elif link != links.link_of(before):
            self.address.write(link, number)

    def _pace(self, before: State, state: State) -> None:
        if not state.player.is_playing:
            self._player.cancel()
        elif not self._player.is_set:
            self._player.set(
                seconds_between_moves(navigation.speed_of(state)),
                lambda: self.send(navigation.tick),
            )

    def _speak(self, before: State, state: State) -> None:
        run, verdict = state.run, state.training.verdict
        is_changed = state.history.number != state.place.opened_at
        is_news = verdict is not before.training.verdict and is_changed
        if run and verdict and is_news and "verdict" in state.view.parts:
            announce(lambda: f"{headline(run, verdict)}. {ending(run) if run.history else ''}")
