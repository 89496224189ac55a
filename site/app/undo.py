"""What Undo and Redo go back and forward to."""

from collections import deque

from perceptron.data.setups import Setup


class Undo:
    """The last 100 set-ups. A gesture, such as a drag or typing in one field, counts as one."""

    def __init__(self) -> None:
        self.past: deque[Setup] = deque(maxlen=100)
        self._future: list[Setup] = []
        self._current: Setup | None = None
        self._gesture = ""

    def note(self, setup: Setup, gesture: str) -> None:
        """This set-up is now on show."""
        if setup == self._current:
            return
        if self._current and not self.continues(gesture):
            self.past.append(self._current)
        self._future.clear()
        self._current, self._gesture = setup, gesture

    def continues(self, gesture: str) -> bool:
        """Whether a change belongs to the same gesture as the last."""
        return bool(gesture) and gesture == self._gesture

    def end_gesture(self) -> None:
        """The next change stands by itself, wherever it comes from."""
        self._gesture = ""

    def back(self) -> Setup | None:
        """The set-up before, if there is one."""
        if not (self.past and self._current):
            return None
        self._future.append(self._current)
        self._current, self._gesture = self.past.pop(), ""
        return self._current

    def forward(self) -> Setup | None:
        """The set-up that was undone, if there is one."""
        if not (self._future and self._current):
            return None
        self.past.append(self._current)
        self._current, self._gesture = self._future.pop(), ""
        return self._current
