"""Of the readings that find the same first slip, the one under which most follows from it.

A reading is chosen by how long it agrees with the run, which says little if the slip comes early.
"""

from collections.abc import Iterator
from dataclasses import replace

from perceptron.marking.quantities import Kind
from perceptron.marking.scoring import share_earned
from perceptron.marking.tables.fitting import Block, Fitter
from perceptron.marking.tables.headings import heading
from perceptron.marking.tables.numbering import numberings
from perceptron.marking.tables.readings import Reading


def _timings(reading: Reading) -> Iterator[Block]:
    """If no heading says so, its weights may be those before each step or those after it."""
    yield reading.columns
    if not any(heading(name).when in ("old", "new") for name in reading.grid.names):
        other: dict[Kind, Kind] = {"weight": "old", "old": "weight"}
        columns = reading.columns.items()
        yield {column: each.as_kind(other.get(each.kind, each.kind)) for column, each in columns}


def best_followed(reading: Reading, asked: int | None) -> Reading:
    """The reading itself, unless another earns more."""
    if not reading.wrong or reading.numbering.by not in ("step", "update"):
        return reading
    grid, reference, alike = reading.grid, reading.fitter.reference, [reading]
    for numbering in numberings(grid, reference):
        if numbering.by == "step" and not numbering.overrules:
            fitter = Fitter(grid, numbering, reference)
            for columns in _timings(reading):
                other = replace(reading, fitter=fitter, columns=columns)
                is_new = (numbering.steps, columns) != (reading.numbering.steps, reading.columns)
                if is_new and other.wrong and other.wrong[0].step == reading.wrong[0].step:
                    alike += [other] if other.has_the_rows else []
    if len(alike) == 1:
        return reading
    return max(alike, key=lambda each: share_earned(each.work, asked))
