"""Events that show the lab to a lecture hall, and bring it back."""

from dataclasses import replace

from perceptron.lab.link import PARTS
from perceptron.lab.state.links import change_view
from perceptron.lab.state.navigation import at_step, stop_drawing
from perceptron.lab.state.values import State


def present(state: State) -> State:
    """A run that is at its end goes back to its start."""
    state = replace(stop_drawing(state), screen=replace(state.screen, tab=""))
    state = change_view(state, {"present": "1"})
    return at_step(state, 0) if state.player.step is None else state


def toggle_part(state: State, name: str) -> State:
    """A part is shown to the hall, or no longer."""
    if state.screen.earlier_parts is None:
        screen = replace(state.screen, earlier_parts=state.view.texts.get("show", ""))
        state = replace(state, screen=screen)
    parts = state.view.parts ^ {name}
    return change_view(state, {"show": ",".join(each for each in PARTS if each in parts)})


def stop(state: State) -> State:
    """The lab has the parts again that it had before any were chosen for the hall."""
    earlier = state.screen.earlier_parts
    texts = {"present": ""} | ({} if earlier is None else {"show": earlier})
    return change_view(replace(state, screen=replace(state.screen, earlier_parts=None)), texts)
