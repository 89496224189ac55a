"""A set, and a class's marks, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from perceptron.core.fields import text_of
from perceptron.core.numbers import shown
from perceptron.errors import quoted, some
from perceptron.i18n import N_, _, ngettext
from perceptron.lab.assignments.choosing import VariantSet
from perceptron.lab.assignments.marks import Mark
from perceptron.lab.assignments.records import Record
from perceptron.marking.programs.judgement import Judgement
from perceptron.views.text import diagnosis, marking
from perceptron.views.text.latex import is_latin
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


def _effort(made: VariantSet) -> Iterator[str]:
    variants, steps = made.variants, made.template.steps
    yield ngettext(
        "{n} variant, from seed {seed}.",
        "{n} variants, from seed {seed}.",
        len(variants),
        seed=made.seed,
    )
    yield ngettext("Each asks for {n} step.", "Each asks for {n} steps.", steps)
    rule = made.template.setup.rule
    if rule.method.corrects_mistakes:
        updates = sorted({each.updates for each in variants})
        yield _("Steps with an update: {counts}.", counts=_(" or ").join(map(str, updates)))
    if rule.applies("rate"):
        yield _("The rate is {rate}.", rate=shown(rule.rate))


def _differences(made: VariantSet) -> Iterator[str]:
    """How the variants differ from each other, and from the set-up."""
    template, rule = made.template, made.setup.rule
    if not template.has_new_rows:
        yield _("They have the set-up's rows, and each has its own start.")
    elif made.plan.vary == "rows":
        yield _("Each has its own four rows and its own start.")
    else:
        yield _(
            "The set-up's data is unfit for pencil and paper, so each has its own four rows and "
            "its own start."
        )
    if (hidden := template.model.hidden) != rule.method.hidden_layers(rule):
        yield _("For work by hand, the hidden units were cut to {sizes}.", sizes=text_of(hidden))


def set_summary(made: VariantSet) -> list[str]:
    """What was made, and what the instructor should know before handing it out."""
    lines = [" ".join(_effort(made)), " ".join(_differences(made))]
    named = [each for each in made.variants if each.name]
    if named:
        first, last = quoted(named[0].name), quoted(named[-1].name)
        lines.append(_("The class list goes from {first} to {last}.", first=first, last=last))
    twice = Counter((each.name.casefold(), each.id) for each in named)
    if names := {each.name: 0 for each in named if twice[each.name.casefold(), each.id] > 1}:
        message = _("These names are in it twice, so their files must give the variant: {names}.")
        lines.append(message.format(names=some(map(quoted, names))))
    view = made.variants[0].view
    if not is_latin("".join([*view.words(), *(each.name for each in named)])):
        lines.append(
            _(
                "pdflatex prints a letter that it lacks as “?”, and has Korean only with kotex. "
                "The HTML has every letter."
            )
        )
    return lines


def step_of(mark: Mark) -> int | None:
    """The first wrong step. Of a line that stands for a round, that cannot be told."""
    if isinstance(mark.result, Judgement):
        return mark.result.step
    report = mark.result.report if mark.result else None
    return report.step if report and report.work and report.work.by in ("step", "update") else None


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
    return [" ".join(line.split()) for line in lines if line.strip()]


def marks_csv(marks: Sequence[Mark], records: Sequence[Record], not_run: str = "") -> str:
    """A row for each file. Marks on a set also say whose it is."""
    more = ["variant", "name", "id"][: 3 if any(each.id for each in records) else 2]
    rows = [["file", "outcome", "score", "step", "message", *(more if records else [])]]
    for mark in marks:
        message = " ".join([*message_lines(mark), not_run if mark.program else ""]).strip()
        row = [mark.file.path, mark.outcome, score_text(mark), text_of(step_of(mark)), message]
        record = mark.record
        row += [str(record.number), record.name, record.id] if record else ["", "", ""]
        rows.append(row[: len(rows[0])])
    return csv_of_texts(rows)


def commonest_slips(marks: Sequence[Mark]) -> list[str]:
    """Each with the number of files that have it. Where several would fit a file, none counts."""
    reports = [each.result.report for each in marks if each.result and each.outcome == "wrong"]
    sure = [each.causes[0].message for each in reports if len(each.causes) == 1]
    lines = [
        ngettext("{n} file: {slip}", "{n} files: {slip}", n, slip=_(message))
        for message, n in Counter(sure).most_common(_MOST_SLIPS)
    ]
    if others := len(reports) - sum(n for _message, n in Counter(sure).most_common(_MOST_SLIPS)):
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
    if scores := [each.score for each in marks if each.score is not None]:
        mean = f"{sum(scores) / len(scores):.2f}"
        line += " " + _("The mean of the {n} scores is {mean}.", n=len(scores), mean=mean) * (
            len(scores) > 1
        )
    yield line.strip()
    files_of = Counter(each.record for each in marks)
    lists = {
        N_("For a person to mark ({n}): {which}"): [
            each.file.path for each in marks if each.outcome == "unread"
        ],
        N_("With another variant's numbers ({n}): {which}"): [
            each.file.path for each in marks if each.copy_of
        ],
        N_("No file was matched to these students ({n}): {which}"): [
            each.name for each in records if each.name and not files_of[each]
        ],
        N_("These variants have more than one file ({n}): {which}"): [
            each.title for each in records if files_of[each] > 1
        ],
    }
    for message, items in lists.items():
        if items:
            yield _(message, n=len(items), which=some(items, _MOST_NAMED))
