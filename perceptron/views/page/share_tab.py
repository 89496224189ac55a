"""The “Share” tab: a link, and a figure to put in a course site. Its choices change only those."""

from collections.abc import Iterator

from perceptron.i18n import _
from perceptron.lab.drafts import FIELDS
from perceptron.lab.link import EMBEDDED_PARTS, PARTS, fragment_of, too_big_for_a_link
from perceptron.lab.state.links import link_of
from perceptron.lab.state.sharing import shared_locks, shared_parts, shared_texts
from perceptron.lab.state.values import State
from perceptron.lab.viewing import WITHOUT_ANSWERS, View
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.export_tab import not_trained, theme_choice
from perceptron.views.page.figure_file import FIGURE_PARTS
from perceptron.views.page.figures import space_title_of
from perceptron.views.page.widgets import (
    Part,
    button,
    checkbox,
    copy_button,
    error_slot,
    labelled,
    row,
    text_box,
    text_to_take,
)

LOCKS = ["all", "data", "rule", "weights", "threshold", "rate", "seed", "rounds"]


def parts(state: State, site: str) -> Iterator[Part]:
    """The link and the figure, and the choices that shape them."""
    about = (
        state.current,
        state.problems,
        link_of(state).view,
        state.sharing,
        state.error("download"),
    )
    yield Part(
        "share-tab", about, lambda: _tab(state, site) if state.current else not_trained(state)
    )


def _offered(state: State) -> list[str]:
    """Only the parts that the frame will show."""
    names = [name for name in PARTS if not state.view.practice or name in WITHOUT_ANSWERS]
    run = state.current
    unfit = {
        "space": not (run and space_title_of(run)),
        "draw": not state.grid,
        "assign": True,  # It is the instructor's, and a frame is for students.
        "code": not (run and run.model.is_one_unit),
    }
    return [name for name in names if not unfit.get(name)]


def snippet(address: str, view: View) -> str:
    """The iframe's HTML, as plain text: it is shown and not run."""
    height = 500 if view.parts <= EMBEDDED_PARTS and not view.practice else 900
    title, note = view.words()
    frame = h.iframe(
        src=address,
        title=title or "Perceptron Lab",
        width="700",
        height=height + 120 * bool(title or note),
        style="max-width:100%;border:0",
        loading="lazy",
        allow="clipboard-write",
    )
    return str(frame)


def _tab(state: State, site: str) -> Markup:
    words, offered = shared_texts(state), _offered(state)
    chosen = [name for name in offered if name in shared_parts(state)] or ["plot"]
    draft, texts = link_of(state)
    texts = {**texts, **words}
    show = "" if {*chosen} == EMBEDDED_PARTS & {*offered} else ",".join(chosen)
    framed = {**texts, "embed": "1", "show": show}
    address = site + fragment_of(draft, framed)

    link: Child = [
        text_to_take(_("Link"), "link", site + fragment_of(draft, texts), 2),
        row(copy_button("link")),
    ]
    frame: Child = [
        text_to_take(
            _("The live lab, where students can change settings: code to embed"),
            "snippet",
            snippet(address, View(framed)),
            3,
        ),
        row(copy_button("snippet"), h.a(_("Preview the frame"), href=address, target="_blank")),
    ]
    if too_big_for_a_link(draft):
        link, frame = h.p(_("This data is too big for a link. Save it as a file instead.")), None
    is_still = not state.view.practice and {*chosen} <= {*FIGURE_PARTS}
    file = [
        h.p(
            _(
                "A figure file steps through this run at once, on any site or slide, "
                "with no Python."
            ),
            class_="quiet",
        ),
        row(button(_("Download the figure file"), "download", "html", class_="primary")),
        error_slot("download", state.error("download")),
    ]

    ticks = [
        checkbox(_(PARTS[name]), "share-part", name, name in chosen, disabled=chosen == [name])
        for name in offered
    ]
    locks = [
        checkbox(
            _(FIELDS[name].title) if name in FIELDS else _("Everything"),
            "share-lock",
            name,
            name in shared_locks(state),
        )
        for name in LOCKS
    ]
    boxes = [
        labelled(
            title,
            f"share-{name}",
            text_box(f"share-{name}", words[name]),
        )
        for name, title in (("title", _("Title")), ("note", _("A few sentences for your students")))
    ]
    return join(
        h.div(link, id="share-link"),
        h.div(boxes, class_="columns", id="share-words"),
        h.fieldset(h.legend(_("Settings that are locked")), row(locks), id="share-locks"),
        h.h3(_("Embed it")),
        h.fieldset(
            h.legend(_("Parts that the embedded figure shows")), row(ticks), id="share-parts"
        ),
        h.div(row(theme_choice(state)), id="share-theme"),
        h.div(file if is_still else None, id="share-file"),
        h.div(frame, id="share-frame"),
    )
