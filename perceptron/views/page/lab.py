"""The lab's layout: named boxes that are filled in as the run and the step change."""

from perceptron.data.lessons import lessons
from perceptron.data.viewing import View, lesson_numbered
from perceptron.i18n import N_, _
from perceptron.jobs import Progress
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.form import form_layout
from perceptron.views.page.widgets import (
    button,
    error_slot,
    labelled,
    row,
    scrolling,
    select,
    text_box,
    toggle,
)

STRIDES = {"row": N_("by row"), "update": N_("by update"), "round": N_("by round")}
SPEEDS = {"2": N_("slow"), "0.8": N_("normal"), "0.2": N_("fast"), "0.03": N_("fastest")}
_TABS = {
    "steps": N_("Steps"),
    "data": N_("Your data"),
    "starts": N_("Many starts"),
    "export": N_("Export"),
    "share": N_("Share"),
}


def tabs_of(view: View) -> list[str]:
    """The tabs under the figure that this view shows."""
    parts = view.parts | ({"steps"} if view.parts & {"table", "chart", "log"} else set())
    return [name for name in _TABS if name in parts]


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
    if view.lesson and lesson_numbered(view.lesson + 1):
        numbers.append(h.a(_("Next lesson"), href=f"#lesson={view.lesson + 1}"))
    course = h.nav(numbers, aria_label=_("Lessons")) if numbers and not view.embedded else None
    return h.div(
        h.div(h.h1(title or _("Lab"), class_=not title and "unseen"), course, class_="top"),
        note and h.p(note, class_="lead"),
        class_="introduction",
    )


def _controls() -> Markup:
    def choice(name: str, title: str, choices: dict[str, str], chosen: str) -> Markup:
        return select(
            name, {key: _(text) for key, text in choices.items()}, chosen, aria_label=title
        )

    return h.div(
        row(
            h.input(type="range", id="scrub", data_input="scrub", min=0, aria_label=_("Step")),
            h.span(id="position", class_="quiet"),
        ),
        row(
            button("⇤", "jump", "start", aria_label=_("To the start"), title=_("To the start")),
            button(_("Back"), "move", -1),
            button(_("Play"), "play", class_="primary"),
            button(_("Next"), "move", 1),
            button("⇥", "jump", "end", aria_label=_("To the end"), title=_("To the end")),
            h.span(
                choice("stride", _("Step size"), STRIDES, "row"),
                choice("speed", _("Speed"), SPEEDS, "0.8"),
                class_="row",
            ),
        ),
        id="controls",
    )


def _by_hand(view: View) -> Markup:
    probe = text_box("probe", "", aria_describedby="error-probe prediction")
    return h.details(
        h.summary(_("Move the line by hand, or try a new row")),
        h.div(id="sliders"),
        labelled(_("A new row's inputs"), "probe", probe),
        error_slot("probe"),
        h.p(id="prediction", class_="formula"),
        id="hand",
        data_toggle="unfold",
        open="controls" not in view.parts,
    )


def _steps(view: View) -> Markup:
    pages = button(_("Earlier steps"), "page", -1), button(_("Later steps"), "page", 1)
    paging = h.div(pages, id="paging", class_="row")
    table = h.div(scrolling(_("Step table"), id="table"), paging)
    rounds = [
        "chart" in view.parts and h.div(id="chart"),
        "log" in view.parts and scrolling(_("Log"), h.pre(id="log")),
    ]
    return h.div("table" in view.parts and table, any(rounds) and h.div(rounds), class_="columns")


def _tabs(view: View, current: str | None) -> Markup | None:
    if not (names := tabs_of(view)):
        return None
    strip = [toggle(_(_TABS[name]), "tab", name, name == current) for name in names]
    panels = [
        h.section(
            h.h2(_(_TABS[name]), class_="unseen"),
            _steps(view) if name == "steps" else h.div(id=f"{name}-panel"),
            id=f"{name}-tab",
            hidden=name != current,
        )
        for name in names
    ]
    return h.div((len(names) > 1 or not current) and h.div(strip, class_="tabs"), panels, id="more")


def lab_layout(view: View, tab: str | None) -> Markup:
    """The parts that the view asks for."""

    def part(name: str, content: Child) -> Child:
        return content if name in view.parts else None

    def column(name: str, *children: Child) -> Markup | None:
        return h.div(children, class_=name) if any(children) else None

    plot = join(
        h.div(id="tools"),
        h.div(h.div(id="plot"), h.p(_("Last good run"), class_="badge"), class_="canvas"),
    )
    extras = part("neuron", h.div(id="neuron")), part("hand", _by_hand(view))
    side = column(
        "side",
        part("verdict", h.div(h.p(_("How the run ends"), class_="quiet"), h.div(id="verdict"))),
        part("step", h.div(id="working")),
        *(extras if "controls" in view.parts else extras[::-1]),  # Controls stay near the plot.
        h.div(id="sheet") if view.practice else None,
    )
    elsewhere = h.a(
        _("Open in a new tab"), id="elsewhere", target="_blank", data_action="elsewhere"
    )
    return h.div(
        _introduction(view),
        h.div(id="notice", role="alert"),
        h.div(
            column("setup", part("setup", form_layout(view))),
            column("figure", part("plot", plot), part("controls", _controls())),
            side,
            class_="bench",
        ),
        _tabs(view, tab),
        view.embedded and h.div(elsewhere, h.div(id="address"), class_="elsewhere"),
        h.div([h.div(id=name) for name in ("training", "errand", "listing")], class_="busy"),
        view.practice and h.div(id="paper"),
        id="lab",
        class_="practice" if view.practice else None,
    )


def progress_bar(name: str) -> Markup:
    """What a long job shows while it works."""
    label = h.label(h.span(id=f"{name}-doing"), h.progress(id=f"{name}-bar"))
    return row(label, button(_("Cancel"), "cancel", name))


def progress_text(progress: Progress) -> str:
    """What a job is doing, and how far it is."""
    count = f" {progress.done:,} / {progress.total:,}" if progress.total else ""
    return f"{_(progress.doing)}…{count}"
