"""What a plot draws besides the rows and what the weights make of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from perceptron.core.run import Run
from perceptron.core.step import Step
from perceptron.explaining.moments import Moment
from perceptron.i18n import _
from perceptron.learners.perceptron import Number
from perceptron.proof.verdict import Verdict
from perceptron.views.figures.geometry import CELLS, Point


@dataclass(frozen=True, kw_only=True)
class Scene:
    step: Step | None = None  # Marks its row, and the boundary before it.
    verdict: Verdict | None = None  # Adds its evidence.
    earlier: bool = False  # Adds the boundaries of earlier rounds, faintly.
    vector: bool = False
    cursor: Point | None = None
    heading_for: Sequence[Number] | None = None  # The least-squares line.
    theirs: Sequence[Number] | None = None  # The weights that a student's code has reached.
    grips: bool = False  # Adds the handles by which the boundary is moved.
    held: Sequence[Number] | None = None  # The weights of a boundary that is being moved.
    shaded: bool = True  # Whether a smooth output is shown by depth of colour.
    cells: int = CELLS  # Of the grid on which curves are found. Fewer are quicker.

    @property
    def best_fit(self) -> Sequence[Number] | None:
        """The least-squares line, if there is one to draw."""
        return self.heading_for or (self.verdict.best_fit if self.verdict else None)


def scene_at(run: Run, moment: Moment, verdict: Verdict | None) -> Scene:
    """The usual scene for a moment. The verdict's evidence joins the plot at the last one."""
    evidence = verdict if moment.steps_done == run.last_step else None
    step = moment.step
    if step and moment.to_come:  # The boundary has yet to move.
        step = step._replace(after=step.before)
    return Scene(
        step=None if evidence and evidence.conflict else step,
        verdict=evidence,
        vector=True,
        heading_for=verdict.best_fit if verdict else None,
    )


def kept_notes(run: Run, number: int) -> list[str]:
    """A note, if the plot is not of the step's own weights."""
    if not run.shows_kept(number):
        return []
    is_pocket = run.rule.keep == "pocket"
    return [_("These are the best weights.") if is_pocket else _("These are the average weights.")]
