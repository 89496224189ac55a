"""Which of an imported table's columns is the label."""

import re
from dataclasses import replace

from perceptron.core.method import Targets
from perceptron.data.cells import class_key
from perceptron.data.choices import Choices
from perceptron.data.classes import LEANING
from perceptron.data.columns import is_named_id, label_columns, label_text
from perceptron.data.reading.heading import LABEL_NAMES
from perceptron.data.reading.inputs import Guess, guess_inputs, numbered_like, several_targets
from perceptron.data.reading.samples import Sample, sampled
from perceptron.data.table import Table, plain_names
from perceptron.data.targets import use_adaline
from perceptron.errors import Answer, Problem, quoted, some
from perceptron.i18n import _
from perceptron.jobs import Job


def guess_columns(table: Table, given: Choices, takes: Targets) -> Job[Guess]:
    """The labels and the inputs, where `given` does not say. Each question has likely answers."""
    columns = yield from sampled(table)
    questions: list[Problem] = []
    several = several_targets(table)
    if given.label:
        labels = _labels_called(table, given.label)
    elif several and not given.columns and not given.positive:
        labels = several
    else:
        label, questions = _find_label(table, columns, given, takes)
        labels = (label,)
    table = with_labels_named(table, labels)
    inputs = yield from guess_inputs(table, columns, labels, given, doubt_numbers=True)
    return inputs._replace(questions=questions + inputs.questions)


def with_labels_named(table: Table, labels: tuple[int, ...]) -> Table:
    """In a table with no header, the label is y and any other column is x and its number."""
    if table.origin.header:
        return table
    names = [f"x{i + 1}" for i in range(len(table.names))]
    for number, column in enumerate(labels, 1):
        names[column] = f"y{number}" if len(labels) > 1 else "y"
    return replace(table, names=tuple(names))


def _labels_called(table: Table, text: str) -> tuple[int, ...]:
    if not table.origin.header and text not in table.names:
        table = replace(table, names=plain_names(len(table.names) + 1)[:-1])
    return label_columns(table, text)


def named_labels(table: Table) -> list[int]:
    """The columns named label, class or target; or else y, if it is beside x1 and x2."""
    names = [name.casefold() for name in table.names]
    named = [i for i, name in enumerate(names) if name in LABEL_NAMES]
    numbered = [name for name in names if re.fullmatch(r"x[ _]?\d+", name)]
    if named or not (table.origin.header and numbered and "y" in names[:-1]):
        return named
    # In x1,x2,y,out the last column is as likely.
    return [names.index("y")] if names[-1] in numbered else [names.index("y"), len(names) - 1]


def _find_label(
    table: Table, columns: list[Sample], given: Choices, takes: Targets
) -> tuple[int, list[Problem]]:
    last, names = len(columns) - 1, [name.casefold() for name in table.names]
    named = [i for i in named_labels(table) if takes.numbers or not columns[i].is_measured]
    if len(named) == 1 or (last in named and names[last] in LABEL_NAMES):
        return named[-1], []
    if class_key(given.positive or "") in columns[last].classes or given.targets == "numbers":
        return last, []

    fitting = [i for i, column in enumerate(columns) if column.has_classes]
    if named:
        fitting = named
    elif last == 0:
        return last, []
    elif last in fitting:
        is_y = names[last] == "y" and table.origin.header
        if is_y or 0 not in fitting or not _first_is_as_likely(columns):
            return last, []
        is_likelier = columns[last].has_gaps or not columns[last].is_text
        fitting = [0, last] if is_likelier else [last, 0]
    elif len(table.rows) <= 3:
        return last, []
    elif not fitting:
        may_be_a_note = takes.numbers and last > 1 and columns[last].is_text
        if not (may_be_a_note and columns[last - 1].is_measured):
            return last, []
        fitting = [last - 1, last]
    elif columns[last].is_numbering:  # There may be one row for each class.
        fitting = [last, *fitting]
    elif takes.numbers and not columns[last].is_text and len(columns[last].classes) > 2:
        # Only classes that come before every input are as likely a label as the last column.
        has_id = is_named_id(names[0], columns[0].cells) or columns[0].looks_like_id(is_first=True)
        first = 1 if has_id else 0
        if fitting[0] > first or (table.origin.header and names[last] in ("y", "t")):
            return last, []
        other = columns[fitting[0]]
        is_label = other.is_text or bool(given.positive) or other.classes == {"-1", "1"}
        may_be_an_input = len(other.classes) == 2 and not is_label
        if len(fitting) == 1 and not (table.origin.header or may_be_an_input):
            return fitting[0], []
        fitting = [last, fitting[0]]
    elif len(fitting) == 1:
        return fitting[0], []
    question = _which_label(table, columns, fitting, takes)
    if columns[last].is_measured and not (takes.numbers or columns[last].is_text):
        adaline = use_adaline(label=table.names[last] if table.origin.header else str(last + 1))
        question = Problem(question.message, "label", [*question.answers, adaline])
    return fitting[0], [question]


def _first_is_as_likely(columns: list[Sample]) -> bool:
    """Whether the first column may be the label, when both it and the last have classes."""
    first, *between, last = columns
    if last.is_text:
        return first.is_text and not last.classes <= LEANING.keys()
    # A grade from 1 to 4 may be an input, if only the first column has just two values.
    is_only_pair = len(first.classes) == 2 and all(len(each.classes) != 2 for each in between)
    return is_only_pair and len(last.classes) > 2


def _which_label(
    table: Table, columns: list[Sample], fitting: list[int], takes: Targets
) -> Problem:
    answers = []
    several = max((numbered_like(table, i) for i in fitting), key=len)
    are_pairs = all(len(columns[i].classes) <= 2 for i in several)
    if len(several) > 1 and takes.classes != "all" and (takes.numbers or are_pairs):
        title = _("Columns {names}", names=some(quoted(table.names[i]) for i in several))
        answers.append(Answer(title, {"label": label_text(table, several)}))
    for i in fitting[:3]:
        name = table.names[i] if table.origin.header else str(i + 1)
        values = some((cell[:12] for cell in columns[i].spellings), 3)
        title = _("Column {name} ({values})", name=quoted(name), values=values)
        answers.append(Answer(title, {"label": name}))
    return Problem(_("Which column is the label?"), "label", answers)
