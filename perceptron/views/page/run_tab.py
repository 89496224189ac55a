"""The “Run” tab: the verdict, this step's arithmetic, and one more view of the run."""

from collections.abc import Callable, Iterator

from perceptron.core.run import Run
from perceptron.i18n import N_, _
from perceptron.lab.link import TABLE_STYLES
from perceptron.lab.state.experiments import can_take
from perceptron.lab.state.values import State
from perceptron.views.figures.chart import Chart
from perceptron.views.figures.neuron import neuron
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.by_hand import by_hand
from perceptron.views.page.figure import space_of
from perceptron.views.page.memo import explainer_of, memoised, run_on_show, step_of, window_of
from perceptron.views.page.step_window import cells_html, html_table
from perceptron.views.page.table_options import table_options
from perceptron.views.page.widgets import Part, box, button, row, scrolling, tab_strip
from perceptron.views.text.dual import dual_table
from perceptron.views.text.findings import ending
from perceptron.views.text.log import folded_log
from perceptron.views.text.offers import Offer, offers, what_was_tried
from perceptron.views.text.verdict import verdict_html
from perceptron.views.text.working import working

_PANES = {
    "table": N_("Steps"),
    "neuron": N_("Neuron"),
    "chart": N_("Chart"),
    "log": N_("Log"),
    "dual": N_("Per row"),
    "hand": N_("By hand"),
}
PARTS = frozenset({"verdict", "step", "space", *_PANES})
_MOST_DUAL_ROWS = 30


def _open_panes(state: State) -> list[str]:
    """A link that names its parts shows them all at once. Otherwise they take turns."""
    names = [name for name in ("hand", "space", *_PANES) if name in state.view.parts]
    if "show" in state.view.texts:
        return list(dict.fromkeys(names))
    wanted = state.screen.pane
    return [wanted] if wanted in names else []


def parts(state: State, site: str) -> Iterator[Part]:
    """The tab's boxes, and what goes in them."""
    run, panes = run_on_show(state), _open_panes(state)
    yield Part("run-tab", panes, lambda: _layout(state, panes))
    if "verdict" in state.view.parts:
        about = (
            run,
            state.training.verdict,
            state.training.attempts,
            state.current is None,
            bool(state.problems),
        )
        yield Part("verdict", about, lambda: _verdict(state, run) if run else None)
    if "step" in state.view.parts:
        yield Part(
            "working",
            (run, state.step),
            lambda: working(explainer_of(state, run), step_of(state, run)) if run else None,
        )
    for name in panes:

        def draw(name: str = name) -> Child:
            return _DRAW[name](state, run) if run else None

        yield Part(name, (run, None if name == "dual" else state.step, state.probe), draw)


def _layout(state: State, panes: list[str]) -> Markup:
    view = state.view
    below = [name for name in panes if name != "space"]
    take_turns = "show" not in view.texts and panes
    titles = {name: _(title) for name, title in _PANES.items()}
    return join(
        box("verdict", tabindex=0, role="group", aria_label=_("Verdict"))
        if "verdict" in view.parts
        else None,
        box("working", tabindex=0, role="group", aria_label=_("Arithmetic of the step"))
        if "step" in view.parts
        else None,
        tab_strip("pane", titles, panes[0]) if take_turns else None,
        h.div(map(box, below), class_="panes-open") if below else None,
        box("space") if "space" in panes else None,
    )


def offers_on_show(state: State) -> list[Offer]:
    """The verdict's offers that can be taken."""
    if not (state.current and state.training.verdict):
        return []
    found = offers(
        explainer_of(state, state.current), state.training.verdict, state.training.attempts or []
    )
    can_step = "controls" in state.view.parts
    return [
        each
        for each in found
        if can_take(state, each.changes) and (can_step or "step" not in each.changes)
    ]


def _verdict(state: State, run: Run) -> Markup:
    if state.training.verdict is None:
        return join(h.h2(_("Checking why…")), h.p(ending(run)))
    buttons = [button(offer.title, "offer", i) for i, offer in enumerate(offers_on_show(state))]
    tried = what_was_tried(explainer_of(state, run), state.training.attempts or [])
    is_unfolded = "show" in state.view.texts and not state.view.embedded
    return join(
        verdict_html(
            run,
            state.training.verdict,
            state.view.decimals,
            unfolded=is_unfolded,
            is_stale=bool(state.problems),
        ),
        row(buttons) if buttons else None,
        h.p(" ".join(tried), class_="quiet") if tried else None,
    )


def _table(state: State, run: Run) -> Markup:
    keys = _("Step table. The up and down arrows move between its lines.")
    return join(
        scrolling(keys, window_of(state, run).html(state.step), id="lines"),
        None if "show" in state.view.texts else table_options(state, run, TABLE_STYLES),
    )


def _log(state: State, run: Run) -> Markup:
    ended = run.rounds if state.step == run.last_step else state.step // len(run.data)
    return scrolling(_("Log"), h.pre(folded_log(run, ended, 3, 9, state.view.decimals).strip()))


def _dual(state: State, run: Run) -> Markup:
    explainer = explainer_of(state, run)
    names, lines, caption = dual_table(explainer, explainer.number, _MOST_DUAL_ROWS)
    return scrolling(
        _("Updates per row"), html_table(names, (h.tr(cells_html(each)) for each in lines), caption)
    )


def _space(state: State, run: Run) -> Child:
    space = space_of(run)
    return space.svg(state.step, step_of(state, run)) if space else None


_DRAW: dict[str, Callable[[State, Run], Child]] = {
    "table": _table,
    "neuron": lambda state, run: neuron(explainer_of(state, run), step_of(state, run)),
    "chart": lambda state, run: memoised(run, "chart", None, lambda: Chart(run)).svg(state.step),
    "log": _log,
    "dual": _dual,
    "hand": by_hand,
    "space": _space,
}
