"""Events that edit the table in view: the import that is waiting, or else the lab's own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from perceptron.core.numbers import number_in
from perceptron.data.cells import is_word
from perceptron.data.choices import CLASS_CHOICES
from perceptron.data.columns import items_in, label_columns, listing
from perceptron.data.interpreting import Cell
from perceptron.data.table import Table, check_size
from perceptron.data.words import said_to_be_words
from perceptron.errors import InputError, Problem
from perceptron.i18n import N_, _
from perceptron.lab.changes import changed
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import Texts
from perceptron.lab.importing import ABOUT_THE_LABEL
from perceptron.lab.state import imports
from perceptron.lab.state.editing import change, edit_table, editable
from perceptron.lab.state.navigation import clear_error, show_error
from perceptron.lab.state.notices import saying
from perceptron.lab.state.parts import Import
from perceptron.lab.state.values import State

PAGE_ROWS, PAGE_COLUMNS = 10, 6

Block = Sequence[Sequence[str]]


def in_view(state: State) -> Draft | None:
    """The draft whose table is in view, with that table in it."""
    if waiting := state.data.waiting:
        return waiting.found if waiting.found and waiting.found.table else None
    if state.draft.table is not None:
        return state.draft
    reading = state.reading
    return replace(state.draft, table=reading.table) if reading else None


def bad_cells(state: State) -> list[Cell]:
    """The rows and columns of the cells in view that cannot be read, from the top."""
    problems = state.data.waiting.problems if state.data.waiting else state.problems
    return sorted(cell for problem in problems for cell in problem.cells)


def bad_cell_after(state: State, mended: Cell) -> Cell | None:
    """If a cell is bad, the next one that is; or after the last, the first."""
    cells = bad_cells(state)
    if mended not in cells or len(cells) == 1:
        return None
    return cells[(cells.index(mended) + 1) % len(cells)]


def turn_to_cell(state: State, row: int, column: int = 0) -> State:
    """The page of the table that has a cell is shown."""
    top, left = max(row, 0) // PAGE_ROWS * PAGE_ROWS, column // PAGE_COLUMNS * PAGE_COLUMNS
    return replace(state, data=replace(state.data, first_row=top, first_column=left))


def focus_on_cell(state: State, is_in_cell: bool) -> State:
    """A cell has got the focus, or lost it."""
    return replace(state, data=replace(state.data, is_in_cell=is_in_cell))


def _subject(state: State) -> Draft | None:
    return in_view(state) if state.data.waiting else editable(state)


def _with_table(state: State, subject: Draft, table: Table) -> State:
    edited, state = replace(subject, table=table), clear_error(state, "rows")
    return imports.edit(state, edited) if state.data.waiting else edit_table(state, edited)


def _respelled(table: Table, corner: Cell, block: Block) -> tuple[Block, list[Problem]]:
    """A block with decimal points for its commas. 1,234 is left as it is if it may be either."""
    from perceptron.data.reading.spelling import Speller  # Not needed to start up.

    speller, (top, left) = Speller(None), corner
    respelled = [
        [
            speller.respelled(cell, partial(table.place, row, column))
            for column, cell in enumerate(cells, left)
        ]
        for row, cells in enumerate(block, top)
    ]
    questions = speller.questions()
    return block if questions else respelled, questions


def set_cells(state: State, row: int, column: int, block: Block) -> State:
    """A cell is typed in, or a block is pasted with its corner there. Rows are added for it."""
    if not (subject := _subject(state)):
        return state
    table = subject.source()
    room = len(table.names) - column
    if any(cell.strip() for cells in block for cell in cells[room:]):
        return _too_wide(state, (row, column), block)
    try:
        check_size(row + len(block), len(table.names) - 2)
    except InputError as error:
        return show_error(state, "rows", str(error))
    blank = [""] * len(table.names)
    rows = [
        table.cells(i) if i < len(table.rows) else [*blank] for i in range(row, row + len(block))
    ]
    block, doubts = _respelled(table, (row, column), [cells[:room] for cells in block])
    for cells, texts in zip(rows, block):
        cells[column : column + len(texts)] = texts
    edited = table.with_rows(row, rows)
    if subject.takes.numbers and _has_new_fraction(subject, rows):
        subject = subject.changed(dict.fromkeys(CLASS_CHOICES, ""))
    else:
        subject = _with_classes_of(subject, edited)
    state = _with_table(state, subject, edited)
    if doubts:
        message = _("{doubt} Write it with a point, or with no mark.", doubt=doubts[0].message)
        return show_error(state, "rows", message)
    is_lost = len(block) * len(block[0]) > 1 and row < len(table.rows) and edited != table
    return saying(state, N_("The block replaced cells.")) if is_lost else state


def _too_wide(state: State, corner: Cell, block: Block) -> State:
    """From the first cell, such a block is a new table. Anywhere else, it would lose columns."""
    if corner == (0, 0) and len(block) > 1:
        is_test = bool(state.data.waiting and state.data.waiting.is_test)
        return imports.begin(state, Import("\n".join(map("\t".join, block)), is_test))
    message = _(
        "That block is too wide to fit from this cell, so nothing was pasted. "
        "Paste it into the box above to make it a table of its own."
    )
    return show_error(state, "rows", message)


def _chosen_classes(draft: Draft) -> dict[str | None, str]:
    """The names of the classes that are chosen, in their order and by their keys."""
    choices = draft.choices
    names = items_in(choices.classes or "") or [choices.negative or "", choices.positive or ""]
    return {choices.key(name): name for name in names if name}


def _has_new_fraction(draft: Draft, rows: Sequence[Sequence[str]]) -> bool:
    """Whether a label such as 0.5 is typed. It is a number to learn, and no class to leave out."""
    known = _chosen_classes(draft)
    labels = (row[column] for row in rows for column in labels_in_use(draft))
    return any(
        (number_in(cell) or 0) % 1 and draft.choices.key(cell) not in known for cell in labels
    )


def _with_classes_of(draft: Draft, edited: Table) -> Draft:
    """If every class was being learned, then so is every class of the edited table."""
    chosen, label = _chosen_classes(draft), labels_in_use(draft)[0]
    key_of = draft.choices.key
    before, after = (
        {key: cell for cell in set(table.column(label, slice(None))) if (key := key_of(cell))}
        for table in (draft.source(), edited)
    )
    if before.keys() == after.keys():
        return draft
    were_all_learned = before.keys() <= chosen.keys()
    if "classes" not in draft.texts and after.keys() - chosen.keys():  # A pair, and another class.
        sides = {side: key_of(draft.texts.get(side, "")) for side in ("negative", "positive")}
        if gone := [side for side, key in sides.items() if key in before and key not in after]:
            return draft.changed(dict.fromkeys(gone, ""))
        if were_all_learned and draft.takes.classes == "two":  # Which is positive must be asked.
            return draft.changed({"positive": ""})
    if not were_all_learned or draft.takes.classes == "two":
        return draft
    names = [name for key, name in chosen.items() if key in after]
    names += sorted(name for key, name in after.items() if key not in chosen)
    if len(names) < 2:
        return draft
    choices = dict.fromkeys(CLASS_CHOICES, "")
    if len(names) == 2 and draft.takes.classes == "any":
        return draft.changed(choices | {"negative": names[0], "positive": names[1]})
    return draft.changed(choices | {"classes": listing(names)})


def delete_row(state: State, row: int) -> State:
    """A row is deleted."""
    subject = _subject(state)
    return _with_table(state, subject, subject.source().with_row(row, None)) if subject else state


def add_row(state: State) -> State:
    """A row of zeros is added, with the last row's label and words, and its page is shown."""
    if not (subject := _subject(state)):
        return state
    table = subject.source()
    last = table.cells(-1) if table.rows else [""] * len(table.names)
    words = [i for i, cell in enumerate(last) if is_word(cell)]
    with suppress(InputError):
        words += said_to_be_words(table, subject.choices)
    cells = [cell if i in words else "0" for i, cell in enumerate(last)]
    for label in labels_in_use(subject):
        cells[label] = last[label] if table.rows else subject.choices.positive or "1"
    return turn_to_cell(set_cells(state, len(table.rows), 0, [cells]), len(table.rows))


def labels_in_use(draft: Draft) -> tuple[int, ...]:
    """The label columns, or the last if that setting is wrong."""
    try:
        return label_columns(draft.source(), draft.choices.label)
    except InputError:
        return label_columns(draft.source(), None)


def answer_question(state: State, texts: Texts) -> State:
    """One of the answers that a problem offers is taken."""
    if state.data.waiting:
        return imports.answer(state, texts)
    return change(state, changed(state.form, texts), meant=texts, is_kept=True)


def choose_reading(state: State, texts: Texts) -> State:
    """The label, the inputs or the classes are chosen."""
    # Only one way of choosing classes can hold.
    if texts.keys() & {*CLASS_CHOICES, "targets", "case"}:
        texts = dict.fromkeys(CLASS_CHOICES, "") | dict(texts)
    if not state.data.waiting:
        return change(state, changed(state.form, texts), is_kept=True)
    if "label" in texts:  # The rest is guessed again.
        texts = dict.fromkeys(ABOUT_THE_LABEL, "") | dict(texts)
    return imports.answer(state, texts)
