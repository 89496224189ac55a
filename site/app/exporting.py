"""The “Export” tab."""

from app.dom import Element, find, paint
from app.lab import Lab, Panel, Shown
from app.taking import copy, download
from perceptron.data.saved import saving
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress
from perceptron.verdict import Verdict
from perceptron.views.exports import FORMATS
from perceptron.views.markup import h
from perceptron.views.page.panels import export_layout, exported

_MOST_CELLS = 1_000_000  # Of a step table, so that it fits in the page's memory.


class Exporter(Panel):
    """Writes the chosen format whenever the run changes, and shows it."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._format, self._text = "csv", ""
        self._then_download = False

    def draw_verdict(self, shown: Shown) -> None:
        if self.lab.tab == "export":
            paint("export-panel", export_layout(self._format))
            self.lab.listing.start(self._writing(shown), lambda error: None)

    def _writing(self, shown: Shown) -> Job[None]:
        setup, run, verdict = shown.setup.pinned(shown.reading), shown.run, self.lab.verdict
        last = _MOST_CELLS // (2 * run.data.inputs + 7)
        if self._format == "saved":
            self._text = yield from saving(setup)
        elif verdict is None and self._format in ("svg", "json"):
            return paint("exported", h.p(_("Checking why…")))
        else:
            pieces = []
            for piece in FORMATS[self._format].pieces(
                setup, run, verdict or Verdict("undecided", None), last
            ):
                pieces.append(piece)
                yield Progress(N_("Writing the file"))
            self._text = "".join(pieces)
        is_cut = self._format in ("csv", "markdown", "latex") and last < run.last_step
        paint("exported", exported(self._format, self._text, last if is_cut else None))
        if self._then_download:
            self.on_download(None)

    def on_format(self, button: Element) -> None:
        self._format = button.dataset.value
        if self.lab.shown:
            self.draw_verdict(self.lab.shown)

    def on_save(self, _button: Element) -> None:
        self._format, self._then_download = "saved", True
        find("tab-export").click()

    def on_download(self, _button: Element) -> None:
        self._then_download = False
        extension = "lab.json" if self._format == "saved" else FORMATS[self._format].extension
        mark = "\ufeff" * (extension == "csv" and not self._text.isascii())  # Or Excel garbles it.
        download(f"perceptron.{extension}", mark + self._text)

    async def on_copy_export(self, _button: Element) -> None:
        await copy("export-text", self._text)
