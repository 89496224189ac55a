"""A step, made from the trace that its trainer gives when it visits the row again."""

from collections.abc import Iterator, Sequence

from perceptron.core.arithmetic import rows_of
from perceptron.core.step import Step, Update
from perceptron.core.trainer import Trainer
from perceptron.learners.layer import LayerTrace, Trace, winner
from perceptron.learners.perceptron import Vector
from perceptron.learners.updating import Memory


def replay(
    trainer: Trainer, memory: Memory, rows: Sequence[int], first: int, end: tuple[int, Memory]
) -> Iterator[Step]:
    """The steps from number `first` on, in one round. `end` has a later step and its memory."""
    data, model = trainer.data, trainer.model
    true_rows, after = rows_of(data, trainer.rule.numbers), trainer.weights(memory)
    for number, (row, (trace, new)) in enumerate(zip(rows, trainer.traces(memory, rows)), first):
        new, before, update = end[1] if number == end[0] else new, after, None
        ends_batch = new.rows == 0
        if ends_batch and (trainer.rule.in_batches or trace[-1].changes):
            after, update = trainer.weights(new), _update(trainer, memory, trace)
        targets, last = model.targets[data.targets[row]], trace[-1]
        yield Step(
            number=number,
            round=(number - 1) // len(data) + 1,
            row=row,
            x=tuple(true_rows[row]),
            targets=list(targets),
            trace=_in_true_numbers(trainer, trace, true_rows[row]),
            errors=_errors(trainer, last, targets),
            loss=trainer.loss(trace, row),
            rate=trainer.rate,
            before=before,
            after=after,
            update=update,
            classes=(data.targets[row], winner(last.nets)) if model.per_class else None,
        )
        memory = new


def _errors(trainer: Trainer, last: LayerTrace, targets: Vector) -> Vector:
    if last.deltas and not trainer.rule.method.has_loss:
        return last.deltas
    return [t - o for t, o in zip(targets, last.outputs)]


def _update(trainer: Trainer, memory: Memory, trace: Trace) -> Update:
    """The parts of the change that follows a row, given the memory before that row."""
    updater, true = trainer.updater, trainer.numbers.true
    extras = [(share, true(each)) for share, each in updater.extras(memory, trainer.numbers.rate)]
    if not trainer.rule.in_batches:
        return Update((), 1, extras)
    changes = trainer.model.shape.changes(trace)
    batch = updater.gathered(
        memory, updater.moved(memory.weights, changes) if changes else memory.weights
    )
    return Update(true(batch.waiting), batch.rows if updater.takes_mean else 1, extras)


def _in_true_numbers(trainer: Trainer, trace: Trace, x: Vector) -> Trace:
    """The trace without the scaling of exact numbers, and with no change to a fixed bias."""
    numbers = trainer.numbers
    trace[0].inputs = list(x)
    for layer in trace:
        layer.nets = [numbers.true_net(net) for net in layer.nets]
        layer.changes = [list(numbers.true(unit)) for unit in layer.changes]
        if not trainer.rule.learn:
            layer.changes = [[0, *unit[1:]] for unit in layer.changes]
    return trace
