"""Numbers as spreadsheets spell them around the world: 1,5 and 1.234,5 and 1,234.5."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from perceptron.core.numbers import is_numeral, plain
from perceptron.data.cells import TRUTH
from perceptron.data.table import Table
from perceptron.errors import Answer, Problem, quoted
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, slices

_COMMA = re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:[. ]\d{3})+),\d+(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
_POINTS = re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3}){2,}")  # 1.234.567
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: one and a bit, or a thousand?
_POINT = re.compile(r"[+-]?\d*\.\d+(?:[eE][+-]?\d+)?")
_PLAIN_POINT = re.compile(r"(?<!\S)[+-]?(?:0?\.\d|\d+\.(?!\d{3}\b)\d+(?!\S))")  # 0.125 or 1.5.


def looks_numeric(cell: str) -> bool:
    """Whether a cell is a number in any of the spellings."""
    text = plain(cell)
    return is_numeral(text) or bool(_COMMA.fullmatch(text) or _GROUPED.fullmatch(text))


def is_value(cell: str) -> bool:
    """Whether a cell could be an input: a number, or true or false."""
    return looks_numeric(cell) or cell.strip().casefold() in TRUTH


class Speller:
    """Spells numbers with a decimal point and no grouping.

    A cell like 1,234 is read as the other cells suggest. If they do not, and `decimal` does
    not say, there is a question to ask.
    """

    def __init__(self, decimal: str | None) -> None:
        self._decimal = decimal
        self._marks: set[str] = set()  # Those that some cell plainly uses as its decimal mark.
        self._doubtful: dict[str, tuple[str, Callable[[], str]]] = {}  # The first, by its mark.

    def respelled(self, cell: str, place: Callable[[], str]) -> str:
        """One cell. `place` says where it is, should that be needed."""
        text = plain(cell)
        if _EITHER.fullmatch(text):
            mark = text[-4]
            self._doubtful.setdefault(mark, (text, place))
            is_grouping = self._decimal == ("point" if mark == "," else "comma")
            return text.replace(mark, "" if is_grouping else ".")
        if _COMMA.fullmatch(text) or _POINTS.fullmatch(text):
            self._marks.add(",")
            return text.replace(".", "").replace(" ", "").replace(",", ".")
        if _GROUPED.fullmatch(text):
            cell = text = text.replace(",", "").replace(" ", "")
        if _POINT.fullmatch(text):
            self._marks.add(".")
        return cell

    def questions(self, *, semicolons: bool = False) -> list[Problem]:
        """The question about the cells so far, if there is one."""
        likely = self._marks or {"," if semicolons else "."}
        for mark, (text, place) in self._doubtful.items():
            if not self._decimal and likely != {mark}:
                message = _(
                    "{place}: {text} may be in the thousands or have decimals.",
                    place=place(),
                    text=quoted(text),
                )
                own, other = ("comma", "point") if mark == "," else ("point", "comma")
                readings = {other: text.replace(mark, ""), own: text.replace(mark, ".")}
                answers = [
                    Answer(_("It is {number}", number=number), {"decimal": name})
                    for name, number in readings.items()
                ]
                return [Problem(message, "decimal", answers)]
        return []


def respell(table: Table, decimal: str | None, *, semicolons: bool) -> Job[Table]:
    """The table with every number respelled."""
    rows, speller = list(table.rows), Speller(decimal)
    needed = decimal == "comma"
    may_group = semicolons and not decimal  # Where semicolons are usual, 31.800 is in thousands.
    has_point = False
    for some in slices(len(rows), len(table.names)):
        text = "\n".join(rows[some])
        needed = needed or re.search(r",|\d \d", text) is not None
        may_group = may_group and not _PLAIN_POINT.search(text)
        has_point = has_point or "." in text
        yield Progress(N_("Reading the data"))
    if not (needed or (may_group and has_point)):
        return table
    for some in slices(len(rows), len(table.names), 5_000):
        for row in range(some.start, some.stop):
            cells = enumerate(table.cells(row))
            new = [speller.respelled(cell, partial(table.place, row, i)) for i, cell in cells]
            rows[row] = "\t".join(new)
        yield Progress(N_("Reading the data"), some.stop, len(rows))
    return replace(table, rows=tuple(rows)).asking(speller.questions(semicolons=semicolons))
