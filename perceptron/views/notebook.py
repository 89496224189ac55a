"""What a notebook shows: a figure to step through, and the step table as numbers."""

from typing import Any

from perceptron.core.numbers import rounded
from perceptron.core.run import Run
from perceptron.explaining import ClassName, explain
from perceptron.i18n import _
from perceptron.lab.viewing import View
from perceptron.learners.perceptron import Number
from perceptron.views.markup import h
from perceptron.views.page.html_tables import cells_html, html_table
from perceptron.views.text.steptable import StepTable

_MOST_LINES_SHOWN = 60

Cell = int | float | str | None


class Figure(str):
    """A figure file's text. In a notebook it has a frame, so that its styles stay its own."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        frame = h.iframe(
            srcdoc=str(self),
            title="Perceptron Lab",
            sandbox="allow-scripts allow-popups",
            style="width:100%;max-width:60rem;height:36rem;border:0",
        )
        return h.div(frame, h.p(h.small(_("If there is no figure above, run this cell again."))))

    def __repr__(self) -> str:
        return f"<a figure file of {len(self):,} characters>"


class StepRows(list[dict[str, Cell]]):
    """The step table's lines, each by its headings."""

    def _repr_html_(self) -> str:
        shown = self[:_MOST_LINES_SHOWN]
        lines = (h.tr(cells_html(map(_shown, line.values()))) for line in shown)
        caption = _("Lines shown: {n} of {total}.", n=len(shown), total=f"{len(self):,}")
        return html_table(list(self[0]) if self else [], lines, caption)


def _shown(cell: Cell) -> str:
    return f"{cell:.6g}" if isinstance(cell, float) else "" if cell is None else str(cell)


def _plain(value: Number, decimals: int | None) -> Any:
    """A number as pandas has them. The table takes it in place of a cell's text."""
    if isinstance(value, float):
        return float(rounded(value, decimals) if decimals else value)
    return int(value) if value.denominator == 1 else float(value)


def _value(cell: str | float) -> Cell:
    """A class stays text. An empty cell has no value, and nor has an undecided output."""
    if not isinstance(cell, str):
        return cell
    if isinstance(cell, ClassName):
        return str(cell)
    return int(cell) if cell.isdigit() else None  # A step's number, or a round's.


def step_rows(run: Run, view: View, last: int | None) -> StepRows:
    """A heading that an input has taken already gets a number, as in “net (2)”."""
    explainer = explain(run, view.decimals)
    table = StepTable(explainer, view.table, lambda value: _plain(value, view.decimals))
    headings, names = table.headings(), list[str]()
    for place, name in enumerate(headings):
        count = headings[: place + 1].count(name)
        names.append(name if count == 1 else f"{name} ({count})")
    return StepRows(dict(zip(names, map(_value, line))) for line in table.lines(last))
