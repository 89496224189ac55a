"""The verdict as a whole: its headline, findings and proof, for a terminal or a page."""

import re
from collections.abc import Sequence

from perceptron.core.run import Run
from perceptron.errors import as_flags
from perceptron.explaining import explain
from perceptron.i18n import N_, _
from perceptron.lab.remedies import Attempt
from perceptron.proof.verdict import Verdict
from perceptron.views.markup import Markup, h, join
from perceptron.views.text.descent import loss_figures
from perceptron.views.text.findings import findings, rounds_made, updates_made
from perceptron.views.text.offers import remedies, what_was_tried
from perceptron.views.text.proof import proof
from perceptron.views.text.typesetting import typeset

_TRENDS = {
    "converged": N_("Converged: {result}"),
    "improving": N_("Still improving: {result}"),
    "levelled": N_("Levelled off: {result}"),
    "unsteady": N_("The loss goes up and down: {result}"),
    "rising": N_("The loss is rising: {result}"),
}


def _result(run: Run, decimals: int | None) -> str:
    rows = len(run.data)
    if run.errors is None:
        result = _(
            "mean squared error {error}", error=explain(run, decimals).measure(run.kept.score)
        )
    else:
        result = _("{n} of {rows} rows right", n=f"{rows - run.errors:,}", rows=f"{rows:,}")
    return (
        _("{result}, with the kept weights", result=result) if run.keeps_other_weights else result
    )


def _is_one_step(run: Run, verdict: Verdict) -> bool:
    return verdict.kind == "stopped" or (verdict.kind == "unfinished" and run.is_one_step)


def headline(run: Run, verdict: Verdict, decimals: int | None = None) -> str:
    """Which case holds."""
    kind, has_lines = verdict.kind, run.model.outputs > (2 if run.model.per_class else 1)
    if kind in _TRENDS:
        return _(_TRENDS[kind], result=_result(run, decimals))
    if _is_one_step(run, verdict):
        done = updates_made(run) if run.reached_update_limit else rounds_made(run)
        return _("After {done}: {result}", done=done, result=_result(run, decimals))
    if kind == "trained" and (run.outcome != "trained" or not explain(run).learned):
        return _("Every row is right")
    if kind == "unfinished" and has_lines:
        return _("Lines exist, but this run did not find them")
    if kind == "unfinished" and not run.rule.method.corrects_mistakes:
        return _("A line exists, but this run did not find it")
    if kind == "threshold" and run.model.outputs > 1:
        return _("It can be done, but not with these fixed biases")
    if kind == "inseparable" and has_lines and run.model.per_class:
        return _("No lines can do it")
    return {
        "trained": _("Trained"),
        "averaged": _("The last weights are right, but their average is not"),
        "inseparable": _("No line can do it"),
        "threshold": _("A line exists, but not with this fixed threshold"),
        "unfinished": _("A line exists, but this run did not finish"),
        "undecided": _("Not trained, and the reason is undecided"),
        "diverged": _("The weights diverged"),
        "wrong": _("Some rows are wrong"),
        "empty": _("There are no rows yet"),
    }[kind]


def verdict_text(
    run: Run, verdict: Verdict, attempts: Sequence[Attempt], decimals: int | None = None
) -> str:
    """The verdict for a terminal, with the remedies as flags to add to the command."""
    lines = [f"{headline(run, verdict, decimals)}.", *findings(run, verdict, decimals)]
    if verdict.conflict:
        rows, conclusion = proof(run, verdict)
        lines += [*(f"  {row}" for row in rows), conclusion]
    lines += what_was_tried(explain(run, decimals), attempts)
    for title, changes in remedies(explain(run, decimals), attempts):
        lines.append(f"{title}: {as_flags(changes)}")
    return "\n".join(lines) + "\n"


def _unbroken(text: str) -> Markup:
    """The text with no line break beside an operator."""
    return typeset(re.sub(" ([=+−<>≤≥≈]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text))


def verdict_html(
    run: Run,
    verdict: Verdict,
    decimals: int | None = None,
    *,
    unfolded: bool = True,
    is_stale: bool = False,
) -> Markup:
    """The verdict with its proof. A stale one is of a run that is not the form's."""
    title = headline(run, verdict, decimals)
    if is_stale:
        title = _("Earlier run: {verdict}", verdict=title)
    is_plain = is_stale or _is_one_step(run, verdict)
    figures = []  # Of the loss. They are folded away where the headline sums them up.
    if verdict.descent and verdict.kind in _TRENDS:
        figures = list(loss_figures(run, verdict.descent, explain(run, decimals)))
    sentences = [each for each in findings(run, verdict, decimals) if each not in figures]
    rows, conclusion = proof(run, verdict) if verdict.conflict else ([], "")
    evidence = h.details(
        h.summary(_("The evidence") if figures else _("The proof")),
        h.p(_unbroken(" ".join(figures))) if figures else None,
        h.ul((h.li(typeset(row)) for row in rows), class_="formula proof") if rows else None,
        h.p(_unbroken(conclusion)) if rows else None,
        open=unfolded and len(rows) <= 4,
    )
    return join(
        h.h2(typeset(title), class_=None if is_plain else verdict.kind),
        h.p(_unbroken(" ".join(sentences))),
        evidence if figures or rows else None,
    )
