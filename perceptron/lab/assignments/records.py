"""variants.csv, which says who has which variant. It is all that marking needs of a set."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.run import Run
from perceptron.data.reading.decoding import decode
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress
from perceptron.lab.assignments.handed_in import File, members
from perceptron.lab.assignments.plan import MOST_VARIANTS
from perceptron.lab.assignments.variant import Variant
from perceptron.lab.link import is_link, parse_link
from perceptron.lab.setups import set_up
from perceptron.lab.viewing import View, completed

FILE_NAME = "variants.csv"
_GUARD = re.compile(
    r"(^|;)'(?=[-+=@]|\d+[-/]\d)"
)  # It keeps a spreadsheet from working a cell out.


class Task(NamedTuple):
    """What some work is marked against."""

    run: Run
    asked: range | None  # The steps, unless it is all of them.
    gate: str  # The name by which its run is found in a log of several.


class Record(NamedTuple):
    """One line of it."""

    number: int
    name: str
    link: str
    id: str = ""

    @classmethod
    def of(cls, variant: Variant, site: str = "") -> "Record":
        """Some spreadsheets part cells at semicolons, so the link has none."""
        link = site.partition("#")[0] + variant.link.replace(";", "%3B")
        return cls(variant.number, variant.name, link, variant.id)

    @property
    def title(self) -> str:
        """Its number, and whose it is."""
        return f"{self.number} ({self.name})" if self.name else str(self.number)

    def task(self) -> Job[Task]:
        """What its link asks for."""
        draft, view = completed(parse_link(self.link.partition("#")[2]))
        run = yield from (yield from set_up(draft)).train()
        return Task(run, View(view).steps, draft.name)


def lines_of(records: Sequence[Record]) -> list[list[str]]:
    """The file's headings and rows. There is a column of ids only if there are any."""
    width = 4 if any(each.id for each in records) else 3
    rows = [["variant", "name", "link", "id"], *([*map(str, each)] for each in records)]
    return [row[:width] for row in rows]


def _record(row: dict[str, str], line: int) -> Record:
    number, name, link, id_ = (
        _GUARD.sub(r"\1", (row.get(each) or "").strip())
        for each in ("variant", "name", "link", "id")
    )
    if not (re.fullmatch("[0-9]{1,6}", number) and is_link(link)):
        message = _("Line {n} of variants.csv lacks a variant's number or its link.", n=line)
        raise InputError(message, "assignment")
    return Record(int(number), name, link, id_)


def _records(text: str) -> list[Record]:
    delimiter = ";" if ";" in text.partition("\n")[0] else ","  # A spreadsheet may have saved it.
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter)
    try:
        records = [_record(row, reader.line_num) for row in reader if any(row.values())]
    except csv.Error:
        records = []
    if not 0 < len(records) == len({each.number for each in records}) <= MOST_VARIANTS:
        message = _("variants.csv must have from 1 to 1,000 variants, each with its own number.")
        raise InputError(message, "assignment")
    return records


def is_record(file: File) -> bool:
    """Whether a file is a set's variants.csv."""
    return file.path.rpartition("/")[2] == FILE_NAME


def records_in(file: File) -> Job[list[Record]]:
    """Those of a variants.csv, or of a set's zip."""
    yield Progress(N_("Fetching the file reader"), needs="charset_normalizer")
    found = list(filter(is_record, members(file))) if file.suffix == ".zip" else [file]
    if len(found) != 1:
        raise InputError(_("There is no variants.csv in it."), "assignment")
    return _records(decode(found[0].read() or b"\n", None)[0])
