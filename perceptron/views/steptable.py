"""The homework table: one line for each visit to a row."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from perceptron.i18n import _
from perceptron.numerals import Number, shown, written
from perceptron.run import Run, Step
from perceptron.views.markup import Markup, h
from perceptron.views.notation import MOST_SHOWN, clipped, weight_symbols

_LATEX = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "θ": r"$\theta$",
    "·": r"$\cdot$",
}


def headings(run: Run, most: int | None = None) -> list[str]:
    """The column headings, for all the inputs or only the first few."""
    names = run.data.names[:most]
    weights = weight_symbols(run.rule, len(names))
    return [_("step"), _("round"), *names, _("target"), "net", _("output"), _("error"), *weights]


def cells(
    run: Run, step: Step, text: Callable[[Number], str] = written, most: int | None = None
) -> list[str]:
    """One step's cells."""
    rule, end = run.rule, most and most + 1
    return [
        str(step.number),
        str(step.round),
        *map(text, step.x[1:end]),
        str(rule.label(step.positive)),
        text(step.net),
        rule.output(step.fires),
        str(step.error),
        *map(text, rule.as_written(step.after[:end])),
    ]


def _rows(run: Run, last: int | None) -> Iterator[list[str]]:
    return (cells(run, step) for step in run.steps(1, last))


def as_text(run: Run, last: int | None = None) -> Iterator[str]:
    """Lines with the columns aligned."""
    rows = chain([headings(run)], _rows(run, last))
    first = list(islice(rows, 500))
    widths = [max(map(len, column)) for column in zip(*first, strict=True)]
    for row in chain(first, rows):
        yield "  ".join(map(str.rjust, row, widths)) + "\n"


def as_csv(run: Run, last: int | None = None) -> Iterator[str]:
    """Lines of CSV. A heading that a spreadsheet would run as a formula is marked as text."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(
        re.sub("(^|;) *(?=[-+=@])", r"\1'", name) for name in headings(run)
    )
    yield line.getvalue()
    yield from (",".join(row) + "\n" for row in _rows(run, last))


def as_markdown(run: Run, last: int | None = None) -> Iterator[str]:
    """Lines of a Markdown table."""
    names = [re.sub(r"[\\`*_\[\]<>|&~$!:]", lambda c: f"&#{ord(c[0])};", n) for n in headings(run)]
    for row in chain([names, ["---:"] * len(names)], _rows(run, last)):
        yield f"| {' | '.join(row)} |\n"


def as_latex(run: Run, last: int | None = None) -> Iterator[str]:
    """Lines of a LaTeX table; one that is too long for a page uses the longtable package."""
    names = ["".join(_LATEX.get(c, c) for c in name) for name in headings(run)]
    kind = "tabular" if run.last_step <= 45 else "longtable"
    if kind == "longtable":
        yield "% Needs \\usepackage{longtable}\n"
    yield f"\\begin{{{kind}}}{{{'r' * len(names)}}}\n\\hline\n{' & '.join(names)} \\\\\n\\hline\n"
    yield from (" & ".join(f"${cell}$" for cell in row) + " \\\\\n" for row in _rows(run, last))
    yield f"\\hline\n\\end{{{kind}}}\n"


def html_table(names: Sequence[str], rows: Iterable[Markup], caption: str) -> Markup:
    """A table with a caption and one row of headings."""
    head = h.thead(h.tr(h.th(clipped(name, 18), scope="col") for name in names))
    return h.table(h.caption(caption), head, h.tbody(rows))


class StepWindow:
    """A page of the table around the current step. It remembers the page that it last drew."""

    def __init__(self, run: Run) -> None:
        self.run = run
        rows = max(len(run.data), 1)
        self.size = 3 if run.data.inputs > 50 else 24 // rows * rows or 10
        self.first = 0  # The number of the page's first step.
        self._lines: list[tuple[Step, Markup]] = []

    def _turn_to(self, number: int) -> None:
        first = max(number - 1, 0) // self.size * self.size + 1
        if first != self.first:
            steps = self.run.steps(first, first + self.size - 1)
            self.first = first
            self._lines = [
                (step, Markup("".join(map(h.td, cells(self.run, step, shown, MOST_SHOWN)))))
                for step in steps
            ]

    def step(self, number: int) -> Step | None:
        """A step's numbers, or None for the start."""
        self._turn_to(number)
        return self._lines[number - self.first][0] if number else None

    def html(self, current: int) -> Markup:
        """The page, with the current step marked."""
        self._turn_to(current)
        run, rows = self.run, len(self.run.data)
        lines = [
            h.tr(
                line,
                data_action="pick-step",
                data_value=step.number,
                aria_current=step.number == current and "step",
                class_=" ".join(
                    ["updated"] * bool(step.error) + ["last"] * (step.number % rows == 0)
                ),
            )
            for step, line in self._lines
        ]
        caption = _(
            "Steps {first} to {last} of {total}, with the weights after each.",
            first=f"{min(self.first, run.last_step):,}",
            last=f"{self.first + len(lines) - 1:,}",
            total=f"{run.last_step:,}",
        )
        if run.data.inputs > MOST_SHOWN:
            caption += " " + _("Only the first {n} inputs are shown.", n=MOST_SHOWN)
        return html_table(headings(run, MOST_SHOWN), lines, caption)
