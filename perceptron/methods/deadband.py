"""The perceptron with an undecided band around net = 0."""

from fractions import Fraction

from perceptron.core.method import FOR_MISTAKES, FOR_ONE_UNIT, Preset
from perceptron.core.numbers import shown
from perceptron.core.rule import Rule
from perceptron.i18n import N_, _
from perceptron.learners.deadband import DeadBand
from perceptron.learners.perceptron import Number
from perceptron.methods.perceptron import PerceptronMethod


class DeadBandMethod(PerceptronMethod):
    presets = {
        "deadband": Preset(
            N_("Dead band"),
            {"labels": "bipolar", "tie": "mistake", "update": "target", "margin": Fraction("0.2")},
        )
    }
    settings = FOR_MISTAKES | FOR_ONE_UNIT | {"margin"}
    has_convergence_theorem = False

    def step_unit(self, rule: Rule, margin: Number) -> DeadBand:
        return DeadBand(**vars(super().step_unit(rule, margin)))

    def output_formulas(self, rule: Rule) -> list[str]:
        band = _("o = 1 if net > {m}, -1 if net < −{m}, else 0", m=shown(rule.margin))
        return [band, _("after a mistake:")]

    def because(self, rule: Rule, net: Number, o: Number) -> str:
        margin = shown(rule.margin)
        test = {1: f"net > {margin}", -1: f"net < −{margin}", 0: f"|net| ≤ {margin}"}[int(o)]
        return _("{test}, so the output is {output}.", test=test, output=o)
