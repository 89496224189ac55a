"""Marking a table or a log that was set as homework: as far as was asked, and with a score."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from perceptron.core.run import Run
from perceptron.i18n import N_
from perceptron.jobs import Job
from perceptron.marking.marker import Remark, Report, last_step_needed, mark
from perceptron.marking.quantities import GIVENS, OF_WEIGHTS
from perceptron.marking.rounding import numeral
from perceptron.marking.scoring import Marksheet
from perceptron.marking.tables.checking import Checked, check_grids
from perceptron.marking.tables.following import best_followed
from perceptron.marking.tables.grid import Grid
from perceptron.marking.work import Reference, Work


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
    remarks, last = [], homework.last
    end = next((number for number in work.lines if last and number >= last), None)
    if end and end < max(work.lines):
        work = replace(work, lines={n: cells for n, cells in work.lines.items() if n <= end})
        remarks.append(Remark(N_("Its lines after step {n} were not asked for."), {"n": end}))
    if homework.decimals:
        kept = _decimals_kept(work)
        work = replace(work, least_decimals=min(kept, homework.decimals))
    return work, remarks


def _with_gaps(report: Report, sheet: Marksheet, homework: Homework) -> Report:
    """The marker takes any column to be optional, and a row with only its inputs to agree."""
    reference = sheet.work.course
    assert isinstance(reference, Reference)
    needed = homework.last or last_step_needed(sheet.work, reference)
    gaps = sheet.gaps(wants_weights=homework.wants_weights)
    if report.outcome not in ("right", "incomplete") or not gaps or gaps[0].number > needed:
        return report
    message = N_("The weights after step {n} are not given.")
    if gaps[0].is_blank:
        message = N_("Step {n} is not filled in.")
    return replace(report, outcome="incomplete", reason=Remark(message, {"n": gaps[0].number}))


def check_homework(
    homework: Homework, grids: Sequence[Grid]
) -> Job[tuple[Checked, Marksheet | None]]:
    """The report; and unless it is unread, what it can be scored from."""
    checked = yield from check_grids(homework.run, grids, asked=homework.asked)
    if checked.report.outcome == "unread" or checked.reading is None:
        return checked, None
    reading = best_followed(checked.reading, homework.last)
    work, remarks = _as_asked(reading.work, homework)
    report, sheet = mark(work, last=homework.last), Marksheet(work)
    report = replace(report, remarks=[*checked.report.remarks, *remarks])
    checked = Checked(_with_gaps(report, sheet, homework), reading)
    return checked, None if report.outcome == "unread" else sheet
