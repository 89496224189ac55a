"""Choosing a unit or a wire in the diagram, by pointer or by keyboard."""

from js import document

from app.dom import Element, Event, has_modifier, listen, place_in
from app.lab import Lab
from perceptron.core.model import Model
from perceptron.explaining.moments import Focus, numbers_of
from perceptron.lab.state import navigation
from perceptron.views.page.figures import diagram_of
from perceptron.views.page.memo import moment_of

_ARROWS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


def _beside(model: Model, focus: Focus | None, down: int, right: int) -> tuple[int, ...]:
    """The numbers of the next unit up or down, or of the next of a unit's wires. Both go round."""
    units = sum(model.shape.sizes[1:])
    if focus is None:
        return (units if down < 0 else 1,)
    [unit, *_wire] = numbers_of(model, focus)
    if down:
        return ((unit - 1 + down) % units + 1,)
    inputs = [None, *range(1, model.shape.sizes[focus.layer] + 1), 0]
    following = inputs[(inputs.index(focus.input) + right) % len(inputs)]
    return numbers_of(model, focus._replace(input=following))


class Diagram:
    """Choosing the same part again lets it go."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        listen(document, "click", self._click)
        listen(document, "keydown", self._key)

    def _click(self, event: Event) -> None:
        state, box = self.lab.state, event.target.closest("#neuron")
        if not (box and box.firstElementChild and state.run):
            return
        part = diagram_of(state, state.run).part_at(place_in(box.firstElementChild, event))
        is_chosen = part == moment_of(state, state.run).focus
        self._look_at(() if is_chosen else numbers_of(state.run.model, part))

    def _key(self, event: Event) -> None:
        state = self.lab.state
        if event.target.id != "neuron" or not state.run or has_modifier(event):
            return
        focus = moment_of(state, state.run).focus
        if event.key in _ARROWS:
            event.preventDefault()
            self._look_at(_beside(state.run.model, focus, *_ARROWS[event.key]))
        elif event.key == "Escape" and focus:
            event.preventDefault()
            self._look_at(())

    def _look_at(self, numbers: tuple[int, ...]) -> None:
        self.lab.send(navigation.look_at, numbers)
        self.lab.speak_moment()

    def on_look_at_all(self, _button: Element) -> None:
        self._look_at(())

    def on_all_working(self, _button: Element) -> None:
        self.lab.send(navigation.show_all_working, not self.lab.state.screen.shows_all_working)
