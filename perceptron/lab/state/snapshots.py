"""The lab's state as text, so that a tab has it again after a reload. Runs are trained again."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from perceptron.data.table import Origin, Table
from perceptron.lab import sources
from perceptron.lab.drafts import Draft
from perceptron.lab.forms import ChosenBook, Form, Tie
from perceptron.lab.link import too_big_for_a_link
from perceptron.lab.state import parts
from perceptron.lab.state.history import entries, places_left
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View

VERSION = 2
ROOM = 2_000_000  # Letters, for all tables together. Browsers give a tab's storage about 5 MB.


class _Writer:
    """Each table is written once, and only while there is room for it."""

    def __init__(self, room: int) -> None:
        self.tables: list[Table] = []
        self._room = room
        self._places: dict[int, int | None] = {}  # By a table's identity.

    def _place_of(self, table: Table) -> int | None:
        if id(table) not in self._places:
            self._places[id(table)] = None
            # Counting the cells first saves measuring a table that is far too large.
            if (
                3 * len(table.rows) * len(table.names) < self._room
                and (size := _size_of(table)) <= self._room
            ):
                self._room -= size
                self._places[id(table)] = len(self.tables)
                self.tables.append(table)
        return self._places[id(table)]

    def has_room(self, *drafts: Draft) -> bool:
        return all(each.table is None or self._place_of(each.table) is not None for each in drafts)

    def draft(self, draft: Draft) -> list[Any]:
        return [draft.texts, draft.table and self._place_of(draft.table)]

    def form(self, form: Form) -> dict[str, Any]:
        book = form.book if form.book and self.has_room(form.book.earlier.draft) else None
        return {
            "draft": self.draft(form.draft),
            "book": book and [book.name, self.form(book.earlier)],
            **{name: getattr(form, name) for name in ("aside", "ties", "key", "made_from")},
        }

    def waiting(self, waiting: parts.Import | None) -> list[Any] | None:
        """An import's table. One with an open question is not kept, or its guess would stand."""
        found = waiting and waiting.found
        if not (waiting and found and self.has_room(found)):
            return None
        if waiting.questions or found.source().origin.questions:
            return None
        return [self.draft(found), waiting.is_test, waiting.answers, waiting.is_edited]

    def entries(self, some: Iterable[parts.Entry]) -> list[dict[str, Any]]:
        fitting = (each for each in some if self.has_room(each.form.draft, each.place.linked))
        return [self.entry(each) for each in fitting]

    def entry(self, entry: parts.Entry) -> dict[str, Any]:
        place = entry.place
        return {
            "number": entry.number,
            "form": self.form(entry.form),
            "waiting": self.waiting(entry.waiting),
            "place": {**vars(place), "view": place.view.texts, "linked": self.draft(place.linked)},
            **{name: vars(getattr(entry, name)) for name in ("player", "screen", "sharing")},
            "work": [list(map(_work, each)) for each in (entry.work_done, entry.work_undone)],
        }


def _size_of(table: Table) -> int:
    """In JSON, a tab takes two letters, and a row four more."""
    return sum(map(len, table.rows)) + len(table.rows) * (len(table.names) + 4)


def _work(work: parts.EarlierWork) -> dict[str, Any]:
    if isinstance(work, parts.EarlierProgram):
        return work._asdict()
    return {"key": work.key, "answers": [vars(work.before), vars(work.after)]}


def dump(state: State, room: int = ROOM) -> tuple[str, bool]:
    """The text to store, and whether it has all of the user's tables."""
    writer, seen = _Writer(room), state.data.seen
    writer.has_room(state.draft, state.place.linked)  # These come first, and old entries last.
    kept = {key: form for key, form in seen.items() if writer.has_room(form.draft)}
    left = writer.entries(places_left(state).values())
    record = {
        "version": VERSION,
        "number": state.history.number,
        "entries": writer.entries(reversed(entries(state)))[::-1],
        "left": left,
        "seen": {key: writer.form(form) for key, form in kept.items()},
        "typed": [state.data.pasted, state.practice.finished, state.code.log],
        "experiment": [state.experiment.versus, state.experiment.value, state.experiment.measure],
        "assigning": [state.assigning.pane, state.assigning.texts, state.assigning.names],
        "format": state.exporting.format,
        "tables": [[each.names, each.rows, each.origin.header] for each in writer.tables],
    }
    waiting = state.data.waiting
    loses_mends = waiting and waiting.is_edited and not writer.waiting(waiting)
    is_whole = sources.own_tables(seen).keys() <= kept.keys() and not loses_mends
    return json.dumps(record, ensure_ascii=False, default=list), is_whole


def needs_storage(state: State) -> bool:
    """Whether the user has rows that the address alone would not bring back."""
    others = sources.own_tables(state.data.seen).keys() - {state.form.key}
    is_mending = state.data.waiting and state.data.waiting.is_edited
    return bool(others or is_mending) or too_big_for_a_link(state.draft)


def _draft_from(record: list[Any], tables: list[Table]) -> Draft:
    texts, place = record
    return Draft(texts, None if place is None else tables[place])


def _form_from(record: dict[str, Any], tables: list[Table]) -> Form:
    book = record["book"]
    return Form(
        _draft_from(record["draft"], tables),
        record["aside"],
        tuple(Tie(*each) for each in record["ties"]),
        book and ChosenBook(book[0], _form_from(book[1], tables)),
        record["key"],
        record["made_from"],
    )


def _import_from(record: list[Any], tables: list[Table]) -> parts.Import:
    found, is_test, answers, is_edited = record
    draft = _draft_from(found, tables)
    return parts.Import(
        "", is_test, answers=answers, found=draft, is_edited=is_edited, is_restored=True
    )


def _work_from(record: dict[str, Any]) -> parts.EarlierWork:
    if "program" in record:
        return parts.EarlierProgram(**record)
    from perceptron.marking.answers import Answers  # Not needed to start up.

    before, after = (
        Answers({int(n): row for n, row in each["cells"].items()}, frozenset(each["revealed"]))
        for each in record["answers"]
    )
    return parts.EarlierAnswers(record["key"], before, after)


def _entry_from(record: dict[str, Any], tables: list[Table]) -> parts.Entry:
    place = record["place"]
    place |= {"view": View(place["view"]), "linked": _draft_from(place["linked"], tables)}
    sharing = {
        name: frozenset(value) if isinstance(value, list) else value
        for name, value in record["sharing"].items()
    }
    done, undone = (tuple(map(_work_from, each)) for each in record["work"])
    return parts.Entry(
        record["number"],
        _form_from(record["form"], tables),
        parts.Place(**place),
        record["waiting"] and _import_from(record["waiting"], tables),
        parts.Player(**record["player"]),
        parts.Screen(**record["screen"] | {"focus": tuple(record["screen"]["focus"])}),
        parts.Sharing(**sharing),  # type: ignore[arg-type]
        done,
        undone,
    )


def _state_from(record: dict[str, Any]) -> State:
    tables = [
        Table(tuple(names), tuple(rows), Origin(header=header))
        for names, rows, header in record["tables"]
    ]
    every = [_entry_from(each, tables) for each in record["entries"]]
    pasted, finished, log = record["typed"]
    seen = {key: _form_from(each, tables) for key, each in record["seen"].items()}
    state = State(
        data=parts.Data(seen, pasted=pasted),
        practice=parts.Practice(finished=finished),
        code=parts.Code(log=log),
        experiment=parts.Experiment(*record["experiment"]),
        assigning=parts.Assigning(*record.get("assigning", ())),
        exporting=parts.Exporting(record["format"]),
    )
    # The present entry is missing if there was no room for its table.
    past = [each for each in every if each.number <= record["number"]]
    if not past:
        return state
    here, future = past.pop(), tuple(every[len(past) + 1 :])
    history = parts.History(
        tuple(past), future, here.number, every[-1].number, here.work_done, here.work_undone
    )
    left = [_entry_from(each, tables) for each in record["left"]]
    history = replace(history, left={each.place.name: each for each in left})
    state = replace(state, form=here.form, place=here.place, history=history)
    state = replace(state, data=replace(state.data, waiting=here.waiting))
    return replace(state, player=here.player, screen=here.screen, sharing=here.sharing)


def load(text: str) -> State:
    """The state in some stored text. With none that can be read, the lab starts afresh."""
    try:
        record = json.loads(text)
        return _state_from(record) if record["version"] == VERSION else State()
    except (ValueError, TypeError, LookupError):
        return State()
