"""Guided lessons. They are only data: see lessons.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Lesson(NamedTuple):
    """A few sentences, and the link that they are about."""

    title: str
    text: str
    link: str
    goal: str = ""  # Its challenge, if it sets one: see lessons.toml.
    free: tuple[str, ...] = ()  # The settings that may be changed to meet it.
    below: float = 0  # The figure to beat, if its goal has one.
    met: str = ""  # What to say once the challenge is met.


@cache
def lessons() -> list[Lesson]:
    """The lessons, in order."""
    text = (Path(__file__).parent / "lessons.toml").read_text("utf-8")
    return [Lesson(**each) for each in tomllib.loads(text)["lesson"]]
