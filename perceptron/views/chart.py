"""Round by round: updates made during the round, and rows still wrong at its end."""

from perceptron.i18n import _
from perceptron.run import Run
from perceptron.views.drawing import circles, figure, label, lines, squares, stroke
from perceptron.views.markup import Markup, join

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 384, 30, 126
_MOST_POINTS = 200


class Chart:
    """Draws one run's chart with any round marked."""

    def __init__(self, run: Run) -> None:
        self.run = run
        rounds = sorted(
            {*range(1, run.rounds + 1, run.rounds // _MOST_POINTS + 1), run.rounds} - {0}
        )
        records = [run.history[number - 1] for number in rounds]
        top = max((max(each.updates, each.errors) for each in records), default=0) or 1

        def placed(counts: list[int]) -> list[tuple[float, float]]:
            heights = (_BOTTOM - (_BOTTOM - _TOP) * count / top for count in counts)
            return list(zip(map(self._across, rounds), heights, strict=True))

        updates = placed([each.updates for each in records])
        errors = placed([each.errors for each in records])
        dotted = run.rounds <= 40
        self._drawing = join(
            stroke("axis", lines([[(_LEFT, _TOP - 4), (_LEFT, _BOTTOM), (_RIGHT + 8, _BOTTOM)]])),
            label(f"{top:,}", _LEFT - 5, _TOP + 4, "end"),
            label("0", _LEFT - 5, _BOTTOM + 4, "end"),
            [label(f"{n:,}", self._across(n), _BOTTOM + 18) for n in {*rounds[:1], *rounds[-1:]}],
            label(_("round"), (_LEFT + _RIGHT) / 2, _BOTTOM + 18) if run.rounds > 1 else None,
            stroke("updates", lines([updates] if updates else []) + circles(updates * dotted, 2.5)),
            stroke("errors", lines([errors] if errors else [])),
            stroke("wrong", squares(errors * dotted, 4)),
        )

    def _across(self, number: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (number - 0.5) / max(self.run.rounds - 0.5, 1)

    def svg(self, number: int) -> Markup:
        """The chart with a round marked, and that round's counts in the legend."""
        updates, errors, marker = _("updates made"), _("rows still wrong"), ""
        if number:
            record, x = self.run.history[number - 1], self._across(number)
            updates, errors = f"{updates}: {record.updates:,}", f"{errors}: {record.errors:,}"
            marker = lines([[(x, _TOP - 6), (x, _BOTTOM)]])
        return figure(
            400,
            _BOTTOM + 24,
            _("Chart of rounds, at round {n}.", n=number) + f" {updates}; {errors}.",
            stroke("old", marker),
            self._drawing,
            stroke("updates", lines([[(_LEFT, 10), (_LEFT + 18, 10)]])),
            label(updates, _LEFT + 24, 14, "start"),
            stroke("errors", lines([[(216, 10), (234, 10)]])),
            label(errors, 240, 14, "start"),
        )
