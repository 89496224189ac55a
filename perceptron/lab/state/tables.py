"""Events that edit the table in view: the import that is waiting, or else the lab's own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from perceptron.core.numbers import number_in
from perceptron.data.cells import is_word
from perceptron.data.choices import CLASS_CHOICES
from perceptron.data.columns import choose_columns, columns_text, items_in, label_columns, listing
from perceptron.data.reading.inputs import numbered_like
from perceptron.data.table import Table, check_size
from perceptron.data.words import said_to_be_words
from perceptron.errors import InputError
from perceptron.lab.changes import with_settings
from perceptron.lab.drafts import Draft
from perceptron.lab.state import imports
from perceptron.lab.state.editing import change, editable
from perceptron.lab.state.navigation import choose, show_error
from perceptron.lab.state.values import State

PAGE_ROWS, PAGE_COLUMNS = 10, 6


def in_view(state: State) -> Draft | None:
    """The draft whose table is in view, with that table in it."""
    if state.waiting:
        return None if state.waiting.is_test else state.waiting.found
    if state.draft.table is not None:
        return state.draft
    reading = state.reading
    return replace(state.draft, table=reading.table) if reading else None


def bad_cells(state: State) -> list[tuple[int, int]]:
    """The rows and columns of the cells in view that cannot be read."""
    problems = state.waiting.problems if state.waiting else state.problems
    return [cell for problem in problems for cell in problem.cells]


def turn_to_cell(state: State, row: int, column: int = 0) -> State:
    """The page of the table that has a cell is shown."""
    state = choose(state, "first-row", str(max(row, 0) // PAGE_ROWS * PAGE_ROWS))
    return choose(state, "first-column", str(column // PAGE_COLUMNS * PAGE_COLUMNS))


def _subject(state: State) -> Draft | None:
    return in_view(state) if state.waiting else editable(state)


def _with_table(state: State, subject: Draft, table: Table, gesture: str = "") -> State:
    edited = replace(subject, table=table)
    return imports.edit(state, edited, gesture) if state.waiting else change(state, edited, gesture)


def set_cells(state: State, row: int, column: int, block: Sequence[Sequence[str]]) -> State:
    """A cell is typed in, or a block is pasted with its corner there. Rows are added for it."""
    if not (subject := _subject(state)):
        return state
    table = subject.source()
    width = len(table.names)
    try:
        check_size(row + len(block), width - 2)
    except InputError as error:
        return show_error(state, "rows", str(error))
    changed = []
    for index, texts in enumerate(block, row):
        cells = table.cells(index) if index < len(table.rows) else [""] * width
        cells[column : column + len(texts)] = texts
        changed.append(cells[:width])
    edited = table.with_rows(row, changed)
    if subject.takes.numbers and _has_new_fraction(subject, changed):
        subject = subject.changed(dict.fromkeys(CLASS_CHOICES, ""))
    elif subject.takes.classes != "two":
        subject = _with_classes_of(subject, edited)
    gesture = f"cell-{row}-{column}" if len(block) == len(block[0]) == 1 else ""
    return _with_table(state, subject, edited, gesture)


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
    if before.keys() == after.keys() or not before.keys() <= chosen.keys():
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


def answer_question(state: State, texts: Mapping[str, str]) -> State:
    """One of the answers that a problem offers is taken."""
    return (
        imports.answer(state, texts)
        if state.waiting
        else change(state, with_settings(state.draft, texts))
    )


def _without_other_targets(draft: Draft, table: Table) -> Draft:
    """With t2 as the label, t1 is no input until it is ticked."""
    with suppress(InputError):
        columns = choose_columns(table, draft.choices.label, None, draft.choices.test_column)
        inputs = [i for i in columns.inputs if i not in numbered_like(table, columns.labels[0])]
        if inputs and tuple(inputs) != columns.inputs:
            return draft.changed({"columns": columns_text(table, inputs)})
    return draft


def choose_reading(state: State, texts: Mapping[str, str]) -> State:
    """The label, the inputs or the classes are chosen. A new label starts the others afresh."""
    if "label" in texts:
        texts = dict.fromkeys(["columns", "targets", *CLASS_CHOICES], "") | dict(texts)
    # Only one way of choosing classes can hold.
    if texts.keys() & {*CLASS_CHOICES, "targets", "case"}:
        texts = dict.fromkeys(CLASS_CHOICES, "") | dict(texts)
    if state.waiting:
        return imports.answer(state, texts)
    draft = state.draft.changed(state.draft.choice_texts() | dict(texts))
    if texts.keys() & {"label", "columns"}:  # They were for other inputs.
        draft = draft.changed({"weights": ""})
    if "label" in texts and draft.table is not None:
        draft = _without_other_targets(draft, draft.table)
    return change(state, draft)
