"""Presenting: the way in, the way out, and the choice of parts."""

from collections.abc import Iterator

from perceptron.i18n import _
from perceptron.lab.link import PARTS
from perceptron.lab.state.values import State
from perceptron.views.markup import Child, h
from perceptron.views.page.figures import space_title_of
from perceptron.views.page.widgets import Part, button, checkbox

_OFFERED = ("plot", "space", "draw", "chart", "controls", "verdict", "neuron", "step", "table")


def parts(state: State) -> Iterator[Part]:
    """The one box that has them."""
    yield Part("hall", state.view.presenting and (state.run, state.grid), lambda: _tools(state))


def _tools(state: State) -> Child:
    view, run = state.view, state.run
    if not view.presenting:
        return None if view.practice else button(_("Present"), "present")
    lacks = {"space": not (run and space_title_of(run)), "draw": not state.grid}
    offered = [name for name in _OFFERED if not lacks.get(name)]
    chosen = [name for name in offered if name in view.parts]
    ticks = [
        checkbox(_(PARTS[name]), "present-part", name, name in chosen, disabled=chosen == [name])
        for name in offered
    ]
    keys = _("Page Down and → go on, Page Up and ← go back, and Space plays.")
    return [
        h.details(h.summary(_("Parts")), h.div(ticks, h.p(keys, class_="quiet")), id="hall-parts"),
        button(_("Leave"), "stop-presenting"),
    ]
