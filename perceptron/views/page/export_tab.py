"""The “Export” tab."""

from collections.abc import Iterator
from typing import cast
from urllib.parse import quote

from perceptron.core.run import Run
from perceptron.i18n import N_, _
from perceptron.lab.link import PARTS, THEMES
from perceptron.lab.state.sharing import shared_texts
from perceptron.lab.state.values import State
from perceptron.views.export import Export
from perceptron.views.figures.gallery import figures_of
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.figures import space_title_of
from perceptron.views.page.outputs import IMAGES, LONGEST_SHOWN, exported_figure, last_step_exported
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
    "svg": N_("Figure at this step: SVG"),
    "png": N_("Figure at this step: PNG"),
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
        (state.exporting.format, exported_figure(state), state.sharing.theme),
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


def theme_choice(state: State) -> Markup:
    """Light or dark, for all that is taken away."""
    themes = {"": _("the reader's own")} | {name: _(title) for name, title in THEMES.items()}
    control = select("theme", themes, shared_texts(state)["theme"])
    return labelled(_("Theme"), "theme", control)


def _image_choices(state: State, run: Run) -> Markup:
    """An image cannot follow its reader's theme."""
    titles = {name: _(PARTS[name]) for name in figures_of(run)}
    if "space" in titles:
        titles["space"] = space_title_of(run)
    themes = {name: _(title) for name, title in THEMES.items()}
    theme = select("theme", themes, shared_texts(state)["theme"] or "light")
    figure = select("export-figure", titles, exported_figure(state))
    return row(labelled(_("Figure"), "export-figure", figure), labelled(_("Theme"), "theme", theme))


def _tab(state: State) -> Markup:
    if not state.current:
        return not_trained(state)
    chosen, titles = state.exporting.format, {name: _(title) for name, title in EXPORTS.items()}
    return join(
        row(
            labelled(_("Format"), "format", select("format", titles, chosen)),
            button(_("Download"), "download", chosen, class_="primary"),
            None if chosen == "png" else copy_button("export-text", "copy-export"),
        ),
        _image_choices(state, state.current) if chosen in IMAGES else None,
        row(theme_choice(state)) if chosen == "html" else None,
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
    if chosen in IMAGES:
        title = _(PARTS[exported_figure(state)])
        picture = h.img(src=f"data:image/svg+xml,{quote(text)}", alt=title, id="export-picture")
    if chosen == "png":
        return h.div(picture, id="exported")
    return h.div(
        picture,
        text_to_take(_(EXPORTS[chosen]), "export-text", text[:LONGEST_SHOWN], 3 if picture else 20),
        [h.p(note, class_="quiet") for note in notes],
        id="exported",
    )
