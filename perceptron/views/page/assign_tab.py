"""The “Assign” tab: a set of variants to hand out, and the marks on what comes back."""

from collections.abc import Iterator

from perceptron.i18n import _
from perceptron.lab.assignments.plan import PLAN_FIELDS
from perceptron.lab.state import assigning
from perceptron.lab.state.sharing import shared_texts
from perceptron.lab.state.values import State
from perceptron.views.handouts.handout import variant_sheet
from perceptron.views.handouts.web import handout_html
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page import class_marks
from perceptron.views.page.table_options import table_options
from perceptron.views.page.widgets import (
    Part,
    box,
    button,
    error_slot,
    free_text,
    labelled,
    row,
    scrolling,
    select,
    tab_strip,
    text_box,
)
from perceptron.views.text.sets import set_summary


def parts(state: State, site: str) -> Iterator[Part]:
    """The tab's boxes, and what goes in them."""
    pane, problems = state.assigning.pane, state.assigning.problems
    yield Part("assign-tab", pane, lambda: _layout(pane))
    if pane == "marks":
        yield from class_marks.parts(state)
        return
    made, subject = assigning.set_on_show(state), assigning.set_subject(state)
    yield Part("plan", (subject, state.current, bool(made)), lambda: _plan(state))
    yield Part("set", (made, problems, subject), lambda: _set(state))


def _layout(pane: str) -> Markup:
    titles = {"set": _("Make a set"), "marks": _("Mark the work")}
    boxes = ("handing-in", "marks") if pane == "marks" else ("plan", "set")
    return join(tab_strip("stage", titles, pane), box(boxes[0]), box(boxes[1], role="status"))


def _field(state: State, name: str, usual: object = None) -> Markup:
    field, text = PLAN_FIELDS[name], state.assigning.texts.get(name, "")
    same = {"name": name, "data_input": "plan", "title": _(field.help)}
    if field.choices:
        titles = {value: _(title) for value, title in field.choices.items()}
        control = select(f"plan-{name}", titles, text or field.default, **same)
    else:
        control = text_box(f"plan-{name}", text, size=7, placeholder=usual, **same)
    return labelled(_(field.title), f"plan-{name}", control)


def _plan(state: State) -> Markup:
    run, words = state.current, shared_texts(state)
    names = free_text("names", state.assigning.names, 2, placeholder=_("One name on each line"))
    file = h.input(type="file", id="names-file", data_change="names-file")
    title = text_box("share-title", words["title"], placeholder=_("Perceptron worksheet"))
    is_made = assigning.set_on_show(state) is not None
    return join(
        h.p(_("Give each student this set-up with other numbers. Names stay on this computer.")),
        h.div(
            labelled(_("Class list, if each is to be named"), "names", names),
            labelled(_("Or open a list or a gradebook"), "names-file", file),
            class_="columns",
        ),
        row(
            _field(state, "count"),
            _field(state, "steps", _("usual")),
            _field(state, "seed", state.draft.rule.seed),
            _field(state, "vary"),
            _field(state, "ties"),
        ),
        h.div(
            labelled(_("Title"), "share-title", title),
            labelled(_("Note"), "share-note", free_text("share-note", words["note"], 1)),
            class_="columns",
        ),
        table_options(state, run, ["no-weights", "no-deltas"]) if run else None,
        row(
            button(
                _("Make the set"), "make-set", class_=not is_made and "primary", disabled=not run
            ),
            button(_("Download the zip"), "download-set", class_="primary") if is_made else None,
        ),
    )


def _problems(state: State) -> Iterator[Markup]:
    for problem in state.assigning.problems:
        field = PLAN_FIELDS.get(problem.field)
        yield error_slot(
            "set", f"{_(field.title)}: {problem.message}" if field else problem.message
        )
        yield row(button(each.title, "loosen", i) for i, each in enumerate(problem.answers))


def _set(state: State) -> Child:
    if not (made := assigning.set_on_show(state)):
        return _problems(state)
    first = variant_sheet(made.variants[0])
    title = _("The first sheet")
    return join(
        _problems(state),
        map(h.p, set_summary(made)),
        h.p(
            _(
                "The zip has sheets and keys in HTML and LaTeX, questions for Moodle and Canvas, "
                "and variants.csv, which marking needs."
            ),
            class_="quiet",
        ),
        scrolling(title, handout_html(first.blank()), id="first-sheet"),
    )
