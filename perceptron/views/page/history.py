"""Undo and Redo; and beside them, what the last change took out of view."""

from collections.abc import Iterator

from perceptron.i18n import _
from perceptron.lab.drafts import FIELDS
from perceptron.lab.state.parts import Notice
from perceptron.lab.state.undoing import can_redo, can_undo
from perceptron.lab.state.values import State
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.widgets import Part, button, setting_in_words

_MOST_NAMED = 3


def parts(state: State) -> Iterator[Part]:
    """The one box that has both."""
    about = state.history.notice, can_undo(state), can_redo(state)
    yield Part("history", about, lambda: _tools(state.view.embedded, *about))


def _setting(name: str, text: str) -> str:
    title, value = setting_in_words(name, text)
    return f"{title} ({value})"


def notice_text(notice: Notice) -> str:
    """What has been replaced or set aside."""
    sentences = [_(each) for each in notice.sentences]
    names = [name for name in FIELDS if name in notice.settings]
    names.sort(key=lambda name: name == "rule")  # Typed numbers come first.
    named = names if len(names) <= _MOST_NAMED else names[: _MOST_NAMED - 1]
    settings = ", ".join(_setting(name, notice.settings[name]) for name in named)
    if named != names:
        settings = _("{settings} and {n} more", settings=settings, n=len(names) - len(named))
    if settings:
        words = _("Set aside: {settings}.") if notice.is_kept else _("Replaced: {settings}.")
        sentences.append(words.format(settings=settings))
    return " ".join(sentences)


def _tools(is_embedded: bool, notice: Notice, has_past: bool, has_future: bool) -> Markup:
    """A button that has nothing to do is not disabled outright, as it would lose the focus."""
    buttons = [
        button(_("Undo"), "undo", "any", aria_disabled=not has_past and "true"),
        button(_("Redo"), "redo", "any", aria_disabled=not has_future and "true"),
    ]
    return join(
        h.p(notice_text(notice), id="replaced", role="status"),
        buttons if has_past or has_future or not is_embedded else None,
        button("✕", "dismiss", aria_label=_("Dismiss")) if notice else None,
    )
