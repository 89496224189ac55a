"""Which of a table's columns are the inputs, and which is the label."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from perceptron.data.classes import class_key
from perceptron.data.table import Table, tidy
from perceptron.errors import InputError, quoted
from perceptron.i18n import _

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|idx|index|uuid)|no\.?|nr\.?|#\d*|№|(row|sample|case)([ _]?(no\.?|number))?"
    r"|rowid|unnamed: ?\d+|.*번호|순번|연번|학번|아이디)|.*[a-z]I[dD]"
)
_SAMPLE = 200


class Columns(NamedTuple):
    """Indices into the table."""

    inputs: tuple[int, ...]
    label: int
    ids: tuple[int, ...] = ()  # Left out because they seem only to number the rows.
    counters: tuple[int, ...] = ()  # Used, though they run 1, 2, 3, ...


def listing(names: Iterable[str]) -> str:
    """Column names as the `columns` setting takes them."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()


def column_called(table: Table, name: str, field: str) -> int:
    """The column with this name or, failing that, this number."""
    name = tidy(name)
    if name in table.names:
        return table.names.index(name)
    for index, each in enumerate(table.names):
        if each.casefold() == name.casefold():
            return index
    if re.fullmatch("[0-9]{1,4}", name) and 1 <= int(name) <= len(table.names):
        return int(name) - 1
    raise InputError(_("There is no column called {name}.", name=quoted(name)), field)


def choose_columns(table: Table, label: str | None, inputs: str | None) -> Columns:
    """The columns asked for; by default the last is the label and the rest, but ids, are inputs."""
    target = column_called(table, label, "label") if label else len(table.names) - 1
    others = [i for i in range(len(table.names)) if i != target]
    if inputs:
        names = next(csv.reader([tidy(inputs)], skipinitialspace=True), [])
        chosen = tuple(dict.fromkeys(column_called(table, name, "columns") for name in names))
        if target in chosen:
            raise InputError(_("The label cannot be an input as well."), "columns")
        others = list(chosen)
    if not others:
        raise InputError(_("The data needs at least one input column and a label column."))
    if inputs:
        return Columns(tuple(others), target)

    rows = [table.cells(row) for row in range(min(len(table.rows), _SAMPLE, 20_000 // len(others)))]
    ids: list[int] = []
    counters: list[int] = []
    for i in others:
        cells = [row[i] for row in rows]
        counts = _counts(cells)
        # In a few rows of homework, an input may well run 1, 2, 3, 4.
        nameless = not table.origin.header and i == others[0] and len(cells) >= 4
        if _ID_NAME.fullmatch(table.names[i]) and _mostly_distinct(table.names[i], cells):
            ids.append(i)
        elif counts:
            (ids if nameless or len(cells) >= 10 else counters).append(i)
    if len(ids) == len(others):
        ids, counters = [], ids
    return Columns(tuple(i for i in others if i not in ids), target, tuple(ids), tuple(counters))


def _counts(cells: list[str]) -> bool:
    """Whether the cells run 0, 1, 2, ... or 1, 2, 3, ..."""
    first = class_key(cells[0]) if len(cells) > 2 else None
    if first not in ("0", "1"):
        return False
    return all(class_key(cell) == str(i) for i, cell in enumerate(cells, int(first)))


def _mostly_distinct(name: str, cells: list[str]) -> bool:
    """Whether cells can identify rows. A "refractive index" of 1.52 is a measurement."""
    measured = any(re.fullmatch(r"[+-]?\d*\.\d*[1-9]\d*", cell) for cell in cells)
    return not measured and (name.casefold() == "id" or 2 * len(set(cells)) > len(cells))
