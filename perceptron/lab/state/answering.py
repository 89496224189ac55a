"""Events in an exercise: typing, pasting and hints."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron.i18n import N_, _
from perceptron.lab.state.history import new_work
from perceptron.lab.state.navigation import clear_error, show_error
from perceptron.lab.state.notices import saying
from perceptron.lab.state.parts import EarlierAnswers, Sheet
from perceptron.lab.state.values import State

if TYPE_CHECKING:
    from perceptron.marking.answers import Answers
    from perceptron.marking.quantities import Quantity
    from perceptron.marking.tables.checking import Checked


def _with_sheet(state: State, sheet: Sheet) -> State:
    return replace(state, practice=replace(state.practice, sheet=sheet))


def _marked(state: State, sheet: Sheet) -> State:
    """The plot follows the student as far as they are right, and so gives nothing away."""
    from perceptron.marking.sheet import mark_sheet  # Loaded with the first sheet.

    marks = mark_sheet(sheet.exercise, sheet.marked.cells, state.view.table)
    return _with_sheet(state, replace(sheet, marks=marks))


def begin_sheet(state: State, sheet: Sheet) -> State:
    """The run has become an exercise. Another set-up's answers are stored, but out of view."""
    earlier = state.practice.sheet
    if earlier and earlier.answers.cells and earlier.key != sheet.key:
        state = saying(state, N_("Your answers are kept with the set-up that they were for."))
    return _marked(state, sheet)


def with_answers(state: State, answers: "Answers") -> State:
    """The state with other answers on its sheet. A hint goes when its row changes."""
    if not (sheet := state.practice.sheet):
        return state
    hinted = {n for n in sheet.hinted if answers.cells.get(n) == sheet.marked.cells.get(n)}
    return _marked(
        state, Sheet(sheet.exercise, sheet.key, answers, answers, None, frozenset(hinted))
    )


def leave_cell(state: State) -> State:
    """What has been typed is marked, as one step for Undo."""
    sheet = state.practice.sheet
    if not sheet or sheet.answers == sheet.marked:
        return state
    state = new_work(
        clear_error(state, "sheet"), EarlierAnswers(sheet.key, sheet.marked, sheet.answers)
    )
    return with_answers(state, sheet.answers)


def _replaced(state: State, answers: "Answers") -> State:
    """Other answers at a stroke. If that overwrites any, it says so."""
    state = leave_cell(state)
    if not (sheet := state.practice.sheet):
        return state
    is_lost = any(
        old.strip() and old != new
        for number, row in sheet.answers.cells.items()
        for old, new in zip(row, answers.cells.get(number, [""] * len(row)))
    )
    state = leave_cell(_with_sheet(state, replace(sheet, answers=answers)))
    return saying(state, N_("Answers of yours were replaced.")) if is_lost else state


def recall(state: State, answers: "Answers", last_brought: str = "") -> State:
    """Answers have come from the browser's storage. New ones from a frame go over them."""
    from perceptron.marking.answers import load

    state, brought = with_answers(state, answers), state.practice.brought
    if not ((sheet := state.practice.sheet) and brought):
        return state
    theirs, known = load(brought, sheet.exercise), load(last_brought, sheet.exercise)
    blank = [""] * len(sheet.exercise.columns)
    for number, row in theirs.cells.items():
        cells = zip(row, known.cells.get(number, blank), answers.cells.get(number, blank))
        merged = [new if new not in ("", old) else ours for new, old, ours in cells]
        if merged != answers.cells.get(number, blank):
            answers = answers.with_rows({number: merged}, revealed=number in theirs.revealed)
    return _replaced(replace(state, practice=replace(state.practice, brought="")), answers)


def _filled(
    state: State, sheet: Sheet, number: int, place: int, block: Sequence[Sequence[str]]
) -> "Answers":
    """The answers with a block of cells put in. `place` counts the cells that are on the sheet."""
    exercise, rows = sheet.exercise, {}
    for step, texts in zip(range(number, exercise.numbers.stop), block):
        rows[step] = list(sheet.answers.cells.get(step, [""] * len(exercise.columns)))
        for column, text in zip(exercise.asked(state.view.table)[place:], texts):
            rows[step][column] = text
    return sheet.answers.with_rows(rows)


def type_answer(state: State, number: int, place: int, text: str) -> State:
    """A cell is typed in. It is not marked until it is left."""
    if not (sheet := state.practice.sheet):
        return state
    answers = _filled(state, sheet, number, place, [[text]])
    return _with_sheet(state, replace(sheet, answers=answers, pasted=None, chosen=None))


def paste_block(state: State, number: int, place: int, block: Sequence[Sequence[str]]) -> State:
    """A block of cells is pasted with its corner in one cell. If it is too wide, none is taken."""
    if not (sheet := state.practice.sheet):
        return state
    room = len(sheet.exercise.asked(state.view.table)) - place
    if any(cell.strip() for texts in block for cell in texts[room:]):
        message = _(
            "That block is too wide to fit from this cell, so nothing was pasted. "
            "Put a whole table under “Check a finished table”."
        )
        return show_error(state, "sheet", message)
    return _replaced(state, _filled(state, sheet, number, place, block))


def hint(state: State, number: int) -> State:
    """A step's working is shown, without its results."""
    state = leave_cell(state)
    sheet = state.practice.sheet
    return _with_sheet(state, replace(sheet, hinted=sheet.hinted | {number})) if sheet else state


def reveal(state: State, number: int) -> State:
    """A step is filled in for the student."""
    if not (sheet := state.practice.sheet):
        return state
    key = sheet.exercise.answer_key(sheet.exercise.step(number), state.view.decimals)
    return _replaced(state, sheet.answers.with_rows({number: key}, revealed=True))


def clear_answers(state: State) -> State:
    """Every cell on the sheet is emptied. The answers for other steps stay."""
    if not (sheet := state.practice.sheet):
        return state
    cells = {n: row for n, row in sheet.answers.cells.items() if n not in sheet.exercise.numbers}
    revealed = sheet.answers.revealed.intersection(cells)
    return _replaced(state, replace(sheet.answers, cells=cells, revealed=revealed))


def type_table(state: State, text: str) -> State:
    """The finished table is edited, so whatever was said about it no longer holds."""
    sheet = state.practice.sheet and replace(state.practice.sheet, pasted=None, chosen=None)
    practice = replace(state.practice, sheet=sheet, finished=text)
    return replace(clear_error(state, "finished"), practice=practice)


def ask_about_table(state: State, is_wanted: bool = True) -> State:
    """The finished table is to be marked, by any columns that are chosen; or no longer."""
    practice = replace(state.practice, wants_table_checked=is_wanted)
    return replace(clear_error(state, "finished"), practice=practice)


def check_table(state: State) -> State:
    """The finished table is to be marked. Its corrected columns stand until it is edited."""
    sheet = state.practice.sheet
    is_marked = sheet and sheet.pasted and sheet.chosen is None
    return state if is_marked else ask_about_table(state)


def choose_column(state: State, column: int, quantity: "Quantity | None") -> State:
    """The student says what one of the table's columns holds."""
    if not (sheet := state.practice.sheet) or sheet.columns is None:
        return state
    chosen = dict(sheet.columns)
    chosen.pop(column, None)
    return _with_sheet(
        state, replace(sheet, chosen=chosen | ({column: quantity} if quantity else {}))
    )


def confirm_columns(state: State) -> State:
    """The table is to be marked by its columns as they are on show, the ignored ones too."""
    if sheet := state.practice.sheet:
        state = _with_sheet(state, replace(sheet, chosen=sheet.columns))
    return ask_about_table(state)


def table_checked(state: State, checked: "Checked") -> State:
    """The finished table has been marked. If it could be read, its answers go on the sheet."""
    from perceptron.marking.sheet import answers_in

    if not (sheet := state.practice.sheet):
        return state
    if checked.report.work and checked.report.outcome != "unread":
        rows = answers_in(checked.report.work, sheet.exercise)
        state = _replaced(state, sheet.answers.with_rows(rows))
    sheet = state.practice.sheet or sheet
    return _with_sheet(state, replace(sheet, pasted=checked, chosen=None))


def ask_for_another(state: State, is_wanted: bool = True) -> State:
    """Another exercise like this one is to be found; or no longer."""
    practice = replace(state.practice, wants_another=is_wanted and state.current is not None)
    return replace(clear_error(state, "another"), practice=practice)


def choose_paper(state: State, *, is_key: bool) -> State:
    """What is printed is the blank worksheet, or its key."""
    return replace(state, practice=replace(state.practice, prints_key=is_key))
