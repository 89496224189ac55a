"""The least-squares line, which Adaline is heading for."""

import math
from collections.abc import Sequence

from perceptron.core.dataset import Dataset
from perceptron.core.numbers import as_printed
from perceptron.core.run import Run
from perceptron.core.speedups import is_large
from perceptron.jobs import Job
from perceptron.proof.exact import least_squares

_MOST_CELLS = 300_000_000  # Rows times inputs squared: the solver cannot be interrupted.
_ABSURD = 1e10  # Times the size of the targets.


def best_fit(run: Run) -> Job[tuple[float, ...] | None]:
    """The bias and weights with the least squared error, unless many share it."""
    data, rule = run.data, run.rule
    if len(data) * data.inputs**2 > _MOST_CELLS:
        return None
    fixed = 0 if rule.learn else as_printed(run.start[0])
    first = 0 if rule.learn else 1
    goal = [as_printed(run.model.targets[place][0]) - fixed for place in data.targets]
    if is_large(len(data), data.inputs) and (yield from data.speedups.load()):
        found = data.speedups.solvers().fitted_line(data, first, list(map(float, goal)))
    else:
        columns = list(map(list, zip(*map(data.whole, range(len(data))))))[first:]
        unit = math.lcm(*(each.denominator for each in goal))
        amounts = yield from least_squares(columns, [int(each * unit) for each in goal])
        found = [float(each * data.scale / unit) for each in amounts or ()]
    if not found or _are_absurd(data, found[1 - first :], _ABSURD * math.hypot(1, *goal)):
        return None
    return (*[float(fixed)] * first, *found)


def _are_absurd(data: Dataset, weights: Sequence[float], limit: float) -> bool:
    """Inputs that depend on each other but for their rounding call for terms past a limit."""
    suspects = [i for i, w in enumerate(weights) if abs(w) * data.reach > limit]
    return any(
        abs(weights[i]) * max(map(abs, data.values[i :: data.inputs])) > limit for i in suspects
    )
