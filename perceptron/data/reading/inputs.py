"""Which of an imported table's columns are inputs, once its labels are known."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from perceptron.data.cells import class_key, is_missing
from perceptron.data.choices import Choices
from perceptron.data.classes import LEANING
from perceptron.data.columns import (
    choose_columns,
    column_called,
    columns_called,
    columns_text,
    id_columns,
    is_named_id,
    label_text,
)
from perceptron.data.reading.samples import Sample
from perceptron.data.table import MOST_CELLS, MOST_INPUTS, Table
from perceptron.data.words import MOST_WORDS, Words, find_words
from perceptron.errors import Answer, Problem, quoted, some
from perceptron.i18n import _
from perceptron.jobs import Job

_ROW_MARK = re.compile(r"\(?(\w|\D+\d+)[.)]?")
_NUMBERED_TARGET = re.compile(r"(y|t|d|o|target|label|out|output|desired)[ _]?\d{1,2}")


class Guess(NamedTuple):
    """The likeliest reading, written down so that a link repeats it with no guessing."""

    table: Table
    choices: dict[str, str]
    questions: list[Problem]


def guess_inputs(
    table: Table,
    columns: list[Sample],
    labels: tuple[int, ...],
    given: Choices,
    *,
    doubt_numbers: bool,
) -> Job[Guess]:
    """The inputs, unless `given` names them. `doubt_numbers` asks about numbers that may be ids."""
    choices = {"label": "" if labels == (len(columns) - 1,) else label_text(table, labels)}
    if given.columns:
        inputs = columns_called(table, given.columns)
    else:
        inputs = _candidates(table, columns, labels, given)
    words = yield from find_words(table, inputs, given)
    questions = []
    if not given.columns:
        # A note that is the same in every row tells no rows apart.
        same = [i for i, each in words.items() if len(each.keys) == 1 and not each.is_yes_or_no]
        inputs = [i for i in inputs if i not in same or columns[i].has_gaps] or inputs
        doubts = {i: _doubt(words[i], columns[i], columns[labels[0]]) for i in inputs if i in words}
        if doubt_numbers:
            doubts |= _numbers_like_ids(table, columns, inputs, labels)
        doubts = {i: doubt for i, doubt in doubts.items() if doubt}
        if sure := [i for i in inputs if i not in doubts]:
            questions += [_are_they_inputs(table, inputs, doubts, words)] if doubts else []
            inputs = sure
        if inputs and tuple(inputs) != choose_columns(table, choices["label"], None).inputs:
            choices["columns"] = columns_text(table, inputs)
    if inputs and not given.case:
        spellings = {i: columns[i].spellings[: 3 * MOST_WORDS] for i in labels}
        spellings |= {i: list(words[i].keys) for i in inputs if i in words}
        questions += _does_case_matter(table, spellings)
    return Guess(table, choices, questions)


def _candidates(
    table: Table, columns: list[Sample], labels: tuple[int, ...], given: Choices
) -> list[int]:
    """The columns that are not targets, test marks, ids, the rows' names, or empty."""
    taken = {*labels, *numbered_like(table, labels[0])}
    if set(labels) & set(several := several_targets(table)):
        taken.update(several)
    if given.test_column:
        taken.add(column_called(table, given.test_column, "test"))
    others = [i for i in range(len(columns)) if i not in taken]
    ids = [i for i in id_columns(table) if is_named_id(table.names[i], columns[i].cells)]
    if 0 in id_columns(table) and _are_row_names(columns, labels):
        ids.append(0)
    filled = [i for i in others if columns[i].spellings or columns[i].every > 1]
    return [i for i in filled if i not in ids] or filled or others


def _are_row_names(columns: list[Sample], labels: tuple[int, ...]) -> bool:
    """Whether a first column of different words can only be names.

    They are many; or they are such as A, b. and P3, and the rows can be told apart without them.
    """
    if columns[0].rows > MOST_WORDS:
        return True
    rest = list(zip(*(each.cells for i, each in enumerate(columns) if i and i not in labels)))
    return all(map(_ROW_MARK.fullmatch, columns[0].cells)) and len(set(rest)) == len(rest)


def several_targets(table: Table) -> tuple[int, ...]:
    """The last columns, if there are several after an arrow, or with names such as t1 and t2."""
    count = len(table.names)
    last = tuple(range(count - table.origin.outputs, count))
    if len(last) < 2:
        last = numbered_like(table, count - 1)
    return last if 1 < len(last) < count else ()


def numbered_like(table: Table, column: int) -> tuple[int, ...]:
    """If a column has a name such as t2, then it and those beside it with names such as t1."""
    matches = [_NUMBERED_TARGET.fullmatch(name.casefold()) for name in table.names]
    stems = [match and match[1] for match in matches]
    for stem, group in groupby(range(len(stems)), key=lambda i: stems[i]):
        if stem and column in (run := tuple(group)):
            return run if len(run) < len(stems) else ()
    return ()


def _doubt(words: Words, column: Sample, label: Sample) -> str:
    """Why a column of words may not be meant as an input; empty if there is no such reason."""
    count, name = len(words.spellings), quoted(words.name)
    gaps = sum(n for cell, n in Counter(column.cells).items() if is_missing(cell))
    if (
        count > MOST_WORDS
        or (count > 2 and 2 * count > column.rows)
        or 2 * gaps > len(column.cells)
    ):
        values = some((cell[:12] for cell in words.spellings), 3)
        return _("{name} ({values}) looks like names or notes.", name=name, values=values)
    if not label.is_text and count > 1:
        pairs = set(zip(column.cells, label.cells[:: column.every // label.every]))
        if len(pairs) == len(column.spellings) == len(label.spellings) < column.rows:
            return _("{name} looks like the label in words.", name=name)
    return ""


def _numbers_like_ids(
    table: Table, columns: list[Sample], inputs: list[int], labels: tuple[int, ...]
) -> dict[int, str]:
    first = next((i for i in range(len(columns)) if i not in labels), 0)
    alike = [i for i in inputs if columns[i].looks_like_id(is_first=i == first)]
    if len(inputs) - len(alike) < 2:
        return {}
    return {
        i: _("{name} looks like a row number or id.", name=quoted(table.names[i])) for i in alike
    }


def _are_they_inputs(
    table: Table, inputs: list[int], doubts: Mapping[int, str], words: Mapping[int, Words]
) -> Problem:
    """One question for all the columns in doubt, as any answer settles every input."""
    if len(doubts) == 1:
        question, no, yes = _("Is it an input?"), _("Leave it out"), _("It is an input")
    else:
        question, no, yes = _("Are they inputs?"), _("Leave them out"), _("They are inputs")
    without = [i for i in inputs if i not in doubts]
    answers = [Answer(no, {"columns": columns_text(table, without, 2)})]
    width = sum(len(words[i].inputs) if i in words else 1 for i in inputs)
    if width <= MOST_INPUTS and width * len(table.rows) <= MOST_CELLS:
        answers.append(Answer(yes, {"columns": columns_text(table, inputs, 2)}))
    reasons = list(doubts.values())
    reasons = reasons if len(reasons) <= 6 else [*reasons[:6], "…"]
    return Problem(" ".join([*reasons, question]), "columns", answers)


def _does_case_matter(table: Table, spellings: Mapping[int, Iterable[str]]) -> list[Problem]:
    """Yes and YES, or setosa and Setosa, are one word. AA and Aa may be two."""
    for column, cells in spellings.items():
        by_key: dict[str, set[str]] = {}
        for cell in cells:
            by_key.setdefault(class_key(cell) or "", set()).add(
                class_key(cell, keep_case=True) or ""
            )
        for key, alike in by_key.items():
            is_usual = len(key) > 2 and alike <= {key, key.upper(), key.title(), key.capitalize()}
            if len(alike) > 1 and key not in LEANING and not (is_usual and len(by_key) > 1):
                message = _(
                    "In {name}, {words} differ only in letter case. Are they the same?",
                    name=quoted(table.names[column]),
                    words=some(map(quoted, sorted(alike))),
                )
                different = Answer(_("They are different"), {"case": "matters"})
                same = Answer(_("They are the same"), {"case": "ignored"})
                return [Problem(message, "case", [different, same])]
    return []
