"""A form: a draft, and what it takes to give back the choices that are not in it just now."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from perceptron.data.table import Table
from perceptron.lab.drafts import Draft

Texts = Mapping[str, str]  # Settings by name, as they were typed.

# Keys have capitals, as the names of data have none.
EXAMPLE = "Example"  # The key of a book's table, or an exercise's, for as long as it is not edited.
LINKED = "Link"  # What a table is made from if it came in a link.


class Tie(NamedTuple):
    """A change of settings that holds for one data set only, such as a remedy."""

    before: Texts
    after: Texts

    @property
    def names(self) -> list[str]:
        """The settings that it changed."""
        every = {**self.before, **self.after}
        return [name for name in every if self.before.get(name) != self.after.get(name)]


class ChosenBook(NamedTuple):
    """A book, and the form that it took the place of."""

    name: str
    earlier: "Form"


class File(NamedTuple):
    """What a table was read from, so that it can be read again in another way."""

    content: bytes | str
    options: Texts
    as_read: Table  # Before any edit.


@dataclass(frozen=True)
class Form:
    """`aside` has what was chosen for another method, label or shape: see owners.py."""

    draft: Draft = field(default_factory=lambda: Draft({}))
    aside: Mapping[str, Texts] = field(default_factory=dict)
    ties: tuple[Tie, ...] = ()
    book: ChosenBook | None = None

    key: str = ""  # Tells one table of the user's from another. Built-in data has none.
    made_from: str = ""  # The data that this table is an edited copy of; or `LINKED`.
    file: File | None = field(default=None, compare=False, repr=False)

    @property
    def source(self) -> str:
        """Which data it is on."""
        return self.key or self.draft.name

    @property
    def method_texts(self) -> dict[str, str]:
        """The settings that decide its method. A network of step units is one of its own."""
        return {name: self.text(name) for name in ("rule", "activation")}

    def text(self, name: str) -> str:
        """A setting as it was typed, or nothing."""
        return self.draft.texts.get(name, "")
