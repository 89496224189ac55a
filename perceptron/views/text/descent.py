"""What the loss of a gradient method did, in words."""

from collections.abc import Iterator
from functools import partial

from perceptron.core.run import Run
from perceptron.explaining import Explainer
from perceptron.i18n import _
from perceptron.proof.descent import NEAR, Descent


def loss_figures(run: Run, descent: Descent, explainer: Explainer) -> Iterator[str]:
    """The evidence for a trend."""
    losses, lately, digits = descent.losses, descent.lately, 4
    if losses and descent.trend in ("improving", "rising"):  # A small change takes more digits.
        while digits < 8 and f"{lately[0]:.{digits}g}" == f"{lately[-1]:.{digits}g}":
            digits += 1
    measure = partial(explainer.measure, digits=digits)
    since, end = f"{len(losses) - len(lately) + 1:,}", f"{len(losses):,}"
    if losses:
        yield _(
            "Summed over the rows as they were met, the loss was {first} in round 1 and {last} in "
            "round {n}.",
            first=measure(losses[0]),
            last=measure(losses[-1]),
            n=end,
        )
    if descent.trend in ("improving", "rising") and len(lately) < len(losses):
        yield _("In round {n} it was {loss}.", n=since, loss=measure(lately[0]))
    elif descent.trend in ("levelled", "unsteady"):
        low, high = measure(min(lately)), measure(max(lately))
        if low == high:
            yield _("In rounds {a} to {b} it stayed at {loss}.", a=since, b=end, loss=low)
        else:
            yield _(
                "In rounds {a} to {b} it was between {low} and {high}.",
                a=since,
                b=end,
                low=low,
                high=high,
            )
    needs_more = descent.lowest is not None or descent.trend == "unsteady" or run.rule.penalty
    if descent.first_and_last and (not losses or (needs_more and not run.is_trained)):
        yield _held_still(run, *map(measure, descent.first_and_last))
    if not run.is_trained:
        yield from _about_the_minimum(run, descent, explainer)


def _held_still(run: Run, first: str, last: str) -> str:
    if run.rule.penalty:
        return _(
            "Held still, and with the penalty, the starting weights have a loss of {first}, and "
            "the last of {last}.",
            first=first,
            last=last,
        )
    return _(
        "Held still, the starting weights have a loss of {first}, and the last of {last}.",
        first=first,
        last=last,
    )


def cautions(run: Run, descent: Descent) -> Iterator[str]:
    """What a student could otherwise misread in the trend."""
    if run.is_trained:
        return
    if descent.is_symmetric:
        yield _(
            "The hidden units started with the same weights, and still have: nothing broke that "
            "symmetry, so they act as one unit."
        )
    elif descent.trend == "levelled" and not run.rule.method.has_one_minimum(run.rule):
        yield _("A level loss may be only a plateau, and need not be a minimum.")


def _about_the_minimum(run: Run, descent: Descent, explainer: Explainer) -> Iterator[str]:
    least = _("the least possible") if run.rule.learn else _("the least with the fixed biases")
    if descent.can_be_halved:
        yield _("The least loss is less than half of that.")
    elif descent.lowest is not None and descent.trend == "converged":
        yield _("That is within {near} of {least}.", near=f"{NEAR:.1%}", least=least)
    elif descent.lowest is not None:
        yield _(
            "That is above {least}, {loss}.", least=least, loss=explainer.measure(descent.lowest)
        )
