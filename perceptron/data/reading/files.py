"""From a file's bytes, or pasted text, to a table."""

import re
from dataclasses import replace
from typing import NamedTuple

from perceptron.data.reading.decoding import NEEDS_DECODER, decode
from perceptron.data.reading.text import read_text
from perceptron.data.reading.workbook import is_workbook, read_workbook
from perceptron.data.table import Table, check_bytes
from perceptron.errors import InputError, Problem
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress

_OTHER_FORMATS = {
    "ARFF": re.compile(r"(?im)^\s*@(relation|attribute)\s"),
    "LIBSVM": re.compile(
        r"(?m)^\s*[-+]?[\d.]+(\s+[1-9]\d*:[-+\d.eE]+)+\s*\n\s*\S+\s+\d+:\S+(\s+\d+:|\s*$)"
    ),
}
_SAVE_ARRAYS = 'numpy.savetxt("data.csv", numpy.column_stack([X, y]), delimiter=",")'
_SAVE_MATRIX = 'writematrix([X y], "data.csv")'
# How each format's files start, and the line that saves inputs X and labels y as CSV instead.
_ARRAY_FORMATS = {
    "NumPy .npy": (rb"\x93NUMPY", _SAVE_ARRAYS),
    "NumPy .npz": (rb"(?s)PK\x03\x04.{26}[^\0]{1,200}\.npy", _SAVE_ARRAYS),
    "MATLAB .mat": (rb"MATLAB \d\.\d MAT-file", _SAVE_MATRIX),
}


class FileOptions(NamedTuple):
    """What the user has said about a file. None leaves it to be found out."""

    header: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None


def _other_format(name: str) -> InputError:
    return InputError(_("This file is in the {name} format. Save it as CSV or .xlsx.", name=name))


def _refuse_binary_formats(content: bytes) -> None:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise _other_format(".xls")
    for name, (start, line) in _ARRAY_FORMATS.items():
        if re.match(start, content):
            message = _(
                "This file is in the {name} format. Load its inputs X and labels y, "
                "and save them as CSV with: {line}"
            )
            raise InputError(message.format(name=name, line=line))


def read_table(content: bytes | str, options: FileOptions) -> Job[Table]:
    """The table in a file or in pasted text. What was left open is in `origin.questions`."""
    check_bytes(len(content))
    encoding, questions = "", list[Problem]()
    if isinstance(content, bytes):
        _refuse_binary_formats(content)
        if is_workbook(content):
            return (
                yield from read_workbook(content, options.sheet, options.header, options.decimal)
            )
        yield NEEDS_DECODER
        content, encoding, questions = decode(content, options.encoding)
        yield Progress(N_("Reading the data"))
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.search(content[:50_000]):
            raise _other_format(name)

    table = yield from read_text(content, options.header, options.decimal)
    return replace(table, origin=replace(table.origin, encoding=encoding)).asking(questions)
