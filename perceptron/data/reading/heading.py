"""Where the rows of a sheet begin, and which of the lines above them names the columns."""

import re
from collections import Counter
from typing import NamedTuple

from perceptron.data.cells import is_missing
from perceptron.data.reading.spelling import is_value, looks_numeric

LABEL_NAMES = {"label", "class", "target"}

Cells = list[str]


class Top(NamedTuple):
    """What is at the top of a sheet."""

    first: int  # The index of the first row of data.
    heading: int | None = None
    unsure: bool = False  # Whether the header might be a row with a mistake in it.


def usual_width(rows: list[Cells]) -> int:
    """How many cells most rows have."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def find_top(top: list[Cells], padded: list[int], header: str | None) -> Top:
    """Looks at the first lines. `padded` has their widths with empty cells at the end counted."""
    if width := _width_of_words(top):
        return _top_of_words(top, width, header)
    valued = [row for row in top if any(map(is_value, row))]
    width = usual_width(valued[len(valued) // 2 :])
    body = [row for row in valued[len(valued) // 2 :] if len(row) == width]
    if not body:
        return Top(len(top))
    numeric = [i for i in range(width) if 2 * sum(is_value(row[i]) for row in body) >= len(body)]
    labels = {row[-1].casefold() for row in valued if len(row) == width}

    def is_row(cells: Cells) -> bool:
        if len(cells) < width - 1:  # A title, or a row that has lost some cells.
            return looks_numeric(next(filter(None, cells))) or (
                0 not in numeric and any(map(looks_numeric, cells[2:]))
            )
        if len(cells) == width and cells[-1].casefold() in labels and not is_value(cells[-1]):
            return any(map(is_value, cells)) or all(is_missing(cells[i]) for i in numeric)
        tested = [i for i in numeric if i < len(cells)]
        values = sum(looks_numeric(cells[i]) for i in tested)
        if len(cells) != width and values and not looks_numeric(next(filter(None, cells))):
            return 2 * values > len(tested)  # A title may have a number in it.
        return (
            values > 0 or 2 * _recurring(cells, [row for row in body if row is not cells]) > width
        )

    first = next((i for i, row in enumerate(top) if is_row(row)), len(top))
    heading = _fullest(top[:first], width, sum(map(bool, body[-1])))
    if header == "no":
        return Top(first if heading is None else heading)
    if heading is not None or first == len(top):
        return Top(first, heading)
    if header == "yes":  # A line of names may have blanks in it.
        is_above = first > 0 and padded[first - 1] >= width
        return Top(first, first - 1) if is_above else Top(first + 1, first)
    return _header_with_numbers(top, first, numeric)


def _width_of_words(top: list[Cells]) -> int:
    """The table's width, if its rows are of words and have no numbers to be known by; else 0."""
    later = [row for row in top[len(top) // 2 :] if len(row) > 1]
    width = usual_width(later)
    in_words = [row for row in later if len(row) == width and not any(map(looks_numeric, row))]
    return width if 2 * len(in_words) > len(later) else 0


def _top_of_words(top: list[Cells], width: int, header: str | None) -> Top:
    """A row's words come up again in their columns, and a header's names do not."""
    first = next(i for i, row in enumerate(top) if len(row) >= max(2, width - 1))
    if len(top[first]) < width and not _recurring(top[first + 1], top[first + 2 :]):
        first += 1  # The short line was a title.
    cells, below = top[first], top[first + 1 :]
    recurring = _recurring(cells, below)
    if header == "no" or (header is None and 2 * recurring > width):
        return Top(first)
    is_named = cells[-1].casefold() in LABEL_NAMES
    is_plain = is_named or (not recurring and len(below) >= 4)
    return Top(first + 1, first, unsure=header is None and not is_plain)


def _recurring(cells: Cells, below: list[Cells]) -> int:
    """How many of a line's cells are also further down their column."""
    seen = {(i, cell.casefold()) for row in below for i, cell in enumerate(row) if cell}
    return sum((i, cell.casefold()) in seen for i, cell in enumerate(cells))


def _fullest(above: list[Cells], width: int, used: int) -> int | None:
    """The line with the most names, of those that are about as wide as the table."""

    def names(i: int) -> int:
        return len(set(filter(None, above[i])))

    fitting = [
        i
        for i, row in enumerate(above)
        if names(i) >= max(2, (used + 1) // 2)
        and width - 1 <= len(row) <= width + (i == len(above) - 1)
    ]
    return max(reversed(fitting), key=names, default=None)


def _header_with_numbers(top: list[Cells], first: int, numeric: list[int]) -> Top:
    """The first row may still be a header, such as `0,1,target` or `2019,2020,passed`."""
    cells, below = top[first], top[first + 1 :]
    last, labels = cells[-1], {row[-1].casefold() for row in below}
    if not below or last.casefold() in labels or is_missing(last):
        return Top(first)
    filled = list(filter(None, cells))
    numbered = filled if looks_numeric(last) else filled[:-1]
    counts = len(filled) > 2 and numbered == [str(i) for i in range(len(numbered))]
    if (counts and len(labels) > 1) or last.casefold() in {*LABEL_NAMES, "y"}:
        return Top(first + 1, first)  # Pandas numbers columns that have no names.
    is_word_over_numbers = len(cells) - 1 in numeric and not is_value(last)
    are_years = len(numbered) > 0 and all(re.fullmatch(r"(19|20)\d\d", each) for each in numbered)
    if is_word_over_numbers or (are_years and not looks_numeric(last) and len(labels) > 1):
        return Top(first + 1, first, unsure=True)
    return Top(first)


def has_row_names(rows: list[Cells]) -> bool:
    """Whether the first cells name the rows, as R and a printed data frame have them."""
    names = [row[0] for row in rows]
    if len(set(names)) < len(names) or any(looks_numeric(n) and not n.isdecimal() for n in names):
        return False
    numbers = [int(name) for name in names if name.isdecimal()]
    return usual_width(rows) > 3 or numbers == sorted(numbers)
