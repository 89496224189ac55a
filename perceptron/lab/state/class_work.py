"""Events under “Assign”: marking what a class hands in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from perceptron.core.fields import stretch
from perceptron.errors import InputError
from perceptron.lab.state.assigning import with_assigning
from perceptron.lab.state.parts import Batch
from perceptron.lab.state.values import State

if TYPE_CHECKING:  # These are loaded when the tab is first used.
    from perceptron.lab.assignments.handed_in import File
    from perceptron.lab.assignments.marks import Mark
    from perceptron.lab.assignments.records import Record
    from perceptron.marking.programs.judgement import Failure


def with_marking(state: State, /, **changes: Any) -> State:
    """The state with other files, choices or marks."""
    return replace(state, marking=replace(state.marking, **changes))


def _batch_for(state: State) -> Batch | None:
    """The files, against what is chosen now. The steps may be mistyped."""
    from perceptron.marking.homework import Homework

    marking, run = state.marking, state.current
    if marking.drops and marking.uses_set:
        return Batch(marking.drops, records=marking.records, source=marking.source)
    if not (marking.drops and run):
        return None
    asked = stretch(marking.steps) if marking.steps.strip() else None
    return Batch(marking.drops, Homework(run, asked, state.draft.name))


def is_stale(state: State) -> bool:
    """Whether there are files that have not been marked against what is now chosen."""
    old = state.marking.batch
    try:
        new = _batch_for(state)
    except InputError:
        return True
    if not (old and new):
        return bool(state.marking.drops)
    return (old.drops, old.homework, old.records) != (new.drops, new.homework, new.records)


def mark_again(state: State, kept: Sequence["Mark"] = ()) -> State:
    """The files are to be marked, but for those whose marks are kept."""
    try:
        batch = _batch_for(state)
    except InputError as error:
        return with_marking(state, problem=str(error))
    batch = batch and replace(batch, kept=tuple(kept))
    return with_marking(state, batch=batch, marks=None, replies={}, is_running=False, problem="")


def clear(state: State) -> State:
    """The files and their marks are put away, to make room for another class's."""
    return mark_again(with_marking(state, drops=()))


def with_records(state: State, records: Sequence["Record"], source: str) -> State:
    """A set has been downloaded or opened, so work is likely to be for that."""
    changes = {"records": tuple(records), "source": source, "set_file": None}
    return with_marking(state, uses_set=True, **changes)


def choose_against(state: State, *, uses_set: bool) -> State:
    """Work is to be marked against the set, or the set-up."""
    return mark_again(with_marking(state, uses_set=uses_set))


def hand_in(state: State, files: Sequence["File"]) -> State:
    """Files are added to those before them. One that is a set's own file opens that set."""
    from perceptron.lab.assignments.records import is_set

    sets, marking = list(filter(is_set, files)), state.marking
    kept = () if is_stale(state) else marking.marks or ()
    work = tuple(each for each in files if each not in sets)
    state = with_assigning(state, pane="marks")
    if work or not sets:
        state = with_marking(state, drops=(*marking.drops, work))
    return open_set(state, sets[0]) if sets else mark_again(state, kept)


def give_up_drop(state: State, drop: Sequence["File"], message: str) -> State:
    """Files that cannot be opened are left out. Any marks from before them stay."""
    marking = state.marking
    drops = tuple(each for each in marking.drops if each is not drop)
    batch = marking.batch and replace(marking.batch, drops=drops)
    marks = batch.kept if batch else ()
    batch = batch if marks else None
    return with_marking(state, drops=drops, batch=batch, marks=marks or None, problem=message)


def refuse_files(state: State, message: str) -> State:
    """Files could not be taken in. The marks before them stay."""
    return with_marking(with_assigning(state, pane="marks"), problem=message)


def open_set(state: State, file: "File") -> State:
    """A variants.csv is to be read, or a set's zip. Marking waits for it."""
    return with_marking(state, set_file=file, problem="", is_running=False)


def marked(state: State, marks: Sequence["Mark"]) -> State:
    """There are marks, or more of them. Programs are run until none is left."""
    return with_marking(state, marks=tuple(marks), is_running=any(each.program for each in marks))


def program_answered(state: State, mark: "Mark", reply: str, failure: "Failure") -> State:
    """A program has been run, and is now to be marked."""
    return with_marking(state, replies={**state.marking.replies, mark: (reply, failure)})


def program_marked(state: State, mark: "Mark", judged: "Mark") -> State:
    """Its mark takes the place of the one that was waiting."""
    marking = state.marking
    marks = tuple(judged if each is mark else each for each in marking.marks or ())
    replies = {each: reply for each, reply in marking.replies.items() if each is not mark}
    is_running = marking.is_running and any(each.program for each in marks)
    return with_marking(state, marks=marks, replies=replies, is_running=is_running)


def programs_to_run(state: State) -> list["Mark"]:
    """Those that have had no turn yet, unless running has been stopped."""
    marking = state.marking
    marks = (marking.marks or ()) if marking.is_running else ()
    return [each for each in marks if each.program and each not in marking.replies]
