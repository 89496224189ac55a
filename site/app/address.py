"""The address bar, which always holds what is on show, and the history behind it."""

from collections.abc import Mapping
from time import perf_counter
from uuid import uuid4

from js import history, location, window

from app.dom import Timer
from perceptron.data.link import Link, amended, fragment_of, parse_link
from perceptron.data.setups import OWN, Setup
from perceptron.data.table import Table

_PAUSE_SECONDS = 0.35  # Safari refuses more than 100 changes in 30 seconds.
_TABLES_KEPT = 20
# A frame adds no entries, as the Back button belongs to its host.
_NEW_ENTRY = "pushState" if window.parent == window else "replaceState"


class Address:
    """Reads and writes the fragment. Tables too big for it are kept for the Back button."""

    def __init__(self) -> None:
        self.language = ""  # The one that the user or a link chose; it stays in every address.
        self._tables: dict[str, Table] = {}
        self._timer, self._written = Timer(), 0.0
        self._waiting: Link | None = None

    @property
    def page(self) -> str:
        """The address without its fragment."""
        return str(location.href).partition("#")[0]

    def read(self, *, without_rows: bool = False) -> Link:
        """What the address says."""
        self._timer.cancel()
        self._waiting = None
        setup, view = parse_link(
            amended(location.hash, "rows", "") if without_rows else location.hash
        )
        if setup.name == OWN and setup.table is None and isinstance(history.state, str):
            setup = Setup(setup.texts, self._tables.get(history.state))
        return Link(setup, view)

    def view(self, texts: Mapping[str, str]) -> dict[str, str]:
        """View parameters, with the chosen language."""
        return {**texts, "lang": self.language}

    def push(self, link: Link) -> None:
        """Add an entry to the history."""
        self.flush()
        self._write(link, _NEW_ENTRY)

    def amend(self, name: str, value: str, *, new_entry: bool = False) -> None:
        """Change one parameter, and leave the rest as it is."""
        self.flush()
        change = getattr(history, _NEW_ENTRY if new_entry else "replaceState")
        change(history.state, "", self.page + amended(location.hash, name, value))

    def replace(self, link: Link) -> None:
        """Change the current entry, once drawing is done and not too often."""
        self._waiting = link
        self._timer.set(max(self._written + _PAUSE_SECONDS - perf_counter(), 0), self.flush)

    def flush(self) -> None:
        """Make any change that is waiting."""
        if self._waiting:
            self._write(self._waiting, "replaceState")
            self._waiting, self._written = None, perf_counter()

    def _write(self, link: Link, method: str) -> None:
        key = ""
        if (table := link.setup.table) is not None:
            key = next((k for k, kept in self._tables.items() if kept is table), uuid4().hex)
            self._tables = dict([*self._tables.items(), (key, table)][-_TABLES_KEPT:])
        getattr(history, method)(key, "", self.page + fragment_of(link.setup, self.view(link.view)))
