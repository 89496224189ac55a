"""HTML and SVG that are escaped by construction.

>>> h.p("1 < 2", h.b("!"), class_="note", hidden=False)
'<p class="note">1 &lt; 2<b>!</b></p>'
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeAlias

_VOID = {"br", "img", "input", "link", "meta"}


class Markup(str):
    """Text that is already markup. Any other text is escaped on its way in."""

    __slots__ = ()


Child: TypeAlias = "str | int | Iterable[Child] | None"


def _escaped(text: str) -> str:
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def _text(child: Child) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Markup) else _escaped(child)
    if child is None or child is False:
        return ""
    return str(child) if isinstance(child, int) else "".join(map(_text, child))


def join(*children: Child) -> Markup:
    """Several pieces as one. None and False are left out."""
    return Markup(_text(children))


@cache
def _attribute(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def element(tag: str, /, *children: Child, **attributes: object) -> Markup:
    """An element. `aria_label` becomes aria-label; True is a bare attribute and False none."""
    opening = tag
    for name, value in attributes.items():
        if value is True:
            opening += f" {_attribute(name)}"
        elif isinstance(value, float):
            opening += f' {_attribute(name)}="{value:.6g}"'
        elif value is not None and value is not False:
            opening += f' {_attribute(name)}="{_escaped(str(value))}"'
    if tag in _VOID:
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{''.join(map(_text, children))}</{tag}>")


class _Builder:
    def __getattr__(self, tag: str) -> Callable[..., Markup]:
        setattr(self, tag, maker := partial(element, tag.rstrip("_")))  # As in `h.and_`.
        return maker


h = _Builder()
