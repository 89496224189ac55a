"""A class list: one name on each line, or a table of students as a course site exports it."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.data.reading.decoding import decode
from perceptron.data.reading.workbook import cells_of_sheets
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress
from perceptron.lab.assignments.plan import MOST_VARIANTS

LARGEST_LIST = 2_000_000  # Bytes. A gradebook has many more columns than the names.
_LONGEST_NAME = 100
_HEADINGS = {
    "name": r"((full|student|display) ?)?names?|students?|이름|성명",
    "first": r"(first|given|fore) ?names?",
    "last": r"(last|family|sur) ?name",
    "id": r"(student ?)?(id ?(number)?|number|no\.?)|sis user id|user ?name|학번",
}
_NOT_STUDENTS = ("points possible", "student, test", "test student")  # Canvas adds these rows.


class Enrolled(NamedTuple):
    """A student."""

    name: str
    id: str = ""


def _tidy(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _columns(headings: Sequence[str]) -> dict[str, int]:
    """Where the headings that are known stand. Of two alike, the first counts."""
    found: dict[str, int] = {}
    for place, heading in enumerate(headings):
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, heading.lower().replace("_", " ")):
                found.setdefault(role, place)
    return found


def _under_headings(row: Sequence[str], columns: dict[str, int]) -> Enrolled:
    cells = {role: row[place] if place < len(row) else "" for role, place in columns.items()}
    parts = [cells.get("first", ""), cells.get("name", ""), cells.get("last", "")]
    if "first" in cells and "last" in cells:
        del parts[1]
    name, id_ = _tidy(" ".join(parts)), cells.get("id", "")
    return Enrolled(name, id_) if name else Enrolled(id_)


def _without_headings(row: Sequence[str], separator: str) -> Enrolled:
    """“Kim, Minji” is one name. A cell of digits beside it is the student's number."""
    cells = list(filter(None, row))
    words = [cell for cell in cells if not cell.isdecimal()]
    numbers = sorted((cell for cell in cells if cell.isdecimal()), key=len)
    id_ = numbers[-1] if numbers else ""
    return Enrolled(separator.join(words), id_) if words else Enrolled(id_)


def _students(cells: Sequence[Sequence[str]], separator: str = " ") -> list[Enrolled]:
    rows = [row for row in ([*map(_tidy, row)] for row in cells) if any(row)]
    if columns := _columns(rows[0]) if rows else {}:
        students = [_under_headings(row, columns) for row in rows[1:]]
    else:
        students = [_without_headings(row, separator) for row in rows]
    students = [each for each in students if each.name and each.name.lower() not in _NOT_STUDENTS]
    if not students:
        raise InputError(_("The class list has no names."), "names")
    if len(students) > MOST_VARIANTS:
        raise InputError(
            _("The class list has more than 1,000 names, which is the limit."), "names"
        )
    if any(len(each.name) > _LONGEST_NAME or len(each.id) > _LONGEST_NAME for each in students):
        message = _(
            "A name is longer than 100 characters. Give one name on each line, or a table with "
            "a column headed “Name”."
        )
        raise InputError(message, "names")
    return students


def students_in(text: str) -> list[Enrolled]:
    """The students in a list that was typed or pasted."""
    lines = text.removeprefix("\ufeff").splitlines()
    first = next(filter(str.strip, lines), "")
    delimiter = next((each for each in "\t;" if each in first), ",")
    try:
        rows = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
    except csv.Error:
        rows = [[line] for line in lines]
    return _students(rows, ", " if delimiter == "," else " ")


def text_of_list(content: bytes) -> Job[str]:
    """A file's list, as if it had been pasted."""
    if len(content) > LARGEST_LIST:
        raise InputError(_("The class list is larger than 2 MB, which is the limit."), "names")
    if content.startswith(b"PK\x03\x04"):
        yield Progress(N_("Fetching the file reader"), needs="openpyxl")
        rows = next(cells_of_sheets(content, 2 * MOST_VARIANTS), [])
        return "\n".join("\t".join(map(_tidy, row)) for row in rows)
    yield Progress(N_("Fetching the file reader"), needs="charset_normalizer")
    return decode(content, None)[0] if content else ""
