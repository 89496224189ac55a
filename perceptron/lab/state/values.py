"""Everything that the lab knows, as one value."""

from dataclasses import dataclass, field

from perceptron.core.dataset import Dataset
from perceptron.core.run import Run
from perceptron.data.interpreting import Reading
from perceptron.errors import Problem
from perceptron.explaining.moments import phases_of
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import Form
from perceptron.lab.state import parts
from perceptron.lab.viewing import View, grid_for


@dataclass(frozen=True, eq=False, kw_only=True)
class State:
    """The form's draft is what the address holds. The run is the last that was trained."""

    form: Form = field(default_factory=Form)
    place: parts.Place = field(default_factory=parts.Place)
    data: parts.Data = field(default_factory=parts.Data)
    training: parts.Training = field(default_factory=parts.Training)
    player: parts.Player = field(default_factory=parts.Player)
    screen: parts.Screen = field(default_factory=parts.Screen)
    window: parts.Window = field(default_factory=parts.Window)
    sharing: parts.Sharing = field(default_factory=parts.Sharing)
    exporting: parts.Exporting = field(default_factory=parts.Exporting)
    practice: parts.Practice = field(default_factory=parts.Practice)
    code: parts.Code = field(default_factory=parts.Code)
    experiment: parts.Experiment = field(default_factory=parts.Experiment)
    assigning: parts.Assigning = field(default_factory=parts.Assigning)
    marking: parts.Marking = field(default_factory=parts.Marking)
    history: parts.History = field(default_factory=parts.History)
    refusal: parts.Refusal | None = None

    @property
    def draft(self) -> Draft:
        """What is in the form."""
        return self.form.draft

    @property
    def view(self) -> View:
        """How the link asks to be shown."""
        return self.place.view

    @property
    def run(self) -> Run | None:
        """The last run that was trained. It may be of an earlier draft."""
        return self.training.run

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why the draft is not trained."""
        return self.training.problems

    @property
    def current(self) -> Run | None:
        """The run, if it is that of the draft. Only this is exported, shared or checked."""
        setup = self.training.setup
        return self.run if setup and setup.draft == self.draft and not self.problems else None

    @property
    def step(self) -> int:
        """The step on show. In an exercise, that is as far as the student is right."""
        if self.view.practice:
            sheet = self.practice.sheet
            return sheet.step if sheet and sheet.exercise.run is self.run else 0
        last = self.run.last_step if self.run else 0
        return last if self.player.step is None else min(self.player.step, last)

    @property
    def phase(self) -> int | None:
        """The phase of that step, if only so much of it is on show."""
        if not (self.run and self.step and self.player.phase) or self.view.practice:
            return None
        return min(self.player.phase, len(phases_of(self.run.model)))

    @property
    def steps_done(self) -> int:
        """The last step whose update is complete. The plot is of its weights."""
        is_midway = self.run and self.phase and self.phase < len(phases_of(self.run.model))
        return self.step - 1 if is_midway else self.step

    @property
    def grid(self) -> tuple[int, int] | None:
        """The width and height of the run's rows, if they are pictures."""
        setup = self.training.setup
        return grid_for(self.view, setup.draft, setup.data) if setup else None

    @property
    def has_linked_data(self) -> bool:
        """Whether the data is still the one that the link came with."""
        linked = self.place.linked
        return (self.draft.name, self.draft.table) == (linked.name, linked.table)

    @property
    def reading(self) -> Reading | None:
        """The last reading, if it holds for the draft."""
        read = self.data.read
        return read[1] if read and read[0].reads_as(self.draft) else None

    @property
    def dataset(self) -> Dataset | None:
        """The draft's data, which some defaults follow, if it has been read."""
        setup = self.training.setup
        if setup and setup.draft == self.draft:
            return setup.data
        return self.reading.data if self.reading else None

    @property
    def probe(self) -> str:
        """The row that is typed under “By hand” for this data."""
        return self.screen.probes.get(self.form.source, "")

    def error(self, control: parts.Control) -> str:
        """What is to be said beside a control that is no setting."""
        return self.refusal.message if self.refusal and self.refusal.control == control else ""
