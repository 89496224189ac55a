"""How much lower than a run's the loss could be. Where the loss is a bowl, a search can tell.

The search is L-BFGS (Nocedal and Wright, Numerical Optimization, 7.2): gradient descent that learns
the bowl's shape from its own steps. So it goes down a long valley that would take a run for ever.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from perceptron.core.run import Run
from perceptron.core.trainer import trainer_for
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress
from perceptron.learners.perceptron import Number

_MOST_STEPS = 200
_RATE = 2.0**100  # So large that no slope is lost in rounding when it is added to a weight.

Floats = list[float]
Move = tuple[Floats, Floats]  # A step of the search, and how the slope changed over it.


def loss_at(run: Run, w: Sequence[Number]) -> Job[float]:
    """What a run makes smaller: the loss of some weights that are held still, with the penalty."""
    loss, _slope = yield from _loss_and_slope(run, [float(each) for each in w])
    return loss


def penalty_per_round(run: Run) -> float:
    """Only a summed batch pays its penalty once in a round, and not once for each row."""
    return float(run.rule.penalty) * (1 if run.rule.batch == "yes" else len(run.data))


def _loss_and_slope(run: Run, w: Floats) -> Job[tuple[float, Floats]]:
    """One batch of all the rows moves the weights by minus the rate times the slope."""
    zero, rows = Fraction(0), range(len(run.data))
    rule = replace(run.rule, batch="yes", momentum=zero, penalty=zero, deltas="old")
    trainer = trainer_for(run.data, rule, w, _RATE)
    memory, loss = trainer.start(w), 0.0
    for some in trainer.stretches(len(rows)):
        visits = trainer.sweep(memory, rows[some])
        memory, loss = visits.memory, loss + sum(visits.losses)
        yield Progress(N_("Going through the run"), work=len(rows[some]) * (run.model.size + 8))
    moved = trainer.weights(trainer.end_round(memory))
    slope = [float(old - new) / _RATE for old, new in zip(w, moved)]

    penalty = penalty_per_round(run)
    pull = [float(wi * keep) for wi, keep in zip(w, trainer.updater.is_weight)]
    return loss + penalty * _dot(pull, pull) / 2, _plus(slope, penalty, pull)


def least_loss(run: Run) -> Job[float | None]:
    """The least loss; or the first that is found below half the run's. None if there is no end."""
    w = [float(each) for each in run.weights_at(run.last_step)]
    loss, slope = yield from _loss_and_slope(run, w)
    own, evened = loss, (yield from _evening_out(run))
    moves: list[Move] = []
    for _step in range(_MOST_STEPS):
        way = _way_down(slope, moves[-20:], evened)
        fall = -_dot(slope, way)  # What a whole step would gain, if the slope stayed the same.
        if fall <= 1e-13 * loss:
            return loss
        size = min(1.0, 2 * loss / fall)
        while True:
            new_w = _plus(w, size, way)
            new_loss, new_slope = yield from _loss_and_slope(run, new_w)
            if new_loss <= loss - size * fall / 10_000:
                break
            size /= 4
            if size * fall <= 1e-13 * loss:
                return loss
        if new_loss < own / 2:
            return new_loss
        move = _plus(new_w, -1, w), _plus(new_slope, -1, slope)
        moves += [move] if _dot(*move) > 0 else []
        w, loss, slope = new_w, new_loss, new_slope
    return None


def _way_down(slope: Floats, moves: list[Move], evened: Callable[[Floats], Floats]) -> Floats:
    """Minus the slope, bent to agree with what the earlier moves found."""
    way, shares = [-each for each in slope], []
    for step, turn in reversed(moves):
        shares.append(_dot(step, way) / _dot(step, turn))
        way = _plus(way, -shares[-1], turn)
    way = evened(way)
    if moves:
        step, turn = moves[-1]
        size = _dot(step, turn) / _dot(turn, evened(turn))
        way = [size * each for each in way]
    for step, turn in moves:
        way = _plus(way, shares.pop() - _dot(turn, way) / _dot(step, turn), step)
    return way


def _evening_out(run: Run) -> Job[Callable[[Floats], Floats]]:
    """Turns a slope into the step that standardised inputs would take, so units hide no valley."""
    data, means, squares = run.data, [], []
    for i in range(data.inputs):
        column = data.values[i :: data.inputs]
        varies = run.rule.learn and min(column) < max(column)
        means.append(math.fsum(column) / len(column) if varies else 0.0)
        squares.append(math.fsum([(x - means[-1]) ** 2 for x in column]) or 1.0)
        yield Progress(N_("Going through the run"))

    def evened(slope: Floats) -> Floats:
        step = []
        for bias, *weights in run.model.shape.units(slope):
            moved = [(w - bias * mean) / square for w, mean, square in zip(weights, means, squares)]
            step += [bias / len(data) - _dot(moved, means), *moved]
        return step

    return evened


def _dot(a: Floats, b: Floats) -> float:
    return sum(x * y for x, y in zip(a, b))


def _plus(a: Floats, times: float, b: Floats) -> Floats:
    return [x + times * y for x, y in zip(a, b)]
