"""Bringing data in. An import waits, and the lab keeps its data, until all of it can be read."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from perceptron.data.choices import TABLE_CHOICES
from perceptron.data.interpreting import Reading
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.lab import changes
from perceptron.lab.drafts import Draft
from perceptron.lab.importing import FILE_OPTIONS, confirm, guessed, open_file, with_test_table
from perceptron.lab.saved import is_saved
from perceptron.lab.state.editing import change, for_other_data
from perceptron.lab.state.navigation import choose
from perceptron.lab.state.values import Import, State

Event = Callable[[State], State]


def takes_data(state: State) -> bool:
    """Whether this view lets other data in."""
    return "data" in state.view.parts and not state.view.locked("data")


def begin(state: State, waiting: Import) -> State:
    """A file is chosen or rows are pasted. Any import before it is given up."""
    if not takes_data(state):
        return state
    return choose(replace(state, waiting=waiting, is_playing=False, drawing=None), "tab", "data")


def receive(state: State, begun: Import, content: bytes | InputError) -> State:
    """A file's bytes have come, or the reason why they cannot."""
    if state.waiting is not begun:
        return state
    if isinstance(content, InputError):
        return replace(state, waiting=replace(begun, problems=tuple(content.problems)))
    return replace(state, waiting=replace(begun, content=content))


def give_up(state: State) -> State:
    """The import is dropped, and the earlier data stays."""
    return replace(state, waiting=None)


def answer(state: State, texts: Mapping[str, str]) -> State:
    """A question about the import is answered, or it is to be read differently."""
    if not (old := state.waiting or state.imported):
        return state
    options = {name: text for name, text in texts.items() if name in FILE_OPTIONS}
    answers = {name: text for name, text in texts.items() if name not in FILE_OPTIONS}
    new = replace(old, problems=(), earlier=state.waiting, answers={**old.answers, **answers})
    if options:  # The columns may now be others.
        new = Import(old.content, old.is_test, {**old.options, **options}, earlier=state.waiting)
    elif old.is_edited and old.found:
        left = tuple(each for each in old.questions if each.field not in answers)
        new = replace(new, found=old.found.changed(answers), questions=left)
    return replace(state, waiting=new)


def edit(state: State, found: Draft, gesture: str) -> State:
    """The waiting table is edited. What was guessed about it stands."""
    if not (old := state.waiting):
        return state
    earlier = old.earlier if gesture and gesture == state.gesture and old.is_edited else old
    new = replace(old, found=found, problems=(), is_edited=True, earlier=earlier)
    return replace(state, waiting=new, gesture=gesture)


def work_on(state: State, waiting: Import) -> Job[Event]:
    """Read an import as far as it goes."""
    draft = state.draft
    found = waiting.found or (yield from open_file(waiting.content or "", waiting.options))
    if waiting.is_test:
        marked = yield from with_test_table(draft.changed(waiting.answers), found.source())
        return lambda now: change(give_up(now), marked)
    if is_saved(waiting.content or "") and not waiting.found:
        found.check()
        return lambda now: _adopt_saved(now, found)

    questions = list(waiting.questions)
    method = {name: draft.texts.get(name, "") for name in ("rule", "activation")}
    if "rule" in waiting.answers:
        method = {}
    if not waiting.is_edited:
        unread = Draft({"data": found.name}, found.table).changed(method | dict(waiting.answers))
        found, questions = yield from guessed(unread)
    else:
        found = found.changed(method)
    try:
        reading = yield from confirm(found, questions)
    except InputError as error:
        problems = tuple(error.problems)
        stuck = replace(waiting, found=found, questions=tuple(questions), problems=problems)
        return lambda now: replace(now, waiting=stuck)
    return lambda now: _adopt(now, waiting, found, reading)


def _adopt_saved(state: State, draft: Draft) -> State:
    return change(replace(state, waiting=None, imported=None), draft)


def _adopt(state: State, waiting: Import, found: Draft, reading: Reading) -> State:
    """The data joins the settings as they are now."""
    draft = for_other_data(state)
    if found.takes != draft.takes:  # An answer has chosen another method.
        if state.view.locked("rule"):
            problem = InputError(_("The method is locked, so the data must suit it."), "rule")
            answers = {name: text for name, text in waiting.answers.items() if name != "rule"}
            stuck = replace(waiting, answers=answers, found=found, problems=(*problem.problems,))
            return replace(state, waiting=stuck)
        draft = changes.with_setting(draft, "rule", found.texts.get("rule", ""))
    draft = changes.with_data(draft, found.name, found.table).changed(found.only(TABLE_CHOICES))
    draft = changes.without_unfit_weights(draft, reading.data)
    rounds = changes.first_look_rounds(draft, reading.data)
    if rounds:
        draft = draft.changed({"rounds": rounds})
    imported = Import(waiting.content, options=waiting.options)
    state = replace(
        state, waiting=None, imported=imported, read=(found, reading), suited_rounds=rounds
    )
    return change(replace(state, choices={**state.choices, "first-row": "0"}), draft)
