"""A run in each of the formats that it can be taken away in."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from perceptron.core.numbers import in_full
from perceptron.explaining import explain
from perceptron.lab.drafts import Draft
from perceptron.views.export import Export
from perceptron.views.image_file import image_file
from perceptron.views.page.figure_file import figure_file
from perceptron.views.text import tables
from perceptron.views.text.data_notes import data_notes
from perceptron.views.text.dual import dual_table
from perceptron.views.text.latex import as_latex
from perceptron.views.text.log import log_parts
from perceptron.views.text.script import script
from perceptron.views.text.steptable import StepTable
from perceptron.views.text.summary import summary
from perceptron.views.text.verdict import verdict_text

Writer = Callable[[Export], Iterable[str]]


class Format(NamedTuple):
    """How to write one format, piece by piece."""

    extension: str
    pieces: Writer
    needs_verdict: bool = False


def _log(export: Export) -> Iterator[str]:
    return log_parts(export.run, export.view.decimals)


def _text(export: Export) -> Iterator[str]:
    if export.notes and export.setup.draft.table is not None:
        yield "\n".join(data_notes(export.setup)) + "\n\n"
    yield from _log(export)
    yield verdict_text(export.run, export.judged, export.attempts, export.view.decimals)


def _json(export: Export) -> list[str]:
    lines = [f'  "{key}": {json.dumps(value)}' for key, value in summary(export).items()]
    return ["{\n", ",\n".join(lines), "\n}\n"]


def _table(write: Callable[..., Iterable[str]], *, keeps_every_digit: bool = False) -> Writer:
    def pieces(export: Export) -> Iterable[str]:
        explainer = explain(export.run, export.view.decimals)
        text = in_full if keeps_every_digit and not export.view.decimals else explainer.cell
        table = StepTable(explainer, export.view.table, text)
        return write(table.headings(), table.lines(export.last))

    return pieces


def _dual(export: Export) -> Iterator[str]:
    explainer = explain(export.run, export.view.decimals)
    headings, lines, caption = dual_table(explainer, explainer.cell)
    yield from tables.as_text(headings, lines)
    yield f"\n{caption}\n"


FORMATS = {
    "text": Format("txt", _text, needs_verdict=True),
    "log": Format("log", _log),
    "table": Format("txt", _table(tables.as_text)),
    "csv": Format("csv", _table(tables.as_csv, keeps_every_digit=True)),
    "markdown": Format("md", _table(tables.as_markdown)),
    "latex": Format("tex", _table(as_latex)),
    "dual": Format("txt", _dual),
    "json": Format("json", _json, needs_verdict=True),
    "svg": Format("svg", image_file, needs_verdict=True),
    "html": Format("html", figure_file, needs_verdict=True),
    "python": Format("py", lambda export: script(export.run)),
}


def file_name(draft: Draft, extension: str, figure: str = "") -> str:
    """A name for a download, made from the data and the rule. No module could be called that."""
    data = "my-data" if draft.table is not None else draft.name
    name = re.sub("[^a-z0-9]+", "-", f"{data[:24]} {draft.values.get('rule', 'standard')}")
    return f"{name}-{figure}.{extension}" if figure not in ("", "plot") else f"{name}.{extension}"
