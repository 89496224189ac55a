"""A class list: one name on each line, or a table of students as a course site exports it."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.data.reading.decoding import NEEDS_DECODER, certain_text
from perceptron.data.reading.workbook import NEEDS_WORKBOOK_READER, cells_of_sheets, is_workbook
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.lab.assignments.plan import MOST_VARIANTS

LARGEST_LIST = 2_000_000  # Bytes. A gradebook has many more columns than the names.
_LONGEST_NAME = 100
_HEADINGS = {  # Of several ids, the kind that comes first here counts.
    "name": r"((full|student|student['’]s|display) ?)?names?|students?|이름|성명",
    "first": r"(first|given|fore) ?name(s|\(s\))?",
    "last": r"(last|family|sur) ?name|성",
    "student id": r"student ?(id|number|no\.?)|id ?number|학번",
    "id": r"id|sis user id",
    "user": r"user ?name",
}
_TOP = 5  # Lines, among which the headings may be.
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
    cells = {role: row[place] for role, place in columns.items() if place < len(row)}
    given = cells.get("first") or cells.get("name", "")
    family = cells.get("last") or (cells.get("name", "") if "first" in cells else "")
    name = _tidy(f"{given} {family}")
    if re.fullmatch("[가-힣]+", family + given):
        name = family + given
    id_ = cells.get("student id") or cells.get("id") or cells.get("user", "")
    return Enrolled(name, id_) if name else Enrolled(id_)


def _without_headings(row: Sequence[str], separator: str) -> Enrolled:
    """“Kim, Minji” is one name. Beside a name, the longest word with digits in it is an id."""
    cells = [cell for cell in row if cell and "@" not in cell] or list(filter(None, row))
    if len(cells) == 1:  # A long number may follow the name after only a space, or lead it.
        cells = re.split(r" (?=\d{5,}$)|(?<=\d{5}) ", cells[0])
    ids = [cell for cell in cells if re.fullmatch(r"\S*\d\S*", cell)]
    words, id_ = [cell for cell in cells if cell not in ids], max(ids, key=len, default="")
    return Enrolled(separator.join(words), id_) if words else Enrolled(id_)


def _place_of_headings(rows: list[list[str]]) -> int | None:
    """They are on the first line, or under titles. A student may be called 성, or “Student”."""
    for place, row in enumerate(rows[:_TOP]):
        roles, cells = _columns(row).keys(), len(list(filter(None, row)))
        is_of_table = cells > 1 and roles - {"last"}
        if is_of_table or (roles and cells == 1 and place == 0):
            return place
        if cells > 1:
            break
    return None


def _read_rows(rows: list[list[str]], separator: str) -> list[Enrolled]:
    top = _place_of_headings(rows)
    if top is None:
        return [_without_headings(row, separator) for row in rows]
    columns, below = _columns(rows[top]), rows[top + 1 :]
    if len(rows[top]) == 1 or columns.keys().isdisjoint(["name", "first", "last"]):
        return [_without_headings(row, separator) for row in below]
    return [_under_headings(row, columns) for row in below]


def _students(cells: Sequence[Sequence[str]], separator: str) -> list[Enrolled]:
    rows = [list(map(_tidy, row)) for row in cells]
    students = _read_rows(list(filter(any, rows)), separator)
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
    top = "\n".join([each for each in lines if each.strip()][:2])  # The first may be a title.
    delimiter = next((each for each in "\t;" if each in top), ",")
    try:
        rows = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
    except csv.Error:
        rows = [[line] for line in lines]
    return _students(rows, ", " if delimiter == "," else " ")


def text_of_list(content: bytes) -> Job[str]:
    """A file's list, as if it had been pasted."""
    if len(content) > LARGEST_LIST:
        raise InputError(_("The class list is larger than 2 MB, which is the limit."), "names")
    if is_workbook(content):
        yield NEEDS_WORKBOOK_READER
        rows = next(cells_of_sheets(content, 2 * MOST_VARIANTS), [])
        return "\n".join("\t".join(map(_tidy, row)) for row in rows)
    yield NEEDS_DECODER
    return certain_text(content, "names") if content else ""
