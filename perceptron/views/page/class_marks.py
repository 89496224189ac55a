"""The marks on a class's work, under “Assign”."""

from collections.abc import Iterator, Sequence

from perceptron.errors import quoted
from perceptron.i18n import N_, _, ngettext
from perceptron.jobs import Progress
from perceptron.lab.assignments.marks import Mark
from perceptron.lab.state.class_work import is_stale
from perceptron.lab.state.parts import Batch, Marking
from perceptron.lab.state.values import State
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.html_tables import html_table
from perceptron.views.page.widgets import (
    Part,
    button,
    error_slot,
    labelled,
    row,
    scrolling,
    select,
    text_box,
)
from perceptron.views.text import class_marks
from perceptron.views.text.marking import in_words
from perceptron.views.text.progress import progress_text

_MOST_ROWS = 400


def parts(state: State) -> Iterator[Part]:
    """The ways in, and the marks."""
    marking = state.marking
    about = marking.records, marking.source, marking.uses_set, marking.steps
    yield Part("handing-in", about, lambda: _ways_in(marking))
    # Not the whole of `marking`, or each key that is typed as the steps would draw every row again.
    marks = marking.batch, marking.marks, marking.is_running, marking.problem, marking.set_file
    offer = is_stale(state), bool(marking.uses_set or state.current)
    yield Part("marks", (marks, offer), lambda: _results(state))


def _set_title(count: int, source: str) -> str:
    return ngettext("{n} variant of {name}", "{n} variants of {name}", count, name=quoted(source))


def _ways_in(marking: Marking) -> Markup:
    choices = {"": _("the set-up on show")}
    if marking.records:
        choices["set"] = _set_title(len(marking.records), marking.source)
    against = select("against", choices, "set" if marking.uses_set else "")
    steps = text_box("asked", marking.steps, placeholder=_("all"))
    records = h.input(type="file", id="set-file", data_change="set-file")
    files = h.input(type="file", id="work-files", data_change="work-files", multiple=True)
    return join(
        h.div(
            labelled(_("Mark against"), "against", against),
            labelled(_("Or open a set's variants.csv or zip"), "set-file", records),
            class_="columns",
        ),
        h.div(
            labelled(
                _("Choose or drop the students' files, or a zip of them"), "work-files", files
            ),
            None if marking.uses_set else labelled(_("Steps that were asked for"), "asked", steps),
            class_="columns",
        ),
        h.p(_("Nothing is uploaded. Each program runs in a sandbox of its own."), class_="quiet"),
    )


def _running(marks: Sequence[Mark]) -> Markup:
    programs = [each for each in marks if each.is_program]
    done = sum(not each.program for each in programs)
    progress = Progress(N_("Running the programs"), done, len(programs))
    bar = h.label(progress_text(progress), " ", h.progress(value=done / len(programs)))
    return h.div(bar, button(_("Stop"), "run-programs", "stop"), class_="row", aria_live="off")


def _line(mark: Mark) -> Markup:
    headline, *more = class_marks.message_lines(mark, in_words)
    message = h.details(h.summary(headline), h.p(" ".join(more))) if more else headline
    whose = mark.record and h.div(_("Variant {n}", n=mark.record.title))
    return h.tr(
        h.th(whose, h.small(mark.file.path), scope="row"),
        h.td(_(class_marks.OUTCOMES[mark.outcome]), data_outcome=mark.outcome),
        h.td(class_marks.score_text(mark)),
        h.td(message),
    )


def _marks(batch: Batch, marks: Sequence[Mark]) -> Markup:
    """What is left for a person comes first."""
    against = _set_title(len(batch.records), batch.source) if batch.records else ""
    caption = (
        _("Marked against the {set}.", set=against)
        if against
        else _("Marked against one set-up, the same for all.")
    )
    if len(marks) > _MOST_ROWS:
        caption += " " + _("The first {n} are shown, and the CSV has all.", n=_MOST_ROWS)
    names = [_("file"), _("outcome"), _("score"), _("message")]
    ordered = sorted(marks, key=lambda each: each.score is not None)[:_MOST_ROWS]
    slips = class_marks.commonest_slips(marks, in_words)
    is_unfinished = any(each.program for each in marks)
    return join(
        row(
            button(_("Download the marks"), "download-marks", class_="primary"),
            button(_("Run the other programs"), "run-programs", "go") if is_unfinished else None,
            button(_("Clear"), "clear-marks"),
        ),
        map(h.p, class_marks.marks_summary(marks, batch.records)),
        [h.h3(_("The commonest slips")), h.ul(map(h.li, slips))] if slips else None,
        scrolling(
            _("Marks"),
            html_table(names, map(_line, ordered), caption),
            aria_live="off",
        ),
    )


def _results(state: State) -> Child:
    marking = state.marking
    batch, marks = marking.batch, marking.marks
    again = None
    if is_stale(state) and not marking.set_file:
        words = _("The files or the choices have changed since these marks.") if marks else None
        can_mark = marking.uses_set or state.current
        again = row(
            words and h.span(words), button(_("Mark again"), "mark-again", disabled=not can_mark)
        )
    results = None
    if batch and marks:
        results = _running(marks) if marking.is_running else _marks(batch, marks)
    return error_slot("marks", marking.problem), again, results
