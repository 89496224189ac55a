"""The “Many starts” tab."""

from app.dom import Element, announce, find, paint, write
from app.lab import Lab, Panel, Shown
from perceptron.data.setups import Setup
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.settings import SETTINGS
from perceptron.starts import Batch, trying
from perceptron.views.markup import Markup
from perceptron.views.page.panels import starts_layout
from perceptron.views.starts import share, starts_html

_USUAL = {"": "", "decay": "0.5", "rate": "0.1", "margin": "1"}


class Experiments(Panel):
    """The results stay while their runs are being opened, and go when the set-up changes."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._batches: list[Batch] = []
        self._titles: list[str] = []
        self._about: Setup | None = None

    def draw_run(self, shown: Shown) -> None:
        if shown.setup != self._about and self.lab.source != "trial":
            self._batches, self._about = [], shown.setup
            paint("batches", Markup())
        if self.lab.tab == "starts" and not find("batches"):
            halving = shown.run.rule.decay < 1 and not self.lab.view.locked("decay")
            paint("starts-panel", starts_layout(self.lab.view, "decay" * halving, "1" * halving))
            self._draw_batches()

    def _draw_batches(self) -> None:
        if self._batches:
            paint("batches", starts_html(self._batches, self._titles, find("measure").value))

    def _running(self, shown: Shown) -> Job[None]:
        setups, titles = [shown.setup], [_("As set")]
        if name := find("versus").value:
            SETTINGS[name].parse(value := find("versus-value").value)
            setups.append(shown.setup.changed({name: value}))
            titles.append(f"{_(SETTINGS[name].title)} {value}")
        batches = []
        for setup in setups:
            batches.append((yield from trying(shown.run.data, setup.only(SETTINGS))))
        if self.lab.shown is shown:
            self._batches, self._titles = batches, titles
            self._draw_batches()
            announce(" ".join(map(share, batches)))

    def _refuse(self, error: InputError) -> None:
        write("error-versus", str(error))

    def on_run_starts(self, _button: Element) -> None:
        write("error-versus", "")
        if self.lab.shown:
            self.lab.errand.start(self._running(self.lab.shown), self._refuse)

    def on_versus(self, choice: Element) -> None:
        box = find("versus-value")
        halving = self.lab.shown and self.lab.shown.run.rule.decay < 1
        box.value = "1" if choice.value == "decay" and halving else _USUAL[choice.value]
        box.disabled = not choice.value

    def on_measure(self, _choice: Element) -> None:
        self._draw_batches()

    def on_open_trial(self, bar: Element) -> None:
        index, seed = bar.dataset.value.split()
        if (shown := self.lab.shown) and not self.lab.view.locked("seed", "start", "weights"):
            texts = dict.fromkeys(SETTINGS, "") | self._batches[int(index)].texts | {"seed": seed}
            self.lab.undo.end_gesture()
            self.lab.change(shown.setup.changed(texts), source="trial")
            if not self.lab.view.embedded:
                find("lab").scrollIntoView()
