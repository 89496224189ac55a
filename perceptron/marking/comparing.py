"""Going through a piece of work, to find the numbers that are neither true nor follow from it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron.core.step import Step
from perceptron.marking.quantities import Quantity
from perceptron.marking.rounding import Cell, is_dash, numeral
from perceptron.marking.student import NO_SLIP, Notes, Shown, Slip, Student
from perceptron.marking.work import Work

_MOST_FOLLOWED = 6_000  # Weights, over all the steps. Further on, only the true numbers count.
MOST_SLACK = 4  # Times the tolerance.


class Difference(NamedTuple):
    """A cell that is wrong."""

    step: int
    quantity: Quantity
    text: str
    expected: float


def shown_in(cells: Sequence[Cell]) -> Shown:
    """The numbers in some cells, as a `Student` carries them on."""
    found: dict[tuple[str, int, int], float] = {}
    for quantity, text in cells:
        if (written := numeral(text)) and math.isfinite(written.value):
            found[quantity.kind, quantity.layer, quantity.place] = written.value / quantity.times
    return found


def is_true(work: Work, number: int, cell: Cell, slack: float = 1) -> bool:
    """Whether a cell holds the run's own number, rounded."""
    (quantity, text), course = cell, work.course
    if (truth := course.truth(number, quantity)) is None:
        return False
    if is_dash(text):
        is_weight = quantity.kind == "weight" and number > 0
        return truth == (course.truth(work.step_before(number), quantity) if is_weight else 0)
    return work.rounding.agrees(quantity, text, truth, slack)


def can_follow(work: Work, number: int) -> bool:
    """Whether a step is near enough to be followed to."""
    cells = (number - work.begins_after) * work.model.size
    return cells <= _MOST_FOLLOWED or work.maker == "program"


class Follower:
    """Works each step out from the student's own numbers, as far as those are right.

    A smooth step has numbers that they may have rounded and not shown, or shown and not carried
    on. So it is worked out in each of these ways, and anything between the results follows.
    """

    def __init__(self, work: Work, slip: Slip = NO_SLIP, *, takes_truth: bool = True) -> None:
        self.work, self.takes_truth = work, takes_truth
        self.students = self._students(slip)
        self.least_slack = 1.0  # Times the tolerance, for a smooth step.
        self.number = work.begins_after  # The last step that was worked out.
        self.last_seen = self.number  # The last one whose weights were shown.
        self.notes = [work.course.notes_after(self.number)] * len(self.students)

    def _students(self, slip: Slip) -> list[Student]:
        model, decimals = self.work.model, self.work.rounding.decimals
        may_round = model.rule.method.has_loss and decimals and self.work.maker == "hand"
        return [
            Student(model, slip, each) for each in ([None, decimals, None] if may_round else [None])
        ]

    def with_slip(self, slip: Slip) -> "Follower":
        """One that goes on from here. While it makes a slip, the true numbers do not count."""
        other = Follower(self.work, slip, takes_truth=slip is NO_SLIP)
        other.notes, other.number, other.last_seen = self.notes, self.number, self.last_seen
        other.least_slack = self.least_slack
        return other

    def _step(self, shown: Shown) -> tuple[list[Step], list[Notes]]:
        visit = self.work.course.visit(self.number + 1)
        weights = {key: value for key, value in shown.items() if key[0] == "weight"}
        trios = zip(self.students, self.notes, (shown, shown, weights))
        done = [student.step(notes, visit, own) for student, notes, own in trios]
        return [step for step, _notes in done], [notes for _step, notes in done]

    def differences_at(self, number: int, taken: Sequence[Cell] = ()) -> list[Difference]:
        """Go on to a step, and check its cells. Those that are `taken` count as right."""
        work, cells = self.work, self.work.lines[number]
        if number in work.toss_ups:
            taken = cells
        doubted = [each for each in cells if each not in taken]
        if self.takes_truth or number <= work.begins_after:
            doubted = [each for each in doubted if not is_true(work, number, each)]
        if number <= work.begins_after or not can_follow(work, number):
            return [self._difference(number, each, None) for each in doubted]

        try:
            return self._followed(number, doubted)
        except (OverflowError, ValueError):  # A slip can send the numbers out of a float's range.
            self.number = number
            return [self._difference(number, each, None) for each in doubted]

    def go_to(self, number: int) -> list[Step]:
        """Work out the steps that are not shown, up to this one."""
        unshown = []
        while self.number < number:
            steps, self.notes = self._step({})
            self.number += 1
            unshown.append(steps[0])
        return unshown

    def _followed(self, number: int, doubted: list[Cell]) -> list[Difference]:
        self.go_to(number - 1)
        cells, left_out, slack = self.work.lines[number], set[Cell](), self._slack()
        while True:  # A wrong number is not carried on, so what came from it must be tried again.
            shown = shown_in([each for each in cells if each not in left_out])
            steps, notes = self._step(shown)
            wrong = [each for each in doubted if not self._follows(each, steps, shown, slack)]
            if left_out.issuperset(wrong):
                break
            left_out.update(wrong)
        self.notes, self.number = notes, number
        if any(quantity.kind == "weight" for quantity, _text in cells):
            self.last_seen = number
        return [self._difference(number, each, steps[0]) for each in wrong]

    def _slack(self) -> float:
        """Each rounding that is not shown may have gone either way, but many mostly cancel out."""
        unseen = max(self.number - self.last_seen, self.notes[0].memory.rows)
        unseen += any(self.notes[0].memory.last_change) and bool(self.work.model.rule.momentum)
        drift = math.sqrt(unseen) / (2 if self.work.shows_weights else 1)  # A net sums several.
        slack = max(min(1 + drift, MOST_SLACK), self.least_slack)
        return slack if len(self.students) > 1 else 1

    def _follows(self, cell: Cell, steps: list[Step], shown: Shown, slack: float) -> bool:
        (quantity, text), model = cell, self.students[0].model
        values = [quantity.of(step, model) for step in steps]
        if is_dash(text):
            changed = quantity.as_kind("change") if quantity.kind == "weight" else quantity
            return self.work.by != "round" and any(changed.of(step, model) == 0 for step in steps)
        change = shown.get(("change", -1, quantity.place))
        if quantity.kind == "weight" and change is not None and len(steps) > 1:
            values.append(quantity.times * (float(steps[0].before[quantity.place]) + change))
        nearest = values[0]
        if len(values) > 1 and (written := numeral(text)) and quantity.kind != "winner":
            nearest = min(max(written.value, min(values)), max(values))
        return self.work.rounding.agrees(quantity, text, nearest, slack)

    def _difference(self, number: int, cell: Cell, step: Step | None) -> Difference:
        quantity, text = cell
        expected = self.work.course.truth(number, quantity)
        if expected is None:
            expected = quantity.of(step, self.work.model) if step else float("nan")
        return Difference(number, quantity, text, expected)

    def agrees_from(self, first: int) -> bool:
        """Whether every cell agrees, from a step on."""
        return not any(self.differences_at(n) for n in self.work.lines if n >= first)


def differences(work: Work) -> Iterator[list[Difference]]:
    """The wrong cells of each line that has any. Work that is simply true need not be followed."""
    lines = work.lines.items()
    untrue = (n for n, cells in lines if not all(is_true(work, n, each) for each in cells))
    if next(untrue, None) is not None:
        follower = Follower(work)
        yield from filter(None, map(follower.differences_at, work.lines))


def fits(work: Work, slip: Slip) -> bool:
    """Whether the work is just what making a slip at every step would give."""
    return Follower(work, slip, takes_truth=False).agrees_from(0)
