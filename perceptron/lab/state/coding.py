"""Events under “Code”: writing a program for each method, running it, and checking a log."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.lab.state.history import new_work
from perceptron.lab.state.navigation import clear_error, go_to, show_error
from perceptron.lab.state.notices import saying
from perceptron.lab.state.parts import CodeRequest, EarlierProgram
from perceptron.lab.state.values import State

if TYPE_CHECKING:
    from perceptron.marking.programs.judgement import Failure, Judgement

_LONGEST_PROGRAM = 200_000


def program_of(state: State) -> str | None:
    """The program for the method in the form, if the student has written one."""
    return state.code.programs.get(state.draft.preset)


def with_program(state: State, preset: str, program: str | None) -> State:
    """The state with another program for a method."""
    programs = {**state.code.programs, preset: program}
    return replace(state, code=replace(state.code, programs=programs))


def recall_program(state: State, preset: str, program: str | None, last_brought: str = "") -> State:
    """A program has come from the browser's storage. A new one from a frame takes its place."""
    brought = state.code.brought if preset == state.draft.preset else ""
    state = with_program(state, preset, program)
    if not brought:
        return state
    state = replace(state, code=replace(state.code, brought=""))
    return state if brought == last_brought else replace_program(state, brought)


def replace_program(state: State, program: str | None) -> State:
    """A file is opened, or the student starts again. Undo brings their program back."""
    preset, earlier = state.draft.preset, program_of(state)
    program = program and re.sub(r"\r\n?", "\n", program)  # As the editor has its lines.
    if program == earlier:
        return state
    state = with_program(new_work(state, EarlierProgram(preset, earlier)), preset, program)
    state = clear_error(state, "code")
    return saying(state, N_("Your code was replaced.")) if earlier else state


def open_program(state: State, text: str | None, *, is_notebook: bool = False) -> State:
    """A file's text takes the program's place. None is a file that could not be read."""
    from perceptron.marking.programs.notebooks import source_of  # Not needed to start up.

    try:
        text = source_of(text) if text and is_notebook else text
    except InputError as error:
        return show_error(state, "code", str(error))
    if text is None or "\0" in text or len(text) > _LONGEST_PROGRAM:
        message = _("That is not a Python file or a notebook in UTF-8, with up to 200 kB of code.")
        return show_error(state, "code", message)
    return replace_program(state, text)


def is_report_stale(state: State) -> bool:
    """Whether the program has changed since it was run."""
    return state.code.checked != (program_of(state) or "")


def report_of(state: State) -> "Judgement | None":
    """The last report. What went wrong stays to be read while it is mended, but praise does not."""
    report = state.code.report
    return None if report and report.is_right and is_report_stale(state) else report


def run_code(state: State, source: str) -> State:
    """The code in the editor is sent to be run."""
    from perceptron.marking.programs.submission import Submission  # Loaded when it is first needed.

    if not (run := state.current):
        return state
    try:
        submission = Submission(source, run)
        request = CodeRequest(submission, submission.request())
    except InputError as error:
        return show_error(state, "code", str(error))
    code = replace(state.code, request=request, report=None, checked=program_of(state) or "")
    return replace(clear_error(state, "code"), code=code)


def code_answered(state: State, request: CodeRequest, reply: str, failure: "Failure" = "") -> State:
    """The code has been run, or has been ended by a `failure`. Now it is to be marked."""
    if state.code.request is not request:
        return state
    answered = replace(request, reply=reply, failure=failure)
    return replace(state, code=replace(state.code, request=answered))


def code_marked(state: State, judgement: "Judgement") -> State:
    """The step at which it first differs is shown; or else the end."""
    state = replace(state, code=replace(state.code, request=None, report=judgement))
    if not (state.run and judgement.path):
        return state
    return go_to(state, min(judgement.step or state.run.last_step, state.run.last_step))


def code_not_run(state: State, message: str) -> State:
    """The code could not be started, through no fault of its own."""
    return show_error(replace(state, code=replace(state.code, request=None)), "code", message)


def type_log(state: State, text: str) -> State:
    """The pasted log is edited, so whatever was said about it no longer holds."""
    return replace(clear_error(state, "log"), code=replace(state.code, log=text, log_report=None))


def ask_about_log(state: State, is_wanted: bool = True) -> State:
    """The pasted log is to be checked against the current run; or no longer."""
    code = replace(state.code, wants_log_checked=is_wanted and state.current is not None)
    return replace(clear_error(state, "log"), code=code)
