"""A rule's units for some data: their shape, their targets, and how their nets become a class."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from perceptron.core.arithmetic import number
from perceptron.core.dataset import Dataset
from perceptron.core.rule import Rule
from perceptron.learners.layer import Layer, Matrix, Trace, winner
from perceptron.learners.network import Stack
from perceptron.learners.perceptron import Number, Vector
from perceptron.learners.shape import Shape

_shape_of = lru_cache(maxsize=8)(Shape)  # A thousand starts share one.


class Model:
    """It works in true numbers, unless it is given the margin in some others."""

    def __init__(self, rule: Rule, data: Dataset, margin: Number | None = None) -> None:
        method = rule.method
        self.rule, self.data = rule, data
        self.per_class = method.has_unit_per_class(rule, data)
        self.outputs = method.outputs(rule, data)
        self.hidden = method.hidden_layers(rule)
        self.shape = _shape_of((data.inputs, *self.hidden, self.outputs))
        self.size = self.shape.spans[-1][-1].stop  # The number of weights and biases.

        margin = number(rule, rule.margin) if margin is None else margin
        self.learner, self.step_unit = method.learner(rule, margin), method.step_unit(rule, margin)
        self.cut = method.cut(rule)

    @property
    def is_one_unit(self) -> bool:
        """Whether it has a single bias and a single weight for each input."""
        return self.outputs == 1 and not self.hidden

    @cached_property
    def targets(self) -> Sequence[Vector]:
        """The output units' targets, for each value that `Dataset.targets` can have."""
        data, low = self.data, self.rule.low
        if not data.classes:
            return data.codes
        if self.per_class:
            classes = range(self.outputs)
            return [[1 if unit == own else low for unit in classes] for own in classes]
        return [[1 if code else low for code in codes] for codes in data.codes or ([0], [1])]

    @property
    def loss_scale(self) -> float:
        """About the most that answering 0 to every row could lose. It tells large from small."""
        least, greatest = self.data.target_range
        return len(self.data) * self.outputs * (max(-least, greatest) ** 2 or 1.0)

    @property
    def output_layer(self) -> Layer:
        """The learner of the last layer."""
        return self.learner.last if isinstance(self.learner, Stack) else self.learner

    def forward(self, w: Sequence[Number], x: Vector) -> Trace:
        """Each layer's nets and outputs for a row."""
        return self.learner.forward(self.shape.layers(list(w)), x)

    def answer(self, nets: Vector) -> Vector:
        """The class that the output units' nets stand for, written as its targets are."""
        if self.per_class:
            return self.targets[winner(nets)]
        if self.cut:
            nets = [net - self.cut for net in nets]
        return [self.step_unit.output(net) for net in nets]

    def centred(self, w: Sequence[Number]) -> list[Matrix]:
        """Layers of floats, with the last biases shifted so that classes change at net = 0."""
        layers: list[Matrix] = self.shape.layers([float(each) for each in w])
        for unit in layers[-1]:
            unit[0] -= self.cut
        return layers
