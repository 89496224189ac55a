"""The parts of the lab's state. values.py puts them together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from perceptron.core.run import Run
from perceptron.core.step import Weights
from perceptron.data.interpreting import Reading
from perceptron.data.table import Table
from perceptron.errors import Problem
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import Form, Texts
from perceptron.lab.remedies import Attempt
from perceptron.lab.setups import Setup
from perceptron.lab.viewing import View
from perceptron.proof.verdict import Verdict

if TYPE_CHECKING:  # The marker is loaded when it is first needed, and not at the start.
    from perceptron.lab.assignments.choosing import VariantSet
    from perceptron.lab.assignments.handed_in import File
    from perceptron.lab.assignments.marks import Mark
    from perceptron.lab.assignments.records import Record
    from perceptron.lab.starts import Trials
    from perceptron.marking.answers import Answers
    from perceptron.marking.exercise import Exercise
    from perceptron.marking.homework import Homework
    from perceptron.marking.programs.judgement import Failure, Judgement
    from perceptron.marking.programs.submission import Submission
    from perceptron.marking.sheet import Marks
    from perceptron.marking.tables.checking import Checked
    from perceptron.marking.tables.fitting import Block
    from perceptron.views.figures.surface import Heights

# The buttons and boxes that are no setting, and can have an error beside them.
Control = Literal[
    "rows", "sheet", "steps", "finished", "another", "code", "log", "starts", "download"
]


@dataclass(frozen=True)
class Place:
    """The link that was opened, and how it is shown."""

    view: View = field(default_factory=lambda: View({}))
    linked: Draft = field(default_factory=lambda: Draft({}))  # Locks hold its values.
    held: Texts = field(default_factory=dict)  # Its conventions once it has run, defaults and all.
    name: str = ""  # A lesson's or an exercise's link. The plain lab has none.
    opened_at: int = 0  # The number of the history's entry with which it was opened.


class Edits(NamedTuple):
    """A table as it came from its file, and as the user left it."""

    as_read: Table
    edited: Table

    @property
    def are_any(self) -> bool:
        """Whether the two differ."""
        return self.edited.rows != self.as_read.rows


@dataclass(frozen=True, eq=False)
class Import:
    """A file or pasted text on its way in. It holds only data, so settings can change meanwhile."""

    content: bytes | str | None = field(default=None, repr=False)  # None until it has been fetched.
    is_test: bool = False  # Whether its rows are to be held out.
    options: Texts = field(default_factory=dict)  # For reading the file.
    answers: Texts = field(default_factory=dict)  # The user's choices of columns.
    edits: Edits | None = None  # Of an earlier reading, to be made again.
    replaces: str = ""  # The key of the table that it is another reading of.

    as_read: Table | None = None
    found: Draft | None = None  # Its table as edited, with the columns as guessed or chosen.
    is_edited: bool = False
    is_restored: bool = False  # After a reload, there is only its table, and no content.
    questions: tuple[Problem, ...] = ()
    problems: tuple[Problem, ...] = ()  # Why it waits. While it is being read there are none.
    language: str = ""  # That of its questions and problems.

    @property
    def keeps_its_guess(self) -> bool:
        """Whether its columns stay as they were guessed, rather than be guessed at again."""
        return self.is_edited or self.is_restored


class Drawing(NamedTuple):
    """Points are being edited. The plot's frame holds still meanwhile."""

    tool: str  # A class's place, or "erase".
    frame: tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Data:
    """The data that has been seen, that is coming in, and that is being edited."""

    seen: Mapping[str, Form] = field(default_factory=dict)  # See sources.py.
    read: tuple[Draft, Reading] | None = None  # The last reading, as it may serve again.
    waiting: Import | None = None
    pasted: str = ""
    first_row: int = 0
    first_column: int = 0
    is_in_cell: bool = False  # Whether a cell has the focus, so that the table must hold still.
    drawing: Drawing | None = None
    cursor: tuple[float, float] | None = None  # While points are edited.


@dataclass(frozen=True, eq=False)
class Training:
    """The last run that was trained, and what has been found out about it."""

    setup: Setup | None = None
    run: Run | None = None
    verdict: Verdict | None = None
    attempts: list[Attempt] | None = None  # At remedies.
    test_losses: Mapping[int, float] | None = None  # By round.
    heights: "Heights | None" = None  # Of the error surface.
    problems: tuple[Problem, ...] = ()  # Why the draft in the form is not trained.
    is_hidden: bool = False  # A link that is opening must not flash the run before it.


@dataclass(frozen=True)
class Player:
    """Where the user is in the run, and how they move."""

    step: int | None = None  # None is the end. A shorter run shows its last step meanwhile.
    phase: int | None = None  # Of that step, from 1. None is the whole step.
    is_playing: bool = False
    move_by: str = "row"
    speed: str = ""  # One of `SPEEDS`. Until one is chosen, it suits the run.


@dataclass(frozen=True)
class Screen:
    """What is open."""

    tab: str = ""
    pane: str = "table"
    figure: str = "plot"  # Or the part that has taken the plot's place.
    focus: tuple[int, ...] = ()  # A unit or a wire: see `focus_named`.
    shows_all_working: bool = False
    earlier_parts: str | None = None  # The link's `show`, from before the hall's were chosen.
    probes: Mapping[str, str] = field(default_factory=dict)  # Rows to try, by their data's source.
    reach: float = 0  # Of the slider that is being moved.


class HeldFrame(NamedTuple):
    """Weight space holds still while starts are chosen on it, for as long as the data stays."""

    source: object
    frame: tuple[float, float, float, float]


@dataclass(frozen=True)
class Window:
    """How the browser shows the lab just now. It is no part of the history."""

    is_narrow: bool = False
    is_tall: bool = False
    is_hurried: bool = False  # The step has only just changed, and may change again at once.
    table_room: int = 12  # How many of the step table's lines are in view.
    table_width: int = 75  # And how many digits across.
    table_scrolled_to: int | None = None  # A step, if the table has left the one on show.
    held_line: Weights | None = None  # The boundary, while it is being dragged.
    held_frame: HeldFrame | None = None
    pixel: int | None = None  # The keyboard's place in the picture that is being drawn.


@dataclass(frozen=True)
class Sharing:
    """The choices for a shared link. None leaves one as the link on show has it."""

    title: str | None = None
    note: str | None = None
    theme: str | None = None
    locks: frozenset[str] | None = None
    parts: frozenset[str] | None = None


class Output(NamedTuple):
    """A run written in some format, and the `Export` that it was written from."""

    export: object
    text: str


@dataclass(frozen=True, eq=False)
class Exporting:
    """What is being taken away."""

    format: str = "csv"
    figure: str = ""  # For an image. Until one is chosen, it is the one in the plot's place.
    preview: Output | None = None
    wanted: str = ""  # The format of a download that is yet to be written.
    download: Output | None = None


@dataclass(frozen=True, eq=False)
class Sheet:
    """An exercise, and how far the student is with it."""

    exercise: "Exercise"
    key: str  # Where its answers are stored.
    answers: "Answers"  # As they are being typed.
    marked: "Answers"  # As they were when a cell was last left.
    marks: "Marks | None" = None  # Of those.
    hinted: frozenset[int] = frozenset()
    pasted: "Checked | None" = None  # The last pasted table, while its marks are current.
    chosen: "Block | None" = None  # Its columns, once the student has corrected any.

    @property
    def step(self) -> int:
        """As far as they are right."""
        return self.marks.right_up_to if self.marks else 0

    @property
    def columns(self) -> "Block | None":
        """The pasted table's: as the student has corrected them, or else as they were read."""
        if self.chosen is None and self.pasted and self.pasted.reading:
            return self.pasted.reading.columns
        return self.chosen


@dataclass(frozen=True, eq=False)
class Practice:
    """The student's answers."""

    sheet: Sheet | None = None
    finished: str = ""  # A whole table, to be checked.
    brought: str = ""  # Answers from a frame, until there is a sheet to put them on.
    wants_table_checked: bool = False
    wants_another: bool = False
    prints_key: bool = False


@dataclass(frozen=True, eq=False)
class CodeRequest:
    """The student's code on its way to be run, and then to be marked."""

    submission: "Submission" = field(repr=False)
    text: str = field(repr=False)
    reply: str | None = field(default=None, repr=False)  # None while it is running.
    failure: "Failure" = ""


@dataclass(frozen=True, eq=False)
class Code:
    """The student's programs, and a log of one in another language."""

    programs: Mapping[str, str | None] = field(default_factory=dict)  # By preset. None: unwritten.
    brought: str = ""  # A program from a frame, until the stored one has been recalled.
    request: CodeRequest | None = None
    report: "Judgement | None" = None
    checked: str = ""  # The program that the report is of.
    log: str = ""
    wants_log_checked: bool = False
    log_report: "Checked | None" = None


@dataclass(frozen=True, eq=False)
class Starts:
    """Many starts of one set-up, and perhaps of a second to compare it with."""

    drafts: tuple[Draft, ...]
    compared: tuple[str, ...]  # The setting in which the second differs, if there is one.
    results: "tuple[Trials, ...]" = ()  # Empty until they are done.


@dataclass(frozen=True, eq=False)
class Experiment:
    """The “Many starts” tab."""

    versus: str | None = None  # The setting to compare. None until the user has chosen.
    value: str | None = None
    measure: str = "rounds"
    starts: Starts | None = None


@dataclass(frozen=True, eq=False)
class Assigning:
    """A set of variants. Its class list is never part of a link."""

    pane: str = "set"  # Or "marks".
    texts: Texts = field(default_factory=dict)  # Its plan, as it is typed.
    names: str = ""
    names_file: "File | None" = None  # Until it has been read.
    subject: object = None  # What the set was last asked for from.
    made: "VariantSet | None" = None
    problems: tuple[Problem, ...] = ()
    wants_zip: bool = False
    download: tuple[str, bytes] | None = None


@dataclass(frozen=True, eq=False)
class Batch:
    """Files to be marked, drop by drop, and what they are marked against."""

    drops: tuple[tuple["File", ...], ...]
    homework: "Homework | None" = None  # For all alike. Otherwise each has its own record.
    records: tuple["Record", ...] = ()
    source: str = ""  # The name of the set's file.
    kept: tuple["Mark", ...] = ()  # The marks of all but the last drop, if they still hold.


@dataclass(frozen=True, eq=False)
class Marking:
    """What a class has handed in. Its marks stay while the lab is used for other things."""

    drops: tuple[tuple["File", ...], ...] = ()
    steps: str = ""  # Those that were asked for, if there is no set.
    set_file: "File | None" = None  # Until it has been read.
    records: tuple["Record", ...] = ()
    source: str = ""
    uses_set: bool = False
    batch: Batch | None = None
    marks: tuple["Mark", ...] | None = None  # Of that batch.
    is_running: bool = False  # Whether its programs are.
    replies: Mapping["Mark", tuple[str, "Failure"]] = field(default_factory=dict)  # To be marked.
    problem: str = ""


class Refusal(NamedTuple):
    """Why a control that is no setting did not do what was asked."""

    control: Control
    message: str


class EarlierAnswers(NamedTuple):
    """A sheet's answers before a change, and after it."""

    key: str
    before: "Answers"
    after: "Answers"


class EarlierProgram(NamedTuple):
    """A method's program before another took its place."""

    preset: str
    program: str | None


EarlierWork = EarlierAnswers | EarlierProgram


@dataclass(frozen=True)
class Entry:
    """One entry of the history, as it was left. The browser's history knows it by its number."""

    number: int
    form: Form
    place: Place
    waiting: Import | None = None
    player: Player = Player()
    screen: Screen = Screen()
    sharing: Sharing = Sharing()
    work_done: tuple[EarlierWork, ...] = ()
    work_undone: tuple[EarlierWork, ...] = ()


@dataclass(frozen=True)
class Notice:
    """What the last change took out of view, that the user had typed."""

    settings: Texts = field(default_factory=dict)
    is_kept: bool = False  # Whether they are only set aside.
    sentences: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.settings or self.sentences)


@dataclass(frozen=True, eq=False)
class History:
    """Undo, Redo, Back and Forward all walk this. See history.py."""

    past: tuple[Entry, ...] = ()
    future: tuple[Entry, ...] = ()  # The next comes first.
    number: int = 0  # Of the present entry.
    latest: int = 0  # The highest number so far.
    work_done: tuple[EarlierWork, ...] = ()  # Since the present entry began.
    work_undone: tuple[EarlierWork, ...] = ()
    left: Mapping[str, Entry] = field(default_factory=dict)  # By name, each place's last entry.
    gesture: str = ""  # The control that made the last change.
    is_in_gesture: bool = False  # If so, its next change is part of the same entry.
    notice: Notice = Notice()
