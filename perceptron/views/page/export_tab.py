"""The “Export” tab."""

from collections.abc import Iterator
from typing import cast
from urllib.parse import quote

from perceptron.i18n import N_, _
from perceptron.lab.state.values import State
from perceptron.views.export import Export
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.outputs import LONGEST_SHOWN, last_step_exported
from perceptron.views.page.widgets import (
    Part,
    button,
    copy_button,
    error_slot,
    labelled,
    row,
    select,
    text_to_take,
)

EXPORTS = {
    "csv": N_("Table: CSV"),
    "markdown": N_("Table: Markdown"),
    "latex": N_("Table: LaTeX"),
    "svg": N_("Plot at this step: SVG"),
    "html": N_("Figure file: HTML"),
    "json": N_("Result: JSON"),
    "python": N_("Python script"),
    "log": N_("Log"),
    "saved": N_("Data and settings"),
}


def parts(state: State, site: str) -> Iterator[Part]:
    """The formats, and the chosen one's text."""
    about = (
        state.current,
        state.problems,
        state.exporting.format,
        state.exporting.preview,
        state.error("download"),
    )
    yield Part("export-tab", about, lambda: _tab(state))


def not_trained(state: State) -> Markup:
    """Why there is nothing to take away."""
    words = _("The set-up in the form has not been trained. Mend it, or undo the change.")
    return (
        join(h.p(words), row(button(_("Undo"), "undo", "tab")))
        if state.problems
        else h.p(_("Training") + "…")
    )


def _tab(state: State) -> Markup:
    if not state.current:
        return not_trained(state)
    chosen, titles = state.exporting.format, {name: _(title) for name, title in EXPORTS.items()}
    return join(
        row(
            labelled(_("Format"), "format", select("format", titles, chosen)),
            button(_("Download"), "download", chosen, class_="primary"),
            copy_button("export-text", "copy-export"),
        ),
        error_slot("download", state.error("download")),
        _preview(state, chosen),
    )


def _preview(state: State, chosen: str) -> Child:
    if not state.exporting.preview:
        return None
    export, text = cast(Export, state.exporting.preview.export), state.exporting.preview.text
    if export.run is not state.current or export.format != chosen:
        return None
    notes, last = [], last_step_exported(export.run)
    if chosen in ("csv", "markdown", "latex") and last < export.run.last_step:
        notes.append(
            _("The table stops at step {n}. The command line writes it all.", n=f"{last:,}")
        )
    if len(text) > LONGEST_SHOWN:
        notes.append(_("Only the beginning is shown here. Download or copy it to get the whole."))
    picture = None
    if chosen == "svg":
        picture = h.img(src=f"data:image/svg+xml,{quote(text)}", alt=_("Plot"), id="export-picture")
    return h.div(
        picture,
        text_to_take(_(EXPORTS[chosen]), "export-text", text[:LONGEST_SHOWN], 3 if picture else 20),
        [h.p(note, class_="quiet") for note in notes],
        id="exported",
    )
