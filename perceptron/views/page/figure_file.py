"""A run as one HTML file. Its steps are drawn beforehand: it needs no Python, network or script."""

import re
from collections.abc import Iterator
from pathlib import Path

from perceptron.errors import InputError
from perceptron.explaining import Explainer, explain
from perceptron.explaining.moments import moment_at, position_text
from perceptron.i18n import _, language
from perceptron.lab.link import fragment_of, too_big_for_a_link
from perceptron.lab.playing import seconds_between_moves
from perceptron.lab.viewing import View, figure_parts
from perceptron.views.export import Export
from perceptron.views.figures.gallery import FIGURES, Gallery, figures_of
from perceptron.views.markup import Markup, h
from perceptron.views.page.figure_controls import controls, page_rules, table_rules
from perceptron.views.page.figure_pages import Page, kept_steps, opening_page, pages_of
from perceptron.views.page.html_tables import cells_html, html_table, rounding_note, screen_table
from perceptron.views.page.overlay import overlay
from perceptron.views.page.short_paths import short_paths
from perceptron.views.page.widgets import scrolling
from perceptron.views.text.log import folded_log
from perceptron.views.text.verdict import verdict_html
from perceptron.views.text.working import working
from perceptron.views.themes import style_sheet

FIGURE_PARTS = ("plot", "controls", "verdict", "step", "neuron", "space", "table", "chart", "log")

_ABOVE_THE_CHART = ("plot", "space", "neuron")
_IN_ORDER = ("verdict", "neuron", "space", "chart", "step", "table", "log")
_IN_THE_LINK = ("lock", "title", "note", "table", "decimals", "grid", "theme")
_SCRIPT = Path(__file__).with_name("figure_file.js")


def _parts(export: Export) -> frozenset[str]:
    """Those that are asked for and that a file can have; or if that leaves nothing, the usual."""
    view, run = export.view, export.run
    usual = figure_parts(run, export.grid)
    lacking = {*FIGURES} - {*figures_of(run)}
    named = view.parts.intersection(FIGURE_PARTS).difference(lacking)
    return named if view.names_parts and named - {"controls"} else usual


def _head(view: View, rules: str) -> Markup:
    return h.head(
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title(view.words()[0] or "Perceptron Lab"),
        h.link(rel="icon", href="data:,"),
        h.style(Markup(style_sheet("base", "figures", "file", theme=view.theme) + rules)),
    )


def _link_to_lab(export: Export) -> Markup | None:
    if export.site and not re.fullmatch(r"https?://[^\s#]+", export.site):
        raise InputError(_("Give the site's whole address, starting with https://."), "site")
    if not export.site or too_big_for_a_link(export.setup.draft):
        return None
    looks = {name: export.view.texts.get(name, "") for name in _IN_THE_LINK}
    address = export.site + fragment_of(export.setup.draft, looks)
    return h.a(_("Open in the lab"), href=address, target="_blank", rel="noopener")


def _fixed_boxes(export: Export, parts: frozenset[str], pages: list[Page]) -> dict[str, Markup]:
    """The parts that are the same on every page."""
    run, view, boxes = export.run, export.view, {}
    if "verdict" in parts:
        verdict = verdict_html(run, export.judged, view.decimals, unfolded=False)
        boxes["verdict"] = h.div(verdict, id="verdict")
    if "table" in parts:
        steps = sorted({step for step, _phase in pages})
        boxes["table"] = _table(explain(run, view.decimals), view, steps)
    if "log" in parts:
        text = folded_log(run, run.rounds, 6, 6, view.decimals).strip()
        boxes["log"] = scrolling(_("Log"), h.pre(text))
    return boxes


def _columns(boxes: dict[str, Markup]) -> Markup:
    """The first figure has the chart and the controls under it, and the rest stand beside them."""
    figures = [name for name in _ABOVE_THE_CHART if name in boxes]
    left = [figures[0], "chart", "controls"] if figures else ["controls"]
    right = [name for name in _IN_ORDER if name not in left]
    columns = [[boxes[name] for name in names if name in boxes] for names in (left, right)]
    return h.div([h.div(column) for column in columns if column], class_="columns")


def _name_apart(svg: Markup) -> Markup:
    """Screen readers get a new name on each page. Kept apart, it lets the drawing be shared."""
    name = re.search(r' aria-label="[^"]*"', svg)
    assert name
    drawing = svg.replace(name[0], ' aria-hidden="true"', 1)
    return Markup(f'<span role="img"{name[0]}></span>{drawing}')


def _changing_box(name: str, pages: list[Markup]) -> Markup:
    """A figure or the arithmetic, as it is on each page."""
    if len(pages) == 1:
        content = pages[0]
    elif name in FIGURES:
        content = overlay([_name_apart(svg) for svg in pages])
    else:
        content = overlay(pages)
    if name == "step":  # It may have to scroll.
        return scrolling(_("Arithmetic of the step"), content, id=name)
    return h.div(content, id=name, class_="figure")


def figure_file(export: Export) -> Iterator[str]:
    """The file. Its empty pieces are pauses, in which the lab can answer its user."""
    run, view, parts = export.run, export.view, _parts(export)
    live, has_controls = _link_to_lab(export), "controls" in parts
    gallery = Gallery(run, export.judged, view.decimals, export.grid)
    gallery.has_low_chart = not parts.isdisjoint(_ABOVE_THE_CHART)
    opening = opening_page(run, view, has_controls)
    pages, shortened = pages_of(run, view, opening) if has_controls else ([opening], "")

    drawn: dict[str, list[Markup]] = {name: [] for name in (*FIGURES, "step") if name in parts}
    for page in pages:
        moment = moment_at(run, *page, view.focus)
        for name, so_far in drawn.items():
            if name == "step":
                so_far.append(working(explain(run, view.decimals), moment))
            else:
                so_far.append(short_paths(gallery.svg(name, moment)))
        yield ""
    boxes = _fixed_boxes(export, parts, pages)
    for name, markups in drawn.items():
        boxes[name] = _changing_box(name, markups)
        yield ""
    rules, script = "", None
    if has_controls:
        positions = [position_text(run, *page) for page in pages]
        boxes["controls"] = controls(positions, pages.index(opening))
        rules, script = page_rules(len(pages), pages.index(opening)), _script(view, pages)
        if "table" in parts:
            rules += table_rules(pages)
    title, note = view.words()
    main = h.main(
        h.h1(title or "Perceptron Lab", class_=None if title else "unseen"),
        h.p(note) if note else None,
        _columns(boxes),
        h.p(shortened, " ", live, class_="quiet"),
    )
    yield f"<!doctype html>\n{h.html(_head(view, rules), h.body(main, script), lang=language())}\n"


def _script(view: View, pages: list[Page]) -> Markup:
    return h.script(
        Markup(_SCRIPT.read_text("utf-8")),
        data_seconds=seconds_between_moves(view.speed or "1"),
        data_steps=" ".join(str(step) for step, _phase in pages),
    )


def _table(explainer: Explainer, view: View, numbers: list[int]) -> Markup:
    run, table = explainer.run, screen_table(explainer, view.table)
    wanted = numbers if len(numbers) > 1 else kept_steps(run)[0]
    steps = (step for number in wanted for step in run.steps(number, number))
    lines = [h.tr(cells_html(table.start_cells()), data_step=0)] if "start" in view.table else []
    lines += [
        h.tr(cells_html(table.cells(step)), data_step=step.number)
        for step in steps
        if table.has(step)
    ]
    caption = f"{_('Step table')}. {rounding_note(explainer)}".strip()
    return scrolling(_("Step table"), html_table(table.headings(), lines, caption), id="table")
