"""Round by round: the updates made and the rows left wrong; or for a gradient method, its loss."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.run import Run
from perceptron.explaining import explain
from perceptron.i18n import _
from perceptron.views.figures.canvas import text_width
from perceptron.views.figures.drawing import circles, figure, label, lines, squares, stroke
from perceptron.views.figures.geometry import Point
from perceptron.views.figures.losses import MOST_POINTS, ByRound, spread
from perceptron.views.markup import Markup, h, join

_LEFT, _RIGHT = 58, 384


class _Series(NamedTuple):
    pen: str
    name: str
    values: ByRound


def _by_round(values: Sequence[float], divisor: int = 1) -> ByRound:
    return {number: value / divisor for number, value in enumerate(values, 1)}


def _series_of(run: Run, tested: ByRound, theirs: Sequence[float]) -> list[_Series]:
    if tested:  # There are not as many rows of each kind, so only their means can be compared.
        trained = _by_round(run.whole_losses, len(run.data))
        return [_Series("updates", _("training"), trained), _Series("tested", _("test"), tested)]
    if run.loss:
        series = [_Series("updates", _("loss"), _by_round(run.whole_losses))]
    else:
        wrong = [each.errors or 0 for each in run.history]
        series = [
            _Series("updates", _("updates made"), _by_round(run.updates)),
            _Series("errors", _("rows left wrong"), _by_round(wrong)),
        ]
    return [series[0], _Series("theirs", _("your code"), _by_round(theirs))] if theirs else series


class Chart:
    """Draws one run's chart with any step marked. `theirs` is for a student's code."""

    def __init__(
        self,
        run: Run,
        tested: ByRound | None = None,
        theirs: Sequence[float] = (),
        *,
        is_low: bool = False,
    ) -> None:
        self.run, self._rounds = run, max(run.rounds, len(theirs), 1)
        self._series, self._is_mean = _series_of(run, tested or {}, theirs), bool(tested)
        self._is_loss = bool(run.loss)
        # A loss has all its words on one line, so that it can be low enough to go under the plot.
        self._top, self._bottom = top, bottom = 24 if self._is_loss else 40, 80 if is_low else 170
        values = [value for each in self._series for value in each.values.values()]
        self._low, self._high = min(values, default=0), max(values, default=0) or 1
        steepest = 10 if tested else 200
        self._is_log = self._is_loss and self._low > 0 and self._high > steepest * self._low
        self._low = self._low if self._is_log else 0

        numbers = {1 if self._rounds > 6 else self._rounds, self._rounds}
        remarks = [_("loss per row")] if tested else []
        remarks += [_("log scale")] if self._is_log else []
        axis = _("round") + (f" (↕ {', '.join(remarks)})" if remarks else "")
        self._drawing = join(
            stroke("axis", lines([[(_LEFT, top - 4), (_LEFT, bottom), (_RIGHT + 8, bottom)]])),
            label(self._text(self._high, 2), _LEFT - 5, top + 4, "end"),
            label(self._text(self._low, 2), _LEFT - 5, bottom + 4, "end"),
            [label(f"{n:,}", min(self._across(n), 378), bottom + 15) for n in sorted(numbers)],
            label(axis, (_LEFT + _RIGHT) / 2 + 10, bottom + 15),
            [self._curve(each) for each in self._series],
        )

    def _text(self, value: float, digits: int) -> str:
        return explain(self.run).measure(value, digits) if self._is_loss else f"{value:,.0f}"

    def _across(self, rounds: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * rounds / self._rounds

    def _place(self, number: int, value: float) -> Point:
        if self._is_log:
            share = math.log(value / self._low) / math.log(self._high / self._low)
        else:
            share = value / self._high
        return self._across(number), self._bottom - (self._bottom - self._top) * share

    def _curve(self, series: _Series) -> Markup:
        pairs = list(series.values.items())
        places = [self._place(*pairs[i - 1]) for i in spread(len(pairs), MOST_POINTS + 2)]
        path, dots = lines([places] if places else []), places if len(places) <= 40 else []
        if series.pen == "errors":
            return join(stroke(series.pen, path), stroke("wrong", squares(dots, 4)))
        if series.pen == "tested":
            return join(stroke(series.pen, path), stroke("negative", squares(dots, 2.5)))
        return stroke(series.pen, path + circles(dots, 2.5))

    def _title(self, ended: int) -> str:
        if not ended:
            return _("No round has ended yet.")
        if self._is_mean:
            return _("Round {n}:", n=f"{ended:,}")
        if self._is_loss:  # Its weights were moving meanwhile.
            return _("Over round {n}, row by row:", n=f"{ended:,}")
        return _("At the end of round {n}:", n=f"{ended:,}")

    def svg(self, step: int) -> Markup:
        """The chart with a step marked. Its legend is of the last round by then that is drawn."""
        run = self.run
        ended = run.rounds_ended(step)
        if self._is_loss:
            ended = min(ended, len(self._series[0].values))
        if self._is_mean:
            ended = max((n for n in self._series[1].values if n <= ended), default=0)
        title, legend, texts = self._title(ended), [], []
        x, y = (max(text_width(title) * 0.95, 92) + 10, 12) if self._is_loss else (_LEFT, 29)
        for pen, name, values in self._series:
            texts.append(f"{name}: {self._text(values[ended], 4)}" if ended in values else name)
            legend.append(stroke(pen, lines([[(x, y - 4), (x + 14, y - 4)]])))
            legend.append(label(texts[-1], x + 18, y, "start"))
            x += text_width(texts[-1]) + 22 if self._is_loss else 160
        now = self._across(step / max(len(run.data), 1))
        return figure(
            int(max(400, x - 6)),
            self._bottom + 20,
            f"{_('Chart of rounds')}. {title} {'; '.join(texts)}.",
            stroke("old", lines([[(now, self._top - 6), (now, self._bottom)]])),
            h.g(self._drawing),
            h.g(label(title, 2 if self._is_loss else _LEFT, 12, "start"), legend),
        )
