"""Hidden layers, trained by backpropagation."""

from collections.abc import Set
from dataclasses import replace
from fractions import Fraction
from typing import Any

from perceptron.core.dataset import Dataset
from perceptron.core.method import FOR_GRADIENTS, Preset, Targets, Units, WorkingLine
from perceptron.core.notation import MOST_SHOWN, Notation
from perceptron.core.rule import Rule
from perceptron.core.step import Step
from perceptron.errors import Answer, InputError
from perceptron.i18n import N_, _
from perceptron.learners.activations import ACTIVATIONS
from perceptron.learners.network import HiddenUnit, Network
from perceptron.learners.perceptron import Number
from perceptron.methods.gradient import GradientMethod, slope_text
from perceptron.methods.network_defaults import hidden_as_typed, output_defaults, training_defaults
from perceptron.methods.wired import WiredMethod


class NetworkMethod(GradientMethod):
    presets = {
        "network": Preset(
            N_("Network: hidden layers"),
            {"numbers": "float64", "start": "random", "rate": Fraction(4), "rounds": 400},
        )
    }
    settings = FOR_GRADIENTS | {"hidden", "activation", "output", "loss", "deltas"}
    targets = Targets(classes="any", numbers=True)
    boundary, digits = "curves", 4

    def settings_for(self, rule: Rule) -> Set[str]:
        return self.settings | {"labels"} if rule.output == "linear" else self.settings

    def defaults(self, rule: Rule, given: Set[str], data: Dataset | None) -> dict[str, Any]:
        inputs = None if data is None else data.inputs
        if rule.activation == "step":
            typed = hidden_as_typed(rule, inputs, len(data.label_names) if data else 1)
            return {"method": WiredMethod(), "numbers": "exact", **typed}
        found = output_defaults(rule, given, data)
        rule = replace(rule, **found)
        found |= super().defaults(rule, given, data)
        outputs = 1 if data is None else self.outputs(rule, data)
        typed = {} if "hidden" in given else hidden_as_typed(rule, inputs, outputs)
        return found | training_defaults(replace(rule, **typed), {*given, *typed}, data) | typed

    def check(self, rule: Rule, data: Dataset) -> None:
        super().check(rule, data)
        if rule.deltas == "updated" and (rule.in_batches or rule.momentum or rule.penalty):
            message = _("This needs plain updates, with no batch, momentum or penalty.")
            raise InputError(message, "deltas")

    def linear_output(self, rule: Rule) -> Answer:
        cleared = {"loss": ""} if rule.loss == "cross-entropy" else {}
        return Answer(_("Use a linear output"), {"output": "linear", **cleared})

    def hidden_layers(self, rule: Rule) -> tuple[int, ...]:
        return rule.hidden

    def learner(self, rule: Rule, margin: Number) -> Network:
        unit, last = HiddenUnit(ACTIVATIONS[rule.activation]), super().learner(rule, margin)
        return Network(unit, last, updated_first=rule.deltas == "updated")

    def formulas(self, rule: Rule, outputs: int) -> list[str]:
        activation = ACTIVATIONS[rule.activation]
        onward = "v" if rule.deltas == "old" else "(v + rate·δ·h)"
        passed = f"{onward}·δ" if outputs == 1 and len(rule.hidden) == 1 else f"Σ {onward}·δ"
        output = {"linear": "v·h + c"}.get(rule.output, f"{rule.output}(v·h + c)")
        lines = [
            f"h = {activation.name}(w·x + b)",
            f"o = {output}",
            f"δ = {self.delta_formula(rule)}",
            f"δh = {slope_text(activation, 'h')}·{passed}",
            "v ← v + rate·δ·h",
            "w ← w + rate·δh·x",
            "c ← c + rate·δ, b ← b + rate·δh" if rule.learn else _("the biases b and c stay fixed"),
        ]
        if len(rule.hidden) > 1:
            lines.append(_("each hidden layer likewise, from the h before it and the δs after it"))
        if "bipolar-sigmoid" in (rule.activation, rule.output):
            lines.append(f"bipolar-sigmoid(net) = {ACTIVATIONS['bipolar-sigmoid'].formula}")
        return lines

    def backward_lines(
        self, step: Step, layer: int, units: Units, notation: Notation
    ) -> list[WorkingLine]:
        activation, lines = ACTIVATIONS[notation.rule.activation], []
        own, after = step.trace[layer], step.trace[layer + 1]
        for j in units:
            pairs = zip(own.onward[:MOST_SHOWN], after.deltas)
            terms = [f"{notation.factor(w[j + 1])}×{notation.factor(each)}" for w, each in pairs]
            terms += ["…"] if len(after.deltas) > MOST_SHOWN else []
            passed = terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"
            slope = slope_text(activation, notation.factor(own.outputs[j])).replace("·", "×")
            text = f"δ{notation.suffix(layer, j)} = {slope}×{passed}"
            lines.append(WorkingLine(text, notation.number(own.deltas[j])))
        return lines
