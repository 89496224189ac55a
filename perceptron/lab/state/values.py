"""Everything that the lab knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from perceptron.core.dataset import Dataset
from perceptron.core.rule import Rule
from perceptron.core.run import Run
from perceptron.data.interpreting import Reading
from perceptron.errors import Problem
from perceptron.lab.drafts import Draft
from perceptron.lab.remedies import Attempt
from perceptron.lab.setups import Setup
from perceptron.lab.starts import Trials
from perceptron.lab.viewing import View
from perceptron.practice.answers import Answers
from perceptron.practice.code.calls import Call
from perceptron.practice.code.diagnosis import Report
from perceptron.practice.code.logs import LogReport
from perceptron.practice.exercise import Exercise
from perceptron.practice.pasted_table import Grid
from perceptron.practice.pasting import Match
from perceptron.proof.verdict import Verdict

NOTHING = Draft({})
MOST_UNDONE = 100
_USUAL = {"move-by": "row", "speed": "0.8", "measure": "rounds", "format": "csv"}


@dataclass(frozen=True, eq=False)
class Import:
    """A file or pasted text on its way in. It holds only data, so settings can change meanwhile."""

    content: bytes | str | None = field(default=None, repr=False)  # None until it has been fetched.
    is_test: bool = False  # Whether its rows are to be held out.
    options: Mapping[str, str] = field(default_factory=dict)  # For reading the file.
    answers: Mapping[str, str] = field(default_factory=dict)  # The user's choices of columns.
    found: Draft | None = None  # Its table, with the columns as guessed or chosen.
    questions: tuple[Problem, ...] = ()
    problems: tuple[Problem, ...] = ()  # Why it waits. While it is being read there are none.
    is_edited: bool = False
    earlier: "Import | None" = field(default=None, repr=False)  # For Undo.


@dataclass(frozen=True, eq=False)
class Experiment:
    """Many starts of one set-up, and perhaps of a second to compare it with."""

    drafts: tuple[Draft, ...]
    compared: tuple[str, ...]  # The setting in which the second differs, if there is one.
    results: tuple[Trials, ...] = ()  # Empty until they are done.


@dataclass(frozen=True, eq=False)
class Sheet:
    """An exercise, and how far the student is with it."""

    exercise: Exercise
    answers: Answers = field(default_factory=Answers)  # As they are being typed.
    marked: Answers = field(default_factory=Answers)  # As they were when a cell was last left.
    past: tuple[Answers, ...] = ()
    future: tuple[Answers, ...] = ()
    hinted: frozenset[int] = frozenset()
    pasted: tuple[Grid, Match] | None = None  # The last pasted table, while its marks are current.


@dataclass(frozen=True, eq=False)
class CodeRequest:
    """The student's code on its way to be run."""

    calls: list[Call] = field(repr=False)
    text: str = field(repr=False)


class Drawing(NamedTuple):
    """Points are being edited. The plot's frame holds still meanwhile."""

    tool: str  # A class's place, or "erase".
    frame: tuple[float, float, float, float]


class Output(NamedTuple):
    """A run written in some format, and the `Export` that it was written from."""

    export: object
    text: str


@dataclass(frozen=True, eq=False, kw_only=True)
class State:
    """`draft` is what is in the form and in the address. `run` is the last that was trained."""

    view: View = field(default_factory=lambda: View({}))
    linked: Draft = NOTHING  # As the link had it. Locks hold its values.
    linked_rule: Rule | None = None  # With the defaults that followed its data, once it has run.
    draft: Draft = NOTHING
    problems: tuple[Problem, ...] = ()  # Why the draft is not trained.
    read: tuple[Draft, Reading] | None = None  # The last reading, as it may serve again.
    setup: Setup | None = None  # Of the run.
    run: Run | None = None
    earlier_run_hidden: bool = False  # A link that is opening must not flash the run before it.
    verdict: Verdict | None = None
    attempts: list[Attempt] | None = None  # At remedies.
    step: int = 0
    next_step: int | None = None  # Where the next run will open; None for its end.
    is_playing: bool = False

    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()
    gesture: str = ""  # Changes from one control in a row are one step of history.
    entries: int = 0  # How many of those steps there have been.

    own: Draft | None = None  # The user's own data, kept while they look at other data.
    suited_rounds: str = ""  # A round limit that was set only to suit large data.
    waiting: Import | None = None
    imported: Import | None = None  # The last that came in, in case it must be read differently.
    drawing: Drawing | None = None
    cursor: tuple[float, float] | None = None

    choices: Mapping[str, str] = field(default_factory=dict)  # Tabs, and boxes that are no setting.
    errors: Mapping[str, str] = field(default_factory=dict)  # About those, by their names.
    requested: frozenset[str] = frozenset()  # Of "another", "log" and "download".
    experiment: Experiment | None = None
    preview: Output | None = None
    download: Output | None = None
    sheet: Sheet | None = None
    request: CodeRequest | None = None
    report: Report | None = None
    log_report: LogReport | None = None

    @property
    def current(self) -> Run | None:
        """The run, if it is that of the draft. Only this is exported, shared or checked."""
        is_current = self.setup is not None and self.setup.draft == self.draft and not self.problems
        return self.run if is_current else None

    @property
    def reading(self) -> Reading | None:
        """The last reading, if it holds for the draft."""
        return self.read[1] if self.read and self.read[0].reads_as(self.draft) else None

    @property
    def data(self) -> Dataset | None:
        """The draft's data, which some defaults follow, if it has been read."""
        if self.setup and self.setup.draft == self.draft:
            return self.setup.data
        return self.reading.data if self.reading else None

    def chosen(self, name: str) -> str:
        """What is in a box that is no setting."""
        return self.choices.get(name, _USUAL.get(name, ""))
