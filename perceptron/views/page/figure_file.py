"""A run as one HTML file. Its steps are drawn beforehand, so it needs no Python and no network."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.explaining import Explainer, explain
from perceptron.i18n import _, language
from perceptron.lab.link import EMBEDDED_PARTS, fragment_of, too_big_for_a_link
from perceptron.lab.viewing import View
from perceptron.views.export import Export
from perceptron.views.figures.chart import Chart
from perceptron.views.figures.neuron import neuron
from perceptron.views.figures.plots import plot_for
from perceptron.views.figures.scene import scene_at
from perceptron.views.figures.spaces import space_for
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.step_window import cells_html, html_table, screen_table
from perceptron.views.page.widgets import scrolling
from perceptron.views.text.log import folded_log
from perceptron.views.text.verdict import verdict_html
from perceptron.views.text.working import working

FIGURE_PARTS = ("plot", "controls", "verdict", "step", "neuron", "space", "table", "chart", "log")
MOST_PAGES = 60

_IN_THE_LINK = ("lock", "title", "note", "table", "decimals")
_STYLES = Path(__file__).parent.parent / "styles"
_SCRIPT = """
const pages = [...document.querySelectorAll("template")];
const [scrub, play] = ["scrub", "play"].map((id) => document.getElementById(id));
let timer;
function show(index) {
  scrub.value = index;
  const page = pages[scrub.value];
  for (const part of page.content.children)
    document.getElementById(part.dataset.part).innerHTML = part.innerHTML;
  scrub.setAttribute("aria-valuetext", document.getElementById("position").textContent);
  for (const line of document.querySelectorAll("tr[data-step]")) {
    line.setAttribute("aria-current", line.dataset.step === page.dataset.step && "step");
    const box = line.closest(".scroll");
    if (line.dataset.step === page.dataset.step)
      box.scrollTop = line.offsetTop - box.clientHeight / 2;
  }
  if (scrub.value === scrub.max) pause();
}
function pause() { timer = clearInterval(timer); play.textContent = play.dataset.play; }
const move = (by) => { pause(); show(+scrub.value + by); };
document.getElementById("back").onclick = () => move(-1);
document.getElementById("next").onclick = () => move(1);
scrub.oninput = () => move(0);
play.onclick = () => {
  if (timer) return pause();
  show(scrub.value === scrub.max ? 0 : +scrub.value);
  play.textContent = play.dataset.pause;
  timer = setInterval(() => show(+scrub.value + 1), 800);
};
onkeydown = ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !target.matches("input, .scroll")) move(by);
};
move(0);
"""


def kept_steps(run: Run) -> tuple[list[int], str]:
    """The steps that get a page, and a sentence that says so if that is not all of them."""
    if run.last_step <= MOST_PAGES:
        return list(range(run.last_step + 1)), ""
    if sum(run.updates) < MOST_PAGES:
        updates = [n for index in range(run.rounds) for n in run.update_steps(index)]
        return sorted({0, *updates, run.last_step}), _(
            "This run is long, so only its updates are shown."
        )
    every = (run.rounds - 1) // MOST_PAGES + 1
    ends = sorted({*range(0, run.last_step, every * len(run.data)), run.last_step})
    if every == 1:
        return ends, _("This run is long, so only the end of each round is shown.")
    return ends, _("This run is long, so only one round in {n} is shown.", n=f"{every:,}")


def figure_file(export: Export) -> Iterator[str]:
    """The file, a step at a time."""
    run, view, site, verdict = export.run, export.view, export.site, export.judged
    explainer = explain(run, view.decimals)
    if site and not re.fullmatch(r"https?://[^\s#]+", site):
        raise InputError(_("Give the site's whole address, starting with https://."), "site")
    parts = view.parts if "show" in view.texts else EMBEDDED_PARTS
    numbers, shortened = kept_steps(run)
    start = run.last_step if view.step is None else min(view.step, run.last_step)
    numbers = sorted({*numbers, start}) if "controls" in parts else [start]
    plot, chart, space = plot_for(run), Chart(run), space_for(run) if "space" in parts else None

    def page(number: int) -> dict[str, Markup]:
        step = next(run.steps(number, number), None)
        drawers: dict[str, Callable[[], Markup]] = {
            "plot": lambda: plot.svg(number, scene_at(run, number, step, verdict)),
            "step": lambda: working(explainer, step),
            "neuron": lambda: neuron(explainer, step),
            "space": lambda: space.svg(number, step) if space else Markup(),
            "chart": lambda: chart.svg(number),
        }
        position = _("Step {n} of {total}", n=f"{number:,}", total=f"{run.last_step:,}")
        drawn = {name: draw() for name, draw in drawers.items() if name in parts}
        return drawn | {"position": join(position)}

    title, note = view.words()
    styles = "".join(
        (_STYLES / f"{name}.css").read_text("utf-8") for name in ("base", "figures", "file")
    )
    head = h.head(
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title(title or "Perceptron Lab"),
        h.link(rel="icon", href="data:,"),
        h.style(Markup(re.sub(r"/\*.*?\*/|\n\s*", "", styles))),
    )
    first = page(start)
    boxes = {name: h.div(markup, id=name) for name, markup in first.items()}
    controls = (
        _controls(len(numbers), numbers.index(start), first["position"])
        if "controls" in parts
        else None
    )
    left = [boxes.get("plot"), controls]
    right = [
        h.div(verdict_html(run, verdict, view.decimals, unfolded=False), id="verdict")
        if "verdict" in parts
        else None,
        boxes.get("step"),
        _table(explainer, view, numbers) if "table" in parts else None,
        *(boxes.get(name) for name in ("neuron", "space", "chart")),
        scrolling(_("Log"), h.pre(folded_log(run, run.rounds, 6, 6, view.decimals).strip()))
        if "log" in parts
        else None,
    ]
    live = None
    if site and not too_big_for_a_link(export.setup.draft):
        looks = {name: view.texts.get(name, "") for name in _IN_THE_LINK}
        address = site + fragment_of(export.setup.draft, looks)
        live = h.a(_("Open in the lab"), href=address, target="_blank", rel="noopener")
    body = h.main(
        h.h1(title or "Perceptron Lab", class_=None if title else "unseen"),
        h.p(note) if note else None,
        h.div([h.div(column) for column in (left, right) if any(column)], class_="columns"),
        h.p(shortened if controls else "", " ", live, class_="quiet"),
    )
    yield f'<!doctype html>\n<html lang="{language()}">{head}<body>{body}\n'
    if controls:
        for number in numbers:
            drawn = (h.div(markup, data_part=name) for name, markup in page(number).items())
            yield h.template(drawn, data_step=number) + "\n"
        yield h.script(Markup(_SCRIPT))
    yield "</body></html>\n"


def _controls(count: int, current: int, position: Markup) -> Markup:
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
    wanted = numbers if len(numbers) > 1 else kept_steps(run)[0]
    steps = (step for number in wanted for step in run.steps(number, number))
    lines = [h.tr(cells_html(table.start_cells()), data_step=0)] if "start" in view.table else []
    lines += [
        h.tr(cells_html(table.cells(step)), data_step=step.number)
        for step in steps
        if table.has(step)
    ]
    return scrolling(
        _("Step table"), html_table(table.headings(), lines, _("Step table")), id="table"
    )
