"""The commands that set work and mark it: `check`, `assign` and `mark`."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from perceptron.cli.common import report_data, setup_of, view_of, work
from perceptron.cli.options import FLAGS, SHEET, given_in
from perceptron.cli.output import refuse_to_overwrite
from perceptron.errors import InputError
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, finish
from perceptron.lab.assignments import records
from perceptron.lab.assignments.choosing import make_set
from perceptron.lab.assignments.class_list import students_in, text_of_list
from perceptron.lab.assignments.handed_in import files_at, unpacked
from perceptron.lab.assignments.marks import ClassMarker, Mark, with_reply
from perceptron.lab.assignments.plan import PLAN_FIELDS, Plan
from perceptron.marking import files
from perceptron.marking.homework import Homework
from perceptron.marking.programs.child import run_in_child
from perceptron.marking.programs.judgement import Failure
from perceptron.marking.programs.protocol import MOST_AT_ONCE
from perceptron.marking.programs.submission import Submission
from perceptron.marking.tables.checking import check_grids
from perceptron.views.handouts.bundle import FILE_NAMES, set_files
from perceptron.views.text import class_marks, diagnosis, marking
from perceptron.views.text.sets import set_summary

_TO_RUN = "Add --run-code to run programs with your own rights, or mark them in the page."


def _run(request: str, folder: Path) -> tuple[str, Failure]:
    reply, is_ended = run_in_child(request, folder)
    return reply, "endless" if is_ended else ""


def check(options: argparse.Namespace) -> int:
    """Mark one file. A program is run where it is, with this user's rights."""
    path, suffix = options.file, options.file.suffix.lower()
    content, setup = files.read_work(path), setup_of(options)
    run = work(setup.train())
    if suffix in files.PROGRAMS:
        program = Submission(files.source_in(content, suffix), run)
        judgement = work(files.judge_file(program, suffix, *_run(program.request(), path.parent)))
        report, words = judgement.report, diagnosis.judgement_text(judgement)
        summary = diagnosis.judgement_summary(judgement)
    else:
        grids = files.grids_of(work(files.opened(content, suffix)), suffix, run, setup.draft.name)
        checked = work(check_grids(run, grids))
        report, summary = checked.report, marking.summary(checked, run)
        words = str(summary["message"])
    print(json.dumps(summary) if options.format == "json" else words)
    report_data(setup)
    return {"right": 0, "unread": 2}.get(report.outcome, 1)


def assign(options: argparse.Namespace) -> int:
    """Write a set. Nothing is written until all of it has been made."""
    refuse_to_overwrite(options.to / name for name in FILE_NAMES)
    students = []
    if options.names:
        students = students_in(work(text_of_list(files.read_work(options.names))))
    plan = Plan.of(given_in(options, [*PLAN_FIELDS]))
    setup = setup_of(options)
    made = work(make_set(setup, plan, view_of(options, [*SHEET]), students))
    contents = work(set_files(made, options.site))
    options.to.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        with (options.to / name).open("xb") as file:
            file.write(content)
    print(*set_summary(made), f"The set is in {options.to}", sep="\n")
    report_data(setup)
    return 0


def _records(options: argparse.Namespace) -> list[records.Record]:
    if options.data or given_in(options, [*FLAGS, "book", "steps"]):
        raise InputError("A set has its own data and settings, so give no others.", "assignment")
    path = options.assignment
    path = path / records.FILE_NAME if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"There is no file {path}.", "assignment")
    return work(records.records_in(files_at(path)[0]))


def _homework(options: argparse.Namespace) -> Homework:
    if not (options.data or options.book):
        raise InputError("Name some data or a book, or give a set with --assignment.")
    setup, asked = setup_of(options), view_of(options, ["steps"]).steps
    report_data(setup)
    return Homework(work(setup.train()), asked, setup.draft.name)


def _run_apart(mark: Mark) -> tuple[str, Failure]:
    """In an empty folder, so that what it writes there meets nobody else's work."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            return _run(mark.request, Path(folder))
        except (OSError, UnicodeError):  # It has spoiled the files that its reply comes in.
            return "", "crashed"


def _with_programs_run(marks: Sequence[Mark]) -> Job[list[Mark]]:
    """Several at a time, if there are cores for them."""
    programs, judged = [each for each in marks if each.program], dict[Mark, Mark]()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
    try:
        for mark, (reply, failure) in zip(programs, pool.map(_run_apart, programs)):
            judged[mark] = finish(with_reply(mark, reply, failure))
            yield Progress(N_("Running the programs"), len(judged), len(programs))
    finally:
        pool.shutdown(cancel_futures=True)
    return [judged.get(each, each) for each in marks]


def mark(options: argparse.Namespace) -> int:
    """The marks go to standard output, and their summary to standard error."""
    refuse_to_overwrite([options.to] if options.to else [])
    variants = _records(options) if options.assignment else []
    marker = ClassMarker(variants or _homework(options))
    marks = work(marker.mark_all(work(unpacked(files_at(options.folder)))))
    if options.run_code:
        marks = work(_with_programs_run(marks))
    text = class_marks.marks_csv(marks, variants, _TO_RUN)
    print(text.encode("utf-8", "replace").decode(), end="", flush=True)
    lines = list(class_marks.marks_summary(marks, variants))
    if any(each.program for each in marks):
        lines.append(_TO_RUN)
    if slips := class_marks.commonest_slips(marks):
        lines += ["The commonest slips:", *(f"  {each}" for each in slips)]
    print(*lines, sep="\n", file=sys.stderr)
    return 0
