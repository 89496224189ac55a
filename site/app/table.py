"""Editing the data's cells and rows."""

from js import document

from app.cells import (
    block_in,
    enter,
    is_being_typed,
    is_data_cell,
    move_between_cells,
    place_of,
    widen,
)
from app.dom import Element, Event, find, focus, listen
from app.lab import Lab
from perceptron.data.cells import is_hole
from perceptron.lab.state import tables


class TableEditor:
    """What is typed in a cell is the browser's alone, until the cell is done."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        listen(document, "keydown", self._key)
        listen(document, "click", self._select_hole)
        listen(document, "paste", self._paste)
        for kind in ("focusin", "focusout"):
            listen(document, kind, self._focus_moved)

    def on_cell(self, box: Element) -> None:
        widen(box)

    def _take_cell(self, cell: Element) -> None:
        """A cell takes effect on Enter or as it is left. Half a number is no number to train on."""
        if is_being_typed(cell):
            cell.defaultValue = cell.value  # So that drawing can tell if the table has other text.
            self.lab.send_quietly(tables.set_cells, *place_of(cell.id), [[cell.value]])
            self.lab.draw_after_click("rows")

    def _focus_moved(self, event: Event) -> None:
        if not is_data_cell(event.target):
            return
        self.lab.send_quietly(tables.focus_on_cell, event.type == "focusin")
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

    def _key(self, event: Event) -> None:
        cell = event.target
        if not is_data_cell(cell) or event.isComposing:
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
        if is_data_cell(cell) and not is_being_typed(cell) and is_hole(cell.value):
            cell.select()

    def _paste(self, event: Event) -> None:
        cell = event.target
        if is_data_cell(cell) and (block := block_in(event)):
            event.preventDefault()
            cell.value = cell.defaultValue
            self.send(tables.set_cells, *place_of(cell.id), block)
