"""The lists of data and of books, at the top of the form."""

from perceptron.core.notation import clipped
from perceptron.data.examples import EXAMPLES
from perceptron.data.gates import COMMON_GATES, GATES
from perceptron.data.generated import GENERATORS
from perceptron.errors import some
from perceptron.i18n import _, ngettext
from perceptron.lab import sources
from perceptron.lab.books import books
from perceptron.lab.drafts import OWN, Draft
from perceptron.lab.forms import EXAMPLE, LINKED, Form
from perceptron.lab.settings import CONVENTIONS
from perceptron.lab.state.editing import NO_BOOK
from perceptron.lab.state.locks import allows
from perceptron.lab.state.values import State
from perceptron.views.markup import Markup, h
from perceptron.views.page.widgets import (
    labelled,
    options,
    select,
)

ANOTHER_TABLE = "00000001"


def _gate_of(draft: Draft) -> str | None:
    return {outputs: name for name, outputs in GATES.items()}.get(draft.outputs or "")


def _table_title(form: Form) -> str:
    """What one of the user's tables is called, other than “Your data”."""
    table = form.draft.source()
    rows = ngettext("{n} row", "{n} rows", len(table.rows))
    about = f"{clipped(some(table.names, 3), 24)} ({rows})"
    if form.made_from == LINKED:
        return _("From a link: {table}", table=about)
    if form.made_from:
        name = _builtin_titles().get(form.made_from, form.made_from)
        return _(
            "Edited: {table}", table=about if form.made_from == EXAMPLE else f"{name} ({rows})"
        )
    return _("Earlier data: {table}", table=about)


def _own_choices(state: State) -> tuple[dict[str, str], str]:
    """The user's tables and a book's, and the choice that stands for the one on show."""
    seen, form = state.data.seen, state.form
    yours = sources.yours(seen)
    others = {key: each for key, each in sources.own_tables(seen).items() if key != yours}
    titles = {OWN: _("Your data")} | {key: _table_title(each) for key, each in others.items()}
    if EXAMPLE in seen:
        titles[EXAMPLE] = _("The example")
    if form.draft.name == OWN and not form.key and yours:
        return titles | {"": _("Data that is missing")}, ""
    return titles, form.key if form.key in titles else OWN


def _gate_titles() -> dict[str, str]:
    return {
        name: " ".join(w if w[1:].isdigit() else w.upper() for w in name.split("-"))
        for name in GATES
    }


def _builtin_titles() -> dict[str, str]:
    examples = {name: _(example.title) for name, example in EXAMPLES.items()}
    generated = {name: _(generator.title) for name, generator in GENERATORS.items()}
    return _gate_titles() | examples | generated


def data_list(state: State) -> Markup:
    """The user's tables, and all that is built in."""
    draft, titles = state.draft, _builtin_titles()
    own, chosen = _own_choices(state)
    if draft.name != OWN:
        chosen = draft.name if draft.name in titles else _gate_of(draft) or ANOTHER_TABLE
    gates = {name: titles[name] for name in COMMON_GATES} | {
        ANOTHER_TABLE: _("Another truth table")
    }
    rare = {name: titles[name] for name in GATES if name not in COMMON_GATES}
    control = h.select(
        options(own, chosen),
        h.optgroup(options(gates, chosen), label=_("Gates")),
        h.optgroup(options({name: titles[name] for name in EXAMPLES}, chosen), label=_("Examples")),
        h.optgroup(
            options({name: titles[name] for name in GENERATORS}, chosen), label=_("From a seed")
        ),
        h.optgroup(options(rare, chosen), label=_("Rarer gates")),
        id="source",
        data_input="source",
        disabled=state.view.locked("data"),
    )
    return labelled(_("Data"), "source", control)


def _book_in_use(state: State) -> str:
    """The book that was chosen, while its conventions hold."""
    if not (chosen := state.form.book):
        return ""
    given = books()[chosen.name].settings
    ours, theirs = state.draft.rule, Draft(given).rule
    names = [name for name in CONVENTIONS if name in ("labels", "tie", "update", *given)]
    is_alike = all(getattr(ours, name) == getattr(theirs, name) for name in names)
    return chosen.name if ours.method == theirs.method and is_alike else ""


def book_list(state: State) -> Markup | None:
    """The books that the locks allow, if there are any."""
    titles = {name: book.title for name, book in books().items() if allows(state, book.draft)}
    chosen = _book_in_use(state)
    way_back = {NO_BOOK: _("none, with my own settings")} if state.form.book and not chosen else {}
    book = select("book", {"": _("none"), **way_back, **titles}, chosen)
    return labelled(_("Book"), "book", book) if titles else None
