"""Editing the data as a table."""

from bisect import bisect_left
from dataclasses import replace

from app.data import Data
from app.dom import Element, find, focus, paint
from app.lab import Lab, Panel
from perceptron.data.table import Table
from perceptron.views.page import data_panel as views


class Rows(Panel):
    """A window on the table. It is not redrawn under someone who is typing in it."""

    def __init__(self, lab: Lab, data: Data) -> None:
        super().__init__(lab)
        self._data = data
        self._first = self._left = 0
        self._drawn = Table((), ())

    def draw_draft(self) -> None:
        table, box = self._table(), find("rows")
        if self.lab.tab != "data" or not box or not table.names:
            return
        if table.names != self._drawn.names:
            self._first = self._left = 0
        is_drawn = table is self._drawn or self._data.source.startswith("cell")
        if not (is_drawn and box.hasChildNodes()):
            self._draw_rows(table)
        self._drawn = table

    def _draw_rows(self, table: Table) -> None:
        last_page = max(len(table.rows) - 1, 0) // views.PAGE_ROWS * views.PAGE_ROWS
        self._first = min(max(self._first, 0), last_page)
        self._left *= self._left < len(table.names)
        paint("rows", views.table_editor(table, self._first, self._left))

    def _edit(self, row: int, cells: list[str] | None, source: str = "") -> None:
        subject, shown = self._data.subject(), self.lab.shown
        if subject and subject.table:
            if not self._data.pending and shown and shown.setup == self.lab.draft:
                subject = shown.setup.editable(shown.reading)
            self._data.change(replace(subject, table=self._table().with_row(row, cells)), source)

    def _table(self) -> Table:
        subject = self._data.subject()
        return (subject and subject.table) or Table((), ())

    def on_cell(self, box: Element) -> None:
        row, column = map(int, box.id.split("-")[1:])
        cells = self._table().cells(row)
        cells[column] = box.value
        self._edit(row, cells, box.id)

    def on_delete_row(self, button: Element) -> None:
        self._edit(int(button.dataset.value), None)

    def on_add_row(self, _button: Element) -> None:
        table, shown = self._table(), self.lab.shown
        row, cells = len(table.rows), ["0"] * len(table.names)
        if shown and len(shown.reading.table.names) == len(cells):
            cells[shown.reading.columns.label] = shown.run.data.classes[1]
        self._first = row // views.PAGE_ROWS * views.PAGE_ROWS
        self._edit(row, cells)
        if box := find(f"cell-{row}-{self._left}"):
            focus(box)
            box.select()

    def on_turn_rows(self, button: Element) -> None:
        self._first += int(button.dataset.value) * views.PAGE_ROWS
        self._draw_rows(self._table())

    def on_turn_columns(self, _button: Element) -> None:
        self._left += views.PAGE_COLUMNS
        self._draw_rows(self._table())

    def on_find_row(self, box: Element) -> None:
        table = self._table()
        if box.value.isdecimal():
            row = bisect_left(table.origin.lines or range(1, len(table.rows)), int(box.value[:9]))
            self._first = row // views.PAGE_ROWS * views.PAGE_ROWS
            self._draw_rows(table)
