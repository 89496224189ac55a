"""Importing data, and choosing its columns and classes."""

from dataclasses import replace

from app.dom import Element, find, paint
from app.importing import content_of
from app.lab import Lab, Panel
from perceptron.data.changes import fitted, with_data
from perceptron.data.columns import Columns, choose_columns, listing
from perceptron.data.files import opening
from perceptron.data.reading import labelling
from perceptron.data.saved import is_saved
from perceptron.data.setups import OWN, TABLE_CHOICES, Setup
from perceptron.data.table import Table
from perceptron.errors import InputError
from perceptron.jobs import Job
from perceptron.views.markup import Markup, h, join
from perceptron.views.page import data_panel as views
from perceptron.views.understood import understood


class Data(Panel):
    """An import stays `pending`, and the lab keeps its data, until all of it can be read."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.pending: Setup | None = None
        self._content: bytes | str | None = None  # The last import, to read differently.
        self._options: dict[str, str] = {}
        self._failure = ""  # Of the last import.
        self._source = ""

    @property
    def source(self) -> str:
        """The control that the last change came from."""
        return self._source if self.pending else self.lab.source

    def subject(self) -> Setup | None:
        """The set-up whose table this panel shows, with that table in it."""
        lab = self.lab
        if self.pending or lab.draft.table is not None:
            return self.pending or lab.draft
        return lab.shown and replace(lab.shown.setup, table=lab.shown.reading.table)

    def draw_draft(self) -> None:
        if self.lab.tab != "data" or not find("data-panel"):
            return
        lab = self.lab
        if not find("rows"):
            paint("data-panel", views.data_layout(lab.view.locked("data")))
        mine = (text for name, text in lab.problems.items() if name in ("data", *TABLE_CHOICES))
        message = self._failure or next(mine, "")
        paint("data-problem", views.problem(message, bool(self._failure)) if message else Markup())
        current = lab.shown and lab.shown.setup == lab.draft and not self._failure
        notes = understood(lab.shown.reading) if lab.shown and current else []
        paint("understood", join(map(h.p, notes)))

        subject = self.subject()
        table = subject and subject.table
        imported = self._content is not None and (self._failure or lab.draft.name == OWN)
        sheets = table.origin.sheets if table else ()
        unfolded = bool(self._options or (self._failure and not self.pending))
        paint(
            "file-options",
            views.file_options(self._options, sheets, unfolded) if imported else Markup(),
        )
        if subject and table and self.source != "choose-columns" and (current or message):
            lab.listing.start(self._listing_choices(subject, table), lambda error: None)

    def _listing_choices(self, subject: Setup, table: Table) -> Job[None]:
        chosen = dict.fromkeys(TABLE_CHOICES, "") | subject.choices()
        classes: list[str] = []
        columns = Columns((), len(table.names) - 1)
        try:
            columns = columns._replace(label=choose_columns(table, chosen["label"], None).label)
            columns = choose_columns(table, chosen["label"], chosen["columns"])
            classes = list((yield from labelling(table, columns.label))[1].values())
        except InputError:  # It has been named already; the choices are there to mend it.
            pass
        if (shown := self.lab.shown) and shown.setup.texts == subject.texts and not self.pending:
            chosen["negative"], chosen["positive"] = shown.run.data.classes
        paint("choices", views.choices(table, columns, classes, chosen))

    def _refuse(self, error: InputError) -> None:
        self._failure = str(error)
        self.lab.draw_draft()

    def _adopting(self, setup: Setup, *, as_saved: bool = False) -> Job[None]:
        self.pending = setup if setup.table is not None else None
        reading = yield from self.lab.reading(setup)
        self.pending, self._failure = None, ""
        suited = setup if as_saved else fitted(setup, reading.data)
        self.lab.suited_rounds = "" if "rounds" in setup.texts else suited.texts.get("rounds", "")
        self.lab.change(suited, source=self._source)

    def _opening(self, content: bytes | str) -> Job[None]:
        self.pending, self._source = None, ""
        found = yield from opening(content, self._options)
        if is_saved(content) and not self.lab.view.locks:
            found.settings()
            yield from self._adopting(found, as_saved=True)
        else:
            setup = with_data(self.lab.for_other_data(), found.name, found.table)
            yield from self._adopting(setup.changed({"extra": ""} | found.only(TABLE_CHOICES)))

    def take(self, content: bytes | str) -> None:
        """Import a file's bytes, or pasted text."""
        self._content, self._options = content, {}
        self.lab.errand.start(self._opening(content), self._refuse)

    async def take_file(self, file: Element) -> None:
        """Import a chosen or dropped file."""
        try:
            self.take(await content_of(file))
        except InputError as error:
            self.pending = self._content = None
            self._refuse(error)

    async def on_file(self, chooser: Element) -> None:
        if file := chooser.files.item(0):
            await self.take_file(file)
            chooser.value = ""  # So that the same file can be chosen again.

    def on_use_pasted(self, _button: Element) -> None:
        self.take(find("pasted").value)

    def on_reread(self, choice: Element) -> None:
        self._options[choice.name] = choice.value
        if self._content is not None:
            self.lab.errand.start(self._opening(self._content), self._refuse)

    def on_discard(self, _button: Element) -> None:
        self.pending, self._content, self._failure = None, None, ""
        self.lab.redraw()

    def change(self, setup: Setup, source: str = "") -> None:
        """Try a changed set-up: as the import that is waiting, or else in the lab."""
        if self.pending:
            self._source = source
            self.lab.errand.start(self._adopting(setup), self._refuse)
        else:
            self._failure = ""
            self.lab.change(setup, source=source)

    def _choose(self, changes: dict[str, str], source: str = "") -> None:
        if subject := self.subject():
            setup = self.pending or self.lab.draft
            setup = setup.changed(subject.choices() | changes)
            if changes.keys() & {"label", "columns"} and not source:
                setup = setup.changed({"weights": ""})
            self.change(setup, source)

    def on_choose(self, control: Element) -> None:
        name, value = control.name, control.value
        if name == "label":
            return self._choose(dict.fromkeys(TABLE_CHOICES, "") | {"label": value})
        if name == "columns":
            return self._choose({"columns": value}, control.id)
        classes = {side: find(f"choose-{side}").value for side in ("positive", "negative")}
        if classes["positive"] == classes["negative"]:  # The other side becomes "the other class".
            classes["negative" if name == "positive" else "positive"] = ""
        self._choose(classes)

    def on_column(self, _box: Element) -> None:
        if (subject := self.subject()) and (table := subject.table):
            boxes = {name: find(f"column-{i}") for i, name in enumerate(table.names)}
            self._choose(
                {"columns": listing(name for name, box in boxes.items() if box and box.checked)}
            )
