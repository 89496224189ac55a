"""A score for some work. A slip costs its own step, and steps that follow from it earn theirs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.step import Step
from perceptron.learners.perceptron import Vector
from perceptron.marking.comparing import MOST_SLACK, Follower, can_follow, is_true, shown_in
from perceptron.marking.marker import last_step_needed
from perceptron.marking.quantities import GIVENS, OF_WEIGHTS
from perceptron.marking.rounding import Cell, is_dash
from perceptron.marking.student import NO_SLIP, Slip, Stage, Working
from perceptron.marking.work import Reference, Work


class Line(NamedTuple):
    """How one line did, given the student's own numbers before it."""

    number: int
    steps: int  # Its own, and those since the line before that needed no line.
    follows: bool
    is_true: bool
    skipped: int | None  # The first update since the line before that has no line.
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
    if not can_follow(work, number):
        return False, trial
    follower.go_to(number - 1)
    slipping = follower.with_slip(_as_written(work, work.lines[number]))
    slipping.differences_at(number, work.lines[number])
    onward = slipping.with_slip(NO_SLIP)
    # Work may go on from unrounded numbers. After a slip, only the rounded ones are known.
    onward.least_slack = MOST_SLACK
    return False, onward


def _moved(work: Work, step: Step) -> set[int]:
    """The places of the weights that a step changes by enough to show."""
    least = 10.0 ** -(work.rounding.decimals or 9) / 2
    pairs = enumerate(zip(step.before, step.after))
    return {place for place, (before, after) in pairs if math.fabs(after - before) > least}


def _steps_up_to(follower: Follower, number: int) -> list[Step]:
    """As the student should have worked them. A slip can send them out of a float's range."""
    if not can_follow(follower.work, number):
        return []
    try:
        return follower.with_slip(NO_SLIP).go_to(number)
    except (OverflowError, ValueError):
        return []


class Marksheet:
    """A piece of work, line by line."""

    def __init__(self, work: Work) -> None:
        self.work = work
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
        work, cells, skipped = self.work, self.work.lines[number], list[int]()
        moved: set[int] = set()
        if work.by == "step" and (due := _steps_up_to(self._follower, number)):
            moved = _moved(work, due[-1])
            if work.maker == "hand":  # A log may be printed only now and then.
                numbered = enumerate(due[:-1], self._last + 1)
                skipped = [n for n, step in numbered if _moved(work, step)]
        follows, self._follower = _checked(self._follower, number)
        written = {quantity.place for quantity, _text in cells if quantity.kind in OF_WEIGHTS}
        line = Line(
            number,
            steps=number - self._last - len(skipped),
            follows=follows,
            is_true=all(is_true(work, number, each) for each in cells),
            skipped=min(skipped, default=None),
            lacks_weights=not moved <= written,
        )
        self.lines.append(line)

    @property
    def _shows_no_work(self) -> bool:
        """Whether it has nothing but weights, and those are the same on every line."""
        work = self.work
        if any(quantity.kind not in (*GIVENS, "weight") for quantity, _text in work.cells):
            return False
        weights = {cell for cell in work.cells if cell[0].kind == "weight"}
        return len(self.lines) > 1 and len(weights) == len(dict(weights))

    def _total(self, asked: int | None) -> int:
        """The steps that were asked for; or else those up to the student's own last update."""
        work, reference, last = self.work, self.work.course, self._last
        assert isinstance(reference, Reference)
        owes_every_row = asked and work.by == "step"
        if work.model.rule.method.corrects_mistakes and not owes_every_row:
            next_round = _steps_up_to(self._follower, last + reference.rows)
            if next_round and not any(_moved(work, each) for each in next_round):
                return last - work.begins_after
        return max(last, asked or last_step_needed(work, reference)) - work.begins_after

    def score(
        self, asked: int | None, *, wants_weights: bool = False, follows_on: bool = True
    ) -> float:
        """The share of the steps that are earned. It is for work that is not right, so never 1."""
        if self._shows_no_work:
            return 0.0
        right = [each for each in self.lines if (each.follows if follows_on else each.is_true)]
        earned = sum(each.steps for each in right if not (wants_weights and each.lacks_weights))
        total = max(self._total(asked), 1)
        return min(earned, total - 1) / total


def _is_far_off(work: Work, number: int) -> bool:
    """Whether its sums are wrong or missing, and several weights do not follow even from those."""
    cells = work.lines[number]
    sums = [each for each in cells if each[0].kind in ("net", "sum")]
    if not can_follow(work, number) or (sums and all(is_true(work, number, e) for e in sums)):
        return False
    others = [each for each in cells if each[0].kind != "weight"]
    follower = Follower(work)
    follower.go_to(number - 1)
    follower = follower.with_slip(_as_written(work, others))
    return len(follower.differences_at(number, others)) > 1


def has_other_start(work: Work) -> bool:
    """Whether its start or its first step is too far from the run's for that to be a slip."""
    first_step = next((number for number in work.lines if number > work.begins_after), 0)
    return any(_is_far_off(work, number) for number in work.lines if number <= first_step)
