"""From text to a table. It is read as a table first, and in a rarer form only if that fails."""

import re
from dataclasses import replace
from itertools import islice

from perceptron.data.reading.delimited import records, separator_of
from perceptron.data.reading.layout import TOP, lay_out
from perceptron.data.reading.literals import (
    ARROW,
    literal_records,
    outputs_after_arrow,
    with_bits_parted,
)
from perceptron.data.reading.spelling import respell
from perceptron.data.table import Table
from perceptron.errors import InputError
from perceptron.jobs import Job

# What is left in a cell when a list, a LaTeX table or a row with an arrow is cut up as a table.
_LEFT_OVER = re.compile(rf"^[\[({{]|^[^\[({{]*[\])}}]|\\\\|^&$|^(?:{ARROW.pattern})$")


def read_text(text: str, header: str | None, decimal: str | None) -> Job[Table]:
    """The table in a text file, or in pasted text."""
    text = with_bits_parted(text)
    rarer = literal_records(text)  # Nothing is read yet.
    if rarer and not (yield from _starts_as_a_table(text, header)):
        table = yield from lay_out(rarer, header)
        table = replace(table, origin=replace(table.origin, outputs=outputs_after_arrow(text)))
        return (yield from respell(table, decimal, semicolons=False))
    separator = separator_of(text)
    table = yield from lay_out(records(text, separator), header)
    return (yield from respell(table, decimal, semicolons=separator == ";"))


def _starts_as_a_table(text: str, header: str | None) -> Job[bool]:
    """Whether a separator cuts the first lines into rows, with no other notation left in them."""
    try:
        top = list(islice(records(text, separator_of(text)), TOP))
        table = yield from lay_out(top, header)
    except InputError:
        return False
    written = "".join("".join(cells) for _line, cells in top)
    if written.count("[") > written.count("]"):  # A long matrix closes further down.
        return False
    rows = [row.split("\t") for row in table.rows]
    if any(_LEFT_OVER.search(cell) for cells in rows for cell in cells):
        return False
    with_arrows = {i for cells in rows for i, cell in enumerate(cells) if ARROW.search(cell)}
    # An arrow is part of a cell only if the header has one plain name for that cell.
    is_named = table.origin.header and any(cells[-1] for cells in rows)
    return all(is_named and not ARROW.search(table.names[i]) for i in with_arrows)
