"""A lock holds a setting's value, whichever control would have changed it."""

from dataclasses import replace

from perceptron.core.fields import text_of
from perceptron.core.rule import OFFSETS
from perceptron.data.generated import GENERATORS
from perceptron.lab.changes import changed, with_settings
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import Form
from perceptron.lab.settings import CONVENTIONS
from perceptron.lab.sources import OF_THE_DATA, on_data_of
from perceptron.lab.state.values import State


def locked_names(state: State) -> frozenset[str]:
    """What the link locks; and the seed too, if something that is locked comes from it."""
    view, linked = state.view, state.place.linked
    if not view.locks:
        return frozenset()
    is_random = linked.rule.start == "random"
    drawn = [
        view.locked("data") and (linked.name in GENERATORS or "test" in linked.texts),
        view.locked("weights") and is_random and "weights" not in linked.texts,
        view.locked("bias") and is_random and linked.texts.keys().isdisjoint(OFFSETS),
    ]
    return view.locked_names | ({"seed"} if any(drawn) else set())


def _link_beside(state: State, draft: Draft) -> Draft:
    """The link's draft under another's method, and on its data unless that is locked."""
    linked = Form(state.place.linked)
    if not state.view.locked("data") and draft.only(OF_THE_DATA) != linked.draft.only(OF_THE_DATA):
        linked = on_data_of(linked, Form(draft))
    return changed(linked, {"rule": draft.texts.get("rule", "")}).draft


def _has_lost_start(state: State, draft: Draft) -> bool:
    """Whether a draft is without the weights, or the threshold, that the link gives and locks."""
    linked = state.place.linked
    return any(
        state.view.locked(*names) and linked.only(names) and not draft.only(names)
        for names in (["weights"], OFFSETS)
    )


def within_locks(state: State, draft: Draft) -> Draft:
    """A draft with everything that is locked put back to the link's value.

    A value that its method or its data has no place for, such as one unit's weights in a network,
    is left out meanwhile. Nobody could mend it, as it is locked.
    """
    linked, locked = state.place.linked, locked_names(state)
    if not locked:
        return draft
    if "rule" in locked:
        draft = draft.changed({"rule": linked.texts.get("rule", "")})
    if "data" in locked:
        draft = Draft(draft.texts, linked.table)
    held = _link_beside(state, draft).texts
    draft = draft.changed({name: held.get(name, "") for name in locked if name not in CONVENTIONS})
    if "bias" in locked and "write" not in locked and "write" in draft.texts:
        draft = with_settings(draft, {"write": draft.texts["write"]})
    data = (
        state.run.data if state.dataset is None and state.run else state.dataset
    )  # Defaults follow it.
    for name in [name for name in CONVENTIONS if name in locked]:
        draft = draft.changed({name: linked.texts.get(name, "")})
        rule = draft.rule_for(data)
        value = text_of(getattr(state.place.linked_rule or linked.rule, name))
        if not rule.applies(name) or (name == "start" and _has_lost_start(state, draft)):
            draft = draft.changed({name: ""})
        elif text_of(getattr(rule, name)) != value:  # Another method has another preset.
            draft = draft.changed({name: value})
    return draft


def form_within_locks(state: State, form: Form) -> Form:
    """A form as far as the locks allow it."""
    if state.view.locked("data") and form.source != state.form.source:
        return state.form
    return replace(form, draft=within_locks(state, form.draft))


def allows(state: State, draft: Draft) -> bool:
    """Whether the locks would let a draft be just as it is, with all that they hold in it."""
    return within_locks(state, draft) == draft and not _has_lost_start(state, draft)
