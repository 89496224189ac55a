"""The tasks for the figures that are slow to work out: the error surface, and the test loss."""

from collections.abc import Iterator
from dataclasses import replace

from perceptron.core.run import Run
from perceptron.jobs import Job
from perceptron.lab.state.imports import Event
from perceptron.lab.state.sharing import ask_for_download
from perceptron.lab.state.tasks import Task
from perceptron.lab.state.values import State
from perceptron.views.figures.geometry import Frame
from perceptron.views.figures.losses import losses_on_test_rows
from perceptron.views.figures.surface import Heights, has_surface, measure
from perceptron.views.page.figures import frame_held, open_figure


def _found(state: State, **results: object) -> State:
    return replace(state, training=replace(state.training, **results))  # type: ignore[arg-type]


def _try_test_rows(run: Run) -> Job[Event]:
    losses = yield from losses_on_test_rows(run)
    return lambda state: _found(state, test_losses=losses)


def _measure_surface(state: State, run: Run) -> Job[Event]:
    assert state.training.verdict
    heights = yield from measure(run, state.training.verdict.best_fit, frame_held(state, run))
    return lambda now: _found(now, heights=heights)


def lacks_test_loss(state: State, run: Run) -> bool:
    """Whether the chart has a test loss that is yet to be worked out."""
    return state.training.test_losses is None and bool(run.data.test and run.loss)


def needed(state: State, exported: str) -> Iterator[Task]:
    """The measuring that the figures in view need, and the one that is being exported."""
    run, training = state.run, state.training
    if not run or state.view.practice:
        return
    is_named = "space" in state.view.parts and state.view.names_parts
    is_wanted = is_named or "space" in (open_figure(state, run), exported)
    if is_wanted and training.verdict and training.heights is None and has_surface(run):
        none = Heights(Frame(0, 0, 1, 1), [])
        yield Task(
            "surface",
            run,
            lambda: _measure_surface(state, run),
            lambda now, error: _found(ask_for_download(now, ""), heights=none),
        )
    has_chart = "chart" in state.view.parts or exported == "chart"
    if has_chart and lacks_test_loss(state, run):
        yield Task(
            "test-loss",
            run,
            lambda: _try_test_rows(run),
            lambda now, error: _found(now, test_losses={}),
        )
