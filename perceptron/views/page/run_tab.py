"""The “Run” tab: the verdict, the diagram, this step's arithmetic, and one more view of the run."""

from collections.abc import Callable, Iterator

from perceptron.core.run import Run
from perceptron.explaining.moments import Moment
from perceptron.i18n import N_, _
from perceptron.lab.state.experiments import can_take
from perceptron.lab.state.values import State
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page import table_pane
from perceptron.views.page.by_hand import by_hand
from perceptron.views.page.drawing_pad import drawing_pad
from perceptron.views.page.figures import chart_of, drawn, space_title_of
from perceptron.views.page.html_tables import cells_html, html_table
from perceptron.views.page.memo import (
    explainer_of,
    moment_numbers,
    moment_of,
    run_on_show,
)
from perceptron.views.page.stage import figure_about, has_loss_under_plot, space_figure
from perceptron.views.page.widgets import Part, box, button, row, scrolling, tab_strip
from perceptron.views.text.dual import dual_table
from perceptron.views.text.findings import ending
from perceptron.views.text.log import folded_log
from perceptron.views.text.offers import Offer, offers, what_was_tried
from perceptron.views.text.verdict import verdict_html
from perceptron.views.text.working import working

_PANES = {
    "table": N_("Steps"),
    "chart": N_("Chart"),
    "log": N_("Log"),
    "dual": N_("Per row"),
    "hand": N_("By hand"),
}
PARTS = frozenset({"verdict", "step", "neuron", "space", "draw", *_PANES})
_MOST_DUAL_ROWS = 30


def _panes(state: State) -> list[str]:
    """Those that the view has, and that have something to show for the run."""
    run, names = state.run, [name for name in _PANES if name in state.view.parts]
    if run is None:
        return names
    is_named = state.view.names_parts
    lacks = {
        "chart": has_loss_under_plot(state) or not (is_named or run.rounds > 1),
        "dual": not (is_named or run.rule.method.corrects_mistakes),
    }
    if state.view.presenting and not is_named:  # The hall gets a chart only for its loss.
        return []
    return [name for name in names if not lacks.get(name)]


def _open_panes(state: State) -> list[str]:
    """A link that names its parts shows them all at once. Otherwise they take turns."""
    names = _panes(state)
    if state.view.takes_turns:
        return [state.screen.pane] if state.screen.pane in names else names[:1]
    below = [name for name in names if name not in _second_figures(state)]
    return sorted(below, key=lambda name: name != "hand")


def _second_figures(state: State) -> list[str]:
    """Those that a link has named, to stand beside the plot."""
    run, view = state.run, state.view
    has = {"space": run and space_title_of(run), "draw": state.grid}
    names = [name for name in has if has[name] and name in view.parts and view.names_parts]
    return [*names, "chart"] if names and "chart" in _panes(state) else names


def _has_large_diagram(state: State) -> bool:
    """Whether the diagram has more than a single unit's wires."""
    run = state.run
    return "neuron" in state.view.parts and bool(run and (state.grid or not run.model.is_one_unit))


def _shows_all_working(state: State) -> bool:
    """Whether the whole of the arithmetic has taken that diagram's place."""
    is_chosen = state.screen.shows_all_working and "step" in state.view.parts
    return is_chosen and _has_large_diagram(state)


def parts(state: State, site: str) -> Iterator[Part]:
    """The tab's boxes, and what goes in them."""
    run, view, window = run_on_show(state), state.view, state.window
    panes, second, moment = _open_panes(state), _second_figures(state), moment_numbers(state)
    shape = _panes(state), panes, second, _has_large_diagram(state), _shows_all_working(state)
    yield Part("run-tab", (shape, state.player.move_by == "phase"), lambda: _layout(state))
    training, is_hurried = state.training, window.is_hurried and not state.player.is_playing
    abouts: dict[str, object] = {
        "verdict": (training.verdict, training.attempts, state.current, bool(state.problems)),
        "neuron": (moment, window.is_narrow, window.is_tall, is_hurried, state.data.drawing),
        "working": (moment, _shows_all_working(state)),
        "chart": (state.steps_done, training.test_losses is None),
        "log": state.steps_done,
        "dual": None,
        "hand": (state.steps_done, state.probe),
        "space": figure_about(state),
        "draw": figure_about(state),
    }
    names: list[str] = [name for name in ("verdict", "neuron") if name in view.parts]
    names = [name for name in names if name != "neuron" or not _shows_all_working(state)]
    names += ["working"] if "step" in view.parts else []
    names += [name for name in panes if name != "table"]
    if run and "table" in panes:
        yield from table_pane.parts(state, run)
    elif "table" in panes:
        yield from (Part(name, None, lambda: None) for name in ("lines", "table-options"))
    for name in names + second:

        def draw(name: str = name) -> Child:
            return _DRAW[name](state, run) if run else None

        yield Part(name, (run, abouts[name]), draw)


def _layout(state: State) -> Markup:
    view, panes, is_large = state.view, _open_panes(state), _has_large_diagram(state)
    titles = {name: _(_PANES[name]) for name in _panes(state)}
    shows_all = _shows_all_working(state)
    keys = _(
        "Diagram. The up and down arrows choose a unit, left and right one of its wires, "
        "and Escape none."
    )
    verdict = box("verdict", tabindex=0, role="group", aria_label=_("Verdict"))
    diagram = box("neuron", tabindex=0, role="application", aria_label=keys)
    arithmetic = box("working", tabindex=0, role="group", aria_label=_("Arithmetic of the step"))
    step = [
        diagram if "neuron" in view.parts and not shows_all else None,
        arithmetic if "step" in view.parts else None,
    ]
    boxes = [table_pane.layout() if name == "table" else box(name) for name in panes]
    kind = "all" if shows_all else "large" if is_large else "small"
    kind += " by-phase" if state.player.move_by == "phase" else ""
    return join(
        verdict if "verdict" in view.parts else None,
        h.div(step, class_=f"step {kind}", id="step") if any(step) else None,
        tab_strip("pane", titles, panes[0]) if view.takes_turns and panes else None,
        h.div(boxes, class_="panes-open", id="panes") if panes else None,
        h.div(map(box, second), id="second") if (second := _second_figures(state)) else None,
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
    replay: list[Markup] = []  # The way back to the start stands beside the headline.
    buttons: list[Markup] = []
    for index, offer in enumerate(offers_on_show(state)):
        is_replay = run.is_trained and offer.changes == {"step": "0"}
        group = replay if is_replay else buttons
        group.append(button(offer.title, "offer", index))
    tried = what_was_tried(explainer_of(state, run), state.training.attempts or [])
    is_unfolded = state.view.names_parts and not (state.view.embedded or state.view.presenting)
    return join(
        replay,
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


def _working(state: State, run: Run) -> Markup:
    """Beside a large diagram it is brief, until a part is chosen or all of it is asked for."""
    explainer, moment = explainer_of(state, run), moment_of(state, run)
    if not _has_large_diagram(state):
        whole = button(_("All the arithmetic"), "look-at-all") if moment.focus else None
        return join(whole, working(explainer, moment))
    shows_all = _shows_all_working(state)
    title = _("Diagram") if shows_all else _("All the arithmetic")
    switch = button(title, "all-working")
    if shows_all:
        return join(switch, working(explainer, Moment(moment.number, moment.step)))
    is_brief = not run.model.is_one_unit
    hint = _("Choose a unit or a wire to see its arithmetic.")
    if state.grid:
        hint = _("Choose a unit to see its update and its arithmetic.")
    needs_hint = is_brief and moment.step and not (moment.focus or moment.phase)
    return join(
        switch if is_brief else None,
        working(explainer, moment, in_brief=is_brief),
        h.p(hint, class_="sentence quiet") if needs_hint else None,
    )


def _chart(state: State, run: Run) -> Markup:
    is_low = bool(run.loss) and "chart" in _second_figures(state)  # It is under another figure.
    return chart_of(state, run, is_low=is_low).svg(state.steps_done)


def _log(state: State, run: Run) -> Markup:
    ended = run.rounds_ended(state.steps_done)
    return scrolling(_("Log"), h.pre(folded_log(run, ended, 3, 9, state.view.decimals).strip()))


def _dual(state: State, run: Run) -> Markup:
    explainer = explainer_of(state, run)
    names, lines, caption = dual_table(explainer, explainer.number, _MOST_DUAL_ROWS)
    return scrolling(
        _("Updates per row"), html_table(names, (h.tr(cells_html(each)) for each in lines), caption)
    )


_DRAW: dict[str, Callable[[State, Run], Child]] = {
    "verdict": _verdict,
    "neuron": lambda state, run: drawn(state, run, "neuron", is_live=True),
    "working": _working,
    "chart": _chart,
    "log": _log,
    "dual": _dual,
    "hand": by_hand,
    "space": space_figure,
    "draw": drawing_pad,
}
