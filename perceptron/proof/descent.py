"""What the loss of a gradient method did. It describes the run, and forecasts nothing."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from perceptron.core.run import Run
from perceptron.jobs import Job, within
from perceptron.proof.least_loss import LeastLoss, least_loss, loss_at

Trend = Literal[
    "converged",  # No weights have a loss that is lower to speak of.
    "improving",  # It was still falling at the end.
    "levelled",  # It hardly moved at the end, which need not be at a minimum.
    "unsteady",  # It was going up and down.
    "rising",  # It was going up.
    "diverged",
    "stopped",  # The run was set to one round or less, which shows no trend.
]

NEAR = 0.001  # A loss has converged once it is within this share of the least.
_SLIGHT = 0.01  # A loss that moves by less than this share of itself, in a quarter of a long run.
_WOBBLE = 0.1  # One that goes up and down by less than this share is level too.
_LONG = 10  # Rounds.
_NOTHING = 1e-9  # As a share of the loss of always giving the same answer.


@dataclass(frozen=True)
class Descent:
    """A trend, and its evidence."""

    trend: Trend
    losses: tuple[float, ...] = ()  # Of the whole rounds, if there are two or more.
    before_and_after: tuple[float, float] | None = None  # Otherwise, of the start and of the end.
    search: LeastLoss | None = None  # How much better any weights can do, if that is known.
    is_symmetric: bool = False  # Whether a hidden layer's units began alike, and still are.

    @property
    def lately(self) -> tuple[float, ...]:
        """The losses that the trend is read from: the last quarter's, and the one before those."""
        return self.losses[-max(len(self.losses) // 4, 1) - 1 :]

    @property
    def has_fallen(self) -> bool:
        """Whether the loss ended lower than it began."""
        losses = self.before_and_after or self.losses
        return bool(losses) and losses[-1] < losses[0]


def recorded_descent(run: Run) -> Descent:
    """As much as the run's own record shows."""
    losses = tuple(run.whole_losses)
    descent = Descent("stopped", losses if len(losses) > 1 else (), is_symmetric=_is_symmetric(run))
    if run.outcome == "diverged":
        return replace(descent, trend="diverged")
    if not descent.losses:
        return descent
    if losses[-1] < _NOTHING * _loss_of_guessing(run) and losses[-1] <= losses[0]:
        return replace(descent, trend="converged")
    return replace(descent, trend=_trend(descent))


def descent_of(run: Run, work: int) -> Job[Descent]:
    """That, with what this much work can measure besides."""
    descent = recorded_descent(run)
    if descent.trend == "stopped":
        before, _slope = yield from loss_at(run, run.start)
        after, _slope = yield from loss_at(run, run.weights_at(run.last_step))
        trend: Trend = "stopped" if after <= 2 * before else "rising"
        return replace(descent, trend=trend, before_and_after=(before, after))
    if descent.trend in ("diverged", "converged"):
        return descent
    if descent.trend in ("improving", "rising") and (yield from _has_turned(run, descent)):
        descent = replace(descent, trend="unsteady")
    if not run.rule.method.has_one_minimum(run.rule):
        return descent
    search = yield from within(work, least_loss(run))
    if search and search.least is not None and search.own <= search.least * (1 + NEAR):
        descent = replace(descent, trend="converged")
    elif search and descent.trend == "levelled" and descent.has_fallen and _creeps(descent.lately):
        descent = replace(descent, trend="improving")  # A bowl has no plateau: the rate is small.
    return replace(descent, search=search)


def _creeps(lately: tuple[float, ...]) -> bool:
    """Whether every round lowered the loss, by more than rounding."""
    return all(after < before * (1 - 1e-9) for before, after in pairwise(lately))


def _loss_of_guessing(run: Run) -> float:
    """Roughly that of always answering the targets' mean; or a little, if they are all the same."""
    data = run.data
    if data.classes:
        return len(data)
    least, greatest = data.target_range
    return len(data) * (data.target_variance if least < greatest else 1e-3 * least**2 or 1)


def _has_turned(run: Run, descent: Descent) -> Job[bool]:
    """Whether the last update undid the trend. A batch's loss is of the weights before it."""
    if run.history[-1].trainer.updater.batch < len(run.data):
        return False
    loss, _slope = yield from loss_at(run, run.weights_at(run.last_step))
    return (loss > descent.lately[0]) == (descent.trend == "improving")


def _trend(descent: Descent) -> Trend:
    lately = descent.lately
    spread, is_short = max(lately) - min(lately), len(descent.losses) < _LONG
    is_falling = lately[-1] < lately[0] * (1 - 1e-6)  # In a few rounds, any fall is a trend.
    if spread <= _SLIGHT * max(lately) and not (is_short and is_falling):
        return "levelled"
    half = len(lately) // 2
    fall = (sum(lately[:half]) - sum(lately[-half:])) / half
    rises = [after - before for before, after in pairwise(lately) if after > before]
    falls = [before - after for before, after in pairwise(lately) if after < before]
    # A trend must be larger than the usual step against it.
    if lately[-1] < lately[0] and fall > _mean(rises):
        return "improving" if descent.has_fallen else "unsteady"
    if lately[-1] > lately[0] and -fall > _mean(falls):
        return "rising"
    return "levelled" if spread <= _WOBBLE * max(lately) else "unsteady"


def _mean(values: list[float]) -> float:
    return sum(values) / max(len(values), 1)


def _is_symmetric(run: Run) -> bool:
    layers = run.model.shape.layers
    starts, ends = layers(list(run.start)), layers(list(run.weights_at(run.last_step)))
    return any(
        len(start) > 1
        and all(unit == start[0] for unit in start)
        and all(all(map(math.isclose, unit, end[0])) for unit in end)
        for start, end in zip(starts[:-1], ends[:-1])
    )
