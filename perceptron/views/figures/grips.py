"""Taking hold of a straight boundary: the line itself slides it, and a grip turns it."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from perceptron.learners.perceptron import Number
from perceptron.views.figures.drawing import circles, lines, stroke
from perceptron.views.figures.geometry import SIDE, Frame, Point, Slope, distance_to, round_step
from perceptron.views.markup import Markup, join

_REACH = 13  # How near the pointer must be.
_SHORTEST = 60  # A line that only clips a corner has no room for grips.


def _grips(start: Point, end: Point) -> list[Point]:
    """Each is a fifth of the way from its end."""
    if math.dist(start, end) < _SHORTEST:
        return []
    (x0, y0), (x1, y1) = start, end
    return [(x0 + share * (x1 - x0), y0 + share * (y1 - y0)) for share in (0.2, 0.8)]


def grips_drawn(slope: Slope) -> Markup | None:
    """The grips, over an unseen band that takes the pointer."""
    ends = slope.cut()[1]
    if not ends:
        return None
    return join(stroke("hold", lines([ends])), stroke("grip", circles(_grips(*ends), 6)))


class Hold(NamedTuple):
    """A boundary, as it was when it was taken hold of."""

    motion: Literal["slide", "turn"]
    slope: Slope
    pressed: Point
    pivot: Point  # What it turns about.


def hold_at(slope: Slope, place: Point) -> Hold | None:
    """What the pointer takes hold of, if it is pressed here."""
    ends = slope.cut()[1]
    if not ends or distance_to(place, *ends) > _REACH:
        return None
    middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
    is_on_grip = any(math.dist(place, grip) <= _REACH for grip in _grips(*ends))
    return Hold("turn" if is_on_grip else "slide", slope, place, middle)


def round_to(value: float, span: float, parts: int) -> Fraction:
    """The nearest multiple of a round step that cuts a span into about so many parts."""
    step = Fraction(f"{round_step(span, parts):.0e}")
    return round(value / float(step)) * step


def moved(hold: Hold, place: Point, frame: Frame, w: Sequence[Number], cut: Number) -> list[Number]:
    """The bias and weights once the pointer has come to a place. What changes is rounded.

    Points are complex numbers here, as multiplying by one of size 1 turns a direction.
    """
    normal, pivot = complex(hold.slope.a, hold.slope.b), complex(*hold.pivot)
    rise = abs(normal) * SIDE  # Of net, across the whole square.
    weights = list(w[1:])
    if hold.motion == "slide":
        pivot += complex(*place) - complex(*hold.pressed)
    elif complex(*place) != pivot:
        turn = (complex(*place) - pivot) / (complex(*hold.pressed) - pivot)
        normal *= turn / abs(turn)
        weights = [
            round_to(normal.real * SIDE / frame.width, rise / frame.width, 200),
            round_to(-normal.imag * SIDE / frame.height, rise / frame.height, 200),
        ]
    x, y = frame.value(pivot.real, pivot.imag)
    bias = float(cut) - float(weights[0]) * x - float(weights[1]) * y
    return [round_to(bias, rise, 400), *weights]
