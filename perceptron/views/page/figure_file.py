"""A run as one HTML file. Its steps are drawn beforehand, so it needs no Python and no network."""

import re
from collections.abc import Iterator
from pathlib import Path

from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.explaining import Explainer, explain
from perceptron.explaining.moments import moment_at, phases_of
from perceptron.i18n import _, language
from perceptron.lab.link import fragment_of, too_big_for_a_link
from perceptron.lab.viewing import View, figure_parts
from perceptron.views.export import Export
from perceptron.views.figures.gallery import FIGURES, Gallery, figures_of
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.html_tables import cells_html, html_table, rounding_note, screen_table
from perceptron.views.page.widgets import scrolling
from perceptron.views.text.log import folded_log
from perceptron.views.text.verdict import verdict_html
from perceptron.views.text.working import working
from perceptron.views.themes import style_sheet

FIGURE_PARTS = ("plot", "controls", "verdict", "step", "neuron", "space", "table", "chart", "log")
MOST_PAGES = 60

_IN_THE_LINK = ("lock", "title", "note", "table", "decimals", "grid", "theme")
_SCRIPT = Path(__file__).with_name("figure_file.js")

Page = tuple[int, int | None]  # A step, and perhaps one of its phases.


def _kept_steps(run: Run, by: str = "row") -> tuple[list[int], str]:
    """The steps that get a page, and a sentence that says so if that is not all of them."""
    if run.last_step <= MOST_PAGES and by == "row":
        return list(range(run.last_step + 1)), ""
    if sum(run.updates) < MOST_PAGES and by != "round":
        updates = [n for index in range(run.rounds) for n in run.update_steps(index)]
        return sorted({0, *updates, run.last_step}), _("Only the updates are shown.")
    every = max(run.rounds - 1, 0) // MOST_PAGES + 1
    if run.rounds < 4 and by != "round":  # The ends of its rounds would be too few.
        every = -(-run.last_step // MOST_PAGES)
        steps = sorted({*range(0, run.last_step, every), run.last_step})
        return steps, _("This run is long, so only one step in {n} is shown.", n=f"{every:,}")
    ends = sorted({*range(0, run.last_step, every * max(len(run.data), 1)), run.last_step})
    if every == 1:
        return ends, _("Only the end of each round is shown.")
    return ends, _("This run is long, so only one round in {n} is shown.", n=f"{every:,}")


def _pages(run: Run, view: View, opening: Page) -> tuple[list[Page], str]:
    """By phase, they are those of a few steps from the opening one."""
    if view.move_by != "phase":
        steps, shortened = _kept_steps(run, view.move_by)
        return [(step, None) for step in sorted({*steps, opening[0]})], shortened
    phases, first = range(1, len(phases_of(run.model)) + 1), max(opening[0], 1)
    steps = list(range(first, run.last_step + 1)[: MOST_PAGES // len(phases)])
    pages: list[Page] = [(step, phase) for step in steps for phase in phases]
    shortened = ""
    if len(steps) < run.last_step:
        shortened = _("Only steps {first} to {last} are shown.", first=first, last=steps[-1])
    return [(0, None), *pages] if first == 1 else pages, shortened


def _parts(export: Export) -> frozenset[str]:
    """Those that are asked for and that a file can have; or if that leaves nothing, the usual."""
    view, run = export.view, export.run
    usual = figure_parts(run, export.grid)
    named = view.parts & {*FIGURE_PARTS} - ({*FIGURES} - {*figures_of(run)})
    return named if "show" in view.texts and named - {"controls"} else usual


def _position(run: Run, page: Page) -> str:
    position = _("Step {n} of {total}", n=f"{page[0]:,}", total=f"{run.last_step:,}")
    return f"{position} ({page[1]}/{len(phases_of(run.model))})" if page[1] else position


def _head(view: View) -> Markup:
    return h.head(
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title(view.words()[0] or "Perceptron Lab"),
        h.link(rel="icon", href="data:,"),
        h.style(Markup(style_sheet("base", "figures", "file", theme=view.theme))),
    )


def _link_to_lab(export: Export) -> Markup | None:
    if export.site and not re.fullmatch(r"https?://[^\s#]+", export.site):
        raise InputError(_("Give the site's whole address, starting with https://."), "site")
    if not export.site or too_big_for_a_link(export.setup.draft):
        return None
    looks = {name: export.view.texts.get(name, "") for name in _IN_THE_LINK}
    address = export.site + fragment_of(export.setup.draft, looks)
    return h.a(_("Open in the lab"), href=address, target="_blank", rel="noopener")


def figure_file(export: Export) -> Iterator[str]:
    """The file, a page at a time. It opens at the start; or with no controls, at the end."""
    run, view, verdict, parts = export.run, export.view, export.judged, _parts(export)
    explainer, gallery = (
        explain(run, view.decimals),
        Gallery(run, verdict, view.decimals, export.grid),
    )
    gallery.has_low_chart = not parts.isdisjoint({"plot", "space", "neuron"})
    live, has_controls = _link_to_lab(export), "controls" in parts
    first = moment_at(run, 0 if has_controls and view.step is None else view.step)
    phase = view.phase or (1 if view.move_by == "phase" and has_controls else None)
    opening = first.number, min(phase, len(phases_of(run.model))) if phase and first.step else None
    if has_controls and view.move_by != "phase":
        opening = first.number, None
    pages, shortened = _pages(run, view, opening) if has_controls else ([opening], "")

    def drawn(page: Page) -> dict[str, Markup]:
        moment = moment_at(run, *page, view.focus)
        boxes = {name: gallery.svg(name, moment) for name in FIGURES if name in parts}
        if "step" in parts:
            boxes["step"] = working(explainer, moment)
        return boxes | {"position": join(_position(run, page))}

    boxes = {name: h.div(markup, id=name) for name, markup in drawn(opening).items()}
    if "step" in boxes:  # It may have to scroll.
        boxes["step"] = scrolling(_("Arithmetic of the step"), drawn(opening)["step"], id="step")
    controls = _controls(len(pages), pages.index(opening), _position(run, opening))
    judged = h.div(verdict_html(run, verdict, view.decimals, unfolded=False), id="verdict")
    log = scrolling(_("Log"), h.pre(folded_log(run, run.rounds, 6, 6, view.decimals).strip()))
    left = [boxes.get("plot") or boxes.pop("space", None) or boxes.pop("neuron", None)]
    left += [boxes.pop("chart", None) if left[0] else None, controls if has_controls else None]
    right = [
        judged if "verdict" in parts else None,
        *(boxes.get(name) for name in ("neuron", "space", "chart", "step")),
        _table(explainer, view, sorted({step for step, _phase in pages}))
        if "table" in parts
        else None,
        log if "log" in parts else None,
    ]
    title, note = view.words()
    body = h.main(
        h.h1(title or "Perceptron Lab", class_=None if title else "unseen"),
        h.p(note) if note else None,
        h.div([h.div(column) for column in (left, right) if any(column)], class_="columns"),
        h.p(shortened, " ", live, class_="quiet"),
    )
    yield f'<!doctype html>\n<html lang="{language()}">{_head(view)}<body>{body}\n'
    if has_controls:
        for page in pages:
            contents = (h.div(markup, data_part=name) for name, markup in drawn(page).items())
            yield h.template(contents, data_step=page[0]) + "\n"
        yield h.script(Markup(_SCRIPT.read_text("utf-8")))
    yield "</body></html>\n"


def _controls(count: int, current: int, position: str) -> Markup:
    scrub = h.input(
        type="range", id="scrub", min=0, max=count - 1, value=current, aria_label=_("Step")
    )
    buttons = [
        h.button(_("Back"), id="back"),
        h.button(
            _("Play"), id="play", class_="primary", data_play=_("Play"), data_pause=_("Pause")
        ),
        h.button(_("Next"), id="next"),
    ]
    where = h.span(position, id="position", class_="quiet", role="status")
    return h.div(h.div(scrub, where, class_="row"), h.div(buttons, class_="row"), id="controls")


def _table(explainer: Explainer, view: View, numbers: list[int]) -> Markup:
    run, table = explainer.run, screen_table(explainer, view.table)
    wanted = numbers if len(numbers) > 1 else _kept_steps(run)[0]
    steps = (step for number in wanted for step in run.steps(number, number))
    lines = [h.tr(cells_html(table.start_cells()), data_step=0)] if "start" in view.table else []
    lines += [
        h.tr(cells_html(table.cells(step)), data_step=step.number)
        for step in steps
        if table.has(step)
    ]
    caption = f"{_('Step table')}. {rounding_note(explainer)}".strip()
    return scrolling(_("Step table"), html_table(table.headings(), lines, caption), id="table")
