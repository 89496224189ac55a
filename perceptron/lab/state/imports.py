"""Bringing data in. An import waits, and the lab keeps its data, until all of it can be read."""

from collections.abc import Callable
from dataclasses import replace

from perceptron.data.choices import TABLE_CHOICES
from perceptron.data.columns import label_to_repeat
from perceptron.data.edits import with_edits
from perceptron.data.interpreting import Reading
from perceptron.errors import InputError
from perceptron.i18n import N_, _, language
from perceptron.jobs import Job
from perceptron.lab import changes, sources
from perceptron.lab.drafts import OWN, Draft
from perceptron.lab.forms import File, Form, Texts
from perceptron.lab.importing import FILE_OPTIONS, confirm, guessed, open_file, with_test_table
from perceptron.lab.saved import is_saved
from perceptron.lab.state.editing import with_form, with_waiting
from perceptron.lab.state.history import new_entry
from perceptron.lab.state.locks import form_within_locks
from perceptron.lab.state.navigation import at_step, open_tab, pause, stop_drawing
from perceptron.lab.state.notices import saying, with_losses_named
from perceptron.lab.state.parts import Edits, Import
from perceptron.lab.state.values import State

Event = Callable[[State], State]

_OF_ANY_COLUMNS = ("missing", "extra", "scale", "test")


def takes_data(state: State) -> bool:
    """Whether this view lets other data in."""
    return "data" in state.view.parts and not state.view.locked("data")


def _replace_import(state: State, waiting: Import | None) -> State:
    return with_losses_named(state, with_waiting(new_entry(state), waiting))


def begin(state: State, waiting: Import) -> State:
    """A file is chosen or rows are pasted. Any import before it is given up."""
    if not takes_data(state):
        return state
    state = _replace_import(stop_drawing(pause(state)), waiting)
    return open_tab(replace(state, data=replace(state.data, first_row=0, first_column=0)), "data")


def type_rows(state: State, text: str) -> State:
    """Rows are typed or pasted into their box."""
    return replace(state, data=replace(state.data, pasted=text))


def receive(state: State, begun: Import, content: bytes | InputError) -> State:
    """A file's bytes have come, or the reason why they cannot."""
    if state.data.waiting is not begun:
        return state
    if isinstance(content, InputError):
        return stuck(state, begun, content)
    return with_waiting(state, replace(begun, content=content))


def stuck(state: State, waiting: Import, error: InputError) -> State:
    """An import waits until its problems are settled."""
    waiting = replace(waiting, problems=tuple(error.problems), language=language())
    return with_waiting(state, waiting)


def give_up(state: State) -> State:
    """The import is dropped, and the earlier data stays."""
    return _replace_import(state, None) if state.data.waiting else state


def import_on_show(state: State) -> Import | None:
    """The import that is waiting; or the one that the table on show came from, as it is now."""
    form = state.form
    if state.data.waiting or not form.file:
        return state.data.waiting
    answers = form.draft.only(sources.OF_THE_DATA)
    content, options, as_read = form.file
    return Import(content, False, options, answers, None, form.key, as_read, form.draft)


def read_again(old: Import, options: Texts) -> Import:
    """An import at its beginning again, with its edits. Its columns may turn out to be others."""
    edits, answers, table = old.edits, dict(old.answers), old.found and old.found.table
    if old.as_read and table:
        edits = Edits(old.as_read, table)
        if answers.get("label"):
            answers["label"] = label_to_repeat(table, answers["label"])
    return Import(
        old.content, old.is_test, {**old.options, **options}, answers, edits, old.replaces
    )


def answer(state: State, texts: Texts) -> State:
    """A question about the import is answered, or it is to be read differently."""
    if not (old := import_on_show(state)):
        return state
    options = {name: text for name, text in texts.items() if name in FILE_OPTIONS}
    answers = {name: text for name, text in texts.items() if name not in FILE_OPTIONS}
    new = replace(old, problems=(), answers={**old.answers, **answers})
    if options:
        new = read_again(old, options)
    elif old.keeps_its_guess and old.found:
        left = tuple(each for each in old.questions if each.field not in answers)
        new = replace(new, found=old.found.changed(answers), questions=left)
    return with_waiting(new_entry(state), new)


def edit(state: State, found: Draft) -> State:
    """The waiting table is edited. What was guessed about it stands."""
    if not (old := state.data.waiting):
        return state
    return with_waiting(new_entry(state), replace(old, found=found, problems=(), is_edited=True))


def _opened(waiting: Import, method: Texts) -> Job[Import]:
    """The import with its file read, its columns guessed, and any earlier edits made again."""
    found = waiting.found or (yield from open_file(waiting.content or "", waiting.options))
    waiting = replace(waiting, found=found, as_read=waiting.as_read or found.table)
    edits = waiting.edits
    if edits and edits.as_read.names != found.source().names:
        answers = {name: text for name, text in waiting.answers.items() if name in _OF_ANY_COLUMNS}
        waiting = replace(waiting, answers=answers)
    if not (waiting.keeps_its_guess or waiting.is_test):
        unread = Draft({"data": found.name}, found.table).changed({**method, **waiting.answers})
        found, questions = yield from guessed(unread)
        waiting = replace(waiting, found=found, questions=tuple(questions))
    if edits and edits.are_any:
        table = yield from with_edits(found.source(), *edits)
        if table is None:  # The edited table stays as it is, beside the new one.
            return replace(waiting, edits=None, replaces="")
        return replace(waiting, found=replace(found, table=table), edits=None, is_edited=True)
    return replace(waiting, edits=None)


def work_on(state: State, waiting: Import) -> Job[Event]:
    """Read an import as far as it goes."""
    if is_saved(waiting.content or "") and not waiting.is_test:
        saved = yield from open_file(waiting.content or "", waiting.options)
        saved.check()
        return lambda now: _adopt_saved(now, saved)

    method = {} if "rule" in waiting.answers else state.form.method_texts
    opened = yield from _opened(waiting, method)
    event = yield from _checked(state, opened, method)
    edits = waiting.edits
    if edits and edits.are_any and not opened.is_edited and not waiting.replaces:
        return lambda now: event(saying(now, N_("This reading has no place for your edits.")))
    return event


def _checked(state: State, waiting: Import, method: Texts) -> Job[Event]:
    """The event that lands an import whose table has been read, or else makes it wait."""
    assert waiting.found
    try:
        if waiting.is_test:
            draft = state.draft.changed(waiting.answers)
            marked = yield from with_test_table(draft, waiting.found.source())
            return lambda now: _add_test_rows(now, marked)
        found = waiting.found.changed(method)
        waiting = replace(waiting, found=found)
        reading = yield from confirm(found, list(waiting.questions))
    except InputError as error:
        reason = error  # The name `error` ends with this block.
        return lambda now: stuck(now, waiting, reason)
    return lambda now: _adopt(now, waiting, found, reading)


def _land(state: State, form: Form, *, is_kept: bool = True) -> State:
    """The import ends, within the entry of the history that its last step began."""
    state = with_waiting(state, None)
    landed = at_step(with_form(state, form_within_locks(state, form)), None)
    if state.form.key in sources.own_tables(landed.data.seen) and form.key != state.form.key:
        landed = saying(landed, N_("Your earlier rows are still in the list under Data."))
    return with_losses_named(state, landed, is_kept=is_kept)


def _add_test_rows(state: State, marked: Draft) -> State:
    if "test" in state.draft.texts:
        state = saying(state, N_("Your earlier test rows were replaced."))
    form = sources.edited(state.form, marked, state.data.seen)
    return _land(state, replace(form, file=None))  # It is of two files now.


def _adopt_saved(state: State, draft: Draft) -> State:
    key = sources.new_key(state.data.seen) if draft.name == OWN else ""
    return _land(state, Form(draft, key=key), is_kept=False)


def _adopt(state: State, waiting: Import, found: Draft, reading: Reading) -> State:
    """The data joins the settings as they are now."""
    form, texts = state.form, found.only(["data", "rule", *TABLE_CHOICES, *waiting.answers])
    if found.takes != state.draft.takes and state.view.locked("rule"):
        answers = {name: text for name, text in waiting.answers.items() if name != "rule"}
        error = InputError(_("The method is locked, so the data must suit it."), "rule")
        return stuck(state, replace(waiting, answers=answers), error)

    file = None
    if waiting.content and waiting.as_read:
        file = File(waiting.content, waiting.options, waiting.as_read)
    key = waiting.replaces or sources.new_key(state.data.seen)
    rule = {"rule": found.texts.get("rule", "")} if found.takes != state.draft.takes else {}
    form = sources.on_data_of(form, Form(Draft(texts, found.table), key=key, file=file), rule)
    with_typed_weights = form.draft.changed({"weights": state.form.text("weights")})
    if not state.form.ties and changes.weights_fit(with_typed_weights, reading.data):
        form = replace(form, draft=with_typed_weights)
    if rounds := changes.first_look_rounds(form.draft, reading.data):
        form = sources.tied(form, form.draft.changed({"rounds": rounds}))
    return _land(replace(state, data=replace(state.data, read=(found, reading))), form)
