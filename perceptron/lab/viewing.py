"""How a link asks to be shown: which parts, which locks, which lesson."""

import math
from collections.abc import Mapping
from typing import Any

from perceptron.core.dataset import Dataset
from perceptron.core.fields import parse_all, problems_in
from perceptron.core.run import Run
from perceptron.data.examples import EXAMPLES
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.books import book_called, books
from perceptron.lab.changes import with_settings
from perceptron.lab.drafts import FIELDS, Draft
from perceptron.lab.lessons import Lesson, lessons
from perceptron.lab.link import EMBEDDED_PARTS, PARTS, PRESENTED_PARTS, VIEW, Link, parse_link

WITHOUT_ANSWERS = frozenset({"setup", "plot", "share"})


class View:
    """The `VIEW` parameters of a link. One that is mangled is listed in `problems`."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.problems = problems_in(VIEW, texts)
        try:
            if texts.get("book"):
                book_called(texts["book"])
        except InputError as error:
            self.problems["book"] = str(error)
        self.texts = {k: text for k, text in texts.items() if text and k not in self.problems}
        values: dict[str, Any] = parse_all(VIEW, self.texts)
        self.step: int | None = values["step"]
        self.phase: int | None = values["phase"]
        self.focus: tuple[int, ...] = values["focus"] or ()
        self.move_by: str = values["by"] or ("phase" if self.phase else "row")
        self.speed: str = values["speed"] or ""
        self.theme: str = values["theme"] or ""
        self.grid: tuple[int, int] | None = values["grid"]
        self.steps: range | None = values["steps"]
        self.lesson: int | None = values["lesson"]
        self.decimals: int | None = values["decimals"]
        self.embedded: bool = values["embed"] == "1"
        self.practice: bool = values["practice"] == "1"
        self.code: bool = values["code"] == "1" and not self.practice
        self.presenting: bool = values["present"] == "1" and not self.practice
        self.locks: frozenset[str] = values["lock"]
        self.table: frozenset[str] = values["table"]
        usual = EMBEDDED_PARTS if self.embedded else frozenset({*PARTS, "share"})
        usual = PRESENTED_PARTS if self.presenting else usual
        self.parts: frozenset[str] = (values["show"] or usual) | ({"code"} if self.code else set())
        if self.practice:
            self.parts &= WITHOUT_ANSWERS
        self.locked_names = frozenset(
            name for name, each in FIELDS.items() if self.locks & {"all", name, *each.locked_by}
        )

    @classmethod
    def checked(cls, texts: Mapping[str, str]) -> "View":
        """A view with no problems, or else an error."""
        parse_all(VIEW, texts)
        return cls(texts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (self.texts, self.problems) == (
            other.texts,
            other.problems,
        )

    @property
    def names_parts(self) -> bool:
        """Whether the link says which parts to show."""
        return "show" in self.texts

    @property
    def takes_turns(self) -> bool:
        """Whether the parts share their room by tabs. Those that a link names are all in view."""
        return not (self.names_parts or self.presenting)

    def changed(self, changes: Mapping[str, str]) -> "View":
        """The view with some parameters changed; an empty text removes one."""
        return View({**self.texts, **changes})

    def locked(self, *names: str) -> bool:
        """Whether any of these settings is locked, by its own name or by one that covers it."""
        return not self.locked_names.isdisjoint(names)

    def words(self) -> tuple[str, str]:
        """The title and the note: the link's own, or else its lesson's."""
        title = note = ""
        if lesson := lesson_numbered(self.lesson):
            title, note = _(lesson.title), _(lesson.text)
        return self.texts.get("title", title), self.texts.get("note", note)


def grid_for(view: View, draft: Draft, data: Dataset) -> tuple[int, int] | None:
    """The width and height of the pictures that some data's rows are, if they are pictures."""
    usual = EXAMPLES[draft.name].grid if draft.name in EXAMPLES else None
    fitting = (each for each in (view.grid, usual) if each and math.prod(each) == data.given_inputs)
    return next(fitting, None)


def figure_parts(run: Run, grid: tuple[int, int] | None) -> frozenset[str]:
    """The parts that a figure of a run has, unless others are chosen."""
    parts = EMBEDDED_PARTS | ({"chart"} if run.loss and run.rounds > 1 else set())
    return parts if run.model.is_one_unit and not grid else parts | {"neuron"}


def grid_problem(view: View, data: Dataset) -> str:
    """Why a view's grid does not suit some data, if it does not."""
    if not view.grid or math.prod(view.grid) == data.given_inputs:
        return ""
    return _(
        "A picture of {width} × {height} needs {pixels} inputs, and this data has {inputs}.",
        width=view.grid[0],
        height=view.grid[1],
        pixels=math.prod(view.grid),
        inputs=data.given_inputs,
    )


def lesson_numbered(number: int | None) -> Lesson | None:
    """A built-in lesson, counting from 1."""
    return lessons()[number - 1] if number and number <= len(lessons()) else None


def book_in(link: Link) -> str:
    """The name of the book that a link asks for, if there is such a book."""
    name = link.view.get("book", "").strip().lower()
    return name if name and name in books() else ""


def completed(link: Link) -> Link:
    """The link with data to work on: its own, its book's, its lesson's, or else AND."""
    draft, view = link
    book = books().get(book_in(link)) if "book" in view else None
    if book:
        view = {name: text for name, text in view.items() if name != "book"}
    if draft.name:
        return Link(Draft({**(book.settings if book else {}), **draft.texts}, draft.table), view)
    lesson = lesson_numbered(View(view).lesson)
    base = Link(book.draft, {}) if book else parse_link(lesson.link if lesson else "data=and")
    # Another method does to the example just what it does in the page's list.
    example = with_settings(base.draft, draft.only(["rule"]))
    texts = {**example.texts, **draft.texts, "data": example.name}
    return Link(Draft(texts, example.table), {**base.view, **view})
