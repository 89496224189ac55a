"""Of the readings that find the same first slip, the one under which most follows from it.

A reading is chosen by how long it agrees with the run, which says little if the slip comes early.
"""

from collections.abc import Iterator
from dataclasses import replace

from perceptron.marking.quantities import Kind
from perceptron.marking.scoring import Marksheet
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


def _by_step(reading: Reading) -> Iterator[Reading]:
    """The same columns, with a row for each step."""
    grid, reference = reading.grid, reading.fitter.reference
    for numbering in numberings(grid, reference):
        if numbering.by == "step" and not numbering.overrules:
            fitter = Fitter(grid, numbering, reference)
            for columns in _timings(reading):
                is_new = (numbering, columns) != (reading.numbering, reading.columns)
                other = replace(reading, fitter=fitter, columns=columns)
                if is_new and other.has_the_rows and other.wrong:
                    yield other


def best_followed(reading: Reading, asked: int | None) -> Reading:
    """The reading itself, unless another earns more or it has nothing to speak for it."""
    if not reading.wrong or reading.numbering.by not in ("step", "update"):
        return reading
    first, others = reading.wrong[0].step, list(_by_step(reading))
    is_wrong_at_once = reading.numbering.by == "update" and first == reading.numbering.steps[0]
    if others and is_wrong_at_once and not reading.is_explained:
        reading, first = others[0], others[0].wrong[0].step
    alike = [reading, *(each for each in others if each.wrong[0].step == first)]
    if len(alike) == 1:
        return reading
    return max(alike, key=lambda each: Marksheet(each.work).score(asked))
