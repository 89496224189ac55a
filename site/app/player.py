"""Stepping through a run, with every view of the step kept together."""

from app.dom import Element, Timer, announce, find, paint, write
from app.lab import Lab, Panel, Shown
from perceptron.i18n import _
from perceptron.views.chart import Chart
from perceptron.views.log import folded_log
from perceptron.views.neuron import neuron
from perceptron.views.steptable import StepWindow
from perceptron.views.working import spoken, working


class Player(Panel):
    """The transport controls, the arithmetic, the neuron, and the Steps tab."""

    window: StepWindow
    _chart: Chart | None
    _rounds: tuple[int, int] | None  # The round that the chart marks, and those that the log lists.

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._timer, self._playing = Timer(), False

    def draw_run(self, shown: Shown) -> None:
        self.close()
        self.window, self._chart, self._rounds = StepWindow(shown.run), None, None
        self._page = 0
        if scrub := find("scrub"):
            scrub.max = shown.run.last_step
        if paging := find("paging"):
            paging.hidden = shown.run.last_step <= self.window.size

    def draw_step(self, shown: Shown) -> None:
        run, number, parts = shown.run, self.lab.step, self.lab.view.parts
        step = self.window.step(number)
        if "controls" in parts:
            position = _("Step {n} of {total}", n=f"{number:,}", total=f"{run.last_step:,}")
            write("position", position)
            scrub = find("scrub")
            scrub.value, scrub.ariaValueText = number, position
        if "step" in parts:
            paint("working", working(run, step))
        if "neuron" in parts:
            paint("neuron", neuron(run, step))
        if self.lab.tab != "steps":
            return
        self._draw_table(number)
        if (rounds := (run.round_of(number), number // max(len(run.data), 1))) != self._rounds:
            self._rounds, self._chart = rounds, self._chart or Chart(run)
            paint("chart", self._chart.svg(rounds[0]))
            write("log", folded_log(run, rounds[1], 3, 9).strip())

    def _draw_table(self, number: int) -> None:
        """Laying out a table is slow, so within one page only the mark moves."""
        if self._page != self.window.first:
            self._page = self.window.first
            paint("table", self.window.html(number))
        elif table := find("table"):
            if old := table.querySelector("[aria-current]"):
                old.removeAttribute("aria-current")
            if new := table.querySelector(f"[data-value='{number}']"):
                new.ariaCurrent = "step"

    def close(self) -> None:
        self._timer.cancel()
        self._playing = False
        write("play", _("Play"))

    def _go(self, step: int) -> None:
        """Stop playing, and show and announce a step."""
        self.close()
        self.lab.go(step)
        if shown := self.lab.shown:
            announce(spoken(shown.run, self.window.step(self.lab.step)))

    def _next(self, direction: int) -> int:
        shown = self.lab.shown
        return shown.run.moved(self.lab.step, find("stride").value, direction) if shown else 0

    def _tick(self) -> None:
        step = self._next(1)
        if not self.lab.shown or step == self.lab.shown.run.last_step:
            return self._go(step)
        self.lab.go(step)  # While it plays, nothing is announced.
        self._timer.set(float(find("speed").value), self._tick)

    def on_play(self, _button: Element) -> None:
        if self._playing or not (shown := self.lab.shown):
            return self._go(self.lab.step)
        self._playing = True
        write("play", _("Pause"))
        if self.lab.step < shown.run.last_step:
            return self._tick()
        self.lab.go(0)
        self._timer.set(float(find("speed").value), self._tick)

    def on_move(self, button: Element) -> None:
        self._go(self._next(int(button.dataset.value)))

    def on_jump(self, button: Element) -> None:
        if shown := self.lab.shown:
            self._go(0 if button.dataset.value == "start" else shown.run.last_step)

    def on_scrub(self, slider: Element) -> None:
        self._go(int(slider.value))

    def on_page(self, button: Element) -> None:
        if self.lab.shown:
            self._go(self.lab.step + int(button.dataset.value) * self.window.size)

    def on_pick_step(self, line: Element) -> None:
        self._go(int(line.dataset.value))
