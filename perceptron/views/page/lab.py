"""The lab as a function of its state: a layout of boxes, and the parts that fill them."""

from collections.abc import Iterator
from importlib import import_module

from perceptron.data.choices import TABLE_CHOICES
from perceptron.i18n import N_, _
from perceptron.jobs import Progress
from perceptron.lab.drafts import FIELDS
from perceptron.lab.lessons import lessons
from perceptron.lab.link import VIEW, too_big_for_a_link
from perceptron.lab.state.experiments import goal_is_met
from perceptron.lab.state.undoing import can_undo
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View, grid_problem, lesson_numbered
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page import form, hall, history, run_tab, stage
from perceptron.views.page.problems import answer_buttons
from perceptron.views.page.widgets import Part, box, button, row, tab_strip
from perceptron.views.text.progress import progress_text

# Each tab's parts come from the file NAME_tab.py, which is not loaded until the tab is opened.
_TABS = {
    "run": N_("Run"),
    "data": N_("Your data"),
    "starts": N_("Many starts"),
    "code": N_("Code"),
    "export": N_("Export"),
    "share": N_("Share"),
    "assign": N_("Assign"),
}


OUTER_BOXES = (
    "notice",
    "choices",
    "settings",
    "tools",
    "canvas",
    "scrubber",
    "player",
    "loss",
    "hall",
    "lesson-end",
    "elsewhere",
    "history",
)


def tabs_of(state: State) -> dict[str, str]:
    """The tabs beside the figure, with their titles."""
    view = state.view
    if view.practice:
        return {"practice": _("Practice")} | (
            {"share": _("Share")} if "share" in view.parts else {}
        )
    parts = view.parts | ({"run"} if view.parts & run_tab.PARTS else set())
    if view.takes_turns and state.run and not state.run.rule.applies("rate"):  # Nothing is learned.
        parts -= {"starts"} if view.code else {"starts", "code"}
    return {name: _(title) for name, title in _TABS.items() if name in parts}


def open_tab(state: State) -> str:
    """The tab that is chosen, or else the one that the link asks for."""
    tabs = tabs_of(state)
    usual = "code" if state.view.code else next(iter(tabs), "")
    return state.screen.tab if state.screen.tab in tabs else usual


def layout_of(state: State) -> object:
    """All that the layout depends on."""
    return state.view, tabs_of(state), open_tab(state)


def layout(state: State) -> Markup:
    """The boxes that the view asks for."""
    view, tab = state.view, open_tab(state)
    side = h.section(
        h.h2(tabs_of(state).get(tab, ""), class_="unseen"),
        tab_strip("tab", tabs_of(state), tab),
        box(f"{tab}-tab", class_="panel"),
        class_="side",
    )
    elsewhere = h.div(box("history"), box("elsewhere"), box("address"), class_="elsewhere")
    return h.div(
        box("hall") if view.presenting else None,
        _introduction(view),
        box("notice", role="alert"),
        h.div(
            box("choices") if "setup" in view.parts else None,
            stage.layout(view),
            box("settings") if "setup" in view.parts else None,
            side if tab else None,
            class_="bench" if "plot" in view.parts else "bench no-plot",
        ),
        box("lesson-end", role="status") if view.lesson else None,
        elsewhere if view.embedded else None,
        box("busy"),
        box("paper") if view.practice else None,
        id="lab",
        class_="practice" if view.practice else None,
    )


def header_tools(view: View) -> Child:
    """What the lab adds to the page's header. An embedded lab has no header."""
    if view.embedded:
        return None
    return [box("history"), None if view.presenting else box("hall")]


def parts(state: State, site: str) -> Iterator[Part]:
    """What goes in each box. A box comes before the boxes inside it."""
    view, tab = state.view, open_tab(state)
    yield Part(
        "notice",
        (state.problems, state.draft.table, state.current, state.data.waiting),
        lambda: _notice(state),
    )
    yield from history.parts(state)
    yield from hall.parts(state)
    yield from stage.parts(state)
    if tab:
        yield from import_module(f"perceptron.views.page.{tab}_tab").parts(state, site)
    if "setup" in view.parts:
        yield from form.parts(state)
    if view.lesson:
        is_met = goal_is_met(state)
        yield Part("lesson-end", is_met, lambda: _lesson_end(view, is_met))
    if view.embedded:
        yield Part("elsewhere", None, _way_out)


def _way_out() -> Markup:
    """The page fills in its address as it is followed."""
    words = _("Open in a new tab")
    return h.a(words, href="#", id="way-out", target="_blank", data_action="way-out")


def _introduction(view: View) -> Markup:
    title, note = view.words()
    numbers = [
        h.a(
            n,
            href=f"#lesson={n}",
            aria_label=f"{n}. {_(each.title)}",
            title=_(each.title),
            aria_current=n == view.lesson and "page",
        )
        for n, each in enumerate(lessons() if view.lesson else [], 1)
    ]
    course = h.nav(numbers, aria_label=_("Lessons")) if numbers and not view.embedded else None
    return h.div(
        h.div(
            h.h1(title or _("Lab"), class_=not title and "unseen", tabindex=-1),
            course,
            class_="top",
        ),
        note and h.p(note, class_="lead"),
        class_="introduction",
    )


def _lesson_end(view: View, is_met: bool) -> Markup:
    number = view.lesson or 0
    lesson, following = lesson_numbered(number), lesson_numbered(number + 1)
    onward = None
    if following and not view.embedded:
        onward = h.a(
            _("Next lesson: {title}", title=_(following.title)), href=f"#lesson={number + 1}"
        )
    return join(
        h.b("✓ ", _(lesson.met), class_="right") if lesson and is_met else None, " ", onward
    )


def _notice(state: State) -> Child:
    """Problems that have no field in view to be named beside."""
    in_form = form.names_in_form(state) if "setup" in state.view.parts else ()
    problems = [
        *state.view.problems.items(),
        *((each.field, each.message) for each in state.problems),
    ]
    if (
        state.current
        and state.has_linked_data
        and (unfit := grid_problem(state.view, state.current.data))
    ):
        problems.append(("grid", unfit))
    titles = {name: f"{_(each.title)}: " for name, each in (FIELDS | VIEW).items()}
    notices = [
        h.p(titles.get(name, ""), message, class_="error")
        for name, message in problems
        if name not in in_form
    ]
    for problem in [] if state.data.waiting else state.problems:
        is_in_data_tab = open_tab(state) == "data" and problem.field in ("data", *TABLE_CHOICES)
        if not is_in_data_tab and (buttons := answer_buttons(state, problem)):
            notices += [h.p(problem.message, class_="error")] if problem.field in in_form else []
            notices.append(row(buttons))
    if any(each.field == "reload" for each in state.problems):
        notices.append(row(button(_("Reload"), "reload", "notice")))
    elif any(each.field == "link" for each in state.problems):
        undo = button(_("Undo"), "undo", "notice") if can_undo(state) else None
        notices.append(row(button(_("Train the set-up in the form"), "retry"), undo))
    elif too_big_for_a_link(state.draft):
        save = (
            button(_("Save"), "download", "saved", disabled=not state.current)
            if "export" in state.view.parts
            else None
        )
        notices.append(
            row(h.span(_("This data is too big for a link. Save it as a file instead.")), save)
        )
    return notices


def progress_bar(name: str, progress: Progress) -> Markup:
    """What some long work shows while it goes on."""
    bar = h.progress(value=progress.done / progress.total if progress.total else None)
    return row(h.label(progress_text(progress), bar), button(_("Cancel"), "cancel", name))
