"""Events that try something out: an offer, many starts, or the student's own code."""

from dataclasses import replace
from typing import Literal

from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.changes import with_same_units, with_setting
from perceptron.lab.drafts import Draft
from perceptron.lab.ideas import Changes
from perceptron.lab.link import parse_link
from perceptron.lab.state.editing import change
from perceptron.lab.state.locks import allows
from perceptron.lab.state.navigation import choose, clear_error, go_to, show_error
from perceptron.lab.state.values import CodeRequest, Experiment, State
from perceptron.lab.viewing import lesson_numbered
from perceptron.practice.code.calls import calls_for, request_for
from perceptron.practice.code.diagnosis import Report, diagnose

VERSUS = {"decay": "0.5", "rate": "0.1", "margin": "1", "keep": "pocket", "hidden": "2"}


def can_take(state: State, offer: Changes) -> bool:
    """Whether an offer can be taken just as it was tried."""
    return "step" in offer or allows(state, state.draft.changed(offer))


def take_offer(state: State, offer: Changes) -> State:
    """One of the verdict's offers is taken."""
    if "step" in offer:
        return go_to(state, int(offer["step"]))
    return change(state, state.draft.changed(offer))


def _is_halving(state: State) -> bool:
    return state.draft.rule.decay < 1 and not state.view.locked("decay")


def versus_of(state: State) -> tuple[str, str]:
    """The setting to compare, and its value. A rate that decays is compared with a constant one."""
    if "versus" not in state.choices and _is_halving(state):
        return "decay", state.choices.get("versus-value", "1")
    return state.chosen("versus"), state.chosen("versus-value")


def choose_versus(state: State, name: str) -> State:
    """A setting to compare is chosen, and gets a value that is likely to be of interest."""
    value = "1" if name == "decay" and _is_halving(state) else VERSUS.get(name, "")
    return choose(choose(state, "versus", name), "versus-value", value)


def run_starts(state: State) -> State:
    """Many starts are asked for."""
    if not state.current:
        return state
    name, value = versus_of(state)
    drafts = [state.draft]
    if name:
        other = with_setting(state.draft, name, value)
        drafts.append(with_same_units(state.draft, other, state.data))
    if name and not value.strip():
        return show_error(state, "starts", _("Give the value to compare with."))
    experiment = Experiment(tuple(drafts), (name,) if name else ())
    return replace(clear_error(state, "starts"), experiment=experiment)


def trial_draft(experiment: Experiment, column: int, seed: int) -> Draft:
    """The set-up of one of the many starts."""
    return experiment.results[column].draft.changed({"seed": str(seed)})


def open_trial(state: State, column: int, seed: int) -> State:
    """One of the many starts is opened. Their results stay."""
    draft = state.experiment and trial_draft(state.experiment, column, seed)
    return change(state, draft) if draft and allows(state, draft) else state


def run_code(state: State, source: str) -> State:
    """The student's code is sent to be run."""
    if not (run := state.current):
        return state
    try:
        calls = calls_for(run)
        request = CodeRequest(calls, request_for(run, calls, source))
    except InputError as error:
        return show_error(state, "code", str(error))
    return replace(choose(state, "code", ""), request=request, report=None)


def code_answered(state: State, request: CodeRequest, reply: str) -> State:
    """The code has been run. The step at which it first differs is shown."""
    if state.request is not request or not state.run:
        return state
    report = diagnose(state.run, request.calls, reply)
    step = report.call and report.call.step
    return go_to(replace(state, request=None, report=report), step or state.run.last_step)


def code_ended(state: State, outcome: Literal["endless", "stopped", "crashed"]) -> State:
    """The code gave no answer."""
    return replace(state, request=None, report=Report(outcome)) if state.request else state


def type_log(state: State, text: str) -> State:
    """The pasted log is edited, so whatever was said about it no longer holds."""
    return choose(replace(state, log_report=None), "log", text)


def goal_is_met(state: State) -> bool:
    """Whether the lesson on show sets a challenge, and it has been met by the means allowed."""
    lesson, run = lesson_numbered(state.view.lesson), state.current
    if not (lesson and lesson.goal and run):
        return False
    free = dict.fromkeys([*lesson.free, "write"], "")
    if state.draft.changed(free) != parse_link(lesson.link).draft.changed(free):
        return False
    return {
        "start": run.start_score == 0,
        "trained": run.is_trained,
        "end": state.step == run.last_step,
        "code": state.report is not None and state.report.is_right,
    }[lesson.goal]
