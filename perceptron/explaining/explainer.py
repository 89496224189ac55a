"""Writes out one run's steps: its table's cells, and the arithmetic behind them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from perceptron.core.method import Units, WorkingLine
from perceptron.core.notation import MOST_SHOWN, UNDECIDED_TEXT, Notation, offset_symbol
from perceptron.core.run import Run
from perceptron.core.step import Step
from perceptron.explaining.columns import Column, loss_columns, result_columns
from perceptron.explaining.weights import Weight, weights_of
from perceptron.i18n import _
from perceptron.learners.perceptron import Number, Vector

_MOST_UNITS = 4  # In a sentence.
_MOST_WEIGHTS = 40  # On a screen.

Text = Callable[[Number], str]


class ClassName(str):
    """A cell that is the user's own text, even if it looks like a number, as the class 1/2 does."""

    __slots__ = ()


class Explainer(Notation):
    """It asks the method only for the lines between a step's nets and its changes."""

    def __init__(self, run: Run, decimals: int | None = None) -> None:
        super().__init__(run.model, decimals)
        self.run, self.last_layer = run, len(run.model.hidden)
        self.results, self.losses = list(result_columns(self)), loss_columns(self)
        self.goes_by_nets = any(each.kind == "winner" for each in self.results)

    @cached_property
    def weights(self) -> list[Weight]:
        """Every weight and bias, in a table's order."""
        return list(weights_of(self))

    def weights_into(self, layer: int, unit: int) -> list[Weight]:
        """One unit's weights, and then its bias."""
        return self.weights[self.model.shape.spans[layer][unit]]

    def learned_into(self, layer: int, unit: int) -> list[Weight]:
        """Those of one unit's weights that learning changes, as many as a screen has room for."""
        learned = filter(self.is_learned, self.weights_into(layer, unit))
        return [each for each in learned if each.input <= MOST_SHOWN]

    def is_learned(self, weight: Weight) -> bool:
        """Whether learning changes a weight."""
        return self.rule.applies("rate") and bool(weight.input or self.rule.learn)

    @cached_property
    def learned(self) -> list[Weight]:
        """Those that learning changes."""
        return list(filter(self.is_learned, self.weights))

    @cached_property
    def learned_in_view(self) -> list[Weight]:
        """As many of those as a screen has room for."""
        return [each for each in self.learned if each.input <= MOST_SHOWN][:_MOST_WEIGHTS]

    def unit_names(self) -> list[str]:
        """What each unit is called, layer by layer."""
        hidden = [f"h{number}" for number in range(1, sum(self.model.hidden) + 1)]
        return hidden + ([f"o{tag}" for tag in self.tags] if hidden else self.output_names)

    def unit_name(self, layer: int, unit: int) -> str:
        """What one unit is called."""
        return self.unit_names()[sum(self.model.hidden[:layer]) + unit]

    def source_symbol(self, weight: Weight) -> str:
        """What a weight multiplies, such as x2 or h1."""
        if weight.layer == 0:
            return f"x{weight.input}"
        return self.unit_name(weight.layer - 1, weight.input - 1)

    def describe(self, w: Sequence[Number]) -> str:
        """Some weights in a sentence."""
        digits = 6 if self.model.is_one_unit else 4
        units = [
            f"w = {self.listed(weights, digits)}, "
            f"{offset_symbol(self.rule)} = {self.number(self.rule.offset(bias), digits)}"
            for bias, *weights in self.model.shape.units(w)[: _MOST_UNITS + 1]
        ]
        if self.model.is_one_unit:
            return units[0]
        named = [f"{name}: {text}" for name, text in zip(self.unit_names(), units[:_MOST_UNITS])]
        return "; ".join(named + ["…"] * (len(units) > _MOST_UNITS))

    def target_headings(self) -> list[str]:
        """One for each label column."""
        if self.model.per_class or self.model.outputs == 1:
            return [_("target")]
        return list(self.data.label_names)

    def target_cells(self, row: int, text: Text) -> list[str]:
        """A row's targets under those headings."""
        place = self.data.targets[row]
        if self.model.per_class:
            return [self._class_cell(place)]
        return list(map(text, self.model.targets[place]))

    def _class_cell(self, place: int) -> ClassName:
        return ClassName(self.data.classes[place] or _("the others"))

    def answer_text(self, answer: Vector) -> str:
        """The class that `Model.answer` gave, by name if it has one."""
        if answer in self.model.targets:
            return self.class_name(self.model.targets.index(answer))
        cells = list(map(self.number, answer))
        return cells[0] if len(cells) == 1 else f"({', '.join(cells)})"

    def value_text(self, column: Column, value: Number, text: Text) -> str:
        """A column's value as a table has it."""
        if column.kind == "winner":
            return self._class_cell(int(value))
        return text(value) if value == value else UNDECIDED_TEXT

    def round_total(self, step: Step) -> float:
        """The sum of the loss column over a step's round."""
        return self.losses[0].times * self.run.history[step.round - 1].loss

    def weighted_sum(self, step: Step, column: Column) -> WorkingLine:
        """The working of a hidden unit's output, or of an output unit's net."""
        w = step.before[self.model.shape.spans[column.layer][column.unit]]
        x = step.trace[column.layer].inputs
        terms = [
            f"{self.factor(wi)}×{self.factor(xi)}" for wi, xi in zip(w[1 : MOST_SHOWN + 1], x[1:])
        ]
        if len(x) - 1 > MOST_SHOWN:
            terms.append("…")
        sign = "+" if self.rule.write == "bias" else "−"
        total = f"{' + '.join(terms)} {sign} {self.factor(self.rule.offset(w[0]))}"
        if column.kind == "hidden":
            total = f"{self.rule.activation}({total})"
        return WorkingLine(f"{column.symbol} = {total}", self.number(column.of(step)))

    def units_in_view(self, layer: int) -> range:
        """Every output unit; or of a hidden layer, as many units as a screen has room for."""
        size = self.model.shape.sizes[layer + 1]
        return range(size if layer == self.last_layer else min(size, MOST_SHOWN))

    def sums(self, step: Step, layer: int, units: Units) -> list[WorkingLine]:
        """The sums that lead to some units' outputs."""
        kind, place = ("net", -1) if layer == self.last_layer else ("hidden", layer)
        columns = [each for each in self.results if (each.kind, each.layer) == (kind, place)]
        return [self.weighted_sum(step, columns[unit]) for unit in units]

    def forward(self, step: Step) -> list[WorkingLine]:
        """Those of every layer."""
        layers = range(self.last_layer + 1)
        return [line for i in layers for line in self.sums(step, i, self.units_in_view(i))]

    def decision(self, step: Step) -> list[WorkingLine]:
        """The outputs, and what follows from them."""
        method, outputs = self.rule.method, range(self.model.outputs)
        lines = method.output_lines(step, outputs, self) + method.error_lines(step, outputs, self)
        for layer in reversed(range(self.last_layer)):
            lines += method.backward_lines(step, layer, self.units_in_view(layer), self)
        return lines

    def updates(self, step: Step, weights: Sequence[Weight] | None = None) -> list[WorkingLine]:
        """For each weight that changes, or each of some, the sum that gives its new value."""
        weights = self.learned_in_view if weights is None else weights
        if not self.rule.in_batches:
            lines = [self._new_value(step, each, self._change(step, each)) for each in weights]
            return [each for each in lines if each]
        changes = ((each, self._change(step, each)) for each in weights)
        held = [WorkingLine(f"Δ{each.symbol}: {change}") for each, change in changes if change]
        if not step.update:
            return (
                [WorkingLine(_("These changes wait for the end of the batch:")), *held]
                if held
                else []
            )
        over = f"/{step.update.divisor}" if step.update.divisor > 1 else ""
        lines = [
            self._new_value(step, each, f"+ {self.factor(each.of(step.update.total))}{over}")
            for each in weights
            if each.of(step.after) != each.of(step.before)
        ]
        if not lines:
            return held
        if self.rule.batch == "yes":
            sentence = _("The round ends, so the sum of its changes is added:")
        else:
            sentence = _("The batch ends, so the mean of its changes is added:")
        return [WorkingLine(sentence), *(each for each in lines if each)]

    def _change(self, step: Step, weight: Weight) -> str:
        """The signed product that a row adds to a weight, such as "+ 0.1×1×2"; or nothing."""
        layer = step.trace[weight.layer]
        if not step.updated or (step.loss is None and not layer.deltas[weight.unit]):
            return ""
        delta = self.rule.method.delta_text(step, weight.layer, weight.unit, self)
        product = f"{self.factor(step.rate)}×{delta}"
        if weight.input:
            return f"+ {product}×{self.factor(layer.inputs[weight.input])}"
        return f"{'−' if weight.negated else '+'} {product}"

    def _new_value(self, step: Step, weight: Weight, change: str) -> WorkingLine | None:
        if not (change and step.update):
            return None
        for share, vector in step.update.extras:
            if weight.of(vector):
                change += f" + {self.factor(share)}×{self.factor(weight.of(vector))}"
        before = self.number(weight.of(step.before)).lstrip("≈")
        return WorkingLine(
            f"{weight.symbol} ← {before} {change}", self.number(weight.of(step.after))
        )

    def working(self, step: Step) -> list[WorkingLine]:
        """The whole step."""
        return [*self.forward(step), *self.decision(step), *self.updates(step)]
