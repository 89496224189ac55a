"""Controls. Each names its handler in `data-action` (a click) or `data-input` (a new value)."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from perceptron.core.notation import clipped
from perceptron.i18n import _
from perceptron.lab.drafts import FIELDS
from perceptron.views.markup import Child, Markup, h, join


class Part(NamedTuple):
    """How to fill one box. It is drawn again only when what it is `about` has changed."""

    name: str
    about: object
    draw: Callable[[], Child]


def setting_in_words(name: str, text: str) -> tuple[str, str]:
    """A setting's title, and its value as a list would show it."""
    field = FIELDS[name]
    if name == "batch" and text.isdecimal():
        return _(field.title), _("after every {n} rows", n=clipped(text, 14))
    return _(field.title), _(field.choices[text]) if text in field.choices else clipped(text, 14)


def box(name: str, **more: object) -> Markup:
    """An empty box, for a `Part` to fill."""
    return h.div(id=name, data_box=True, **more)


def free_text(name: str, text: str, rows: int, **more: object) -> Markup:
    """A text area. Its handler has its own name."""
    usual = {"id": name, "data_input": name, "spellcheck": "false"}
    return h.textarea("\n", text, rows=rows, **usual | more)  # Browsers drop one first line break.


def tab_strip(name: str, titles: Mapping[str, str], chosen: str) -> Markup:
    """Buttons of which one is down."""
    tabs = [
        h.button(
            title,
            id=f"{name}-{key}",
            data_action=name,
            data_value=key,
            aria_pressed=str(key == chosen).lower(),
        )
        for key, title in titles.items()
    ]
    return h.div(tabs, class_=f"tabs {name}s") if len(tabs) > 1 else Markup()


def undo_buttons(place: str) -> Markup:
    """Undo and redo."""
    return join(button(_("Undo"), "undo", place), button(_("Redo"), "redo", place))


def button(text: Child, action: str, value: object = None, **more: object) -> Markup:
    """A button. Its id lets the focus find it again after a redraw."""
    name = action if value is None else f"{action}-{value}"
    return h.button(text, id=name, data_action=action, data_value=value, **more)


def toggle(text: Child, action: str, value: object, pressed: bool, **more: object) -> Markup:
    """A button that stays down."""
    return button(text, action, value, aria_pressed=str(pressed).lower(), **more)


def options(choices: Mapping[str, str], chosen: str | None) -> Markup:
    """The options of a select."""
    return join(h.option(text, value=key, selected=key == chosen) for key, text in choices.items())


def select(name: str, choices: Mapping[str, str], chosen: str | None, /, **more: object) -> Markup:
    """A choice of one. Its handler has its own name unless `data_input` is given."""
    return h.select(options(choices, chosen), **{"id": name, "data_input": name} | more)


def text_box(name: str, value: str, /, **more: object) -> Markup:
    """A line of text that the browser leaves alone."""
    quiet = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return h.input(**{"id": name, "data_input": name, "value": value} | quiet | more)


def checkbox(text: str, handler: str, value: object, checked: bool, **more: object) -> Markup:
    """A checkbox inside its label."""
    tick = h.input(
        type="checkbox",
        id=f"{handler}-{value}",
        data_input=handler,
        value=value,
        checked=checked,
        **more,
    )
    return h.label(tick, text, class_="check")


def labelled(title: str, name: str, control: Child) -> Markup:
    """A control under its label."""
    return h.div(h.label(title, for_=name), control, class_="field")


def error_slot(name: str, message: str = "") -> Markup:
    """Where a field's problem is named."""
    return h.p(message, id=f"error-{name}", class_="error", role="alert")


def row(*children: Child) -> Markup:
    """Controls side by side, wrapping when they must."""
    return h.div(children, class_="row")


def scrolling(name: str, *children: Child, **more: object) -> Markup:
    """Something that may be wider than the page, and can be scrolled by keyboard."""
    return h.div(children, class_="scroll", tabindex=0, role="group", aria_label=name, **more)


def copy_button(target: str, action: str = "copy", **more: object) -> Markup:
    """Copies an element's text, and says beside itself how that went."""
    return join(
        button(_("Copy"), action, target, **more),
        h.span(id=f"copied-{target}", role="status", class_="quiet"),
    )


def text_to_take(title: str, name: str, text: str, rows: int) -> Markup:
    """Text to select. It is always shown, as a frame may forbid the clipboard and downloads."""
    return labelled(title, name, h.textarea(text, id=name, rows=rows, readonly=True))
