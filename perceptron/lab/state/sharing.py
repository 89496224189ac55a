"""Events under “Share” and “Export”. They change what is taken away, and not the lab."""

from dataclasses import replace

from perceptron.lab.link import EMBEDDED_PARTS
from perceptron.lab.state.navigation import clear_error, measure_again
from perceptron.lab.state.values import State
from perceptron.lab.viewing import figure_parts


def shared_locks(state: State) -> frozenset[str]:
    """The settings that a shared link locks."""
    return state.view.locks if state.sharing.locks is None else state.sharing.locks


def shared_parts(state: State) -> frozenset[str]:
    """The parts that an embedded figure shows."""
    if state.sharing.parts is not None:
        return state.sharing.parts
    return figure_parts(state.run, state.grid) if state.run else EMBEDDED_PARTS


def shared_texts(state: State) -> dict[str, str]:
    """A shared link's title, note, locks and theme: as chosen, or else as this one has them."""
    chosen = {
        "title": state.sharing.title,
        "note": state.sharing.note,
        "theme": state.sharing.theme,
    }
    words = {
        name: state.view.texts.get(name, "") if text is None else text
        for name, text in chosen.items()
    }
    return words | {"lock": ",".join(sorted(shared_locks(state)))}


def type_title(state: State, text: str) -> State:
    """The shared link's heading is typed."""
    return replace(state, sharing=replace(state.sharing, title=text))


def type_note(state: State, text: str) -> State:
    """Its few sentences are typed."""
    return replace(state, sharing=replace(state.sharing, note=text))


def toggle_lock(state: State, name: str) -> State:
    """A setting is ticked as locked, or no longer."""
    return replace(state, sharing=replace(state.sharing, locks=shared_locks(state) ^ {name}))


def toggle_part(state: State, name: str) -> State:
    """A part is ticked as shown, or no longer."""
    return replace(state, sharing=replace(state.sharing, parts=shared_parts(state) ^ {name}))


def choose_figure(state: State, name: str) -> State:
    """A figure is chosen to be an image."""
    return replace(state, exporting=replace(state.exporting, figure=name))


def choose_theme(state: State, theme: str) -> State:
    """Images, figure files and shared links are to be light, or dark; or else as their reader's."""
    return replace(state, sharing=replace(state.sharing, theme=theme))


def choose_format(state: State, format: str) -> State:
    """A format is chosen for the preview."""
    return replace(state, exporting=replace(state.exporting, format=format))


def ask_for_download(state: State, format: str) -> State:
    """The current run is to be written in a format; or given none, no longer."""
    exporting = replace(state.exporting, wanted=format if state.current else "")
    return replace(clear_error(measure_again(state), "download"), exporting=exporting)
