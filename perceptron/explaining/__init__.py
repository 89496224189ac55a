"""A run's formula, symbols and working, for any method. All of its numbers come from the trace."""

from perceptron.core.fields import text_of
from perceptron.core.rule import RULE_FIELDS, Rule
from perceptron.core.run import Run
from perceptron.explaining.explainer import ClassName, Explainer
from perceptron.i18n import _, language

__all__ = ["ClassName", "Explainer", "explain", "formulas"]


def explain(run: Run, decimals: int | None = None) -> Explainer:
    """The explainer for a run. It is made once, and kept with the run."""
    key = f"explainer {decimals} {language()}"
    if key not in run.cache:
        run.cache[key] = Explainer(run, decimals)
    explainer: Explainer = run.cache[key]
    return explainer


def formulas(rule: Rule, outputs: int = 1, has_classes: bool = True) -> list[str]:
    """The rule as a textbook would print it, and a line for each way in which it is varied."""
    lines = rule.method.formulas(rule, outputs)
    if has_classes and (line := rule.method.class_formula(rule)):
        lines.append(line)
    if rule.batch == "yes":
        lines.append(_("a round's changes are added at its end"))
    elif rule.batch == "mean":
        lines.append(_("the mean of a round's changes is added at its end"))
    elif rule.in_batches:
        lines.append(_("after every {n} rows, the mean of their changes is added", n=rule.batch))
    for name, value in rule.differences.items():
        if RULE_FIELDS[name].formula:
            lines.append(_(RULE_FIELDS[name].formula, value=text_of(value)))
    return lines
