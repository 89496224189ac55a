"""The perceptron behind scikit-learn's `fit` and `predict`."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from perceptron.api import table_of, train
from perceptron.data.classes import class_key
from perceptron.data.table import plain_names
from perceptron.dataset import Array
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.numerals import parse_number
from perceptron.prediction import net_for


class Perceptron:
    """A two-class classifier. It takes the same settings as `train`.

    >>> Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).predict([[1, 1], [0, 1]])
    array([1, 0])
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = settings

    def fit(self, X: Iterable[Iterable[Any]], y: Iterable[Any]) -> Self:
        """Train on every column of X. Sets `run_`, `coef_`, `intercept_` and `classes_`."""
        inputs, labels = table_of(_rows(X)), list(y)
        if len(labels) != len(inputs.rows) or not labels:
            counts = {"rows": len(inputs.rows), "labels": len(labels)}
            raise InputError(_("X has {rows} rows and y has {labels} labels.", **counts))
        names = plain_names(len(inputs.names) + 1)
        rows = [[*inputs.cells(row), str(label)] for row, label in enumerate(labels)]
        self.run_ = train(rows, names=names, columns=names[:-1], **self.settings)
        if self.run_.reading.against_rest:
            raise InputError(_("Give a “negative” class too, so that it can be predicted."))
        self.coef_ = np.array(self.run_.weights, dtype=float)
        self.intercept_ = float(self.run_.bias)
        # With one class only, that class is the answer on both sides.
        by_key = {class_key(str(label)): label for label in dict.fromkeys(labels)}
        self.classes_ = np.array(
            [by_key.get(class_key(c), labels[0]) for c in self.run_.data.classes]
        )
        return self

    def predict(self, X: Iterable[Iterable[Any]]) -> Array:
        """The class of each row, decided exactly. A tie that counts as a mistake is negative."""
        if not hasattr(self, "run_"):
            raise InputError(_("Call fit before predict."))
        run, table = self.run_, table_of(_rows(X))
        w, rows = run.end, (table.cells(row) for row in range(len(table.rows)))
        nets = [net_for(run, w, [parse_number(cell) for cell in row]) for row in rows]
        return self.classes_[[int(bool(run.rule.fires(net))) for net in nets]]

    def score(self, X: Iterable[Iterable[Any]], y: Iterable[Any]) -> float:
        """The share of rows predicted rightly."""
        return float(np.mean(self.predict(X) == np.array(list(y))))


def _rows(X: Any) -> Any:
    """Arrays and data frames by rows; lists as they are, so that exact numbers stay exact."""
    return np.asarray(X) if hasattr(X, "__array__") else X
