"""What the loss of a gradient method did. It describes the run, and forecasts nothing."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from perceptron.core.run import Run
from perceptron.jobs import Job, within
from perceptron.proof.least_loss import least_loss, loss_at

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
    first_and_last: tuple[float, float] | None = None  # Of those weights, each held still.
    lowest: float | None = None  # The least loss; or one that is less than half the last.
    is_symmetric: bool = False  # Whether a hidden layer's units began alike, and still are.

    @property
    def lately(self) -> tuple[float, ...]:
        """The losses that the trend is read from: the last quarter's, and the one before those."""
        return self.losses[-max(len(self.losses) // 4, 1) - 1 :]

    @property
    def has_fallen(self) -> bool:
        """Whether the loss ended lower than it began."""
        losses = self.first_and_last or self.losses
        return bool(losses) and losses[-1] < losses[0]

    @property
    def can_be_halved(self) -> bool | None:
        """Whether other weights have less than half the loss of the last, if that is known."""
        if self.lowest is None or self.first_and_last is None:
            return None
        return self.lowest < self.first_and_last[1] / 2


def recorded_descent(run: Run) -> Descent:
    """As much as the losses of the run's rounds show."""
    losses = tuple(run.whole_losses)
    descent = Descent("stopped", losses if len(losses) > 1 else (), is_symmetric=_is_symmetric(run))
    if run.outcome == "diverged":
        return replace(descent, trend="diverged")
    return replace(descent, trend=_trend(descent)) if descent.losses else descent


def descent_of(run: Run, work: int) -> Job[Descent]:
    """A round's loss is summed while the weights move. This holds them still, to make sure."""
    descent = recorded_descent(run)
    if descent.trend == "diverged":
        return descent
    first = yield from loss_at(run, run.start)
    last = yield from loss_at(run, run.weights_at(run.last_step))
    descent = replace(descent, first_and_last=(first, last))
    if descent.trend == "stopped":
        return descent if last <= 2 * first else replace(descent, trend="rising")
    if max(last, descent.losses[-1]) < _NOTHING * _loss_of_guessing(run) and last <= first:
        return replace(descent, trend="converged")
    if descent.trend in ("improving", "rising"):
        descent = replace(descent, trend=(yield from _confirmed(run, descent, last)))
    if not run.rule.method.has_one_minimum(run.rule):
        return descent

    lowest = yield from within(work, least_loss(run))
    if lowest is None:
        return descent
    if last <= lowest * (1 + NEAR):
        descent = replace(descent, trend="converged")
    elif descent.trend == "levelled" and descent.has_fallen and _creeps(descent.lately):
        descent = replace(descent, trend="improving")  # A bowl has no plateau: the rate is small.
    return replace(descent, lowest=lowest)


def _confirmed(run: Run, descent: Descent, last: float) -> Job[Trend]:
    """The trend, unless the last weights belie it. A round's loss leaves the penalty out."""
    trend = descent.trend
    if run.rule.penalty:
        step = (len(descent.losses) - len(descent.lately)) * len(run.data)
        earlier = yield from loss_at(run, run.weights_at(step))
        trend = "improving" if last < earlier else "rising"
    elif run.history[-1].trainer.updater.batch >= len(run.data):
        # One batch's loss is that of the weights before it, so the last update is not in the trend.
        earlier = descent.losses[-1] if len(descent.losses) < _LONG else descent.lately[0]
        if trend != ("improving" if last < earlier else "rising"):
            return "unsteady"
    return "unsteady" if trend == "improving" and not descent.has_fallen else trend


def _creeps(lately: tuple[float, ...]) -> bool:
    """Whether every round lowered the loss, and all together by enough to be seen."""
    is_steady = all(after < before for before, after in pairwise(lately))
    return is_steady and lately[-1] < lately[0] * (1 - 1e-4)


def _loss_of_guessing(run: Run) -> float:
    """Roughly that of always answering the targets' mean; or a little, if they are all the same."""
    data = run.data
    if data.classes:
        return len(data)
    least, greatest = data.target_range
    if least < greatest:
        return len(data) * data.target_variance
    return run.model.loss_scale / 1000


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
        return "improving" if descent.losses[-1] < descent.losses[0] else "unsteady"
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
