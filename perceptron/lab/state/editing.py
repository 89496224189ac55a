"""Events that change the form."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from perceptron.core.fields import text_of
from perceptron.core.rule import OFFSETS
from perceptron.data.table import Table, plain_names
from perceptron.explaining import explain
from perceptron.lab import changes, sources
from perceptron.lab.drafts import FIELDS, OWN, Draft
from perceptron.lab.forms import EXAMPLE, Form
from perceptron.lab.own_table import with_own_table
from perceptron.lab.settings import CONVENTIONS, SETTINGS, named_by_title
from perceptron.lab.state.history import end_gesture, new_entry
from perceptron.lab.state.locks import form_within_locks, locked_names
from perceptron.lab.state.navigation import (
    at_step,
    in_window,
    look_at,
    open_tab,
    pause,
    stop_drawing,
    type_probe,
)
from perceptron.lab.state.notices import with_losses_named
from perceptron.lab.state.parts import HeldFrame, Import
from perceptron.lab.state.values import State
from perceptron.learners.perceptron import Number

NO_BOOK = "none"  # The way back from a book whose conventions no longer hold.


def with_waiting(state: State, waiting: Import | None) -> State:
    """The state with another import waiting, or none."""
    return replace(state, data=replace(state.data, waiting=waiting))


def _without_requests(state: State) -> State:
    """Whatever was asked of a draft ends with it."""
    starts = state.experiment.starts
    return replace(
        state,
        training=replace(state.training, problems=()),
        exporting=replace(state.exporting, wanted=""),
        practice=replace(state.practice, wants_another=False, wants_table_checked=False),
        code=replace(state.code, request=None, wants_log_checked=False),
        experiment=replace(state.experiment, starts=starts if starts and starts.results else None),
        refusal=None,
    )


def with_form(state: State, form: Form, *, is_new_link: bool = False) -> State:
    """The state with another form. Every change of the form comes through here."""
    if (waiting := state.data.waiting) and waiting.found and form.draft.takes != state.draft.takes:
        # Without its problems, it is read again under the new method.
        answers = {name: text for name, text in waiting.answers.items() if name != "rule"}
        state = with_waiting(state, replace(waiting, problems=(), answers=answers))
    if form.draft != state.draft or is_new_link:
        state = _without_requests(state)
    seen = state.data.seen
    if is_new_link:  # What was chosen for built-in data belongs to the last link.
        setup, seen = state.training.setup, {key: each for key, each in seen.items() if each.key}
        training = replace(state.training, is_hidden=bool(setup and setup.draft != form.draft))
        state = replace(stop_drawing(state), training=training)
    elif (form.source, form.draft.rule.method) != (state.form.source, state.draft.rule.method):
        state = look_at(state, ())  # A unit or a wire that was chosen is of another model.
    if not state.view.practice:
        state = replace(state, practice=replace(state.practice, sheet=None))
    if form.key == EXAMPLE and form.draft.table != sources.last_on(seen, EXAMPLE).draft.table:
        state = type_probe(replace(state, form=form), "")  # It was typed for another example.
    data = replace(state.data, seen=sources.with_seen(seen, form))
    return replace(pause(state), form=form, data=data)


def change(
    state: State,
    form: Form,
    gesture: str = "",
    *,
    meant: Collection[str] = (),
    is_kept: bool = False,
) -> State:
    """The form is changed, as far as the locks allow. What else that takes away is said."""
    form = replace(form, draft=Draft(form.draft.only(FIELDS), form.draft.table))
    form = form_within_locks(state, form)
    if form == state.form:
        return state
    return with_losses_named(
        state, with_form(new_entry(state, gesture), form), meant, is_kept=is_kept
    )


def retry(state: State) -> State:
    """The draft in the form is trained after all."""
    state = change(state, state.form)
    return replace(state, training=replace(state.training, problems=()))


def set_setting(state: State, name: str, text: str) -> State:
    """A setting is typed or chosen. The step on show stays."""
    draft = state.draft
    if name == "data":  # An emptied box is an error to name, and no reason to lose the form.
        typed = text.strip() or "-"
        form = sources.on_data_of(state.form, sources.last_on(state.data.seen, typed.lower()))
        form = replace(form, draft=form.draft.changed({"data": typed}))
        return change(state, form, name, is_kept=True)
    texts = {name: "" if _is_usual(state, name, text) else text}
    if name == "rule" and text == draft.preset:  # Its title is to be true again.
        texts |= dict.fromkeys(named_by_title(draft.preset), "")
    if name in OFFSETS and not text.strip() and name != changes.notation_of(draft):
        texts["write"] = name  # So that emptying the field does not rename it.
    form = changes.changed(state.form, texts)
    form = replace(form, draft=changes.with_same_units(draft, form.draft, state.dataset))
    meant = [name, *OFFSETS] if name == "write" else [name]
    if text in FIELDS[name].choices and state.form.text(name)[:1].isdigit():
        # A choice from the list takes the place of typed numbers, which is to be said.
        return change(state, form, name)
    return change(state, form, name, meant=meant, is_kept=len(texts) == 1)


def _is_usual(state: State, name: str, text: str) -> bool:
    """Whether a choice from a list is only the default, which another method need not follow."""
    if text not in FIELDS[name].choices:
        return False
    if name not in CONVENTIONS:
        return bool(text == FIELDS[name].default)
    plain = state.draft.changed(dict.fromkeys([name, *OFFSETS], ""))
    return text == text_of(getattr(plain.rule_for(state.dataset), name))


def reset_setting(state: State, name: str) -> State:
    """A setting goes back to its default."""
    return end_gesture(set_setting(end_gesture(state), name, ""))


def editable(state: State) -> Draft | None:
    """The draft with a table of its own, and the choices that no edit should change."""
    if reading := state.reading:
        return with_own_table(state.draft, reading)
    return state.draft if state.draft.table is not None else None


def edit_table(state: State, draft: Draft, gesture: str = "") -> State:
    """The table on show is edited."""
    if state.view.locked("data"):
        return state
    form = sources.edited(state.form, draft, state.data.seen)
    return at_step(change(state, form, gesture), None)


def _to_other_data(state: State, form: Form, step: int | None, *, is_kept: bool) -> State:
    moved = change(state, form, is_kept=is_kept)
    if moved is state:
        return state
    moved = with_losses_named(moved, with_waiting(moved, None), is_kept=is_kept)
    return at_step(stop_drawing(moved), step)


def choose_data(state: State, name: str) -> State:
    """Other data is chosen. With no table of the user's yet, "Your data" copies what is on show."""
    seen = state.data.seen
    if name == OWN and not sources.yours(seen):
        empty = Draft({"data": OWN}, Table(plain_names(3), ()))
        draft = editable(state) or sources.on_data_of(state.form, Form(empty)).draft
        form = sources.edited(state.form, draft, seen)
    else:
        target = sources.last_on(seen, sources.yours(seen) if name == OWN else name)
        form = sources.on_data_of(state.form, target)
    state = _to_other_data(state, form, None, is_kept=True)
    return open_tab(state, "data") if name == OWN else state


def choose_book(state: State, name: str) -> State:
    """A book's conventions are set, and its example is opened at the start; or no longer."""
    if name not in ("", NO_BOOK):
        form = sources.with_book(state.form, name, state.data.seen)
        return _to_other_data(state, form, 0, is_kept=False)
    form = sources.without_book(state.form, state.data.seen)
    return _to_other_data(state, form, None, is_kept=False)


def start_from(state: State, w: Sequence[Number], gesture: str) -> State:
    """Some weights that were set by hand start a new run, which is shown at its start."""
    if not (run := state.run):
        return state
    form = changes.with_draft(state.form, changes.starting_from(state.draft, run, w))
    is_typed = not (state.history.gesture.startswith("weight-") or state.view.lesson)
    return at_step(change(state, form, f"weight-{gesture}", meant=() if is_typed else SETTINGS), 0)


def can_set_start(state: State) -> bool:
    """Whether the view lets a single unit's start be set on a figure."""
    has_fields = not state.view.parts.isdisjoint({"setup", "hand"}) or state.view.presenting
    is_free = locked_names(state).isdisjoint({"weights", *OFFSETS})
    return has_fields and is_free and not (state.view.practice or state.problems)


def move_weight(state: State, place: int, value: Number, reach: float = 0) -> State:
    """A slider is moved. The weights on show, with that one changed, start a new run."""
    if not (run := state.run):
        return state
    weight = next(each for each in explain(run).weights if each.place == place)
    w = weight.set_in(run.weights_shown(state.steps_done), value)
    return replace(start_from(state, w, str(place)), screen=replace(state.screen, reach=reach))


def hold_line(state: State, w: Sequence[Number]) -> State:
    """The boundary is dragged. The plot follows at once, though training may take longer."""
    return in_window(start_from(state, w, "line"), held_line=tuple(w))


def _weight_space_source(state: State) -> object:
    """What the axes of weight space mean."""
    rule = state.draft.rule
    return state.form.source, state.draft.choices, rule.method, rule.write, rule.learn


def start_in_space(
    state: State, w: Sequence[Number], frame: tuple[float, float, float, float]
) -> State:
    """A start is chosen in weight space. The whole run from there is shown, in the same frame."""
    started = at_step(start_from(state, w, "space"), None)
    return in_window(started, held_frame=HeldFrame(_weight_space_source(started), frame))


def held_frame(state: State) -> tuple[float, float, float, float] | None:
    """That frame, while it is of the same space."""
    held = state.window.held_frame
    return held.frame if held and held.source == _weight_space_source(state) else None
