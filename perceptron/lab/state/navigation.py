"""Events that change what is looked at, and not what is trained."""

from dataclasses import replace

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


def show_space(state: State, is_shown: bool) -> State:
    """The plot is of the weights or the hidden units, or of the inputs again."""
    return replace(state, screen=replace(state.screen, shows_space=is_shown))


def type_probe(state: State, text: str) -> State:
    """A new row is typed, to see its prediction."""
    probes = {**state.screen.probes, state.form.source: text}
    return replace(state, screen=replace(state.screen, probes=probes))


def choose_step_size(state: State, size: str) -> State:
    """Next, Back and Play move by a row, an update or a round."""
    return replace(state, player=replace(state.player, move_by=size))


def choose_speed(state: State, seconds: float) -> State:
    """Play waits so long between steps."""
    return replace(state, player=replace(state.player, seconds=seconds))


def at_step(state: State, step: int | None) -> State:
    """The state at a step of whichever run comes next; or given None, at its end."""
    return replace(state, player=replace(state.player, step=step, is_playing=False))


def pause(state: State) -> State:
    """Playing stops."""
    return at_step(state, state.player.step)


def go_to(state: State, step: int) -> State:
    """Another step is shown, and playing stops."""
    is_end = not state.run or step >= state.run.last_step
    return at_step(state, None if is_end else max(step, 0))


def move(state: State, direction: int) -> State:
    """Next or Back, by a row, an update or a round, as is chosen."""
    if not state.run:
        return state
    return go_to(state, state.run.moved(state.step, state.player.move_by, direction))


def _playing(state: State) -> State:
    return replace(state, player=replace(state.player, is_playing=state.player.step is not None))


def tick(state: State) -> State:
    """A run that is playing goes on, and stops at its end."""
    return _playing(move(state, 1))


def play_or_pause(state: State) -> State:
    """Play starts again from the beginning if it is at the end."""
    if state.player.is_playing or not (state.run and state.run.last_step):
        return pause(state)
    return tick(state) if state.step < state.run.last_step else _playing(go_to(state, 0))


def point_at(state: State, cursor: tuple[float, float] | None) -> State:
    """The cross on the plot is moved."""
    return replace(state, data=replace(state.data, cursor=cursor))


def stop_drawing(state: State) -> State:
    """Points are no longer edited."""
    return replace(state, data=replace(state.data, drawing=None, cursor=None))


def leave(state: State) -> State:
    """The lab is left for the three gates."""
    return replace(stop_drawing(pause(state)), code=replace(state.code, request=None))
