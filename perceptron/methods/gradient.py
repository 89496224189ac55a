"""What the methods that follow a loss downhill share: their output layer, and how it is written."""

from collections.abc import Set
from fractions import Fraction
from typing import Any

from perceptron.core.dataset import Dataset
from perceptron.core.method import Method, Targets, Units, WorkingLine
from perceptron.core.notation import Notation
from perceptron.core.numbers import shown
from perceptron.core.rule import RULE_FIELDS, Rule
from perceptron.core.step import Step
from perceptron.errors import Answer, InputError, Problem
from perceptron.i18n import _
from perceptron.learners.activations import ACTIVATIONS, Activation
from perceptron.learners.adaline import DeltaRule, GradientLayer
from perceptron.learners.cross_entropy import CrossEntropy, SoftmaxLayer
from perceptron.learners.layer import Layer
from perceptron.learners.perceptron import Number


def activation_of(rule: Rule) -> Activation:
    """The output units' activation. Softmax acts on the whole layer, and has a sigmoid's range."""
    return ACTIVATIONS["sigmoid" if rule.output == "softmax" else rule.output]


def slope_text(activation: Activation, o: str) -> str:
    """An activation's slope with a number or a symbol in place of o."""
    return activation.slope_formula.replace("o", o)


def round_down(rate: float) -> Fraction:
    """The largest number that is no more than a rate and has one digit, such as 4 or 0.02."""
    rates = (Fraction(digit, 10**power) for power in range(45) for digit in range(9, 0, -1))
    return next((each for each in rates if float(each) <= rate), Fraction(1, 10**45))


def rounds_within(visits: int, data: Dataset) -> int:
    """A round number of rounds, from 10 to 2,000, that visit at most this many rows in all."""
    return next((n for n in (2000, 400, 200, 100, 50, 20) if n * len(data) <= visits), 10)


def rows_summed(rule: Rule, data: Dataset) -> int:
    """How many rows' changes are added up into one."""
    return max(len(data), 1) if rule.batch == "yes" else 1


class GradientMethod(Method):
    targets = Targets(numbers=True)
    digits = 5
    has_loss, corrects_mistakes = True, False

    def defaults(self, rule: Rule, given: Set[str], data: Dataset | None) -> dict[str, Any]:
        return {"labels": "bipolar"} if activation_of(rule).lowest == -1 else {}

    def check(self, rule: Rule, data: Dataset) -> None:
        name = _(RULE_FIELDS["output"].choices[rule.output])
        if rule.output == "softmax" and (data.codes or not data.classes):
            message = _("Softmax needs one label column of classes.")
            raise InputError(message, "output")
        if rule.output == "softmax" and rule.loss != "cross-entropy":
            message = _("The output units are softmax, which is trained on the cross-entropy.")
            answer = Answer(_("Use sigmoid outputs"), {"output": "sigmoid"})
            raise InputError.of([Problem(message, "loss", [answer])])
        if rule.loss == "cross-entropy" and rule.output not in ("sigmoid", "softmax"):
            message = _("Cross-entropy needs outputs from 0 to 1, and a {name} output has others.")
            raise InputError(message.format(name=name), "loss")
        activation, (least, greatest) = activation_of(rule), data.target_range
        if least < activation.lowest or greatest > activation.highest:
            message = _(
                "A {name} output stays between {low} and {high}, so it cannot reach the target "
                "{target}.",
                name=name,
                low=activation.lowest,
                high=activation.highest,
                target=shown(least if least < activation.lowest else greatest),
            )
            raise InputError.of([Problem(message, "output", [self.linear_output(rule)])])

    def linear_output(self, rule: Rule) -> Answer:
        """How to get an output that can reach any target."""
        cleared: dict[str, str] = {
            name: "" for name in ("output", "loss") if name in rule.differences
        }
        return Answer(_("Predict the numbers with Adaline"), {"rule": "adaline", **cleared})

    def has_unit_per_class(self, rule: Rule, data: Dataset) -> bool:
        return not data.codes and len(data.classes) >= (2 if rule.output == "softmax" else 3)

    def learner(self, rule: Rule, margin: Number) -> Layer:
        activation = activation_of(rule)
        if rule.output == "softmax":
            return SoftmaxLayer(CrossEntropy(activation))
        if rule.loss == "cross-entropy":
            return GradientLayer(CrossEntropy(activation))
        return GradientLayer(DeltaRule(activation, 1 if rule.loss == "full-squared" else 0.5))

    def has_one_minimum(self, rule: Rule) -> bool:
        is_convex_in_net = rule.output == "linear" or rule.loss == "cross-entropy"
        return is_convex_in_net and not self.hidden_layers(rule)

    def cut(self, rule: Rule) -> Number:
        return 0.5 if rule.output == "linear" and rule.labels == "binary" else 0

    def output_formula(self, rule: Rule) -> str:
        """An output unit's o."""
        return (
            "o = exp(net) / Σ exp(net)"
            if rule.output == "softmax"
            else f"o = {activation_of(rule).formula}"
        )

    def delta_formula(self, rule: Rule, t: str = "t", o: str = "o") -> str:
        """An output unit's δ, in symbols or in numbers."""
        factors = ["2"] if rule.loss == "full-squared" else []
        factors.append(f"({t} − {o})")
        if rule.loss != "cross-entropy" and rule.output != "linear":
            factors.append(slope_text(activation_of(rule), o))
        return "·".join(factors) if len(factors) > 1 else f"{t} − {o}"

    def output_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        last, name = step.trace[-1], notation.rule.output
        if name == "linear":
            return []
        nets = [notation.number(net).lstrip("≈") for net in last.nets]
        powers = " + ".join(f"exp({net})" for net in nets)
        total = f"({powers})" if len(nets) <= 4 else "Σ exp(net)"
        lines = []
        for unit in units:
            net, o = nets[unit], notation.number(last.outputs[unit])
            formula = f"exp({net}) / {total}" if name == "softmax" else f"{name}({net})"
            lines.append(WorkingLine(f"o{notation.tags[unit]} = {formula}", o))
        return lines

    def error_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        last, lines = step.trace[-1], []
        for unit in units:
            t, o = notation.factor(step.targets[unit]), notation.factor(last.outputs[unit])
            formula = self.delta_formula(notation.rule, t, o).replace("·", "×")
            delta = notation.number(last.deltas[unit])
            lines.append(WorkingLine(f"δ{notation.tags[unit]} = {formula}", delta))
        return lines
