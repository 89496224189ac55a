"""Importing data, choosing its columns and classes, and editing its cells."""

from js import document
from pyodide.ffi import JsException

from app.cells import block_in, enter, move_between_cells, place_of, widen
from app.dom import Element, Event, bring_into_view, find, focus, is_text_box, listen, spawn
from app.lab import Lab
from perceptron.data.cells import DASHES, is_missing
from perceptron.data.columns import listing
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.importing import check_file
from perceptron.lab.state import imports, tables
from perceptron.lab.state.parts import Import
from perceptron.lab.state.values import State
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


def _is_cell(element: Element) -> bool:
    return bool(element.matches("#rows td input"))


def is_being_typed(element: Element) -> bool:
    """Whether this is a cell of the data, with text in it that has not yet taken effect."""
    return _is_cell(element) and bool(element.value != element.defaultValue)


class Data:
    """The “Your data” tab; and files and rows that are dropped or pasted anywhere."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        lab.watchers.append(self._show_problem)
        listen(document, "paste", self._paste)
        listen(document, "dragover", self._drag)
        listen(document, "drop", self._drag)
        listen(document, "keydown", self._key)
        listen(document, "click", self._select_hole)
        for kind in ("focusin", "focusout"):
            listen(document, kind, self._focus_moved)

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

    def on_cell(self, box: Element) -> None:
        widen(box)

    def _take_cell(self, cell: Element) -> None:
        """A cell takes effect on Enter or as it is left. Half a number is no number to train on."""
        if is_being_typed(cell):
            cell.defaultValue = cell.value  # So that drawing can tell if the table has other text.
            self.lab.session.send(tables.set_cells, *place_of(cell.id), [[cell.value]])
            self.lab.draw_after_click("rows")

    def _focus_moved(self, event: Event) -> None:
        if not _is_cell(event.target):
            return
        self.lab.session.send(tables.focus_on_cell, event.type == "focusin")
        is_left = event.type == "focusout" and not document.activeElement.isSameNode(event.target)
        if is_left and not self.lab.is_drawing:  # It is not left by a look at another window.
            self._take_cell(event.target)

    def on_delete_row(self, button: Element) -> None:
        self.send(tables.delete_row, int(button.dataset.value))

    def on_add_row(self, _button: Element) -> None:
        self.send(tables.add_row)
        if box := document.querySelector("#rows tbody tr:last-child input"):
            enter(box)

    def on_turn(self, button: Element) -> None:
        self.send(tables.turn_to_cell, *map(int, button.dataset.value.split()))

    def on_find_row(self, box: Element) -> None:
        if box.value.isdecimal():
            self.send(tables.turn_to_cell, int(box.value[:9]) - 1)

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

    def _key(self, event: Event) -> None:
        cell = event.target
        if not _is_cell(cell) or event.isComposing:
            return
        is_done = event.key in ("Enter", "Tab") and is_being_typed(cell) and not event.shiftKey
        if event.key == "Escape":
            cell.value = cell.defaultValue
        elif is_done and place_of(cell.id) in tables.bad_cells(self.lab.state):
            self._mend(event)
        elif is_done:
            self._take_cell(cell)
        if not event.defaultPrevented:
            move_between_cells(event)

    def _mend(self, event: Event) -> None:
        """From a bad cell that is mended, the focus goes to the next one."""
        cell, place, state = event.target, place_of(event.target.id), self.lab.state
        following, waiting = tables.bad_cell_after(state, place), state.data.waiting
        cell.defaultValue = cell.value
        self.send(tables.set_cells, *place, [[cell.value]])
        if place in tables.bad_cells(self.lab.state):
            following = place
        if following:
            event.preventDefault()
            self.send(tables.turn_to_cell, *following)
            enter(find("cell-{}-{}".format(*following)))
        elif waiting and waiting.is_test:  # The data's own table takes this one's place.
            event.preventDefault()
            focus(find("data-news"))

    def _select_hole(self, event: Event) -> None:
        """Typing replaces a mark such as ? or -, or 189 would become -189."""
        cell = event.target
        if (
            _is_cell(cell)
            and not is_being_typed(cell)
            and (cell.value in DASHES or is_missing(cell.value))
        ):
            cell.select()

    def _paste(self, event: Event) -> None:
        if not self._takes_data():
            return
        text, target = event.clipboardData.getData("text"), event.target
        is_long = target.id == "pasted" and len(text) > _LONG_PASTE
        if _is_cell(target) and (block := block_in(event)):
            event.preventDefault()
            target.value = target.defaultValue
            self.send(tables.set_cells, *place_of(target.id), block)
        elif is_long or ("\n" in text.strip() and not target.closest("textarea, input, #editor")):
            event.preventDefault()
            self.send(imports.begin, Import(text))

    def _drag(self, event: Event) -> None:
        if self._takes_data() and event.dataTransfer.types.includes("Files"):
            event.preventDefault()
            if event.type == "drop":
                spawn(self._take_file(event.dataTransfer.files.item(0)))
