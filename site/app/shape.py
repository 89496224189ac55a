"""Tells the lab the shape of the window, which that of the diagram follows."""

from js import window

from app.dom import listen
from app.lab import Lab
from perceptron.lab.state.navigation import in_window
from perceptron.lab.state.values import State
from perceptron.views.page.redrawing import WINDOW_SHAPES


def watch_shape(lab: Lab) -> None:
    """Now, and whenever it changes."""
    queries = {shape: window.matchMedia(query) for shape, query in WINDOW_SHAPES.items()}

    def measured(state: State) -> State:
        return in_window(state, **{shape: query.matches for shape, query in queries.items()})

    for query in queries.values():
        listen(query, "change", lambda event: lab.send(measured))
    lab.send_quietly(measured)
