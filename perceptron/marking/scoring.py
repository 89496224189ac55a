"""A score for some work. A slip costs its own step, and steps that follow from it earn theirs."""

from collections.abc import Sequence
from dataclasses import replace

from perceptron.learners.perceptron import Vector
from perceptron.marking.comparing import Follower, is_true, shown_in
from perceptron.marking.marker import last_step_needed
from perceptron.marking.rounding import Cell, is_dash
from perceptron.marking.student import NO_SLIP, Slip, Stage, Working
from perceptron.marking.work import Reference, Work

# Work may go on from unrounded numbers. After a slip, only the rounded ones are known.
_SLACK_AFTER_A_SLIP = 4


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
    """Whether a line is right, and a follower that goes on from it even if it is not."""
    work, trial = follower.work, follower.with_slip(NO_SLIP)
    if not trial.differences_at(number):
        return True, trial
    follower.go_to(number - 1)
    slipping = follower.with_slip(_as_written(work, work.lines[number]))
    slipping.differences_at(number, work.lines[number])
    onward = slipping.with_slip(NO_SLIP)
    onward.least_slack = _SLACK_AFTER_A_SLIP
    return False, onward


def _updates_before(follower: Follower, number: int) -> int:
    """How many steps would change their weights, from their last line up to this one."""
    try:
        steps = follower.with_slip(NO_SLIP).go_to(number - 1)
    except (OverflowError, ValueError):
        return number - 1 - follower.number
    return sum(step.after != step.before for step in steps)


def share_earned(work: Work, asked: int | None = None, *, follows_on: bool = True) -> float:
    """Of work that is not right. A line stands for all the steps since the line before it.

    It is out of the steps that were `asked` for, or else those up to their own last update.
    """
    reference = work.course
    assert isinstance(reference, Reference)
    start = last = work.begins_after
    has_its_start = all(is_true(work, start, cell) for cell in work.lines.get(start, ()))
    work = replace(work, lines={n: cells for n, cells in work.lines.items() if n > start})
    follower, earned = Follower(work), 0
    for number, cells in work.lines.items():
        skipped = _updates_before(follower, number) if work.by == "step" else 0
        is_right, follower = _checked(follower, number)
        is_right &= follows_on or all(is_true(work, number, cell) for cell in cells)
        is_right &= last > start or has_its_start  # A wrong start costs the first line.
        earned += (number - last - skipped * (work.maker == "hand")) * is_right
        last = number

    total = max(last, asked or last_step_needed(work, reference))
    may_end_early = not asked or work.by != "step"
    if may_end_early and last < total and work.model.rule.method.corrects_mistakes:
        is_settled = not _updates_before(follower, last + reference.rows + 1)
        total = last if is_settled else total
    steps = max(total - start, 1)
    return min(earned, steps - 1) / steps  # Work that is not right never has full marks.
