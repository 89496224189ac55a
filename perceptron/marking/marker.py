"""The marker. A sheet, a table, a log and a program are each read into `Work`, and come here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from perceptron.i18n import N_, _
from perceptron.marking.causes import causes_of
from perceptron.marking.comparing import Difference, can_follow, differences, fits
from perceptron.marking.quantities import GIVENS
from perceptron.marking.rounding import numeral
from perceptron.marking.slips import DOUBLED, STANDING_STILL
from perceptron.marking.student import NO_SLIP, Slip, Student
from perceptron.marking.work import Reference, Work

Outcome = Literal["right", "wrong", "incomplete", "unread"]

_MOST_DECIMALS = 9
_MOVES = ("weight", "kept", "change", "share")  # What shows an update.


class Remark(NamedTuple):
    """A sentence that is translated when it is shown."""

    message: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        return _(self.message, **self.values)


@dataclass(frozen=True, eq=False)
class Report:
    """How a piece of work did, with the evidence."""

    outcome: Outcome
    work: Work | None = None  # If there are several, the one that is wrong.
    compared: int = 0  # How many numbers.
    wrong: Sequence[Difference] = ()  # Those of the first wrong line.
    causes: Sequence[Slip] = ()
    reason: Remark | None = None  # Why it is unread or incomplete.
    remarks: Sequence[Remark] = ()  # How it was read, and what was ignored.

    @property
    def is_right(self) -> bool:
        """Whether enough was given, and all of it agrees."""
        return self.outcome == "right"

    @property
    def step(self) -> int | None:
        """The first wrong step. The start is step 0."""
        return self.wrong[0].step if self.wrong else None


def unread(message: str, **values: object) -> Report:
    """The report on work that has no sure reading."""
    return Report("unread", reason=Remark(message, values))


def _as_made_with(slip: Slip, work: Work, decimals: int, most_lines: int) -> Work:
    """The same cells, from a student who makes a slip throughout and rounds what they write."""
    student, lines = Student(work.model, slip), {}
    notes, last = work.course.notes_after(work.begins_after), work.begins_after
    for number in islice((each for each in work.lines if each > work.begins_after), most_lines):
        if not can_follow(work, number):
            break
        for each in range(last + 1, number + 1):
            step, notes = student.step(notes, work.course.visit(each), {})
        quantities = [
            q for q, _text in work.lines[number] if q.kind not in (*GIVENS, "winner", "kept")
        ]
        lines[number] = [(each, f"{each.of(step, work.model):.{decimals}f}") for each in quantities]
        last = number
    return replace(work, lines=lines)


def _would_pass(slip: Slip, work: Work, decimals: int) -> bool:
    """Whether work like this could hide a slip. Its first lines nearly always settle that."""
    try:
        return not any(
            next(differences(_as_made_with(slip, work, decimals, count)), None)
            for count in (4, len(work.lines))
        )
    except (OverflowError, ValueError):
        return False


def decimals_needed(work: Work) -> int | None:
    """More decimals, if these cannot tell the run from standing still or from twice the rate."""
    if (decimals := work.rounding.decimals) is None or decimals >= _MOST_DECIMALS:
        return None
    # Beside many weights that have yet to move from 0.5, one that is written 0.496 shows its move.
    moves = (numeral(text) for quantity, text in work.cells if quantity.kind in _MOVES)
    decimals = min(max([decimals, *(each.decimals for each in moves if each)]), _MOST_DECIMALS)
    rivals = [
        each
        for each in (STANDING_STILL, DOUBLED)
        if fits(work, each) or _would_pass(each, work, decimals)
    ]
    # A row that calls for no update is the same under any rate, to any number of decimals.
    rivals = [each for each in rivals if not _would_pass(each, work, _MOST_DECIMALS)]
    for more in range(decimals + 1, _MOST_DECIMALS + 1) if rivals else ():
        true = _as_made_with(NO_SLIP, work, more, len(work.lines))
        if not any(fits(true, each) or _would_pass(each, work, more) for each in rivals):
            return more
    return None


def _skipped(work: Work, reference: Reference) -> int | None:
    """The first update between two of its lines."""
    run, numbers = reference.run, [each for each in work.lines if each]
    for before, after in pairwise(numbers):
        for step in run.steps(before + 1, min(after - 1, before + 2 * reference.rows)):
            if step.after != step.before:
                return step.number
    return None


def last_step_needed(work: Work, reference: Reference) -> int:
    """How far whole work goes. A last round with no update need not be shown."""
    update = reference.last_update
    return update if work.by == "update" else reference.end_of_round(reference.run.round_of(update))


def _shortfall(work: Work, reference: Reference, last: int | None) -> Remark | None:
    """Why the work does not reach the end."""
    run, update = reference.run, reference.last_update
    goal = last or run.last_step
    last = min(last_step_needed(work, reference), goal)
    shown = [n for n, cells in work.lines.items() if any(q.kind in _MOVES for q, _text in cells)]
    if max(work.lines) >= last:
        if shown and max(shown) < last and reference.weights(max(shown)) != reference.weights(last):
            return Remark(N_("The weights after step {n} are not given."), {"n": min(update, last)})
        if work.maker == "hand" and work.by == "step" and (skipped := _skipped(work, reference)):
            return Remark(
                N_("Step {n} is left out, although it changes the weights."), {"n": skipped}
            )
        return None
    if work.by in ("round", "final"):
        return Remark(N_("The run goes on to round {n}."), {"n": run.round_of(goal)})
    return Remark(N_("The run goes on to step {n}."), {"n": goal})


def mark(*works: Work, last: int | None = None) -> Report:
    """Mark some work, up to the run's end or to the `last` step that was asked for.

    A program gives several pieces of work, one for each time that it was called.
    """
    compared = sum(len(each.cells) for each in works)
    for work in works:
        if wrong := next(differences(work), None):
            causes = causes_of([work, *(each for each in works if each is not work)], wrong[0])
            return Report("wrong", work, compared, wrong, causes)

    work = works[0]
    if needed := decimals_needed(work):
        message = N_(
            "With so few decimals, this run looks the same as one that stands still, or one at "
            "twice the rate. Use at least {n} decimals."
        )
        return Report("unread", work, compared, reason=Remark(message, {"n": needed}))
    if isinstance(work.course, Reference) and (reason := _shortfall(work, work.course, last)):
        return Report("incomplete", work, compared, reason=reason)
    return Report("right", work, compared)
