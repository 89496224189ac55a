"""Importing data, and choosing its columns and classes."""

from js import document
from pyodide.ffi import JsException

from app.dom import Element, Event, bring_into_view, find, is_text_box, listen, spawn
from app.lab import Lab
from perceptron.data.columns import listing
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.importing import check_file
from perceptron.lab.state import imports, tables
from perceptron.lab.state.parts import Import
from perceptron.lab.state.values import State
from perceptron.views.page.lab import open_tab
from perceptron.views.page.problems import answers_on_show, problems_of_data

_LONG_PASTE = 50_000  # A text box would take seconds to lay out more than this.


async def _content_of(file: Element) -> bytes | InputError:
    try:
        check_file((await file.slice(0, 200).arrayBuffer()).to_bytes(), file.size)
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException:  # A folder, or a file that has gone.
        return InputError(_("That could not be read as a file."))
    except InputError as error:
        return error


class Data:
    """The “Your data” tab; and files and rows that are dropped or pasted anywhere."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        lab.watchers.append(self._show_problem)
        listen(document, "paste", self._paste)
        listen(document, "dragover", self._drag)
        listen(document, "drop", self._drag)

    async def _take_file(self, file: Element, *, is_test: bool = False) -> None:
        begun = Import(is_test=is_test)
        self.send(imports.begin, begun)
        self.send(imports.receive, begun, await _content_of(file))

    async def on_file(self, chooser: Element) -> None:
        if file := chooser.files.item(0):
            await self._take_file(file, is_test=chooser.name == "test")
            chooser.value = ""  # So that the same file can be chosen again.

    def on_pasted(self, box: Element) -> None:
        self.send(imports.type_rows, box.value)

    def on_use_pasted(self, _button: Element) -> None:
        self.send(imports.begin, Import(self.lab.state.data.pasted))

    def on_give_up(self, _button: Element) -> None:
        self.send(imports.give_up)

    def on_reread(self, choice: Element) -> None:
        self.send(imports.answer, {choice.name: choice.value})

    def on_answer(self, button: Element) -> None:
        self.send(
            tables.answer_question,
            answers_on_show(self.lab.state)[int(button.dataset.value)].changes,
        )

    def on_reading(self, control: Element) -> None:
        name, texts = control.name, {control.name: control.value}
        if name in ("positive", "negative"):
            sides = {side: find(f"choose-{side}") for side in ("positive", "negative")}
            texts = {side: choice.value if choice else "" for side, choice in sides.items()}
            if texts["positive"] == texts["negative"]:  # The other side becomes "the other class".
                texts["negative" if name == "positive" else "positive"] = ""
        self.send(tables.choose_reading, texts)

    def on_column(self, _box: Element) -> None:
        if draft := tables.in_view(self.lab.state):
            boxes = {name: find(f"column-{i}") for i, name in enumerate(draft.source().names)}
            ticked = (name for name, box in boxes.items() if box and box.checked)
            self.send(tables.choose_reading, {"columns": listing(ticked)})

    def _show_problem(self, before: State, state: State) -> None:
        """What has just gone wrong is scrolled to, unless the user is typing in the table."""
        now, earlier = problems_of_data(state), problems_of_data(before)
        if now and now != earlier and not is_text_box(document.activeElement):
            bring_into_view(find("data-news"))
            bring_into_view(document.querySelector("#rows [aria-invalid]"))
        if state.error("rows") not in ("", before.error("rows")):
            bring_into_view(find("error-rows"))

    def _takes_data(self) -> bool:
        return self.lab.is_open and imports.takes_data(self.lab.state)

    def _paste(self, event: Event) -> None:
        if not self._takes_data():
            return
        text, target = event.clipboardData.getData("text"), event.target
        is_long = target.id == "pasted" and len(text) > _LONG_PASTE
        if is_long or ("\n" in text.strip() and not target.closest("textarea, input, #editor")):
            event.preventDefault()
            self.send(imports.begin, Import(text))

    def _drag(self, event: Event) -> None:
        is_for_data = self._takes_data() and open_tab(self.lab.state) != "assign"
        if is_for_data and event.dataTransfer.types.includes("Files"):
            event.preventDefault()
            if event.type == "drop":
                spawn(self._take_file(event.dataTransfer.files.item(0)))
