"""A network of step units, whose weights are set by hand. `activation=step` chooses it."""

import math
from dataclasses import replace

from perceptron.core.method import STARTING, Method, Units, WorkingLine
from perceptron.core.notation import Notation
from perceptron.core.rule import Rule
from perceptron.core.step import Step
from perceptron.i18n import _
from perceptron.learners.layer import Layer
from perceptron.learners.perceptron import Number
from perceptron.learners.wired import Wired


class WiredMethod(Method):
    settings = STARTING | {"hidden", "activation", "tie"}
    boundary = "corners"
    corrects_mistakes = False

    def hidden_layers(self, rule: Rule) -> tuple[int, ...]:
        return rule.hidden

    def learner(self, rule: Rule, margin: Number) -> Wired:
        unit = self.step_unit(rule, margin)
        return Wired(replace(unit, tie=int(rule.tie == "positive")), Layer(unit))

    def formulas(self, rule: Rule, outputs: int) -> list[str]:
        sign = "≥" if rule.tie == "positive" else ">"
        step = _("step(net) = 1 if net {sign} 0, else 0", sign=sign)
        lines = ["h = step(w·x + b)", "o = step(v·h + c)", step]
        if rule.tie == "mistake":
            lines.append(_("at an output unit, a tie is a mistake"))
        if len(rule.hidden) > 1:
            lines.append(_("each hidden layer likewise, from the h before it"))
        return [*lines, _("the weights are set by hand")]

    def output_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        last, lines = step.trace[-1], []
        for unit in units:
            tag, net, o = notation.tags[unit], last.nets[unit], last.outputs[unit]
            if math.isnan(o):  # That is how an undecided output is written.
                tie = _("net = 0, and a tie counts as a mistake.")
                lines.append(WorkingLine(f"{notation.output_names[unit]}: {tie}" if tag else tie))
            else:
                formula = f"o{tag} = step({notation.number(net)})"
                lines.append(WorkingLine(formula, notation.number(o)))
        return lines

    def error_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        is_right = all(step.trace[-1].outputs[unit] == step.targets[unit] for unit in units)
        return [WorkingLine(_("That is right.") if is_right else _("That is wrong."))]
