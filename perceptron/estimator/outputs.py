"""A run's scores, probabilities and weights, with its classes in scikit-learn's order.

A run fires for "Yes" rather than "no", whichever is sorted last. Its numbers are turned round here.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron.core.rule import Rule
from perceptron.core.run import Run
from perceptron.estimator.labels import ClassLabels
from perceptron.fast.arrays import Array
from perceptron.fast.batches import softmax
from perceptron.fast.matrices import matrices_of
from perceptron.fast.predicting import as_scores, centred_nets, cut_of


def _in_sorted_order(run: Run, classes: Sequence[ClassLabels], by_unit: Array) -> Array:
    """Nets or weights, with a column for each output unit, as they are for the sorted classes."""
    if run.model.per_class:
        return by_unit if classes[0].is_lone else by_unit[:, classes[0].order]
    are_reversed = [each.order[0] == 1 for each in classes]
    if not any(are_reversed):
        return by_unit
    return np.where(are_reversed, 0 - by_unit, by_unit)  # Negating 0 would give -0.


def scores(run: Run, classes: Sequence[ClassLabels], cells: Array) -> Array:
    """Each row's score, which is above 0 for the second class; or a column for each unit."""
    return as_scores(run, _in_sorted_order(run, classes, centred_nets(run, cells)))


def has_probabilities(rule: Rule) -> bool:
    """Whether a rule's outputs for classes are probabilities."""
    return rule.method.has_loss and rule.output in ("sigmoid", "softmax")


def probabilities(run: Run, classes: Sequence[ClassLabels], cells: Array) -> list[Array]:
    """For each of y's columns, each row's probability of each class."""
    nets = _in_sorted_order(run, classes, centred_nets(run, cells)).astype(float)
    if run.rule.output == "softmax":
        logs = [nets]
    elif run.model.per_class:  # Each class has its own sigmoid, and they need not add up to 1.
        logs = [_log_sigmoid(nets)]
    else:
        logs = [_log_sigmoid(np.column_stack([-net, net])) for net in nets.T]
    return [
        np.ones((len(cells), 1)) if labels.is_lone else softmax(each)
        for labels, each in zip(classes, logs)
    ]


def _log_sigmoid(nets: Array) -> Array:
    return np.asarray(-np.logaddexp(0, -nets))


def coefficients(run: Run, classes: Sequence[ClassLabels]) -> tuple[Any, Any]:
    """`coef_` and `intercept_`: the weights that turn unscaled inputs into the scores."""
    layers = matrices_of(run.model, run.unscaled or run.end)
    layers[-1][:, 0] -= cut_of(run)
    layers[-1] = _in_sorted_order(run, classes, layers[-1].T).T

    weights = [unit[1:] for layer in layers for unit in layer]
    biases = np.concatenate([layer[:, 0] for layer in layers])
    if run.model.is_one_unit:
        return weights[0], float(biases[0])
    if run.model.hidden:  # Its units differ in size.
        return weights, biases
    return np.array(weights), biases
