"""The verdict in words, and the next steps that it offers."""

import re
from typing import NamedTuple

from perceptron.i18n import _, ngettext
from perceptron.numerals import shown, written
from perceptron.run import Run
from perceptron.training import most_rounds
from perceptron.verdict import Verdict
from perceptron.views.markup import Markup, h, join
from perceptron.views.notation import model
from perceptron.views.proof import proof


class Offer(NamedTuple):
    """A next step: the link parameters that it changes."""

    title: str
    changes: dict[str, str]


def headline(verdict: Verdict) -> str:
    """Which case holds."""
    return {
        "trained": _("Trained"),
        "inseparable": _("No line can do it"),
        "threshold": _("A line exists, but not with this fixed threshold"),
        "unfinished": _("A line exists, but this run did not finish"),
        "undecided": _("Not trained, and the reason is undecided"),
        "empty": _("There are no rows yet"),
    }[verdict.kind]


def ending(run: Run) -> str:
    """How the run ended."""
    rounds = ngettext("{n} round", "{n} rounds", run.rounds)
    if run.outcome == "trained":
        updates = ngettext("{n} update", "{n} updates", sum(run.updates))
        return _("Every row is right after {updates} in {rounds}.", updates=updates, rounds=rounds)
    how = {
        "stalled": _("The rate shrank to nothing in {rounds}.", rounds=rounds),
        "cycle": _("The weights repeat in a cycle; stopped after {rounds}.", rounds=rounds),
        "limit": _("The run hit its limit of {rounds}.", rounds=rounds),
    }[run.outcome]
    wrong = ngettext(
        "{n} of {rows} rows is wrong.",
        "{n} of {rows} rows are wrong.",
        run.errors,
        rows=f"{len(run.data):,}",
    )
    return f"{how} {wrong}"


def findings(run: Run, verdict: Verdict) -> list[str]:
    """The sentences that follow the headline."""
    if verdict.kind == "empty":
        return []
    rule, found = run.rule, [ending(run)]
    found.append(_("It ends with {model}.", model=model(rule, run.end)))
    if verdict.bound is not None:
        found.append(
            _("The convergence theorem allows at most {n} updates.", n=f"{verdict.bound:,}")
        )
    if verdict.kind == "trained" and verdict.separable is False:
        found.append(_("That is luck in the rounding: in exact numbers, no line can do it."))
    if verdict.kind == "undecided":
        found.append(_("The search for a proof ran out of time."))
    if verdict.line:
        found.append(_("A line that works: {model}.", model=model(rule, verdict.line)))
    if (pocket := verdict.pocket) and pocket.errors < run.errors:
        best = {"model": model(rule, run.weights_at(pocket.step)), "n": f"{pocket.errors:,}"}
        found.append(
            _("The best weights seen were {model}, with {n} wrong.", **best)
            if pocket.every_update
            else _("The best weights at the end of a round were {model}, with {n} wrong.", **best)
        )
    return found


def offers(run: Run, verdict: Verdict) -> list[Offer]:
    """What to try next."""
    data, found = run.data, []
    if verdict.kind == "trained":
        found.append(Offer(_("Go through it from the start"), {"step": "0"}))
    if verdict.kind == "inseparable" and data.inputs >= 2 and not data.has_product:
        found.append(Offer(_("Add the input x1·x2"), {"extra": "product"}))
    if verdict.pocket:
        found.append(Offer(_("Show the best weights seen"), {"step": str(verdict.pocket.step)}))
    if rate := verdict.smaller_rate:
        found.append(Offer(_("Try rate {rate}", rate=shown(rate)), {"rate": written(rate)}))
    more = min(10 * run.settings.rounds, most_rounds(data))
    if verdict.kind in ("unfinished", "undecided") and run.outcome == "limit" and more > run.rounds:
        found.append(Offer(_("Allow {n} rounds", n=f"{more:,}"), {"rounds": str(more)}))
    if verdict.separable and verdict.kind != "empty" and run.outcome != "trained":
        if run.rule.learn == "no" and (verdict.kind == "threshold" or not found):
            found.append(Offer(_("Learn the threshold"), {"learn": "yes"}))
        elif run.rule.numbers != "exact" and not found:
            found.append(Offer(_("Use exact numbers"), {"numbers": "exact"}))
    return found


def verdict_text(run: Run, verdict: Verdict) -> str:
    """The verdict for a terminal, with the offers as flags."""
    lines = [f"{headline(verdict)}.", *findings(run, verdict)]
    if verdict.conflict:
        rows, conclusion = proof(run, verdict)
        lines += [*(f"  {row}" for row in rows), conclusion]
    for title, changes in offers(run, verdict):
        if "step" not in changes:
            lines.append(f"{title}: " + " ".join(f"--{k} {v}" for k, v in changes.items()))
    return "\n".join(lines) + "\n"


def _unbroken(text: str) -> str:
    """The text with no line break beside an operator."""
    return re.sub(" ([=+−<>≤≥]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def verdict_html(run: Run, verdict: Verdict, *, unfolded: bool = True) -> Markup:
    """The verdict with its proof."""
    parts = [
        h.h2(headline(verdict), class_=verdict.kind),
        h.p(_unbroken(" ".join(findings(run, verdict)))),
    ]
    if verdict.conflict:
        rows, conclusion = proof(run, verdict)
        listing = h.ul(map(h.li, rows), class_="formula")
        parts.append(
            h.details(
                h.summary(_("The proof")),
                listing,
                h.p(_unbroken(conclusion)),
                open=unfolded and len(rows) <= 6,
            )
        )
    return join(parts)
