"""The perceptron with a unit for each class."""

from perceptron.core.method import FOR_MISTAKES, Method, Preset, Targets, Units, WorkingLine
from perceptron.core.notation import Notation
from perceptron.core.rule import Rule
from perceptron.core.step import Step
from perceptron.i18n import N_, _
from perceptron.learners.layer import winner
from perceptron.learners.multiclass import Multiclass
from perceptron.learners.perceptron import Number, Perceptron
from perceptron.methods.perceptron import right_or_wrong


class MulticlassMethod(Method):
    presets = {"multiclass": Preset(N_("Several classes"), {})}
    settings = FOR_MISTAKES
    targets = Targets(classes="all")
    in_whole_numbers = True

    def learner(self, rule: Rule, margin: Number) -> Multiclass:
        return Multiclass(Perceptron())

    def formulas(self, rule: Rule, outputs: int) -> list[str]:
        return [
            _("net = w·x + b, for each class"),
            _("o = the class with the highest net"),
            _("after a mistake:"),
            "w[t] ← w[t] + rate·x",
            "w[o] ← w[o] − rate·x",
            _("b likewise, with x = 1") if rule.learn else _("{symbol} stays fixed", symbol="b"),
        ]

    def error_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        name = notation.class_name(winner(step.trace[-1].outputs))
        so = right_or_wrong(notation.rule, not step.updated)
        return [WorkingLine(f"{_('The first with the highest net is {name}.', name=name)} {so}")]
