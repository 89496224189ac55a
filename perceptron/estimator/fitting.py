"""From the estimator's X and y to a dataset, without turning every number into text."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any, overload

import numpy as np

from perceptron.core.dataset import Dataset, Inputs
from perceptron.core.numbers import LARGEST_POWER, parse_number
from perceptron.data.classes import two_classes
from perceptron.data.columns import Columns, columns_text
from perceptron.data.interpreting import Reading
from perceptron.data.table import Table, check_size, distinct, plain_names
from perceptron.data.targets import Label, coding_for
from perceptron.errors import InputError, quoted
from perceptron.estimator.labels import ClassLabels, LabelColumn
from perceptron.fast.arrays import Array, with_inputs
from perceptron.fast.decimals import widened
from perceptron.fast.predicting import not_finite
from perceptron.i18n import _
from perceptron.lab.drafts import OWN, Draft

_LEFT_OUT = -1  # In place of the target of a row whose class is not learned.


def cells_of(X: Any) -> Array:
    """X as a matrix: of floats if they can hold it, and otherwise of exact fractions."""
    try:
        cells = np.asarray(X)
    except ValueError:
        cells = np.empty(0)
    if cells.ndim != 2 or not cells.size or cells.dtype.kind == "c":
        raise InputError(_("X must be a 2-D array of real numbers, not empty, ragged or sparse."))
    if cells.dtype in (np.float32, np.float64):
        return cells
    if cells.dtype.kind in "biu" and max(int(cells.max()), -int(cells.min())) < 2**53:
        return cells.astype(np.float64)
    texts = (str(int(cell) if isinstance(cell, bool) else cell) for cell in cells.flat)
    return np.array(list(map(parse_number, texts)), dtype=object).reshape(cells.shape)


def labels_of(y: Any, rows: int) -> Array:
    """y as a matrix, with a column for each label."""
    labels = np.asarray(y if hasattr(y, "__array__") or y is None else list(y))
    labels = labels[:, None] if labels.ndim == 1 else labels
    if labels.ndim != 2 or len(labels) != rows or not labels.size:
        message = _("y should be a 1d array with a label for each of the {n} rows of X.", n=rows)
        raise InputError(message)
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise InputError(_("Input y contains NaN or infinity."))
    return labels


class _LazyRows(Sequence[str]):
    """A dataset's rows as a table's text, written only if someone reads them."""

    def __init__(self, data: Dataset, labels: Sequence[Sequence[str]], places: Array) -> None:
        self.data, self.labels, self.places = data, labels, places

    def __len__(self) -> int:
        return len(self.data)

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | slice) -> str | list[str]:
        if isinstance(row, slice):
            return [self[index] for index in range(len(self))[row]]
        inputs = self.data.texts.get(row) or "\t".join(map(repr, self.data.floats(row)[1:]))
        return "\t".join([inputs, *self.labels[self.places[row]]])


def read(
    cells: Array,
    y: Array,
    texts: Mapping[str, str],
    inputs: Array | None,
    known: Sequence[Array] | None = None,
) -> tuple[Draft, Reading, list[ClassLabels]]:
    """The draft and its reading; and unless the targets are numbers, each of y's columns' classes.

    The labels of each column may be `known` already, and then the rows need not have them all.
    """
    (rows, width), count = cells.shape, y.shape[1]
    check_size(rows, width)
    label_names = ["y"] if count == 1 else [f"y{i}" for i in range(1, count + 1)]
    names = distinct([*(plain_names(width + 1)[:-1] if inputs is None else inputs), *label_names])
    columns, heading = Columns((*range(width),), (*range(width, width + count),)), Table(names, ())
    chosen = {"columns": columns_text(heading, columns.inputs)}
    chosen["label"] = columns_text(heading, columns.labels) if count > 1 else ""
    draft = Draft({}).changed({"data": OWN, **texts, **chosen})
    if known:
        if draft.choices.targets == "numbers":
            raise no_classes()
        draft = draft.changed({"targets": draft.texts.get("targets", "classes")})
    draft.check()
    if draft.choices.test_column:  # Every column of X is an input.
        raise InputError(_("Give a share such as 0.3, or a whole number of rows."), "test")

    # Each distinct row of y is worked on once.
    found = [
        LabelColumn.of(name, y[:, i], known[i] if known else None)
        for i, name in enumerate(names[width:])
    ]
    combinations, places = [(i,) for i in range(len(found[0].values))], found[0].places
    if count > 1:
        distinct_rows, places = np.unique(
            [each.places for each in found], axis=1, return_inverse=True
        )
        combinations, places = distinct_rows.T.tolist(), places.ravel()
    keys = [list(each.label.found) for each in found]
    key_rows = [tuple(own[i] for own, i in zip(keys, each)) for each in combinations]
    spelt = [[each.label.found[key] for each, key in zip(found, row)] for row in key_rows]
    coding = coding_for([each.label for each in found], key_rows, draft.choices, draft.takes)
    classes = (
        [coding.classes]
        if count == 1
        else (two_classes(each.label.found, None, None).names for each in found)
    )
    own = []
    if coding.classes:
        own = [each.class_labels(names) for each, names in zip(found, classes)]
    else:
        for each in found:
            _check_numbers(each.label)

    targets = np.array([coding.places.get(each, _LEFT_OUT) for each in key_rows])[places]
    labelled = Dataset(
        array("d"),
        {},
        1,
        0,
        targets.tolist(),
        range(1, rows + 1),
        names[:width],
        coding.classes,
        names[width:],
        coding.codes,
    )
    data = _with_cells(labelled, cells)
    table = Table(names, _LazyRows(data, spelt, places))
    if (targets == _LEFT_OUT).any():
        data = data.only(np.flatnonzero(targets != _LEFT_OUT).tolist())
    return Draft(draft.texts, table), Reading(table, columns, data), own


def no_classes() -> InputError:
    """The error for classes that are given to a regressor."""
    return InputError(_("The targets are numbers, so there are no classes."), "classes")


def _check_numbers(label: Label) -> None:
    for word in sorted(label.found.keys() - set(label.numerals)):
        message = _("{text} is not a number such as 2, -0.5 or 1/3.")
        raise InputError(message.format(text=quoted(label.found[word])))


def _with_cells(data: Dataset, cells: Array) -> Dataset:
    """A dataset whose inputs are these floats or fractions."""
    if cells.dtype == object:
        inputs = Inputs(data.inputs)
        inputs.add_ratios([cell.as_integer_ratio() for cell in cells.flat])
        return inputs.replacing(data, data.names)
    floats = widened(cells) if cells.dtype == np.float32 else cells
    if not abs(floats).max() <= 10.0**LARGEST_POWER:
        raise not_finite()
    return with_inputs(data, floats)
