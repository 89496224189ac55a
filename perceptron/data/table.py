"""Data as the user sees it: named columns of text, before any choice of inputs or classes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from perceptron.errors import InputError, Problem
from perceptron.i18n import _

MOST_ROWS = 100_000
MOST_INPUTS = 1_000
MOST_CELLS = 2_000_000
MOST_BYTES = 30_000_000

_INVISIBLE = re.compile("[\0\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_CONTROL = re.compile("[\x01-\x1f\x7f-\x9f]")


def check_size(rows: int, inputs: int) -> None:
    """Refuse data past a limit, naming the limit."""
    if rows > MOST_ROWS:
        raise InputError(_("The data has more than 100,000 rows, which is the limit."))
    if inputs > MOST_INPUTS:
        raise InputError(_("The data has more than 1,000 inputs, which is the limit."))
    if rows * inputs > MOST_CELLS:
        raise InputError(_("The data has more than 2 million input cells, which is the limit."))


def check_bytes(size: int) -> None:
    """Refuse a file past the limit."""
    if size > MOST_BYTES:
        raise InputError(_("The file is larger than 30 MB, which is the limit."))


def tidy(cell: str) -> str:
    """A cell on one line, with single spaces and nothing invisible."""
    visible = _CONTROL.sub(" ", _INVISIBLE.sub("", cell))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def joined(cells: Sequence[str]) -> str:
    """A row as one string with tabs between its cells, which takes far less memory than a list."""
    together = "".join(cells)
    already_tidy = together.isascii() and together.isprintable() and "  " not in together
    return "\t".join(map(str.strip if already_tidy else tidy, cells))


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Column names with blanks filled in and repeats numbered."""
    found: dict[str, None] = {}
    for position, name in enumerate(map(tidy, names), 1):
        name = name or f"#{position}"
        while name in found:
            name = f"{name} ({position})"
        found[name] = None
    return tuple(found)


def plain_names(width: int) -> tuple[str, ...]:
    """Names for columns that have none."""
    return (*(f"x{i}" for i in range(1, width)), "y")


@dataclass(frozen=True)
class Origin:
    """What was found on the way in from a file."""

    lines: Sequence[int] = ()  # Each row's line in the file; 0 for a row that was added.
    skipped: tuple[int, ...] = ()  # Lines that were taken for titles or comments.
    header: bool = True
    encoding: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()  # A workbook's cells that were taken for notes.
    outputs: int = 1  # How many numbers follow the arrow, in rows that have one.
    questions: tuple[Problem, ...] = ()  # The table is the likeliest reading, but not the only one.


@dataclass(frozen=True)
class Table:
    """Rows of equal width, each made by `joined`. An edit returns a new table."""

    names: tuple[str, ...]
    rows: Sequence[str] = field(repr=False)
    origin: Origin = field(default=Origin(), compare=False, repr=False)

    @classmethod
    def of(cls, names: Iterable[str], rows: Iterable[Sequence[str]]) -> "Table":
        """A table from its cells."""
        header, lines = distinct(names), []
        for number, cells in enumerate(rows, 1):
            check_size(number, len(header) - 2)
            if len(cells) != len(header):
                raise InputError(
                    _(
                        "Row {row} has {count} cells, but the table has {width} columns.",
                        row=number,
                        count=len(cells),
                        width=len(header),
                    )
                )
            lines.append(joined(cells))
        return cls(header, tuple(lines))

    def cells(self, row: int) -> list[str]:
        """One row's cells."""
        return self.rows[row].split("\t")

    def column(self, column: int, rows: slice) -> list[str]:
        """One column's cells in some rows."""
        from_end = len(self.names) - column
        if from_end <= column:
            return [row.rsplit("\t", from_end)[-from_end] for row in self.rows[rows]]
        return [row.split("\t", column + 1)[column] for row in self.rows[rows]]

    def place(self, row: int, column: int) -> str:
        """Where a cell is. A row's number is its place in the table, here and everywhere."""
        where = {"row": row + 1, "column": column + 1, "name": self.names[column][:40]}
        line = self.origin.lines[row] if row < len(self.origin.lines) else 0
        if line and line != row + 1:
            return _("Row {row} (line {line}), column {column} ({name})", line=line, **where)
        return _("Row {row}, column {column} ({name})", **where)

    def with_row(self, row: int, cells: Sequence[str] | None) -> "Table":
        """The table with a row replaced, added after the last, or (given None) deleted."""
        if cells is not None:
            return self.with_rows(row, [cells])
        rows, lines = list(self.rows), list(self.origin.lines)
        del rows[row : row + 1], lines[row : row + 1]
        return Table(self.names, tuple(rows), replace(self.origin, lines=lines))

    def with_rows(self, first: int, block: Sequence[Sequence[str]]) -> "Table":
        """The table with some rows replaced. Any that go past its end are added."""
        rows, lines = list(self.rows), list(self.origin.lines)
        rows[first : first + len(block)] = map(joined, block)
        lines += [0] * (len(rows) - len(lines)) if lines else []
        return Table(self.names, tuple(rows), replace(self.origin, lines=lines))

    def asking(self, questions: Sequence[Problem]) -> "Table":
        """The table with more that is left open about it."""
        origin = replace(self.origin, questions=(*questions, *self.origin.questions))
        return replace(self, origin=origin)
