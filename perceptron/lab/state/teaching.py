"""Events under “Assign”: making a set of variants, and marking what a class hands in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from perceptron.lab.state.parts import Batch
from perceptron.lab.state.sharing import shared_texts
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View

if TYPE_CHECKING:  # These are loaded when the tab is first used.
    from perceptron.lab.assignments.choosing import VariantSet
    from perceptron.lab.assignments.handed_in import File
    from perceptron.lab.assignments.marks import Mark
    from perceptron.lab.assignments.records import Record
    from perceptron.marking.programs.judgement import Failure

_OF_A_SET = re.compile(r"(variants( ?\(\d+\))?\.csv|[^/]*-variants( ?\(\d+\))?\.zip)")


def with_assigning(state: State, /, **changes: Any) -> State:
    """The state with other choices for a set, or other results of making one."""
    return replace(state, assigning=replace(state.assigning, **changes))


def with_marking(state: State, /, **changes: Any) -> State:
    """The same for a class's work."""
    return replace(state, marking=replace(state.marking, **changes))


def type_plan(state: State, texts: Mapping[str, str]) -> State:
    """Some of a set's choices are typed, or taken from an offer."""
    return with_assigning(state, texts={**state.assigning.texts, **texts}, problems=())


def type_names(state: State, text: str) -> State:
    """The class list is typed, or has been read from a file."""
    return with_assigning(state, names=text, names_file=None, problems=())


def is_class_list(names: Sequence[str]) -> bool:
    """Whether some files could be one."""
    is_table = len(names) == 1 and names[0].lower().endswith((".txt", ".csv", ".tsv", ".xlsx"))
    return is_table and not _OF_A_SET.fullmatch(names[0])


def sheet_view(state: State) -> View:
    """A sheet's words are those under “Share”, and its style that of the step table."""
    texts = {**state.view.texts, **shared_texts(state)}
    return View({name: texts.get(name, "") for name in ("title", "note", "table", "decimals")})


def set_subject(state: State) -> object:
    """All that a set depends on."""
    assigning = state.assigning
    return state.draft, assigning.texts, assigning.names, sheet_view(state)


def ask_for_set(state: State) -> State:
    """A set is to be made, from the choices as they are now."""
    return with_assigning(
        state, subject=set_subject(state), made=None, problems=(), wants_zip=False
    )


def is_set_current(state: State) -> bool:
    """Whether nothing has changed since a set was last asked for."""
    return state.assigning.subject == set_subject(state)


def set_on_show(state: State) -> "VariantSet | None":
    """The set, for as long as it is that of the choices on show."""
    return state.assigning.made if is_set_current(state) else None


def mark_again(state: State) -> State:
    """The files are to be marked, against the set or else the set-up on show."""
    marking, setup = state.marking, state.training.setup
    batch = None
    if marking.files and marking.uses_set:
        batch = Batch(marking.files, marking.records, marking.source)
    elif marking.files and state.current and setup:
        batch = Batch(
            marking.files, run=state.current, gate=setup.draft.name, asked=state.view.steps
        )
    return with_marking(state, batch=batch, marks=None, replies={}, is_running=False, problem="")


def with_records(state: State, records: Sequence["Record"], source: str) -> State:
    """A set has been downloaded or opened, so work is likely to be for that."""
    changes = {"records": tuple(records), "source": source, "set_file": None}
    return with_marking(state, uses_set=True, **changes)


def choose_against(state: State, *, uses_set: bool) -> State:
    """Work is to be marked against the set, or the set-up."""
    return mark_again(with_marking(state, uses_set=uses_set))


def hand_in(state: State, files: Sequence["File"]) -> State:
    """Files take the place of those before them. One that is a set's own file opens that set."""
    sets = [each for each in files if _OF_A_SET.fullmatch(each.path)]
    work = tuple(each for each in files if each not in sets) or state.marking.files
    state = with_marking(with_assigning(state, pane="marks"), files=work)
    return open_set(state, sets[0]) if sets else mark_again(state)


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
