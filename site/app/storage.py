"""The browser's storage, which a frame or a setting may forbid."""

from js import window
from pyodide.ffi import JsException


class Storage:
    """One of the browser's stores. What it refuses is kept for as long as the page is open."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.refused: dict[str, str] = {}

    def recall(self, key: str) -> str:
        """What was stored under a key, or nothing."""
        try:
            return self.refused.get(key) or getattr(window, self._name).getItem(key) or ""
        except (JsException, AttributeError):
            return ""

    def store(self, key: str, text: str) -> None:
        """Keep some text."""
        try:
            getattr(window, self._name).setItem(key, text)
            self.refused.pop(key, None)
        except (JsException, AttributeError):
            self.refused[key] = text


for_later_visits = Storage("localStorage")
for_this_tab = Storage("sessionStorage")


def last_brought(key: str, brought: str) -> str:
    """The work that a frame last sent for a key. What it has sent now is noted in its place."""
    if not brought:
        return ""
    last = for_later_visits.recall(f"{key}:brought")
    for_later_visits.store(f"{key}:brought", brought)
    return last
