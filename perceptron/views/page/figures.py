"""The run's figures, as the lab's state has them. The slow ones wait for measuring.py."""

from dataclasses import replace

from perceptron.core.run import Run
from perceptron.i18n import _
from perceptron.lab.state.coding import report_of
from perceptron.lab.state.editing import can_set_start, held_frame
from perceptron.lab.state.values import State
from perceptron.marking.programs.protocol import has_diverged
from perceptron.views.figures.chart import Chart
from perceptron.views.figures.fit import FitPlot
from perceptron.views.figures.gallery import (
    LOW,
    NARROW,
    TALL,
    Diagram,
    Space,
    diagram_for,
    space_title,
)
from perceptron.views.figures.geometry import CELLS, Frame
from perceptron.views.figures.network import Network
from perceptron.views.figures.plot import Plot
from perceptron.views.figures.plots import plot_for
from perceptron.views.figures.scene import Scene, scene_at
from perceptron.views.figures.spaces import space_for
from perceptron.views.figures.surface import ErrorSurface, has_surface
from perceptron.views.figures.weight_plane import point_of
from perceptron.views.markup import Markup
from perceptron.views.page.by_hand import cross_of
from perceptron.views.page.memo import explainer_of, memoised, moment_of

_CELLS_IN_A_HURRY = 12


def plot_of(state: State, run: Run) -> Plot | FitPlot:
    """The run's plot."""
    frame = Frame(*state.data.drawing.frame) if state.data.drawing else None
    return memoised(run, "plot", frame, lambda: plot_for(run, frame))


def diagram_of(state: State, run: Run) -> Diagram:
    """The run's diagram."""
    about = explainer_of(state, run), plot_of(state, run), state.grid
    parts = state.view.parts
    has_more_below = {"verdict", "step"} <= parts or not parts.isdisjoint({"table", "hand", "log"})
    size = LOW if has_more_below and not state.window.is_tall else TALL
    size = NARROW if state.window.is_narrow else size
    return memoised(run, "diagram", (about, size), lambda: diagram_for(*about, size))


def chart_of(state: State, run: Run, *, is_low: bool = False) -> Chart:
    """The run's chart. It gains the test loss once that is known."""
    tested = state.training.test_losses
    return memoised(run, "chart", (bool(tested), is_low), lambda: Chart(run, tested, is_low=is_low))


def space_title_of(run: Run) -> str:
    """What its second space is called, if it has one."""
    return memoised(run, "space title", None, lambda: space_title(run))


def frame_held(state: State, run: Run) -> Frame | None:
    """The frame in which a start was chosen, unless another start has been typed outside it."""
    if not (run.model.is_one_unit and (held := held_frame(state))):
        return None
    frame = Frame(*held)
    return frame if frame.holds(*point_of(run, run.start)) else None


def space_of(state: State, run: Run) -> Space | None:
    """That space, once it can be drawn."""
    heights, verdict = state.training.heights, state.training.verdict
    if has_surface(run) and heights and heights.losses and verdict:
        return memoised(
            run, "space", heights.frame, lambda: ErrorSurface(run, heights, verdict.best_fit)
        )
    if has_surface(run) or not space_title_of(run):
        return None
    frame = frame_held(state, run)
    return memoised(run, "space", frame, lambda: space_for(run, frame))


def in_plots_place(state: State, run: Run) -> dict[str, str]:
    """The figures that take turns with the plot, and their titles."""
    titles = {"plot": _("Inputs"), "space": space_title_of(run)}
    titles["draw"] = _("Draw") if state.grid else ""
    if state.view.names_parts or state.data.drawing or state.view.practice:
        return {"plot": titles["plot"]}
    has_all = state.view.presenting or not state.view.embedded
    return {name: title for name, title in titles.items() if title and (has_all or name == "plot")}


def open_figure(state: State, run: Run) -> str:
    """The one that has its turn."""
    return state.screen.figure if state.screen.figure in in_plots_place(state, run) else "plot"


def can_drag(state: State, run: Run) -> bool:
    """Whether the boundary can be taken hold of."""
    plot = plot_of(state, run)
    is_line = isinstance(plot, Plot) and plot.has_one_line
    return is_line and can_set_start(state) and not state.data.drawing


def has_grips(state: State, run: Run) -> bool:
    """Whether it is in view, too."""
    plot = plot_of(state, run)
    if not (isinstance(plot, Plot) and can_drag(state, run)):
        return False
    return bool(plot.slope(state.window.held_line or run.weights_shown(state.steps_done)).cut()[1])


def _scene(state: State, run: Run) -> Scene:
    if held := state.window.held_line:
        return Scene(held=held, vector=True)
    verdict = None if state.view.practice else state.training.verdict
    scene = scene_at(run, moment_of(state, run), verdict)
    report, cursor = report_of(state), state.data.cursor or cross_of(state, run)
    path = report.path if report else ()
    is_past_it = state.step == run.last_step or state.step > len(path)  # Its run may be any length.
    theirs = path[-1 if is_past_it else state.step - 1] if path and state.step else None
    if theirs and has_diverged(theirs):
        theirs = None
    return replace(scene, cursor=cursor, theirs=theirs)


def drawn(state: State, run: Run, name: str, *, is_live: bool = False) -> Markup | None:
    """One of the `FIGURES`, if it is ready. A live one has grips, and may be drawn in a hurry."""
    moment = moment_of(state, run)
    if name == "plot":
        cells = _CELLS_IN_A_HURRY if is_live and state.window.is_hurried else CELLS
        scene = replace(_scene(state, run), grips=is_live and can_drag(state, run), cells=cells)
        return plot_of(state, run).svg(moment.steps_done, scene)
    if name == "neuron":
        diagram = diagram_of(state, run)
        if is_live and isinstance(diagram, Network):
            is_hurried = state.window.is_hurried and not state.player.is_playing
            return diagram.svg(moment, is_hurried=is_hurried)
        return diagram.svg(moment)
    if name == "chart":
        return chart_of(state, run).svg(moment.steps_done)
    space = space_of(state, run)
    return space.svg(moment) if space else None
