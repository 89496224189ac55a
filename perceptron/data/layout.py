"""Finding the table in a sheet of cells: titles above it, its header, and its empty margins."""

from array import array
from collections import Counter
from collections.abc import Iterable

from perceptron.data.spelling import looks_numeric
from perceptron.data.table import Origin, Table, check_size, distinct, joined, plain_names
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, slices

_TOP = 20  # Titles and the header are looked for in this many lines.
_READING = Progress(N_("Reading the data"))


def laying_out(records: Iterable[tuple[int, list[str]]], header: str | None) -> Job[Table]:
    """The table in these numbered records. `header` is "yes", "no", or None to find out."""
    lines, rows, work, cells_read = array("i"), [], 0, 0
    for line, cells in records:
        if row := joined(cells).rstrip("\t"):
            lines.append(line)
            rows.append(row)
            cells_read += row.count("\t") - 2
        if (work := work + len(cells) + 12) > 2_000:
            # A label, an id and titles are not inputs, so this early check leaves room for them.
            check_size(len(rows) - _TOP, cells_read // max(len(rows), 1))
            work = 0
            yield _READING

    top = [row.split("\t") for row in rows[: 2 * _TOP]]
    check_size(1, max(map(len, top), default=0) - 3)
    first, heading = _find_header(top, header)
    if first >= len(rows):
        raise InputError(_("There are no rows of numbers in this data."))
    names = top[heading] if heading is not None else []
    width = max(len(names), _usual_width(top[first:]))
    skipped = tuple(lines[i] for i in range(first) if i != heading)
    rows, lines = rows[first:], lines[first:]
    if len(names) == width - 1 and all(row[0] == str(i) for i, row in enumerate(top[first:], 1)):
        names = ["", *names]  # R gives its row numbers no heading.

    empty = {i for i in range(width) if i >= len(names) or not names[i]}
    for some in slices(len(rows), width):
        for i in range(some.start, some.stop):
            cells = rows[i].split("\t")
            if len(cells) > width:
                message = _("Line {line} has {count} cells, but the table has {width} columns.")
                raise InputError(message.format(line=lines[i], count=len(cells), width=width))
            rows[i] += "\t" * (width - len(cells))
            empty -= {column for column in empty if column < len(cells) and cells[column]}
        yield _READING
    kept = [i for i in range(width) if i not in empty]
    for some in slices(len(rows) if empty else 0, width):
        split = [row.split("\t") for row in rows[some]]
        rows[some] = ["\t".join([cells[i] for i in kept]) for cells in split]
        yield _READING

    check_size(len(rows), len(kept) - 2)
    names += [""] * width
    titles = distinct(names[i] for i in kept) if heading is not None else plain_names(len(kept))
    return Table(titles, tuple(rows), Origin(lines, skipped, heading is not None))


def _usual_width(rows: list[list[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _find_header(top: list[list[str]], header: str | None) -> tuple[int, int | None]:
    """The index of the first row of data, and that of the header if there is one."""
    numeric = [row for row in top if any(map(looks_numeric, row))]
    width = _usual_width(numeric[len(numeric) // 2 :])
    body = [row for row in numeric[len(numeric) // 2 :] if len(row) == width]
    if not body:
        return len(top), None
    labels = {row[-1].casefold() for row in numeric if len(row) == width}
    starts_with_number = looks_numeric(next(filter(None, body[-1])))

    first = 0
    for i, row in enumerate(top[:_TOP]):
        is_words = not any(map(looks_numeric, row))
        is_note = not looks_numeric(next(filter(None, row))) and (
            row[0].startswith("# ")
            or row[0] == "#"
            or (starts_with_number and len(row) < width - 1)
        )
        if is_note or (is_words and not (len(row) == width and row[-1].casefold() in labels)):
            first = i + 1
        elif looks_numeric(next(filter(None, row))) or not (starts_with_number or len(row) < width):
            break
    if first and top[first - 1][0] == "#" and len(top[first - 1]) > width:
        del top[first - 1][0]  # NumPy writes its header as a comment.

    def filled(i: int) -> int:
        return len(set(filter(None, top[i])))

    used = sum(map(bool, body[-1]))
    headings = [i for i in range(first) if filled(i) >= max(2, (used + 1) // 2)]
    headings = [i for i in headings if width - 1 <= len(top[i]) <= width + (i == first - 1)]
    heading = max(reversed(headings), key=filled, default=None)
    if header == "no" and heading is not None:
        return heading, None
    if heading is None and header != "no" and (header or _counts_columns(top[first:])):
        return first + 1, first
    if heading is not None:
        top[heading][0] = top[heading][0].removeprefix("# ")
    return first, heading


def _counts_columns(rows: list[list[str]]) -> bool:
    """Whether the first row is 0, 1, 2, ..., as pandas heads columns that have no names."""
    cells = list(filter(None, rows[0])) if rows else []
    counts = len(cells) > 2 and cells == [str(i) for i in range(len(cells))]
    return counts and len({row[-1] for row in rows[1:]} - {cells[-1]}) > 1
