"""How a figure file's pages are turned.

Each page has a radio button, and style rules show the page whose button is checked. Back and Next
are labels of those buttons, so they need no script. Play and the scrubber do, and wait for it.
"""

from perceptron.i18n import _
from perceptron.views.markup import Markup, h
from perceptron.views.page.figure_pages import Page
from perceptron.views.page.overlay import overlay, page_class

# The outline shows only in high contrast, which takes backgrounds away.
_CURRENT_LINE = "background:var(--fires);outline:2px solid transparent;scroll-snap-align:center"


def _radio_id(index: int) -> str:
    return f"page-{index}"


def _when_on(index: int) -> str:
    return f"main:has(#{_radio_id(index)}:checked)"


def page_rules(count: int, opening: int) -> str:
    """Show what is on the checked page. A browser with no :has() shows the opening one."""
    shown = ",".join(f"{_when_on(index)} .{page_class(index)}" for index in range(count))
    still = f".{page_class(opening)}{{display:revert}}#turner,#scrub{{display:none}}"
    return f"{shown}{{display:revert}}@supports not selector(:has(a)){{{still}}}"


def table_rules(pages: list[Page]) -> str:
    """Mark the checked page's line of the table, and scroll to it as file.css describes."""
    lines, scrolls = [], []
    for index, (step, _phase) in enumerate(pages):
        lines.append(f'{_when_on(index)} [data-step="{step}"]')
        # An animation starts again only if its name changes, so there are two that take turns.
        name = "odd" if index % 2 else "even"
        scrolls.append(f"{_when_on(index)} #table{{animation-name:{name}}}")
    return f"{','.join(lines)}{{{_CURRENT_LINE}}}{''.join(scrolls)}"


def controls(positions: list[str], opening: int) -> Markup:
    """The controls, from each page's words for where it is in the run."""
    indices = range(len(positions))
    scrub = h.input(
        type="range", id="scrub", max=indices[-1], value=opening, aria_label=_("Step"), hidden=True
    )
    where = h.div(overlay([h.span(text) for text in positions]), id="position", class_="quiet")
    radios = [_radio(index, positions[index], index == opening) for index in indices]
    words = {"data_play": _("Play"), "data_pause": _("Pause")}
    turner = h.div(
        h.div(radios, role="radiogroup", aria_label=_("Step")),
        h.div(_labels(_("Back"), -1, indices), id="back"),
        h.button(_("Play"), id="play", class_="primary", hidden=True, **words),
        h.div(_labels(_("Next"), 1, indices), id="next"),
        id="turner",
    )
    return h.div(h.div(scrub, where, class_="row"), turner, id="controls")


def _radio(index: int, position: str, is_checked: bool) -> Markup:
    return h.input(
        type="radio", name="page", id=_radio_id(index), checked=is_checked, aria_label=position
    )


def _labels(text: str, by: int, indices: range) -> Markup:
    """On each page, a label for the radio button that is `by` pages away, if there is one."""
    labels = []
    for index in indices:
        if index + by in indices:
            labels.append(h.label(text, for_=_radio_id(index + by)))
        else:
            labels.append(h.label(text, aria_disabled="true"))
    return overlay(labels)
