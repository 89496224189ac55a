"""Marking a table or a log that was set as homework: as far as was asked, and with a score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from perceptron.core.run import Run
from perceptron.i18n import N_, _
from perceptron.jobs import Job
from perceptron.marking.exercise import MOST_STEPS, Exercise
from perceptron.marking.marker import Remark, mark
from perceptron.marking.quantities import GIVENS, OF_WEIGHTS, Quantity, givens_of
from perceptron.marking.rounding import numeral
from perceptron.marking.scoring import Marksheet
from perceptron.marking.tables.checking import Checked, check_grids
from perceptron.marking.tables.fitting import Block
from perceptron.marking.tables.following import best_followed
from perceptron.marking.tables.grid import Grid
from perceptron.marking.tables.headings import squeezed
from perceptron.marking.tables.readings import Reading
from perceptron.marking.work import Work


class Homework(NamedTuple):
    """What was set. Only a variant's sheet is known to ask for the weights, or for decimals."""

    run: Run
    asked: range | None = None  # The steps, unless it is all of them.
    gate: str = ""  # The name by which its run is found in a log of several.
    wants_weights: bool = False
    decimals: int | None = None

    @property
    def last(self) -> int | None:
        """The last step that was asked for."""
        return min(self.asked[-1], self.run.last_step) if self.asked else None


def _decimals_kept(work: Work) -> int:
    """Where most numbers are short by themselves, the longest show how the student rounds."""
    written = [(q.kind, numeral(text)) for q, text in work.cells if q.kind not in GIVENS]
    decimals = [(kind, each.decimals) for kind, each in written if each]
    in_weights = max((count for kind, count in decimals if kind in OF_WEIGHTS), default=0)
    return in_weights if in_weights > 1 else max((count for _kind, count in decimals), default=0)


def _as_asked(work: Work, homework: Homework) -> tuple[Work, list[Remark]]:
    """Without the rows that hold only what the sheet gave, and those that were not asked for."""
    lines = {n: row for n, row in work.lines.items() if any(c[0].kind not in GIVENS for c in row)}
    remarks, last = [], homework.last
    end = next((number for number in lines if last and number >= last), None)
    if end and end < max(lines):
        lines = {number: cells for number, cells in lines.items() if number <= end}
        remarks.append(Remark(N_("Its lines after step {n} were not asked for."), {"n": end}))
    work = replace(work, lines=lines)
    if homework.decimals:  # Even if it is typed out like a log, the sheet let it be rounded.
        kept = min(_decimals_kept(work), homework.decimals)
        work = replace(work, least_decimals=kept, maker="hand")
    return work, remarks


def _last_needed(work: Work, homework: Homework) -> int | None:
    """A table of just the updates is whole once it has the last of them."""
    if not (homework.asked and homework.last):
        return None
    steps = homework.run.steps(
        homework.asked.start, min(homework.last, max(work.lines) + MOST_STEPS)
    )
    updates = [each.number for each in steps if each.after != each.before]
    is_of_updates = updates == [number for number in work.lines if number > work.begins_after]
    return updates[-1] if updates and is_of_updates else homework.last


def _gap(sheet: Marksheet, homework: Homework) -> Remark | None:
    """What is left out that the marker would do without. Final weights alone are enough."""
    for line in sheet.lines:
        if line.skipped and len(sheet.lines) > 1:
            message = N_("Step {n} is left out, although it changes the weights.")
            return Remark(message, {"n": line.skipped})
        if line.lacks_weights and homework.wants_weights:
            return Remark(N_("The weights after step {n} are not given."), {"n": line.number})
    return None


def _sheets_columns(grid: Grid, run: Run) -> Block | None:
    """What a grid's columns hold, if all of its headings are those of a sheet."""
    exercise = Exercise(run, range(1, 2))
    known = {squeezed(each.title): each for each in givens_of(run.model) if each.symbol}
    known[squeezed(_("target"))] = Quantity("label" if run.model.per_class else "target")
    known |= dict(zip(map(squeezed, exercise.names), exercise.quantities))
    step, *names = map(squeezed, grid.names or [""])
    if step != squeezed(_("step")) or not all(name in known for name in names):
        return None
    return {column: known[name] for column, name in enumerate(names, 1)}


def _marked(homework: Homework, reading: Reading) -> Checked:
    reading = best_followed(reading, homework.last)
    work, remarks = _as_asked(reading.work, homework)
    report = replace(mark(work, last=_last_needed(work, homework)), remarks=remarks)
    if report.is_right and (gap := _gap(Marksheet(work), homework)):
        report = replace(report, outcome="incomplete", reason=gap)
    return Checked(report, reading)


def check_homework(homework: Homework, grids: Sequence[Grid]) -> Job[Checked]:
    """If the numbers leave the reading in doubt, a sheet's own headings settle it."""
    run = homework.run
    check = partial(
        check_grids, run, grids, asked=homework.asked, marking=partial(_marked, homework)
    )
    checked = yield from check()
    is_in_doubt = checked.report.outcome == "unread" and len(grids) == 1
    if is_in_doubt and homework.wants_weights and (columns := _sheets_columns(grids[0], run)):
        return (yield from check(chosen=columns))
    return checked
