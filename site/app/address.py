"""The address bar, which always holds what is in the form, and the browser's history behind it."""

import json
from time import perf_counter

from js import history, location, window
from pyodide.ffi import JsException

from app.dom import Event, Timer, is_framed, listen
from app.storage import for_this_tab
from perceptron.lab.link import Link, amended, fragment_of, parse_link

_PAUSE_SECONDS = 0.35  # Safari refuses more than 100 changes in 10 seconds, over all frames.
_RETRY_SECONDS = 1
_LEFT_AT = "perceptron-lab:left-at"
_FARTHEST = 40  # Browsers keep 50 entries or more.


class Address:
    """Reads and writes the fragment, and keeps the browser at the lab's entry of the history.

    A browser's entry is known by its depth. It holds the number of the lab's entry, or 0 for the
    three gates, and also the numbers behind it, so that those are still known after a reload.
    """

    def __init__(self) -> None:
        self.language = ""  # The one that the user or a link chose; it stays in every address.
        self._depth = 0
        self._numbers: dict[int, int] = {}  # By depth.
        self._fragment: str | None = None  # As it last was.
        self._waiting: tuple[Link, int] | None = None
        self._is_new_entry = False
        self._timer, self._written = Timer(), 0.0
        self._travel = Timer()  # Set while the browser is on its way to this depth:
        self._sought = 0
        listen(window, "pagehide", self._forget_later_entries)
        if not is_framed:
            listen(
                window, "beforeunload", lambda event: for_this_tab.store(_LEFT_AT, location.href)
            )

    @property
    def page(self) -> str:
        """The address without its fragment."""
        return str(location.href).partition("#")[0]

    @property
    def number(self) -> int:
        """The number of the lab's entry that the browser is at, or 0 if there is none."""
        return self._numbers.get(self._depth, 0)

    @property
    def has_lost_its_number(self) -> bool:
        """Whether this is the address that the page was left at, though it has no number.

        Chromium drops what an entry holds if the address is written while a reload is under way.
        """
        return not self.number and for_this_tab.recall(_LEFT_AT) == location.href

    @property
    def is_travelling(self) -> bool:
        """Whether the browser has been sent to another entry, and is not there yet."""
        return self._travel.is_set

    def read(self, *, without_rows: bool = False) -> Link:
        """What the address says."""
        return parse_link(amended(location.hash, "rows", "") if without_rows else location.hash)

    def arrive(self) -> None:
        """Find out where in its history the browser has come to."""
        was_sent = self.is_travelling
        self._travel.cancel()
        match json.loads(history.state) if str(history.state).startswith("[") else None:
            case [int(depth), list(numbers)]:
                self._depth = depth
                self._numbers |= enumerate(numbers, depth + 1 - len(numbers))
                self._fragment = location.hash
            case _:  # A link was followed. One to the same address takes the entry's place.
                depth = self._depth + (location.hash != self._fragment)
                self._depth, self._numbers = depth, self._up_to(depth, 0)
                self._record(location.href, is_new_entry=False)
        if not was_sent:
            self._waiting, self._is_new_entry = None, False
        elif self._depth == self._sought:
            self.flush()
        else:
            self._give_up()

    def _give_up(self) -> None:
        """The browser has dropped the entry that it was sent to, so the current one must serve."""
        self._numbers.pop(self._sought, None)
        self.flush()

    def write(self, link: Link, number: int = 0) -> None:
        """Change the current entry, but not too often."""
        self._waiting = link, number
        if number != self.number and not is_framed:
            self.flush()
        elif not self._timer.is_set:
            self._timer.set(max(self._written + _PAUSE_SECONDS - perf_counter(), 0), self.flush)

    def add(self, link: Link, number: int = 0) -> None:
        """Add an entry. In a frame, the Back button belongs to the host."""
        if is_framed:
            return self.write(link, number)
        self.flush()
        self._waiting, self._is_new_entry = (link, number), True
        self.flush()

    def go(self, link: Link, number: int) -> None:
        """Take the browser to one of the lab's entries, so that Back and Forward go on from it."""
        if is_framed or (number > self.number and self._depth_of(number) is None):
            return self.add(link, number)
        self.flush()
        self._waiting, self._is_new_entry = (link, number), False
        self.flush()

    def flush(self) -> None:
        """Make any change that is waiting. If the browser refuses, it is tried again later."""
        if not self._waiting or self.is_travelling:
            return
        link, number = self._waiting
        depth = None if self._is_new_entry or is_framed or not number else self._depth_of(number)
        if depth is not None and depth != self._depth:
            self._sought = depth
            self._travel.set(_RETRY_SECONDS, self._give_up)
            history.go(depth - self._depth)
            return
        before = self._depth, self._numbers
        if self._is_new_entry:
            self._depth, self._numbers = self._depth + 1, self._up_to(self._depth + 1, number)
        self._numbers = self._numbers | {self._depth: number}
        address = self.page + fragment_of(link.draft, {**link.view, "lang": self.language})
        if self._record(address, is_new_entry=self._is_new_entry):
            self._waiting, self._is_new_entry = None, False
        else:
            self._depth, self._numbers = before
            self._timer.set(_RETRY_SECONDS, self.flush)

    def _depth_of(self, number: int) -> int | None:
        depths = [depth for depth, each in self._numbers.items() if each == number]
        near = [depth for depth in depths if abs(depth - self._depth) < _FARTHEST]
        return min(near, key=lambda depth: abs(depth - self._depth), default=None)

    def _up_to(self, depth: int, number: int) -> dict[int, int]:
        """The numbers once an entry is added, which drops any that were ahead."""
        return {each: n for each, n in self._numbers.items() if each < depth} | {depth: number}

    def _forget_later_entries(self, _event: Event) -> None:
        """Another site may take their place, and Redo must never lead there."""
        self._numbers = self._up_to(self._depth, self.number)

    def _record(self, address: str, *, is_new_entry: bool) -> bool:
        depths = range(max(self._depth - _FARTHEST, 1), self._depth + 1)
        state = json.dumps([self._depth, [self._numbers.get(each, 0) for each in depths]])
        try:
            (history.pushState if is_new_entry else history.replaceState)(state, "", address)
        except JsException:
            return False
        history.scrollRestoration = "manual"  # Or Undo would scroll the page.
        self._fragment, self._written = location.hash, perf_counter()
        return True
