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


@cache
def lessons() -> list[Lesson]:
    """The lessons, in order."""
    text = (Path(__file__).parent / "lessons.toml").read_text("utf-8")
    return [Lesson(**each) for each in tomllib.loads(text)["lesson"]]
