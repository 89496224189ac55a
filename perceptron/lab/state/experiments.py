"""Events that try something out: an offer, or many starts. And whether a lesson's goal is met."""

from dataclasses import replace

from perceptron.i18n import _
from perceptron.lab import sources
from perceptron.lab.changes import with_draft, with_same_units, with_settings
from perceptron.lab.drafts import Draft
from perceptron.lab.ideas import Changes
from perceptron.lab.link import parse_link
from perceptron.lab.settings import SETTINGS
from perceptron.lab.state.coding import report_of
from perceptron.lab.state.editing import change
from perceptron.lab.state.locks import allows
from perceptron.lab.state.navigation import at_step, clear_error, go_to, show_error
from perceptron.lab.state.parts import Starts
from perceptron.lab.state.values import State
from perceptron.lab.viewing import lesson_numbered

VERSUS = {"decay": "0.5", "rate": "0.1", "margin": "1", "keep": "pocket", "hidden": "2"}


def can_take(state: State, offer: Changes) -> bool:
    """Whether an offer can be taken just as it was tried."""
    return "step" in offer or allows(state, state.draft.changed(offer))


def take_offer(state: State, offer: Changes) -> State:
    """One of the verdict's offers is taken. A remedy ends with the data that it was for."""
    if "step" in offer:
        return go_to(state, int(offer["step"]))
    form = sources.tied(state.form, state.draft.changed(offer))
    meant = SETTINGS if state.view.lesson else ["rule"]
    return at_step(change(state, form, meant=meant), None)


def _is_halving(state: State) -> bool:
    return state.draft.rule.decay < 1 and not state.view.locked("decay")


def versus_of(state: State) -> tuple[str, str]:
    """The setting to compare, and its value. A rate that decays is compared with a constant one."""
    versus, value = state.experiment.versus, state.experiment.value
    if versus is None and _is_halving(state):
        return "decay", "1" if value is None else value
    return versus or "", value or ""


def choose_versus(state: State, name: str) -> State:
    """A setting to compare is chosen, and gets a value that is likely to be of interest."""
    value = "1" if name == "decay" and _is_halving(state) else VERSUS.get(name, "")
    return replace(state, experiment=replace(state.experiment, versus=name, value=value))


def type_versus_value(state: State, text: str) -> State:
    """The value to compare with is typed."""
    return replace(state, experiment=replace(state.experiment, value=text))


def choose_measure(state: State, name: str) -> State:
    """The histograms count rounds, or something else."""
    return replace(state, experiment=replace(state.experiment, measure=name))


def with_starts(state: State, starts: Starts | None) -> State:
    """The state with other starts to run or to show, or none."""
    return replace(state, experiment=replace(state.experiment, starts=starts))


def run_starts(state: State) -> State:
    """Many starts are asked for."""
    if not state.current:
        return state
    name, value = versus_of(state)
    drafts = [state.draft]
    if name:
        other = with_settings(state.draft, {name: value})
        drafts.append(with_same_units(state.draft, other, state.dataset))
    if name and not value.strip():
        return show_error(state, "starts", _("Give the value to compare with."))
    return with_starts(clear_error(state, "starts"), Starts(tuple(drafts), (name,) if name else ()))


def trial_draft(starts: Starts, column: int, seed: int) -> Draft:
    """The set-up of one of the many starts."""
    return starts.results[column].draft.changed({"seed": str(seed)})


def open_trial(state: State, column: int, seed: int) -> State:
    """One of the many starts is opened. Their results stay."""
    starts = state.experiment.starts
    if not (starts and allows(state, draft := trial_draft(starts, column, seed))):
        return state
    meant = ["seed", *starts.compared]
    return at_step(change(state, with_draft(state.form, draft), meant=meant), None)


def _fixed_part(draft: Draft, free: list[str]) -> object:
    """What a challenge does not leave free, however it is written."""
    draft = with_settings(draft, {"write": "threshold"}).changed(dict.fromkeys(free, ""))
    return draft.name, draft.table, draft.choices, draft.values


def goal_is_met(state: State) -> bool:
    """Whether the lesson on show sets a challenge, and it has been met by the means allowed."""
    lesson, run = lesson_numbered(state.view.lesson), state.current
    if not (lesson and lesson.goal and run):
        return False
    given, free = parse_link(lesson.link).draft, [*lesson.free, "write"]
    if "rule" in free:  # Another method may have no place for some of the lesson's settings.
        given = with_settings(given, {"rule": state.form.text("rule")})
    if _fixed_part(state.draft, free) != _fixed_part(given, free):
        return False
    report = report_of(state)
    return {
        "start": run.start_score == 0,
        "trained": run.is_trained,
        "end": state.steps_done == run.last_step,
        "fit": run.kept.score < lesson.below,
        "test": run.kept.test_score is not None and run.kept.test_score < lesson.below,
        "code": report is not None and report.is_right,
    }[lesson.goal]
