"""A network of step units, whose weights are set by hand. `activation=step` chooses it."""

import math
from dataclasses import replace

from perceptron.core.method import STARTING, Method, WorkingLine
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

    def decision(self, step: Step, notation: Notation) -> list[WorkingLine]:
        last, lines = step.trace[-1], []
        for tag, name, net, o in zip(notation.tags, notation.output_names, last.nets, last.outputs):
            if math.isnan(o):  # That is how an undecided output is written.
                tie = _("net = 0, and a tie counts as a mistake.")
                lines.append(WorkingLine(f"{name}: {tie}" if tag else tie))
            else:
                formula = f"o{tag} = step({notation.number(net)})"
                lines.append(WorkingLine(formula, notation.number(o)))
        so = _("That is right.") if last.outputs == step.targets else _("That is wrong.")
        return [*lines, WorkingLine(so)]
