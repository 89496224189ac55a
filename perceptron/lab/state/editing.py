"""Events that change the draft, and take changes back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from perceptron.data.choices import DATA_CHOICES
from perceptron.data.columns import choose_columns
from perceptron.data.table import Table, plain_names
from perceptron.errors import Problem
from perceptron.explaining import explain
from perceptron.lab import changes
from perceptron.lab.books import books
from perceptron.lab.drafts import FIELDS, OWN, Draft, is_built_in
from perceptron.lab.link import Link
from perceptron.lab.own_table import with_own_table
from perceptron.lab.state.locks import within_locks
from perceptron.lab.state.values import MOST_UNDONE, State
from perceptron.lab.viewing import View
from perceptron.learners.perceptron import Number

_LOOKS = ("step", "lang", "table", "decimals")  # Links that differ only in these are the same view.


def open_link(state: State, link: Link, problems: Sequence[Problem] = ()) -> State:
    """An address is opened. Undo starts afresh unless this is the plain lab again."""
    view = View(link.view)
    is_plain = all(name in _LOOKS for name in (*view.texts, *state.view.texts))
    choices = {name: text for name, text in state.choices.items() if name != "figure"}
    if not is_plain:
        choices = {name: text for name, text in choices.items() if name not in ("tab", "pane")}
        state = replace(state, past=(), future=())
    state = replace(state, view=view, linked=link.draft, choices=choices, waiting=None)
    state = replace(state, sheet=state.sheet if view.practice else None, linked_rule=None)
    if state.setup and state.setup.draft == link.draft:
        state = replace(state, linked_rule=state.setup.rule)
    state = _with_draft(replace(state, gesture="", drawing=None), link.draft, view.step)
    if problems:
        return replace(state, problems=tuple(problems))
    is_other = state.setup is not None and state.setup.draft != link.draft
    return replace(state, problems=(), earlier_run_hidden=is_other)


def change_view(state: State, texts: Mapping[str, str]) -> State:
    """The same draft is shown in another way. Problems are found again, in the new language."""
    waiting = state.waiting and replace(state.waiting, problems=())
    entries = state.entries + ("practice" in texts)
    state = replace(state, view=state.view.changed(texts), entries=entries, errors={})
    if "lang" in texts:
        is_kept = any(each.field == "link" for each in state.problems)
        state = replace(state, problems=state.problems if is_kept else (), waiting=waiting)
    if state.view.practice:
        return replace(state, waiting=None, drawing=None, is_playing=False)
    return replace(state, sheet=None)


def _with_draft(state: State, draft: Draft, step: int | None) -> State:
    """Whatever was asked of the old draft ends with it."""
    is_example = any(draft.table == book.draft.table for book in books().values())
    own = state.own if draft.table is None or is_example else draft
    if (waiting := state.waiting) and waiting.found and draft.takes != state.draft.takes:
        # Without its problems, it is read again under the new method.
        answers = {name: text for name, text in waiting.answers.items() if name != "rule"}
        state = replace(state, waiting=replace(waiting, problems=(), answers=answers))
    if draft != state.draft:
        is_done = state.experiment is not None and bool(state.experiment.results)
        state = replace(state, problems=(), errors={}, requested=frozenset(), request=None)
        state = replace(state, experiment=state.experiment if is_done else None)
    state = replace(state, draft=draft, own=own, next_step=step, is_playing=False)
    if (run := state.run) and state.setup and state.setup.draft == draft:
        return replace(state, step=run.last_step if step is None else min(step, run.last_step))
    return state


def change(state: State, draft: Draft, gesture: str = "", step: int | None = None) -> State:
    """The draft is changed, as far as the locks allow."""
    draft = within_locks(state, Draft(draft.only(FIELDS), draft.table))
    if draft == state.draft:
        return state
    if not gesture or gesture != state.gesture:
        past = (*state.past, state.draft)[-MOST_UNDONE:]
        state = replace(state, past=past, entries=state.entries + 1)
    return _with_draft(replace(state, future=(), gesture=gesture), draft, step)


def end_gesture(state: State) -> State:
    """The next change stands by itself, wherever it comes from."""
    return replace(state, gesture="")


def retry(state: State) -> State:
    """The draft in the form is trained after all."""
    return replace(change(state, state.draft), problems=())


def set_setting(state: State, name: str, text: str) -> State:
    """A setting is typed or chosen. Someone who is at the start of a run stays there."""
    if name == "data":  # An emptied box is an error to name, and no reason to lose the form.
        draft = changes.with_data(state.draft, text.strip() or "-")
    else:
        draft = changes.with_setting(state.draft, name, text)
        draft = changes.with_same_units(state.draft, draft, state.data)
    stays = name == "write" or state.step == 0 < (state.run.last_step if state.run else 0)
    return change(state, draft, name, state.step if stays else None)


def reset_setting(state: State, name: str) -> State:
    """A setting goes back to its default."""
    return end_gesture(set_setting(end_gesture(state), name, ""))


def for_other_data(state: State) -> Draft:
    """The draft, without a round limit that was set only to suit its data."""
    is_suited = state.draft.texts.get("rounds") == state.suited_rounds
    return state.draft.changed({"rounds": ""}) if is_suited else state.draft


def editable(state: State) -> Draft | None:
    """The draft with a table of its own, and the choices that no edit should change."""
    if reading := state.reading:
        return with_own_table(state.draft, reading)
    return state.draft if state.draft.table is not None else None


def choose_data(state: State, name: str) -> State:
    """Other data is chosen. "Your data" is what they had last, or a copy of what is on show."""
    draft = changes.with_data(for_other_data(state), name)
    if name == OWN and state.own:
        draft = _with_own_data(draft, state.own)
    elif name == OWN:
        draft = editable(state) or Draft(draft.texts, Table(plain_names(3), ()))
    elif run := state.run:
        table = draft.changed({"size": "1"}).source() if is_built_in(name) else None
        inputs = table and len(choose_columns(table, None, draft.choices.columns).inputs)
        if run.data.inputs != inputs or run.model.outputs > 1:
            draft = draft.changed({"weights": ""})
    tab = {"tab": "data"} if name == OWN else {}
    return change(replace(state, choices={**state.choices, **tab}, waiting=None), draft)


def _with_own_data(draft: Draft, own: Draft) -> Draft:
    """The user's data comes back with its choices, and with a start that is known to fit it."""
    has_same_rule = own.texts.get("rule") == draft.texts.get("rule")
    if not _reads_alike(draft, own):  # Its targets were chosen for its own method.
        return own
    start = {"weights": own.texts.get("weights", "") if has_same_rule else ""}
    return Draft(draft.texts, own.table).changed(own.only(DATA_CHOICES) | start)


def _reads_alike(draft: Draft, own: Draft) -> bool:
    """Whether a draft's method can take the targets that were chosen under another's."""
    if "all" in (draft.takes.classes, own.takes.classes):
        return draft.takes == own.takes
    return not own.choices.classes or draft.takes.classes == "any"


def choose_book(state: State, name: str) -> State:
    """A book's conventions are set, and its example is opened at the start."""
    state = replace(state, choices={**state.choices, "book": name})
    return change(replace(state, waiting=None), books()[name].draft, step=0) if name else state


def move_weight(state: State, place: int, value: Number) -> State:
    """A slider is moved. The weights on show, with that one changed, start a new run."""
    if not (run := state.run):
        return state
    w = list(run.weights_shown(state.step))
    weight = next(each for each in explain(run).weights if each.place == place)
    w[place] = -value if weight.negated else value
    return change(state, changes.starting_from(state.draft, run, w), f"weight-{place}", step=0)


def undo_draft(state: State) -> State:
    """The draft before comes back."""
    if not state.past:
        return state
    moved = replace(state, past=state.past[:-1], future=(*state.future, state.draft), gesture="")
    return _with_draft(replace(moved, entries=state.entries + 1), state.past[-1], None)


def redo_draft(state: State) -> State:
    """The draft that was undone comes back."""
    if not state.future:
        return state
    moved = replace(state, past=(*state.past, state.draft), future=state.future[:-1], gesture="")
    return _with_draft(replace(moved, entries=state.entries + 1), state.future[-1], None)
