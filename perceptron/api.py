"""Training from Python, in a script or a notebook."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from perceptron.data.examples import EXAMPLES
from perceptron.data.files import FILE_OPTIONS, LARGEST_FILE, check_file, opening
from perceptron.data.gates import outputs_of
from perceptron.data.link import fragment_of, too_big_for_a_link
from perceptron.data.reading import Reading
from perceptron.data.setups import OWN, Setup
from perceptron.data.table import Table, plain_names
from perceptron.errors import InputError, quoted
from perceptron.fields import one_of
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.run import Run
from perceptron.training import training
from perceptron.verdict import Verdict, judging
from perceptron.views.exports import FORMATS
from perceptron.views.markup import h
from perceptron.views.plot import final_plot
from perceptron.views.verdict import verdict_html


@dataclass(frozen=True, eq=False)
class Result(Run):
    """A run that can explain itself. In a notebook it displays as its plot and verdict."""

    setup: Setup = field(repr=False)
    reading: Reading = field(repr=False)

    @cached_property
    def verdict(self) -> Verdict:
        """Why the run ended as it did, with the evidence."""
        return finish(judging(self))

    def pieces(self, format: str) -> Iterable[str]:
        """`export`, a little at a time."""
        chosen = FORMATS[one_of(dict.fromkeys(FORMATS, ""), format)]
        return chosen.pieces(self.setup, self, self.verdict, None)

    def export(self, format: str = "text") -> str:
        """The run as text, log, table, csv, markdown, latex, json, svg or python."""
        return "".join(self.pieces(format))

    @property
    def link(self) -> str:
        """What to put after the site's address to open this run in the lab."""
        if too_big_for_a_link(self.setup):
            raise InputError(_("This data is too big for a link. Save it as a file instead."))
        return fragment_of(self.setup)

    def _repr_html_(self) -> str:
        return h.div(final_plot(self, self.verdict), verdict_html(self, self.verdict))


def as_text(value: object) -> str:
    """A Python value as it would be typed. The float 0.1 becomes "0.1", which is one tenth."""
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(map(as_text, value))
    return "" if value is None else str(value)


def table_of(rows: Iterable[Iterable[Any]], names: Sequence[str] | None = None) -> Table:
    """A table from lists or an array. True and False among the inputs are 1 and 0."""

    def cells(row: Iterable[Any]) -> list[str]:
        return [as_text(int(x) if isinstance(x, bool | np.bool_) else x) for x in row]

    try:
        texts = [cells(row) for row in rows]
    except TypeError:
        raise InputError(_("The rows must be a list of lists, or a 2-D array.")) from None
    return Table.of(names or plain_names(len(texts[0]) if texts else 3), texts)


def setup_for(data: str | os.PathLike[str] | bytes, texts: Mapping[str, str]) -> Setup:
    """The set-up for a name, a path or a file's bytes. `texts` override a saved file's settings."""
    options = {name: text for name, text in texts.items() if name in FILE_OPTIONS}
    changes = {name: text for name, text in texts.items() if name not in FILE_OPTIONS}
    if isinstance(data, str) and (outputs_of(data) or data.lower() in EXAMPLES):
        return Setup({"data": data}).changed(changes)
    setup = finish(opening(data if isinstance(data, bytes) else _file(Path(data)), options))
    if changes.keys() & {"bias", "threshold"}:
        changes = {"bias": "", "threshold": ""} | changes
    return setup.changed(changes)


def _file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            start = file.read(200)
            check_file(start, path.stat().st_size)
            return start + file.read(LARGEST_FILE)
    except FileNotFoundError:
        raise InputError(
            _(
                "{name} is not a file, a gate, an example, or a truth table of 2, 4, 8, 16, 32 or "
                "64 zeros and ones.",
                name=quoted(str(path)),
            )
        ) from None
    except OSError as error:
        raise InputError(f"{quoted(str(path))}: {error.strerror}.") from None


def result_of(setup: Setup) -> Result:
    """Train a set-up."""
    settings = setup.settings()
    reading = finish(setup.reading())
    run = finish(training(reading.data, settings))
    return Result(**vars(run), setup=setup.pinned(reading), reading=reading)


def train(
    data: str | os.PathLike[str] | Iterable[Iterable[Any]],
    *,
    names: Sequence[str] | None = None,
    **settings: object,
) -> Result:
    """Train a perceptron on a gate, a truth table, an example, a file, or rows.

    Rows end with their label, and `names` may name their columns. The settings are those of
    the command line; numbers may be given as text, floats or fractions.

    >>> run = train("and", rule="fixed", weights=[0.3, -0.1], threshold=0.2, rate=0.1)
    >>> run.outcome, run.updates, run.weights
    ('trained', [2, 1, 2, 1, 0], (Fraction(1, 10), Fraction(1, 10)))
    """
    texts = {name: as_text(value) for name, value in settings.items() if value is not None}
    if isinstance(data, str | os.PathLike):
        return result_of(setup_for(data, texts))
    return result_of(Setup({"data": OWN}, table_of(data, names)).changed(texts))
