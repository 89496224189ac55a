"""Every method behind scikit-learn's `fit` and `predict`. It does not need scikit-learn."""

from __future__ import annotations

import sys
from dataclasses import fields, make_dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from perceptron.api import as_text, result_of
from perceptron.data.choices import DATA_CHOICES
from perceptron.errors import InputError, quoted, some
from perceptron.estimator.fitting import cells_of, labels_of, read
from perceptron.estimator.optional import unless
from perceptron.estimator.outputs import coefficients, has_probabilities, probabilities, scores
from perceptron.estimator.resuming import Learned, check_columns, first_round, next_round
from perceptron.fast.arrays import Array
from perceptron.fast.predicting import class_places, predicted_numbers
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.lab.drafts import Draft
from perceptron.lab.settings import SETTINGS
from perceptron.lab.setups import set_up

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_NOT_FOR_ARRAYS = ("label", "columns", "words", "case", "missing", "size", "inputs")
_NAMES = [name for name in SETTINGS | DATA_CHOICES if name not in _NOT_FOR_ARRAYS]

# A keyword for each setting. None leaves it to the rule.
_Keywords: Any = make_dataclass(
    "_Keywords",
    [(name, Any, "standard" if name == "rule" else None) for name in _NAMES],
    kw_only=True,
    eq=False,
    repr=False,
)


class Perceptron(_Keywords):  # type: ignore[misc]
    """A classifier, or a regressor if the targets are numbers. Its keywords are those of `train`.

    >>> Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).predict([[1, 1], [0, 1]])
    array([1, 0])
    """

    def _why_no_learning(self) -> str:
        learns = Draft({}).changed(self._texts()).rule.applies("rate")
        return "" if learns else _("The weights are set by hand.")

    def _why_no_scores(self) -> str:
        is_fitted = hasattr(self, "run_")
        has_classes = bool(self._learned.classes) if is_fitted else self.targets != "numbers"
        return "" if has_classes else _("The targets are numbers, so there are no classes.")

    def _why_no_probabilities(self) -> str:
        is_fitted = hasattr(self, "run_")
        rule = self.run_.rule if is_fitted else Draft({}).changed(self._texts()).rule
        if not has_probabilities(rule):
            return _("Only sigmoid and softmax outputs are probabilities.")
        return self._why_no_scores()

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train afresh. Sets `run_`, `n_iter_`, `classes_`, `coef_` and `intercept_`."""
        cells, texts = cells_of(X), self._texts()
        draft, reading, classes = read(cells, labels_of(y, len(cells)), texts, _names(X))
        run = finish(result_of(finish(set_up(draft, reading))))
        self._keep(Learned(run, classes, texts, run.data, run.rounds), _names(X))
        return self

    @unless(_why_no_learning)
    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Train for one round, from the current weights.

        The first call needs all the `classes`, unless its y has them.
        """
        if hasattr(self, "run_"):
            cells, names = self._checked(X), getattr(self, "feature_names_in_", None)
            labels = labels_of(y, len(cells))
            learned = next_round(self._learned, cells, labels, self._texts(), names, classes)
        else:
            cells, names = cells_of(X), _names(X)
            learned = first_round(cells, labels_of(y, len(cells)), self._texts(), names, classes)
        self._keep(learned, names)
        return self

    def _texts(self) -> dict[str, str]:
        texts = {name: as_text(value) for name, value in self.get_params().items()}
        for name in ("positive", "negative"):
            if isinstance(label := getattr(self, name), bool):  # A label, and not a yes or no.
                texts[name] = str(label)
        return texts

    def _keep(self, learned: Learned, names: Array | None) -> None:
        """Set the attributes of a fitted estimator."""
        self._learned = learned
        self.run_: Any = learned.run  # After `fit`, it is a `Result`.
        self.n_iter_: int = learned.run.rounds
        self.coef_, self.intercept_ = coefficients(learned.run, learned.classes)
        classes = [each.sorted for each in learned.classes]
        self.classes_ = classes[0] if len(classes) == 1 else classes
        if not classes:
            del self.classes_
        self.n_features_in_: int = learned.run.data.given_inputs
        self.feature_names_in_: Array | None = names
        if names is None:
            del self.feature_names_in_

    @unless(_why_no_scores)
    def decision_function(self, X: ArrayLike) -> Array:
        """Each row's score, which is above 0 for `classes_[1]`.

        With more than two classes, or several columns in y, there is a column for each.
        """
        cells = self._checked(X)
        return scores(self.run_, self._learned.classes, cells)

    @unless(_why_no_probabilities)
    def predict_proba(self, X: ArrayLike) -> Array | list[Array]:
        """Each row's probability of each of `classes_`; or a list of those for y's columns."""
        cells = self._checked(X)
        found = probabilities(self.run_, self._learned.classes, cells)
        return found[0] if len(found) == 1 else found

    def predict(self, X: ArrayLike) -> Array:
        """Each row's number or class, or a column of those for each of y's.

        A class is decided exactly. An undecided row gets the negative one.
        """
        cells = self._checked(X)
        if classes := self._learned.classes:
            places = class_places(self.run_, cells)
            columns = [each.trained.take(column) for each, column in zip(classes, places.T)]
        else:
            columns = list(predicted_numbers(self.run_, cells).T)
        return columns[0] if len(columns) == 1 else np.column_stack(columns)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows predicted rightly; or for numbers, R², averaged over y's columns."""
        predicted = self.predict(X)
        predicted, labels = predicted.reshape(len(predicted), -1), labels_of(y, len(predicted))
        check_columns(self.run_, labels)
        if self._learned.classes:
            return float((predicted == labels).all(axis=1).mean())
        missed = np.square(labels.astype(float) - predicted).mean(axis=0)
        spread = labels.astype(float).var(axis=0)
        shares = [miss / each if each else float(miss > 0) for miss, each in zip(missed, spread)]
        return 1 - float(np.mean(shares))

    def _checked(self, X: ArrayLike) -> Array:
        if not hasattr(self, "run_"):
            raise _not_fitted(_("Call fit before predict."))
        cells, names, known = cells_of(X), _names(X), getattr(self, "feature_names_in_", None)
        if names is not None and known is not None and list(names) != list(known):
            message = _("X must have the columns that it had in fit, in order: {names}.")
            raise InputError(message.format(names=some(map(quoted, known))))
        if cells.shape[1] != self.n_features_in_:
            message = _(
                "X has {n} features, but Perceptron is expecting {count} features as input."
            )
            raise InputError(message.format(n=cells.shape[1], count=self.n_features_in_))
        return cells

    # The rest is what scikit-learn's pipelines and searches ask of an estimator.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        """Change some settings."""
        for name in settings.keys() - self.get_params().keys():
            raise InputError(_("There is no setting called {name}.", name=quoted(name)))
        for name, value in settings.items():
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        usual = Perceptron().get_params()
        changed = [f"{k}={v!r}" for k, v in self.get_params().items() if repr(v) != repr(usual[k])]
        return f"Perceptron({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import (
            ClassifierTags,
            RegressorTags,
            Tags,
            TargetTags,
        )  # Only it calls this.

        required = TargetTags(required=True)
        if self.targets == "numbers":
            return Tags("regressor", required, regressor_tags=RegressorTags())
        takes_many = Draft({"rule": str(self.rule)}).takes.classes != "two"
        return Tags("classifier", required, classifier_tags=ClassifierTags(multi_class=takes_many))


def _names(X: Any) -> Array | None:
    """A data frame's column names, if they are words."""
    names = list(getattr(X, "columns", ()))
    are_words = names and all(isinstance(name, str) for name in names)
    return np.array(names, dtype=object) if are_words else None


def _not_fitted(message: str) -> InputError:
    """An `InputError` that scikit-learn, if it is in use, knows as its own `NotFittedError`."""
    if exceptions := sys.modules.get("sklearn.exceptions"):
        both: type[InputError] = type("NotFittedError", (InputError, exceptions.NotFittedError), {})
        return both(message)
    return InputError(message)
