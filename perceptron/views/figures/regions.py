"""Where in the plane some weights give each class, and the boundary in between."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.dataset import Dataset
from perceptron.core.notation import MOST_SHOWN
from perceptron.core.run import Run
from perceptron.learners.layer import Matrix
from perceptron.learners.perceptron import Number, Vector
from perceptron.views.figures.geometry import (
    CELLS,
    SQUARE,
    Frame,
    Point,
    Polygon,
    Slope,
    contour,
    grid_of,
    patches,
)
from perceptron.views.figures.nets import column_nets, columns_of, leads, output_nets, rows_like

Segments = list[list[Point]]

_MOST_SHADED = 30  # Classes.


class Regions(NamedTuple):
    """In SVG units. With one label column, the class is the first wherever no polygon lies."""

    polygons: dict[int, list[Polygon]]  # By class.
    boundary: Segments
    in_view: bool
    guides: Segments  # Each hidden unit's line, or the edges of a margin.


def straight(slope: Slope, ties_fire: bool) -> Regions:
    """The two sides of one line."""
    if not (slope.a or slope.b):
        fires = slope.c > 0 or (slope.c == 0 and ties_fire)
        return Regions({1: [SQUARE] if fires else []}, [], False, [])
    corners = slope.half_plane()
    return Regions({1: [corners]}, [corners[:2]], bool(slope.cut()[1]), [])


class Plane:
    """A frame of the first two inputs. With extra inputs, even a single unit's boundary bends."""

    def __init__(self, run: Run, frame: Frame) -> None:
        self.run, self.frame, self.model = run, frame, run.model
        self.is_flat = not run.data.features.extra_count
        self._ties_fire = run.rule.tie == "positive"
        self._grids: dict[int, Dataset] = {}
        self._last_nets: tuple[object, list[list[float]]] = None, []

    def grid(self, cells: int = CELLS) -> Dataset:
        """The inputs all over a grid."""
        if cells not in self._grids:
            rows = (self._row_at(place)[1:] for place in grid_of(cells))
            self._grids[cells] = rows_like(self.run.data, rows)
        return self._grids[cells]

    def nets(self, weights: Sequence[Number], cells: int = CELLS) -> list[list[float]]:
        """Each output unit's net all over a grid. The boundary and the shading share them."""
        if self._last_nets[0] != (weights, cells):
            self._last_nets = (weights, cells), output_nets(self.model, weights, self.grid(cells))
        return self._last_nets[1]

    def _row_at(self, place: Point) -> Vector:
        return self.run.data.features.at(*self.frame.value(*place))

    def _slope(self, unit: Sequence[Number]) -> Slope:
        return self.frame.slope([float(each) for each in unit])

    def zero_line(self, unit: Sequence[Number]) -> Segments:
        """Where one unit of the first layer has a net of 0."""
        if not self.is_flat:
            return contour(column_nets(unit, columns_of(self.grid())))[1]
        crossings = self._slope(unit).cut()[1]
        return [crossings] if crossings else []

    def regions(self, weights: Sequence[Number], cells: int = CELLS) -> Regions:
        """The regions of some true weights. Curves are found on a grid of so many cells."""
        model, boundary = self.model, self.run.rule.method.boundary
        first = model.centred(weights)[0]
        if model.is_one_unit and (self.is_flat or not any(first[0][1:])):
            found = straight(self._slope(first[0]), self._ties_fire)
        elif self.is_flat and boundary == "lines":
            found = self._highest(first) if model.per_class else self._sides(first)
        elif self.is_flat and boundary == "corners" and len(first) <= MOST_SHOWN:
            found = self._corners([float(each) for each in weights], first)
        else:
            found = self._curves(self.nets(weights, cells))
        return found._replace(
            guides=[line for unit in self._guides(first) for line in self.zero_line(unit)]
        )

    def _guides(self, first: Matrix) -> Matrix:
        if self.model.hidden:
            return first if len(first) <= MOST_SHOWN else []
        margin = float(self.run.rule.margin)
        return [[w[0] + side * margin, *w[1:]] for w in first for side in (-1, 1) if margin]

    def _highest(self, units: Matrix) -> Regions:
        """Each class has the part of the plane where its net is above all the others."""
        polygons: dict[int, list[Polygon]] = {}
        boundary: Segments = []
        for index, unit in enumerate(units):
            if unit in units[:index]:  # Of equals, the first wins.
                continue
            region = SQUARE
            for rival in (other for other in units if other != unit):
                region, _crossings = self._slope([a - b for a, b in zip(unit, rival)]).cut(region)
            polygons[index] = [region] if region else []
            # Neighbours share an edge. Drawn twice, a dashed line would look solid.
            boundary += [each for each in _inner_edges(region) if not _is_among(each, boundary)]
        return Regions(polygons, boundary, bool(boundary), [])

    def _sides(self, units: Matrix) -> Regions:
        """Each class has the part of the plane that is on its side of every unit's line."""
        polygons: dict[int, list[Polygon]] = {}
        for place, targets in enumerate(self.model.targets[:_MOST_SHADED]):
            region = SQUARE
            for slope, target in zip(map(self._slope, units), targets):
                if any(slope) or self._ties_fire != (target == 1):
                    region, _crossings = (slope if target == 1 else slope.flipped()).cut(region)
            polygons[place] = [region] if region else []
        boundary = [line for unit in units for line in self.zero_line(unit)]
        return Regions(polygons, boundary, bool(boundary), [])

    def _corners(self, w: list[float], first: Matrix) -> Regions:
        """Step units can change the class only across the first layer's lines."""

        slopes = list(map(self._slope, first))

        def outputs(place: Point) -> Vector:
            return self.model.forward(w, self._row_at(place))[-1].outputs

        def patches_of(targets: Vector) -> list[Polygon]:
            return patches(slopes, lambda place: outputs(place) == targets)[0]

        def edges_of(unit: int) -> Segments:
            return patches(slopes, lambda place: outputs(place)[unit] == 1)[1]

        classes = enumerate(self.model.targets[:_MOST_SHADED])
        polygons = {
            place: patches_of(targets)
            for place, targets in classes
            if place or self.model.outputs > 1
        }
        boundary = [edge for unit in range(self.model.outputs) for edge in edges_of(unit)]
        return Regions(polygons, boundary, bool(boundary), [])

    def _curves(self, nets: list[list[float]]) -> Regions:
        """From each output unit's net all over the grid."""
        model = self.model
        if not all(math.isfinite(sum(each)) for each in nets):  # The weights have diverged.
            return Regions({}, [], False, [])
        polygons: dict[int, list[Polygon]] = {}
        boundary: Segments = []
        if model.per_class:
            winners = [
                i for i, own in enumerate(nets) if own not in nets[:i]
            ]  # Of equals, the first.
            polygons[0] = [SQUARE]
            for rank, place in enumerate(winners if len(winners) > 1 else []):
                polygons[place], lines = contour(leads(model, [nets[i] for i in winners], rank))
                boundary += lines
            return Regions(polygons, boundary, bool(boundary), [])
        for unit in nets:
            polygons[1], lines = contour([net - model.cut for net in unit] if model.cut else unit)
            boundary += lines
        if model.outputs > 1:
            places = range(min(len(model.targets), _MOST_SHADED))
            polygons = {place: contour(leads(model, nets, place))[0] for place in places}
        return Regions(polygons, boundary, bool(boundary), [])


def _inner_edges(region: Polygon) -> Segments:
    edges = zip(region, [*region[1:], *region[:1]])
    on_frame = {SQUARE[0][0], SQUARE[2][0]}
    return [
        [start, end]
        for start, end in edges
        if not any(start[axis] == end[axis] and start[axis] in on_frame for axis in (0, 1))
    ]


def _is_among(edge: list[Point], edges: Segments) -> bool:
    """Whether an edge is there already, from the other side."""
    return any(math.dist(edge[0], end) + math.dist(edge[1], start) < 0.01 for start, end in edges)
