"""The work that a state needs. Each job ends with the event that brings its result in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from perceptron.core.fields import problems_in
from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.lab import sources
from perceptron.lab.drafts import FIELDS
from perceptron.lab.remedies import Attempt, try_remedies
from perceptron.lab.settings import conventions_of
from perceptron.lab.setups import Setup, set_up
from perceptron.lab.state import answering, coding, imports, tables
from perceptron.lab.state.editing import change, with_form
from perceptron.lab.state.experiments import with_starts
from perceptron.lab.state.imports import Event
from perceptron.lab.state.locks import within_locks
from perceptron.lab.state.navigation import show_error, stop_drawing
from perceptron.lab.state.parts import CodeRequest, Control, Import, Sheet, Starts, Training
from perceptron.lab.state.points import can_draw
from perceptron.lab.state.values import State
from perceptron.proof.verdict import Verdict, judge, without_proof

_USING_THE_VERDICT = ("verdict", "plot", "space", "export", "share")


class Task(NamedTuple):
    """Some work. It goes on for as long as the state needs a task of this name and subject."""

    name: str
    subject: object
    job: Callable[[], Job[Event]]
    fail: Callable[[State, InputError], State]
    cancel: Event | None = None  # By default, cancelling is a failure that says so.


def needed(state: State) -> Iterator[Task]:
    """The tasks, the most urgent first."""
    run, setup, verdict = state.run, state.training.setup, state.training.verdict
    waiting, sheet, starts = state.data.waiting, state.practice.sheet, state.experiment.starts
    if waiting and waiting.content is not None and not waiting.problems:
        yield Task(
            "import",
            (waiting, state.draft if waiting.is_test else state.draft.takes),
            lambda: _import(state, waiting),
            lambda now, error: imports.stuck(now, waiting, error),
            imports.give_up,
        )
    if state.draft.texts and not state.current and not state.problems:
        yield Task("training", state.draft, lambda: _train(state), _training_failed)
    if not (run and setup):
        return
    stretch = state.view.steps
    is_set = sheet is not None and sheet.exercise.run is run and sheet.exercise.stretch == stretch
    if state.view.practice and not is_set and not state.problems:
        yield Task("sheet", (run, stretch), lambda: _set_exercise(run, stretch), _training_failed)
    if sheet and is_set and state.practice.wants_table_checked:
        yield requested_task(
            "finished",
            (sheet.exercise, state.practice.finished),
            lambda: _check_table(sheet, state.practice.finished),
            lambda now: answering.ask_about_table(now, False),
        )
    if (request := state.code.request) and request.reply is not None:
        yield Task(
            "code",
            request,
            lambda: _mark_code(request),
            lambda now, error: coding.code_not_run(now, str(error)),
        )
    is_used = not state.view.parts.isdisjoint(_USING_THE_VERDICT)
    if is_used and not state.view.practice and verdict is None:
        yield Task("verdict", run, lambda: _judge(run), _no_verdict)
    if state.practice.wants_another:
        yield requested_task(
            "another",
            run,
            lambda: _another(setup),
            lambda now: answering.ask_for_another(now, False),
        )
    if state.code.wants_log_checked:
        yield requested_task(
            "log",
            (run, state.code.log),
            lambda: _check_log(run, setup, state.code.log),
            lambda now: coding.ask_about_log(now, False),
        )
    if starts and not starts.results:
        yield Task("starts", starts, lambda: _try_seeds(setup, starts), _starts_failed)
    if verdict and state.training.attempts is None and "verdict" in state.view.parts:
        yield Task(
            "remedies",
            run,
            lambda: _remedies(setup, run, verdict),
            lambda now, error: _with_attempts(now, []),
        )


def requested_task(
    name: Control, subject: object, job: Callable[[], Job[Event]], done: Event
) -> Task:
    """A task that was asked for. It is done once, and a failure is named beside its button."""

    def whole() -> Job[Event]:
        event = yield from job()
        return lambda state: event(done(state))

    return Task(
        name, subject, whole, lambda now, error: show_error(done(now), name, str(error)), done
    )


def _showing_bad_cell(state: State) -> State:
    cells = tables.bad_cells(state)
    return tables.turn_to_cell(state, *cells[0]) if cells and not state.data.is_in_cell else state


def _import(state: State, waiting: Import) -> Job[Event]:
    event = yield from imports.work_on(state, waiting)
    return lambda now: _showing_bad_cell(event(now))


def _train(state: State) -> Job[Event]:
    draft = state.draft
    draft.check()
    if state.reading is None:  # Once it has been read, training is needed still.
        reading = yield from draft.read()
        return lambda now: replace(now, data=replace(now.data, read=(draft, reading)))
    setup = yield from set_up(draft, state.reading)
    prepared = replace(state, training=replace(state.training, setup=setup))
    if state.place.held and (held := within_locks(prepared, draft)) != draft:
        # New data would have moved a locked default.
        return lambda now: with_form(now, replace(now.form, draft=held))
    run = yield from setup.train()
    if run.history:
        yield from run.checkpoints(run.rounds - 1)
    return lambda now: _trained(now, setup, run)


def _trained(state: State, setup: Setup, run: Run) -> State:
    if setup.draft == state.place.linked:
        state = replace(state, place=replace(state.place, held=conventions_of(setup.rule)))
    code = replace(state.code, report=None, log_report=None)
    state = replace(state, training=Training(setup, run), code=code)
    return state if can_draw(state) else stop_drawing(state)


def _training_failed(state: State, error: InputError) -> State:
    """Every setting that is wrong is named. The last good run stays, and so does what was typed."""
    named = {problem.field for problem in error.problems}
    others = problems_in(FIELDS, state.draft.texts).items()
    more = [InputError(message, name).problems[0] for name, message in others if name not in named]
    training = replace(state.training, problems=(*error.problems, *more), is_hidden=False)
    return _showing_bad_cell(replace(state, training=training))


def _set_exercise(run: Run, stretch: range | None) -> Job[Event]:
    from perceptron.marking.answers import Answers, storage_key  # Not needed to start up.
    from perceptron.marking.exercise import Exercise

    if run.history:
        yield from run.checkpoints(min(run.round_of(stretch[0] if stretch else 1), run.rounds) - 1)
    exercise = Exercise(run, stretch)
    sheet = Sheet(exercise, storage_key(exercise), Answers(), Answers())
    return lambda state: answering.begin_sheet(state, sheet)


def _judge(run: Run) -> Job[Event]:
    verdict = yield from judge(run)
    return lambda state: replace(state, training=replace(state.training, verdict=verdict))


def _no_verdict(state: State, error: InputError) -> State:
    assert state.run
    training = replace(state.training, verdict=without_proof(state.run), attempts=[])
    return replace(state, training=training)


def _with_attempts(state: State, attempts: list[Attempt]) -> State:
    return replace(state, training=replace(state.training, attempts=attempts))


def _remedies(setup: Setup, run: Run, verdict: Verdict) -> Job[Event]:
    attempts = yield from try_remedies(setup, run, verdict)
    return lambda state: _with_attempts(state, attempts)


def _another(setup: Setup) -> Job[Event]:
    from perceptron.lab.exercises import another

    found = yield from another(setup)
    return lambda state: change(state, sources.on_exercise(state.form, found), is_kept=True)


def _check_table(sheet: Sheet, text: str) -> Job[Event]:
    from perceptron.marking.tables.checking import check_grids, grids_in  # Loaded when needed.

    run, asked = sheet.exercise.run, sheet.exercise.numbers
    grids = grids_in(text, run, is_table=True)
    checked = yield from check_grids(
        run, grids, chosen=sheet.chosen, asked=asked, takes_start=False
    )
    return lambda state: answering.table_checked(state, checked)


def _check_log(run: Run, setup: Setup, text: str) -> Job[Event]:
    from perceptron.marking.tables.checking import check_grids, grids_in

    checked = yield from check_grids(run, grids_in(text, run, setup.draft.name))
    return lambda state: replace(state, code=replace(state.code, log_report=checked))


def _mark_code(request: CodeRequest) -> Job[Event]:
    from perceptron.marking.programs import judging

    judgement = yield from judging.judge(request.submission, request.reply or "", request.failure)
    return lambda state: coding.code_marked(state, judgement)


def _try_seeds(setup: Setup, starts: Starts) -> Job[Event]:
    from perceptron.lab.starts import compare_seeds

    results = yield from compare_seeds(starts.drafts, setup.reading)
    return lambda now: with_starts(now, replace(starts, results=tuple(results)))


def _starts_failed(state: State, error: InputError) -> State:
    return show_error(with_starts(state, None), "starts", str(error))


def cancelled() -> InputError:
    """The failure that stands for Cancel."""
    return InputError(_("That was cancelled."), "link")
