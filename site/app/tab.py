"""Keeps the lab's state for the life of its tab, and warns before what cannot be kept is lost."""

from dataclasses import replace
from time import time

from js import document, location, window

from app.cells import is_being_typed, place_of
from app.dom import Event, is_framed, listen
from app.lab import Lab
from app.storage import for_later_visits, for_this_tab
from perceptron.lab.state import snapshots, tables
from perceptron.lab.state.values import State


class Tab:
    """The state is written only when the page is hidden or left, so keeping it slows nothing."""

    def __init__(self) -> None:
        # All frames of a course page share the tab's storage. Each is known by its first link.
        self._key = f"perceptron-lab:tab:{location.pathname}{location.hash if is_framed else ''}"
        self._stored: State | None = None
        self._is_whole = True

    def recalled(self) -> State:
        """The state as this tab last had it."""
        state = snapshots.load(for_this_tab.recall(self._key))
        # The browser may have entries that were never stored. The clock is past all their numbers.
        latest = max(state.history.latest, int(time() * 1000))
        return replace(state, history=replace(state.history, latest=latest))

    def keep(self, lab: Lab) -> None:
        """From now on, store this lab's state whenever the page may be about to go."""
        listen(document, "visibilitychange", lambda event: document.hidden and self._store(lab))
        listen(window, "pagehide", lambda event: self._store(lab))
        listen(window, "beforeunload", lambda event: self._before_unload(lab, event))

    def _store(self, lab: Lab) -> bool:
        """Whether all of the user's rows will be there after a reload."""
        state, cell = lab.state, document.activeElement
        if is_being_typed(cell):
            state = tables.set_cells(state, *place_of(cell.id), [[cell.value]])
        if state is not self._stored:
            self._stored, self._is_whole = state, self._write(state)
        return self._is_whole

    def _write(self, state: State) -> bool:
        # Other pages may have filled the storage, so there is a second try with little room.
        for room in (snapshots.ROOM, snapshots.ROOM // 100):
            text, is_whole = snapshots.dump(state, room)
            for_this_tab.store(self._key, text)
            if self._key not in for_this_tab.refused:
                return is_whole
        return not snapshots.needs_storage(state)

    def _before_unload(self, lab: Lab, event: Event) -> None:
        if not self._store(lab) or for_later_visits.refused:
            event.preventDefault()
