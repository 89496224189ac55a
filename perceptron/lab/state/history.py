"""The one history: a list of entries, and a place in it. undoing.py walks it.

Each change of the form, each link and each step of an import begins an entry. Answers and code are
work that is done within an entry. Undo takes that back first, but Back leaves it be: it is stored,
and nobody who is leaving a page means to erase it on the way.
"""

from dataclasses import replace

from perceptron.lab.state.parts import (
    EarlierProgram,
    EarlierWork,
    Entry,
    History,
    Notice,
)
from perceptron.lab.state.values import State

MOST_UNDONE = 100
_MOST_PLACES = 30


def present(state: State) -> Entry:
    """The entry that the lab is at."""
    history = state.history
    return Entry(
        history.number,
        state.form,
        state.place,
        state.data.waiting,
        replace(state.player, is_playing=False),
        state.screen,
        state.sharing,
        history.work_done,
        history.work_undone,
    )


def entries(state: State) -> list[Entry]:
    """All of them, the oldest first. Until a link has been opened, there are none."""
    history = state.history
    return [*history.past, present(state), *history.future] if state.draft.texts else []


def places_left(state: State) -> dict[str, Entry]:
    """The last entry of the lab, and of each lesson or link. Undo may pass over these."""
    others = {name: each for name, each in state.history.left.items() if name != state.place.name}
    here = {state.place.name: present(state)} if state.draft.texts else {}
    names = [name for name in others if name][-_MOST_PLACES:]
    return {name: each for name, each in others.items() if not name or name in names} | here


def _without_redo(state: State) -> State:
    """A program that Undo took out may exist nowhere else, so that Undo can itself be undone."""
    history = state.history
    programs = [each for each in history.work_undone if isinstance(each, EarlierProgram)]
    done = (*history.work_done, *(each for each in programs if each.program))
    return replace(state, history=replace(history, work_done=done, work_undone=()))


def new_entry(state: State, gesture: str = "") -> State:
    """The state before a change. Changes from one control in a row share an entry."""
    if gesture and gesture == gesture_under_way(state):
        return state
    state = _without_redo(state)
    history, number = state.history, state.history.latest + 1
    past = (*history.past, present(state)) if state.draft.texts else history.past
    begun = History(past[-MOST_UNDONE:], (), number, number, left=places_left(state))
    return replace(state, history=replace(begun, gesture=gesture, is_in_gesture=bool(gesture)))


def join_last_entry(state: State) -> State:
    """The present entry takes the place of the one before it."""
    *past, last = state.history.past
    return replace(state, history=replace(state.history, past=tuple(past), number=last.number))


def new_work(state: State, earlier: EarlierWork) -> State:
    """The state before a change of answers or code."""
    history = _without_redo(state).history
    done = (*history.work_done, earlier)[-MOST_UNDONE:]
    history = replace(history, work_done=done, is_in_gesture=False, notice=Notice())
    return replace(state, history=history)


def end_gesture(state: State) -> State:
    """The next change stands by itself, wherever it comes from."""
    return replace(state, history=replace(state.history, is_in_gesture=False))


def gesture_under_way(state: State) -> str:
    """The control that is being typed in or dragged, if any."""
    return state.history.gesture if state.history.is_in_gesture else ""
