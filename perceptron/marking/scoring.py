"""A score for some work. A slip costs its own step, and steps that follow from it earn theirs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.step import Step
from perceptron.learners.perceptron import Vector
from perceptron.marking.comparing import Follower, is_true, shown_in
from perceptron.marking.marker import last_step_needed
from perceptron.marking.quantities import GIVENS, OF_WEIGHTS
from perceptron.marking.rounding import Cell, is_dash
from perceptron.marking.student import NO_SLIP, Slip, Stage, Working
from perceptron.marking.work import Reference, Work

# Work may go on from unrounded numbers. After a slip, only the rounded ones are known.
_SLACK_AFTER_A_SLIP = 4


class Line(NamedTuple):
    """How one line did, given the student's own numbers before it."""

    number: int
    steps: int  # Its own, and those since the line before that needed no line.
    follows: bool
    is_true: bool
    is_blank: bool  # It has only what the sheet gave.
    lacks_weights: bool  # Some that change at its step are not written.


def _as_written(work: Work, cells: Sequence[Cell]) -> Slip:
    """The slip of writing just these numbers. What is not written follows from what is."""
    shown, model = shown_in(cells), work.model
    still = {q.place for q, text in cells if q.kind in ("weight", "change") and is_dash(text)}

    def theirs(kind: str) -> Stage:
        return lambda working, values: [
            shown.get((kind, -1, place), value) for place, value in enumerate(values)
        ]

    def outputs(working: Working, values: Vector) -> Vector:
        for quantity, text in cells:
            if quantity.kind == "winner" and not model.rule.method.has_loss:
                return [int(work.rounding.agrees(quantity, text, i)) for i in range(len(values))]
        return theirs("output")(working, values)

    def weights(working: Working, values: Vector) -> Vector:
        after = list(values)
        for place, before in enumerate(working.w):
            if place in still:
                after[place] = before
            elif (change := shown.get(("change", -1, place))) is not None:
                after[place] = before + change
        return after

    return Slip(nets=theirs("net"), outputs=outputs, weights=weights)


def _checked(follower: Follower, number: int) -> tuple[bool, Follower]:
    """Whether a line follows, and a follower that goes on from it even if it does not."""
    work, trial = follower.work, follower.with_slip(NO_SLIP)
    if not trial.differences_at(number):
        return True, trial
    follower.go_to(number - 1)
    slipping = follower.with_slip(_as_written(work, work.lines[number]))
    slipping.differences_at(number, work.lines[number])
    onward = slipping.with_slip(NO_SLIP)
    onward.least_slack = _SLACK_AFTER_A_SLIP
    return False, onward


def _moved(work: Work, step: Step) -> set[int]:
    """The places of the weights that a step changes by enough to show."""
    least = 10.0 ** -(work.rounding.decimals or 9) / 2
    pairs = enumerate(zip(step.before, step.after))
    return {place for place, (before, after) in pairs if math.fabs(after - before) > least}


def _steps_up_to(follower: Follower, number: int) -> list[Step]:
    """As the student should have worked them. A slip can send them out of a float's range."""
    try:
        return follower.with_slip(NO_SLIP).go_to(number)
    except (OverflowError, ValueError):
        return []


class Marksheet:
    """A piece of work, line by line."""

    def __init__(self, work: Work) -> None:
        self.work, kinds = work, {quantity.kind for quantity, _text in work.cells}
        self._has_only_weights = kinds <= {*GIVENS, *OF_WEIGHTS}
        self.lines: list[Line] = []
        self._follower, start = Follower(work), work.begins_after
        for number in work.lines:
            if number > start:
                self._follow(number)
        if self.lines and not all(is_true(work, start, each) for each in work.lines.get(start, ())):
            self.lines[0] = self.lines[0]._replace(follows=False, is_true=False)

    @property
    def _last(self) -> int:
        return self.lines[-1].number if self.lines else self.work.begins_after

    def _follow(self, number: int) -> None:
        work, cells, steps = self.work, self.work.lines[number], number - self._last
        moved: set[int] = set()
        if work.by == "step" and (due := _steps_up_to(self._follower, number)):
            moved = _moved(work, due[-1])
            if work.maker == "hand":  # A log may be printed only now and then.
                steps -= sum(bool(_moved(work, each)) for each in due[:-1])
        is_blank = all(quantity.kind in GIVENS for quantity, _text in cells)
        if is_blank and self._has_only_weights and not moved:  # That is how it says they stay.
            return
        follows, self._follower = _checked(self._follower, number)
        written = {quantity.place for quantity, _text in cells if quantity.kind in OF_WEIGHTS}
        line = Line(
            number,
            steps,
            follows,
            is_true=all(is_true(work, number, each) for each in cells),
            is_blank=is_blank,
            lacks_weights=not moved <= written,
        )
        self.lines.append(line)

    def gaps(self, *, wants_weights: bool) -> list[Line]:
        """The lines that are not filled in."""
        return [
            each for each in self.lines if each.is_blank or (wants_weights and each.lacks_weights)
        ]

    def _total(self, asked: int | None) -> int:
        """The steps that were asked for; or else those up to the student's own last update."""
        work, reference, last = self.work, self.work.course, self._last
        assert isinstance(reference, Reference)
        may_end_early = work.model.rule.method.corrects_mistakes and not (
            asked and work.by == "step"
        )
        if may_end_early:
            next_round = _steps_up_to(self._follower, last + reference.rows)
            if next_round and not any(_moved(work, each) for each in next_round):
                return last - work.begins_after
        return max(last, asked or last_step_needed(work, reference)) - work.begins_after

    def score(
        self, asked: int | None, *, wants_weights: bool = False, follows_on: bool = True
    ) -> float:
        """The share of the steps that are earned. It is for work that is not right, so never 1."""
        gaps, total = self.gaps(wants_weights=wants_weights), max(self._total(asked), 1)
        right = [each for each in self.lines if (each.follows if follows_on else each.is_true)]
        earned = sum(each.steps for each in right if each not in gaps)
        return min(earned, total - 1) / total


def has_other_start(work: Work) -> bool:
    """Whether it begins too far from its start for that to be a slip.

    Its first sums are then wrong or missing, and several weights do not follow even from those.
    """
    start, (number, cells) = work.begins_after, next(iter(work.lines.items()))
    if number > start + 1:
        return False
    weights = [each for each in cells if each[0].kind == "weight"]
    sums = [each for each in cells if each[0].kind in ("net", "sum")]
    if sums and all(is_true(work, number, each) for each in sums):
        return False
    others = [each for each in cells if each not in weights]
    follower = Follower(work, _as_written(work, others))
    return len(follower.differences_at(number, others)) > 1
