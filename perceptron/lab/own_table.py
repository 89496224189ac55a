"""Turning any draft's data into a table of its own, which can then be edited or added to."""

from perceptron.data.choices import CLASS_CHOICES
from perceptron.data.columns import choose_columns, columns_text, label_text, listing
from perceptron.data.interpreting import Reading
from perceptron.data.table import Table
from perceptron.data.words import said_to_be_words
from perceptron.lab.drafts import OWN, Draft


def with_own_table(draft: Draft, reading: Reading) -> Draft:
    """The same data as the user's own table, with the choices that no edit should change."""
    table, columns, classes = reading.table, reading.columns, reading.data.classes
    choices = {"data": OWN, "inputs": "", "size": "", **dict.fromkeys(CLASS_CHOICES, "")}
    choices["columns"] = columns_text(table, columns.inputs)
    if (
        classes
        and all(classes)
        and len(columns.labels) == 1
        and (len(classes) > 2 or draft.takes.classes == "all")
    ):
        choices["classes"] = listing(classes)
    elif classes and len(columns.labels) == 1:
        choices |= {"positive": classes[1], "negative": classes[0]}
    if columns.labels != (len(table.names) - 1,):
        choices["label"] = label_text(table, columns.labels)
    own = Draft(draft.changed(choices).texts, table)
    return with_test_marks(own, draft.fresh_test_rows) if draft.fresh_test_rows else own


def with_test_marks(draft: Draft, count: int) -> Draft:
    """The draft with a new first column, which marks its table's last rows as held out."""
    table = draft.source()
    name = "test"
    while name.casefold() in map(str.casefold, table.names):
        name += "*"
    first = len(table.rows) - count
    rows = tuple(f"{int(i >= first)}\t{row}" for i, row in enumerate(table.rows))
    marked = Table((name, *table.names), rows, table.origin)
    before = choose_columns(table, draft.choices.label, draft.choices.columns)
    choices = {"test": name, "columns": columns_text(marked, [i + 1 for i in before.inputs])}
    choices["words"] = listing(table.names[i] for i in said_to_be_words(table, draft.choices))
    if draft.choices.label:
        choices["label"] = listing(table.names[i] for i in before.labels)
    return Draft(draft.changed(choices).texts, marked)
