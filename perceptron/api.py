"""Training from Python, in a script or a notebook."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from perceptron.core.fields import one_of
from perceptron.core.rule import OFFSETS
from perceptron.core.run import Run
from perceptron.data.columns import label_columns, listing
from perceptron.data.reading.guessing import named_labels
from perceptron.data.reading.inputs import guess_inputs, several_targets
from perceptron.data.reading.samples import sampled
from perceptron.data.table import Origin, Table, plain_names
from perceptron.errors import InputError, Problem, quoted
from perceptron.i18n import _
from perceptron.jobs import Job, finish
from perceptron.lab.books import book_called
from perceptron.lab.drafts import OWN, Draft, is_built_in
from perceptron.lab.ideas import Changes
from perceptron.lab.importing import (
    FILE_OPTIONS,
    LARGEST_FILE,
    check_file,
    confirm,
    guessed,
    open_file,
    with_test_table,
)
from perceptron.lab.link import fragment_of, is_link, parse_link, too_big_for_a_link
from perceptron.lab.remedies import Attempt, try_remedies
from perceptron.lab.saved import is_saved
from perceptron.lab.setups import Setup, set_up
from perceptron.lab.viewing import View, completed
from perceptron.proof.verdict import Verdict, judge
from perceptron.views.export import Export
from perceptron.views.figures.drawing import as_address
from perceptron.views.figures.plots import final_plot
from perceptron.views.formats import FORMATS
from perceptron.views.markup import h
from perceptron.views.notebook import Figure, StepRows, step_rows
from perceptron.views.text.data_notes import data_notes
from perceptron.views.text.verdict import verdict_html

Rows = Iterable[Iterable[Any]]
Source = str | os.PathLike[str] | bytes | Table  # A name, a link, a path, a file's bytes, or rows.


@dataclass(frozen=True, eq=False, kw_only=True)
class Result(Run):
    """A run with its set-up. It exports itself, and a notebook shows its plot and verdict."""

    setup: Setup = field(repr=False)

    @cached_property
    def verdict(self) -> Verdict:
        """Why the run ended as it did, with the evidence."""
        return finish(judge(self))

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The changes of settings that were tried on a run that fell short, and how each did."""
        return finish(try_remedies(self.setup, self, self.verdict))

    @property
    def remedies(self) -> list[Changes]:
        """Those that worked, each as keywords to add to the call of `train`."""
        return [each.changes for each in self.attempts if each.is_remedy]

    def export(self, format: str = "text", *, site: str = "", **view: object) -> str:
        """The run as text, log, table, csv, markdown, latex, dual, json, svg, html or python.

        The keywords, such as `step`, `show` and `decimals`, are as in a link.
        """
        name = one_of(dict.fromkeys(FORMATS, ""), format)
        looks = View.checked({name: as_text(value) for name, value in view.items()})
        verdict = self.verdict if FORMATS[name].needs_verdict else None
        attempts = self.attempts if name == "text" else ()
        return "".join(
            FORMATS[name].pieces(Export(name, self, self.setup, looks, verdict, attempts, site))
        )

    def figure(self, *, site: str = "", **view: object) -> Figure:
        """The figure file, which a notebook shows and steps through. See `export`."""
        return Figure(self.export("html", site=site, **view))

    def table(self, last: int | None = None, **view: object) -> StepRows:
        """The step table, up to a step: a dictionary for each line, as `pandas.DataFrame` takes."""
        looks = View.checked({name: as_text(value) for name, value in view.items()})
        return step_rows(self, looks, last)

    @property
    def link(self) -> str:
        """What to put after the site's address to open this run in the lab."""
        return link_to(self.setup.draft)

    @property
    def notes(self) -> list[str]:
        """What was understood from the data, and what was left out."""
        return data_notes(self.setup)

    def _repr_html_(self) -> str:
        return h.div(
            # A notebook that is not trusted drops <svg>, but keeps an <img>.
            h.img(src=as_address(final_plot(self, self.verdict)), alt=_("Plot"), width=400),
            verdict_html(self, self.verdict),
            map(h.p, self.notes if self.setup.draft.table is not None else []),
        )


def link_to(draft: Draft, view: Mapping[str, str] | None = None) -> str:
    """A draft's link, which must hold all of its data."""
    if too_big_for_a_link(draft):
        raise InputError(_("This data is too big for a link. Save it as a file instead."))
    return fragment_of(draft, view)


def as_text(value: Any) -> str:
    """A Python value as it would be typed. The float 0.1 becomes "0.1", which is one tenth."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | os.PathLike) or not isinstance(value, Iterable):
        return "" if value is None else str(value)
    items = list(value)
    are_lists = any(isinstance(each, Iterable) and not isinstance(each, str) for each in items)
    return ";".join(map(as_text, items)) if are_lists else listing(map(as_text, items))


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return text if isinstance(value, str) else {"True": "1", "False": "0"}.get(text, text)


def table_of(rows: Any, names: Iterable[object] | None = None) -> Table:
    """A table from lists, an array or a data frame. True and False are 1 and 0."""
    if _is_frame(rows):
        names = rows.columns if names is None else names
        if len(set(rows.columns)) < len(rows.columns):
            raise InputError(_("The data frame has two columns with the same name."))
        rows = zip(*(rows[name].to_numpy() for name in rows.columns), strict=True)
    try:
        if isinstance(rows, Mapping):
            raise TypeError
        texts = [list(map(_cell, _not_text(row))) for row in rows]
    except TypeError:
        raise InputError(_("The rows must be a list of lists, or a 2-D array.")) from None
    if names is None:
        return Table.of(plain_names(len(texts[0]) if texts else 3), texts)
    return Table.of(map(str, names), texts)


def _is_frame(rows: object) -> bool:
    return hasattr(rows, "columns") and hasattr(rows, "to_numpy")


def _not_text(row: Any) -> Any:
    if isinstance(row, str | Mapping):
        raise TypeError
    return row


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            start = file.read(200)
            check_file(start, path.stat().st_size)
            return start + file.read(LARGEST_FILE)
    except FileNotFoundError:
        message = _(
            "{name} is not a file, a gate, an example, or a truth table of 2, 4, 8, 16, 32 or "
            "64 zeros and ones."
        )
        raise InputError(message.format(name=quoted(str(path)))) from None
    except OSError as error:
        raise InputError(f"{quoted(str(path))}: {error.strerror}.") from None


def setup_for(
    data: Source | None, texts: Mapping[str, str], test: Table | None = None
) -> Job[Setup]:
    """The set-up for some data. `texts` override a link's or saved file's own."""
    options = {name: text for name, text in texts.items() if name in FILE_OPTIONS}
    changes = {name: text for name, text in texts.items() if name not in FILE_OPTIONS}
    book = book_called(changes.pop("book")) if "book" in changes else None
    if test is None and os.path.isfile(changes.get("test", "")):  # noqa: PTH113 (any text will do)
        test = (yield from open_file(_read(Path(changes.pop("test"))), options)).source()

    is_import = False
    if data is None:
        if book is None:
            raise InputError(_("Name some data, or a book."))
        draft = book.draft
    elif isinstance(data, Table):
        draft = Draft({"data": OWN}, data)
    elif isinstance(data, str) and is_built_in(data):
        draft = Draft({"data": data})
    elif isinstance(data, str) and is_link(data):
        draft = completed(parse_link(data.partition("#")[2])).draft
    else:
        content = data if isinstance(data, bytes) else _read(Path(data))
        draft, is_import = (yield from open_file(content, options)), not is_saved(content)
    if changes.keys() & set(OFFSETS):
        changes = dict.fromkeys(OFFSETS, "") | changes
    draft = draft.changed((book.settings if book else {}) | changes)
    draft.check()

    questions: list[Problem] = []
    if is_import:
        draft, questions = yield from guessed(draft)
    reading = yield from confirm(draft, questions)
    if test is None:
        return (yield from set_up(draft, reading))
    return (yield from set_up((yield from with_test_table(draft, test))))


def result_of(setup: Setup) -> Job[Result]:
    """Train a set-up."""
    run = yield from setup.train()
    return Result(**{each.name: getattr(run, each.name) for each in fields(run)}, setup=setup)


def train(
    data: str | os.PathLike[str] | Rows | None = None,
    *,
    names: Iterable[object] | None = None,
    **settings: object,
) -> Result:
    """Train on a gate, a truth table, an example, a file, a link, rows or a data frame.

    Rows end with their label, and `names` may name their columns. The settings are those of
    the command line; numbers may be given as text, floats or fractions.

    >>> run = train("and", rule="fixed", weights=[0.3, -0.1], threshold=0.2, rate=0.1)
    >>> run.outcome, run.updates, run.weights
    ('trained', [2, 1, 2, 1, 0], (Fraction(1, 10), Fraction(1, 10)))
    """
    names = None if names is None else list(names)
    test = None
    if isinstance(rows := settings.get("test"), Iterable) and not isinstance(rows, str):
        test = table_of(settings.pop("test"), None if _is_frame(rows) else names)
        test = test if _is_frame(rows) or names else replace(test, origin=Origin(header=False))
    texts = {name: as_text(value) for name, value in settings.items() if value is not None}
    if data is None or isinstance(data, str | os.PathLike):
        return finish(result_of(finish(setup_for(data, texts, test))))
    table = table_of(data, names)
    texts |= _columns_of(table, texts, is_frame=_is_frame(data))
    return finish(result_of(finish(setup_for(table, texts, test))))


def _columns_of(table: Table, texts: Mapping[str, str], *, is_frame: bool) -> dict[str, str]:
    """The labels and inputs of rows from Python. Only columns of words are asked about."""
    given = Draft(texts).choices
    if os.path.isfile(given.test_column or ""):  # noqa: PTH113 (any text will do)
        given = replace(given, test=None)
    labels = label_columns(table, given.label)
    if not given.label:
        named = named_labels(table) if is_frame else []
        several = () if given.columns or given.positive else several_targets(table)
        labels = several or tuple(named[-1:]) or labels
    guess = finish(guess_inputs(table, finish(sampled(table)), labels, given, doubt_numbers=False))
    if guess.questions:
        raise InputError.of(guess.questions)
    return guess.choices
