"""Where things go on a plot: its frame, its ticks, and the boundary's shape within it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from perceptron.dataset import Array

Point: TypeAlias = tuple[float, float]

SIDE = 346  # The plotting area is a square of this many SVG units.
_MOST_STRETCH = 10  # Past this ratio of ranges, equal scales would flatten the data to a line.


class Frame(NamedTuple):
    """The part of the plane that is in view."""

    left: float
    bottom: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Array) -> "Frame":
        """A frame with room around the points, and equal scales if the data allows."""
        if not len(points):
            return cls(-3, -3, 6, 6)
        low, high = points.min(axis=0), points.max(axis=0)
        spans, middle = (high - low).tolist(), ((low + high) / 2).tolist()
        if max(spans) <= _MOST_STRETCH * min(spans) or not min(spans):
            spans = [max(spans) or 1.0] * 2
        room = 1.8 if len(points) <= 8 else 1.2
        width, height = (max(s, abs(m) * 1e-9) * room for s, m in zip(spans, middle, strict=True))
        return cls(middle[0] - width / 2, middle[1] - height / 2, width, height)

    def place(self, x: float, y: float) -> Point:
        """A point of the data in SVG units. One that is far out of view is kept within reach."""
        across, down = (x - self.left) / self.width, 1 - (y - self.bottom) / self.height
        shrink = SIDE / max(1.0, abs(across) / 1000, abs(down) / 1000)
        return across * shrink, down * shrink

    def value(self, across: float, down: float) -> Point:
        """The inverse of `place`."""
        return self.left + across / SIDE * self.width, self.bottom + (1 - down / SIDE) * self.height

    def surface(self, w: Sequence[float]) -> "Surface":
        """net = w0 + w1·x + w2·y (+ w3·x·y), rewritten in SVG units."""
        bias, w1, w2, w3 = (*w, 0.0)[:4]
        x, y = self.left, self.bottom + self.height
        dx, dy = self.width / SIDE, -self.height / SIDE
        at_corner = bias + w1 * x + w2 * y + w3 * x * y
        return Surface(at_corner, (w1 + w3 * y) * dx, (w2 + w3 * x) * dy, w3 * dx * dy)


class Surface(NamedTuple):
    """The net input over the square: c + a·x + b·y + twist·x·y."""

    c: float
    a: float
    b: float
    twist: float

    def at(self, x: float, y: float) -> float:
        """The net input at a point."""
        return self.c + self.a * x + (self.b + self.twist * x) * y

    def pieces(self) -> tuple[list[list[Point]], list[list[Point]]]:
        """Polygons that cover where net > 0, and lines along net = 0.

        The square is cut into upright strips so narrow that the boundary crosses each as a
        straight line. With no twist, one strip will do.
        """
        cuts = {0.0, float(SIDE)}
        if self.twist:
            for i in range(41):
                along = SIDE * i / 40
                cuts.add(along)
                if slope := self.a + self.twist * along:
                    cuts.add(min(max(-(self.c + self.b * along) / slope, 0), SIDE))
            # At the upright asymptote the two sides change places.
            cuts.update(min(max(-self.b / self.twist + e, 0), SIDE) for e in (-0.01, 0.01))
        polygons, lines = [], []
        for left, right in pairwise(sorted(cuts)):
            corners = [(left, 0.0), (right, 0.0), (right, float(SIDE)), (left, float(SIDE))]
            polygon, crossings = self._clip(corners)
            polygons += [polygon] if polygon else []
            lines += [crossings[i : i + 2] for i in range(0, len(crossings), 2)]
        return polygons, lines

    def _clip(self, corners: list[Point]) -> tuple[list[Point], list[Point]]:
        """The part of a rectangle where net > 0, and where its edges cross net = 0."""
        polygon, crossings = [], []
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
            here, there = self.at(x0, y0), self.at(x1, y1)
            if here > 0:
                polygon.append((x0, y0))
            if (here > 0) != (there > 0):
                share = here / (here - there)
                crossings.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
                polygon.append(crossings[-1])
        return polygon, crossings


def round_step(span: float, parts: int) -> float:
    """The 1, 2 or 5 times a power of ten that cuts a span into at most this many parts."""
    power = 10.0 ** math.floor(math.log10(span / parts))
    return next(each * power for each in (1, 2, 5, 10) if span / (each * power) <= parts)


def ticks(low: float, span: float) -> list[tuple[float, str]]:
    """Round values along an axis, with their labels."""
    step = round_step(span, 6)
    values = [i * step for i in range(math.ceil(low / step), math.floor((low + span) / step) + 1)]
    digits = max(4, math.ceil(math.log10(max(abs(low), abs(low + span)) / step)) + 1)
    return [
        (value, f"{value:.{digits}g}".replace("e+0", "e").replace("e-0", "e-")) for value in values
    ]
