"""Which steps have a line in the step table. A run may have too many to list."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from perceptron.views.text.steptable import StepTable


class TableLines:
    """It finds them a round at a time. Line 0 is the start, if the table has that."""

    def __init__(self, table: StepTable) -> None:
        self._table, self._run = table, table.run
        run = self._run
        self._has_every_step = "updates" not in table.style or bool(run.loss)
        self._first = [0] if "start" in table.style else []
        # A batch is one update, with a line for each of its mistakes: there, the count is a guess.
        counts = (each.visits if self._has_every_step else each.updates for each in run.history)
        self._before = list(accumulate(counts, initial=0))  # For each round.
        self._known: dict[int, Sequence[int]] = {}

    def _in_round(self, index: int) -> Sequence[int]:
        run, record = self._run, self._run.history[index]
        steps = range(index * len(run.data) + 1, index * len(run.data) + record.visits + 1)
        if self._has_every_step:
            return steps
        if index not in self._known and not (run.rule.in_batches and record.updates):
            self._known[index] = run.update_steps(index)
        elif index not in self._known:
            with_lines = filter(self._table.has, run.steps(steps[0], steps[-1]))
            self._known[index] = [step.number for step in with_lines]
        return self._known[index]

    def after(self, step: int) -> Iterator[int]:
        """The lines below a step's, in order."""
        for index in range(max(self._run.round_of(step) - 1, 0), self._run.rounds):
            lines = self._in_round(index)
            yield from lines[bisect_right(lines, step) :]

    def up_to(self, step: int) -> Iterator[int]:
        """A step's line, if it has one, and those above it, the nearest first."""
        for index in reversed(range(self._run.round_of(step))):
            lines = self._in_round(index)
            yield from reversed(lines[: bisect_right(lines, step)])
        yield from self._first if step >= 0 else []

    def around(self, step: int, count: int) -> list[int]:
        """Up to so many lines on each side of a step."""
        above = list(islice(self.up_to(step), count + 1))
        return [*reversed(above), *islice(self.after(step), count)]

    def count_up_to(self, step: int) -> float:
        """How many lines `up_to` would give."""
        if step <= 0:
            return len(self._first) if step == 0 else 0
        index = self._run.round_of(step) - 1
        lines, (first, last) = self._in_round(index), self._before[index : index + 2]
        share = bisect_right(lines, step) / max(len(lines), 1)
        return len(self._first) + first + share * (last - first)

    @property
    def count(self) -> int:
        """How many there are in all."""
        return len(self._first) + self._before[-1]

    def step_at(self, share: float) -> int:
        """The step whose line is some share of the way down the table."""
        if not self._before[-1]:
            return 0
        line = min(max(share, 0) * self._before[-1], self._before[-1] - 0.001)
        index = bisect_right(self._before, line) - 1
        lines, (first, last) = self._in_round(index), self._before[index : index + 2]
        return lines[int((line - first) / (last - first) * len(lines))]
