"""A class's marks, in words and as CSV."""

from collections import Counter
from collections.abc import Iterator, Sequence

from perceptron.core.fields import text_of
from perceptron.errors import some
from perceptron.i18n import N_, _, ngettext
from perceptron.lab.assignments.marks import Mark
from perceptron.lab.assignments.records import Record
from perceptron.marking.conventions import OTHER_CONVENTIONS
from perceptron.marking.programs.judgement import Judgement
from perceptron.marking.student import Slip
from perceptron.views.text import diagnosis, marking
from perceptron.views.text.marking import SettingsText, in_flags
from perceptron.views.text.tables import csv_of_texts

OUTCOMES = {
    "right": N_("right"),
    "wrong": N_("wrong"),
    "incomplete": N_("incomplete"),
    "unread": N_("unread"),
    "not run": N_("not run"),
}
_MOST_SLIPS = 5
_MOST_NAMED = 12


def _step_of(mark: Mark) -> int | None:
    if isinstance(mark.result, Judgement):
        return mark.result.step
    return marking.step_of(mark.result.report) if mark.result else None


def score_text(mark: Mark) -> str:
    """From 0 to 1. Only right work is rounded to 1."""
    if mark.score is None:
        return ""
    return f"{min(round(mark.score, 3), 1 if mark.score == 1 else 0.999):g}"


def message_lines(mark: Mark, settings_text: SettingsText = in_flags) -> list[str]:
    """The report on one file, with its headline first."""
    result = mark.result
    if result is None or mark.run is None:
        return [mark.problem or _("This program was not run.")]
    if isinstance(result, Judgement):
        lines = [diagnosis.headline(result), diagnosis.advice(result, settings_text)]
        lines += [*result.traceback.strip().splitlines()[-1:], *diagnosis.evidence(result)]
    else:
        lines = [marking.headline(result.report, mark.run)]
        lines += marking.details(result, mark.run, settings_text)
    if mark.copy_of:
        words = _(
            "It begins with the numbers of variant {n}, so nothing that follows from them counts."
        )
        lines.insert(1, words.format(n=mark.copy_of.number))
    elif mark.has_other_start:
        lines.insert(
            1, _("It begins far from what its own start gives, so nothing that follows counts.")
        )
    return [" ".join(line.split()) for line in lines if line.strip()]


def marks_csv(marks: Sequence[Mark], records: Sequence[Record], not_run: str = "") -> str:
    """A row for each file. Marks on a set also say whose it is."""
    more = ["variant", "name", "id"][: 3 if any(each.id for each in records) else 2]
    rows = [["file", "outcome", "score", "step", "message", *(more if records else [])]]
    for mark in marks:
        message = " ".join([*message_lines(mark), not_run if mark.program else ""]).strip()
        row = [mark.file.path, mark.outcome, score_text(mark), text_of(_step_of(mark)), message]
        record = mark.record
        row += [str(record.number), record.name, record.id] if record else ["", "", ""]
        rows.append(row[: len(rows[0])])
    return csv_of_texts(rows)


def _slip_text(slip: Slip, settings_text: SettingsText) -> str:
    """Its name; with the settings, if the name alone does not say what was done."""
    is_vague = slip.message == OTHER_CONVENTIONS
    return marking.causes_text([slip], settings_text) if is_vague else _(slip.message)


def commonest_slips(marks: Sequence[Mark], settings_text: SettingsText = in_flags) -> list[str]:
    """Each with the number of files that have it. Where several would fit a file, none counts."""
    reports = [each.result.report for each in marks if each.result and each.outcome == "wrong"]
    sure = [each.causes[0] for each in reports if len(each.causes) == 1]
    commonest = Counter(_slip_text(each, settings_text) for each in sure).most_common(_MOST_SLIPS)
    lines = [ngettext("{n} file: {slip}", "{n} files: {slip}", n, slip=s) for s, n in commonest]
    if others := len(reports) - sum(n for _slip, n in commonest):
        lines.append(
            ngettext(
                "{n} file is wrong in another way, or in one that has no sure cause.",
                "{n} files are wrong in other ways, or in ones that have no sure cause.",
                others,
            )
        )
    return lines


def marks_summary(marks: Sequence[Mark], records: Sequence[Record]) -> Iterator[str]:
    """How the class did, and what is left for a person."""
    counts = Counter(each.outcome for each in marks)
    outcomes = ", ".join(
        f"{counts[key]:,} {_(title)}" for key, title in OUTCOMES.items() if counts[key]
    )
    line = ngettext(
        "{n} file: {outcomes}.", "{n} files: {outcomes}.", len(marks), outcomes=outcomes
    )
    if len(scores := [each.score for each in marks if each.score is not None]) > 1:
        mean = f"{sum(scores) / len(scores):.2f}"
        line += " " + _("The mean of the {n} scores is {mean}.", n=len(scores), mean=mean)
    yield line
    files_of = Counter(each.record for each in marks)
    unread = [each.file.path for each in marks if each.outcome == "unread"]
    far_off = [each.file.path for each in marks if each.has_other_start]
    absent = [f"{e.name} ({e.id or e.number})" for e in records if e.name and not files_of[e]]
    doubled = [each.title for each in records if files_of[each] > 1]
    # Files are in the marks too, but the students who have none are only here, so all are named.
    for message, items, most in (
        (N_("For a person to mark ({n}): {which}"), unread, _MOST_NAMED),
        (N_("Far from their own start ({n}): {which}"), far_off, _MOST_NAMED),
        (N_("No file was matched to these students ({n}): {which}"), absent, len(absent)),
        (N_("These variants have more than one file ({n}): {which}"), doubled, _MOST_NAMED),
    ):
        if items:
            yield _(message, n=len(items), which=some(items, most))
