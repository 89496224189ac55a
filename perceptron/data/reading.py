"""From a table of text to a dataset of exact numbers. No row is dropped without a word."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from perceptron.data.classes import class_key, two_classes
from perceptron.data.columns import Columns, choose_columns
from perceptron.data.table import Table, check_size
from perceptron.dataset import Block, Dataset, assembling
from perceptron.errors import InputError, quoted
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, slices
from perceptron.numerals import parse_ratio

_SHORT_DECIMALS = re.compile(r"(?:-?[0-9]{1,15}+(?:\.[0-9]{1,14}+)?+\t)*+")


@dataclass(frozen=True)
class Reading:
    """A dataset, and how it was understood from its table."""

    table: Table
    columns: Columns
    data: Dataset
    kept: Sequence[int]  # For each row of the dataset, its row in the table.
    against_rest: bool  # Whether the negative class is several classes.

    @property
    def input_names(self) -> list[str]:
        """The names of the table's columns that are inputs."""
        return [self.table.names[i] for i in self.columns.inputs]


def quick_block(cells: list[str], width: int) -> Block | None:
    """Plain decimals all at once: up to 15 digits, a float identifies a decimal exactly."""
    text = "\t".join(cells) + "\t"
    if not _SHORT_DECIMALS.fullmatch(text):
        return None
    scale = 10 ** max(map(len, re.findall(r"\.([0-9]+)", text)), default=0)
    scaled = np.array(list(map(float, cells))) * scale
    if abs(scaled).max() >= 1e15:
        return None
    return Block(np.rint(scaled).astype(np.int64).reshape(-1, width), scale)


def _block(table: Table, rows: Sequence[int], inputs: Sequence[int]) -> Block:
    wanted = itemgetter(*inputs, 0)  # The extra item makes it a tuple even for one input.
    cells = [cell for row in rows for cell in wanted(table.cells(row))[:-1]]
    if block := quick_block(cells, len(inputs)):
        return block
    ratios: list[tuple[int, int]] = []
    try:
        ratios.extend(map(parse_ratio, cells))
    except InputError as error:
        row, column = divmod(len(ratios), len(inputs))
        problem = str(error) if cells[len(ratios)] else _("the cell is empty.")
        raise InputError(f"{table.place(rows[row], inputs[column])}: {problem}") from None
    return Block.of(ratios, len(inputs))


def labelling(table: Table, column: int) -> Job[tuple[list[str], dict[str, str]]]:
    """Each row's class key, and the first spelling of each class."""
    keys: dict[str, str] = {}  # By spelling.
    found: dict[str, str] = {}
    labels = []
    from_end = len(table.names) - column
    for some in slices(len(table.rows), from_end, 5_000):
        for row in range(some.start, some.stop):
            cell = table.rows[row].rsplit("\t", from_end)[-from_end]
            if cell not in keys:
                if (key := class_key(cell)) is None:
                    missing = _("the label is missing ({text}).", text=quoted(cell))
                    raise InputError(f"{table.place(row, column)}: {missing}")
                keys[cell] = key
                found.setdefault(key, cell)
            labels.append(keys[cell])
        yield Progress(N_("Reading the data"))
    return labels, found


def reading(table: Table, choices: Mapping[str, str | None]) -> Job[Reading]:
    """The dataset that these choices of columns and classes make of a table."""
    columns = choose_columns(table, choices.get("label"), choices.get("columns"))
    names = [table.names[i] for i in columns.inputs]
    check_size(len(table.rows), len(names))
    if (has_product := choices.get("extra") == "product") and len(names) < 2:
        raise InputError(_("The extra input needs two inputs to multiply."), "extra")

    labels, found = yield from labelling(table, columns.label)
    negative, positive = two_classes(found, choices.get("positive"), choices.get("negative"))
    kept: Sequence[int] = range(len(labels))
    if negative is not None and len(found) > 2:
        kept = [row for row in kept if labels[row] in (negative, positive)]
    classes = (
        "" if negative is None else found.get(negative) or choices.get("negative") or negative,
        found.get(positive) or choices.get("positive") or positive,
    )

    blocks = []
    for some in slices(len(kept), len(table.names), 5_000):
        block = _block(table, kept[some], columns.inputs)
        blocks.append(block.with_product() if has_product else block)
        yield Progress(N_("Reading the data"), some.stop, len(kept))
    if has_product:
        names.append(f"{names[0]}·{names[1]}")
    targets = [labels[row] == positive for row in kept]
    data = yield from assembling(blocks, targets, names, classes, has_product=has_product)
    return Reading(table, columns, data, kept, negative is None)
