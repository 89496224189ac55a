"""Which of a table's columns are the inputs, and which are labels."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from perceptron.data.cells import is_word
from perceptron.data.table import Table, tidy
from perceptron.errors import InputError, quoted
from perceptron.i18n import _

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|idx|index|uuid)|no\.?|nr\.?|#\d*|№|(row|sample|case)([ _]?(no\.?|number))?"
    r"|rowid|unnamed: ?\d+|.*번호|순번|연번|학번|아이디)|.*[a-z]I[dD]"
)
_SAMPLE = 200
FEWEST_ROWS = 4  # In a shorter table, any column may well differ in every row.
_MOST_NAMED = 12


class Columns(NamedTuple):
    """Indices into the table."""

    inputs: tuple[int, ...]
    labels: tuple[int, ...]
    test: int | None = None  # The column that marks rows as held out.


def listing(names: Iterable[str]) -> str:
    """Names with commas between them, quoted where they need it."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()


def items_in(text: str) -> list[str]:
    """The inverse of `listing`."""
    return next(csv.reader([tidy(text)], skipinitialspace=True), [])


def columns_text(table: Table, columns: Sequence[int], most_named: int = _MOST_NAMED) -> str:
    """Some columns as the `columns` setting takes them: by name, or if many, as ranges."""
    if len(columns) <= most_named:
        return listing(table.names[i] for i in columns)
    items = []
    for _gap, pairs in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]):
        run = [column for _place, column in pairs]
        span = f"{run[0] + 1}-{run[-1] + 1}"
        is_plain = len(run) > 1 and span not in table.names
        items += [span] if is_plain else [table.names[i] for i in run]
    return listing(items)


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


def columns_called(table: Table, text: str, field: str = "columns") -> list[int]:
    """The columns in a list of names, numbers, and ranges such as 3-6."""
    found: list[int] = []
    for item in items_in(text):
        span = re.fullmatch(r"([0-9]{1,4}) ?[-–] ?([0-9]{1,4})", item.strip())
        if not span or item.strip() in table.names:
            found.append(column_called(table, item, field))
        elif 1 <= int(span[1]) <= int(span[2]) <= len(table.names):
            found += range(int(span[1]) - 1, int(span[2]))
        else:
            message = _(
                "{text} is not a range within 1-{n}.", text=quoted(item), n=len(table.names)
            )
            raise InputError(message, field)
    return list(dict.fromkeys(found))


def label_columns(table: Table, text: str | None) -> tuple[int, ...]:
    """The columns that `label` names: by default the last. One name may have a comma in it."""
    if not text:
        return (len(table.names) - 1,)
    with contextlib.suppress(InputError):
        return (column_called(table, text, "label"),)
    return tuple(columns_called(table, text, "label")) or (column_called(table, text, "label"),)


def label_text(table: Table, labels: Sequence[int]) -> str:
    """The inverse of `label_columns`."""
    return table.names[labels[0]] if len(labels) == 1 else columns_text(table, labels)


def label_to_repeat(table: Table, text: str) -> str:
    """A label as it must be given when its file is read again.

    With no header, the columns are named only once the label is known, so it goes by number.
    """
    if table.origin.header:
        return text
    return ",".join(str(column + 1) for column in label_columns(table, text))


def choose_columns(
    table: Table, label: str | None, inputs: str | None, test: str | None = None
) -> Columns:
    """The columns asked for. By default the last is the label, and the rest but ids are inputs."""
    labels = label_columns(table, label)
    marks = column_called(table, test, "test") if test else None
    if inputs:
        chosen = columns_called(table, inputs)
        if set(labels) & set(chosen):
            raise InputError(_("The label cannot be an input as well."), "columns")
    else:
        others = [i for i in range(len(table.names)) if i not in (*labels, marks)]
        ids = id_columns(table)
        chosen = [i for i in others if i not in ids] or others
    if not chosen:
        raise InputError(_("The data needs at least one input column and a label column."))
    return Columns(tuple(chosen), labels, marks)


def id_columns(table: Table) -> list[int]:
    """The columns that are named like an id, or have a different word in every row."""
    first = table.cells(0) if table.rows else [""] * len(table.names)
    likely = [
        i for i, name in enumerate(table.names) if _ID_NAME.fullmatch(name) or is_word(first[i])
    ]
    count = min(len(table.rows), _SAMPLE, 20_000 // max(len(table.names) - 1, 1))
    rows = [table.cells(row) for row in range(count if likely else 0)]
    cells = {i: [row[i] for row in rows] for i in likely}
    return [i for i in likely if is_named_id(table.names[i], cells[i]) or _are_names(cells[i])]


def is_named_id(name: str, cells: Sequence[str]) -> bool:
    """Whether a column is named like an id. A "refractive index" of 1.52 is a measurement."""
    if not _ID_NAME.fullmatch(name):
        return False
    cells = cells[:_SAMPLE]
    measured = any(re.fullmatch(r"[+-]?\d*\.\d*[1-9]\d*", cell) for cell in cells)
    return not measured and (name.casefold() == "id" or 2 * len(set(cells)) > len(cells))


def _are_names(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) >= FEWEST_ROWS and all(map(is_word, cells))
