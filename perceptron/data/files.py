"""From a file's bytes, or pasted text, to a set-up."""

from collections.abc import Mapping

from perceptron.data import saved
from perceptron.data.delimited import records, separator_of
from perceptron.data.layout import laying_out
from perceptron.data.setups import OWN, Setup
from perceptron.data.spelling import respelling
from perceptron.data.table import MOST_BYTES, check_bytes
from perceptron.data.workbook import reading_workbook
from perceptron.errors import InputError
from perceptron.fields import Field, declare, parse_all
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp949", "cp1252"]
LARGEST_FILE = saved.ROOM * MOST_BYTES

FILE_OPTIONS = declare(
    Field(
        "header",
        N_("Header"),
        N_("Whether the first row names the columns."),
        choices={"yes": N_("the first row is names"), "no": N_("there is none")},
    ),
    Field(
        "decimal",
        N_("Decimal mark"),
        N_("Settles whether 1,234 has decimals or thousands."),
        choices={"point": N_("point"), "comma": N_("comma")},
    ),
    Field(
        "encoding",
        N_("Encoding"),
        N_("For the rare file whose names come out garbled."),
        choices={"utf-8": N_("Unicode"), "cp949": N_("Korean"), "cp1252": N_("Western")},
    ),
    Field("sheet", N_("Sheet"), N_("The workbook's sheet to read.")),
)


def is_workbook(content: bytes) -> bool:
    """Whether a file is a zip archive, as .xlsx files are."""
    return content.startswith(b"PK\x03\x04")


def check_file(start: bytes | str, size: int) -> None:
    """Refuse a file that is too large, given only its first bytes and its size."""
    check_bytes(size // saved.ROOM if saved.is_saved(start) else size)


def decoded(content: bytes, encoding: str | None = None) -> str:
    """A text file's text."""
    from charset_normalizer import from_bytes  # The page fetches it only when a file is opened.

    # A table of numbers does not read like prose, so no reading is ruled out for looking odd.
    matches = from_bytes(content, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=10)
    match = min(matches, key=lambda m: (m.encoding != "utf_8" or b"\0" in m.raw, m), default=None)
    if match is None:
        raise InputError(_("This file cannot be read as text. Save it as UTF-8 CSV or as .xlsx."))
    return str(match)


def opening(content: bytes | str, options: Mapping[str, str]) -> Job[Setup]:
    """The table in a file or in pasted text; for a saved set-up, its settings too."""
    given = parse_all(FILE_OPTIONS, options)
    if isinstance(content, bytes):
        check_file(content, len(content))
        if is_workbook(content):
            table = yield from reading_workbook(content, given["sheet"], given["header"])
            table = yield from respelling(table, given["decimal"], semicolons=False)
            return Setup({"data": OWN}, table)
        content = decoded(content, given["encoding"])
        yield Progress(N_("Reading the data"))
    check_file(content, len(content))
    if saved.is_saved(content):
        return (yield from saved.loading(content))
    separator = separator_of(content)
    table = yield from laying_out(records(content, separator), given["header"])
    table = yield from respelling(table, given["decimal"], semicolons=separator == ";")
    return Setup({"data": OWN}, table)
