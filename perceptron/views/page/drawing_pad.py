"""A grid to draw a picture on, and what the weights on show make of it."""

import math

from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.sketching import pixels_in, shades_of
from perceptron.lab.state.values import State
from perceptron.views.figures.drawing import box, figure, lines, stroke
from perceptron.views.figures.geometry import SIDE
from perceptron.views.figures.raster import picture, signed_pixels
from perceptron.views.figures.scene import kept_notes
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.by_hand import probe_of
from perceptron.views.page.memo import explainer_of
from perceptron.views.page.widgets import button, row
from perceptron.views.text.typesetting import equation, signed

_MOST_NAMED = 3  # Of the classes that come nearest.


def cell_size(grid: tuple[int, int]) -> float:
    """The side of one pixel, in the figure's units."""
    return SIDE / max(grid)


def _grid_drawn(state: State, run: Run, grid: tuple[int, int]) -> Markup:
    (columns, rows), cell, shades = grid, cell_size(grid), shades_of(run.data)
    width, height = columns * cell, rows * cell
    pixels = signed_pixels(
        pixels_in(state.probe, run.data), shades.blank, shades.ink - shades.blank
    )
    rules = [[(i * cell, 0), (i * cell, height)] for i in range(columns)]
    rules += [[(0, i * cell), (width, i * cell)] for i in range(rows)]
    cursor = ""
    if state.window.pixel is not None and state.window.pixel < columns * rows:
        down, across = divmod(state.window.pixel, columns)
        cursor = box(across * cell, down * cell, cell, cell)
    return figure(
        math.ceil(width),
        math.ceil(height),
        _("Your picture"),
        picture(pixels, columns, (0, 0, width, height)),
        stroke("grid", lines(rules)),
        stroke("axis", box(0, 0, width, height)),
        h.g(stroke("chosen", cursor)),
    )


def prediction(state: State, run: Run) -> str:
    """The class of the picture that is drawn, and the highest outputs."""
    if not state.probe.strip():
        return _("Draw a picture here, and see what it is taken for.")
    explainer, model = explainer_of(state, run), run.model
    try:
        x = probe_of(run, state.probe)
    except InputError as error:  # It was typed, and not drawn.
        return str(error)
    last = model.forward(run.weights_shown(state.steps_done), x)[-1]
    symbol, values = ("o", last.outputs) if run.rule.method.has_loss else ("net", last.nets)
    ranked = sorted(range(len(values)), key=lambda unit: -float(last.nets[unit]))[:_MOST_NAMED]
    figures = ", ".join(
        equation(symbol + explainer.tags[unit], explainer.number(values[unit], 3))
        for unit in ranked
    )
    if run.data.classes:
        name = explainer.answer_text(model.answer(last.nets))
        figures = _("It is taken for {name}: {figures}", name=name, figures=figures)
    is_tie = model.per_class and last.nets[ranked[0]] == last.nets[ranked[1]]
    tie = [_("Of equals, the first wins.")] if is_tie else []
    return " ".join([f"{figures}.", *tie, *kept_notes(run, state.steps_done)])


def drawing_pad(state: State, run: Run) -> Markup | None:
    """The pad, if the run's rows are pictures."""
    if not state.grid:
        return None
    keys = _("Your picture. The arrows move over it, and Enter fills or empties a pixel.")
    pad = h.div(
        _grid_drawn(state, run, state.grid),
        id="pad",
        tabindex=0,
        role="application",
        aria_label=keys,
    )
    buttons = [button(_("Clear"), "clear-pad")]
    if state.step:
        buttons.append(button(_("Copy this step's row"), "copy-row"))
    answer = h.p(signed(prediction(state, run)), id="pad-answer")
    return h.div(pad, join(answer, row(buttons)), class_="pad")
