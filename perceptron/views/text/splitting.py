"""Cutting a table that is too wide for paper into parts, which go one under another."""

import math
from collections.abc import Sequence

WIDEST_COLUMN = 150  # Points. A wider cell goes on over several lines.
_PADDING = 12
_WIDTHS = dict.fromkeys("0123456789/", 5.0) | dict.fromkeys(".,[] ", 3.4)
_WIDTHS |= dict.fromkeys("abcdefghijklnopqrstuvxyz₀₁₂₃₄₅₆₇₈₉", 5.6) | dict.fromkeys("-−+mw", 8.4)


def width_of(text: str) -> float:
    """The most points that some text takes in 10-point type. An exponent may be written out."""
    return sum(_WIDTHS.get(c, 10.4) for c in text) + 18 * ("e-" in text or "e+" in text)


def column_widths(rows: Sequence[Sequence[str]]) -> list[float]:
    """That of each column's widest cell."""
    return [max(map(width_of, set(column))) for column in zip(*rows)]


def _filled(widths: Sequence[float], room: float) -> list[list[int]]:
    parts, left = [[0]], room - widths[0]
    for column in range(1, len(widths)):
        if widths[column] > left and len(parts[-1]) > 1:
            parts.append([0])
            left = room - widths[0]
        parts[-1].append(column)
        left -= widths[column]
    return parts


def parts_that_fit(widths: Sequence[float], room: float) -> list[list[int]]:
    """The columns of each part: as few parts as fit, and about even. Each has the first column.

    >>> parts_that_fit([8, 38, 38, 38, 38], 200)
    [[0, 1, 2], [0, 3, 4]]
    """
    padded = [min(each, WIDEST_COLUMN) + _PADDING for each in widths]
    fewest = len(_filled(padded, room))
    for narrower in range(math.ceil(sum(padded) / fewest), math.ceil(room), 5):
        if len(parts := _filled(padded, narrower)) == fewest:
            return parts
    return _filled(padded, room)
