"""Text with commas, tabs, semicolons or spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from perceptron.data.spelling import looks_numeric
from perceptron.errors import InputError
from perceptron.i18n import _

SEPARATORS = ("\t", ";", "|", ",", " ")  # Commas and spaces also occur inside numbers.
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n|\Z)|\r\n?|\n")
_LONGEST_LINE = 120_000
_RULED = re.compile(r"\s*(?:```\w*|\|[-:| ]+)\s*")  # Markdown's fences and table rules.


def _lines(text: str) -> Iterator[str]:
    for match in _LINE.finditer(text):
        if len(line := match[0]) > _LONGEST_LINE:
            raise InputError(_("A line is too long to be a row: the limit is 1,000 inputs."))
        yield "\n" if _RULED.fullmatch(line) else line


def _records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            # A quoted cell may have a line break, but not whole rows that it has swallowed.
            if reader.line_num > first and any(_has_rows(cell, separator) for cell in cells):
                raise csv.Error
            yield first, cells
            first = reader.line_num + 1
    except csv.Error:
        raise InputError(_("Line {line}: a quotation mark is never closed.", line=first)) from None


def _has_rows(cell: str, separator: str) -> bool:
    later = [line.split(separator) for line in cell.splitlines()[1:]]
    return any(len(cells) > 1 and any(map(looks_numeric, cells)) for cells in later)


def separator_of(text: str) -> str:
    """The separator that cuts the first lines into equally many cells, with numbers among them."""
    sample = list(islice((line[:2000] for line in _lines(text) if line.strip()), 40))
    agreeing, numeric = {}, {}
    for separator in SEPARATORS:
        rows = [next(_records([line], separator))[1][:12] for line in sample]
        rows = [row for row in rows if len(row) > 1 and any(map(looks_numeric, row))]
        agreeing[separator] = max(Counter(map(len, rows)).values(), default=0)
        numeric[separator] = sum(sum(map(looks_numeric, row)) / len(row) for row in rows)
    likely = [each for each in SEPARATORS if agreeing[each] >= 0.6 * max(agreeing.values())]
    if not any(agreeing.values()):
        return max(SEPARATORS[:-1], key="".join(sample).count)
    return max(likely, key=numeric.__getitem__) if likely[0] == "," else likely[0]


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's line number and cells."""
    return _records(_lines(text), separator)
