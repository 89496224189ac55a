"""A run's figures at one moment, as an SVG file."""

from perceptron.errors import InputError
from perceptron.explaining.moments import moment_at
from perceptron.i18n import _
from perceptron.views.export import Export
from perceptron.views.figures.drawing import figure, size_of
from perceptron.views.figures.gallery import Gallery, figures_of
from perceptron.views.markup import Markup, h
from perceptron.views.themes import style_sheet

_GAP = 16


def _side_by_side(figures: list[Markup]) -> Markup:
    placed, width, height = [], 0, 0
    for each in figures:
        across, down = size_of(each)
        placed.append(h.g(each, transform=f"translate({width} 0)"))
        width, height = width + across + _GAP, max(height, down)
    return figure(width - _GAP, height, _("Figures of a run"), placed, role="group")


def _drawn(export: Export) -> Markup:
    run, view = export.run, export.view
    names = figures_of(run, view.parts if view.names_parts else ["plot"])
    if not names:
        message = _("This run's figures are: {names}.", names=", ".join(figures_of(run)))
        raise InputError(message, "show")
    gallery = Gallery(run, export.judged, view.decimals, export.grid)
    moment = moment_at(run, view.step, view.phase, view.focus)
    figures = [gallery.svg(name, moment) for name in names]
    return figures[0] if len(figures) == 1 else _side_by_side(figures)


def image_file(export: Export) -> list[str]:
    """The figures that `show` names, or else the plot. A dark one has a style sheet of its own."""
    drawn: str = export.image or _drawn(export)
    if export.view.theme == "dark":
        sheet = h.style(style_sheet("figures", theme="dark"))
        drawn = f"{drawn.removesuffix('</svg>')}{sheet}</svg>"
    return [drawn, "\n"]
