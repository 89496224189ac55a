"""The caller's own labels: in the order that a run has them, and in scikit-learn's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron.core.numbers import parse_number
from perceptron.data.cells import class_key
from perceptron.data.table import tidy
from perceptron.data.targets import Label
from perceptron.errors import InputError, quoted, some
from perceptron.fast.arrays import Array
from perceptron.i18n import _


class ClassLabels(NamedTuple):
    """The classes of one of y's columns."""

    trained: Array  # The label of each of the run's classes. Of two, the negative one is first.
    known: Array  # Every label that a row may have, even one whose rows are left out.

    @property
    def sorted(self) -> Array:
        """The classes as `numpy.unique` gives them."""
        return np.asarray(self.trained[self.order])

    @property
    def order(self) -> Array:
        """For each of the sorted classes, its place among the run's."""
        try:
            return np.unique(self.trained, return_index=True)[1]
        except TypeError:  # Words and numbers together can only be sorted as text.
            return np.unique(self.trained.astype(str), return_index=True)[1]

    @property
    def is_lone(self) -> bool:
        """Whether there is only one class, which is then the answer on both sides."""
        return len(self.order) == 1


class LabelColumn(NamedTuple):
    """One of y's columns."""

    label: Label
    values: Array  # The caller's own value for each of the label's keys.
    places: Array  # Each row's place among those.

    @classmethod
    def of(cls, name: str, y: Array, known: Array | None) -> "LabelColumn":
        """A column whose labels are all `known` ones, or else whatever it holds."""
        values, places = distinct_labels(y)
        if known is not None:
            values, places = known, places_among(known, values)[places]
        spellings = [tidy(str(label)) for label in values]
        keys = [class_key(each) or "" for each in spellings]
        if "" in keys or len(set(keys)) < len(keys):
            raise InputError(_("y has a missing label, or two that differ only in spelling."))
        return cls(Label(name, dict(zip(keys, spellings)), len(y)), values, places)

    def class_labels(self, names: Sequence[str]) -> ClassLabels:
        """The caller's labels for the classes that a run has by these names."""
        if not names[0]:
            raise InputError(_("Give a “negative” class too, so that it can be predicted."))
        keys, known = list(self.label.found), self.values
        if len(keys) == 1 and len(names) == 2:
            return ClassLabels(known[[0, 0]], known)
        places = []
        for name in names:
            key = class_key(name) or name
            if key not in keys:  # The setting `classes` may name one that has no rows.
                keys.append(key)
                known = np.append(known, [self._label_called(name)])
            places.append(keys.index(key))
        return ClassLabels(known[places], known)

    def _label_called(self, name: str) -> str | int | float:
        """A new label of the same kind as the others."""
        if isinstance(self.values[0], str):
            return name
        value = parse_number(name)
        return int(value) if value.denominator == 1 else float(value)


def distinct_labels(y: Array) -> tuple[Array, Array]:
    """Each label once, and each row's place among those."""
    comparable = y.astype(str) if y.dtype == object else y
    _values, firsts, places = np.unique(comparable, return_index=True, return_inverse=True)
    return y[firsts], places


def places_among(known: Array, labels: Array) -> Array:
    """The place of each label among the known ones."""
    place_of = {label: place for place, label in enumerate(known.tolist())}
    for label in labels.tolist():
        if label not in place_of:
            message = _(
                "{name} is not among the classes that training began with: {classes}. "
                "Give them all as “classes” in the first call of partial_fit.",
                name=quoted(str(label)),
                classes=some(quoted(str(each)) for each in known),
            )
            raise InputError(message, "classes")
    return np.array([place_of[label] for label in labels.tolist()], dtype=np.intp)
