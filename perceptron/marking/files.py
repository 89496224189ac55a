"""Reading a file of work, whatever it holds: a program, a notebook, a table or a log."""

import html
import io
import re
import tokenize
from dataclasses import replace
from pathlib import Path

from perceptron.core.run import Run
from perceptron.data.reading.decoding import NEEDS_DECODER, decode
from perceptron.data.reading.workbook import NEEDS_WORKBOOK_READER, cells_of_sheets, is_workbook
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job
from perceptron.marking.marker import Remark
from perceptron.marking.programs.judgement import Failure, Judgement
from perceptron.marking.programs.judging import judge
from perceptron.marking.programs.notebooks import LARGEST_FILE, place_in_notebook, source_of
from perceptron.marking.programs.submission import Submission
from perceptron.marking.tables.checking import grids_in
from perceptron.marking.tables.grid import Grid, grid_of

PROGRAMS = (".py", ".ipynb")
TABLES = (".csv", ".tsv", ".md", ".markdown", ".tex", ".html")
_MOST_ROWS = 20_000

Sheets = list[list[list[str]]]  # A workbook's cells.


def check_size(size: int) -> None:
    """Refuse a file that is too large to be one student's work."""
    if size > LARGEST_FILE:
        raise InputError(_("The file is larger than 20 MB, which is the limit."))


def read_work(path: Path) -> bytes:
    """A file's content."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    check_size(len(content))
    return content


def source_in(content: bytes, suffix: str) -> str:
    """A program, or a notebook's code."""
    if suffix == ".ipynb":
        return source_of(content.decode("utf-8", "replace"))
    try:
        encoding, _lines = tokenize.detect_encoding(io.BytesIO(content).readline)
        return content.decode(encoding)
    except (SyntaxError, UnicodeError):  # Python itself would refuse it, for a comment's sake.
        return decode(content, None)[0]


def _from_html(text: str) -> str:
    """A course site keeps as HTML what was typed or pasted into its box."""
    pieces, is_in_cell = [], False
    for piece in re.split("(<[^<>]*>)", " ".join(text.split())):
        tag = re.match(r"</?\w+", piece.lower())
        if tag is None:
            pieces.append(html.unescape(piece))
        elif tag[0] in ("<td", "<th", "</td", "</th"):
            is_in_cell = "/" not in tag[0]
            pieces.append("" if is_in_cell else "\t")
        elif tag[0] in ("</tr", "</p", "</div", "</li", "<br") and not is_in_cell:
            pieces.append("\n")
    return "".join(pieces)


def opened(content: bytes, suffix: str) -> Job[str | Sheets]:
    """A file's text or source; or if it is a workbook, its cells."""
    if is_workbook(content) and suffix not in PROGRAMS:
        yield NEEDS_WORKBOOK_READER
        return list(cells_of_sheets(content, _MOST_ROWS))
    yield NEEDS_DECODER
    if suffix in PROGRAMS:
        return source_in(content, suffix)
    text = decode(content, None)[0] if content else ""
    return _from_html(text) if suffix == ".html" else text


def grids_of(work: str | Sheets, suffix: str, run: Run, gate: str = "") -> list[Grid]:
    """The tables in a file that has been opened. Of a log of several gates, one is read."""
    if isinstance(work, str):
        return grids_in(work, run, gate, is_table=suffix in TABLES)
    return list(filter(None, map(grid_of, work)))[:8]


def judge_file(submission: Submission, suffix: str, reply: str, failure: Failure) -> Job[Judgement]:
    """A notebook's lines are counted through all of its cells, which its author cannot see."""
    judgement = yield from judge(submission, reply, failure)
    if suffix != ".ipynb" or not judgement.line:
        return judgement
    cell, line = place_in_notebook(submission.source, judgement.line)
    values = {"n": judgement.line, "line": line, "cell": cell}
    remark = Remark(N_("Line {n} is line {line} of code cell {cell}."), values)
    report = replace(judgement.report, remarks=[remark, *judgement.report.remarks])
    return replace(judgement, report=report)
