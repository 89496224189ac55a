"""A set of variants, in words."""

from collections import Counter
from collections.abc import Iterator

from perceptron.core.fields import text_of
from perceptron.core.numbers import shown
from perceptron.errors import quoted, some
from perceptron.i18n import _, ngettext
from perceptron.lab.assignments.choosing import VariantSet
from perceptron.views.text.latex import is_latin


def _effort(made: VariantSet) -> Iterator[str]:
    variants, steps = made.variants, made.template.steps
    yield ngettext(
        "{n} variant, from seed {seed}.",
        "{n} variants, from seed {seed}.",
        len(variants),
        seed=made.seed,
    )
    yield ngettext("Each asks for {n} step.", "Each asks for {n} steps.", steps)
    rule = made.template.setup.rule
    if rule.method.corrects_mistakes:
        updates = sorted({each.updates for each in variants})
        yield _("Steps with an update: {counts}.", counts=_(" or ").join(map(str, updates)))
    if rule.applies("rate"):
        yield _("The rate is {rate}.", rate=shown(rule.rate))


def _differences(made: VariantSet) -> Iterator[str]:
    """How the variants differ from each other, and from the set-up."""
    template, rule = made.template, made.setup.rule
    if not template.has_new_rows:
        yield _("They have the set-up's rows, and each has its own start.")
    elif made.plan.vary == "rows":
        yield _("Each has its own four rows and its own start.")
    else:
        yield _(
            "The set-up's data is unfit for pencil and paper, so each has its own four rows and "
            "its own start."
        )
    if (hidden := template.model.hidden) != rule.method.hidden_layers(rule):
        yield _("For work by hand, the hidden units were cut to {sizes}.", sizes=text_of(hidden))


def set_summary(made: VariantSet) -> list[str]:
    """What was made, and what the instructor should know before handing it out."""
    lines = [" ".join(_effort(made)), " ".join(_differences(made))]
    named = [each for each in made.variants if each.name]
    if named:
        first, last = quoted(named[0].name), quoted(named[-1].name)
        lines.append(_("The class list goes from {first} to {last}.", first=first, last=last))
    counts = Counter((each.name.casefold(), each.id) for each in named)
    if twice := [each.name for each in named if counts[each.name.casefold(), each.id] > 1]:
        message = _("These names are in it twice, so their files must give the variant: {names}.")
        lines.append(message.format(names=some(map(quoted, dict.fromkeys(twice)))))
    view = made.variants[0].view
    if not is_latin("".join([*view.words(), *(each.name for each in named)])):
        lines.append(
            _(
                "pdflatex prints a letter that it lacks as “?”, and has Korean only with kotex. "
                "The HTML has every letter."
            )
        )
    return lines
