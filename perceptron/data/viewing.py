"""How a link asks to be shown: which parts, which locks, which lesson."""

from collections.abc import Mapping
from typing import Any

from perceptron.data.changes import CONVENTIONS, OFFSETS, problems
from perceptron.data.lessons import Lesson, lessons
from perceptron.data.link import EMBEDDED_PARTS, PARTS, VIEW, Link, parse_link
from perceptron.data.setups import DATA_CHOICES, Setup
from perceptron.fields import parse_all
from perceptron.i18n import _

_WITHOUT_ANSWERS = frozenset({"setup", "plot", "share"})
_COVERED = {
    "data": [*DATA_CHOICES],
    "rule": CONVENTIONS,
    "weights": ["start"],
    "bias": OFFSETS,
    "threshold": OFFSETS,
}


class View:
    """The `VIEW` parameters of a link. One that is mangled is listed in `problems`."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.problems = problems(VIEW, texts)
        self.texts = {k: text for k, text in texts.items() if text and k not in self.problems}
        self._values: dict[str, Any] = parse_all(VIEW, self.texts)
        self.step: int | None = self._values["step"]
        self.lesson: int | None = self._values["lesson"]
        self.embedded: bool = self._values["embed"] == "1"
        self.practice: bool = self._values["practice"] == "1"
        self.locks: frozenset[str] = self._values["lock"]
        usual = EMBEDDED_PARTS if self.embedded else frozenset({*PARTS, "share"})
        self.parts: frozenset[str] = self._values["show"] or usual
        if self.practice:
            self.parts &= _WITHOUT_ANSWERS

    def locked(self, *names: str) -> bool:
        """Whether any of these settings is locked, by its own name or by one that covers it."""
        covered = {name for lock in self.locks for name in (lock, *_COVERED.get(lock, ()))}
        return "all" in covered or not covered.isdisjoint(names)

    def words(self) -> tuple[str, str]:
        """The title and the note: the link's own, or else its lesson's."""
        title = note = ""
        if lesson := lesson_numbered(self.lesson):
            title, note = _(lesson.title), _(lesson.text)
        return self.texts.get("title", title), self.texts.get("note", note)


def lesson_numbered(number: int | None) -> Lesson | None:
    """A built-in lesson, counting from 1."""
    return lessons()[number - 1] if number and number <= len(lessons()) else None


def completed(link: Link) -> Link:
    """The link with data to work on: its own, its lesson's, or else AND."""
    if link.setup.name:
        return link
    lesson = lesson_numbered(View(link.view).lesson)
    base = parse_link(lesson.link if lesson else "data=and")
    texts = {**link.setup.texts, "data": base.setup.name}
    return Link(Setup({**base.setup.texts, **texts}), {**base.view, **link.view})
