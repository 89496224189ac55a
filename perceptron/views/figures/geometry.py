"""Where things go on a plot: its frame, its ticks, and the shapes of regions within it."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Polygon: TypeAlias = list[Point]

SIDE = 346  # The plotting area is a square of this many SVG units.
SQUARE: Polygon = [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)]
_MOST_STRETCH = 10  # Past this ratio of ranges, equal scales would flatten the data to a line.
_FAR = 1000  # Times the size of the view.
CELLS = 30  # Along each side of the grid on which curves are found.


@cache
def grid_of(cells: int) -> list[Point]:
    """The corners of the cells of a grid over the square, row by row from the top."""
    return [
        (SIDE * i / cells, SIDE * j / cells) for j in range(cells + 1) for i in range(cells + 1)
    ]


class Frame(NamedTuple):
    """The part of the plane that is in view."""

    left: float
    bottom: float
    width: float
    height: float

    @classmethod
    def around(cls, across: Sequence[float], up: Sequence[float]) -> "Frame":
        """A frame with room around some points, and equal scales if the data allows."""
        if not len(across):
            return cls(-3, -3, 6, 6)
        ends = [(min(values), max(values)) for values in (across, up)]
        spans = [high - low for low, high in ends]
        middle = [(low + high) / 2 for low, high in ends]
        if max(spans) <= _MOST_STRETCH * min(spans) or not min(spans):
            spans = [max(spans) or 1.0] * 2
        room = 1.8 if len(across) <= 8 else 1.2
        width, height = (max(s, abs(m) * 1e-9) * room for s, m in zip(spans, middle, strict=True))
        return cls(middle[0] - width / 2, middle[1] - height / 2, width, height)

    def place(self, x: float, y: float) -> Point:
        """A point of the data in SVG units. One that is far out of view is kept within reach."""
        across, down = (x - self.left) / self.width, 1 - (y - self.bottom) / self.height
        return SIDE * min(max(across, -_FAR), _FAR), SIDE * min(max(down, -_FAR), _FAR)

    def path(self, points: Sequence[Point]) -> list[list[Point]]:
        """The stretches of a line through some points that are near the view, in SVG units."""
        stretches: list[list[Point]] = []
        for start, end in pairwise(points):
            if part := self._near_part(start, end):
                first, last = (self.place(*each) for each in part)
                if not stretches or stretches[-1][-1] != first:
                    stretches.append([first])
                stretches[-1].append(last)
        return stretches

    def _near_part(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """A straight line is cut off at each side in turn, a whole view beyond it."""
        middle = self.left + self.width / 2, self.bottom + self.height / 2
        for axis, side in product((0, 1), (-1, 1)):
            limit = 1.5 * (self.width, self.height)[axis]
            here, there = (side * (each[axis] - middle[axis]) - limit for each in (start, end))
            if (here > 0 and there > 0) or not math.isfinite(here - there):
                return None
            if here > 0 or there > 0:
                share = here / (here - there)
                cut = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
                start, end = (cut, end) if here > 0 else (start, cut)
        return start, end

    def holds(self, x: float, y: float) -> bool:
        """Whether a point of the data is in view, or all but."""
        return all(-5 <= each <= SIDE + 5 for each in self.place(x, y))

    def value(self, across: float, down: float) -> Point:
        """The inverse of `place`."""
        return self.left + across / SIDE * self.width, self.bottom + (1 - down / SIDE) * self.height

    def slope(self, w: Sequence[float]) -> "Slope":
        """w0 + w1·x + w2·y, rewritten in SVG units."""
        at_corner = w[0] + w[1] * self.left + w[2] * (self.bottom + self.height)
        return Slope(at_corner, w[1] * self.width / SIDE, -w[2] * self.height / SIDE)


class Slope(NamedTuple):
    """A weighted sum over the square: c + a·x + b·y."""

    c: float
    a: float
    b: float

    def at(self, point: Point) -> float:
        """Its value at a point."""
        return self.c + self.a * point[0] + self.b * point[1]

    def flipped(self) -> "Slope":
        """The same line, with its sides exchanged."""
        return Slope(-self.c, -self.a, -self.b)

    def cut(self, polygon: Polygon = SQUARE) -> tuple[Polygon, list[Point]]:
        """The part of a polygon where it is above 0, and where the edges cross 0."""
        return clip(polygon, list(map(self.at, polygon)))

    def half_plane(self) -> Polygon:
        """Four corners that cover the positive side, the first two of them on the line.

        As there are always four, one half plane can glide into the next.
        """
        size, middle = math.hypot(self.a, self.b), (SIDE / 2, SIDE / 2)
        way = complex(self.a, self.b) / size
        foot = complex(*middle) - way * min(max(self.at(middle) / size, -SIDE), SIDE)
        corners = (foot + way * SIDE * each for each in (1j, -1j, 2 - 1j, 2 + 1j))
        return [(each.real, each.imag) for each in corners]


def clip(polygon: Polygon, values: Sequence[float]) -> tuple[Polygon, list[Point]]:
    """The part of a polygon where a value, given at its corners, is above 0; and the crossings."""
    inside, crossings = [], []
    for i, ((x0, y0), here) in enumerate(zip(polygon, values)):
        following = (i + 1) % len(polygon)
        (x1, y1), there = polygon[following], values[following]
        if here > 0:
            inside.append((x0, y0))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            crossings.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
            inside.append(crossings[-1])
    return inside, crossings


def contour(values: Sequence[float]) -> tuple[list[Polygon], list[list[Point]]]:
    """Polygons that cover where a value, given on a grid, is above 0; and lines along 0."""
    size = math.isqrt(len(values))
    polygons, lines, cells, grid = [], [], size - 1, grid_of(size - 1)
    above = [value > 0 for value in values]
    for top in range(0, cells * size, size):
        start = None  # Of a run of cells that are wholly inside.
        for i in range(top, top + size):
            count = (
                i < top + cells and above[i] + above[i + 1] + above[i + size] + above[i + size + 1]
            )
            if count == 4:
                start = i if start is None else start
                continue
            if start is not None:
                polygons.append([grid[start], grid[i], grid[i + size], grid[start + size]])
                start = None
            if count:
                corners = (i, i + 1, i + size + 1, i + size)
                inside, crossings = clip([grid[c] for c in corners], [values[c] for c in corners])
                polygons.append(inside)
                if len(crossings) == 4 and not above[i]:
                    crossings.append(crossings.pop(0))
                lines += [crossings[k : k + 2] for k in range(0, len(crossings), 2)]
    return polygons, lines


def patches(
    slopes: Sequence[Slope], is_inside: Callable[[Point], bool]
) -> tuple[list[Polygon], list[list[Point]]]:
    """The same for a region that can change only across some lines."""
    cells = [SQUARE]
    for slope in slopes:
        if slope.a or slope.b:
            halves = (side.cut(cell)[0] for cell in cells for side in (slope, slope.flipped()))
            cells = [half for half in halves if len(half) > 2]
    middles = [complex(*map(sum, zip(*cell))) / len(cell) for cell in cells]
    polygons, lines = [], []
    for cell, middle in zip(cells, middles):
        if is_inside((middle.real, middle.imag)):
            polygons.append(cell)
            for start, end in pairwise([*cell, cell[0]]):
                edge = (complex(*start) + complex(*end)) / 2
                beyond = edge + (edge - middle) * 1e-4
                in_square = 0 < beyond.real < SIDE and 0 < beyond.imag < SIDE
                if in_square and not is_inside((beyond.real, beyond.imag)):
                    lines.append([start, end])
    return polygons, lines


def distance_to(point: Point, start: Point, end: Point) -> float:
    """How far a point is from the line between two others."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    share = min(max(along / (dx * dx + dy * dy or 1), 0), 1)
    return math.dist(point, (start[0] + share * dx, start[1] + share * dy))


def round_step(span: float, parts: int) -> float:
    """The 1, 2 or 5 times a power of ten that cuts a span into at most this many parts."""
    power = 10.0 ** math.floor(math.log10(span / parts))
    return next(each * power for each in (1, 2, 5, 10) if span / (each * power) <= parts)


def ticks(low: float, span: float) -> list[tuple[float, str]]:
    """Round values along an axis, with their labels."""
    step = round_step(span, 6)
    values = [i * step for i in range(math.ceil(low / step), math.floor((low + span) / step) + 1)]
    digits = max(4, math.ceil(math.log10(max(abs(low), abs(low + span)) / step)) + 1)
    texts = (f"{value:.{digits}g}" for value in values)
    return [(v, text.replace("e+0", "e").replace("e-0", "e-")) for v, text in zip(values, texts)]
