"""Numbers as spreadsheets spell them around the world: 1,5 and 1.234,5 and 1,234.5."""

import re
from dataclasses import replace

from perceptron.data.table import Table
from perceptron.errors import InputError, quoted
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, slices
from perceptron.numerals import is_numeral, plain

_COMMA = re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:[. ]\d{3})+),\d+(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: one and a bit, or a thousand?
_POINT = re.compile(r"[+-]?\d*\.\d+(?:[eE][+-]?\d+)?")


def looks_numeric(cell: str) -> bool:
    """Whether a cell is a number in any of the spellings."""
    text = plain(cell)
    return is_numeral(text) or bool(_COMMA.fullmatch(text) or _GROUPED.fullmatch(text))


def respelling(table: Table, decimal: str | None, *, semicolons: bool) -> Job[Table]:
    """The table with every number spelled with a decimal point and no grouping.

    A cell like 1,234 is read as the rest of the file suggests. If that is not clear, and
    `decimal` does not say, it is an error.
    """
    rows = list(table.rows)
    marks: set[str] = set()  # Those that some cell plainly uses as its decimal mark.
    doubtful: dict[str, tuple[int, int]] = {}  # For each mark, the first cell like 1,234.

    def respelled(cell: str, row: int, column: int) -> str:
        text = plain(cell)
        if _EITHER.fullmatch(text):
            mark = text[-4]
            doubtful.setdefault(mark, (row, column))
            grouping = decimal == ("point" if mark == "," else "comma")
            return text.replace(mark, "" if grouping else ".")
        if _COMMA.fullmatch(text):
            marks.add(",")
            return text.replace(".", "").replace(" ", "").replace(",", ".")
        if _GROUPED.fullmatch(text):
            cell = text = text.replace(",", "").replace(" ", "")
        if _POINT.fullmatch(text):
            marks.add(".")
        return cell

    needed = decimal == "comma"
    for some in slices(len(rows), len(table.names)):
        needed = needed or re.search(r",|\d \d", "\n".join(rows[some])) is not None
        yield Progress(N_("Reading the data"))
    if not needed:
        return table
    for some in slices(len(rows), len(table.names), 6_000):
        for row in range(some.start, some.stop):
            cells = enumerate(table.cells(row))
            rows[row] = "\t".join([respelled(cell, row, column) for column, cell in cells])
        yield Progress(N_("Reading the data"), some.stop, len(rows))

    likely = marks or {"," if semicolons and "," in doubtful else "."}
    for mark, (row, column) in doubtful.items():
        if not decimal and likely != {mark}:
            raise InputError(
                _(
                    "{place}: {text} may be in the thousands or have decimals. "
                    "Set “decimal” to point or comma.",
                    place=table.place(row, column),
                    text=quoted(table.cells(row)[column]),
                )
            )
    return replace(table, rows=tuple(rows))
