"""Many starts at once: each weight is an array, with an entry for each seed.

It holds for the perceptron, when every seed sees the same rows in the same order. A seed whose
result rounding could have changed is left out, to be trained by the plain loop.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from perceptron.core.arithmetic import arithmetic, number, rows_of
from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.core.orders import row_order
from perceptron.core.start import starting_weights
from perceptron.core.trainer import Trainer
from perceptron.core.trial import Trial
from perceptron.fast.arrays import Array
from perceptron.fast.summing import delta_size
from perceptron.fast.supported import any_value_of, supports
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices
from perceptron.learners.conventions import BiasLast, TextbookPerceptron
from perceptron.learners.layer import Layer
from perceptron.learners.perceptron import Number

_MOST_CELLS = 5_000_000  # Floats that one group of seeds may keep.
_MOST_WEIGHTS = 40  # With more, one seed's rows fill an array well enough.
_EPSILON = 2.0**-52
_SUPPORTED = any_value_of(
    "weights bias threshold start seed rounds write rate labels tie update learn margin numbers "
    "decay stop repeat"
)


def train_at_once(model: Model, seeds: range) -> Job[dict[int, Trial]]:
    """How each seed's run ends, for those seeds that this can settle."""
    rule, data, learner = model.rule, model.data, model.learner
    is_known = type(learner) is Layer and type(learner.unit) in (TextbookPerceptron, BiasLast)
    has_one_order = not isinstance(rule.order, str) or rule.order == "given"
    if not (is_known and has_one_order and supports(_SUPPORTED, replace(rule, order="given"))):
        return {}
    is_small = model.is_one_unit and data.inputs < _MOST_WEIGHTS and len(data) <= 20_000
    if not is_small or data.scale * max(data.reach, 1) > 1e60:
        return {}
    found: dict[int, Trial] = {}
    groups = len(seeds) * (rule.rounds * (data.inputs + 2) + 2 * len(data)) // _MOST_CELLS + 1
    size = len(seeds) // groups + 1
    for first in range(0, len(seeds), size):
        some = seeds[first : first + size]
        starts = []
        for part in slices(len(some), data.inputs, 1_000):
            starts += [starting_weights(model, seed) for seed in some[part]]
            yield Progress(N_("Training from many starts"), first, len(seeds))
        every_weight = [weight for start in starts for weight in start]
        rate = number(rule, rule.rate)
        trainer = Trainer(data, rule, arithmetic(data, rule, every_weight, rate), rate)
        if not delta_size(trainer) or trainer.numbers.unit > 1e60:
            return {}
        group = _Group(trainer, starts, row_order(data, rule, 1))
        while group.goes_on():
            done = first + len(some) * len(group.history) // rule.rounds
            for part in slices(len(data), len(some) * trainer.model.size // 200, 8_000):
                group.visit(part)
                yield Progress(N_("Training from many starts"), done, len(seeds))
            group.end_round()
        found |= {trial.seed: trial for trial in group.trials(some)}
    return found


class _Group:
    """Some seeds' runs. `w` has a row for each weight, and a column for each seed."""

    def __init__(
        self, trainer: Trainer, starts: list[tuple[Number, ...]], order: Sequence[int]
    ) -> None:
        self.trainer, self.rule, self.starts = trainer, trainer.rule, starts
        self.learner = trainer.model.step_unit
        self.is_whole = trainer.numbers.kind == "whole"
        self.kind = "float32" if self.rule.numbers == "float32" else "float64"
        states = [trainer.numbers.working(start) for start in starts]
        self.w: Array = np.array(states, dtype=self.kind).T.copy()
        self._in_order = self._signed_rows(trainer.data)
        self.signed = self._in_order[list(order)]

        # What each row adds when it is a mistake, as the learner itself has it.
        unit, size, examples = self.learner, delta_size(trainer) or 1, trainer.examples(order)
        rate = trainer.numbers.rate
        changes = [unit.changes(size if t == 1 else -size, x, rate) for x, [t] in examples]
        self.changes = cast(Array, np.array(changes, dtype=self.kind)[:, :, None])
        self.changes[:, 0] *= self.rule.learn
        self.most_change = float(abs(self.changes).sum(axis=0).max())  # In one round.
        self.margin = np.array(trainer.numbers.margin, dtype=self.kind)
        is_wrong_at_0 = (unit.delta(0, unit.output(0), t) != 0 for _x, [t] in examples)
        self.tests = [np.less_equal if is_wrong else np.less for is_wrong in is_wrong_at_0]

        self.nets = np.empty((len(order), len(starts)), dtype=self.kind)
        self.is_wrong = np.empty(self.nets.shape, dtype=bool)
        self.history, self.totals = [self.w.copy()], [np.zeros(len(starts), dtype=np.int64)]
        self.last_round = np.zeros(len(starts), dtype=np.intp)  # 0 until a seed's run has ended.
        self.is_trained = np.zeros(len(starts), dtype=bool)
        self.is_unsure = np.zeros(len(starts), dtype=bool)
        self.is_settled = np.zeros(len(starts), dtype=bool)  # Ended, and looked at for repeats.
        self.drift = 0.0  # The most that rounding can have moved a weight.

    def _signed_rows(self, data: Dataset) -> Array:
        """The rows, negated in the negative class, so that a right row's net is above 0."""
        rows = rows_of(data, self.trainer.numbers.kind)
        x = np.array([rows[index] for index in range(len(data))], dtype=self.kind)
        return np.where(np.array(data.targets)[:, None] > 0, x, -x)

    def _nets(self, w: Array, x: Array) -> Array:
        """Floats are added in the learner's own order. Whole numbers may be added in any."""
        if self.is_whole:
            return np.asarray(x.dot(w))
        inputs: Any = x.T[:, :, None] if x.ndim == 2 else x
        return cast(Array, self.learner.net(cast(Any, w), inputs))

    def goes_on(self) -> bool:
        return not (self.last_round.all() or len(self.history) > self.rule.rounds)

    def visit(self, part: slice) -> None:
        w, margin = self.w, self.margin
        ones, added = np.empty_like(w[:1]), np.empty_like(w)  # So that no row needs a new array.
        rows = zip(
            self.signed[part],
            self.changes[part],
            self.tests[part],
            self.nets[part],
            self.is_wrong[part],
        )
        for x, change, test, nets, is_wrong in rows:
            if self.is_whole:
                x.dot(w, out=nets)
            else:
                nets[:] = self._nets(w, x)
            ones[0] = test(nets, margin, is_wrong)
            w += change.dot(ones, out=added)

    def _slack(self, rows: Array, w: Array) -> float:
        """The most that rounding can have moved a net; 0 if floats hold every number exactly."""
        reach = float(abs(rows).sum(axis=1).max())
        size = reach * self._largest(w) + float(self.margin)
        if not self.is_whole or (size < 2**53 and not self.drift):
            return 0.0
        return reach * self.drift + size * (len(w) + 8) * _EPSILON

    def _largest(self, w: Array) -> float:
        """The most that any weight can be in a round that has these."""
        return float(abs(w).max()) + self.most_change

    def _errors(self, data: Dataset, rows: Array, w: Array) -> tuple[Array, Array]:
        """For each seed, how many rows are wrong, and whether that is too close to call."""
        nets, slack = self._nets(w, rows), self._slack(rows, w)
        labels = np.array(self.trainer.model.targets)[list(data.targets), 0]
        tie_is_wrong = (labels != self.learner.tie)[:, None]
        errors = ((nets < 0) | ((nets == 0) & tie_is_wrong)).sum(axis=0)
        return errors, (abs(nets).min(axis=0) <= slack) & (slack > 0)

    def end_round(self) -> None:
        is_running, rounds = self.last_round == 0, len(self.history)
        updates = self.is_wrong.view(np.uint8).sum(axis=0, dtype=np.uint16)
        if self._slack(self.signed, self.w):  # Each update rounds a sum, and a change.
            self.drift += (int(updates.max()) + 1) * self._largest(self.w) * _EPSILON
            is_close = abs(self.nets - self.margin).min(axis=0) <= self._slack(self.signed, self.w)
            self.is_unsure |= is_running & is_close
        self.history.append(self.w.copy())
        self.totals.append(self.totals[-1] + updates)
        is_done = updates == 0
        if self.rule.stop == "correct":
            errors, is_near = self._errors(self.trainer.data, self._in_order, self.w)
            is_done = errors == 0
            self.is_unsure |= is_running & is_near
        self.is_trained |= is_running & is_done
        self.last_round[is_running & (is_done | self.is_unsure)] = rounds
        is_due = rounds & (rounds - 1) == 0 or not self.goes_on()  # After 1, 2, 4, 8, ... rounds.
        if is_due and (self.rule.repeat == "stop" or self.rule.decay < 1):
            self._find_repeats()

    def _find_repeats(self) -> None:
        """End each run at the first round whose weights it has had before."""
        history = np.array(self.history, dtype=float)  # By round, weight and seed.
        mixture = np.sqrt(np.arange(2, 2 + history.shape[1]) + 0.137)
        keys = np.einsum("rws,w->sr", history, mixture)
        slack = (2 * self.drift + 16 * _EPSILON * abs(history).max()) * mixture.sum()
        is_near = np.diff(np.sort(keys, axis=1), axis=1) <= slack
        for seed in np.flatnonzero(is_near.any(axis=1) & ~self.is_settled):
            end = self.last_round[seed] or len(history)
            states = history[: end + 1 - self.is_trained[seed], :, seed]
            repeat = self._first_repeat(states, keys[seed, : len(states)], slack)
            if repeat is not None:
                self.last_round[seed], self.is_trained[seed] = repeat, False
                # Rounded weights may only seem to repeat; and a rate that decays would be cut.
                self.is_unsure[seed] |= self.drift > 0 or self.rule.decay < 1
        self.is_settled = self.last_round > 0

    def _first_repeat(self, states: Array, keys: Array, slack: float) -> int | None:
        """The first state that may be the same as an earlier one. Their keys are then near."""
        order = keys.argsort()
        near = np.flatnonzero(np.diff(keys[order]) <= slack)
        suspects = np.array(sorted({*order[near], *order[near + 1]}))
        for place, index in enumerate(suspects.tolist()):
            if (abs(states[suspects[:place]] - states[index]) <= 2 * self.drift).all(axis=1).any():
                return int(index)
        return None

    def trials(self, seeds: range) -> list[Trial]:
        """Those of this group's seeds that are settled."""
        data = self.trainer.data
        rounds = np.where(self.last_round > 0, self.last_round, len(self.history) - 1).tolist()
        w = np.array([self.history[last][:, seed] for seed, last in enumerate(rounds)]).T
        errors, is_close = self._errors(data, self._in_order, w)
        is_unsure, test_errors = self.is_unsure | is_close, None
        if data.test:
            test_errors, is_close = self._errors(data.test, self._signed_rows(data.test), w)
            test_errors = test_errors / len(data.test)
            is_unsure |= is_close
        return [
            Trial(
                seed=seeds[place],
                trained=bool(errors[place] == 0),
                rounds=rounds[place],
                updates=int(self.totals[rounds[place]][place]),
                threshold=-float(self.starts[place][0]),
                error=int(errors[place]) / max(len(data), 1),
                test_error=None if test_errors is None else float(test_errors[place]),
            )
            for place in np.flatnonzero(~is_unsure).tolist()
        ]
