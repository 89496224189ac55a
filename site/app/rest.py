"""The rest of the package, which the page does not wait for before it is ready.

Nothing has to declare that it needs the rest. An action that finds a module or a file missing is
done again once the rest has come, and all later actions wait their turn behind it. So an action
must do whatever may find something missing before it changes anything.
"""

import traceback
from collections.abc import Callable
from typing import TypeAlias

from app import archives
from app.dom import manifest, paint, root, spawn
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.views.markup import h
from perceptron.views.page.widgets import button, row

Action: TypeAlias = Callable[[], object]


class Rest:
    """For the style sheet and for tests, the page's `data-rest` is "awaited" or "here"."""

    def __init__(self) -> None:
        self._is_here = False
        self._on_arrival: list[Action] = []
        self._waiting: list[Action] = []

    @property
    def is_awaited(self) -> bool:
        """Whether an action is waiting, so that any other must wait too."""
        return bool(self._waiting)

    def would_mend(self, error: Exception) -> bool:
        """Whether an error may mean no more than that the rest has not come."""
        return not self._is_here and isinstance(error, ImportError | FileNotFoundError)

    def do(self, action: Action) -> None:
        """Now if that is possible, and otherwise once the rest has come."""
        if not self._waiting:
            try:
                action()
                return
            except Exception as error:
                if not self.would_mend(error):
                    raise
        self._waiting.append(action)
        if root.getAttribute("data-rest") != "awaited":
            root.dataset.rest = "awaited"
            paint("waiting", h.label(_("Loading the rest of the lab…"), h.progress()))
            spawn(self.fetch())

    def on_arrival(self, action: Action) -> None:
        """Once the rest has come, before all that is waiting. Nothing waits for this action."""
        if self._is_here:
            action()
        else:
            self._on_arrival.append(action)

    async def fetch(self) -> None:
        """Install it. A failure is news only if an action waits. The next one tries again."""
        try:
            await self.install()
        except InputError as error:
            if self._waiting:
                root.dataset.rest = "failed"
                alert = h.p(str(error), class_="error", role="alert")
                paint("waiting", row(alert, button(_("Reload"), "reload", "waiting")))

    async def install(self) -> None:
        """Fetch it, and do all that was waiting for it."""
        await archives.install(f"{manifest().app}/rest.zip")
        actions = [*self._on_arrival, *self._waiting]
        self._is_here, self._on_arrival, self._waiting = True, [], []
        paint("waiting", None)
        for action in actions:
            try:
                action()
            except Exception:  # A fault in one must not lose the others.
                traceback.print_exc()
        root.dataset.rest = "here"


rest = Rest()
