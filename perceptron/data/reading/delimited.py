"""Text with commas, tabs, semicolons, bars or spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from perceptron.data.reading.literals import Record
from perceptron.data.reading.spelling import is_value, looks_numeric
from perceptron.errors import InputError
from perceptron.i18n import _

SEPARATORS = ("\t", ";", "|", ",", " ")  # Commas and spaces also occur inside numbers.
COMMENT = "\N{REFERENCE MARK}"  # The first cell of a record that was a comment.

_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n|\Z)|\r\n?|\n")
_LONGEST_LINE = 120_000
_RULED = re.compile(r"\s*(?:```\w*|\|[-:| ]+|[-=+|_:*~ \t─-╿]*[-=_*~─═]{3}[-=+|_:*~ \t─-╿]*)\s*")
_COMMENT = re.compile(r" *(?:#+(?![,;\t|#]|N/A|VALUE!|DIV/0!|REF!|NAME\?)|%+(?=\s)|//)")
_BESIDE_A_WORD = re.compile(r"\S[,;|\t][^\W\d]|[^\W\d][,;|\t]\S")
_REMARK = re.compile(r"(?<=\d) +(?:#|%|//) [^\t,;\"]*?(?=[\r\n]|$)")


def _lines(text: str) -> Iterator[str]:
    for match in _LINE.finditer(text):
        if len(line := match[0]) > _LONGEST_LINE:
            raise InputError(_("A line is too long to be a row: the limit is 1,000 inputs."))
        if _RULED.fullmatch(line):
            yield "\n"
        else:
            yield _REMARK.sub("", line) if " #" in line or " %" in line or " //" in line else line


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    def prepared(line: str) -> str:
        if comment := _COMMENT.match(line):
            line = COMMENT + separator + line[comment.end() :].replace('"', "")
        if separator == " ":
            return line.replace("\t", " ").replace("\xa0", " ").strip() + "\n"
        return line

    reader = csv.reader(map(prepared, lines), delimiter=separator, skipinitialspace=True)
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


def _is_several_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(looks_numeric, parts)) and not looks_numeric(cell)


def separator_of(text: str) -> str:
    """The separator that cuts the first lines into equally many cells; if it can, numbers."""
    filled = (line[:2000] for line in _lines(text) if line.strip() and not _COMMENT.match(line))
    sample = list(islice(filled, 40))
    even, agreeing, numeric = {}, {}, {}
    for separator in SEPARATORS:
        # In `red,Type 1` the space is inside a cell.
        lines = [line for line in sample if separator != " " or not _BESIDE_A_WORD.search(line)]
        rows = [next(_records([line], separator))[1][:12] for line in lines]
        rows = [row for row in rows if len(row) > 1]
        if separator == "\t" and 2 * sum(any(map(_is_several_numbers, row)) for row in rows) > len(
            rows
        ):
            return " "  # Spaces mixed with tabs.
        even[separator] = max(Counter(map(len, rows)).values(), default=0)
        rows = [row for row in rows if any(map(is_value, row))]
        agreeing[separator] = max(Counter(map(len, rows)).values(), default=0)
        numeric[separator] = sum(sum(map(is_value, row)) / len(row) for row in rows)
    if 2 * max(agreeing.values()) <= max(even.values()):  # The rows are of words.
        return next(each for each in SEPARATORS if even[each] >= 0.6 * max(even.values()))
    likely = [each for each in SEPARATORS if agreeing[each] >= 0.6 * max(agreeing.values())]
    if likely == ["\t", " "] and agreeing[" "] > agreeing["\t"]:
        return " "
    return max(likely, key=numeric.__getitem__) if likely[0] == "," else likely[0]


def records(text: str, separator: str) -> Iterator[Record]:
    """Each record's line number and cells."""
    return _records(_lines(text), separator)
