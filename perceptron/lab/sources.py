"""Taking a form to other data, or to a book and back. What was tied to the data goes with it."""

from collections.abc import Mapping
from dataclasses import replace

from perceptron.data.choices import TABLE_CHOICES
from perceptron.lab.books import books
from perceptron.lab.changes import changed, settled, with_draft
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import EXAMPLE, LINKED, ChosenBook, Form, Texts, Tie
from perceptron.lab.owners import OF_BOTH, OF_THE_TABLE, together_with
from perceptron.lab.settings import SETTINGS

OF_THE_DATA = ("data", *TABLE_CHOICES, "extra", "scale", "test")
MOST_TABLES = 10

Seen = Mapping[str, Form]  # By source, the last form that was on each data set; the latest last.


def tied(form: Form, draft: Draft) -> Form:
    """The form with this draft, for as long as it stays on its data."""
    return replace(with_draft(form, draft), ties=(*form.ties, Tie(form.draft.texts, draft.texts)))


def _taken_back(form: Form, tie: Tie) -> Form:
    """The form without a change. A setting that has been changed since then stays as it is."""
    names = [
        name
        for name in tie.names
        if all(form.text(each) == tie.after.get(each, "") for each in together_with(name))
    ]
    # They are emptied first, or a change of method would set them aside as if they were typed.
    form = changed(form, {name: "" for name in names if name != "rule"})
    if "rule" in names:
        form = changed(form, {"rule": tie.before.get("rule", "")})
    earlier = form.draft.changed({name: tie.before.get(name, "") for name in [*SETTINGS, *names]})
    suited = changed(Form(earlier), {"rule": form.text("rule")})
    return changed(form, {name: suited.text(name) for name in names})


def _untied(form: Form) -> tuple[Form, list[Tie]]:
    """The form without its ties, and the changes that would bring them back."""
    ended: list[Tie] = []
    for tie in reversed(form.ties):
        after, form = form.draft.texts, _taken_back(form, tie)
        ended.insert(0, Tie(form.draft.texts, after))
    return replace(form, ties=()), ended


def _tied_again(form: Form, ties: list[Tie]) -> Form:
    """A tie holds again if what it changed is as it was. Only a round limit suits any method."""
    for tie in ties:
        names = tie.names if tie.names == ["rounds"] else [*tie.names, "rule"]
        if tie.names and all(form.text(name) == tie.before.get(name, "") for name in names):
            changes = {name: tie.after.get(name, "") for name in tie.names}
            form = tied(form, form.draft.changed(changes))
    return form


def _moved_to(form: Form, target: Form) -> Form:
    """One form's settings on another's data, with that data's choices. Neither has ties."""
    target = replace(target, aside=form.aside)
    under_method = replace(target, draft=target.draft.changed(form.method_texts))
    target = settled(target, under_method, groups=OF_THE_TABLE)
    texts = form.draft.changed({name: target.text(name) for name in OF_THE_DATA}).texts
    arrived = replace(target, draft=Draft(texts, target.draft.table), book=form.book)
    return settled(form, arrived, groups=OF_BOTH)


def on_data_of(form: Form, target: Form, changes: Texts | None = None) -> Form:
    """The form on the data that another form is on, with the choices that were made for that.

    Any changes are made on the way, once the old data's ties have ended.
    """
    target, ties = _untied(target)
    return _tied_again(_moved_to(changed(_untied(form)[0], changes or {}), target), ties)


def last_on(seen: Seen, source: str) -> Form:
    """The last form that was on some data, or else a new one."""
    return seen.get(source) or Form(Draft({"data": source}))


def up_to_date(form: Form, seen: Seen) -> Form:
    """An earlier form, with any edits that have been made to its table since."""
    latest = own_tables(seen).get(form.key, form)
    return form if latest.draft.table == form.draft.table else on_data_of(form, latest)


def _under_book(draft: Draft, name: str) -> Draft:
    return draft.changed(dict.fromkeys(SETTINGS, "") | books()[name].settings)


def without_book(form: Form, seen: Seen) -> Form:
    """From a book's example, the form before it comes back. Elsewhere, only its settings do."""
    if not form.book:
        return form
    name, earlier = form.book
    example = books()[name].draft
    if (EXAMPLE if example.table else example.name) not in (form.source, form.made_from):
        before = _untied(earlier)[0].draft
        conventions = Tie(before.texts, _under_book(before, name).texts)
        return replace(_taken_back(form, conventions), book=None)
    return up_to_date(earlier, seen)


def with_book(form: Form, name: str, seen: Seen) -> Form:
    """A book's conventions, which stay; and its example, whose own settings are tied to it."""
    example, earlier = books()[name].draft, without_book(form, seen)
    target = Form(example, key=EXAMPLE) if example.table else last_on(seen, example.name)
    form = _untied(earlier)[0]
    form = _moved_to(replace(form, draft=_under_book(form.draft, name)), _untied(target)[0])
    return replace(tied(form, example), book=ChosenBook(name, earlier))


def on_exercise(form: Form, draft: Draft) -> Form:
    """The form with an exercise that was made up. Its rows and its start are not the user's."""
    target = Form(draft, key="" if draft.table is None else EXAMPLE)
    return tied(_moved_to(_untied(form)[0], target), draft)


def _number_of(key: str) -> int:
    return int(key.removeprefix("Table "))


def own_tables(seen: Seen) -> dict[str, Form]:
    """The forms that have tables of the user's, the oldest first."""
    keys = [key for key, form in seen.items() if form.key and key != EXAMPLE]
    return {key: seen[key] for key in sorted(keys, key=_number_of)}


def new_key(seen: Seen) -> str:
    """A key that no table has."""
    return f"Table {max(map(_number_of, own_tables(seen)), default=0) + 1}"


def yours(seen: Seen) -> str:
    """The key of “Your data”: the last table that was imported, or else the first of any kind."""
    tables = own_tables(seen)
    imported = [key for key, form in tables.items() if not form.made_from]
    return imported[-1] if imported else next(iter(tables), "")


def with_seen(seen: Seen, form: Form) -> Seen:
    """What has been seen, once a form has. Past the limit, the table unseen for longest goes."""
    seen = {key: each for key, each in seen.items() if key != form.source} | {form.source: form}
    if len(tables := own_tables(seen)) > MOST_TABLES:
        del seen[next(key for key in seen if key in tables and key != yours(seen))]
    return seen


def edited(form: Form, draft: Draft, seen: Seen) -> Form:
    """The form with an edited table. An edit of what is not the user's makes a new table."""
    if form.key not in ("", EXAMPLE):
        return with_draft(form, draft)
    return replace(with_draft(form, draft), key=new_key(seen), made_from=form.source)


def from_link(draft: Draft, book: str, seen: Seen) -> Form:
    """A link's form. With a book, it is as if the book and then the rest had been chosen."""
    book = book or next((name for name, each in books().items() if each.draft == draft), "")
    form = with_book(Form(Draft({"data": "and"})), book, {}) if book else Form()
    if book and (form.draft.name, form.draft.table) == (draft.name, draft.table):
        return with_draft(form, draft)
    if draft.table is None:
        return Form(draft, book=form.book)
    for known in own_tables(seen).values():
        is_read_alike = known.draft.only(OF_THE_DATA) == draft.only(OF_THE_DATA)
        if is_read_alike and known.draft.table == draft.table:
            return replace(known, draft=draft, aside={}, ties=(), book=form.book)
    return Form(draft, book=form.book, key=new_key(seen), made_from=LINKED)
