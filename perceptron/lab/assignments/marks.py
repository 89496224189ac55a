"""Marking each file that a class has handed in, against one set-up or against its own variant."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, reporting
from perceptron.lab.assignments.handed_in import File
from perceptron.lab.assignments.matching import Matcher
from perceptron.lab.assignments.records import Record
from perceptron.marking.comparing import is_true
from perceptron.marking.files import PROGRAMS, TABLES, Sheets, grids_of, judge_file, opened
from perceptron.marking.homework import Homework, check_homework
from perceptron.marking.programs.judgement import Failure, Judgement
from perceptron.marking.programs.notebooks import words_in
from perceptron.marking.programs.submission import Submission
from perceptron.marking.scoring import Marksheet, has_other_start
from perceptron.marking.tables.checking import Checked
from perceptron.marking.work import Reference, Work

# A program in another language would pass for a log, and its start for its final weights.
_MARKED = (*PROGRAMS, *TABLES, ".xlsx", ".xlsm", ".txt", ".log", ".out", "")
_PROGRAM_SCORES = {"right": 1.0, "incomplete": 0.5, "wrong": 0.0}


@dataclass(frozen=True, eq=False)
class Mark:
    """How one file did. It has a result, or a problem, or a program that has yet to be run."""

    file: File
    record: Record | None = None
    run: Run | None = None
    result: Checked | Judgement | None = None
    score: float | None = None
    problem: str = ""
    program: Submission | None = None
    request: str = ""  # For the runner.
    copy_of: Record | None = None  # Another variant, whose numbers it has.
    has_other_start: bool = False  # If so, what follows from that start earns nothing.

    @property
    def is_program(self) -> bool:
        """Whether it has been run, or is yet to be."""
        return self.program is not None or isinstance(self.result, Judgement)

    @property
    def outcome(self) -> str:
        """The marker's, or “not run”."""
        if self.result:
            return self.result.report.outcome
        return "not run" if self.program else "unread"


def _safely(mark: Mark, job: Job[Mark]) -> Job[Mark]:
    """Whatever one file does to the marker, the rest are still marked."""
    try:
        return (yield from job)
    except InputError as error:
        return replace(mark, problem=str(error), program=None)
    except Exception as error:
        problem = _("The lab ran into a fault of its own: {error}", error=repr(error)[:200])
        return replace(mark, problem=problem, program=None)


def _text_of(work: str | Sheets) -> str:
    if isinstance(work, str):
        return work
    return "\n".join("\t".join(row) for sheet in work for row in sheet)


class ClassMarker:
    """It marks against the one task that everybody had, or against a set's records."""

    def __init__(self, against: Homework | Sequence[Record]) -> None:
        self._against = against if isinstance(against, Homework) else Matcher(against)
        self._homework: dict[int, Homework] = {}

    def mark_all(self, files: Sequence[File]) -> Job[list[Mark]]:
        """A mark for each file. Programs are left to be run, and then given to `with_reply`."""
        marks = []
        for done, file in enumerate(files):
            progress = Progress(N_("Marking"), done, len(files))
            yield progress
            marks.append((yield from reporting(progress, self._mark(file))))
        return marks

    def _mark(self, file: File) -> Job[Mark]:
        mark = Mark(file)
        if isinstance(self._against, Matcher):  # Even work that cannot be read has been handed in.
            with contextlib.suppress(InputError):
                mark = Mark(file, self._against.record_for(file.path, "", file.zip_name))
        return _safely(mark, self._read_and_mark(mark))

    def _read_and_mark(self, mark: Mark) -> Job[Mark]:
        file = mark.file
        content = file.read()
        if file.suffix not in _MARKED:
            raise InputError(_("A {kind} file cannot be marked here.", kind=file.suffix[:12]))
        work = yield from opened(content, file.suffix)
        if isinstance(self._against, Matcher):
            is_notebook = file.suffix == ".ipynb"
            text = words_in(content.decode("utf-8", "replace")) if is_notebook else _text_of(work)
            try:
                mark = Mark(file, self._against.record_for(file.path, text, file.zip_name))
            except InputError as error:  # Its text may have put in doubt what its path says.
                return Mark(file, problem=str(error))
        return (yield from _safely(mark, self._marked(mark, work)))

    def _marked(self, mark: Mark, work: str | Sheets) -> Job[Mark]:
        homework = yield from self._homework_of(mark.record)
        mark, run, suffix = replace(mark, run=homework.run), homework.run, mark.file.suffix
        if suffix in PROGRAMS:
            program = Submission(_text_of(work), run)
            return replace(mark, program=program, request=program.request())
        grids = grids_of(work, suffix, run, homework.gate)
        checked = yield from check_homework(homework, grids)
        mark, report = replace(mark, result=checked), checked.report
        if report.outcome == "unread" or report.work is None:
            return mark
        if report.is_right:
            return replace(mark, score=1.0)
        if mark.record and report.wrong:
            copy_of = yield from self._copied(report.work)
            is_far = not report.causes and has_other_start(report.work)
            mark = replace(mark, copy_of=copy_of, has_other_start=is_far or copy_of is not None)
        score = Marksheet(report.work).score(
            homework.last, wants_weights=homework.wants_weights, follows_on=not mark.has_other_start
        )
        return replace(mark, score=score)

    def _homework_of(self, record: Record | None) -> Job[Homework]:
        if isinstance(self._against, Homework):
            return self._against
        assert record
        if record.number not in self._homework:
            self._homework[record.number] = yield from record.homework()
        return self._homework[record.number]

    def _copied(self, work: Work) -> Job[Record | None]:
        """A neighbour's table would follow rightly from its first line, and so lose only that."""
        assert isinstance(self._against, Matcher)
        steps = list(filter(None, work.lines))[:4]
        beginning = replace(work, lines={number: work.lines[number] for number in steps})
        cells = [(number, cell) for number in steps for cell in work.lines[number]]
        untrue = [cell for n, cell in cells if n == steps[0] and not is_true(work, n, cell)]
        if len(untrue) < 2:  # It is as likely to be a slip.
            return None
        for record in self._against.records.values():
            other = replace(beginning, course=Reference((yield from self._homework_of(record)).run))
            if all(is_true(other, number, cell) for number, cell in cells):
                return record
        return None


def with_reply(mark: Mark, reply: str, failure: Failure = "") -> Job[Mark]:
    """A program's mark, once it has been run. A slip in code is made at every chance."""

    def judged() -> Job[Mark]:
        assert mark.program
        result = yield from judge_file(mark.program, mark.file.suffix, reply, failure)
        score = _PROGRAM_SCORES.get(result.report.outcome)
        return replace(mark, result=result, score=score, program=None, request="")

    return _safely(mark, judged())
