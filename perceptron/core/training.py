"""Around the loop: repeat rounds, record each one, and decide when to stop."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import add
from random import Random

from perceptron.core.arithmetic import number
from perceptron.core.dataset import Dataset
from perceptron.core.kept import keep_weights
from perceptron.core.limits import check, is_out_of_bounds
from perceptron.core.model import Model
from perceptron.core.orders import draw_mistakes, row_order
from perceptron.core.rule import Rule
from perceptron.core.run import Outcome, Round, Run, whole_losses
from perceptron.core.start import starting_weights
from perceptron.core.trainer import Visits, trainer_for
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress
from perceptron.learners.perceptron import Number
from perceptron.learners.updating import Memory

MOST_CUTS = 150  # An exact rate never reaches 0, so it is spent after this many cuts.


def train_on(data: Dataset, rule: Rule, after: Run | None = None) -> Job[Run]:
    """Repeat rounds until the learner is trained, or it is clear that it will not be.

    It can go on `after` an earlier run of the same model, with that one's weights and momentum.
    """
    model = Model(rule, data)
    check(model)
    start = after.end if after else starting_weights(model)
    if data.speedups.wanted_by(max(len(data), len(data.test or ())), data.inputs, model.size):
        yield from data.speedups.load()
    training = _Training(model, start)
    if after and after.history and after.rule.momentum and after.rule.keep == "last":
        training.memory = after.history[-1].after
    start_score = yield from training.score()
    outcome = (yield from training.all_rounds()) if len(data) else "stalled"
    history, mistakes = tuple(training.history), training.updates_by_row()
    return (yield from keep_weights(Run(model, start, start_score, history, mistakes, outcome)))


class _Training:
    """A run in the making."""

    def __init__(self, model: Model, start: Sequence[Number]) -> None:
        self.data, self.rule, self.method = model.data, model.rule, model.rule.method
        self.model = model
        self.start_at(start, number(self.rule, self.rule.rate))
        self.history: list[Round] = []
        self.mistakes = [0] * len(self.data)
        self.updates_left = self.rule.updates or math.inf
        self.cuts = 0
        self.updates_every_row = self.method.has_loss and self.rule.order != "random-mistake"

    def start_at(self, weights: Sequence[Number], rate: Number) -> None:
        self.trainer = trainer_for(self.data, self.rule, weights, rate)
        self.memory = self.trainer.start(weights)
        self.seen = {tuple(self.memory.weights)}  # The weights between rounds at this rate.

    def score(self) -> Job[float]:
        return self.trainer.score(self.memory.weights)

    def updates_by_row(self) -> tuple[int, ...]:
        """How often each row called for an update."""
        if not (self.updates_every_row and self.history):
            return tuple(self.mistakes)
        rounds, last = len(self.history), self.history[-1]
        counts = [rounds] * len(self.data)
        for row in row_order(self.data, self.rule, rounds)[last.visits :]:
            counts[row] -= 1
        return tuple(counts)

    def all_rounds(self) -> Job[Outcome]:
        rule, rows = self.rule, len(self.data)
        outcome: Outcome = "limit"
        for _round in range(rule.rounds):
            record = yield from self.one_round()
            self.history.append(record)
            if self.has_diverged(record.after):
                return "diverged"
            if rule.tolerance and record.loss < rule.tolerance and record.visits == rows:
                outcome = "tolerance"
                break
            if self.method.corrects_mistakes:
                if _is_trained(rule, record):
                    return "trained"
                if repeated := self.after_repeat(record):
                    outcome = repeated
                    if repeated == "stalled" or rule.repeat == "stop":
                        break
            if self.updates_left == 0:
                break
            if record.drawn is not None and record.visits < rows:  # No mistake was left.
                return "trained"
        if self.method.has_loss and self.loss_has_run_away():
            return "diverged"
        is_judged_at_the_end = self.data.classes and not self.method.corrects_mistakes
        return "trained" if is_judged_at_the_end and (yield from self.score()) == 0 else outcome

    def one_round(self) -> Job[Round]:
        trainer, before, drawn = self.trainer, self.memory, None
        if self.rule.order == "random-mistake":
            source = Random(f"mistakes {self.rule.seed} {len(self.history)}")
            most = int(min(len(self.data), self.updates_left))
            order = drawn = yield from draw_mistakes(trainer, before, source, most)
        else:
            order = row_order(self.data, self.rule, len(self.history) + 1)

        visited, loss, end = 0, 0.0, len(order)
        updates, counted = 0, 0  # So many batches have an update, and the last of them ends here.
        for some in trainer.stretches(len(order)):
            rows = order[some]
            visits = trainer.sweep(self.memory, rows)
            ends = self.new_batch_ends(visits, visited, counted)
            allowed = self.updates_left - updates
            if 0 < allowed <= len(ends):  # The round ends with the last update that is allowed.
                end = min(end, ends[int(allowed) - 1])
            if self.has_diverged(visits.memory):
                end = min(end, visited + self.visits_to_diverge(rows))
            if end < some.stop:
                rows = rows[: end - visited]
                visits = trainer.sweep(self.memory, rows)
                ends = self.new_batch_ends(visits, visited, counted)
            self.memory = visits.memory
            if not self.updates_every_row:
                for place in visits.updated:
                    self.mistakes[rows[place]] += 1
            updates, counted = updates + len(ends), ends[-1] if ends else counted
            visited += len(rows)
            loss = reduce(add, visits.losses, loss)  # In order, however the round is cut up.
            work = len(rows) * (trainer.model.size + 8)
            yield Progress(N_("Training"), len(self.history), self.rule.rounds, work)
            if visited == end:
                break
        self.memory = trainer.end_round(self.memory)
        self.updates_left -= updates
        errors = None if self.method.has_loss else int((yield from self.score()))
        drawn = drawn and drawn[:visited]
        return Round(trainer, before, self.memory, visited, updates, errors, loss, drawn)

    def new_batch_ends(self, visits: Visits, visited: int, counted: int) -> Sequence[int]:
        """Where the batches end that these visits updated, less one that is `counted` already."""
        ends = self.trainer.batch_ends(visits.updated, visited)
        return ends[1:] if ends and ends[0] == counted else ends

    def visits_to_diverge(self, rows: Sequence[int]) -> int:
        """How many of these rows it takes."""
        for count, (_trace, memory) in enumerate(self.trainer.traces(self.memory, rows), 1):
            if self.has_diverged(memory):
                return count
        return len(rows)

    def has_diverged(self, memory: Memory) -> bool:
        """Whether gradient descent must stop, before its numbers overflow."""
        return self.method.has_loss and is_out_of_bounds(self.model, memory.weights)

    def loss_has_run_away(self) -> bool:
        """Whether the loss is climbing past ten times its first, or is past a million times."""
        losses = whole_losses(self.history, len(self.data))
        if not losses:
            return False
        usual = max(losses[0], self.model.loss_scale)  # A nearly perfect start is no yardstick.
        is_climbing = len(losses) >= 3 and losses[-3] < losses[-2] < losses[-1] == max(losses)
        return losses[-1] > usual * (10 if is_climbing else 1e6)

    def after_repeat(self, record: Round) -> Outcome | None:
        """If the weights have been here before, cut the rate, or else say how the run ends."""
        rule, weights = self.rule, tuple(self.memory.weights)
        if weights not in self.seen or record.visits < len(self.data):
            self.seen.add(weights)
            return None
        if rule.decay == 1:  # After a new shuffle, the same weights may lead elsewhere.
            return None if rule.order in ("shuffled", "random-mistake") else "cycle"
        rate = record.rate * number(rule, rule.decay)
        if rate == 0 or (rule.numbers == "exact" and self.cuts == MOST_CUTS):
            return "stalled"
        self.start_at(record.weights, rate)
        self.cuts += 1
        return None


def _is_trained(rule: Rule, record: Round) -> bool:
    if rule.stop == "correct":
        return record.errors == 0
    if rule.order == "random-mistake" and not rule.margin:  # Only mistakes are visited.
        return record.errors == 0
    return record.updates == 0
