"""Data as the user sees it: named columns of text, before any choice of inputs or classes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from perceptron.errors import InputError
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

    lines: Sequence[int] = ()  # Each row's line in the file.
    skipped: tuple[int, ...] = ()  # Lines above the data that were taken for titles.
    header: bool = True
    sheet: str = ""
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    """Rows of equal width, each made by `joined`. An edit returns a new table."""

    names: tuple[str, ...]
    rows: tuple[str, ...] = field(repr=False)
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

    def place(self, row: int, column: int) -> str:
        """Where a cell is, in the user's terms."""
        where = {"column": column + 1, "name": self.names[column][:40]}
        if self.origin.lines:
            return _("Line {line}, column {column} ({name})", line=self.origin.lines[row], **where)
        return _("Row {row}, column {column} ({name})", row=row + 1, **where)

    def with_row(self, row: int, cells: Sequence[str] | None) -> "Table":
        """The table with a row replaced, added after the last, or (given None) deleted."""
        new = () if cells is None else (joined(cells),)
        return replace(self, rows=self.rows[:row] + new + self.rows[row + 1 :], origin=Origin())
