"""The next steps that a verdict offers, and what was tried for them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from perceptron.core.numbers import shown
from perceptron.core.rule import RULE_FIELDS
from perceptron.explaining import Explainer
from perceptron.i18n import N_, _
from perceptron.lab.ideas import Changes
from perceptron.lab.remedies import Attempt
from perceptron.proof.verdict import Verdict
from perceptron.views.text.findings import better_weights

_MOST_FAILURES = 6

_TITLES = {
    "extra=product": N_("Add the input x1·x2"),
    "extra=quadratic": N_("Add the inputs x1², x2² and x1·x2"),
    "rule=network": N_("Add a hidden layer"),
    "rule=standard": N_("Use the perceptron rule"),
    "rule=multiclass": N_("Use the perceptron rule"),
    "learn=yes": N_("Learn the threshold"),
    "scale=standard": N_("Standardise the inputs"),
    "numbers=exact": N_("Use exact numbers"),
    "start=random": N_("Start from random weights"),
    "keep=last": N_("Keep the last weights"),
    "keep=pocket": N_("Keep the best weights"),
    "order=shuffled": N_("Shuffle the rows"),
    "updates=": N_("Lift the update limit"),
    "rate=": N_("Use the default rate"),
    "rate": N_("Try rate {value}"),
    "rounds": N_("Allow {value} rounds"),
    "seed": N_("Start from seed {value}"),
    "hidden": N_("Try {value} hidden units"),
}


class Offer(NamedTuple):
    """A next step: the link parameters that it changes."""

    title: str
    changes: Changes


def _result(explainer: Explainer, attempt: Attempt) -> str:
    if attempt.trend == "diverged":
        return _("diverged")
    if explainer.data.classes:
        return _("{n} wrong", n=f"{attempt.score:,.0f}")
    return _("mean squared error {error}", error=explainer.measure(attempt.score))


def _title(explainer: Explainer, attempt: Attempt) -> str:
    """What a remedy is called. Unless it gets every row right, that says how it did."""
    (name, text), *others = attempt.changes.items()
    if f"{name}={text}" in _TITLES:
        title = _(_TITLES[f"{name}={text}"])
    else:
        value = f"{int(text):,}" if name == "rounds" else shown(Fraction(text))
        title = _(_TITLES[name], value=value)
    notes = [f"{other}={value}" for other, value in others if value and other in RULE_FIELDS]
    if attempt.score or not explainer.data.classes:
        if attempt.trend == "converged":
            notes.append(_("converges"))
        elif attempt.goal == "descend":
            notes.append(_("the loss falls"))
        notes.append(_result(explainer, attempt))
    return f"{title} ({', '.join(notes)})" if notes else title


def _failure(explainer: Explainer, attempt: Attempt) -> str:
    changes = (f"{name}={text or _('default')}" for name, text in attempt.changes.items())
    return f"{', '.join(changes)} ({_result(explainer, attempt)})"


def remedies(explainer: Explainer, attempts: Sequence[Attempt]) -> list[Offer]:
    """The changes that were tried, and worked."""
    return [Offer(_title(explainer, each), each.changes) for each in attempts if each.is_remedy]


def offers(explainer: Explainer, verdict: Verdict, attempts: Sequence[Attempt]) -> list[Offer]:
    """Steps that are worth a look, and the remedies."""
    run, found = explainer.run, []
    if verdict.kind in ("trained", "stopped") and run.last_step:
        found.append(Offer(_("Go through it from the start"), {"step": "0"}))
    if better := better_weights(run, verdict):
        title = _("Show the best weights seen") if better.every_update else _("Show that round")
        found.append(Offer(title, {"step": str(better.step)}))
    return found + remedies(explainer, attempts)


def what_was_tried(explainer: Explainer, attempts: Sequence[Attempt]) -> list[str]:
    """What more rounds did; and what failed, under a gradient method or if nothing worked."""
    run, found = explainer.run, []
    for each in attempts:
        if run.loss and each.is_remedy and each.setting == "rounds" and not each.score:
            rounds = f"{int(each.changes['rounds']):,}"
            found.append(_("A trial of {n} rounds got every row right.", n=rounds))
    worked = {each.setting for each in attempts if each.is_remedy}
    failures = [each for each in attempts if each.setting not in worked]
    if failures and (run.loss or not worked):
        items = [_failure(explainer, each) for each in failures[:_MOST_FAILURES]]
        more = "; …" if len(failures) > _MOST_FAILURES else ""
        found.append(_("Tried, without success: {trials}.", trials="; ".join(items) + more))
    return found
