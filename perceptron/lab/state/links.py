"""Events that open a link or change how it is shown; and the link to what is on show."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from perceptron.core.fields import parse_all
from perceptron.errors import InputError, Problem
from perceptron.i18n import language
from perceptron.lab import sources
from perceptron.lab.link import VIEW, Link, fragment_of
from perceptron.lab.settings import SETTINGS, conventions_of
from perceptron.lab.state import answering
from perceptron.lab.state.coding import program_of
from perceptron.lab.state.editing import with_form, with_waiting
from perceptron.lab.state.history import new_entry
from perceptron.lab.state.imports import read_again
from perceptron.lab.state.navigation import in_window, pause, show_error, stop_drawing
from perceptron.lab.state.notices import with_losses_named
from perceptron.lab.state.parts import Place, Player, Screen, Sharing
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View, book_in, completed

# These tell no link from another.
_LOOKS = {"step", "phase", "focus", "by", "speed", "steps", "work"}
_LOOKS |= {"lang", "table", "decimals", "grid", "theme", "present"}


def place_name(link: Link) -> str:
    """What tells a lesson's or an exercise's link from any other. The plain lab has no name."""
    draft, view = completed(link)
    telling = {name: text for name, text in View(view).texts.items() if name not in _LOOKS}
    return fragment_of(draft, telling) if telling else ""


def open_link(state: State, link: Link, problems: Sequence[Problem] = ()) -> State:
    """An address is opened. Nothing that was chosen for the last link follows into it."""
    (draft, texts), before = completed(link), state
    view, name = View({**texts, "work": ""}), place_name(link)
    setup = state.training.setup
    held = conventions_of(setup.rule) if setup and setup.draft == draft else {}
    screen = Screen(probes=state.screen.probes, focus=view.focus)
    if not (name or state.place.name):
        screen = replace(screen, tab=state.screen.tab, pane=state.screen.pane)
    step = 0 if view.presenting and view.step is None else view.step
    player = Player(step, view.phase, move_by=view.move_by, speed=view.speed)

    state = with_waiting(new_entry(state), None)
    place = Place(view, draft, held, name, state.history.number)
    state = replace(state, place=place, player=player, screen=screen, sharing=Sharing())
    state = in_window(state, held_frame=None, pixel=None)
    form = sources.from_link(draft, book_in(link), state.data.seen)
    state = _with_brought_work(with_form(state, form, is_new_link=True), texts.get("work", ""))
    if problems:
        training = replace(state.training, problems=tuple(problems), is_hidden=False)
        return replace(state, training=training)
    # Any other place is there again as it was left.
    return with_losses_named(before, state, () if name == before.place.name else SETTINGS)


def _with_brought_work(state: State, work: str) -> State:
    """The state with the answers and code that a link has brought from a frame."""
    try:
        record = json.loads(work or "{}")
        answers, program = str(record.get("answers", "")), str(record.get("code", ""))
    except (ValueError, AttributeError, RecursionError):
        answers = program = ""
    practice = replace(state.practice, sheet=None, brought=answers)
    return replace(state, practice=practice, code=replace(state.code, brought=program))


def work_to_bring(state: State) -> str:
    """The answers and code on show, for a tab that cannot see this frame's storage."""
    sheet, work = state.practice.sheet, {}
    if sheet and sheet.answers.cells:
        work["answers"] = sheet.answers.dump(sheet.exercise)
    if program := program_of(state):
        work["code"] = program
    return json.dumps(work, ensure_ascii=False) if work else ""


def change_view(state: State, texts: Mapping[str, str]) -> State:
    """The same draft is shown in another way. Problems are found again, in the new language."""
    if "practice" in texts:
        state = new_entry(state)
    state = replace(state, place=replace(state.place, view=state.view.changed(texts)), refusal=None)
    if "lang" in texts and not any(each.field == "link" for each in state.problems):
        state = replace(state, training=replace(state.training, problems=()))
    if state.view.practice:
        in_practice = with_waiting(stop_drawing(pause(state)), None)
        return with_losses_named(state, in_practice) if state.data.waiting else in_practice
    return in_language(replace(state, practice=replace(state.practice, sheet=None)))


def choose_steps(state: State, text: str) -> State:
    """Another stretch of steps is asked for. The answers to all of them are kept."""
    try:
        text = text.strip()
        parse_all(VIEW, {"steps": text})
    except InputError as error:
        return show_error(state, "steps", str(error))
    return change_view(answering.leave_cell(state), {"steps": text})


def in_language(state: State) -> State:
    """An import that asked its questions in another language is read again."""
    waiting = state.data.waiting
    if not waiting or waiting.content is None or waiting.language in ("", language()):
        return state
    if waiting.is_restored:
        return with_waiting(state, replace(waiting, problems=()))
    return with_waiting(state, read_again(waiting, {}))


def moment_texts(state: State) -> dict[str, str]:
    """The step, the phase and the unit on show, as a link has them."""
    step, run, phase = state.player.step, state.current, state.player.phase
    if state.view.practice:
        return dict.fromkeys(["step", "phase", "focus"], "")
    is_end = step is None or (run is not None and step >= run.last_step)
    if is_end and run and state.view.presenting:  # Without a step, it would open at the start.
        step, is_end = run.last_step, False
    return {
        "step": "" if is_end else str(step),
        "phase": str(phase or ""),
        "focus": ",".join(map(str, state.screen.focus)),
    }


def link_of(state: State) -> Link:
    """The link to what is in the form, at the moment on show."""
    texts = {**state.view.texts, **moment_texts(state)}
    if state.current and state.grid != state.view.grid and not state.has_linked_data:
        texts["grid"] = ""  # It was for other data.
    if "by" in texts:
        texts["by"] = state.player.move_by
    if "speed" in texts:
        texts["speed"] = state.player.speed
    return Link(state.draft, texts)
