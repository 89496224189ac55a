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


def _programs(undone: tuple[EarlierWork, ...]) -> tuple[EarlierWork, ...]:
    """What a new change leaves for Redo. A program that Undo took out may exist nowhere else."""
    return tuple(each for each in undone if isinstance(each, EarlierProgram) and each.program)


def new_entry(state: State, gesture: str = "") -> State:
    """The state before a change. Changes from one control in a row share an entry."""
    history = state.history
    if gesture and gesture == history.gesture and history.is_in_gesture:
        return state
    left = (
        [replace(present(state), work_undone=_programs(history.work_undone))]
        if state.draft.texts
        else []
    )
    past, number = (*history.past, *left)[-MOST_UNDONE:], history.latest + 1
    begun = History(past, (), number, number, gesture=gesture, is_in_gesture=bool(gesture))
    return replace(state, history=begun)


def join_last_entry(state: State) -> State:
    """The present entry takes the place of the one before it."""
    *past, last = state.history.past
    return replace(state, history=replace(state.history, past=tuple(past), number=last.number))


def new_work(state: State, earlier: EarlierWork) -> State:
    """The state before a change of answers or code."""
    done = (*state.history.work_done, earlier)[-MOST_UNDONE:]
    undone = _programs(state.history.work_undone)
    history = replace(state.history, work_done=done, work_undone=undone, is_in_gesture=False)
    return noting(replace(state, history=history), None)


def end_gesture(state: State) -> State:
    """The next change stands by itself, wherever it comes from."""
    return replace(state, history=replace(state.history, is_in_gesture=False))


def gesture_under_way(state: State) -> str:
    """The control that is being typed in or dragged, if any."""
    return state.history.gesture if state.history.is_in_gesture else ""


def noting(state: State, notice: Notice | None) -> State:
    """The state with something to say beside Undo, or nothing."""
    return replace(state, history=replace(state.history, notice=notice))
