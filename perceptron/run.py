"""The record of a finished training. It stores the updates; every step follows from them.

Step 0 is the start. Step k is the k-th visit to a row, counting on through the rounds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron.arithmetic import Arithmetic
from perceptron.chance import shuffled
from perceptron.dataset import Array, Dataset
from perceptron.numerals import Number
from perceptron.rule import Rule, Vector, net_input
from perceptron.settings import Settings

_shuffled = lru_cache(maxsize=2)(shuffled)


def row_order(settings: Settings, round_index: int, rows: int) -> Sequence[int]:
    """The rows of one round, in the order that it visits them."""
    if settings.rule.order == "given":
        return range(rows)
    return _shuffled(settings.seed, round_index + 1, rows)


def packed(rows: Sequence[int]) -> bytes:
    """A set of rows at one bit each."""
    bits = bytearray(max(rows, default=0) // 8 + 1)
    for row in rows:
        bits[row >> 3] |= 1 << (row & 7)
    return bytes(bits)


class Round(NamedTuple):
    """One pass through the rows. `before` and `after` are in the working numbers."""

    numbers: Arithmetic
    before: Vector
    after: Vector
    mistakes: bytes
    updates: int
    errors: int  # Rows still wrong at its end.

    @property
    def rate(self) -> Number:
        """The learning rate in this round."""
        return self.numbers.true_rate

    @property
    def weights(self) -> tuple[Number, ...]:
        """The bias and the weights at its end."""
        return self.numbers.true(self.after)


class Step(NamedTuple):
    """One line of the homework table. Vectors start with the constant input or the bias."""

    number: int
    round: int  # From 1.
    row: int  # From 0.
    x: Vector
    positive: bool
    net: Number
    fires: bool | None
    error: int
    rate: Number
    before: Vector
    after: Vector


@dataclass(frozen=True, eq=False)
class Run:
    """What happened in one training."""

    data: Dataset = field(repr=False)
    settings: Settings = field(repr=False)
    start: tuple[Number, ...] = field(repr=False)
    start_errors: int = field(repr=False)
    history: tuple[Round, ...] = field(repr=False)
    outcome: str  # trained, stalled, cycle or limit

    @property
    def rule(self) -> Rule:
        """The conventions that it followed."""
        return self.settings.rule

    @property
    def end(self) -> tuple[Number, ...]:
        """The final bias, followed by the final weights."""
        return self.history[-1].weights if self.history else self.start

    @property
    def weights(self) -> tuple[Number, ...]:
        """The final weights."""
        return self.end[1:]

    @property
    def bias(self) -> Number:
        """The final bias."""
        return self.end[0]

    @property
    def rounds(self) -> int:
        """How many rounds it took."""
        return len(self.history)

    @property
    def updates(self) -> list[int]:
        """How many updates each round made."""
        return [each.updates for each in self.history]

    @property
    def errors(self) -> int:
        """How many rows are wrong at the end."""
        return self.history[-1].errors if self.history else 0

    @property
    def last_step(self) -> int:
        """The number of the final step."""
        return self.rounds * len(self.data)

    def round_of(self, step: int) -> int:
        """The round that a step belongs to, from 1; the start is round 0."""
        return -(-step // len(self.data)) if step else 0

    def updates_in(self, index: int) -> tuple[Array, Array]:
        """The step numbers, and the rows, of the updates in `history[index]`."""
        rows = len(self.data)
        bits = np.frombuffer(self.history[index].mistakes, dtype=np.uint8)
        erred = np.unpackbits(bits, count=rows, bitorder="little")
        if self.rule.order == "given":
            places = erred.nonzero()[0]
            return places.astype(np.int64) + index * rows + 1, places
        order = np.array(row_order(self.settings, index, rows))
        places = erred[order].nonzero()[0]
        return places.astype(np.int64) + index * rows + 1, order[places]

    def working_at(self, step: int) -> tuple[Arithmetic, Vector]:
        """The arithmetic and the working weights after a step."""
        index = max(self.round_of(step) - 1, 0)
        record = self.history[index]
        if step % len(self.data) == 0:
            return record.numbers, record.after if step else record.before
        steps, rows = self.updates_in(index)
        return record.numbers, record.numbers.replayed(record.before, rows[steps <= step])

    def weights_at(self, step: int) -> tuple[Number, ...]:
        """The bias and weights after a step."""
        if step == 0:
            return self.start
        numbers, w = self.working_at(step)
        return numbers.true(w)

    def steps(self, first: int = 1, last: int | None = None) -> Iterator[Step]:
        """The steps from `first` to `last`, both included."""
        rule, rows = self.rule, len(self.data)
        last = self.last_step if last is None else min(last, self.last_step)
        for step in range(first, last + 1):
            index, place = divmod(step - 1, rows)
            if step == first or place == 0:
                numbers, order = self.history[index].numbers, row_order(self.settings, index, rows)
                w = self.working_at(step - 1)[1] if place else self.history[index].before
                after = numbers.true(w)
            row = order[place]
            x, positive, before = numbers.row(row), self.data.positive[row], after
            net = net_input(w, x)
            if error := rule.error(positive, net, numbers.margin):
                w = rule.updated(w, x, numbers.rate, error)
                after = numbers.true(w)
            yield Step(
                step,
                index + 1,
                row,
                numbers.true_inputs(row),
                positive,
                numbers.true_net(net),
                rule.fires(net),
                error,
                numbers.true_rate,
                before,
                after,
            )

    def moved(self, step: int, by: str, direction: int) -> int:
        """The step that is one "row", "update" or "round" forward (+1) or back (-1)."""
        rows = max(len(self.data), 1)
        if by == "row":
            return min(max(step + direction, 0), self.last_step)
        if by == "round":
            index = step // rows + 1 if direction > 0 else self.round_of(step) - 1
            return min(max(index * rows, 0), self.last_step)
        here = min(step // rows, self.rounds - 1)
        for index in range(here, self.rounds if direction > 0 else -1, direction):
            if self.history and len(steps := self.updates_in(index)[0]):
                beyond = steps[steps > step] if direction > 0 else steps[steps < step][::-1]
                if len(beyond):
                    return int(beyond[0])
        return self.last_step if direction > 0 else 0
