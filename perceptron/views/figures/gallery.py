"""All of a run's figures by name, as the page, a figure file and an SVG file show them."""

from collections.abc import Collection
from functools import cached_property

from perceptron.core.run import Run
from perceptron.explaining import Explainer, explain
from perceptron.explaining.moments import Moment
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.proof.verdict import Verdict
from perceptron.views.figures.chart import Chart
from perceptron.views.figures.dots import frame_around
from perceptron.views.figures.fit import FitPlot
from perceptron.views.figures.losses import losses_on_test_rows
from perceptron.views.figures.network import Network
from perceptron.views.figures.neuron import Neuron
from perceptron.views.figures.pictures import Grid, Pictures
from perceptron.views.figures.plot import Plot
from perceptron.views.figures.plots import plot_for
from perceptron.views.figures.regions import Plane
from perceptron.views.figures.scene import scene_at
from perceptron.views.figures.spaces import HiddenSpace, WeightSpace, space_for
from perceptron.views.figures.surface import ErrorSurface, has_surface, measure
from perceptron.views.markup import Markup

FIGURES = ("plot", "neuron", "space", "chart")  # As a link names them.
TALL, LOW, NARROW = (560, 280), (600, 198), (380, 230)  # The sizes that a diagram may aim at.

Diagram = Neuron | Network | Pictures
Space = ErrorSurface | WeightSpace | HiddenSpace


def diagram_for(
    explainer: Explainer, plot: Plot | FitPlot, grid: Grid | None, size: tuple[int, int] = TALL
) -> Diagram:
    """The diagram that suits a run's shape and its inputs."""
    if grid:
        return Pictures(explainer, grid, size[0])
    if explainer.model.is_one_unit:
        return Neuron(explainer)
    plane = None
    if explainer.data.given_inputs == 2:
        frame = plot.frame if isinstance(plot, Plot) else frame_around(plot.dots)
        plane = Plane(explainer.run, frame)
    return Network(explainer, plane, size)


def space_title(run: Run) -> str:
    """What the run's second space is called; or nothing, if it has none."""
    if has_surface(run):
        return _("Error surface")
    space = space_for(run)
    return space.title if space else ""


def figures_of(run: Run, wanted: Collection[str] = FIGURES) -> list[str]:
    """Those of some figures that a run has."""
    return [name for name in FIGURES if name in wanted and (name != "space" or space_title(run))]


class Gallery:
    """Makes each figure when it is first asked for. The page does the slow ones as tasks."""

    def __init__(self, run: Run, verdict: Verdict, decimals: int | None, grid: Grid | None) -> None:
        self.run, self._verdict, self._grid = run, verdict, grid
        self._explainer = explain(run, decimals)
        self.has_low_chart = False  # For one that goes under another figure.

    @cached_property
    def _plot(self) -> Plot | FitPlot:
        return plot_for(self.run)

    @cached_property
    def _diagram(self) -> Diagram:
        return diagram_for(self._explainer, self._plot, self._grid)

    @cached_property
    def _chart(self) -> Chart:
        is_low = self.has_low_chart and bool(self.run.loss)
        return Chart(self.run, finish(losses_on_test_rows(self.run)), is_low=is_low)

    @cached_property
    def _space(self) -> Space | None:
        run, best_fit = self.run, self._verdict.best_fit
        if has_surface(run):
            return ErrorSurface(run, finish(measure(run, best_fit, None)), best_fit)
        return space_for(run)

    def svg(self, name: str, moment: Moment) -> Markup:
        """One of `figures_of` the run."""
        if name == "plot":
            return self._plot.svg(moment.steps_done, scene_at(self.run, moment, self._verdict))
        if name == "neuron":
            return self._diagram.svg(moment)
        if name == "chart":
            return self._chart.svg(moment.steps_done)
        assert self._space
        return self._space.svg(moment)
