"""What is said beside Undo. All that happens within one entry of the history adds to its notice."""

from collections.abc import Collection
from dataclasses import replace

from perceptron.i18n import N_
from perceptron.lab.books import books
from perceptron.lab.settings import SETTINGS
from perceptron.lab.sources import own_tables
from perceptron.lab.state.locks import locked_names
from perceptron.lab.state.parts import Notice
from perceptron.lab.state.values import State


def _with_notice(state: State, notice: Notice) -> State:
    return replace(state, history=replace(state.history, notice=notice))


def dismiss(state: State) -> State:
    """The notice has been read."""
    return _with_notice(state, Notice())


def saying(state: State, sentence: str) -> State:
    """The state with a sentence about rows, answers or code. It is translated as it is shown."""
    notice = state.history.notice
    sentences = tuple(dict.fromkeys([*notice.sentences, sentence]))
    return _with_notice(state, replace(notice, sentences=sentences))


def _typed(state: State) -> dict[str, str]:
    """The settings in the form that are the user's: no book, remedy or lock has put them there."""
    form = state.form
    given = [{name: tie.after.get(name) for name in tie.names} for tie in form.ties]
    given += [{**books()[form.book.name].settings}] if form.book else []
    return {
        name: text
        for name, text in form.draft.only(SETTINGS.keys() - locked_names(state)).items()
        if name != "write" and all(text != each.get(name) for each in given)
    }


def with_losses_named(
    before: State, after: State, meant: Collection[str] = (), *, is_kept: bool = False
) -> State:
    """The state after a change, which says what that took away, other than what it was meant to."""
    notice = after.history.notice
    typed = {name: text for name, text in _typed(before).items() if name not in meant}
    gone = {
        n: text for n, text in {**typed, **notice.settings}.items() if text != after.form.text(n)
    }
    after = _with_notice(after, replace(notice, settings=gone, is_kept=is_kept))

    was, now = before.data.waiting, after.data.waiting
    if was and was.is_edited and not (now and now.is_edited):
        after = saying(after, N_("The import that you were mending was given up."))
    if own_tables(before.data.seen).keys() - after.data.seen.keys():
        after = saying(after, N_("The list under Data was full, so its least used table has gone."))
    return after
