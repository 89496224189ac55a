"""The record of a finished training: the memory between rounds. A step is replayed from there.

Step 0 is the start. Step k is the k-th visit to a row, counting on through the rounds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from perceptron.core.arithmetic import number
from perceptron.core.cached import Cached
from perceptron.core.checkpoints import Checkpoint, changes_in, checkpoints_of
from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.core.orders import row_order
from perceptron.core.replay import replay
from perceptron.core.rule import Rule
from perceptron.core.step import Step, Weights
from perceptron.core.trainer import Trainer
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, finish
from perceptron.learners.perceptron import Number, Vector
from perceptron.learners.updating import Memory

Outcome = Literal["trained", "stalled", "cycle", "limit", "tolerance", "diverged"]

_RECENT_STEPS, _RECENT_WEIGHTS = 64, 100_000  # The most that are remembered, in all.


class Round(NamedTuple):
    """One pass through the rows."""

    trainer: Trainer
    before: Memory
    after: Memory
    visits: int  # Only a run's last round can stop short.
    updates: int  # A batch is one, however many of its rows called for it.
    errors: int | None  # Rows still wrong at its end. Gradient methods count them when asked.
    loss: float
    drawn: Sequence[int] | None  # Its rows, if they were drawn from the mistakes.

    @property
    def rate(self) -> Number:
        """The learning rate in this round."""
        return self.trainer.rate

    @property
    def weights(self) -> Weights:
        """The weights at its end."""
        return self.trainer.weights(self.after)


def whole_losses(history: Sequence[Round], rows: int) -> list[float]:
    """The losses of the rounds that were not cut short."""
    return [each.loss for each in history if each.visits == rows]


class Kept(NamedTuple):
    """Some weights from a run, their `Trainer.score`, and the step that had them, if any did."""

    weights: Weights = ()
    score: float = 0
    step: int | None = 0
    test_score: float | None = None


@dataclass(frozen=True, eq=False)
class Run(Cached):
    """What happened in one training."""

    model: Model = field(repr=False)
    start: Weights = field(repr=False)
    start_score: float = field(repr=False)
    history: tuple[Round, ...] = field(repr=False)
    mistakes: tuple[int, ...] = field(repr=False)  # How often each row called for an update.
    outcome: Outcome
    kept: Kept = field(default=Kept(), repr=False)
    last_score: float = field(default=0, repr=False)  # Of the last weights, kept or not.

    @property
    def rule(self) -> Rule:
        """The method and settings that it followed."""
        return self.model.rule

    @property
    def data(self) -> Dataset:
        """The rows that it was trained on."""
        return self.model.data

    @property
    def end(self) -> Weights:
        """The weights that it kept, with their biases."""
        return self.kept.weights

    @property
    def weights(self) -> Weights | None:
        """A single unit's weights. For several, see `units`."""
        return self.end[1:] if self.model.is_one_unit else None

    @property
    def bias(self) -> Number | None:
        """A single unit's bias."""
        return self.end[0] if self.model.is_one_unit else None

    @property
    def threshold(self) -> Number | None:
        """A single unit's threshold, which is minus its bias."""
        return -self.end[0] if self.model.is_one_unit else None

    @property
    def units(self) -> list[Vector]:
        """Each unit's weights and then its bias, layer by layer."""
        return self.as_units(self.end)

    @property
    def unscaled(self) -> Weights | None:
        """If the inputs were scaled, the kept weights for the inputs in their original units."""
        if not self.data.features.means:
            return None
        first = self.model.shape.layers(list(self.end))[0]
        changed = [each for unit in first for each in self.data.features.unscaled(unit)]
        return (*changed, *self.end[len(changed) :])

    @property
    def rounds(self) -> int:
        """How many rounds it took."""
        return len(self.history)

    @property
    def updates(self) -> list[int]:
        """How many updates each round made."""
        return [each.updates for each in self.history]

    @property
    def loss(self) -> list[float] | None:
        """Each round's loss, summed over the rows as they were met, if the method has one."""
        return [each.loss for each in self.history] if self.rule.method.has_loss else None

    @property
    def whole_losses(self) -> list[float]:
        """Those losses, less that of a last round that was cut short, as it had fewer rows."""
        return whole_losses(self.history, len(self.data)) if self.rule.method.has_loss else []

    @property
    def reached_update_limit(self) -> bool:
        """Whether it made all the updates that it was allowed."""
        return sum(self.updates) == self.rule.updates

    @property
    def is_one_step(self) -> bool:
        """Whether it was set to a round or less, as an exercise is. To stop then is no failure."""
        return self.rounds == 1 and self.outcome == "limit" and self.rule.applies("rounds")

    @property
    def errors(self) -> int | None:
        """How many rows the kept weights get wrong, if the targets are classes."""
        return int(self.kept.score) if self.data.classes else None

    @property
    def is_trained(self) -> bool:
        """Whether it succeeded: the kept weights get every row right, and it did not diverge."""
        return self.errors == 0 and self.outcome != "diverged"

    @property
    def keeps_other_weights(self) -> bool:
        """Whether the kept weights differ from the last ones, as the pocket or the average may."""
        return self.rule.keep != "last" and self.end != self.weights_at(self.last_step)

    @property
    def mse(self) -> float | None:
        """The kept weights' mean squared error, if the targets are numbers."""
        return None if self.data.classes else self.kept.score

    @property
    def last_step(self) -> int:
        """The number of the final step."""
        if not self.history:
            return 0
        return (self.rounds - 1) * len(self.data) + self.history[-1].visits

    def as_units(self, w: Sequence[Number]) -> list[Vector]:
        """Any weights in the form that `units` has, which is also how they are typed."""
        return [[*weights, bias] for bias, *weights in self.model.shape.units(w)]

    def row_for(self, inputs: Sequence[Number]) -> Vector:
        """The row `x` that the learner would see for some inputs."""
        features = self.data.features
        return [number(self.rule, x) for x in (1, *features.scaled(features.extended(inputs)))]

    def round_of(self, step: int) -> int:
        """The round that a step belongs to, from 1; the start is round 0."""
        return (step - 1) // len(self.data) + 1 if step else 0

    def ends_round(self, step: int) -> bool:
        """Whether a step is the last of its round."""
        return step in (0, self.last_step) or step % len(self.data) == 0

    def rounds_ended(self, step: int) -> int:
        """How many rounds are over after a step."""
        return self.round_of(step) if self.ends_round(step) else self.round_of(step) - 1

    def score_after(self, round_number: int) -> Job[float]:
        """The score at the end of a round."""
        if round_number == 0:
            return self.start_score
        record = self.history[round_number - 1]
        if record.errors is not None:
            return record.errors
        return (yield from record.trainer.score(record.after.weights))

    def memory_at(self, step: int) -> tuple[Trainer, Memory]:
        """The trainer and its memory after a step."""
        if step == 0:
            return self.history[0].trainer, self.history[0].before
        index = self.round_of(step) - 1
        record = self.history[index]
        if self.ends_round(step):
            return record.trainer, record.after
        return record.trainer, self._memory_after(index, step - index * len(self.data))

    def weights_at(self, step: int) -> Weights:
        """The biases and weights after a step."""
        if step == 0:
            return self.start
        trainer, memory = self.memory_at(step)
        return trainer.weights(memory)

    def shows_kept(self, step: int) -> bool:
        """Whether a picture of this step is of the kept weights, in place of the step's own."""
        return step == self.last_step and self.keeps_other_weights

    def weights_shown(self, step: int) -> Weights:
        """The weights that a picture of a step is of."""
        return self.end if self.shows_kept(step) else self.weights_at(step)

    def steps(self, first: int = 1, last: int | None = None) -> Iterator[Step]:
        """The steps from `first` to `last`, both included. The start, step 0, is not one."""
        first = max(first, 1)
        last = self.last_step if last is None else min(last, self.last_step)
        while first <= last:
            index, place = divmod(first - 1, len(self.data))
            record = self.history[index]
            stop, after = record.visits, record.after
            if record.trainer.sweeps:
                stretch = self._checkpoint_at(index, place)
                stop, after = stretch.places.stop, stretch.after
            rows = self.order_of(index)[place : min(stop, place + last - first + 1)]
            end = first - place - 1 + stop, after
            yield from replay(record.trainer, self._memory_after(index, place), rows, first, end)
            first += len(rows)

    def update_steps(self, index: int) -> list[int]:
        """The numbers of the steps in `history[index]` that made an update."""
        record = self.history[index]
        if not record.updates:
            return []
        places = [place for each in finish(self.checkpoints(index)) for place in each.updated]
        ends = record.trainer.batch_ends(places)
        return [index * len(self.data) + min(end, record.visits) for end in ends]

    def changes(self) -> Iterator[tuple[int, Trainer, Memory]]:
        """Each step that made an update or ended a batch, with the memory after it."""
        for index, record in enumerate(self.history):
            trainer, order = record.trainer, self.order_of(index)
            for stretch in checkpoints_of(trainer, record.before, order):
                for visits, memory in changes_in(stretch, trainer, order):
                    yield index * len(self.data) + visits, trainer, memory

    def moved(self, step: int, by: str, direction: int) -> int:
        """The step that is one "row", "update" or "round" forward (+1) or back (-1)."""
        rows = max(len(self.data), 1)
        if by == "row":
            return min(max(step + direction, 0), self.last_step)
        if by == "round":
            index = step // rows + 1 if direction > 0 else self.round_of(step) - 1
            return min(max(index * rows, 0), self.last_step)
        here = min(step // rows, self.rounds - 1)
        if direction > 0:
            later = (n for i in range(max(here, 0), self.rounds) for n in self.update_steps(i))
            return next((n for n in later if n > step), self.last_step)
        earlier = (n for i in range(here, -1, -1) for n in reversed(self.update_steps(i)))
        return next((n for n in earlier if n < step), 0)

    def order_of(self, index: int) -> Sequence[int]:
        """The rows that `history[index]` visited, in turn."""
        record = self.history[index]
        if record.drawn is not None:
            return record.drawn
        order = row_order(self.data, self.rule, index + 1)
        return order if record.visits == len(order) else order[: record.visits]

    def _checkpoint_at(self, index: int, place: int) -> Checkpoint:
        return next(each for each in finish(self.checkpoints(index)) if place < each.places.stop)

    def _memory_after(self, index: int, visits: int) -> Memory:
        """It is replayed from a checkpoint, or from a nearer step that was looked at lately."""
        record = self.history[index]
        if visits == 0:
            return record.before
        nearest = self._checkpoint_at(index, visits)
        start, memory = nearest.places.start, nearest.before
        recent: dict[tuple[int, int], Memory] = self.cache.setdefault("memories", {})
        nearer = [n for i, n in recent if i == index and start < n <= visits]
        if nearer:
            start, memory = max(nearer), recent[index, max(nearer)]
        if start < visits:
            memory = record.trainer.visit(memory, self.order_of(index)[start:visits]).memory
        recent[index, visits] = memory
        if len(recent) > min(_RECENT_STEPS, 2 + _RECENT_WEIGHTS // self.model.size):
            del recent[next(iter(recent))]
        return memory

    def checkpoints(self, index: int) -> Job[list[Checkpoint]]:
        """Replay a round once, so that each of its steps is then quick to reach."""
        known: dict[int, list[Checkpoint]] = self.cache.setdefault("checkpoints", {})
        if index not in known:
            record, order, found = self.history[index], self.order_of(index), []
            for each in checkpoints_of(record.trainer, record.before, order):
                found.append(each)
                yield Progress(N_("Going through the run"), each.places.stop, len(order))
            if len(known) > 2:
                known.clear()
            known[index] = found
        return known[index]
