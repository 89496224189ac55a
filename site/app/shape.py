"""Tells the lab the shape of the window, which that of the diagram follows."""

from js import window

from app.dom import listen
from app.lab import Lab
from perceptron.lab.state.navigation import in_window
from perceptron.lab.state.values import State


def watch_shape(lab: Lab) -> None:
    """Now, and whenever it changes."""
    narrow = window.matchMedia("(max-width: 76rem)")
    tall = window.matchMedia("(min-width: 62rem) and (max-aspect-ratio: 37/20)")

    def measured(state: State) -> State:
        return in_window(state, is_narrow=narrow.matches, is_tall=tall.matches)

    for query in (narrow, tall):
        listen(query, "change", lambda event: lab.send(measured))
    lab.send_quietly(measured)
