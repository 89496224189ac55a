"""Objects that draw a run, such as its plot, are made once and reused for each of its steps."""

from collections.abc import Callable
from typing import TypeVar, cast

from perceptron.core.run import Run
from perceptron.explaining import Explainer, explain
from perceptron.explaining.moments import Moment, moment_at
from perceptron.i18n import language
from perceptron.lab.state.values import State
from perceptron.views.page.step_window import StepWindow, unit_in_table

T = TypeVar("T")


def memoised(run: Run, name: str, about: object, make: Callable[[], T]) -> T:
    """The result of `make`, which is called again only if `about` or the language changes."""
    key = about, language()
    if name not in run.cache or run.cache[name][0] != key:
        run.cache[name] = key, make()
    return cast(T, run.cache[name][1])


def run_on_show(state: State) -> Run | None:
    """The run that the figures are of."""
    return None if state.training.is_hidden else state.run


def explainer_of(state: State, run: Run) -> Explainer:
    """The run's explainer, for the decimals that are chosen."""
    return explain(run, state.view.decimals)


def window_of(state: State, run: Run) -> StepWindow:
    """The run's step table."""
    explainer = explainer_of(state, run)
    about = explainer, state.view.table, unit_in_table(explainer, moment_of(state, run).focus)
    return memoised(run, "window", about, lambda: StepWindow(*about))


def moment_numbers(state: State) -> tuple[int, int | None, tuple[int, ...]]:
    """The step, the phase and the unit on show."""
    return state.step, state.phase, state.screen.focus


def moment_of(state: State, run: Run) -> Moment:
    """What those stand for."""
    numbers = moment_numbers(state)
    return memoised(run, "moment", numbers, lambda: moment_at(run, *numbers))
