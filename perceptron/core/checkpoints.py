"""A round in stretches, each with the memory before and after it. A replay starts from one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron.core.trainer import Trainer
from perceptron.learners.updating import Memory


class Checkpoint(NamedTuple):
    """A stretch of a round."""

    places: slice
    before: Memory
    after: Memory
    updated: list[int]  # As places in the round.


def checkpoints_of(trainer: Trainer, memory: Memory, order: Sequence[int]) -> Iterator[Checkpoint]:
    """Go through a round's rows again, just as training did."""
    for some in trainer.stretches(len(order)):
        after, updated, _losses = trainer.sweep(memory, order[some])
        if some.stop == len(order):
            after = trainer.end_round(after)
        yield Checkpoint(some, memory, after, [some.start + each for each in updated])
        memory = after


def changes_in(
    stretch: Checkpoint, trainer: Trainer, order: Sequence[int]
) -> Iterator[tuple[int, Memory]]:
    """After how many of the round's visits the weights were changed, each with the memory then."""
    memory, start, stop = stretch.before, stretch.places.start, stretch.places.stop
    if trainer.rule.in_batches:
        batch = trainer.updater.batch
        for end in range((start // batch + 1) * batch, stop, batch):
            memory = trainer.visit(memory, order[max(start, end - batch) : end]).memory
            yield end, memory
        if stretch.after.rows == 0:
            yield stop, stretch.after
    elif stretch.updated:
        *places, last = stretch.updated
        traces = trainer.traces(memory, [order[place] for place in places])
        for place, (_trace, memory) in zip(places, traces):
            yield place + 1, memory
        yield last + 1, stretch.after
