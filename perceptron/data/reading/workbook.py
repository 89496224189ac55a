"""Excel workbooks."""

import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from perceptron.data.reading.layout import TOP, lay_out
from perceptron.data.reading.literals import Record
from perceptron.data.reading.spelling import Speller, is_value
from perceptron.data.reading.text import read_text
from perceptron.data.table import MOST_BYTES, Table
from perceptron.errors import InputError, quoted, some
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress

# A job reports this before it opens a workbook, so that the page can fetch the library.
NEEDS_WORKBOOK_READER = Progress(N_("Fetching the file reader"), needs="openpyxl")
_MOST_COLUMNS = 1_000  # Of a student's table or a class list.


def is_workbook(content: bytes) -> bool:
    """Whether a file begins as a zip does, which is what an .xlsx file is."""
    return content.startswith(b"PK\x03\x04")


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, ImportError):
        raise
    except Exception as error:  # A damaged file can make openpyxl raise almost anything.
        raise InputError(_("This file is damaged, or is not an .xlsx workbook.")) from error


def _sheets(content: bytes, *, formulas: bool) -> dict[str, Any]:
    import openpyxl  # The page fetches it only when a workbook is opened.

    with _damage_reported():
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MOST_BYTES:
            raise InputError(_("The workbook unpacks to more than 30 MB, which is the limit."))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs record too small a size, which would lose rows.
    return {sheet.title: sheet for sheet in book.worksheets}


def _values(sheet: Any) -> Iterator[tuple[Any, ...]]:
    rows = sheet.iter_rows(values_only=True)
    while True:
        with _damage_reported():
            some_rows = list(islice(rows, 20))
        if not some_rows:
            return
        yield from some_rows


def _top(sheet: Any) -> list[list[str]]:
    """The cells that are filled in a sheet's first rows."""
    return [[str(each) for each in row if each is not None] for row in islice(_values(sheet), TOP)]


def _has_table(sheet: Any) -> bool:
    rows = [row for row in _top(sheet) if len(row) > 1]
    return sum(any(map(is_value, row)) for row in rows) > 1


def _column_as_text(sheet: Any) -> Job[str]:
    """A CSV that is opened with the wrong separator has each whole line in one cell."""
    lines = []
    for number, row in enumerate(_values(sheet)):
        lines.append("\t".join(str(each) for each in row if each is not None))
        if number % 100 == 0:
            yield Progress(N_("Reading the data"))
    return "\n".join(lines)


def _place(line: int, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column + 1)}{line}"


def _as_shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # As Excel shows it.
    return "" if value is None else str(value)


class _Cells:
    """A sheet's cells as text. Only those that were typed as text can be spelled in doubt."""

    def __init__(self, content: bytes, sheet: Any, decimal: str | None) -> None:
        self._content, self._sheet = content, sheet
        self.speller = Speller(decimal)
        self.unworked: dict[str, int] = {}  # Formulas with no stored value: each one's column.
        self._formulas: Iterator[tuple[int, tuple[Any, ...]]] | None = None

    def records(self) -> Iterator[Record]:
        for line, row in enumerate(_values(self._sheet), 1):
            cells = [self._text(value, line, column) for column, value in enumerate(row)]
            if None in row:
                for column, formula in enumerate(self._formulas_in(line)):
                    if formula is not None and row[column] is None:
                        self.unworked[_place(line, column)] = column
                        cells[column] = "0"
            yield line, cells

    def _text(self, value: object, line: int, column: int) -> str:
        if isinstance(value, str):
            return self.speller.respelled(value, partial(_place, line, column))
        return _as_shown(value)

    def _formulas_in(self, line: int) -> tuple[Any, ...]:
        if self._formulas is None:
            sheet = _sheets(self._content, formulas=True)[self._sheet.title]
            self._formulas = enumerate(_values(sheet), 1)
        return next(row for number, row in self._formulas if number == line)


def _table_columns(top: list[Record]) -> range:
    """The columns that the table takes up, as against a note beside it."""
    rows = [cells for _line, cells in top if sum(map(bool, cells)) > 1]
    filled = Counter(i for cells in rows for i, cell in enumerate(cells) if cell)
    values = Counter(i for cells in rows for i, cell in enumerate(cells) if is_value(cell))
    if not values:
        return range(16_384)
    fullest = max(values, key=lambda i: (filled[i], -i))
    header = next(cells for cells in rows if fullest < len(cells) and cells[fullest])

    def belongs(column: int, neighbour: int) -> bool:
        if not filled[neighbour]:  # Past a gap, only a column as full as the table is part of it.
            return filled[column] >= filled[fullest] - (values[column] > 1)
        is_headed = column < len(header) and bool(header[column]) and filled[column] > 1
        return is_headed or 2 * filled[column] > filled[fullest]

    first = last = fullest
    for column in range(fullest + 1, max(filled) + 1):
        if filled[column] and not belongs(column, column - 1):
            break
        last = column if filled[column] else last
    for column in range(fullest - 1, -1, -1):
        if filled[column] and not belongs(column, column + 1):
            break
        first = column if filled[column] else first
    return range(first, last + 1)


def _filled(row: tuple[Any, ...]) -> list[str]:
    """A row up to its last value. One stray cell can make it thousands of columns wide."""
    row = row[:_MOST_COLUMNS]
    if row.count(None) == len(row):
        return []
    last = max(column for column, value in enumerate(row) if value is not None)
    return list(map(_as_shown, row[: last + 1]))


def cells_of_sheets(content: bytes, most_rows: int) -> Iterator[list[list[str]]]:
    """The first rows of each sheet that is in view, as they stand."""
    for sheet in _sheets(content, formulas=False).values():
        if sheet.sheet_state == "visible":
            yield list(map(_filled, islice(_values(sheet), most_rows)))


def read_workbook(
    content: bytes, title: str | None, header: str | None, decimal: str | None
) -> Job[Table]:
    """The named sheet, or else the first in view with a table of numbers, or else the fullest."""
    yield NEEDS_WORKBOOK_READER
    sheets = _sheets(content, formulas=False)
    yield Progress(N_("Reading the data"))
    if title is not None and title not in sheets:
        raise InputError(_("The workbook has no sheet called {name}.", name=quoted(title)), "sheet")
    in_view = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
    in_view = in_view or list(sheets)
    title = title or next((name for name in in_view if _has_table(sheets[name])), None)
    title = title or max(in_view, key=lambda name: sum(map(len, _top(sheets[name]))))

    if all(len(row) <= 1 for row in _top(sheets[title])):
        table = yield from read_text((yield from _column_as_text(sheets[title])), header, decimal)
    else:
        table = yield from _read_cells(content, sheets[title], header, decimal)
    return replace(table, origin=replace(table.origin, sheet=title, sheets=tuple(sheets)))


def _read_cells(content: bytes, sheet: Any, header: str | None, decimal: str | None) -> Job[Table]:
    cells, beside = _Cells(content, sheet, decimal), list[str]()
    records = cells.records()
    top = list(islice(records, TOP))
    columns = _table_columns(top)

    def within_table() -> Iterator[Record]:
        for line, row in chain(top, records):
            beside.extend(
                _place(line, i) for i, cell in enumerate(row) if cell and i not in columns
            )
            yield line, row[columns.start : columns.stop]

    table = yield from lay_out(within_table(), header)
    if unworked := [place for place, column in cells.unworked.items() if column in columns]:
        message = _(
            "These cells are formulas with no stored value: {cells}. "
            "Open the workbook in a spreadsheet program and save it again."
        )
        raise InputError(message.format(cells=some(unworked)))
    origin = replace(table.origin, beside=tuple(beside[:7]))
    return replace(table, origin=origin).asking(cells.speller.questions())
