"""A lock holds a setting's value, whichever control would have changed it."""

from dataclasses import replace

from perceptron.core.fields import text_of
from perceptron.core.rule import OFFSETS
from perceptron.data.choices import TABLE_CHOICES
from perceptron.data.generated import GENERATORS
from perceptron.errors import InputError
from perceptron.lab.changes import changed, with_settings
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import Form
from perceptron.lab.settings import CONVENTIONS, conventions_of
from perceptron.lab.sources import on_data_of
from perceptron.lab.state.values import State

_OF_THE_SHAPE = {"label", "columns", "words", "extra"}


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


def _choices_that_hold(linked: Draft, draft: Draft) -> dict[str, str]:
    """The link's choices of data. On a table with other columns, only those that name none."""
    try:
        has_same_columns = linked.outline().names == draft.outline().names
    except InputError:
        has_same_columns = False
    names = [*TABLE_CHOICES, "test"] if has_same_columns else ["missing", "case"]
    names += ["extra", "scale"] + ([] if linked.choices.test_column else ["test"])
    return linked.only(names)


def _link_fitted_to(state: State, draft: Draft) -> dict[str, str]:
    """As many of the link's settings as a draft's method and data have a place for."""
    linked, rule = state.place.linked, {"rule": draft.texts.get("rule", "")}
    is_other_data = (draft.name, draft.table) != (linked.name, linked.table)
    if is_other_data and not state.view.locked("data"):
        choices = _choices_that_hold(linked, draft)
        choices |= draft.only(_OF_THE_SHAPE - state.view.locked_names)  # Weights must fit these.
        texts = {**draft.only(["data"]), **linked.only(["rule", "activation"]), **choices}
        fitted = on_data_of(Form(linked), Form(Draft(texts, draft.table), key=draft.name), rule)
    else:
        choices, fitted = dict(linked.texts), changed(Form(linked), rule)
    # A unit for each class can learn the link's pair just as well.
    pair = {name: text for name, text in choices.items() if name in ("positive", "negative")}
    return {**fitted.draft.texts, **pair}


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
    fitted = _link_fitted_to(state, draft)
    draft = draft.changed({name: fitted.get(name, "") for name in locked - set(CONVENTIONS)})
    if "bias" in locked and "write" not in locked and "write" in draft.texts:
        draft = with_settings(draft, {"write": draft.texts["write"]})
    # Defaults follow the data.
    data = state.run.data if state.dataset is None and state.run else state.dataset
    held = state.place.held or conventions_of(linked.rule)
    has_no_place = {
        "start": _has_lost_start(state, draft),
        "order": "order" in linked.texts and "order" not in fitted,
    }
    for name in [name for name in CONVENTIONS if name in locked]:
        draft = draft.changed({name: linked.texts.get(name, "")})
        rule = draft.rule_for(data)
        if not rule.applies(name) or has_no_place.get(name):
            draft = draft.changed({name: ""})
        elif text_of(getattr(rule, name)) != held[name]:  # Another method has another preset.
            draft = draft.changed({name: held[name]})
    return draft


def form_within_locks(state: State, form: Form) -> Form:
    """A form as far as the locks allow it."""
    if state.view.locked("data") and form.source != state.form.source:
        return state.form
    return replace(form, draft=within_locks(state, form.draft))


def allows(state: State, draft: Draft) -> bool:
    """Whether the locks would let a draft be just as it is, with all that they hold in it."""
    return within_locks(state, draft) == draft and not _has_lost_start(state, draft)
