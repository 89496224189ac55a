"""The lessons and the lab's default, drawn ahead of time, to be read while Python loads."""

import json

from perceptron.i18n import LANGUAGES, use_language
from perceptron.lab.lessons import lessons
from perceptron.lab.link import fragment_of, parse_link
from perceptron.lab.state import links, navigation
from perceptron.lab.state.session import Session
from perceptron.lab.state.values import State
from perceptron.publish.downloads import Files
from perceptron.views.page.redrawing import WINDOW_SHAPES, needed, redrawn

INDEX = "previews/index.json"
_SITE = ""  # The address is not known yet, and none of these views shows it.


def previewed() -> list[str]:
    """The links that have a preview, without their #."""
    return ["data=and", *(f"lesson={number}" for number in range(1, len(lessons()) + 1))]


def _opened(link: str) -> State:
    """The lab's state once all the work for a link is done."""
    session = Session(lambda state: needed(state, _SITE), State())
    session.libraries.add("numpy")  # The work does without it, if it is not installed.
    session.send(links.open_link, parse_link(f"#{link}"))
    while session.advance():
        pass
    return session.state


def _preview(state: State) -> bytes:
    """By media query, the markup of each box: first for any window, then what a shape changes."""
    boxes, subjects = redrawn(state, _SITE, {}, waiting=True)
    by_query = {"all": boxes}
    for shape, query in WINDOW_SHAPES.items():
        shaped = navigation.in_window(state, **{shape: True})
        by_query[query], _subjects = redrawn(shaped, _SITE, subjects)
    return json.dumps(by_query, ensure_ascii=False).encode()


def previews() -> Files:
    """A file for each link in each language, and the `INDEX` of their names by link.

    The address bar spells a lesson out in full, and so that link has its preview too.
    """
    files, names = {}, {}
    for link in previewed():
        state, name = _opened(link), link.replace("=", "-")
        in_full = links.link_of(state)
        names[link] = names[fragment_of(in_full.draft, in_full.view)[1:]] = name
        for code in reversed(LANGUAGES):  # English comes last, and so stays in use.
            use_language(code)
            files[f"previews/{code}/{name}.json"] = _preview(state)
    return files | {INDEX: json.dumps(names).encode()}
