"""Round by round: the updates made and the rows left wrong; or for a gradient method, its loss."""

import math
from collections.abc import Sequence

from perceptron.core.run import Run
from perceptron.i18n import _
from perceptron.views.figures.drawing import circles, figure, label, lines, squares, stroke
from perceptron.views.figures.geometry import Point
from perceptron.views.markup import Markup, h, join

_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 384, 46, 140
_MOST_POINTS = 200


class Chart:
    """Draws one run's chart with any step marked. `theirs` is for a student's code."""

    def __init__(self, run: Run, theirs: Sequence[float] = ()) -> None:
        self.run, self._rounds = run, max(run.rounds, len(theirs), 1)
        if run.loss:
            self._series = [("updates", _("loss"), run.whole_losses)]
        else:
            wrong = [float(each.errors or 0) for each in run.history]
            updates = [float(each) for each in run.updates]
            self._series = [
                ("updates", _("updates made"), updates),
                ("errors", _("rows left wrong"), wrong),
            ]
        if theirs:
            self._series = [self._series[0], ("theirs", _("your code"), list(theirs))]
        values = [value for _pen, _name, some in self._series for value in some]
        self._low, self._high = min(values, default=0), max(values, default=0) or 1
        self._is_log = bool(run.loss) and self._low > 0 and self._high > 200 * self._low
        self._low = self._low if self._is_log else 0

        numbers = {1, self._rounds}
        self._drawing = join(
            stroke("axis", lines([[(_LEFT, _TOP - 4), (_LEFT, _BOTTOM), (_RIGHT + 8, _BOTTOM)]])),
            label(self._text(self._high, 2), _LEFT - 5, _TOP + 4, "end"),
            label(self._text(self._low, 2), _LEFT - 5, _BOTTOM + 4, "end"),
            [label(f"{n:,}", self._across(n), _BOTTOM + 18) for n in sorted(numbers)],
            label(_("round"), (_LEFT + _RIGHT) / 2, _BOTTOM + 18) if self._rounds > 2 else None,
            label(_("log scale"), _RIGHT + 8, 13, "end") if self._is_log else None,
            [self._curve(pen, some) for pen, _name, some in self._series],
        )

    def _text(self, value: float, digits: int) -> str:
        return f"{value:.{digits}g}" if self.run.loss else f"{value:,.0f}"

    def _across(self, rounds: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * rounds / self._rounds

    def _place(self, index: int, value: float) -> Point:
        if self._is_log:
            share = math.log(value / self._low) / math.log(self._high / self._low)
        else:
            share = value / self._high
        return self._across(index + 1), _BOTTOM - (_BOTTOM - _TOP) * share

    def _curve(self, pen: str, values: Sequence[float]) -> Markup:
        drawn = sorted(
            {*range(0, len(values), len(values) // _MOST_POINTS + 1), len(values) - 1} - {-1}
        )
        places = [self._place(index, values[index]) for index in drawn]
        dots = places if len(values) <= 40 else []
        if pen == "errors":
            return join(
                stroke(pen, lines([places] if places else [])), stroke("wrong", squares(dots, 4))
            )
        return stroke(pen, lines([places] if places else []) + circles(dots, 2.5))

    def svg(self, step: int) -> Markup:
        """The chart with a step marked. Its legend gives the last round that has ended by then."""
        run = self.run
        ended = run.round_of(step) if run.ends_round(step) else run.round_of(step) - 1
        title = _("At the end of round {n}:", n=f"{ended:,}")
        if run.loss:  # Its weights were moving meanwhile.
            ended = min(ended, len(self._series[0][2]))
            title = _("Over round {n}, row by row:", n=f"{ended:,}")
        title = title if ended else _("No round has ended yet.")
        legend, texts = [], []
        for i, (pen, name, values) in enumerate(self._series):
            texts.append(
                f"{name}: {self._text(values[ended - 1], 4)}" if 0 < ended <= len(values) else name
            )
            x = _LEFT + 160 * i
            legend += [
                stroke(pen, lines([[(x, 26), (x + 18, 26)]])),
                label(texts[-1], x + 24, 30, "start"),
            ]
        now = self._across(step / max(len(run.data), 1))
        return figure(
            400,
            _BOTTOM + 24,
            f"{_('Chart of rounds')}. {title} {'; '.join(texts)}.",
            stroke("old", lines([[(now, _TOP - 6), (now, _BOTTOM)]])),
            h.g(self._drawing),
            h.g(label(title, _LEFT, 13, "start"), legend),
        )
