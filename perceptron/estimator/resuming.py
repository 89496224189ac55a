"""One more round on some new rows, from where the rounds before it ended."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from perceptron.core.dataset import Dataset
from perceptron.core.orders import row_order
from perceptron.core.preparing import scaled
from perceptron.core.rule import Rule
from perceptron.core.run import Run
from perceptron.core.training import train_on
from perceptron.errors import InputError, quoted
from perceptron.estimator.fitting import no_classes, read
from perceptron.estimator.labels import ClassLabels, distinct_labels, places_among
from perceptron.fast.arrays import Array
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.lab.drafts import Draft
from perceptron.lab.setups import set_up

# These look at a whole run, so they must have the value that turns them off.
_OFF = {"keep": "last", "decay": 1, "updates": None, "test": None}
# The weights mean the same whatever these are, so they may change from one call to the next.
_MAY_CHANGE = {*_OFF, "rate", "momentum", "penalty", "batch", "order", "rounds", "tolerance"}


class Learned(NamedTuple):
    """All that the estimator carries from one call to the next."""

    run: Run  # The latest.
    classes: list[ClassLabels]  # For each of y's columns. Empty if the targets are numbers.
    texts: Mapping[str, str]  # The settings of the first call.
    first_data: Dataset  # The scaling and the defaults that follow the data stay those of this.
    rounds: int  # In all the calls together.


def first_round(
    cells: Array, y: Array, texts: Mapping[str, str], inputs: Array | None, classes: Any
) -> Learned:
    """A round from the starting weights. `classes` may have some that these rows lack."""
    _check_settings(texts)
    known = None if classes is None else _classes_by_column(classes, y.shape[1])
    draft, reading, labels = read(cells, y, texts, inputs, known)
    if any(each.is_lone for each in labels):
        message = _(
            "The first call of partial_fit needs two classes or more. "
            "Give them all as “classes”, or for numbers set targets='numbers'."
        )
        raise InputError(message, "classes")
    setup = finish(set_up(draft, reading))
    run = finish(train_on(setup.data, replace(setup.rule, rounds=1)))
    return Learned(run, labels, texts, setup.data, run.rounds)


def next_round(
    learned: Learned,
    cells: Array,
    y: Array,
    texts: Mapping[str, str],
    inputs: Array | None,
    classes: Any,
) -> Learned:
    """A round from the weights that were learned so far."""
    earlier, first = learned.run, learned.first_data
    _check_settings(texts)
    _check_can_go_on(learned, texts)
    check_columns(earlier, y)
    known = [each.known for each in learned.classes]
    if classes is not None:
        _check_classes(known, _classes_by_column(classes, y.shape[1]))

    as_before = {"targets": "classes" if known else "numbers", "scale": ""}
    draft, reading, _labels = read(cells, y, {**texts, **as_before}, inputs, known or None)
    data = finish(set_up(draft, reading)).data
    if not len(data):  # Every row is of a class that is left out.
        return learned
    if first.features.means:
        data = finish(scaled(data, first.features))

    rule = replace(draft.rule_for(first), hidden=earlier.rule.hidden, rounds=1)
    rule = _in_later_order(rule, data, learned.rounds)
    run = finish(train_on(data, rule, after=earlier))
    return learned._replace(run=run, rounds=learned.rounds + 1)


def check_columns(run: Run, y: Array) -> None:
    """Refuse a y that has another number of columns than a run was trained on."""
    if y.shape[1] != len(run.data.label_names):
        raise InputError(_("y must have as many columns as it had in fit."))


def _in_later_order(rule: Rule, data: Dataset, rounds_done: int) -> Rule:
    """A rule whose first round does not repeat the random choices of the rounds before it."""
    if rule.order == "shuffled":
        rows = row_order(data, rule, rounds_done + 1)
        return replace(rule, order=tuple(data.row_numbers[row] for row in rows))
    if rule.order == "random-mistake":
        return replace(rule, seed=rule.seed + rounds_done)
    return rule


def _classes_by_column(classes: Any, columns: int) -> list[Array]:
    by_column = [classes] if columns == 1 else classes
    try:
        found = [np.asarray(each if hasattr(each, "dtype") else list(each)) for each in by_column]
    except (TypeError, ValueError):
        found = []
    if len(found) != columns or any(each.ndim != 1 for each in found):
        message = _("“classes” must be a list of labels, or one such list for each of y's columns.")
        raise InputError(message, "classes")
    return [distinct_labels(each)[0] for each in found]


def _check_classes(known: Sequence[Array], given: Sequence[Array]) -> None:
    if not known:
        raise no_classes()
    for column, labels in zip(known, given):
        places_among(column, labels)


def _check_settings(texts: Mapping[str, str]) -> None:
    draft = Draft({}).changed(texts)
    values = vars(draft.rule) | vars(draft.choices)
    for name, off in _OFF.items():
        if values[name] != off:
            message = _("partial_fit makes one round at a time, so it needs {setting}.")
            raise InputError(message.format(setting=f"{name}={off!r}"), name)


def _check_can_go_on(learned: Learned, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        if text != learned.texts[name] and name not in _MAY_CHANGE:
            message = _("{name} has changed since training began. Start again with fit or a clone.")
            raise InputError(message.format(name=quoted(name)), name)
    if learned.run.outcome == "diverged":
        raise InputError(_("The weights have diverged. Start again with a lower rate."), "rate")
