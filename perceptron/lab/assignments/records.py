"""variants.csv, which says who has which variant. It is all that marking needs of a set."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from typing import NamedTuple

from perceptron.data.reading.decoding import NEEDS_DECODER, certain_text
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.lab.assignments.handed_in import File, members
from perceptron.lab.assignments.plan import MOST_VARIANTS
from perceptron.lab.assignments.variant import Variant
from perceptron.lab.link import is_link, parse_link
from perceptron.lab.setups import set_up
from perceptron.lab.viewing import View, completed
from perceptron.marking.homework import Homework

FILE_NAME = "variants.csv"
# This apostrophe keeps a spreadsheet from working a cell out.
_GUARD = re.compile(r"(^|;)'(?=[-+=@]|\d+[-/]\d)")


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

    def homework(self) -> Job[Homework]:
        """What its link asks for."""
        draft, texts = completed(parse_link(self.link.partition("#")[2]))
        run, view = (yield from (yield from set_up(draft)).train()), View(texts)
        wants_weights = "no-weights" not in view.table
        return Homework(run, view.steps, draft.name, wants_weights, view.decimals)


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
        message = _("This is not a set's variants.csv: line {n} lacks a number or a link.", n=line)
        raise InputError(message, "assignment")
    return Record(int(number), name, link, id_)


def _records(text: str) -> list[Record]:
    delimiter = ";" if ";" in text.partition("\n")[0] else ","  # A spreadsheet may have saved it.
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter)
    try:
        records = [_record(row, reader.line_num) for row in reader if any(row.values())]
    except csv.Error:
        records = []
    numbers = {each.number for each in records}
    if len(numbers) < len(records) or not 0 < len(records) <= MOST_VARIANTS:
        message = _("variants.csv must have from 1 to 1,000 variants, each with its own number.")
        raise InputError(message, "assignment")
    return records


def is_set(file: File) -> bool:
    """Whether a file is a variants.csv, or the zip of a set under whatever name."""
    if file.suffix != ".zip":
        return re.fullmatch(r"variants( ?\(\d+\))?\.csv", file.path) is not None
    try:
        names = zipfile.ZipFile(io.BytesIO(file.read())).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    return {FILE_NAME, "keys.html"} <= {*names}


def records_in(file: File) -> Job[list[Record]]:
    """Those of a variants.csv, or of a set's zip."""
    yield NEEDS_DECODER
    found = [file]
    if file.suffix == ".zip":
        found = [each for each in members(file) if each.path.rpartition("/")[2] == FILE_NAME]
    if len(found) != 1:
        raise InputError(_("There is no variants.csv in it."), "assignment")
    return _records(certain_text(found[0].read() or b"\n", "assignment"))
