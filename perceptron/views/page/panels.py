"""The “Many starts” and “Export” tabs."""

from perceptron.data.viewing import View
from perceptron.i18n import N_, _
from perceptron.settings import SETTINGS
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.widgets import (
    button,
    copy_button,
    error_slot,
    labelled,
    row,
    select,
    text_box,
    text_to_take,
    toggle,
)
from perceptron.views.starts import MEASURES

LONGEST_SHOWN = 30_000
EXPORTS = {
    "csv": N_("Table: CSV"),
    "markdown": N_("Table: Markdown"),
    "latex": N_("Table: LaTeX"),
    "svg": N_("Plot: SVG"),
    "json": N_("Result: JSON"),
    "python": N_("Python script"),
    "log": N_("Log"),
    "saved": N_("Data and settings"),
}


def starts_layout(view: View, versus: str, value: str) -> Markup:
    """The experiment's controls, and a box for its results."""
    settings = {"": _("nothing")} | {
        name: _(SETTINGS[name].title)
        for name in ("decay", "rate", "margin")
        if not view.locked(name)
    }
    measures = {name: _(title) for name, title in MEASURES.items()}
    other = text_box(
        "versus-value", value, size=8, disabled=not versus, aria_describedby="error-versus"
    )
    return join(
        h.p(_("Train this set-up from 1,000 random starts. Choose a bar to open one of its runs.")),
        row(
            button(_("Run 1,000 starts"), "run-starts", class_="primary"),
            labelled(_("Compare with another"), "versus", select("versus", settings, versus)),
            labelled(_("Its value"), "versus-value", other),
            labelled(_("Count"), "measure", select("measure", measures, "rounds")),
        ),
        error_slot("versus"),
        h.div(id="batches"),
    )


def export_layout(chosen: str) -> Markup:
    """The formats, and a box for the chosen one's text."""
    formats = [toggle(_(title), "format", name, name == chosen) for name, title in EXPORTS.items()]
    return join(row(formats), h.div(id="exported"))


def exported(chosen: str, text: str, cut_at: int | None) -> Markup:
    """An export, ready to take."""
    notes = []
    if cut_at:
        notes.append(
            _("The table stops at step {n}. The command line writes it all.", n=f"{cut_at:,}")
        )
    if len(text) > LONGEST_SHOWN:
        notes.append(_("Only the beginning is shown here. Download or copy it to get the whole."))
    return join(
        text_to_take(_(EXPORTS[chosen]), "export-text", text[:LONGEST_SHOWN], 10),
        [h.p(note, class_="quiet") for note in notes],
        row(
            button(_("Download"), "download", class_="primary"),
            copy_button("export-text", "copy-export"),
        ),
    )
