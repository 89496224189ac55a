"""The lab with all its panels: how they are laid out, and what reaches which of them."""

from js import document

from app.address import Address
from app.data import Data
from app.dom import Element, Event, find, listen, spawn
from app.editor import Editor
from app.experiments import Experiments
from app.exporting import Exporter
from app.figure import Figure
from app.form import Form
from app.hand import Hand
from app.lab import Lab
from app.player import Player
from app.practice import Practice
from app.rows import Rows
from app.sharing import Sharing
from perceptron.data.viewing import View
from perceptron.views.markup import Markup
from perceptron.views.page.lab import lab_layout, tabs_of

_LONG_PASTE = 50_000  # A text box would take seconds to lay out more than this.


class Workbench:
    """Made once, when the lab is first opened."""

    def __init__(self, address: Address) -> None:
        lab = self.lab = Lab(address)
        player = Player(lab)
        figure = Figure(lab, player)
        self._editor, self._data, practice = Editor(lab, figure), Data(lab), Practice(lab)
        lab.panels = [Form(lab), player, figure, self._editor, Hand(lab, figure), self._data]
        lab.panels += [
            Rows(lab, self._data),
            practice,
            Experiments(lab),
            Exporter(lab),
            Sharing(lab),
        ]
        self.handlers = [self, lab, *lab.panels]
        for kind in ("pointerdown", "pointermove", "pointerup", "pointercancel"):
            listen(document, kind, self._pointer)
        listen(document, "keydown", self._key)
        listen(document, "change", lambda event: lab.undo.end_gesture())
        listen(document, "paste", self._paste)
        listen(document, "dragover", self._drag)
        listen(document, "drop", self._drag)
        listen(document.defaultView, "afterprint", lambda event: practice.draw_paper(key=False))

    def layout(self, view: View) -> Markup:
        """The empty lab for a view."""
        lab, tabs = self.lab, tabs_of(view)
        lab.view = view
        if lab.tab not in tabs:
            lab.tab = next((name for name in tabs if name != "share"), None)
        return lab_layout(view, lab.tab)

    def on_tab(self, button: Element) -> None:
        self._open_tab(button.dataset.value)

    def _open_tab(self, chosen: str) -> None:
        self.lab.tab = chosen
        for name in tabs_of(self.lab.view):
            find(f"{name}-tab").hidden = name != chosen
            if tab := find(f"tab-{name}"):
                tab.ariaPressed = str(name == chosen).lower()
        self.lab.redraw()

    def _takes_data(self) -> bool:
        view = self.lab.view
        return bool(find("lab")) and "data" in view.parts and not view.locked("data")

    def _pointer(self, event: Event) -> None:
        if self._editor.tool and event.target.closest("#plot"):
            self._editor.pointer(event)

    def _key(self, event: Event) -> None:
        if event.target.id == "plot":
            self._editor.key(event)
        is_text = event.target.matches("textarea, input:not([type])")
        if (event.ctrlKey or event.metaKey) and find("lab") and not is_text:
            key = event.key.lower()
            if key in ("z", "y"):
                event.preventDefault()
                (self.lab.on_redo if key == "y" or event.shiftKey else self.lab.on_undo)(None)

    def _paste(self, event: Event) -> None:
        if not self._takes_data():
            return
        text = event.clipboardData.getData("text")
        is_long = event.target.id == "pasted" and len(text) > _LONG_PASTE
        if is_long or ("\n" in text.strip() and not event.target.closest("textarea, input")):
            event.preventDefault()
            self._open_tab("data")
            self._data.take(text)

    def _drag(self, event: Event) -> None:
        if self._takes_data() and event.dataTransfer.types.includes("Files"):
            event.preventDefault()
            if event.type == "drop":
                self._open_tab("data")
                spawn(self._data.take_file(event.dataTransfer.files.item(0)))
