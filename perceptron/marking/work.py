"""A piece of work: numbers that claim to be steps of a run. Every reader makes one of these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from perceptron.core.arithmetic import rows_of
from perceptron.core.model import Model
from perceptron.core.orders import row_order
from perceptron.core.run import Run
from perceptron.core.step import Step
from perceptron.learners.perceptron import Number
from perceptron.learners.updating import Memory
from perceptron.marking.quantities import OF_WEIGHTS, Quantity
from perceptron.marking.rounding import PROGRAM_NOISE, Cell, Rounding, numeral
from perceptron.marking.student import Notes, Student, Visit

_MOST_CELLS_BEYOND = 60_000  # Weights, over all the steps that are worked out past a run's end.


class Course:
    """Where some work starts, and the rows that it meets. A program chooses its own."""

    def __init__(self, model: Model, start: Sequence[Number], visits: Sequence[Visit] = ()) -> None:
        self.model, self.start, self._visits = model, list(start), visits

    def visit(self, number: int) -> Visit:
        """The row of a step."""
        return self._visits[number - 1]

    def notes_after(self, number: int) -> Notes:
        """What work has to go on from, if it begins after this step."""
        return Student(self.model).begin(self.start)

    def truth(self, number: int, quantity: Quantity) -> float | None:
        """A quantity's true value at a step, if the course is that of a run."""
        return quantity.times * float(self.start[quantity.place]) if number == 0 else None


class Reference(Course):
    """A run, which goes on past its end for as long as the work does."""

    def __init__(self, run: Run, asked: range | None = None) -> None:
        super().__init__(run.model, run.start)
        self.run, self.rows = run, len(run.data)
        self.asked = asked  # The steps that the work was to show, if that is known.
        self.first = asked[0] if asked else 1
        # Where final weights may belong, the likelier first.
        self.ends = [run.last_step]
        if asked and asked[-1] < run.last_step:
            self.ends.insert(0, asked[-1])
        self._steps: dict[int, Step] = {}
        self._weights: dict[int, Sequence[Number]] = {}
        self._orders: dict[int, Sequence[int]] = {}
        self._student = Student(run.model)
        self._end = self.notes_after(run.last_step)
        self._beyond, self._notes = run.last_step, self._end
        is_clean = run.updates[-1] == 0 or not run.rule.margin
        self._is_settled = (
            run.rule.method.corrects_mistakes and run.outcome == "trained" and is_clean
        )

    def notes_after(self, number: int) -> Notes:
        trainer, memory = self.run.memory_at(number)
        weights, waiting, last_change = (
            list(trainer.numbers.true(each))
            for each in (memory.weights, memory.waiting, memory.last_change)
        )
        return Notes(Memory(weights, waiting, memory.rows, last_change), weights, weights)

    def reaches(self, number: int) -> bool:
        """Whether a step is near enough to the run's end to be worked out."""
        beyond = (number - self.run.last_step) * self.model.size
        return number >= 0 and (self._is_settled or beyond <= _MOST_CELLS_BEYOND)

    def visit(self, number: int) -> Visit:
        run, (index, place) = self.run, divmod(number - 1, self.rows)
        if number <= run.last_step:
            if index not in self._orders:
                self._orders = {index: run.order_of(index)}
            row, ends_round = self._orders[index][place], run.ends_round(number)
        else:
            row = row_order(run.data, run.rule, index + 1)[place]
            ends_round = place == self.rows - 1
        x = rows_of(run.data, run.rule.numbers)[row]
        rate = run.history[min(index, run.rounds - 1)].rate
        return Visit(x, run.data.targets[row], rate, ends_round, row)

    def step(self, number: int) -> Step:
        """The true step of this number."""
        if number in self._steps:
            return self._steps[number]
        if number <= self.run.last_step:
            self._steps |= {each.number: each for each in self.run.steps(number, number + 15)}
        elif self._is_settled:
            self._steps[number] = self._student.step(self._end, self.visit(number), {})[0]
        while number not in self._steps:
            self._beyond += 1
            step, self._notes = self._student.step(self._notes, self.visit(self._beyond), {})
            self._steps[self._beyond] = step
        return self._steps[number]

    def weights(self, number: int) -> Sequence[Number]:
        """The true weights after a step. Those at a round's end need no replay."""
        if number not in self._weights:
            is_recorded = number <= self.run.last_step and self.run.ends_round(number)
            after = self.run.weights_at(number) if is_recorded else self.step(number).after
            self._weights[number] = after
        return self._weights[number]

    def truth(self, number: int, quantity: Quantity) -> float:
        if quantity.kind == "kept":
            return quantity.times * float(self.run.end[quantity.place])
        if quantity.kind == "weight":
            return quantity.times * float(self.weights(number)[quantity.place])
        return quantity.of(self.step(number), self.model)

    def end_of_round(self, number: int) -> int:
        """A round's last step. The run's last round may have stopped short."""
        return self.run.last_step if number == self.run.rounds else number * self.rows

    @cached_property
    def last_update(self) -> int:
        """The last step that changes the weights; or the run's end, if it never settles."""
        run = self.run
        if not self._is_settled:
            return run.last_step
        changing = [index for index, updates in enumerate(run.updates) if updates]
        return run.update_steps(changing[-1])[-1] if changing else 0


@dataclass(frozen=True, eq=False)
class Work:
    """Its cells by step, in order. Step 0 is the start."""

    course: Course
    lines: Mapping[int, Sequence[Cell]]
    by: Literal["step", "update", "round", "final"] = "step"  # What each of its lines stands for.
    maker: Literal["hand", "log", "program"] = "hand"
    begins_after: int = 0  # A sheet may be for a stretch of steps further on.
    toss_ups: frozenset[int] = frozenset()  # Steps that floats may take either way.
    least_decimals: int = 0  # Those that it is known to keep, whatever most of its numbers have.

    @property
    def model(self) -> Model:
        """The model whose steps it claims to show."""
        return self.course.model

    def step_before(self, number: int) -> int:
        """Where a line's step or round begins. A dash says that nothing has changed since then."""
        if self.by == "round" and isinstance(self.course, Reference):
            return (number - 1) // self.course.rows * self.course.rows
        return number - 1

    @cached_property
    def cells(self) -> list[Cell]:
        """All of its cells."""
        return [cell for cells in self.lines.values() for cell in cells]

    @cached_property
    def shows_weights(self) -> bool:
        """Whether it has any, or their changes."""
        return any(quantity.kind in OF_WEIGHTS for quantity, _text in self.cells)

    @cached_property
    def rounding(self) -> Rounding:
        """Its tolerance. A program's numbers are not rounded."""
        if self.maker != "program":
            steps = [cells for number, cells in self.lines.items() if number] or [self.cells]
            cells = (cell for line in steps for cell in line)
            return Rounding(self.model, cells, least_decimals=self.least_decimals)
        sizes = [abs(float(each)) for each in self.course.start]
        sizes += [abs(each.value) for _quantity, text in self.cells if (each := numeral(text))]
        largest = max((each for each in sizes if each < 1e6), default=0)
        return Rounding(self.model, noise=PROGRAM_NOISE * (largest + 1e-3))
