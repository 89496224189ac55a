"""Making a table's edits again, on another reading of the same file."""

from dataclasses import replace

from perceptron.data.table import Table
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices


def with_edits(fresh: Table, as_read: Table, edited: Table) -> Job[Table | None]:
    """The fresh table, with the edits that turned `as_read` into `edited`.

    A row is known by its line in the file. None if the tables do not match up in that way.
    """
    tables = fresh, as_read, edited
    have_lines = all(each.origin.lines or not each.rows for each in tables)
    is_alike = len({(len(each.names), each.origin.sheet) for each in tables}) == 1
    if not (have_lines and is_alike):
        return None
    before, after = (dict(zip(each.origin.lines, each.rows)) for each in (as_read, edited))
    if len(before) < len(as_read.rows):  # Several rows share a line.
        return None
    if any(
        after.get(line, before[line]) != before[line] for line in before.keys() - fresh.origin.lines
    ):
        return None  # An edited row is now the header, or a title.
    rows, lines = [], []
    for some in slices(len(fresh.rows), 1, 5_000):
        for line, row in zip(fresh.origin.lines[some], fresh.rows[some]):
            if line in before and line not in after:  # It was deleted.
                continue
            if before.get(line) != after.get(line):
                cells = zip(*(each.split("\t") for each in (row, before[line], after[line])))
                row = "\t".join(cell if old == new else new for cell, old, new in cells)
            rows.append(row)
            lines.append(line)
        yield Progress(N_("Reading the data"), some.stop, len(fresh.rows))
    added = [row for line, row in zip(edited.origin.lines, edited.rows) if not line]
    origin = replace(fresh.origin, lines=lines + [0] * len(added))
    return Table(fresh.names, (*rows, *added), origin)
