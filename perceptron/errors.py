"""The errors that are reported to the user in words, not as a traceback."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple


class Answer(NamedTuple):
    """One way to settle a problem: a button in the page, and flags on the command line."""

    title: str
    changes: dict[str, str]


class Problem(NamedTuple):
    """One thing that is wrong or unclear. `field` names the setting at fault."""

    message: str
    field: str = "data"
    answers: Sequence[Answer] = ()  # The likeliest comes first.
    cells: Sequence[tuple[int, int]] = ()  # The rows and columns of bad cells, from 0.


class InputError(ValueError):
    """Input that cannot be used, with every problem that was found in it."""

    def __init__(self, message: str, field: str = "data") -> None:
        super().__init__(message)
        self.field = field
        self.problems = [Problem(message, field)]

    @classmethod
    def of(cls, problems: Sequence[Problem]) -> "InputError":
        """One error for several problems. Its message gives their answers as Python keywords."""
        words = []
        for problem in problems:
            words.append(problem.message)
            for answer in problem.answers:
                keywords = ", ".join(f"{name}={text!r}" for name, text in answer.changes.items())
                words.append(f"{answer.title}: {keywords}.")
        error = cls(" ".join(words), problems[0].field)
        error.problems = list(problems)
        return error


class PublishError(Exception):
    """The site could not be built or served."""


def quoted(text: str) -> str:
    """The user's text, short and on one line, for use in a message."""
    line = "".join(c if c.isprintable() else " " for c in text[:41])
    return f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”"


def shell_word(text: str) -> str:
    """Text as one word of a command. Only double quotes serve in sh, PowerShell and cmd.exe."""
    if re.fullmatch(r"[\w+=:,./-]+", text):
        return text
    if os.name == "nt":  # There a quote is doubled, and so are the backslashes before one.
        return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", text) + '"'
    return shlex.quote(text) if re.search(r'[$`"\\!]', text) else f'"{text}"'


def as_flags(changes: Mapping[str, str]) -> str:
    """Settings as they are added to a command. Not every shell can pass an empty text in quotes.

    >>> as_flags({"rule": "network", "rate": "", "label": "is on", "positive": "-ve"})
    '--rule network --rate= --label "is on" --positive=-ve'
    """
    flags = []
    for name, text in changes.items():
        is_attached = not text or (text[0] == "-" and not text[1:2].isdigit())
        flags.append(f"--{name}{'=' if is_attached else ' '}{shell_word(text) if text else ''}")
    return " ".join(flags)


def some(texts: Iterable[object], most: int = 6) -> str:
    """The first few of a list, with commas between them."""
    found = list(map(str, texts))
    return ", ".join(found[:most]) + (", …" if len(found) > most else "")
