"""The work that the “Assign” tab asks for."""

from collections.abc import Iterator
from functools import partial

from perceptron.errors import InputError
from perceptron.jobs import Job
from perceptron.lab.assignments import records
from perceptron.lab.assignments.choosing import VariantSet, make_set
from perceptron.lab.assignments.class_list import students_in, text_of_list
from perceptron.lab.assignments.handed_in import File, in_order, not_among, unpacked
from perceptron.lab.assignments.marks import ClassMarker, Mark, with_reply
from perceptron.lab.assignments.plan import Plan
from perceptron.lab.setups import Setup
from perceptron.lab.state import assigning, class_work
from perceptron.lab.state.assigning import with_assigning
from perceptron.lab.state.class_work import with_marking
from perceptron.lab.state.imports import Event
from perceptron.lab.state.parts import Batch
from perceptron.lab.state.tasks import Task
from perceptron.lab.state.values import State
from perceptron.marking.programs.judgement import Failure
from perceptron.views.formats import file_name
from perceptron.views.handouts.bundle import set_zip


def _read_names(file: File) -> Job[Event]:
    text = yield from text_of_list(file.read())
    return lambda now: assigning.type_names(now, text)


def _make(state: State, setup: Setup) -> Job[Event]:
    plan, names = Plan.of(state.assigning.texts), state.assigning.names
    students = students_in(names) if names.strip() else []
    made = yield from make_set(setup, plan, assigning.sheet_view(state), students)
    return lambda now: with_assigning(now, made=made)


def _zip(made: VariantSet, site: str) -> Job[Event]:
    name = file_name(made.setup.draft, "zip", "variants")
    download = name, (yield from set_zip(made, site))
    lines = [records.Record.of(each) for each in made.variants]

    def event(now: State) -> State:
        now = with_assigning(now, wants_zip=False, download=download)
        # Work that has been handed in already is for some other set.
        return now if now.marking.drops else class_work.with_records(now, lines, name)

    return event


def _not_made(state: State, error: InputError) -> State:
    problems = tuple(error.problems)
    return with_assigning(state, problems=problems, names_file=None, wants_zip=False)


def _for_a_set(state: State, site: str) -> Iterator[Task]:
    choices, setup = state.assigning, state.training.setup
    if file := choices.names_file:
        yield Task("names", file, lambda: _read_names(file), _not_made)
    if not (assigning.is_set_current(state) and state.current and setup):
        return
    if not (made := choices.made) and not choices.problems:
        yield Task(
            "set",
            choices.subject,
            lambda: _make(state, setup),
            _not_made,
            lambda now: with_assigning(now, subject=None),
        )
    if made and choices.wants_zip:
        yield Task(
            "zip",
            made,
            lambda: _zip(made, site),
            _not_made,
            lambda now: with_assigning(now, wants_zip=False),
        )


def _open_set(file: File) -> Job[Event]:
    lines = yield from records.records_in(file)
    return lambda now: class_work.mark_again(class_work.with_records(now, lines, file.path))


def _mark(batch: Batch) -> Job[Event]:
    """Two students' files may have one name, so only the very same file is left out."""
    earlier, files = [each.file for each in batch.kept], list[File]()
    for drop in batch.drops[-1:] if batch.kept else batch.drops:
        try:
            later = yield from unpacked([*drop])
        except InputError as error:
            return partial(class_work.give_up_drop, drop=drop, message=str(error))
        files += not_among(later, earlier + files)
    new = yield from ClassMarker(batch.homework or batch.records).mark_all(files)
    marks = sorted([*batch.kept, *new], key=lambda each: in_order(each.file))
    return lambda now: class_work.marked(now, marks)


def _judge(mark: Mark, reply: str, failure: Failure) -> Job[Event]:
    judged = yield from with_reply(mark, reply, failure)
    return lambda now: class_work.program_marked(now, mark, judged)


def _not_marked(state: State, error: InputError) -> State:
    batch = state.marking.batch
    if batch and batch.kept and state.marking.marks is None:
        return class_work.give_up_drop(state, batch.drops[-1], str(error))
    state = with_marking(state, batch=None, marks=None, replies={}, is_running=False)
    return with_marking(state, set_file=None, problem=str(error))


def _for_marks(state: State) -> Iterator[Task]:
    marking = state.marking
    if file := marking.set_file:
        yield Task(
            "records",
            file,
            lambda: _open_set(file),
            lambda now, error: with_marking(now, set_file=None, problem=str(error)),
        )
    elif (batch := marking.batch) and marking.marks is None:
        yield Task("marks", batch, lambda: _mark(batch), _not_marked)
    if mark := next(iter(marking.replies), None):
        yield Task(
            "program",
            mark,
            lambda: _judge(mark, *marking.replies[mark]),
            _not_marked,
            lambda now: with_marking(now, replies={}, is_running=False),
        )


def needed(state: State, site: str) -> Iterator[Task]:
    """Those that a state needs."""
    yield from _for_a_set(state, site)
    yield from _for_marks(state)
