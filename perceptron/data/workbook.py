"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

from perceptron.data.layout import laying_out
from perceptron.data.spelling import looks_numeric
from perceptron.data.table import MOST_BYTES, Table
from perceptron.errors import InputError, quoted
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (InputError, ImportError):
        raise
    except Exception as error:  # A damaged file can make openpyxl raise almost anything.
        raise InputError(_("This file is damaged, or is not an .xlsx workbook.")) from error


def _records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would lose rows.
    with _damage_reported():
        for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, ["" if cell is None else str(cell) for cell in row]


def reading_workbook(content: bytes, sheet: str | None, header: str | None) -> Job[Table]:
    """The named sheet, or else the first one that holds a table of numbers."""
    import openpyxl  # The page fetches it only when a workbook is opened.

    yield Progress(N_("Reading the data"))
    with _damage_reported(), warnings.catch_warnings(action="ignore"):
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MOST_BYTES
        ):
            raise InputError(_("The workbook unpacks to more than 30 MB, which is the limit."))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets = {each.title: each for each in book.worksheets}
    if sheet is not None and sheet not in sheets:
        raise InputError(_("The workbook has no sheet called {name}.", name=quoted(sheet)), "sheet")

    def has_table(title: str) -> bool:
        rows = (cells for _line, cells in islice(_records(sheets[title]), 30))
        return sum(any(map(looks_numeric, row)) and sum(map(bool, row)) > 1 for row in rows) > 1

    title = sheet or next(filter(has_table, sheets), book.worksheets[0].title)
    table = yield from laying_out(_records(sheets[title]), header)
    return replace(table, origin=replace(table.origin, sheet=title, sheets=tuple(sheets)))
