"""What else follows when a setting of a form is changed. Its opposite takes all of that back."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from perceptron.core.dataset import Dataset
from perceptron.core.fields import problems_in, text_of
from perceptron.core.model import Model
from perceptron.core.numbers import as_printed, in_full, number_in, plain
from perceptron.core.rule import OFFSETS
from perceptron.core.run import Run
from perceptron.lab.drafts import FIELDS, Draft
from perceptron.lab.forms import Form, Texts
from perceptron.lab.owners import DECIDING, GROUPS, Group
from perceptron.lab.settings import SETTINGS
from perceptron.learners.perceptron import Number

_FIRST_LOOK = 10_000_000  # About how many multiplications the first run on new data may take.
_LONGEST_START = 16


def settled(
    old: Form, new: Form, given: Collection[str] = (), groups: Sequence[Group] = GROUPS
) -> Form:
    """The new form, in which each setting that is not given has followed its context.

    It gets what was set aside for its new context, or else as much of its old text as holds there.
    The old text is set aside, unless the way back would carry it all.
    """
    if old.key == new.key and all(old.text(name) == new.text(name) for name in DECIDING):
        return new
    aside = dict(new.aside)
    for group in groups:
        left, reached = (f"{group.names[0]} for {group.context(each)}" for each in (old, new))
        if left == reached:
            continue
        texts = aside.pop(reached) if reached in aside else group.carried(old, new)
        if not any(name in given for name in group.names):
            changes = {name: texts.get(name, "") for name in group.names}
            new = replace(new, draft=new.draft.changed(changes))
        brought_back = {name: text for name, text in group.carried(new, old).items() if text}
        if brought_back != group.texts(old):
            aside[left] = group.texts(old)
        else:
            aside.pop(left, None)
    return replace(new, aside=aside)


def changed(form: Form, changes: Texts) -> Form:
    """The form after some settings are changed. A typed bias or threshold follows `write`."""
    draft = form.draft.changed(changes)
    if "write" in changes and changes.keys().isdisjoint(OFFSETS):
        draft = _in_its_notation(draft)
    return settled(form, replace(form, draft=draft), changes)


def with_draft(form: Form, draft: Draft) -> Form:
    """The form with just this draft. What the draft has no place for is set aside."""
    return settled(form, replace(form, draft=draft), FIELDS)


def with_settings(draft: Draft, changes: Texts) -> Draft:
    """The draft after some changes, for a use that has no way back."""
    return changed(Form(draft), changes).draft


def with_same_units(old: Draft, new: Draft, data: Dataset | None) -> Draft:
    """A changed draft, whose new rate does not change the default number of hidden units."""
    rate = new.texts.get("rate", "")
    hidden = old.rule_for(data).hidden
    is_moved = rate and old.changed({"rate": rate}).rule_for(data).hidden != hidden
    return new.changed({"hidden": new.texts.get("hidden") or text_of(hidden)}) if is_moved else new


def notation_of(draft: Draft) -> str:
    """Whether a draft would be written with a bias or a threshold, if neither were typed."""
    return draft.changed(dict.fromkeys(OFFSETS, "")).rule.write


def _in_its_notation(draft: Draft) -> Draft:
    wanted = notation_of(draft)
    typed = [name for name in OFFSETS if name in draft.texts]
    if len(typed) != 1 or typed == [wanted]:
        return draft
    return draft.changed({typed[0]: "", wanted: _negated(draft.texts[typed[0]])})


def _negated(text: str) -> str:
    """A number with the other sign, and the same digits: 1/2 does not become -0.5."""
    if not number_in(text):
        return text
    digits = plain(text).lstrip("+-")
    return digits if plain(text).startswith("-") else f"-{digits}"


def weights_fit(draft: Draft, data: Dataset) -> bool:
    """Whether a draft has starting weights, and they are of the shape that this data needs."""
    if "weights" not in draft.texts or problems_in(SETTINGS, draft.only(SETTINGS)):
        return False
    model = Model(draft.rule_for(data), data)
    sizes = [len(unit) for unit in model.rule.weights or ()]
    if model.is_one_unit:
        return (len(sizes) if len(sizes) > 1 else sizes[0]) in (data.inputs, data.given_inputs)
    return sizes == [len(unit) for unit in model.shape.units(range(model.size))]


def first_look_rounds(draft: Draft, data: Dataset) -> str:
    """A round limit that keeps the first run on large new data short, if it needs one."""
    rule = draft.rule_for(data)
    weights = Model(rule, data).size
    affordable = _FIRST_LOOK // (len(data) * (weights + 7) + 1)
    if "rounds" in draft.texts or affordable >= rule.rounds:
        return ""
    return str(next((each for each in (500, 200, 100, 50) if each <= affordable), 20))


def starting_from(draft: Draft, run: Run, w: Sequence[Number]) -> Draft:
    """The draft with these weights as its start. Very long numbers are rounded."""

    def text(value: Number) -> str:
        exact = in_full(as_printed(value))
        return exact if len(exact) <= _LONGEST_START else in_full(Fraction(f"{float(value):.6f}"))

    if run.model.is_one_unit:
        start = {"weights": ",".join(map(text, w[1:])), run.rule.write: text(run.rule.offset(w[0]))}
        return draft.changed(dict.fromkeys(OFFSETS, "") | start)
    units = (",".join(map(text, unit)) for unit in run.as_units(w))
    return draft.changed(dict.fromkeys(OFFSETS, "") | {"weights": ";".join(units)})
