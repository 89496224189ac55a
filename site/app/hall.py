"""Presenting: its buttons, and the keys that a clicker sends."""

from js import document, window

from app.dom import Element, Event, find, focus, has_modifier, listen
from app.lab import Lab
from perceptron.lab.state import navigation, presenting

_MOVES = {
    "PageDown": 1,
    "ArrowRight": 1,
    "ArrowDown": 1,
    "PageUp": -1,
    "ArrowLeft": -1,
    "ArrowUp": -1,
}
_TEXT = "input:not([type]), textarea, #editor *"


class Hall:
    """The keys work wherever the focus is, unless what has it has a use for them."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        listen(window, "keydown", self._key)  # It hears last, and takes the keys that are left.
        listen(document, "pointerup", self._pointer_lifted)
        listen(document, "change", self._let_go)
        self._is_by_pointer = False

    def on_present(self, _button: Element) -> None:
        self.lab.send(presenting.present)
        focus(document.querySelector("main"))

    def on_stop_presenting(self, _button: Element) -> None:
        self.lab.send(presenting.stop)
        focus(find("present") or document.querySelector("main"))

    def on_present_part(self, box: Element) -> None:
        self.lab.send(presenting.toggle_part, box.value)

    def _pointer_lifted(self, event: Event) -> None:
        self._is_by_pointer = True
        if not event.target.closest("select"):  # A list has yet to be chosen from.
            self._let_go(event)

    def _let_go(self, _event: Event) -> None:
        """A control that was used by pointer does not keep the keys from the run."""
        is_typing = document.activeElement.matches(_TEXT)
        if self.lab.state.view.presenting and self._is_by_pointer and not is_typing:
            focus(document.querySelector("main"))

    def _key(self, event: Event) -> None:
        self._is_by_pointer = False
        if not (self.lab.is_open and self.lab.state.view.presenting):
            return
        key, target = str(getattr(event, "key", "")), event.target
        if event.defaultPrevented or has_modifier(event) or target.matches(_TEXT):
            return
        has_arrows = key.startswith("Arrow") and target.matches("select, .slider input")
        if key in _MOVES and not has_arrows:
            self.lab.send(navigation.move, _MOVES[key])
            self.lab.speak_moment()
        elif key == " " and not target.matches("button, select, summary, [type=checkbox]"):
            self.lab.send(navigation.play_or_pause)
        elif key == "Escape" and find("hall-parts").open:
            find("hall-parts").open = False
        elif key == "Escape":
            self.on_stop_presenting(target)
        else:
            return
        event.preventDefault()
