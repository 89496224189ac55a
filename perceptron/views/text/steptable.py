"""The homework table: one line for each visit to a row."""

from collections.abc import Callable, Iterator

from perceptron.core.notation import MOST_SHOWN
from perceptron.core.step import Step
from perceptron.explaining import Explainer
from perceptron.explaining.columns import without
from perceptron.explaining.weights import Weight
from perceptron.i18n import _
from perceptron.learners.perceptron import Number

_CELLS_KEPT = 400_000


class StepTable:
    """The table's cells. `style` has some of `TABLE_STYLES`, and `text` writes a number.

    A `narrow` one has only the columns that a screen has room for, or only some `weights`.
    """

    def __init__(
        self,
        explainer: Explainer,
        style: frozenset[str],
        text: Callable[[Number], str],
        *,
        narrow: bool = False,
        weights: list[Weight] | None = None,
    ) -> None:
        self.run, self.style, self._text, self._explainer = explainer.run, style, text, explainer
        self._rows: dict[int, list[str]] = {}
        self._last: tuple[object, list[str]] = (None, [])  # Some weights, and their cells.
        results, inputs = without(explainer.results, style), self.run.data.inputs
        learned = explainer.learned_in_view if narrow else explainer.learned
        learned = learned if weights is None else weights
        self._results = [each for each in results if each.fits_on_screen or not narrow]
        self._weights = [] if "no-weights" in style else learned
        self._changes = learned if "changes" in style else []
        self._inputs = min(inputs, MOST_SHOWN) if narrow else inputs
        has_all = (len(learned), self._inputs) == (len(explainer.learned), inputs)
        self.is_cut = not has_all or self._results != results

    def headings(self) -> list[str]:
        """The column headings."""
        explainer = self._explainer
        names = [_("step"), _("round"), *self.run.data.names[: self._inputs]]
        names += [*explainer.target_headings(), *(each.heading for each in self._results)]
        names += [f"Δ{each.symbol}" for each in self._changes]
        names += [each.symbol for each in self._weights]
        for each in explainer.losses:
            names += [each.heading, _("round total")]
        return names

    @property
    def weight_columns(self) -> dict[int, Weight]:
        """The weights that have columns, by the places of those."""
        first = len(self.headings()) - 2 * len(self._explainer.losses) - len(self._weights)
        return dict(enumerate(self._weights, first))

    def cells(self, step: Step) -> list[str]:
        """One step's cells."""
        text, explainer = self._text, self._explainer
        cells = [str(step.number), str(step.round), *self._given_cells(step)]
        cells += [explainer.value_text(each, each.of(step), text) for each in self._results]
        cells += [text(each.of(step.after) - each.of(step.before)) for each in self._changes]
        if step.after is not self._last[0]:  # Most steps change nothing.
            self._last = step.after, [text(weight.of(step.after)) for weight in self._weights]
        cells += self._last[1]
        for each in explainer.losses:
            total = text(explainer.round_total(step)) if self.run.ends_round(step.number) else ""
            cells += [text(each.of(step)), total]
        return cells

    def _given_cells(self, step: Step) -> list[str]:
        if (cells := self._rows.get(step.row)) is None:
            cells = list(map(self._text, step.x[1 : self._inputs + 1]))
            cells += self._explainer.target_cells(step.row, self._text)
            if len(self._rows) * self._inputs < _CELLS_KEPT:
                self._rows[step.row] = cells
        return cells

    def start_cells(self) -> list[str]:
        """Line 0, which has only the starting weights."""
        cells = [self._text(weight.of(self.run.start)) for weight in self._weights]
        cells += ["", ""] * len(self._explainer.losses)
        return ["0", *[""] * (len(self.headings()) - len(cells) - 1), *cells]

    def has(self, step: Step) -> bool:
        """Whether a step has a line."""
        return "updates" not in self.style or step.updated or step.after != step.before

    def lines(self, last: int | None = None) -> Iterator[list[str]]:
        """Every line's cells, up to a step."""
        if "start" in self.style:
            yield self.start_cells()
        yield from map(self.cells, filter(self.has, self.run.steps(1, last)))
