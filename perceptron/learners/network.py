"""Hidden layers, trained by backpropagation (Mitchell, Machine Learning, 4.5)."""

from dataclasses import dataclass

from perceptron.learners.activations import Activation
from perceptron.learners.layer import Layer, LayerTrace, Matrix, Trace
from perceptron.learners.perceptron import Number, Perceptron, Vector


@dataclass(frozen=True)
class Stack(Layer):
    """Hidden layers of `unit`s, and then an output layer. Each one's outputs feed the next."""

    last: Layer

    def loss(self, nets: Vector, outputs: Vector, targets: Vector) -> float | None:
        return self.last.loss(nets, outputs, targets)

    def forward(self, layers: list[Matrix], x: Vector) -> Trace:
        trace = []
        for weights in layers[:-1]:
            nets = self.nets(weights, x)
            trace.append(LayerTrace(x, nets, self.outputs(nets), [], [], []))
            x = self.as_inputs(trace[-1].outputs)
        return trace + self.last.forward(layers[-1:], x)

    def as_inputs(self, outputs: Vector) -> Vector:
        return [1, *outputs]


@dataclass(frozen=True)
class HiddenUnit(Perceptron):
    """It has no target of its own, so its δ comes from the layer after it."""

    activation: Activation

    def output(self, net: Number) -> Number:
        return self.activation.output(net)


@dataclass(frozen=True)
class Network(Stack):
    unit: HiddenUnit
    updated_first: bool = False  # Whether a layer's weights change before they carry its δs back.

    def trace(self, layers: list[Matrix], x: Vector, targets: Vector, rate: Number) -> Trace:
        trace = self.forward(layers, x)
        last = trace[-1]
        last.deltas = self.last.deltas(last.nets, last.outputs, targets)
        last.changes = self.changes(last.deltas, last.inputs, rate)

        for index in reversed(range(len(trace) - 1)):
            layer, after = trace[index], trace[index + 1]
            layer.onward = layers[index + 1]
            if self.updated_first:
                layer.onward = self.added(layer.onward, after.changes)
            layer.deltas = self.passed_back(self.slopes(layer.outputs), layer.onward, after.deltas)
            layer.changes = self.changes(layer.deltas, layer.inputs, rate)
        return trace

    def slopes(self, outputs: Vector) -> Vector:
        return [self.unit.activation.times_slope(1, h) for h in outputs]

    def passed_back(self, slopes: Vector, onward: Matrix, deltas: Vector) -> Vector:
        """A hidden unit's δ is its slope times the weighted sum of the δs that it feeds."""
        found = []
        for j, slope in enumerate(slopes, 1):  # Weight 0 is the bias, which feeds nothing back.
            total: Number = 0
            for weights, delta in zip(onward, deltas):
                total += slope * weights[j] * delta
            found.append(total)
        return found

    def added(self, weights: Matrix, changes: Matrix) -> Matrix:
        return [[wi + change for wi, change in zip(*unit)] for unit in zip(weights, changes)]
