"""Taking things away: downloads, copies of them, and the choices under “Share”."""

from typing import cast

from app.clipboard import copy, download, download_png
from app.dom import Element, spawn
from app.lab import Lab
from perceptron.lab.state import sharing
from perceptron.lab.state.values import State
from perceptron.views.export import Export
from perceptron.views.page.outputs import exported_figure


class Outputs:
    """A download is written as a task, and handed to the browser once it is whole."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self._is_copying = lab, False
        lab.watchers.append(self._hand_over)

    def _ask_for(self, format: str, *, is_copying: bool) -> None:
        self._is_copying = is_copying
        self.lab.send(sharing.ask_for_download, format)

    def on_format(self, choice: Element) -> None:
        self.lab.send(sharing.choose_format, choice.value)

    def on_export_figure(self, choice: Element) -> None:
        self.lab.send(sharing.choose_figure, choice.value)

    def on_theme(self, choice: Element) -> None:
        self.lab.send(sharing.choose_theme, choice.value)

    def on_download(self, button: Element) -> None:
        self._ask_for(button.dataset.value, is_copying=False)

    def on_copy_export(self, _button: Element) -> None:
        self._ask_for(self.lab.state.exporting.format, is_copying=True)

    def _hand_over(self, before: State, state: State) -> None:
        output = state.exporting.download
        if not output or output is before.exporting.download:
            return
        from perceptron.views.formats import FORMATS, file_name  # Not needed to start up.

        export, text = cast(Export, output.export), output.text
        figure = exported_figure(state) if export.image else ""
        if self._is_copying:
            spawn(copy("export-text", text.removeprefix("\ufeff")))
        elif export.format == "png":
            spawn(download_png(file_name(export.setup.draft, "png", figure), text))
        else:
            extension = "lab.json" if export.format == "saved" else FORMATS[export.format].extension
            download(file_name(export.setup.draft, extension, figure), text)

    def on_share_title(self, box: Element) -> None:
        self.lab.send(sharing.type_title, box.value)

    def on_share_note(self, box: Element) -> None:
        self.lab.send(sharing.type_note, box.value)

    def on_share_part(self, box: Element) -> None:
        self.lab.send(sharing.toggle_part, box.value)

    def on_share_lock(self, box: Element) -> None:
        self.lab.send(sharing.toggle_lock, box.value)
