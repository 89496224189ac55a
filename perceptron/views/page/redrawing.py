"""What must be worked out and drawn for a page to show the lab's state."""

from collections.abc import Mapping
from typing import TypeAlias

from perceptron.i18n import language
from perceptron.lab.state import tasks
from perceptron.lab.state.values import State
from perceptron.views.markup import Markup, join
from perceptron.views.page import lab, outputs
from perceptron.views.page.shell import shell

Subjects: TypeAlias = dict[str, object]  # What each box was about when it was last drawn.

# The media queries for the window's shape, which that of the diagram follows. The last counts most.
WINDOW_SHAPES = {
    "is_tall": "(min-width: 62rem) and (max-aspect-ratio: 37/20)",
    "is_narrow": "(max-width: 76rem)",
}
_UNDRAWN = object()


def needed(state: State, site: str) -> list[tasks.Task]:
    """The state's own tasks, and then those of its figures and files."""
    return [*tasks.needed(state), *outputs.needed(state, site)]


def redrawn(
    state: State, site: str, drawn: Mapping[str, object], *, waiting: bool = False
) -> tuple[dict[str, Markup], Subjects]:
    """The markup of the boxes that must change, outer ones first; and what all are then about."""
    boxes: dict[str, Markup] = {}
    layout = lab.layout_of(state), language()
    subjects: Subjects = {"app": layout}
    if drawn.get("app") != layout:
        drawn = {}
        place, tools = "lessons" if state.view.lesson else "lab", lab.header_tools(state.view)
        boxes["app"] = shell(language(), place, lab.layout(state), tools, waiting=waiting)
    for name, about, draw in lab.parts(state, site):
        subjects[name] = about
        if drawn.get(name, _UNDRAWN) == about:
            continue
        if name.endswith("-tab"):  # The boxes inside it may be new, and so empty.
            drawn = {each: drawn[each] for each in drawn if each in lab.OUTER_BOXES}
        boxes[name] = join(draw())
    return boxes, subjects
