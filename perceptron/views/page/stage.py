"""The plot, the tools above it, and the controls and the loss below it."""

from collections.abc import Iterator

from perceptron.core.run import Run
from perceptron.explaining import explain
from perceptron.explaining.moments import position_text
from perceptron.i18n import _
from perceptron.lab.link import SPEEDS, STEP_SIZES
from perceptron.lab.state.coding import report_of
from perceptron.lab.state.editing import can_set_start
from perceptron.lab.state.navigation import speed_of
from perceptron.lab.state.points import can_draw, has_points
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View
from perceptron.views.figures.canvas import class_pen
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.drawing_pad import drawing_pad
from perceptron.views.page.figures import (
    can_drag,
    chart_of,
    drawn,
    has_grips,
    in_plots_place,
    open_figure,
)
from perceptron.views.page.memo import run_on_show
from perceptron.views.page.widgets import (
    Part,
    box,
    button,
    row,
    select,
    tab_strip,
    toggle,
    undo_buttons,
)

_SHAPES = "■●▲◆▼"


def layout(view: View) -> Markup | None:
    """The boxes, if the view has any of them."""
    boxes = [box("tools"), box("canvas")] if "plot" in view.parts else []
    boxes += (
        [h.div(box("scrubber"), box("player"), id="controls")] if "controls" in view.parts else []
    )
    loss = box("loss") if _has_room_for_loss(view) else None
    return h.div(h.div(boxes, class_="figure"), loss, class_="stage") if boxes else None


def _has_room_for_loss(view: View) -> bool:
    """A chart that a link has named stands beside the plot, unless a diagram needs that room."""
    has_diagram = "neuron" in view.parts and "space" not in view.parts
    return {"plot", "chart"} <= view.parts and (view.takes_turns or has_diagram)


def has_loss_under_plot(state: State) -> bool:
    """Whether the chart is of a loss, and has its place under the plot."""
    run = state.run
    return bool(run and run.rule.method.has_loss) and _has_room_for_loss(state.view)


def figure_about(state: State) -> object:
    """All that the plot depends on, or a figure in its place."""
    training, window = state.training, state.window
    return (
        (run_on_show(state), training.verdict, training.heights is None, bool(state.problems)),
        (state.step, state.phase, window.is_hurried, state.screen.figure),
        (state.data.drawing, state.data.cursor, state.current and state.probe, report_of(state)),
        (window.held_line, window.held_frame, window.pixel),
    )


def parts(state: State) -> Iterator[Part]:
    """What goes in those boxes."""
    run, view = run_on_show(state), state.view
    if "plot" in view.parts:
        shown = (
            run,
            state.data.drawing,
            state.screen.figure,
            can_draw(state),
            can_set_start(state),
            run and has_grips(state, run),
        )
        yield Part("tools", shown, lambda: _tools(state, run) if run else None)
        yield Part("canvas", figure_about(state), lambda: _canvas(state, run) if run else None)
    if "controls" in view.parts:
        yield Part("scrubber", (run, state.step, state.phase), lambda: _scrubber(state, run))
        about = state.player.is_playing, state.player.move_by, speed_of(state)
        yield Part("player", about, lambda: _player(*about))
    if _has_room_for_loss(view):
        has_loss = run and has_loss_under_plot(state)
        loss = has_loss and (run, state.steps_done, state.training.test_losses is None)
        yield Part("loss", loss, lambda: _loss(state, run) if run and has_loss else None)


def _loss(state: State, run: Run) -> Markup:
    return chart_of(state, run, is_low=True).svg(state.steps_done)


def _tools(state: State, run: Run) -> Child:
    drawing, name = state.data.drawing, open_figure(state, run)
    # It stays while a setting is mistyped, or the fields below the plot would move.
    switch = (
        has_points(state)
        and name == "plot"
        and toggle(
            _("Edit points"),
            "edit",
            None,
            drawing is not None,
            disabled=not (drawing or can_draw(state)),
        )
    )
    if drawing is None:
        tabs = tab_strip("figure", in_plots_place(state, run), name)
        words = _("Drag the line, or a grip.") if has_grips(state, run) else ""
        can_grip = name == "plot" and can_drag(state, run)
        hint = h.span(words, class_="quiet") if can_grip and not tabs else None
        return row(tabs, hint, switch) if tabs or hint or switch else None
    tools = {
        str(i): join(h.span(_SHAPES[i % 5], " ", class_=class_pen(i)), explain(run).class_name(i))
        for i in reversed(range(min(len(run.data.classes), 6)))
    }
    tools["erase"] = join(_("Erase"))
    keys = _(
        "Keys: arrows move the cross, N finds the next point, Enter taps, "
        "Shift with an arrow moves a point, Delete removes it."
    )
    tap = _("Tap to add a point, tap a point to change its class, or drag it.")
    return join(
        row(
            [toggle(text, "tool", name, name == drawing.tool) for name, text in tools.items()],
            button(_("Clear"), "clear-points"),
            undo_buttons("plot"),
            switch,
        ),
        h.p(
            h.span(tap, class_="taps"),
            " ",
            h.span(keys, class_="keys"),
            id="edit-help",
            class_="quiet",
        ),
    )


def space_figure(state: State, run: Run) -> Markup:
    """The second space. Where it is one of weights, a click on it chooses a start."""
    picture = drawn(state, run, "space")
    if picture is None:
        was_cancelled = state.training.heights is not None
        again = [_("That was cancelled."), button(_("Try again"), "measure-again")]
        return h.p(
            again if was_cancelled else _("Drawing the error surface") + "…", class_="quiet waiting"
        )
    if not (run.model.is_one_unit and can_set_start(state)):
        return picture
    hint = h.p(_("Click to start from there."), class_="quiet hint")
    return join(h.div(picture, id="weight-space"), hint)


def _canvas(state: State, run: Run) -> Markup:
    """While points are edited, the plot is a control that takes the arrow keys."""
    as_control = {"tabindex": 0, "role": "application", "aria_describedby": "edit-help"}
    marks = {**as_control, "aria_label": _("Edit points")} if state.data.drawing else {}
    badge = h.p(_("Last good run"), class_="badge") if state.problems else None
    name = open_figure(state, run)
    if name == "plot":
        picture = drawn(state, run, name, is_live=True)
    else:
        picture = space_figure(state, run) if name == "space" else drawing_pad(state, run)
    return join(h.div(picture, id="plot", **marks), badge)


def _scrubber(state: State, run: Run | None) -> Markup:
    last = run.last_step if run else 0
    position = position_text(run, state.step, state.phase) if run else ""
    scrub = h.input(
        type="range",
        id="scrub",
        data_input="go",
        min=0,
        max=last,
        value=state.step,
        aria_label=_("Step"),
        aria_valuetext=position,
    )
    return row(scrub, h.span(position, id="position", class_="quiet"))


def _player(is_playing: bool, move_by: str, speed: str) -> Markup:
    sizes = {key: _(text) for key, text in STEP_SIZES.items()}
    speeds = {key: _(text) for key, text in SPEEDS.items()}
    return row(
        button("⇤", "jump", "start", aria_label=_("To the start"), title=_("To the start")),
        button(_("Back"), "move", -1),
        button(_("Pause") if is_playing else _("Play"), "play", class_="primary"),
        button(_("Next"), "move", 1),
        button("⇥", "jump", "end", aria_label=_("To the end"), title=_("To the end")),
        select("move-by", sizes, move_by, aria_label=_("Step size")),
        select("speed", speeds, speed, aria_label=_("Speed")),
    )
