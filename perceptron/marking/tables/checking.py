"""Marking a table or a log: find its reading, see that this is sure, and ask the marker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from perceptron.core.numbers import shown
from perceptron.core.run import Run
from perceptron.core.training import train_on
from perceptron.errors import InputError, quoted, some
from perceptron.explaining import explain
from perceptron.i18n import N_, _
from perceptron.jobs import Job
from perceptron.marking.comparing import Difference, differences
from perceptron.marking.marker import Remark, Report, mark, unread
from perceptron.marking.quantities import GIVENS, OF_WEIGHTS, Quantity
from perceptron.marking.rounding import Cell, is_dash, numeral
from perceptron.marking.tables.fitting import Block
from perceptron.marking.tables.grid import Grid, grid_of, lines_of
from perceptron.marking.tables.headings import heading
from perceptron.marking.tables.logs import START, final_in, grids_in_log, line_of, start_in
from perceptron.marking.tables.readings import (
    Reading,
    best_readings,
    blame_different_steps,
    weights_in_row,
)
from perceptron.marking.tables.runs import from_start, in_other_arithmetic, is_within_reach
from perceptron.marking.work import Reference, Work

LONGEST_TEXT = 1_000_000


class Checked(NamedTuple):
    """The report, and the reading that it rests on or that was in doubt."""

    report: Report
    reading: Reading | None = None

    @property
    def is_unclear(self) -> bool:
        """Whether it was its form that could not be understood."""
        reading = self.reading
        is_read = reading is not None and reading.shows_the_run and not reading.doubts
        return self.report.outcome == "unread" and not is_read


class _Attempt(NamedTuple):
    """A grid's best readings against one run."""

    readings: list[Reading]
    remarks: tuple[Remark, ...] = ()

    @property
    def best(self) -> Reading:
        return self.readings[0]

    @property
    def rank(self) -> tuple[bool, float]:
        return self.best.is_right, self.best.score


def grids_in(text: str, run: Run, gate: str = "", *, is_table: bool = False) -> list[Grid]:
    """The table in some text. Unless it is known to be one, or has headings, it is a log."""
    if len(text) > LONGEST_TEXT:
        raise InputError(_("The text is longer than a million characters, which is the limit."))
    try:
        table = grid_of(lines_of(text))
    except InputError:  # Such as a quotation mark that is never closed, which a log may well have.
        table = None
    logs = grids_in_log(text, run.model, gate)
    log_names = [heading(name).role for each in logs for name in each.names]
    if table and table.has_headings:
        roles = {heading(name).role for name in table.names}
        is_table |= "weight" not in log_names and 2 * len(table.rows) > len(table.among)
        if roles & {"weight", "net", "sum"}:
            return [table]
    return [table] if table and is_table and "weight" not in log_names else logs


def _own_starts(grid: Grid, reference: Reference, first: _Attempt) -> Iterator[tuple[Grid, bool]]:
    """Where a start may be printed: in a note, or else on the first row. Only a note is certain."""
    if note := start_in(grid, reference.model):
        yield note, True
    elif grid.rows and first.best.wrong:
        yield grid, False


def _from_own_start(grid: Grid, reference: Reference, first: _Attempt) -> Job[_Attempt]:
    """The attempt from the start that was printed, unless the set-up types its own."""
    attempts = []
    for source, is_certain in _own_starts(grid, reference, first):
        for cells in weights_in_row(source, reference):
            if (rule := from_start(reference.run, cells)) is None:
                if is_certain:
                    attempts.append(first)
                continue
            run = yield from train_on(reference.run.data, rule)
            start = Remark(
                N_("The start was taken from it: {w}."), {"w": explain(run).describe(run.start)}
            )
            attempt = yield from _attempt(grid, Reference(run))
            if is_certain or _begins_with_start(attempt.best):
                attempts.append(attempt._replace(remarks=(start, *attempt.remarks)))
        attempts += [] if is_certain else [first]
    return max(attempts or [first], key=lambda each: (each.rank, each is first))


def _begins_with_start(reading: Reading) -> bool:
    """Whether the first row shows itself to be the start, and not a first step that is wrong."""
    numbering = reading.numbering
    if reading.has_old_weights and numbering.steps[0] == 1:
        return not reading.wrong or (reading.wrong[0].step > 4 and not reading.is_guess)
    first_row = reading.grid.rows[0]
    counters = [
        c for c, name in enumerate(reading.grid.names) if heading(name).role in ("round", "step")
    ]
    if not counters and numbering.is_counted:
        counters = [0]
    is_first = any(first_row[column].strip("0") for column in counters)
    is_marked = numbering.is_counted or "" in first_row or numeral(first_row[0]) is None
    return numbering.steps[0] == 0 and is_marked and not is_first


def _attempt(grid: Grid, reference: Reference, chosen: Block | None = None) -> Job[_Attempt]:
    """If it is wrong after a tie, and a machine made it, it may be right in that one's floats."""
    first = _Attempt((yield from best_readings(grid, reference, chosen)))
    numerals = (numeral(cell) for row in grid.rows[:60] for cell in row)
    is_by_machine = grid.is_log or any(each and each.decimals > 9 for each in numerals)
    if not (first.best.wrong and is_by_machine):
        return first
    attempts = [first]
    for rule in in_other_arithmetic(reference, first.best.wrong[0].step):
        run = yield from train_on(reference.run.data, rule)
        message = N_("It is compared with the run in floats, whose rounding decides a tie.")
        if rule.numbers == "exact":
            message = N_("It is compared with the run in exact numbers, which differs at a tie.")
        readings = yield from best_readings(grid, Reference(run, reference.asked), chosen)
        attempts.append(_Attempt(readings, (Remark(message),)))
        if not attempts[-1].best.wrong:
            break
    return max(attempts, key=lambda each: each.rank)


def column_name(grid: Grid, column: int) -> str:
    """A column by its heading, or else by its number."""
    return quoted(grid.names[column]) if grid.names[column] else f"#{column + 1}"


def _is_stray(text: str, reading: Reading) -> bool:
    """Whether a line among the rows may be one of them, so that passing it over could mislead."""
    line = line_of(text)
    if reading.fitter.by_round and line.numbers("round") and line.numbers("weight"):
        return True
    is_unsure = reading.wrong and not reading.numbering.is_counted
    return bool(is_unsure) and line.is_like_a_row(reading.grid)


def _stray_lines(reading: Reading) -> Iterator[str]:
    """A first row with a remark in it may have been left above the others."""
    grid = reading.grid
    yield from (each for each in grid.among if _is_stray(each, reading))
    if reading.wrong and reading.is_guess:
        above = [line_of(each) for each in grid.above[-1:] if not START.search(each)]
        yield from (each.text for each in above if each.size >= len(grid.names) > 4)


def _doubt(attempt: _Attempt, run: Run) -> Report | None:
    """Why the best reading is not sure, if it is not."""
    best, wrong = attempt.best, attempt.best.wrong
    work, is_own_run = best.work, best.fitter.reference.run.start == run.start
    if best.doubts:
        names = some(column_name(best.grid, column) for column in best.doubts)
        return unread(N_("It is not clear what these columns hold: {names}."), names=names)
    if not work.cells or not (best.shows_the_run or (wrong and not best.is_guess)):
        return unread(N_("The weights were not found in it."))
    if set(work.lines) == {0} and not wrong:
        return unread(N_("It has only a start, and no step or round."))
    if stray := next(_stray_lines(best), None):
        return unread(N_("This line is not like the other rows: {line}"), line=quoted(stray))
    if not wrong:
        is_told = is_own_run or start_in(best.grid, run.model) or "" in best.grid.rows[0]
        is_told = is_told or best.has_old_weights
        if not (is_told or run.loss) and all(is_within_reach(run, w) for w in work.lines[0]):
            message = N_(
                "Its first line may be a start of its own, or a first round that is wrong. If it "
                "is the start, type it in the set-up."
            )
            return unread(message)
        return None

    if blame_different_steps(attempt.readings):
        return unread(
            N_("It can be read in more than one way, and they differ on the first wrong step.")
        )
    return None


def _has_threshold_apart(work: Work, run: Run) -> bool:
    """Whether it would be right if its bias were added to the start's, as with `net >= 20`."""
    if not (run.model.is_one_unit and run.start[0] and run.rule.learn and len(work.lines) > 2):
        return False

    def shifted(quantity: Quantity, text: str) -> Cell:
        written = numeral(text) if quantity.kind == "weight" and not quantity.place else None
        return quantity, f"{written.value + quantity.times * run.start[0]:.9g}" if written else text

    lines = {number: list(starmap(shifted, cells)) for number, cells in work.lines.items()}
    return not next(differences(replace(work, lines=lines)), None)


def _is_no_number(cell: Difference) -> bool:
    """A class's name is an answer too, and so is a dash or “same” for a weight."""
    kind = cell.quantity.kind
    return not (
        kind == "winner" or numeral(cell.text) or (kind in OF_WEIGHTS and is_dash(cell.text))
    )


def _with_other_setup(report: Report, run: Run) -> Report:
    """Work that differs in what it was given, and not in what it worked out, is not blamed."""
    if not (report.wrong and report.work) or any(each.settings for each in report.causes):
        return report
    if given := next((each for each in report.wrong if each.quantity.kind in GIVENS), None):
        message = N_(
            "It seems to be for other rows, or another order of them: at step {n}, it has "
            "{name} = {text}, where the set-up has {value}."
        )
        classes = run.data.classes if given.quantity.kind == "label" else None
        value = classes[int(given.expected)] if classes else f"{given.expected:g}"
        return unread(
            message, n=given.step, name=given.quantity.title, text=given.text[:20], value=value
        )
    odd = list(filter(_is_no_number, report.wrong))
    if odd:
        return unread(
            N_("At step {n}, {text} is not a number."), n=odd[0].step, text=quoted(odd[0].text)
        )
    if _has_threshold_apart(report.work, run):
        message = N_(
            "Its weights agree, but its bias leaves out the {value} that the set-up starts from."
        )
        return unread(message, value=shown(run.start[0]))
    first = next(iter(report.work.lines.items()))
    weights = [cell for cell in first[1] if cell[0].kind == "weight" and cell[0].place]
    is_untyped = report.work.maker == "log" and run.rule.weights is None and not report.causes
    if is_untyped and first[0] and weights and not any(is_within_reach(run, w) for w in weights):
        message = N_(
            "No whole updates lead from the set-up's start to its weights, so it seems to have "
            "another start or rate. Print the start, or type it in the set-up."
        )
        return unread(message)
    return report


def _left_out(reading: Reading, runs: int) -> Iterator[Remark]:
    """What was not compared."""
    grid, reference = reading.grid, reading.fitter.reference
    columns = [
        column_name(grid, column)
        for column, name in enumerate(grid.names)
        if column not in reading.columns
        and heading(name).role not in ("round", "step")
        and (name or not reading.fitter.counts_along(column))
    ]
    if columns:
        yield Remark(N_("Columns that were ignored: {names}."), {"names": some(columns)})
    read = filter(None, (start_in(grid, reference.model), final_in(grid, reference.model)))
    used = {text for each in read for text in each.among}
    notes = [
        each
        for each in (*grid.above, *grid.among, *grid.below)
        if each not in used and any(map(str.isdigit, each))
    ]
    notes += [
        " ".join(row)
        for row, n in zip(grid.rows, reading.numbering.steps)
        if not reference.reaches(n)
    ]
    if notes:
        values = {"n": len(notes), "lines": some(map(quoted, notes), 3)}
        yield Remark(N_("Other lines with numbers that were ignored ({n}): {lines}"), values)
    if runs > 1:
        yield Remark(
            N_("Of the {n} runs that were read, the one that fits best was marked."), {"n": runs}
        )


def check_grids(
    run: Run,
    grids: Sequence[Grid],
    *,
    chosen: Block | None = None,
    asked: range | None = None,
    takes_start: bool = True,
    marking: Callable[[Reading], Checked] | None = None,
) -> Job[Checked]:
    """Mark the grid that fits best, as the whole run or as the steps that were `asked` for.

    Homework has its own way of `marking` a reading that is sure.
    """
    if not run.history:
        return Checked(unread(N_("There are no rows yet")))
    reference, attempts = Reference(run, asked), []
    for grid in grids:
        attempt = yield from _attempt(grid, reference, chosen)
        if takes_start:
            attempt = yield from _from_own_start(grid, reference, attempt)
        attempts.append(attempt)
    if not attempts:
        return Checked(unread(N_("The weights were not found in it.")))
    attempt = max(attempts, key=lambda each: each.rank)
    if doubt := _doubt(attempt, run):
        return Checked(doubt, attempt.best)
    reading = attempt.best
    if marking:
        checked = marking(reading)
        report, reading = checked.report, checked.reading or reading
    else:
        report = mark(reading.work, last=asked[-1] if asked else None)
    remarks = [*attempt.remarks, *_left_out(reading, len(grids)), *report.remarks]
    return Checked(replace(_with_other_setup(report, run), remarks=remarks), reading)
