"""The step table in the page: the lines near those in view, and blank space for the rest.

The weights stay at the right while the other columns scroll. Of many, those of one unit do.
"""

import math

from perceptron.core.notation import clipped
from perceptron.explaining import Explainer
from perceptron.explaining.moments import Focus
from perceptron.i18n import _
from perceptron.views.figures.canvas import text_width
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.html_tables import rounding_note, screen_table
from perceptron.views.page.table_lines import TableLines
from perceptron.views.text.typesetting import signed, typeset

_MOST_PINNED = 10  # Columns.
_PINNED_SHARE = 0.65  # Of the width.
_MOST_WEIGHTS = 24
_FEW_CELLS = 700  # A table that has no more is drawn whole.
_TALLEST = 100_000  # Lines of blank space. A browser cannot make a box much taller.
_LINES_KEPT = 200
_PADDING = 1.1  # Like all widths here, in the widths of a digit.


def _width_of(text: str) -> float:
    if text.startswith("≈"):
        return 1.4 + _width_of(text[1:])
    if text[-1:].isdigit() and text.isascii():  # A point is narrow, and a sign wide.
        return len(text) - 0.4 * text.count(".") + 0.4 * (text.count("-") + text.count("+")) + 0.1
    return text_width(clipped(text, 24)) / 7


def unit_in_table(explainer: Explainer, focus: Focus | None) -> Focus | None:
    """Of a large model, the table has one unit's weights: the one that is chosen, or the last."""
    if explainer.model.is_one_unit or len(explainer.learned) <= _MOST_WEIGHTS:
        return None
    return (
        Focus(focus.layer, focus.unit)
        if focus
        else Focus(explainer.last_layer, explainer.model.outputs - 1)
    )


class StepWindow:
    """One run's table. A column only ever widens, so that nothing moves back and forth."""

    def __init__(
        self, explainer: Explainer, style: frozenset[str], unit: Focus | None = None
    ) -> None:
        self.run, self._explainer, self._unit = explainer.run, explainer, unit
        weights = explainer.learned_into(unit.layer, unit.unit) if unit else None
        self.table = screen_table(explainer, style, weights)
        self.lines, self._weights = TableLines(self.table), self.table.weight_columns
        self._names = [clipped(name, 24) for name in self.table.headings()]
        # A heading may take two lines, unless the table is too wide for that to help.
        words = [name.split() if len(self._names) < 16 else [name] for name in self._names]
        self._widths = [0.87 * max(map(_width_of, each), default=0) for each in words]
        self._cells: dict[int, tuple[list[Markup], str]] = {}  # And the class, by step.
        for number in {min(1, self.run.last_step), self.run.last_step} - {0}:
            self._line(number)

    def _line(self, number: int) -> tuple[list[Markup], str]:
        if number not in self._cells:
            step = next(self.run.steps(number, number), None)
            texts = self.table.cells(step) if step else self.table.start_cells()
            self._widths = list(map(max, self._widths, map(_width_of, texts)))
            marks = ["updated"] if step and step.updated and step.loss is None else []
            marks += ["last"] if self.run.ends_round(number) else []
            if len(self._cells) > _LINES_KEPT:
                del self._cells[next(iter(self._cells))]
            self._cells[number] = [join(signed(text)) for text in texts], " ".join(marks)
        return self._cells[number]

    def pinned(self, focus: Focus | None, width: int) -> list[int]:
        """The places of the weights' columns that stay in view, in a box of some width."""
        columns = self._weights
        if self._fit(list(columns), width):
            return list(columns)
        units = [(each.layer, each.unit) for each in columns.values()]
        unit = focus[:2] if focus and focus[:2] in units else units[-1]
        places = [place for place, own in zip(columns, units) if own == unit]
        while not self._fit(places, width):
            del places[0]
        return places

    def _fit(self, places: list[int], width: int) -> bool:
        """Whether some columns leave room for the step's number, and for any other beside it."""
        others = self._widths[0] + max(self._widths) + 2 * _PADDING + 1
        room = max(min(width - others, _PINNED_SHARE * width), 0)
        needed = sum(self._widths[place] + _PADDING for place in places)
        return len(places) <= _MOST_PINNED and needed <= room

    def columns(self, pinned: list[int]) -> list[tuple[int, float]]:
        """Each column's place and width, in the order in which they are shown."""
        order = self._loose(pinned) + pinned
        return [(place, math.ceil(self._widths[place] * 2) / 2 + _PADDING) for place in order]

    def _loose(self, pinned: list[int]) -> list[int]:
        """The columns that scroll. Any weights among them come last, beside the pinned ones."""
        loose = [place for place in range(len(self._names)) if place not in pinned]
        return sorted(loose, key=lambda place: place in self._weights)

    def headings(self, pinned: list[int]) -> Markup:
        """The first line's cells, which give the columns their widths."""
        cells = []
        for place, width in self.columns(pinned):
            kind = "pin" if place in pinned else "number" if place == 0 else None
            name = typeset(self._names[place])
            cells.append(h.th(name, scope="col", style=f"width:{width:g}ch", class_=kind))
        return join(cells)

    def _style(self, pinned: list[int]) -> str:
        """The table's width, and how far from the right each pinned column stops."""
        widths = [width for _place, width in self.columns(pinned)]
        stops = [f"--pin-{i + 1}:{sum(widths[-i:]):g}ch" for i in range(1, len(pinned))]
        return ";".join([f"min-width:{sum(widths):g}ch", *stops])

    def _blank(self, name: str, lines: float) -> Markup:
        lines *= min(_TALLEST / max(self.lines.count, 1), 1)
        return h.div(id=name, style=f"--lines:{lines:.2f}")

    def numbers(self, step: int, count: int) -> list[int]:
        """The lines to draw: so many on each side of a step, or all of a small table's."""
        is_small = self.lines.count * len(self._names) <= _FEW_CELLS
        numbers = self.lines.around(step, _FEW_CELLS if is_small else count)
        for number in numbers:  # Their cells may widen the columns.
            self._line(number)
        return numbers

    def cells(self, number: int, pinned: list[int]) -> Markup:
        """One line's cells."""
        texts, _marks = self._line(number)
        first, *loose = self._loose(pinned)
        cells = [f'<td class="number">{texts[first]}</td>']
        cells += [f"<td>{texts[place]}</td>" for place in loose]
        cells += [f'<td class="pin">{texts[place]}</td>' for place in pinned]
        return Markup("".join(cells))

    def frame(self, numbers: list[int], step: int, pinned: list[int]) -> Markup:
        """The table, with a box for each line. The line that stands for a step is marked."""
        current = next(self.lines.up_to(step), None)
        rows = [
            h.tr(
                id=f"line-{number}",
                data_box="line",
                data_action="go",
                data_value=number,
                class_=self._line(number)[1] + (" ahead" if number > step else ""),
                aria_current=number == current and "step",
            )
            for number in numbers
        ]
        above = self.lines.count_up_to(numbers[0] - 1) if numbers else 0
        below = self.lines.count - self.lines.count_up_to(numbers[-1]) if numbers else 0
        head = h.thead(h.tr(id="headings", data_box=True))
        caption = h.caption(_("Step table"), class_="unseen")
        table = h.table(caption, head, h.tbody(rows), style=self._style(pinned))
        return join(self._blank("lines-above", above), table, self._blank("lines-below", below))

    def note(self) -> str:
        """What is said under the table."""
        sentences = [] if not self._weights else [_("Weights after each step.")]
        if self._unit and sentences:
            name = self._explainer.unit_name(self._unit.layer, self._unit.unit)
            sentences = [_("Weights of {unit}, after each step.", unit=name)]
        if not self.lines.count:
            sentences = [_("No step has a line.")]
        sentences.append(rounding_note(self._explainer))
        if self.table.is_cut:
            sentences.append(_("Export has more."))
        return " ".join(filter(None, sentences))
