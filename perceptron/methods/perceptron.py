"""The perceptron, under the conventions of several books and programs."""

import math
from fractions import Fraction

from perceptron.core.method import FOR_MISTAKES, FOR_ONE_UNIT, Method, Preset, Units, WorkingLine
from perceptron.core.notation import Notation, offset_symbol
from perceptron.core.numbers import shown
from perceptron.core.rule import Rule
from perceptron.core.step import Step
from perceptron.i18n import N_, _
from perceptron.learners.conventions import BiasLast, TextbookPerceptron
from perceptron.learners.layer import Layer
from perceptron.learners.perceptron import Number


def unit_formulas(rule: Rule, output: list[str], delta: str) -> list[str]:
    """A unit's net, then some lines on its output, and then its update by some δ."""
    symbol = offset_symbol(rule)
    net = "net = w·x + b" if rule.write == "bias" else "net = w·x − θ"
    offset = f"{symbol} ← {symbol} {'+' if rule.write == 'bias' else '−'} rate·{delta}"
    fixed = _("{symbol} stays fixed", symbol=symbol)
    return [net, *output, f"w ← w + rate·{delta}·x", offset if rule.learn else fixed]


def right_or_wrong(rule: Rule, is_right: bool) -> str:
    """What follows from an output. In a batch, the weights change at its end and not at a row."""
    if rule.in_batches and is_right:
        return _("Right: this row calls for no update.")
    if rule.in_batches:
        return _("Wrong: this row calls for an update.")
    return _("Right: nothing changes.") if is_right else _("Wrong: update the weights.")


def _delta_is_t_minus_o(rule: Rule) -> bool:
    """Within a margin, t − o can be 0 at a mistake. At a tie that is a mistake, there is no o."""
    return rule.update == "error" and not rule.margin and rule.tie != "mistake"


class PerceptronMethod(Method):
    presets = {
        "standard": Preset(N_("Perceptron: 0 and 1"), {}, ("labels",), N_("0 and 1")),
        "sklearn": Preset(
            N_("Perceptron: ±1, adds t·x"),
            {
                "labels": "bipolar",
                "tie": "mistake",
                "update": "target",
                "repeat": "continue",
                "bias_last": True,
            },
            ("labels", "update"),
            N_("±1, adds t·x"),
        ),
        "bipolar": Preset(
            N_("Perceptron: ±1, adds 2·t·x"),
            {"labels": "bipolar"},
            ("labels", "update"),
            N_("±1, adds 2·t·x"),
        ),
        "fixed": Preset(
            N_("Perceptron: fixed threshold"),
            {"learn": False, "write": "threshold"},
            ("learn",),
            N_("fixed threshold"),
        ),
        "classic": Preset(
            N_("Perceptron: halving rate"),
            {
                "tie": "negative",
                "learn": False,
                "write": "threshold",
                "start": "random",
                "rate": Fraction("0.26"),
                "decay": Fraction("0.5"),
                "stop": "correct",
                "numbers": "float32",
            },
            ("decay",),
            N_("halving rate"),
        ),
    }
    settings = FOR_MISTAKES | FOR_ONE_UNIT | {"labels", "tie", "update", "margin"}
    in_whole_numbers = has_convergence_theorem = True

    @property
    def title(self) -> str:
        return N_("Perceptron") if len(self.presets) > 1 else super().title

    def learner(self, rule: Rule, margin: Number) -> Layer:
        return Layer(self.step_unit(rule, margin))

    def step_unit(self, rule: Rule, margin: Number) -> TextbookPerceptron:
        unit = super().step_unit(rule, margin)
        order_matters = rule.bias_last and rule.numbers == "float64"
        return BiasLast(**vars(unit)) if order_matters else unit

    def delta_size(self, rule: Rule) -> int:
        return 2 if rule.update == "error" and rule.labels == "bipolar" else 1

    def formulas(self, rule: Rule, outputs: int) -> list[str]:
        if _delta_is_t_minus_o(rule):
            delta = "(t − o)"
        elif rule.labels == "binary":
            delta = "(2t − 1)"
        else:
            delta = "2t" if self.delta_size(rule) == 2 else "t"
        return unit_formulas(rule, self.output_formulas(rule), delta)

    def output_formulas(self, rule: Rule) -> list[str]:
        """The lines between net and the update."""
        if rule.tie == "mistake":
            lines = [_("o = 1 if net > 0, {low} if net < 0; a tie is a mistake", low=rule.low)]
        else:
            sign = "≥" if rule.tie == "positive" else ">"
            lines = [_("o = 1 if net {sign} 0, else {low}", sign=sign, low=rule.low)]
        if rule.margin:
            lines.append(_("|net| ≤ {margin} counts as a mistake", margin=shown(rule.margin)))
        return lines if _delta_is_t_minus_o(rule) else [*lines, _("after a mistake:")]

    def error_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        last, lines = step.trace[-1], []
        for unit in units:
            numbers = last.nets[unit], last.outputs[unit], step.targets[unit], last.deltas[unit]
            name, sentence = notation.output_names[unit], self.sentence(notation.rule, *numbers)
            lines.append(WorkingLine(f"{name}: {sentence}" if len(last.nets) > 1 else sentence))
        return lines

    def sentence(self, rule: Rule, net: Number, o: Number, t: Number, delta: Number) -> str:
        """One unit's output, and what follows from it."""
        if math.isnan(o):  # That is how an undecided output is written.
            return _("net = 0, and a tie counts as a mistake.")
        if o == t and delta:
            so = _("Right, but within the margin.")
        else:
            so = right_or_wrong(rule, o == t)
        return f"{self.because(rule, net, o)} {so}"

    def because(self, rule: Rule, net: Number, o: Number) -> str:
        """How an output follows from net."""
        test = f"net {'>' if net > 0 else '<' if net < 0 else '='} 0"
        return _("{test}, so the output is {output}.", test=test, output=o)

    def delta_text(self, step: Step, layer: int, unit: int, notation: Notation) -> str:
        t, o, delta = step.targets[unit], step.trace[0].outputs[unit], step.trace[0].deltas[unit]
        if _delta_is_t_minus_o(notation.rule):
            return f"({t} − {notation.factor(o)})"
        return notation.factor(delta)
