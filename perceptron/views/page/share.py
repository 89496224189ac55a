"""The “Share” tab: a link, and a frame to put in a course site."""

from collections.abc import Mapping, Set

from perceptron.data.link import EMBEDDED_PARTS, PARTS, fragment_of, too_big_for_a_link
from perceptron.data.setups import FIELDS, Setup
from perceptron.data.viewing import View
from perceptron.i18n import _
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.widgets import (
    checkbox,
    copy_button,
    labelled,
    row,
    text_box,
    text_to_take,
)

LOCKS = ["all", "data", "rule", "weights", "threshold", "rate", "seed", "rounds"]


def share_layout(view: View, parts: Set[str]) -> Markup:
    """The choices, and a box for what they produce."""
    shown = [checkbox(_(title), "share-part", name, name in parts) for name, title in PARTS.items()]
    locks = [
        checkbox(
            _(FIELDS[name].title) if name in FIELDS else _("Everything"),
            "share-lock",
            name,
            name in view.locks,
        )
        for name in LOCKS
    ]
    words = [
        labelled(
            title,
            f"share-{name}",
            text_box(
                f"share-{name}", view.texts.get(name, ""), data_input="share-words", name=name
            ),
        )
        for name, title in (("title", _("Title")), ("note", _("A few sentences for your students")))
    ]
    choices = h.div(
        h.fieldset(h.legend(_("Parts that the embedded figure shows")), row(shown)),
        h.fieldset(h.legend(_("Settings that are locked")), row(locks)),
        words,
    )
    return h.div(h.div(id="shared"), choices, class_="columns")


def save_instead(can_save: bool) -> Markup:
    """Says that a link will not do."""
    text = _("This data is too big for a link. Save it as a file instead.")
    return row(h.span(text), can_save and h.button(_("Save"), data_action="save"))


def snippet(address: str, view: View) -> str:
    """The iframe's HTML."""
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
    return str(frame)  # As plain text, it is shown and not run.


def shared(page: str, setup: Setup, texts: Mapping[str, str], parts: Set[str]) -> Markup:
    """The link and the snippet. `page` is the site's address."""
    if too_big_for_a_link(setup):
        return save_instead(can_save=not View(texts).practice)
    show = "" if parts == EMBEDDED_PARTS else ",".join(name for name in PARTS if name in parts)
    framed = {**texts, "embed": "1", "show": show}
    address = page + fragment_of(setup, framed)
    return join(
        text_to_take(_("Link"), "link", page + fragment_of(setup, texts), 2),
        row(copy_button("link")),
        text_to_take(_("Code to embed"), "snippet", snippet(address, View(framed)), 4),
        row(copy_button("snippet"), h.a(_("Preview the figure"), href=address, target="_blank")),
    )
