"""The “Your data” tab: ways in, what was understood, and the table itself."""

from collections.abc import Mapping, Sequence

from perceptron.data.columns import Columns
from perceptron.data.files import FILE_OPTIONS
from perceptron.data.setups import TABLE_CHOICES
from perceptron.data.table import Table
from perceptron.i18n import _
from perceptron.views.markup import Markup, h, join
from perceptron.views.notation import clipped
from perceptron.views.page.tools import undo_buttons
from perceptron.views.page.widgets import (
    button,
    checkbox,
    labelled,
    row,
    scrolling,
    select,
    text_box,
)
from perceptron.views.steptable import html_table

PAGE_ROWS, PAGE_COLUMNS = 10, 6
_MOST_CHECKBOXES = 40
_MOST_CLASSES = 100


def data_layout(locked: bool) -> Markup:
    """The ways in, and empty boxes for the rest."""
    paste = h.textarea(id="pasted", rows=3, spellcheck="false", placeholder="x1,x2,y\n0,1,1")
    ways = join(
        labelled(
            _("Choose or drop a CSV, text, .xlsx or saved file"),
            "file",
            h.input(type="file", id="file", data_change="file"),
        ),
        labelled(_("Or paste rows from a spreadsheet"), "pasted", paste),
        row(button(_("Use these rows"), "use-pasted"), undo_buttons("data")),
    )
    return h.fieldset(
        h.div(
            not locked and ways,
            h.div(id="data-problem", role="alert"),
            h.div(id="understood", role="status"),
            h.div(id="choices"),
            h.div(id="file-options"),
        ),
        h.div(id="rows"),
        class_="columns",
        disabled=locked,
        aria_label=_("Your data"),
    )


def problem(message: str, importing: bool) -> Markup:
    """Why the data cannot be used."""
    kept = row(_("Your earlier data is still in use."), button(_("Give up this import"), "discard"))
    return join(h.p(message, class_="error"), importing and kept)


def choices(
    table: Table, columns: Columns, classes: Sequence[str], chosen: Mapping[str, str]
) -> Markup:
    """The label column, the two classes and the inputs."""

    def choice(name: str, among: Mapping[str, str], current: str) -> Markup:
        among = {key: clipped(text, 30) for key, text in among.items()}
        among.setdefault(current, clipped(current, 30))
        control = select(f"choose-{name}", among, current, data_input="choose", name=name)
        return labelled(_(TABLE_CHOICES[name].title), f"choose-{name}", control)

    named = {name: name for name in classes[:_MOST_CLASSES]}
    unset = {"": _("choose…")} if not chosen["positive"] else {}
    rest = {"": _("the others")} if len(classes) > 2 else {}
    title = _(TABLE_CHOICES["columns"].title)
    if len(table.names) > _MOST_CHECKBOXES:
        numbers = text_box(
            "choose-columns",
            chosen["columns"],
            name="columns",
            data_input="choose",
            placeholder=_(TABLE_CHOICES["columns"].help),
        )
        inputs = labelled(title, "choose-columns", numbers)
    else:
        boxes = [
            checkbox(clipped(name, 30), "column", i, i in columns.inputs)
            for i, name in enumerate(table.names)
            if i != columns.label
        ]
        inputs = h.fieldset(h.legend(title), row(boxes))
    return join(
        row(
            choice("label", {name: name for name in table.names}, table.names[columns.label]),
            choice("positive", unset | named, chosen["positive"]),
            choice("negative", rest | named, chosen["negative"]),
        ),
        inputs,
    )


def file_options(given: Mapping[str, str], sheets: Sequence[str], unfolded: bool) -> Markup:
    """For the file that was not read as it was meant."""
    controls = []
    for name, field in FILE_OPTIONS.items():
        among = {key: _(text) for key, text in field.choices.items()} or {s: s for s in sheets}
        if among:
            among = {"": _("automatic")} | among
            control = select(f"file-{name}", among, given.get(name), data_input="reread", name=name)
            controls.append(labelled(_(field.title), f"file-{name}", control))
    return h.details(h.summary(_("Read it differently")), row(controls), open=unfolded)


def table_editor(table: Table, first: int, left: int) -> Markup:
    """A window on the table, with every cell open to typing."""
    rows = range(len(table.rows))[first : first + PAGE_ROWS]
    columns = range(len(table.names))[left : left + PAGE_COLUMNS]

    def line(index: int) -> Markup:
        cells = table.cells(index)
        boxes = (
            text_box(
                f"cell-{index}-{c}", cells[c], data_input="cell", aria_label=table.place(index, c)
            )
            for c in columns
        )
        remove = button("✕", "delete-row", index, aria_label=_("Delete row {n}", n=index + 1))
        number = table.origin.lines[index] if table.origin.lines else index + 1
        return h.tr(h.th(number, scope="row"), map(h.td, boxes), h.td(remove))

    caption = _(
        "Rows {first} to {last} of {total}.",
        first=f"{min(first + 1, rows.stop):,}",
        last=f"{rows.stop:,}",
        total=f"{len(table.rows):,}",
    )
    names = [_("line") if table.origin.lines else _("row"), *(table.names[c] for c in columns)]
    paging = [
        button(_("Earlier rows"), "turn-rows", -1),
        button(_("Later rows"), "turn-rows", 1),
        text_box(
            "find-row",
            "",
            data_input=None,
            data_change="find-row",
            size=9,
            inputmode="numeric",
            placeholder=_("Go to row"),
            aria_label=_("Go to row"),
        ),
    ]
    return join(
        scrolling(_("Your data"), html_table([*names, _("delete")], map(line, rows), caption)),
        row(
            button(_("Add a row"), "add-row"),
            len(table.rows) > PAGE_ROWS and paging,
            len(table.names) > PAGE_COLUMNS and button(_("More columns"), "turn-columns"),
        ),
    )
