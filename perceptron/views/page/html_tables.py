"""Tables as HTML."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from perceptron.core.notation import clipped
from perceptron.explaining import Explainer
from perceptron.explaining.weights import Weight
from perceptron.i18n import _, ngettext
from perceptron.learners.perceptron import Number
from perceptron.views.markup import Child, Markup, h
from perceptron.views.text.steptable import StepTable
from perceptron.views.text.typesetting import signed, typeset


@lru_cache(maxsize=8)
def _head(*names: str) -> Markup:
    return h.thead(h.tr(h.th(typeset(clipped(name, 24)), scope="col") for name in names))


def html_table(names: Sequence[str], rows: Iterable[Child], caption: str) -> Markup:
    """A table with a caption and one row of headings."""
    return h.table(h.caption(caption), _head(*names), h.tbody(rows))


def cells_html(cells: Iterable[str]) -> Markup:
    """A line's cells."""
    return Markup("".join([h.td(signed(cell)) for cell in cells]))


def _is_mostly_rounded(explainer: Explainer) -> bool:
    """Floats are too long to show in full, and so are the fractions of standardised inputs."""
    return explainer.rule.numbers != "exact" or bool(explainer.data.features.means)


def screen_table(
    explainer: Explainer, style: frozenset[str], weights: list[Weight] | None = None
) -> StepTable:
    """The step table as a screen has it. A number has a ≈ only if few are rounded."""

    def text(value: Number) -> str:
        if not _is_mostly_rounded(explainer):
            return explainer.number(value)
        if explainer.decimals and explainer.rule.numbers != "exact":
            return explainer.cell(value)
        return explainer.number(value).lstrip("≈")

    return StepTable(explainer, style, text, narrow=True, weights=weights)


def rounding_note(explainer: Explainer) -> str:
    """How that table's numbers are rounded, if most of them are."""
    if not _is_mostly_rounded(explainer):
        return ""
    if explainer.decimals and explainer.rule.numbers != "exact":
        return ngettext("Rounded to {n} decimal.", "Rounded to {n} decimals.", explainer.decimals)
    return _("Long numbers are rounded to {n} digits.", n=explainer.rule.method.digits)
