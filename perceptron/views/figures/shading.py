"""The plane, coloured by what a unit outputs there: on the plot, and in each unit's small map."""

import math
from collections.abc import Sequence

from perceptron.core.model import Model
from perceptron.i18n import _
from perceptron.learners.activations import ACTIVATIONS
from perceptron.learners.perceptron import Number
from perceptron.views.figures.canvas import Key
from perceptron.views.figures.geometry import SIDE
from perceptron.views.figures.nets import hidden_outputs, layer_nets
from perceptron.views.figures.raster import class_pixel, image, signed_pixels
from perceptron.views.figures.regions import Plane
from perceptron.views.markup import Markup

MAP_CELLS = 8  # Along each side of a unit's map.
_FAINT = 0.3  # So that the rows stand out from it.


def is_smooth(model: Model) -> bool:
    """Whether its outputs say how sure it is of one class."""
    return model.rule.method.has_loss and not model.data.codes


def _outputs(model: Model, nets: Sequence[Sequence[float]]) -> list[Sequence[Number]]:
    """From each output unit's nets, its outputs."""
    layer = model.output_layer
    if model.outputs == 1:
        return [list(map(layer.unit.output, nets[0]))]
    return list(zip(*(layer.outputs([*row]) for row in zip(*nets))))


def _between(outputs: Sequence[Number], low: float, high: float) -> list[bytes]:
    return signed_pixels(map(float, outputs), (low + high) / 2, (high - low) / 2 or 1)


def shaded_plane(plane: Plane, w: Sequence[Number], cells: int) -> Markup:
    """The further the output is from where the class changes, the deeper the class's colour."""
    model, nets = plane.model, plane.nets(w, cells)
    if not all(math.isfinite(sum(each)) for each in nets):  # The weights have diverged.
        return Markup()
    outputs = _outputs(model, nets)
    if model.outputs == 1:
        pixels = _between(outputs[0], model.rule.low, 1)
    else:
        pixels = []
        for row in zip(*outputs):
            second, best = sorted(row)[-2:]
            pixels.append(class_pixel(row.index(best), min(float(best - second), 1)))
    cell = SIDE / cells  # A pixel's middle lies on its point of the grid.
    return image(
        pixels, cells + 1, (-cell / 2, -cell / 2, SIDE + cell, SIDE + cell), opacity=_FAINT
    )


def shading_key(model: Model) -> Key:
    """The legend's entry for that."""
    if model.outputs == 1:
        pixels = signed_pixels([-1, -0.5, 0, 0.5, 1])
        meaning = _("output, {low} to 1", low=model.rule.low)
    else:
        pixels, meaning = signed_pixels([0, 0.5, 1]), _("the best output's lead")
    return image(pixels, len(pixels), (-6, -5, 15, 10), opacity=0.6), meaning


def unit_maps(plane: Plane, w: Sequence[Number], most: int) -> list[list[list[bytes]]]:
    """For each layer's first units, the pixels of its output all over the plane."""
    model = plane.model
    *hidden, last = layer_nets(model, w, plane.grid(MAP_CELLS))
    if not all(math.isfinite(sum(each)) for each in last):
        return []
    activation = ACTIVATIONS.get(model.rule.activation, ACTIVATIONS["sigmoid"])  # Or a step.
    maps = []
    for layer in hidden:
        outputs = [hidden_outputs(model, nets) for nets in layer[:most]]
        if math.isfinite(activation.highest):
            maps.append([_between(each, activation.lowest, activation.highest) for each in outputs])
        else:
            tops = [float(max(each)) for each in outputs]
            maps.append([_between(each, -top, top) for each, top in zip(outputs, tops)])
    results = _outputs(model, last)[:most]
    if model.per_class:  # Each has its class's colour, as on the plot.
        shares = [[(o - model.rule.low) / (1 - model.rule.low) for o in each] for each in results]
        coloured = [
            [class_pixel(i, min(float(o), 1)) for o in each] for i, each in enumerate(shares)
        ]
        return [*maps, coloured]
    low, high = (model.rule.low, 1) if model.data.classes else model.data.target_range
    return [*maps, [_between(each, low, high) for each in results]]
