"""From a file or pasted text to a draft. Guessing happens here, and is then written down."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from perceptron.core.fields import Field, declare, parse_all
from perceptron.data.cells import DASHES, KeyOf, holes_among
from perceptron.data.choices import CLASS_CHOICES
from perceptron.data.columns import (
    choose_columns,
    columns_text,
    label_text,
    label_to_repeat,
    listing,
)
from perceptron.data.interpreting import Reading
from perceptron.data.reading.decoding import ENCODINGS
from perceptron.data.table import MOST_BYTES, Origin, Table, check_bytes, check_size, joined
from perceptron.errors import Answer, InputError, Problem, quoted, some
from perceptron.i18n import N_, _
from perceptron.jobs import Job
from perceptron.lab import saved
from perceptron.lab.drafts import OWN, Draft
from perceptron.lab.own_table import with_own_table, with_test_marks

LARGEST_FILE = saved.ROOM * MOST_BYTES

ABOUT_THE_LABEL = ("columns", "targets", *CLASS_CHOICES)
# While a question is open, these settings are not asked about, as its answer would change them.
_SETTLED_AFTER = {
    "header": ("label", "case", *ABOUT_THE_LABEL),
    "decimal": ("label", "case", *ABOUT_THE_LABEL),
    "encoding": ("label", "case", *ABOUT_THE_LABEL),
    "label": ("case", *ABOUT_THE_LABEL),
    "case": ("targets", *CLASS_CHOICES),
}

FILE_OPTIONS = declare(
    Field(
        "header",
        N_("Header"),
        N_("Whether the first row names the columns."),
        choices={"yes": N_("the first row is names"), "no": N_("there is none")},
    ),
    Field(
        "decimal",
        N_("Decimal mark"),
        N_("Settles whether 1,234 has decimals or thousands."),
        choices={"point": N_("point"), "comma": N_("comma")},
    ),
    Field(
        "encoding",
        N_("Encoding"),
        N_("How a text file's letters are stored."),
        choices=ENCODINGS,
    ),
    Field("sheet", N_("Sheet"), N_("The workbook's sheet to read.")),
)


def check_file(start: bytes | str, size: int) -> None:
    """Refuse a file that is too large, given only its first bytes and its size."""
    check_bytes(size // saved.ROOM if saved.is_saved(start) else size)


def open_file(content: bytes | str, options: Mapping[str, str]) -> Job[Draft]:
    """The table in a file or in pasted text; for a saved draft, its settings too."""
    from perceptron.data.reading.files import FileOptions, read_table  # Not needed to start up.

    check_file(content, len(content))
    given = FileOptions(**parse_all(FILE_OPTIONS, options))
    if saved.is_saved(content):
        return (yield from saved.load(content))
    return Draft({"data": OWN}, (yield from read_table(content, given)))


def guessed(draft: Draft) -> Job[tuple[Draft, list[Problem]]]:
    """The draft with the likeliest label and inputs written down, and the questions left open."""
    from perceptron.data.reading.guessing import guess_columns

    table, choices, questions = yield from guess_columns(draft.source(), draft.choices, draft.takes)
    return replace(draft, table=table).changed(choices), [*table.origin.questions, *questions]


def confirm(draft: Draft, questions: list[Problem]) -> Job[Reading]:
    """A guessed draft's reading. An error has its questions and all its other problems."""
    problems = list(questions)
    try:
        reading = yield from draft.read()
    except InputError as error:
        problems += error.problems
    if not problems:
        return reading
    later = {field for each in questions for field in _SETTLED_AFTER.get(each.field, ())}
    due = [each for each in problems if each.field not in later]
    if "columns" in later:  # Bad cells are listed, but their columns have no sure names yet.
        due = [each._replace(answers=()) if each.field == "data" else each for each in due]
    raise InputError.of([_with_label_kept(each, draft) for each in due])


def _with_label_kept(problem: Problem, draft: Draft) -> Problem:
    """A file is guessed at again after each answer, which must not move the label it is about."""
    table, label = draft.table, draft.choices.label
    if not (problem.answers and problem.field in ABOUT_THE_LABEL):
        return problem
    if not (label and table and table.origin.lines):
        return problem
    label = label_to_repeat(table, label)
    answers = [Answer(title, {"label": label} | changes) for title, changes in problem.answers]
    return problem._replace(answers=answers)


def with_test_table(draft: Draft, test: Table) -> Job[Draft]:
    """The draft with another table's rows added to its own, and marked as held out."""
    reading = yield from draft.changed({"test": ""}).read()
    own = _without_marks(with_own_table(draft.changed({"test": ""}), reading), draft)
    table = own.source()
    rows = _in_columns_of(table, test)
    check_size(len(table.rows) + len(rows), len(reading.columns.inputs))
    added, key_of = Table(table.names, rows), own.choices.key
    yield from _check_cells(test, own, reading)
    for name in reading.data.label_names if reading.data.classes else ():
        label = table.names.index(name)
        known = {*table.column(label, slice(None)), *reading.data.classes}
        if strange := _strangers(added, label, known, key_of):
            message = _("The test rows have classes that the data does not: {classes}.")
            raise InputError(message.format(classes=strange), "test")
    for words in reading.words.values():  # A new word would change the inputs that are trained.
        if strange := _strangers(added, table.names.index(words.name), words.keys, key_of):
            message = _("In {name}, the test rows have words that the data does not: {words}.")
            raise InputError(message.format(name=quoted(words.name), words=strange), "test")

    lines = [
        *(table.origin.lines or [0] * len(table.rows)),
        *(test.origin.lines or [0] * len(rows)),
    ]
    both = Table(table.names, (*table.rows, *rows), replace(table.origin, lines=lines, header=True))
    marked = with_test_marks(replace(own, table=both), len(rows))
    try:
        yield from marked.read()
    except InputError as error:
        raise InputError.of([each._replace(field="test") for each in error.problems]) from None
    return marked


def _check_cells(test: Table, own: Draft, reading: Reading) -> Job[None]:
    """Refuse test rows with holes or bad cells, which are named by their places in that table.

    Some of the data's rows are read after them, to show which columns are of numbers.
    """
    table = own.source()
    order = _column_order(table, test)
    ours = sorted(range(len(order)), key=order.__getitem__)  # In the test table's order.
    sample = map(table.cells, range(0, len(table.rows), len(table.rows) // 100 + 1))
    rows = [joined([cells[i] for i in ours]) for cells in sample]
    lines = [*(test.origin.lines or [0] * len(test.rows)), *[0] * len(rows)]
    both = Table(tuple(table.names[i] for i in ours), (*test.rows, *rows), Origin(lines))
    inputs, labels, _marks = choose_columns(table, own.choices.label, own.choices.columns)
    choices = {
        "label": label_text(both, [order[i] for i in labels]),
        "columns": columns_text(both, [order[i] for i in inputs]),
        "words": listing(words.name for words in reading.words.values()),
    }
    try:
        yield from replace(own, table=both).changed(choices).read()
    except InputError as error:
        if problems := [each._replace(field="test") for each in error.problems if each.cells]:
            raise InputError.of(problems) from None


def _strangers(test: Table, column: int, known: Collection[str], key_of: KeyOf) -> str:
    """The cells in a column of the test rows that are neither known nor missing."""
    cells = sorted(set(test.column(column, slice(None))))
    keys = {None, *map(key_of, known), *holes_among({*known, *DASHES})}
    return some(quoted(cell) for cell in cells if key_of(cell) not in keys)


def _without_marks(own: Draft, before: Draft) -> Draft:
    """The draft without the test rows, and the column that marked them, from an earlier file."""
    table, name = own.source(), before.texts.get("test")
    if table.names[0] != name:
        return own
    inputs = choose_columns(table, own.choices.label, own.choices.columns).inputs
    parts = (row.partition("\t") for row in table.rows)
    bare = Table(table.names[1:], tuple(rest for mark, _tab, rest in parts if mark != "1"))
    columns = columns_text(bare, [i - 1 for i in inputs if i])
    return replace(own, table=bare).changed({"columns": columns})


def _column_order(table: Table, test: Table) -> list[int]:
    """Where the test table has each of the table's columns."""
    are_named = table.origin.header and test.origin.header
    names, wanted = ([name.casefold() for name in each.names] for each in (test, table))
    if len(names) != len(wanted) or (are_named and set(names) != set(wanted)):
        message = _("The test rows have the columns {theirs}, but the data has {ours}.")
        theirs, ours = (
            f"{some(map(quoted, each.names))} ({len(each.names)})" for each in (test, table)
        )
        raise InputError(message.format(theirs=theirs, ours=ours), "test")
    is_in_order = not are_named or names == wanted
    return list(range(len(names))) if is_in_order else [names.index(name) for name in wanted]


def _in_columns_of(table: Table, test: Table) -> tuple[str, ...]:
    """The test table's rows, with their cells in the order of the table's columns."""
    if test.origin.questions:
        raise InputError.of(test.origin.questions)
    if (order := _column_order(table, test)) == sorted(order):
        return tuple(test.rows)
    return tuple(
        "\t".join([cells[i] for i in order]) for cells in map(test.cells, range(len(test.rows)))
    )
