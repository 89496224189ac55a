"""What the data table and an exercise share: their cells behave as a spreadsheet's do."""

from app.dom import Element, Event, bring_into_view, find, focus

_MOVES = {
    "Enter": (1, 0),
    "ArrowDown": (1, 0),
    "ArrowUp": (-1, 0),
    "ArrowLeft": (0, -1),
    "ArrowRight": (0, 1),
}


def is_data_cell(element: Element) -> bool:
    """Whether this is a cell of the data, and not of an exercise."""
    return bool(element.matches("#rows td input"))


def is_being_typed(element: Element) -> bool:
    """Whether this is a cell of the data, with text in it that has not yet taken effect."""
    return is_data_cell(element) and bool(element.value != element.defaultValue)


def place_of(name: str) -> tuple[int, int]:
    """The row and the column in a cell's id."""
    _kind, row, column = name.split("-")
    return int(row), int(column)


def enter(cell: Element) -> None:
    """Put the focus in a cell, so that typing replaces what it holds."""
    focus(cell)
    cell.select()
    bring_into_view(cell)


def move_between_cells(event: Event) -> None:
    """Enter and the arrows move the focus; left and right only from the ends of the text."""
    cell = event.target
    if event.key not in _MOVES or event.isComposing or event.shiftKey:
        return
    down, across = _MOVES[event.key]
    if (across < 0 < cell.selectionStart) or (across > 0 and cell.selectionEnd < len(cell.value)):
        return
    kind, (row, column) = cell.id.partition("-")[0], place_of(cell.id)
    places = [(row + down, column + across)]
    if event.key == "Enter" and kind == "answer":  # A step is filled in from left to right.
        places = [(row, column + 1), (row + 1, 0)]
    if other := next(filter(None, (find(f"{kind}-{r}-{c}") for r, c in places)), None):
        event.preventDefault()
        enter(other)


def widen(cell: Element) -> None:
    """A cell grows with what is typed in it, so that no number is clipped."""
    cell.style.setProperty("--typed", len(cell.value))


def block_in(event: Event) -> list[list[str]] | None:
    """The cells that are being pasted, if there are several."""
    lines = str(event.clipboardData.getData("text")).rstrip("\r\n").splitlines()
    block = [line.split("\t") for line in lines]
    return block if sum(map(len, block)) > 1 else None
