"""Drawing a row whose inputs are pixels. It is kept as text, like any row that is typed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.dataset import Dataset
from perceptron.core.fields import number_list
from perceptron.errors import InputError

_BRUSH = 0.135  # Its width, as a share of the picture's: about that of a handwritten stroke.
_LEVELS = 16
_ROWS_LOOKED_AT = 50


class Shades(NamedTuple):
    """The values that some data's pixels have."""

    blank: float
    ink: float
    has_greys: bool


def pixels_of(data: Dataset, row: int) -> list[float]:
    """A row's pixels as they were given, before any scaling."""
    features, x = data.features, data.floats(row)[1 : data.given_inputs + 1]
    if features.means:
        x = [v * size + mean for v, mean, size in zip(x, features.means, features.deviations)]
    return [round(value, 9) for value in x] if features.means else x


def shades_of(data: Dataset) -> Shades:
    """The lowest and the highest of them, as far as the first rows show."""
    if "shades" not in data.cache:
        rows = range(min(len(data), _ROWS_LOOKED_AT))
        values = {value for row in rows for value in pixels_of(data, row)} or {0.0}
        blank, ink = min(values), max(values)
        data.cache["shades"] = Shades(blank, ink if ink > blank else blank + 1, len(values) > 2)
    shades: Shades = data.cache["shades"]
    return shades


def pixels_in(text: str, data: Dataset) -> list[float]:
    """The picture in some text; or if that is no picture for this data, a blank one."""
    try:
        pixels = [float(each) for each in number_list(text)]
    except InputError:
        pixels = []
    fits = len(pixels) == data.given_inputs
    return pixels if fits else [shades_of(data).blank] * data.given_inputs


def as_text(pixels: Sequence[float]) -> str:
    """The inverse of `pixels_in`."""
    return ",".join(f"{each:.9g}" for each in pixels)


def brushed(
    pixels: Sequence[float], grid: tuple[int, int], at: tuple[float, float], shades: Shades
) -> list[float]:
    """The picture after a soft brush has touched it at a place, which is measured in pixels."""
    radius, painted = max(_BRUSH * max(grid) / 2, 0.5), list(pixels)
    for index, old in enumerate(pixels):
        down, across = divmod(index, grid[0])
        cover = min(radius + 0.6 - math.dist(at, (across + 0.5, down + 0.5)), 0.8) / 0.8
        if cover > 0:
            share = round(cover * _LEVELS) / _LEVELS
            painted[index] = max(old, shades.blank + share * (shades.ink - shades.blank))
    return painted
