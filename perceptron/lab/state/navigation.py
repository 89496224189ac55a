"""Events that change what is looked at, and not what is trained."""

from dataclasses import replace
from typing import Any

from perceptron.explaining.moments import phases_of
from perceptron.lab.playing import MOST_PLAYED, swept
from perceptron.lab.state.parts import Control, Refusal
from perceptron.lab.state.values import State


def show_error(state: State, control: Control, message: str) -> State:
    """An error is shown beside a box or a button that is no setting."""
    return replace(state, refusal=Refusal(control, message))


def clear_error(state: State, control: Control) -> State:
    """That error is taken away."""
    return replace(state, refusal=None) if state.error(control) else state


def open_tab(state: State, name: str) -> State:
    """A tab beside the figure is opened."""
    return replace(state, screen=replace(state.screen, tab=name))


def open_pane(state: State, name: str) -> State:
    """One of the views of a run is opened."""
    return replace(state, screen=replace(state.screen, pane=name))


def open_figure(state: State, name: str) -> State:
    """Another figure takes the plot's place, or the plot has it again."""
    return replace(state, screen=replace(state.screen, figure=name))


def measure_again(state: State) -> State:
    """An error surface that was cancelled is asked for again."""
    heights = state.training.heights
    if heights is None or heights.losses:
        return state
    return replace(state, training=replace(state.training, heights=None))


def look_at(state: State, focus: tuple[int, ...]) -> State:
    """A unit or a wire is chosen, to see its arithmetic alone; or none is."""
    return replace(state, screen=replace(state.screen, focus=focus, shows_all_working=False))


def show_all_working(state: State, is_shown: bool) -> State:
    """All of a step's arithmetic takes the diagram's place, or gives it back."""
    return replace(state, screen=replace(state.screen, shows_all_working=is_shown))


def in_window(state: State, /, **changes: Any) -> State:
    """The browser shows the lab in another way."""
    window = replace(state.window, **changes)
    return state if window == state.window else replace(state, window=window)


def type_probe(state: State, text: str) -> State:
    """A new row is typed, to see its prediction."""
    probes = {**state.screen.probes, state.form.source: text}
    return replace(state, screen=replace(state.screen, probes=probes))


def choose_step_size(state: State, size: str) -> State:
    """Next, Back and Play move by a phase, a row, an update or a round."""
    phase = state.player.phase if size == "phase" else None
    return replace(state, player=replace(state.player, move_by=size, phase=phase))


def choose_speed(state: State, speed: str) -> State:
    """Play goes at one of the `SPEEDS`."""
    return replace(state, player=replace(state.player, speed=speed))


def speed_of(state: State) -> str:
    """The speed that is chosen; or else a sweep, if playing the run would take minutes."""
    run, player = state.run, state.player
    if player.speed or not run or player.move_by == "phase":
        return player.speed or "1"
    if player.move_by == "update":
        moves = sum(run.updates)
    else:
        moves = run.last_step if player.move_by == "row" else run.rounds
    return "sweep" if moves > MOST_PLAYED else "1"


def at_step(state: State, step: int | None, phase: int | None = None) -> State:
    """The state at a step of whichever run comes next; or given None, at its end."""
    player = replace(state.player, step=step, phase=phase, is_playing=False)
    return in_window(replace(state, player=player), table_scrolled_to=None)


def pause(state: State) -> State:
    """Playing stops."""
    return at_step(state, state.player.step, state.player.phase)


def go_to(state: State, step: int) -> State:
    """Another step is shown, and playing stops."""
    is_end = not state.run or step >= state.run.last_step
    return at_step(state, None if is_end else max(step, 0))


def move(state: State, direction: int) -> State:
    """Next or Back, by as much as is chosen."""
    if not state.run:
        return state
    if state.player.move_by != "phase":
        return go_to(state, state.run.moved(state.step, state.player.move_by, direction))
    count = len(phases_of(state.run.model))
    done = (state.step - 1) * count + (state.phase or count) + direction  # In the whole run.
    if done <= 0 or done > state.run.last_step * count:
        return go_to(state, 0 if done <= 0 else state.run.last_step)
    step, phase = divmod(done - 1, count)
    return at_step(state, step + 1, phase + 1)


def _playing(state: State) -> State:
    return replace(state, player=replace(state.player, is_playing=state.player.step is not None))


def tick(state: State) -> State:
    """A run that is playing goes on, and stops at its end."""
    if state.run and speed_of(state) == "sweep":
        return _playing(go_to(state, swept(state.run, state.step)))
    return _playing(move(state, 1))


def play_or_pause(state: State) -> State:
    """Play starts again from the beginning if it is at the end."""
    if state.player.is_playing or not (state.run and state.run.last_step):
        return pause(state)
    is_over = state.step == state.run.last_step and not state.phase
    return _playing(go_to(state, 0)) if is_over else tick(state)


def point_at(state: State, cursor: tuple[float, float] | None) -> State:
    """The cross on the plot is moved."""
    return replace(state, data=replace(state.data, cursor=cursor))


def stop_drawing(state: State) -> State:
    """Points are no longer edited."""
    return replace(state, data=replace(state.data, drawing=None, cursor=None))


def leave(state: State) -> State:
    """The lab is left for the three gates."""
    code, marking = replace(state.code, request=None), replace(state.marking, is_running=False)
    return replace(stop_drawing(pause(state)), code=code, marking=marking)
