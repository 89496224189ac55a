"""Handouts as HTML. A table has its borders as attributes, so that it keeps them when pasted."""

from collections.abc import Iterable, Sequence

from perceptron.i18n import _, language
from perceptron.views.figures.drawing import as_address, size_of
from perceptron.views.handouts.handout import Handout, Table
from perceptron.views.markup import Markup, h, join
from perceptron.views.text.splitting import WIDEST_COLUMN, parts_that_fit
from perceptron.views.text.typesetting import signed, typeset
from perceptron.views.themes import style_sheet

_ROOM = 420  # Points. A4 has 510 between its margins, and some fonts are wider than others.
_PIXELS, _PADDING = 1.5, 16  # For each point of a column's text, and beside it.
_PLOT_WIDTH = 220  # Pixels.
_NEW_PAGE = '\n<p style="page-break-before:always;margin:0"></p>\n'  # As word processors know it.
_NO_REQUESTS = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def table_html(table: Table) -> Markup:
    """The table in parts that fit on paper."""
    names, *rows = table.rows
    wraps = [each > WIDEST_COLUMN for each in table.widths]

    def heading(i: int) -> Markup:
        pixels = round(min(table.widths[i], WIDEST_COLUMN) * _PIXELS) + _PADDING
        return h.th(typeset(names[i]), scope="col", width=pixels, class_=wraps[i] and "wraps")

    def cell(row: list[str], i: int) -> Markup:
        text = row[i] if isinstance(row[i], Markup) else signed(row[i])
        kinds = ["asked"] * (i >= table.given) + ["wraps"] * wraps[i]
        return h.td(text, class_=" ".join(kinds) or None)

    def part(columns: list[int]) -> Markup:
        head = h.thead(h.tr(map(heading, columns)))
        body = h.tbody(h.tr(cell(row, i) for i in columns) for row in rows)
        return h.table(head, body, border=1, cellspacing=0, cellpadding=3)

    # With no paragraph between them, a word processor would join the parts.
    return Markup("<p>&nbsp;</p>".join(map(part, parts_that_fit(table.widths, _ROOM))))


def lines_html(lines: Iterable[str]) -> Markup:
    """One under another."""
    return Markup("<br>".join(map(typeset, lines)))


def task_html(handout: Handout) -> Markup:
    """All that comes between the byline and the table."""
    rule = h.p(lines_html(handout.rule), class_="lines")
    return join(map(h.p, handout.paragraphs), h.p(typeset(handout.task)), rule)


def working_html(working: Sequence[tuple[str, list[str]]]) -> Markup:
    """A paragraph for each step."""
    return join(h.p(h.b(heading), h.br(), lines_html(lines)) for heading, lines in working)


def _plot_html(caption: str, svg: Markup) -> Markup:
    """A word processor needs an image with a size. It takes a bare SVG for its labels' text."""
    width, height = size_of(svg)
    size = {"width": _PLOT_WIDTH, "height": _PLOT_WIDTH * height // width}
    return h.figure(h.p(h.b(caption), h.br(), h.img(src=as_address(svg), alt=_("Plot"), **size)))


def handout_html(handout: Handout) -> Markup:
    """A sheet or a key."""
    plots = [_plot_html(*each) for each in handout.plots]
    return h.section(
        h.h2(handout.title),
        h.p(h.b(handout.byline)) if handout.byline else None,
        task_html(handout),
        table_html(handout.table),
        h.div(plots, class_="plots") if plots else None,
        h.div(working_html(handout.working), class_="worked") if handout.working else None,
        class_="handout",
    )


def web_page(title: str, handouts: Iterable[Markup]) -> str:
    """A file of them, to print or to copy from."""
    head = h.head(
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width"),
        h.meta(http_equiv="Content-Security-Policy", content=_NO_REQUESTS),
        h.title(title),
        h.style(Markup(style_sheet("handout", theme="light"))),
    )
    body = h.body(Markup(_NEW_PAGE.join(handouts)))
    return f"<!doctype html>\n{h.html(head, body, lang=language())}\n"
