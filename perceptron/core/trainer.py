"""A model, its rows and its rate, brought together in one kind of number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron.core.arithmetic import Arithmetic, arithmetic, number, rows_of
from perceptron.core.dataset import Dataset
from perceptron.core.model import Model
from perceptron.core.rule import Rule
from perceptron.core.step import Weights
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices
from perceptron.learners.layer import Trace
from perceptron.learners.loop import learn
from perceptron.learners.perceptron import Number, Vector
from perceptron.learners.updating import Memory, Updater


class Visits(NamedTuple):
    """The result of visiting some rows in turn."""

    memory: Memory
    updated: Sequence[int]  # Which of the visits called for an update, counting from 0.
    losses: Sequence[float] = ()  # They add up to the visits' loss, if the method has one.


def updater_for(model: Model) -> Updater:
    """How a model's rule has the changes added to its weights."""
    rule, rows = model.rule, max(len(model.data), 1)
    is_weight: Vector = [1] * model.size
    for unit in model.shape.units(range(model.size)):
        is_weight[unit[0]] = 0
    batch = rule.batch if isinstance(rule.batch, int) else rows
    return Updater(
        is_weight,
        learns_biases=rule.learn,
        batch=batch if rule.in_batches else 1,
        takes_mean=rule.in_batches and rule.batch != "yes",
        momentum=number(rule, rule.momentum),
        penalty=number(rule, rule.penalty),
    )


class Trainer:
    """Training and replaying both go through here, so they cannot disagree.

    This is the plain one. The speed-ups are made from it, and each replaces a method or two.
    """

    visit_work, score_work = 6_000, 12_000  # The multiplications that take a few milliseconds.
    sweeps = False  # Whether it has a `sweep` of its own.

    def __init__(self, data: Dataset, rule: Rule, numbers: Arithmetic, rate: Number) -> None:
        self.data, self.rule, self.numbers, self.rate = data, rule, numbers, rate
        self.model = Model(rule, data, numbers.margin)
        self.updater = updater_for(self.model)

    def start(self, weights: Sequence[Number]) -> Memory:
        """The memory that starts from some true weights."""
        return self.updater.start(self.numbers.working(weights))

    def weights(self, memory: Memory) -> Weights:
        """The true weights in a memory."""
        return self.numbers.true(memory.weights)

    def examples(self, rows: Sequence[int]) -> list[tuple[Vector, Vector]]:
        """Some rows in working numbers, each with its targets."""
        x, targets, places = (
            rows_of(self.data, self.numbers.kind),
            self.model.targets,
            self.data.targets,
        )
        return [(x[row], targets[places[row]]) for row in rows]

    def stretches(self, visits: int) -> list[slice]:
        """A round, cut into pieces that each take a few milliseconds."""
        return list(slices(visits, self.model.size, self.visit_work))

    def traces(self, memory: Memory, rows: Sequence[int]) -> Iterator[tuple[Trace, Memory]]:
        """Learn from some rows in turn, and give each one's trace and the memory after it."""
        model, examples = self.model, self.examples(rows)
        return learn(model.learner, model.shape, self.updater, memory, examples, self.numbers.rate)

    def visit(self, memory: Memory, rows: Sequence[int]) -> Visits:
        """Learn from some rows in turn, and note only what a run's record needs."""
        return self.summed_up(memory, rows, self.traces(memory, rows))

    def sweep(self, memory: Memory, rows: Sequence[int]) -> Visits:
        """The same for a whole stretch. A speed-up may take its rows together, and round otherwise.

        So a replay, which goes row by row, starts afresh from the memory before each stretch.
        """
        return self.visit(memory, rows)

    def summed_up(
        self, memory: Memory, rows: Sequence[int], traces: Iterator[tuple[Trace, Memory]]
    ) -> Visits:
        """What the loop did with some rows."""
        updated, losses, has_loss = [], [], self.rule.method.has_loss
        for place, (trace, after) in enumerate(traces):
            memory = after
            if len(trace[-1].changes) > 0:
                updated.append(place)
            if has_loss:
                losses.append(self.loss(trace, rows[place]) or 0.0)
        return Visits(memory, updated, losses)

    def loss(self, trace: Trace, row: int) -> float | None:
        """The loss in a row's trace."""
        targets = self.model.targets[self.data.targets[row]]
        return self.model.learner.loss(trace[-1].nets, trace[-1].outputs, targets)

    def batch_ends(self, places: Sequence[int], visited: int = 0) -> Sequence[int]:
        """After how many of a round's visits the batches end that hold these places.

        The places are in order, and count from 0 after so many rows have been `visited`.
        """
        batch = self.updater.batch  # A row by itself is a batch of one.

        def end(place: int) -> int:
            return ((visited + place) // batch + 1) * batch

        if places and places[-1] - places[0] == len(places) - 1:  # There is no gap.
            return range(end(places[0]), end(places[-1]) + 1, batch)
        if batch == 1:
            return [visited + place + 1 for place in places]
        return sorted({end(place) for place in places})

    def end_round(self, memory: Memory) -> Memory:
        """The memory once the last batch's changes are made."""
        return self.updater.after_batch(memory, self.numbers.rate)

    def wrong_among(self, w: Vector, rows: Sequence[int]) -> list[int]:
        """Those of these rows that some working weights give the wrong class."""
        model = self.model
        layers, learner = model.shape.layers(w), model.learner
        wrong = []
        for row, (x, targets) in zip(rows, self.examples(rows)):
            nets = (
                learner.forward(layers, x)[-1].nets if model.hidden else learner.nets(layers[0], x)
            )
            if model.answer(nets) != targets:
                wrong.append(row)
        return wrong

    def squared_error(self, w: Vector, rows: Sequence[int]) -> float:
        """The sum of (t − o)² over some rows and all their outputs."""
        layers, total = self.model.shape.layers(w), 0.0
        for x, targets in self.examples(rows):
            outputs = self.model.learner.forward(layers, x)[-1].outputs
            total += sum((t - o) * (t - o) for t, o in zip(targets, outputs))
        return total

    def score(self, w: Vector) -> Job[float]:
        """How many rows are wrong; or with numbers as targets, the mean squared error."""
        rows, has_classes = range(len(self.data)), bool(self.data.classes)
        if has_classes and len(rows) * self.model.size < 1_000:
            return len(self.wrong_among(w, rows))
        total: float = 0
        for some in slices(len(rows), self.model.size, self.score_work):
            if some.start:
                yield Progress(N_("Training"))
            if has_classes:
                total += len(self.wrong_among(w, rows[some]))
            else:
                total += self.squared_error(w, rows[some]) / (len(rows) * self.model.outputs)
        return total


def trainer_for(data: Dataset, rule: Rule, weights: Sequence[Number], rate: Number) -> Trainer:
    """The quickest trainer that can go on from these true weights at this rate."""
    return data.speedups.trainer(Trainer(data, rule, arithmetic(data, rule, weights, rate), rate))


def score_on(data: Dataset, rule: Rule, weights: Sequence[Number]) -> Job[float]:
    """The score of some true weights on a dataset."""
    trainer = trainer_for(data, rule, weights, number(rule, rule.rate))
    return trainer.score(trainer.numbers.working(weights))
