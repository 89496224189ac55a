"""What the diagrams share: wires that look like their weights, short numbers, and a caption."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from perceptron.core.step import Step
from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus, Moment
from perceptron.i18n import _
from perceptron.learners.perceptron import Number
from perceptron.views.figures.drawing import lines, rounded_box, stroke
from perceptron.views.figures.geometry import Point, distance_to
from perceptron.views.markup import Markup

DIMMED = 0.2  # The opacity of what a phase or a choice leaves aside.
_REACH = 8  # How near to a wire the pointer must be.


class Box(NamedTuple):
    """Where a unit or an input is drawn."""

    left: float
    top: float
    width: float
    height: float

    @property
    def inlet(self) -> Point:
        return self.left, self.top + self.height / 2

    @property
    def outlet(self) -> Point:
        return self.left + self.width, self.top + self.height / 2

    @property
    def outline(self) -> str:
        return rounded_box(*self)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left <= self.width and 0 <= point[1] - self.top <= self.height


def part_at(
    point: Point, units: Mapping[Focus, Box], wires: Mapping[Focus, Sequence[Point]]
) -> Focus | None:
    """The unit under a point, or else the nearest wire."""
    for focus, box in units.items():
        if box.holds(point):
            return focus
    distances = {focus: distance_to(point, *path[:2]) for focus, path in wires.items()}
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest and distances[nearest] <= _REACH else None


def largest_of(values: Iterable[Number]) -> float:
    """The size of the largest that has not diverged; or if they are all 0, 1."""
    return max(filter(math.isfinite, map(math.fabs, values)), default=0) or 1.0


def wire(path: Sequence[Point], weight: Number, largest: float) -> Markup:
    """It is as wide as its weight: blue above 0, and orange and dashed below."""
    share = min(math.fabs(weight) / largest, 1) if math.isfinite(weight) else 1
    pen = "excites" if weight > 0 else "inhibits" if weight < 0 else "guide"
    return _wire_drawn(tuple(path), pen, round(0.6 + 4.6 * math.sqrt(share), 1))


@lru_cache(maxsize=512)  # Most wires look the same from one step to the next.
def _wire_drawn(path: tuple[Point, ...], pen: str, width: float) -> Markup:
    return stroke(pen, lines([path]), stroke_width=width)


def brief(explainer: Explainer, value: Number) -> str:
    """A number for a place with little room. The caption says that these are rounded."""
    if explainer.decimals or not isinstance(value, float):
        return explainer.number(value, 3).lstrip("≈")
    if 0 < abs(value) < 0.001 or 99_999 < abs(value) < math.inf:
        return f"{value:.0e}".replace("e-0", "e-").replace("e+0", "e")
    if abs(value) >= 100:
        return f"{value:.0f}"
    return explainer.number(float(f"{value:.3g}" if abs(value) >= 0.1 else f"{value:.2g}"))


def brief_width(explainer: Explainer) -> int:
    """How wide such a number can be."""
    return 53 if not explainer.decimals else 24 + 7 * explainer.decimals


def unit_value(explainer: Explainer, step: Step, layer: int, unit: int) -> str:
    """A unit's output; or where only the highest net counts, its net."""
    trace = step.trace[layer]
    return brief(explainer, (trace.nets if explainer.goes_by_nets else trace.outputs)[unit])


def step_caption(explainer: Explainer, moment: Moment) -> str:
    """What a diagram's numbers are, after a whole step."""
    if moment.step is None:
        return _("Starting weights, rounded")
    if explainer.run.shows_kept(moment.number):
        return _("The last weights, rounded, and not those that are kept")
    if explainer.goes_by_nets:
        return _("This row's nets, and the weights after it, rounded")
    return _("This row's outputs, and the weights after it, rounded")


def weights_on_show(explainer: Explainer, moment: Moment, layer: int) -> Sequence[Number]:
    """The weights from before the step, until a layer has had its update."""
    if moment.step is None:
        return explainer.run.start
    return moment.step.after if moment.has("update", layer) else moment.step.before
