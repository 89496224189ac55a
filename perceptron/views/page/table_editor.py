"""A window on a table, with every cell open to typing."""

from collections.abc import Iterable

from perceptron.data.table import Table
from perceptron.i18n import _
from perceptron.lab.state.tables import PAGE_COLUMNS, PAGE_ROWS, bad_cells
from perceptron.lab.state.values import State
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.html_tables import html_table
from perceptron.views.page.widgets import button, error_slot, row, scrolling, text_box


def width_of(cells: Iterable[str]) -> float:
    """About how many digits wide the widest of some cells is."""

    def width(letter: str) -> float:
        return (
            0.65
            if letter in ".,-/ "
            else 1
            if letter.isdigit()
            else 1.1
            if letter.isascii()
            else 1.8
        )

    return max([3.0, *(sum(map(width, cell[:40])) for cell in cells)])


def cell_box(name: str, text: str, width: float, **more: object) -> Markup:
    """A cell that is as wide as the longest text in its column, so that none is cut."""
    return h.td(text_box(name, text, style=f"--letters:{width:.1f}", **more))


def table_editor(state: State, table: Table) -> Markup:
    """The page of rows and columns that is chosen. Bad cells are marked."""
    last_page = max(len(table.rows) - 1, 0) // PAGE_ROWS * PAGE_ROWS
    first, left = min(state.data.first_row, last_page), state.data.first_column
    left = left if left < len(table.names) else 0
    rows = range(len(table.rows))[first : first + PAGE_ROWS]
    columns = range(len(table.names))[left : left + PAGE_COLUMNS]
    cells, bad = {index: table.cells(index) for index in rows}, set(bad_cells(state))
    widths = {c: width_of(each[c] for each in cells.values()) for c in columns}

    def line(index: int) -> Markup:
        boxes = (
            cell_box(
                f"cell-{index}-{c}",
                cells[index][c],
                widths[c],
                data_input="cell",
                aria_label=table.place(index, c),
                aria_invalid=(index, c) in bad and "true",
            )
            for c in columns
        )
        remove = button("✕", "delete-row", index, aria_label=_("Delete row {n}", n=index + 1))
        return h.tr(h.th(index + 1, scope="row"), boxes, h.td(remove))

    caption = _(
        "Rows {first} to {last} of {total}.",
        first=f"{min(first + 1, rows.stop):,}",
        last=f"{rows.stop:,}",
        total=f"{len(table.rows):,}",
    )
    names = [_("row"), *(table.names[c] for c in columns), _("delete")]
    go_to = {"placeholder": _("Go to row"), "aria_label": _("Go to row"), "inputmode": "numeric"}
    paging = [
        h.button(
            _("Earlier rows"),
            id="earlier-rows",
            data_action="turn",
            data_value=f"{first - PAGE_ROWS} {left}",
        ),
        h.button(
            _("Later rows"),
            id="later-rows",
            data_action="turn",
            data_value=f"{first + PAGE_ROWS} {left}",
        ),
        text_box("find-row", "", data_input=None, data_change="find-row", size=9, **go_to),
    ]
    more = left + PAGE_COLUMNS if left + PAGE_COLUMNS < len(table.names) else 0
    sideways = h.button(
        _("More columns"), id="more-columns", data_action="turn", data_value=f"{first} {more}"
    )
    return join(
        scrolling(_("Your data"), html_table(names, map(line, rows), caption)),
        error_slot("rows", state.error("rows")),
        row(len(table.rows) > PAGE_ROWS and paging, len(table.names) > PAGE_COLUMNS and sideways),
    )
