"""Which moments of a run a figure file has a page for."""

import math

from perceptron.core.run import Run
from perceptron.explaining.moments import phases_of
from perceptron.i18n import _
from perceptron.lab.viewing import View

MOST_PAGES = 60

Page = tuple[int, int | None]  # A step, and perhaps one of its phases.


def kept_steps(run: Run, by: str = "row") -> tuple[list[int], str]:
    """The steps that get a page, and a sentence that says so if that is not all of them."""
    if run.last_step <= MOST_PAGES and by == "row":
        return list(range(run.last_step + 1)), ""
    if sum(run.updates) < MOST_PAGES and by != "round":
        updates = [n for index in range(run.rounds) for n in run.update_steps(index)]
        return sorted({0, *updates, run.last_step}), _("Only the updates are shown.")
    every = max(run.rounds - 1, 0) // MOST_PAGES + 1
    if run.rounds < 4 and by != "round":  # The ends of its rounds would be too few.
        every = math.ceil(run.last_step / MOST_PAGES)
        steps = sorted({*range(0, run.last_step, every), run.last_step})
        return steps, _("This run is long, so only one step in {n} is shown.", n=f"{every:,}")
    ends = sorted({*range(0, run.last_step, every * max(len(run.data), 1)), run.last_step})
    if every == 1:
        return ends, _("Only the end of each round is shown.")
    return ends, _("This run is long, so only one round in {n} is shown.", n=f"{every:,}")


def opening_page(run: Run, view: View, has_controls: bool) -> Page:
    """The one that is asked for; or else the start, and with no controls, the end."""
    if view.step is None:
        step = 0 if has_controls else run.last_step
    else:
        step = min(view.step, run.last_step)
    if step == 0 or (has_controls and view.move_by != "phase"):
        return step, None
    phase = (view.phase or 1) if has_controls else view.phase
    return step, phase and min(phase, len(phases_of(run.model)))


def pages_of(run: Run, view: View, opening: Page) -> tuple[list[Page], str]:
    """By phase, they are those of a few steps from the opening one."""
    if view.move_by != "phase":
        steps, shortened = kept_steps(run, view.move_by)
        return [(step, None) for step in sorted({*steps, opening[0]})], shortened
    phases, first = range(1, len(phases_of(run.model)) + 1), max(opening[0], 1)
    steps = list(range(first, run.last_step + 1)[: MOST_PAGES // len(phases)])
    pages: list[Page] = [(step, phase) for step in steps for phase in phases]
    shortened = ""
    if len(steps) < run.last_step:
        shortened = _("Only steps {first} to {last} are shown.", first=first, last=steps[-1])
    return [(0, None), *pages] if first == 1 else pages, shortened
