"""A table as aligned text, CSV or Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice

from perceptron.core.numbers import NUMERAL
from perceptron.explaining import ClassName

Cells = list[str]

_DECIMALS = re.compile(r"(?:-?[0-9.]++,)*+")


def as_text(names: Cells, lines: Iterable[Cells]) -> Iterator[str]:
    """Lines with the columns aligned."""
    rows = chain([names], lines)
    first = list(islice(rows, 500))
    widths = [max(map(len, column)) for column in zip(*first, strict=True)]
    for row in chain(first, rows):
        yield "  ".join(map(str.rjust, row, widths)) + "\n"


def _for_spreadsheet(cell: str) -> str:
    """A spreadsheet would take 1/3 for a date, and run text that starts with = as a formula."""
    if isinstance(cell, ClassName) and "/" in cell:
        return _as_spreadsheet_text(cell)
    if re.fullmatch(r"-?\d+/[1-9]\d*", cell):
        return repr(float(Fraction(cell)))
    return cell if NUMERAL.fullmatch(cell) else _as_spreadsheet_text(cell)


def _as_spreadsheet_text(text: str) -> str:
    return re.sub(r"(^|;) *(?=[-+=@]|\d+[-/]\d)", r"\1'", text)


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()


def as_csv(names: Cells, lines: Iterable[Cells]) -> Iterator[str]:
    """Lines of CSV. Excel needs a byte-order mark to read anything but ASCII."""
    heading = _csv_line(map(_as_spreadsheet_text, names))
    yield heading if heading.isascii() else "\ufeff" + heading
    for row in lines:
        line = ",".join(row) + ","
        is_plain = _DECIMALS.fullmatch(line) and line.count(",") == len(row)
        yield line[:-1] + "\n" if is_plain else _csv_line(map(_for_spreadsheet, row))


def csv_of_texts(rows: Iterable[Cells]) -> str:
    """A CSV whose cells are people's own text, such as names. None is worked out as a formula."""
    text = "".join(_csv_line(map(_as_spreadsheet_text, row)) for row in rows)
    return text if text.isascii() else "\ufeff" + text


def as_markdown(names: Cells, lines: Iterable[Cells]) -> Iterator[str]:
    """Lines of a Markdown table."""

    def line(cells: Cells) -> str:
        marks = re.compile(r"[\\`*_\[\]<>|&~$!:]")
        return f"| {' | '.join(marks.sub(lambda c: f'&#{ord(c[0])};', cell) for cell in cells)} |\n"

    yield line(names)
    yield f"| {' | '.join(['---:'] * len(names))} |\n"
    yield from map(line, lines)
