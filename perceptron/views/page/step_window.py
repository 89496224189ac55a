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

_MOST_PINNED, _PINNED_WIDTH = 10, 48  # Columns; and their width, which like all here is in digits.
_FEW_CELLS = 700  # A table that has no more is drawn whole.
_TALLEST = 100_000  # Lines of blank space. A browser cannot make a box much taller.
_LINES_KEPT = 200
_PADDING = 1.1


def _width_of(text: str) -> float:
    if text[-1:].isdigit() and text.isascii():  # A point is narrow, and a sign wide.
        return len(text) - 0.4 * text.count(".") + 0.4 * (text.count("-") + text.count("+")) + 0.1
    return text_width(clipped(text, 24)) / 7


class StepWindow:
    """One run's table. A column only ever widens, so that nothing moves back and forth."""

    def __init__(self, explainer: Explainer, style: frozenset[str]) -> None:
        self.run, self._explainer = explainer.run, explainer
        self.table = screen_table(explainer, style)
        self.lines = TableLines(self.table)
        self._names = [clipped(name, 24) for name in self.table.headings()]
        # A heading may take two lines, unless the table is too wide for that to help.
        words = [name.split() if len(self._names) < 16 else [name] for name in self._names]
        self._widths = [0.87 * max(map(_width_of, each), default=0) for each in words]
        self._cells: dict[int, tuple[list[Markup], str]] = {}  # And the class, by step.
        self._head: tuple[object, tuple[Markup, str]] = None, (Markup(), "")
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

    def pinned(self, focus: Focus | None) -> list[int]:
        """The places of the weights' columns that stay in view."""
        columns = self.table.weight_columns
        if self._fit(list(columns)):
            return list(columns)
        units = [(each.layer, each.unit) for each in columns.values()]
        whole = [unit for unit, each in zip(units, columns.values()) if not each.input] or units
        unit = focus[:2] if focus and focus[:2] in units else whole[-1]
        places = [place for place, own in zip(columns, units) if own == unit]
        while len(places) > 1 and not self._fit(places):
            del places[0]
        return places

    def _fit(self, places: list[int]) -> bool:
        width = sum(self._widths[place] + _PADDING for place in places)
        return len(places) <= _MOST_PINNED and width <= _PINNED_WIDTH

    def _heading(self, pinned: list[int]) -> tuple[Markup, str]:
        """The headings, and the table's style: its width, and where each pinned column stops."""
        order = [place for place in range(len(self._names)) if place not in pinned] + pinned
        widths = [math.ceil(self._widths[place] * 2) / 2 + _PADDING for place in order]
        if self._head[0] != (pinned, widths):
            cells = []
            for place, width in zip(order, widths):
                marks = {"style": f"width:{width:g}ch", "class_": place in pinned and "pin"}
                cells.append(h.th(typeset(self._names[place]), scope="col", **marks))
            stops = [f"--pin-{i + 1}:{sum(widths[-i:]):g}ch" for i in range(1, len(pinned))]
            style = ";".join([f"min-width:{sum(widths):g}ch", *stops])
            self._head = (pinned, widths), (h.thead(h.tr(cells)), style)
        return self._head[1]

    def _blank(self, name: str, lines: float) -> Markup:
        lines *= min(_TALLEST / max(self.lines.count, 1), 1)
        return h.div(id=name, style=f"--lines:{lines:.2f}")

    def numbers(self, step: int, room: int) -> list[int]:
        """The lines to draw around a step, if so many are in view at once."""
        is_small = self.lines.count * len(self._names) <= _FEW_CELLS
        return self.lines.around(step, _FEW_CELLS if is_small else room + 1)

    def cells(self, number: int, pinned: list[int]) -> Markup:
        """One line's cells."""
        texts, _marks = self._line(number)
        loose = [f"<td>{text}</td>" for place, text in enumerate(texts) if place not in pinned]
        return Markup("".join(loose + [f'<td class="pin">{texts[place]}</td>' for place in pinned]))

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
        head, style = self._heading(pinned)
        caption = h.caption(_("Step table"), class_="unseen")
        table = h.table(caption, head, h.tbody(rows), style=style)
        return join(self._blank("lines-above", above), table, self._blank("lines-below", below))

    def note(self) -> str:
        """What is said under the table."""
        sentences = [] if not self.table.weight_columns else [_("Weights after each step.")]
        if not self.lines.count:
            sentences = [_("No step has a line.")]
        sentences.append(rounding_note(self._explainer))
        if self.table.is_cut:
            sentences.append(_("Export has more."))
        return " ".join(filter(None, sentences))
