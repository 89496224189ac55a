"""The loss of weights that are held still, for the chart and the error surface."""

import math
from collections.abc import Mapping, Sequence

from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.core.run import Run
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices
from perceptron.learners.perceptron import Number
from perceptron.views.figures.nets import output_nets

MOST_POINTS = 200  # Of a curve.
_MOST_WORK = 10_000_000  # Multiplications, for all of a run's test losses.

ByRound = Mapping[int, float]  # From round 1.


def total_loss(model: Model, w: Sequence[Number], data: Dataset) -> float:
    """The loss of some weights that are held still, summed over some rows."""
    layer, total = model.output_layer, 0.0
    targets = model.targets if data.classes else data.codes
    for nets, place in zip(map(list, zip(*output_nets(model, w, data))), data.targets):
        total += layer.loss(nets, layer.outputs(nets), targets[place]) or 0.0
    return total


def spread(rounds: int, most: int) -> list[int]:
    """The first round, the last, and others evenly between them."""
    return sorted({*range(1, rounds, rounds // most + 1), rounds} - {0})


def losses_on_test_rows(run: Run) -> Job[ByRound]:
    """The loss per test row at the end of each round; in a long run, of some of them."""
    test, found = run.data.test, dict[int, float]()
    if not (test and run.loss):
        return found
    parts = [
        test.only(range(len(test))[some]) for some in slices(len(test), run.model.size, 20_000)
    ]
    most = min(max(_MOST_WORK // (len(test) * (run.model.size + 20)), 10), MOST_POINTS)
    for number in spread(len(run.whole_losses), most):
        total, weights = 0.0, run.history[number - 1].weights
        for part in parts:
            total += total_loss(run.model, weights, part)
            yield Progress(N_("Trying the test rows"), number, run.rounds)
        if math.isfinite(total):
            found[number] = total / len(test)
    return found
