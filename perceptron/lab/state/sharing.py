"""Events under “Share” and “Export”. They change what is taken away, and not the lab."""

from dataclasses import replace

from perceptron.lab.state.navigation import clear_error
from perceptron.lab.state.values import State


def shared_locks(state: State) -> frozenset[str]:
    """The settings that a shared link locks."""
    return state.view.locks if state.sharing.locks is None else state.sharing.locks


def shared_texts(state: State) -> dict[str, str]:
    """The title, note and locks that a shared link has: as chosen, or else as this one has them."""
    chosen = {"title": state.sharing.title, "note": state.sharing.note}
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
    return replace(state, sharing=replace(state.sharing, parts=state.sharing.parts ^ {name}))


def choose_format(state: State, format: str) -> State:
    """A format is chosen for the preview."""
    return replace(state, exporting=replace(state.exporting, format=format))


def ask_for_download(state: State, format: str) -> State:
    """The current run is to be written in a format; or given none, no longer."""
    exporting = replace(state.exporting, wanted=format if state.current else "")
    return replace(clear_error(state, "download"), exporting=exporting)
