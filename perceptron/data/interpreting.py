"""From a table of text to a dataset of exact numbers. No row is dropped without a word."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import cast

from perceptron.core.dataset import Dataset, Inputs
from perceptron.core.method import Targets
from perceptron.core.numbers import parse_ratio
from perceptron.data.cells import TRUTH, KeyOf, holes_among, is_hole
from perceptron.data.choices import Choices
from perceptron.data.columns import Columns, choose_columns, columns_text
from perceptron.data.table import Table, check_size
from perceptron.data.targets import Coding, Keys, Label, coding_for
from perceptron.data.words import MOST_WORDS, Words, find_words, said_to_be_words
from perceptron.errors import Answer, InputError, Problem, quoted, some
from perceptron.i18n import N_, _, ngettext
from perceptron.jobs import Job, Progress, slices

_MOST_NAMED = 5
_MOST_BAD = 200  # Past this many bad cells, the rest of the table is not looked at.

Cell = tuple[int, int]


@dataclass(frozen=True)
class Reading:
    """A table's rows as numbers, and how they were understood."""

    table: Table
    columns: Columns
    data: Dataset
    skipped: int = 0  # Rows left out for a missing cell.
    words: Mapping[int, Words] = field(default_factory=dict)  # The input columns that are of words.

    @property
    def against_rest(self) -> bool:
        """Whether the negative class is several classes."""
        return self.data.classes[:1] == ("",)


def find_labels(
    table: Table, column: int, key_of: KeyOf
) -> Job[tuple[list[str | None], dict[str, str]]]:
    """Each row's class key, or None if it is missing; and the first spelling of each class."""
    keys: dict[str, str | None] = {}  # By spelling.
    found: dict[str, str] = {}
    labels = []
    for some_rows in slices(len(table.rows), len(table.names) // 20, 8_000):
        for cell in table.column(column, some_rows):
            if cell not in keys:
                key = keys[cell] = key_of(cell)
                if key is not None:
                    found.setdefault(key, cell)
            labels.append(keys[cell])
        yield Progress(N_("Reading the data"))
    if holes := holes_among(found):
        labels = [None if key in holes else key for key in labels]
        found = {key: cell for key, cell in found.items() if key not in holes}
    return labels, found


def _labelled_rows(keys_by_column: Sequence[list[str | None]]) -> Job[dict[int, Keys]]:
    """The keys of each row that has all of its labels."""
    rows = {}
    for some_rows in slices(len(keys_by_column[0]), len(keys_by_column)):
        columns = [keys[some_rows] for keys in keys_by_column]
        for row, keys in enumerate(zip(*columns), some_rows.start):
            if None not in keys:
                rows[row] = cast(Keys, keys)
        yield Progress(N_("Reading the data"))
    return rows


def interpret(table: Table, choices: Choices, takes: Targets) -> Job[Reading]:
    """The dataset that some choices make of a table. An error has all of its problems."""
    columns = choose_columns(table, choices.label, choices.columns, choices.test_column)
    check_size(len(table.rows), len(columns.inputs))
    words = yield from find_words(table, columns.inputs, choices)
    names = _input_names(table, columns, words)
    gatherer, labels, keys_by_column = _Gatherer(table, columns, words, len(names)), [], []
    for column in columns.labels:
        keys, found = yield from find_labels(table, column, choices.key)
        gatherer.missing += [(row, column) for row, key in enumerate(keys) if key is None]
        labels.append(Label(table.names[column], found, len(keys)))
        keys_by_column.append(keys)
    rows = yield from _labelled_rows(keys_by_column)

    class_problems = []
    try:
        coding = coding_for(labels, list(rows.values()), choices, takes)
    except InputError as error:
        coding, class_problems = Coding(("",), (), dict.fromkeys(rows.values(), 0)), error.problems
    if not coding.classes:
        for column, label, keys in zip(columns.labels, labels, keys_by_column):
            gatherer.check_numbers(column, label, keys)

    wanted = [row for row, keys in rows.items() if keys in coding.places]
    for some_rows in slices(len(wanted), max(len(table.names), len(names)), 5_000):
        if len(gatherer.bad) < _MOST_BAD:
            gatherer.add(wanted[some_rows])
            yield Progress(N_("Reading the data"), some_rows.stop, len(wanted))

    problems = []
    if gatherer.bad:
        answers = yield from _offer_of_words(table, columns, choices, gatherer.bad)
        problems.append(_bad_cells(table, gatherer.bad)._replace(answers=answers))
    if gatherer.missing and choices.missing == "stop":
        problems.append(_missing_cells(table, sorted(gatherer.missing)))
    if problems or class_problems:
        raise InputError.of(problems + class_problems)
    data = Dataset(
        values=gatherer.inputs.values,
        texts=gatherer.inputs.texts,
        scale=gatherer.inputs.scale,
        reach=gatherer.inputs.reach,
        targets=[coding.places[rows[row]] for row in gatherer.kept],
        row_numbers=[row + 1 for row in gatherer.kept],
        names=names,
        classes=coding.classes,
        label_names=tuple(label.name for label in labels),
        codes=coding.codes,
    )
    return Reading(table, columns, data, len({row for row, _column in gatherer.missing}), words)


def _input_names(table: Table, columns: Columns, words: Mapping[int, Words]) -> tuple[str, ...]:
    """The dataset's inputs. A column of words may become several, and so pass a limit."""
    names: list[str] = []
    for column in columns.inputs:
        names += words[column].inputs if column in words else [table.names[column]]
    try:
        check_size(len(table.rows), len(names))
    except InputError as error:
        widest = max(words, key=lambda column: len(words[column].inputs))
        why = _("Each word in {name} becomes an input.", name=quoted(table.names[widest]))
        others = [i for i in columns.inputs if i != widest]
        answer = Answer(_("Leave it out"), {"columns": columns_text(table, others)})
        problem = Problem(f"{error} {why}", "columns", [answer] if others else [])
        raise InputError.of([problem]) from None
    return tuple(names)


class _Gatherer:
    """Reads the input cells, and notes those that cannot be read."""

    def __init__(
        self, table: Table, columns: Columns, words: Mapping[int, Words], width: int
    ) -> None:
        self.table, self.columns, self.words = table, columns.inputs, words
        self.inputs = Inputs(width)
        self.kept: list[int] = []
        self.missing: list[Cell] = []
        self.bad: dict[Cell, str] = {}

    def add(self, rows: Sequence[int]) -> None:
        try:
            self.inputs.add(self._input_cells(rows))
            self.kept += rows
        except InputError:
            self._add_with_care(rows)

    def _input_cells(self, rows: Sequence[int]) -> list[str]:
        split = map(self.table.cells, rows)
        if self.words:
            coded = (self._coded(cells[i], i) for cells in split for i in self.columns)
            return [text for texts in coded for text in texts]
        wanted = itemgetter(*self.columns, 0)  # The extra item makes it a tuple even for one input.
        return [cell for cells in split for cell in wanted(cells)[:-1]]

    def _coded(self, cell: str, column: int) -> Sequence[str]:
        """A word as its zeros and ones. Any other cell is itself."""
        return self.words[column].coded(cell) if column in self.words else [cell]

    def check_numbers(self, column: int, label: Label, keys: Sequence[str | None]) -> None:
        """Note the cells of a label column that are not numbers."""
        words = label.found.keys() - set(label.numerals)
        for row, key in enumerate(keys):
            if key in words and len(self.bad) < _MOST_BAD:
                self.bad[row, column] = _(
                    "{text} is not a number such as 2, -0.5 or 1/3.", text=quoted(label.found[key])
                )

    def _add_with_care(self, rows: Sequence[int]) -> None:
        ratios = []
        for row in rows:
            cells, found = self.table.cells(row), []
            for column in self.columns:
                cell = cells[column]
                try:
                    for text in self._coded(cell, column):
                        found.append(parse_ratio(TRUTH.get(text.casefold(), text)))
                except InputError as error:
                    if is_hole(cell):
                        self.missing.append((row, column))
                    else:
                        self.bad[row, column] = str(error)
            if len(found) == self.inputs.width:
                ratios += found
                self.kept.append(row)
        self.inputs.add_ratios(ratios)


def _offer_of_words(
    table: Table, columns: Columns, choices: Choices, bad: dict[Cell, str]
) -> Job[list[Answer]]:
    """Bad cells may be no mistakes, if their column has a few values such as 1st, 2nd and crew."""
    counts = Counter(column for _row, column in bad)
    suspects = [i for i in columns.inputs if counts[i] > 1]
    as_words = replace(choices, words=columns_text(table, suspects))
    found = yield from find_words(table, suspects, as_words)
    few = min(MOST_WORDS, len(table.rows) // 2)
    fitting = [i for i, words in found.items() if len(words.spellings) <= few]
    if not fitting:
        return []
    title = _("Read {names} as words", names=some(quoted(table.names[i]) for i in fitting))
    every = sorted({*fitting, *said_to_be_words(table, choices)})
    return [Answer(title, {"words": columns_text(table, every)})]


def _bad_cells(table: Table, bad: dict[Cell, str]) -> Problem:
    named = [f"{table.place(*cell)}: {why}" for cell, why in list(bad.items())[:_MOST_NAMED]]
    if len(bad) > _MOST_NAMED:
        rows = dict.fromkeys(row + 1 for row, _column in list(bad)[_MOST_NAMED:])
        named.append(_("There are more such cells in rows {rows}.", rows=some(rows, 20)))
    return Problem(" ".join(named), cells=list(bad))


def _missing_cells(table: Table, cells: list[Cell]) -> Problem:
    rows = list(dict.fromkeys(row + 1 for row, _column in cells))
    message = ngettext(
        "{n} row has a missing cell: {rows}. {place} is the first.",
        "{n} rows have a missing cell: {rows}. {place} is the first.",
        len(rows),
        rows=some(rows, 20),
        place=table.place(*cells[0]),
    )
    skip = Answer(_("Leave out such rows"), {"missing": "skip"})
    return Problem(message, "missing", [skip], cells[:_MOST_BAD])
