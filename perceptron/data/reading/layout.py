"""Finding the table in a sheet of cells: titles above it, its header, and its empty margins."""

from array import array
from collections.abc import Iterable

from perceptron.data.reading.delimited import COMMENT
from perceptron.data.reading.heading import find_top, has_row_names, usual_width
from perceptron.data.reading.literals import Record
from perceptron.data.reading.spelling import looks_numeric
from perceptron.data.table import Origin, Table, check_size, distinct, joined, plain_names
from perceptron.errors import Answer, InputError, Problem, quoted, some
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, slices

TOP = 60  # Titles and the header are looked for in this many lines.
_READING = Progress(N_("Reading the data"))


class _Sheet:
    """The lines that have anything in them, each as one string."""

    def __init__(self) -> None:
        self.lines, self.widths = array("i"), array("i")
        self.rows: list[str] = []
        self.comments: dict[int, list[str]] = {}  # By line.

    def fill(self, records: Iterable[Record]) -> Job[None]:
        work = cells_read = 0
        for line, cells in records:
            if cells and cells[0] == COMMENT:
                self.comments[line] = cells[1:] if len(self.rows) < TOP else []
            elif row := joined(cells).rstrip("\t"):
                self.lines.append(line)
                self.widths.append(len(cells))
                self.rows.append(row)
                cells_read += row.count("\t") - 2
            work += len(cells) + 12
            if work > 2_000:
                # A label, an id and titles are not inputs, so this early check leaves them room.
                check_size(len(self.rows) - TOP, cells_read // max(len(self.rows), 1))
                work = 0
                yield _READING

    def comment_names(self, line: int, width: int) -> list[str]:
        """Names in the comment above a line, which is how NumPy writes a header."""
        cells = joined(self.comments.get(line - 1, [])).rstrip("\t").split("\t")
        are_names = not any(looks_numeric(cell) or cell.endswith(":") for cell in cells)
        return cells if len(cells) == width > 1 and are_names else []


def lay_out(records: Iterable[Record], header: str | None) -> Job[Table]:
    """The table in these numbered records. `header` is "yes", "no", or None to find out."""
    sheet = _Sheet()
    yield from sheet.fill(records)
    top = [row.split("\t", 1010) for row in sheet.rows[:TOP]]
    check_size(1, max(map(len, top), default=0) - 3)
    if top and all(len(cells) == 1 for cells in top) and max(sheet.widths) == 1:
        raise InputError(_("The data needs at least one input column and a label column."))
    width = usual_width(top)
    commented = sheet.comment_names(sheet.lines[0], width) if top and header != "no" else []
    first, heading, unsure = find_top(top, list(sheet.widths[:TOP]), None if commented else header)
    if first >= len(sheet.rows):
        raise InputError(_("There are no rows of numbers in this data."))

    width = usual_width(top[first:])
    names = commented if heading is None else top[heading]
    is_short = heading is not None and sheet.widths[heading] == len(names) == width - 1
    if is_short and has_row_names(top[first:]):
        names = ["", *names]
    skipped = sorted([*sheet.comments, *(sheet.lines[i] for i in range(first) if i != heading)])
    if names and heading is None:
        skipped.remove(sheet.lines[0] - 1)
    rows, lines = sheet.rows[first:], sheet.lines[first:]
    width = max(len(names), width)
    titles = [*names, *[""] * (width - len(names))]
    kept = yield from _square_off(rows, lines, titles)
    check_size(len(rows), len(kept) - 2)

    titles = [titles[i] for i in kept]
    if names and not titles[-1] and "y" not in titles:
        titles[-1] = "y"
    origin = Origin(lines, tuple(skipped), header=bool(names))
    table = Table(distinct(titles) if names else plain_names(len(kept)), tuple(rows), origin)
    return table.asking([_is_it_a_header(names)] if unsure and not header else [])


def _square_off(rows: list[str], lines: "array[int]", names: list[str]) -> Job[list[int]]:
    """Pad short rows and take out empty columns that have no name. Returns the columns kept."""
    width, too_long = len(names), []
    empty = {i for i in range(width) if not names[i]}
    for some_rows in slices(len(rows), width):
        for i in range(some_rows.start, some_rows.stop):
            count = rows[i].count("\t") + 1
            if count > width:
                too_long.append((lines[i], count))
            rows[i] += "\t" * (width - count)
            if empty:
                cells = rows[i].split("\t")
                empty -= {column for column in empty if cells[column]}
        yield _READING
    if too_long:
        line, count = too_long[0]
        message = _("Line {line} has {count} cells, but the table has {width} columns.")
        message = message.format(line=line, count=count, width=width)
        if others := [line for line, _count in too_long[1:]]:
            message += " " + _("These lines are too long as well: {lines}.", lines=some(others, 20))
        raise InputError(message)
    kept = [i for i in range(width) if i not in empty]
    for some_rows in slices(len(rows) if empty else 0, width):
        split = [row.split("\t") for row in rows[some_rows]]
        rows[some_rows] = ["\t".join([cells[i] for i in kept]) for cells in split]
        yield _READING
    return kept


def _is_it_a_header(cells: list[str]) -> Problem:
    question = _("Is the first line, {text}, a header or a row?", text=quoted(", ".join(cells)))
    answers = [Answer(_("A header"), {"header": "yes"}), Answer(_("A row"), {"header": "no"})]
    return Problem(question, "header", answers)
