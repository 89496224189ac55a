"""The lab's state, and its one flow: a set-up is trained and judged, and the panels draw it."""

from collections.abc import Mapping
from typing import NamedTuple

from app.address import Address
from app.dom import Element, announce
from app.undo import Undo
from app.work import Work
from perceptron.data.changes import problems
from perceptron.data.link import Link
from perceptron.data.reading import Reading
from perceptron.data.setups import DATA_CHOICES, FIELDS, Setup
from perceptron.data.viewing import View
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.inequalities import SEARCHING
from perceptron.jobs import Job, within
from perceptron.run import Run
from perceptron.training import training
from perceptron.verdict import Verdict, judging
from perceptron.views.verdict import ending, headline


class Shown(NamedTuple):
    """The last set-up that could be trained, and its run."""

    setup: Setup
    reading: Reading
    run: Run


class Panel:
    """A part of the lab. A method `on_x` handles the controls whose action is x."""

    def __init__(self, lab: "Lab") -> None:
        self.lab = lab

    def draw_draft(self) -> None:
        """What was typed, or what is wrong with it, has changed."""

    def draw_run(self, shown: Shown) -> None:
        """There is a new run."""

    def draw_verdict(self, shown: Shown) -> None:
        """Its verdict has come."""

    def draw_step(self, shown: Shown) -> None:
        """Another step is on show."""

    def close(self) -> None:
        """The lab is being left."""


class Lab:
    """`draft` is what the user has typed, good or bad; `shown` is the last good run."""

    def __init__(self, address: Address) -> None:
        self.address, self.view = address, View({})
        self.draft = Setup({})
        self.problems: dict[str, str] = {}
        self.shown: Shown | None = None
        self.verdict: Verdict | None = None
        self.step = 0
        self.tab: str | None = None
        self.source = ""  # The control that the draft came from, which must not be redrawn.
        self.panels: list[Panel] = []
        self.training, self.errand = Work("training"), Work("errand")
        self.listing = Work("listing")  # What the open tab needs in order to draw itself.
        self.undo = Undo()
        self.suited_rounds = ""
        self._read: tuple[Setup, Reading] | None = None

    def open(self, setup: Setup, broken: InputError | None) -> None:
        """Show the set-up in the address, in a layout that is still empty."""
        self.undo.end_gesture()
        if broken:
            self.draft = self.shown.setup if self.shown else setup
            self.refuse(broken)
        else:
            self.change(setup, step=self.view.step, new_entry=False)
        if self.problems:  # Only then, or a link would flash the run before it.
            self.redraw()

    def redraw(self) -> None:
        """Draw everything again."""
        self.source = ""
        if self.shown:
            self._draw_run(self.shown)
        self.draw_draft()

    def change(
        self, setup: Setup, *, step: int | None = None, source: str = "", new_entry: bool = True
    ) -> None:
        """Train a changed set-up. Changes from one `source` in a row are one step of history."""
        self.draft, self.source, self.problems = setup, source, {}
        self.training.start(self._training(setup, step, source, new_entry), self.refuse)
        if self.training.busy:
            self.draw_draft()

    def for_other_data(self) -> Setup:
        """The draft, without a round limit that was set only to suit its data."""
        is_suited = self.draft.texts.get("rounds") == self.suited_rounds
        return self.draft.changed({"rounds": ""}) if is_suited else self.draft

    def reading(self, setup: Setup) -> Job[Reading]:
        """The set-up's data, read again only if it has changed."""
        key = Setup({"data": setup.name, **setup.only(DATA_CHOICES)}, setup.table)
        if self._read is None or self._read[0] != key:
            self._read = key, (yield from setup.reading())
        return self._read[1]

    def _training(self, setup: Setup, step: int | None, source: str, new_entry: bool) -> Job[None]:
        settings = setup.settings()
        reading = yield from self.reading(setup)
        run = yield from training(reading.data, settings)
        judgement = judging(run)
        self.verdict = yield from within(0.05, judgement)  # If it is quick, draw only once.

        is_new = self.shown is None or self.shown.setup != setup
        new_entry &= is_new and not self.undo.continues(source)
        self.undo.note(setup, source)
        self.shown = Shown(setup, reading, run)
        self.step = run.last_step if step is None else min(step, run.last_step)
        self._draw_run(self.shown)
        (self.address.push if new_entry else self.address.replace)(self.link())
        yield SEARCHING
        self.draw_draft()
        if self.verdict is None:
            self.conclude((yield from judgement))
        else:
            self._announce(self.verdict, run)

    def draw_draft(self) -> None:
        """Draw what was typed, and what is wrong with it."""
        for panel in self.panels:
            panel.draw_draft()

    def _draw_run(self, shown: Shown) -> None:
        for panel in self.panels:
            panel.draw_run(shown)
        for panel in self.panels:
            panel.draw_verdict(shown)
            panel.draw_step(shown)

    def conclude(self, verdict: Verdict) -> None:
        """Give the run on show the verdict that it was waiting for."""
        self.verdict = verdict
        if shown := self.shown:
            for panel in self.panels:
                panel.draw_verdict(shown)
            self._announce(verdict, shown.run)

    def _announce(self, verdict: Verdict, run: Run) -> None:
        if "verdict" in self.view.parts and self.undo.past:  # Not as the page opens.
            announce(f"{headline(verdict)}. {ending(run) if run.history else ''}")

    def refuse(self, error: InputError) -> None:
        """Name what is wrong. The last good run stays, and so does what was typed."""
        self.problems = problems(FIELDS, self.draft.texts) | {error.field: str(error)}
        self.draft = Setup(self.draft.only(FIELDS), self.draft.table)  # No form could mend these.
        self.draw_draft()
        if self.shown and not self.verdict:  # Its proof was interrupted.
            self.training.start(self._judging(self.shown.run), self.refuse)

    def _judging(self, run: Run) -> Job[None]:
        self.conclude((yield from judging(run)))

    def go(self, step: int) -> None:
        """Show another step."""
        if shown := self.shown:
            self.step = min(max(step, 0), shown.run.last_step)
            for panel in self.panels:
                panel.draw_step(shown)
            self.address.replace(self.link())

    def link(self, changes: Mapping[str, str] | None = None) -> Link:
        """The link to what is on show, perhaps with other view parameters."""
        if not (shown := self.shown):
            return Link(self.draft, {**self.view.texts, **(changes or {})})
        step = "" if self.step == shown.run.last_step or self.view.practice else str(self.step)
        view = {**self.view.texts, "step": step, **(changes or {})}
        return Link(shown.setup.pinned(shown.reading), view)

    def close(self) -> None:
        """Stop whatever is going on."""
        for work in (self.training, self.errand, self.listing):
            work.stop()
        for panel in self.panels:
            panel.close()

    def on_undo(self, _button: Element) -> None:
        if self.shown and self.problems:
            self.change(self.shown.setup)
        elif setup := self.undo.back():
            self.change(setup)

    def on_redo(self, _button: Element) -> None:
        if setup := self.undo.forward():
            self.change(setup)

    def on_retry(self, _button: Element) -> None:
        self.change(self.draft)

    def on_cancel(self, button: Element) -> None:
        getattr(self, button.dataset.value).stop()
        if button.dataset.value != "training":
            return
        if not self.shown or self.shown.setup != self.draft:
            self.problems = {"link": _("Training was cancelled.")}
            self.redraw()
        if self.shown and not self.verdict:
            trained = self.shown.run.outcome == "trained"
            self.conclude(Verdict("trained" if trained else "undecided", None))
