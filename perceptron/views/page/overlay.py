"""Several pages' markup laid over one another, so that what they share is written once.

What is on only some pages is wrapped, and the wrapper's classes say which: "on p0 p2".
Take away the wrappers that do not name a page, and what is left is that page, in its own order.

>>> overlay([Markup("<p>x</p><p>1</p>"), Markup("<p>x</p>")])
'<p>x</p><div class="on p0"><p>1</p></div>'
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from perceptron.views.markup import Markup, element, join

# Groups are looked into. Any other element is shared whole, or not at all.
# In escaped markup, every < and > belongs to a tag.
_TOKEN = re.compile(
    r"""<(?P<opens>svg|g|div)\b[^>]*>
      | </(?P<closes>svg|g|div)>
      | <(?P<whole>\w+)\b.*?</(?P=whole)>
      | <[^>]*>
      | [^<]+""",
    re.VERBOSE | re.DOTALL,
)


class _Piece(NamedTuple):
    """A group's opening tag, its name and its children; or else just some markup."""

    text: str
    group: str
    children: Sequence["_Piece"]


_Key = tuple[str, int]  # A piece's text, and how many with that text come before it.


def page_class(page: int) -> str:
    """The class of the wrappers that show on a page."""
    return f"p{page}"


def overlay(pages: Sequence[Markup]) -> Markup:
    """All the pages as one piece of HTML."""
    return _merged({page: _pieces(markup) for page, markup in enumerate(pages)}, "div")


def _pieces(markup: Markup) -> list[_Piece]:
    open_groups: list[list[_Piece]] = [[]]
    for token in _TOKEN.finditer(markup):
        if token["opens"]:
            children: list[_Piece] = []
            open_groups[-1].append(_Piece(token[0], token["opens"], children))
            open_groups.append(children)
        elif token["closes"]:
            open_groups.pop()
        else:
            open_groups[-1].append(_Piece(token[0], "", ()))
    return open_groups[0]


def _merged(pieces: dict[int, Sequence[_Piece]], wrapper: str) -> Markup:
    """What one group holds on each of its pages. Neighbours on the same pages share a wrapper."""
    written = []
    for pages, neighbours in groupby(_lined_up(pieces), key=sorted):
        markup = join(map(_written, neighbours))
        if len(pages) < len(pieces):
            markup = element(wrapper, markup, class_=" ".join(["on", *map(page_class, pages)]))
        written.append(markup)
    return join(written)


def _written(copies: dict[int, _Piece]) -> Markup:
    """A piece that these pages share."""
    text, group, _children = next(iter(copies.values()))
    if not group:
        return Markup(text)
    children = {page: piece.children for page, piece in copies.items()}
    inside = _merged(children, "div" if group == "div" else "g")
    return Markup(f"{text}{inside}</{group}>")


def _keyed(pieces: Sequence[_Piece]) -> list[tuple[_Key, _Piece]]:
    seen: dict[str, int] = {}
    keyed = []
    for piece in pieces:
        earlier = seen.get(piece.text, 0)
        seen[piece.text] = earlier + 1
        keyed.append(((piece.text, earlier), piece))
    return keyed


def _lined_up(pieces: dict[int, Sequence[_Piece]]) -> Iterator[dict[int, _Piece]]:
    """Each piece with the pages that have it, in an order that keeps every page's own.

    Each page is a queue. A piece waits at the front until the other pages that have it reach it.
    If pages disagree about the order, all are waiting: then one goes early, and is written again.
    """
    keyed = {page: _keyed(each) for page, each in pieces.items()}
    queues = {page: iter(each) for page, each in keyed.items()}
    to_come = Counter(key for each in keyed.values() for key, _piece in each)
    waiting: dict[_Key, dict[int, _Piece]] = {}
    ready: list[_Key] = []

    def advance(page: int) -> None:
        if front := next(queues[page], None):
            key, piece = front
            waiting.setdefault(key, {})[page] = piece
            to_come[key] -= 1
            if to_come[key] == 0:
                ready.append(key)

    for page in queues:
        advance(page)
    while waiting:
        copies = waiting.pop(ready.pop() if ready else next(iter(waiting)))
        yield copies
        for page in copies:
            advance(page)
