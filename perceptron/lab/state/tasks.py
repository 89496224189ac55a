"""The work that a state needs. Each job ends with the event that brings its result in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from perceptron.core.fields import problems_in
from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.lab.drafts import FIELDS
from perceptron.lab.exercises import another
from perceptron.lab.remedies import try_remedies
from perceptron.lab.setups import Setup, set_up
from perceptron.lab.starts import compare_seeds
from perceptron.lab.state import imports, tables
from perceptron.lab.state.answering import with_sheet
from perceptron.lab.state.editing import change
from perceptron.lab.state.imports import Event
from perceptron.lab.state.locks import within_locks
from perceptron.lab.state.navigation import show_error
from perceptron.lab.state.points import can_draw
from perceptron.lab.state.values import Experiment, Sheet, State
from perceptron.practice.code.logs import check_log
from perceptron.practice.exercise import Exercise
from perceptron.proof.verdict import Verdict, judge, without_proof


class Task(NamedTuple):
    """Some work. It goes on for as long as the state needs a task of this name and subject."""

    name: str
    subject: object
    job: Callable[[], Job[Event]]
    fail: Callable[[State, InputError], State]
    cancel: Event | None = None  # By default, cancelling is a failure that says so.


def needed(state: State) -> Iterator[Task]:
    """The tasks, the most urgent first."""
    run, setup, waiting, experiment = state.run, state.setup, state.waiting, state.experiment
    if waiting and waiting.content is not None and not waiting.problems:
        subject = waiting, state.draft if waiting.is_test else state.draft.takes
        yield Task("import", subject, lambda: _import(state), _import_failed, imports.give_up)
    if state.draft.texts and not state.current and not state.problems:
        yield Task("training", state.draft, lambda: _train(state), _training_failed)
    has_sheet = state.sheet is not None and state.sheet.exercise.run is run
    if run and state.view.practice and not has_sheet and not state.problems:
        yield Task("sheet", run, lambda: _set_exercise(run), _training_failed)
    if run and not state.view.practice and state.verdict is None:
        yield Task("verdict", run, lambda: _judge(run), _no_verdict)
    if setup and "another" in state.requested:
        yield requested_task("another", run, lambda: _another(setup))
    if run and setup and "log" in state.requested:
        yield requested_task(
            "log", (run, state.chosen("log")), lambda: _check_log(run, setup, state.chosen("log"))
        )
    if experiment and not experiment.results:
        yield Task("starts", experiment, lambda: _try_seeds(state, experiment), _starts_failed)
    verdict = state.verdict
    if run and setup and verdict and state.attempts is None and "verdict" in state.view.parts:
        yield Task(
            "remedies",
            run,
            lambda: _remedies(setup, run, verdict),
            lambda now, error: replace(now, attempts=[]),
        )


def requested_task(name: str, subject: object, job: Callable[[], Job[Event]]) -> Task:
    """A task that was asked for. It is done once, and a failure is named beside its button."""

    def done(state: State) -> State:
        return replace(state, requested=state.requested - {name})

    def whole() -> Job[Event]:
        event = yield from job()
        return lambda state: event(done(state))

    return Task(
        name, subject, whole, lambda now, error: show_error(done(now), name, str(error)), done
    )


def _showing_bad_cell(state: State) -> State:
    cells = tables.bad_cells(state)
    is_typing = state.gesture.startswith("cell")
    return tables.turn_to_cell(state, *cells[0]) if cells and not is_typing else state


def _import(state: State) -> Job[Event]:
    assert state.waiting
    event = yield from imports.work_on(state, state.waiting)
    return lambda now: _showing_bad_cell(event(now))


def _import_failed(state: State, error: InputError) -> State:
    return replace(
        state, waiting=state.waiting and replace(state.waiting, problems=(*error.problems,))
    )


def _train(state: State) -> Job[Event]:
    draft = state.draft
    draft.check()
    if state.reading is None:
        reading = yield from draft.read()
        return lambda now: replace(now, read=(draft, reading))  # Training is then needed still.
    setup = yield from set_up(draft, state.reading)
    if state.linked_rule and (held := within_locks(replace(state, setup=setup), draft)) != draft:
        return lambda now: replace(now, draft=held)  # New data would have moved a locked default.
    run = yield from setup.train()
    if run.history:
        yield from run.checkpoints(run.rounds - 1)
    return lambda now: _trained(now, setup, run)


def _trained(state: State, setup: Setup, run: Run) -> State:
    step = run.last_step if state.next_step is None else min(state.next_step, run.last_step)
    state = replace(
        state,
        setup=setup,
        run=run,
        linked_rule=setup.rule if setup.draft == state.linked else state.linked_rule,
        earlier_run_hidden=False,
        step=0 if state.view.practice else step,
        verdict=None,
        attempts=None,
        report=None,
        log_report=None,
    )
    return state if can_draw(state) else replace(state, drawing=None)


def _training_failed(state: State, error: InputError) -> State:
    """Every setting that is wrong is named. The last good run stays, and so does what was typed."""
    named = {problem.field for problem in error.problems}
    others = problems_in(FIELDS, state.draft.texts).items()
    more = [InputError(message, name).problems[0] for name, message in others if name not in named]
    problems = (*error.problems, *more)
    return _showing_bad_cell(replace(state, problems=problems, earlier_run_hidden=False))


def _set_exercise(run: Run) -> Job[Event]:
    if run.history:
        yield from run.checkpoints(0)
    sheet = Sheet(Exercise(run))
    return lambda state: with_sheet(state, sheet)


def _judge(run: Run) -> Job[Event]:
    verdict = yield from judge(run)
    return lambda state: replace(state, verdict=verdict)


def _no_verdict(state: State, error: InputError) -> State:
    assert state.run
    return replace(state, verdict=without_proof(state.run), attempts=[])


def _remedies(setup: Setup, run: Run, verdict: Verdict) -> Job[Event]:
    attempts = yield from try_remedies(setup, run, verdict)
    return lambda state: replace(state, attempts=attempts)


def _another(setup: Setup) -> Job[Event]:
    found = yield from another(setup)
    return lambda state: replace(change(state, found), own=state.own)


def _check_log(run: Run, setup: Setup, text: str) -> Job[Event]:
    report = yield from check_log(run, text, setup.draft.name)
    return lambda state: replace(state, log_report=report)


def _try_seeds(state: State, experiment: Experiment) -> Job[Event]:
    assert state.setup
    results = yield from compare_seeds(experiment.drafts, state.setup.reading)
    done = replace(experiment, results=tuple(results))
    return lambda now: replace(now, experiment=done)


def _starts_failed(state: State, error: InputError) -> State:
    return show_error(replace(state, experiment=None), "starts", str(error))


def cancelled() -> InputError:
    """The failure that stands for Cancel."""
    return InputError(_("That was cancelled."), "link")
