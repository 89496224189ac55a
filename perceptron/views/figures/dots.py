"""The rows that a plot draws, and where each of them goes."""

import math
from collections.abc import Sequence
from functools import cached_property

from perceptron.core.arithmetic import number
from perceptron.core.dataset import Dataset
from perceptron.core.run import Run
from perceptron.core.trainer import trainer_for
from perceptron.i18n import _
from perceptron.learners.perceptron import Number
from perceptron.views.figures.geometry import Frame, Point
from perceptron.views.figures.nets import leads, output_nets

MOST_POINTS = 1000
_EXACT_WORK = 40_000  # Rows times weights, where each row goes through hidden layers in fractions.
_GOLDEN = (math.sqrt(5) - 1) / 2  # Its multiples spread evenly, and follow no pattern in the rows.


class Dots:
    """A run's training rows, or its test rows; of very many, an even spread."""

    def __init__(self, run: Run, data: Dataset) -> None:
        self.run, self.data, most = run, data, MOST_POINTS
        if run.model.hidden and run.rule.numbers == "exact":
            most = min(most, max(_EXACT_WORK // run.model.size, 20))
        self.rows: Sequence[int] = range(len(data))
        if len(data) > most:
            self.rows = sorted({int(i * _GOLDEN % 1 * len(data)) for i in range(most)})

    @cached_property
    def drawn(self) -> Dataset:
        """Those rows as a dataset."""
        return self.data if len(self.rows) == len(self.data) else self.data.only(self.rows)

    def extent(self) -> tuple[list[float], list[float]]:
        """Values of the first two inputs that span all the rows."""
        across, up = (self.data.values[i :: self.data.inputs] for i in (0, 1))
        if len(across) <= MOST_POINTS:
            return list(across), list(up)
        return [min(across), max(across)] * 5, [min(up), max(up)] * 5

    def in_plane(self, frame: Frame, rows: Sequence[int]) -> list[Point]:
        """Where some rows are, by their first two inputs."""
        values, width = self.data.values, self.data.inputs
        return [frame.place(values[row * width], values[row * width + 1]) for row in rows]

    def nets(self, weights: Sequence[Number], rows: Sequence[int]) -> list[float]:
        """Each row's net; with several outputs, how far it is inside its own class."""
        model, data = self.run.model, self.drawn if rows is self.rows else self.data.only(rows)
        nets = output_nets(model, weights, data)
        if model.outputs == 1:
            found = nets[0]
        else:
            rows_nets = zip(zip(*nets), data.targets)
            found = [leads(model, [[net] for net in row], own)[0] for row, own in rows_nets]
        return [each if math.fabs(each) < 1e150 else math.copysign(1e150, each) for each in found]

    @cached_property
    def _ranks(self) -> list[int]:
        """Each row's place in its own class."""
        counts, ranks = [0] * len(self.data.classes), []
        for target in self.data.targets:
            counts[target] += 1
            ranks.append(counts[target])
        return ranks

    def along(self, frame: Frame, nets: Sequence[float], rows: Sequence[int]) -> list[Point]:
        """Where some rows are, by their nets. Each class has a band of its own."""
        band = 0.96 / len(self.data.classes)
        heights = (
            0.02 + band * (self.data.targets[row] + 0.125 + 0.75 * (self._ranks[row] * _GOLDEN % 1))
            for row in rows
        )
        return list(map(frame.place, nets, heights))

    def wrong(self, step: int | None, weights: Sequence[Number]) -> list[int]:
        """The places of the drawn rows that some weights get wrong. They may be a step's."""
        run, model = self.run, self.run.model
        if not len(self.data):
            return []
        if model.hidden and run.rule.numbers == "float64":  # The same nets, in far fewer calls.
            nets = output_nets(model, weights, self.drawn)
            if model.outputs == 1 and not model.cut:
                answers = [[o] for o in map(model.step_unit.output, nets[0])]
            else:
                answers = [model.answer([*row]) for row in zip(*nets)]
            targets = [model.targets[own] for own in self.drawn.targets]
            return [place for place, answer in enumerate(answers) if answer != targets[place]]
        if self.data is run.data and step is not None and not run.shows_kept(step):
            trainer, memory = run.memory_at(step)
        else:
            trainer = trainer_for(self.data, run.rule, weights, number(run.rule, run.rule.rate))
            memory = trainer.start(weights)
        wrong = set(trainer.wrong_among(memory.weights, self.rows))
        return [place for place, row in enumerate(self.rows) if row in wrong]


def frame_around(dots: Sequence[Dots]) -> Frame:
    """The part of the plane that has some rows in it."""
    across, up = list[float](), list[float]()
    for each in dots:
        xs, ys = each.extent()
        across, up = across + xs, up + ys
    return Frame.around(across, up)


def radius_for(dots: Sequence[Dots]) -> float:
    """The more rows there are, the smaller each is drawn."""
    count = sum(len(each.rows) for each in dots)
    sizes = [(16, 8.0), (64, 4.5), (200, 3.5), (math.inf, 2.5)]
    return next(radius for most, radius in sizes if count <= most)


def thinning_notes(dots: Sequence[Dots]) -> list[str]:
    """A note, if some rows are left out."""
    some, every = sum(len(each.rows) for each in dots), sum(len(each.data) for each in dots)
    if some == every:
        return []
    return [_("Showing {some} of {all} rows.", some=f"{some:,}", all=f"{every:,}")]
