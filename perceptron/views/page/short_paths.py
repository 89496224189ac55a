"""A figure's straight paths in fewer characters. Every corner stays where it was.

>>> short_paths(Markup('<path d="M100.00 50.00L100.50 50.00L98.00 48.75Z"></path>'))
'<path d="M100 50h.5l-2.5-1.25Z"></path>'
"""

import re
from itertools import pairwise

from perceptron.views.markup import Markup

_PATH = re.compile(r'(?<=<path d=")[^"]*')
_CORNER = r"-?\d+\.\d\d -?\d+\.\d\d"  # As `lines` in drawing.py writes it.
_LINE = re.compile(rf"M{_CORNER}(?:L{_CORNER})+")


def short_paths(svg: Markup) -> Markup:
    """The same drawing. Its text is left alone, even if that looks like a path."""
    return Markup(_PATH.sub(lambda path: _LINE.sub(_short_line, path[0]), svg))


def _short_line(line: re.Match[str]) -> str:
    """The first corner, and then how far each is from the one before."""
    hundredths = [int(each) for each in re.findall(r"-?\d+", line[0].replace(".", ""))]
    corners = list(zip(hundredths[::2], hundredths[1::2]))
    written = "M" + _numbers(*corners[0])
    for (x, y), (next_x, next_y) in pairwise(corners):
        if next_y == y:
            written += "h" + _numbers(next_x - x)
        elif next_x == x:
            written += "v" + _numbers(next_y - y)
        else:
            written += "l" + _numbers(next_x - x, next_y - y)
    return written


def _numbers(*hundredths: int) -> str:
    """SVG needs no 0 before a point, and no space before a minus."""
    text = " ".join(f"{each / 100:.15g}" for each in hundredths)
    return re.sub(r"\b0\.", ".", text).replace(" -", "-")
