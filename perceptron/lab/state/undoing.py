"""Walking the history. Back and Forward go anywhere in it; Undo and Redo stay in their lesson."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from perceptron.lab.link import parse_link
from perceptron.lab.sources import up_to_date
from perceptron.lab.state import answering, coding
from perceptron.lab.state.editing import with_form, with_waiting
from perceptron.lab.state.history import entries, new_entry, places_left, present
from perceptron.lab.state.links import in_language, place_name
from perceptron.lab.state.parts import (
    EarlierAnswers,
    EarlierProgram,
    EarlierWork,
    Entry,
    History,
    Notice,
)
from perceptron.lab.state.values import State


def _showing(state: State, entry: Entry) -> State:
    """An entry's form comes back. From another link, so does the way in which it was shown."""
    is_other_link = entry.place.opened_at != state.place.opened_at
    if is_other_link:
        view = entry.place.view.changed({"lang": state.view.texts.get("lang", "")})
        state = replace(state, player=entry.player, screen=entry.screen, sharing=entry.sharing)
        state = replace(state, place=replace(entry.place, view=view))
    else:
        view = state.view.changed({"practice": entry.place.view.texts.get("practice", "")})
        state = replace(state, place=replace(state.place, view=view))
    state = with_form(with_waiting(state, None), entry.form, is_new_link=is_other_link)
    state = replace(
        state, player=replace(state.player, step=entry.player.step, phase=entry.player.phase)
    )
    return in_language(with_waiting(state, entry.waiting))


def has_entry(state: State, number: int) -> bool:
    """Whether the history reaches to an entry."""
    return any(each.number == number for each in entries(state))


def go_to_entry(state: State, number: int) -> State:
    """The browser has gone back or forward."""
    state = answering.leave_cell(state)
    every = entries(state)
    index = [each.number for each in every].index(number)
    entry, past, future = every[index], tuple(every[:index]), tuple(every[index + 1 :])
    work = entry.work_done, entry.work_undone
    history = History(past, future, number, state.history.latest, *work, places_left(state))
    return _showing(replace(state, history=history), entry)


def last_visit(state: State, lessons: Collection[int] = ()) -> Entry | None:
    """The entry at which any of some lessons was last left; or given none, the plain lab."""
    names = {place_name(parse_link(f"#lesson={number}")) for number in lessons} or {""}
    latest_first = reversed(places_left(state).values())
    return next((each for each in latest_first if each.place.name in names), None)


def return_to(state: State, entry: Entry) -> State:
    """The lab or a lesson is opened as it was left."""
    if entry.number == state.history.number:
        return state
    state = _showing(new_entry(state), replace(entry, form=up_to_date(entry.form, state.data.seen)))
    return replace(state, history=replace(state.history, work_done=entry.work_done))


def _nearest(state: State, others: Iterable[Entry]) -> Entry | None:
    """The first of some entries that is of this lesson or link, and would change something."""
    here = present(state)

    def content(entry: Entry) -> object:
        return entry.form.draft, entry.waiting, entry.place.view.practice

    alike = (each for each in others if each.place.name == here.place.name)
    return next((each for each in alike if content(each) != content(here)), None)


def can_undo(state: State) -> bool:
    """Whether there is anything to take back."""
    sheet, history = state.practice.sheet, state.history
    is_typing = sheet is not None and sheet.answers != sheet.marked
    return bool(is_typing or history.work_done or _nearest(state, reversed(history.past)))


def can_redo(state: State) -> bool:
    """Whether anything has been taken back."""
    return bool(state.history.work_undone or _nearest(state, state.history.future))


def _without_work(state: State, earlier: EarlierWork) -> tuple[State, EarlierWork]:
    """The state without a change of answers or code, and what would take that back in turn."""
    if isinstance(earlier, EarlierProgram):
        there = EarlierProgram(earlier.preset, state.code.programs.get(earlier.preset))
        return coding.with_program(state, *earlier), there
    from perceptron.marking.answers import merged  # Not needed to start up.

    key, before, after = earlier
    if (sheet := state.practice.sheet) and sheet.key == key:  # Other rows may have changed since.
        state = answering.with_answers(state, merged(sheet.marked, after, before))
    return state, EarlierAnswers(key, after, before)


def undo(state: State) -> State:
    """The last change is taken back."""
    state = answering.leave_cell(state)
    history = state.history
    if history.work_done:
        state, there = _without_work(state, history.work_done[-1])
        done, undone = history.work_done[:-1], (*history.work_undone, there)
        history = replace(history, work_done=done, work_undone=undone, notice=Notice())
        return replace(state, history=history)
    entry = _nearest(state, reversed(history.past))
    return go_to_entry(state, entry.number) if entry else state


def redo(state: State) -> State:
    """The last change that was taken back is made again."""
    state = answering.leave_cell(state)
    history = state.history
    if history.work_undone:
        state, there = _without_work(state, history.work_undone[-1])
        done, undone = (*history.work_done, there), history.work_undone[:-1]
        return replace(state, history=replace(history, work_done=done, work_undone=undone))
    entry = _nearest(state, history.future)
    return go_to_entry(state, entry.number) if entry else state
