"""What a column seems to hold, going by some of its cells."""

from perceptron.core.numbers import is_numeral
from perceptron.data.cells import TRUTH, class_key, holes_among, is_missing, is_word
from perceptron.data.classes import MOST_CLASSES
from perceptron.data.columns import FEWEST_ROWS
from perceptron.data.table import Table
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress

_SAMPLE_CELLS = 60_000


class Sample:
    """Some of one column's cells, spread evenly through the rows."""

    def __init__(self, cells: list[str], every: int, rows: int) -> None:
        self.cells, self.every, self.rows = cells, every, rows
        distinct = dict.fromkeys(cells)
        holes = holes_among(distinct)
        self.spellings = [cell for cell in distinct if not (is_missing(cell) or cell in holes)]
        # Its values; or if there are many, enough of them to show that.
        self.classes = {class_key(cell) or "" for cell in self.spellings[: 3 * MOST_CLASSES]}

    @property
    def has_gaps(self) -> bool:
        return len(set(self.cells)) > len(self.spellings)

    @property
    def is_text(self) -> bool:
        if self.spellings and all(cell.casefold() in TRUTH for cell in self.spellings):
            return False
        return all(map(is_word, self.spellings))

    @property
    def is_measured(self) -> bool:
        """Whether it has many values, or several that are not whole."""
        if len(self.spellings) > 3 * MOST_CLASSES or len(self.classes) > MOST_CLASSES:
            return True
        fractional = [key for key in self.classes if is_numeral(key) and "." in key]
        return len(self.classes) > 2 and bool(fractional)

    @property
    def has_classes(self) -> bool:
        """Whether a few values come up again and again, or the values are 0, 1, 2 and so on."""
        if self.is_measured or not 2 <= len(self.classes) < len(self.cells):
            return False
        count = len(self.classes)
        return count == 2 or 2 * count <= len(self.cells) or self.is_numbering

    @property
    def is_numbering(self) -> bool:
        """Whether its values are 0, 1, 2 and so on, and few enough to be classes."""
        count = len(self.classes)
        numbered = ({str(i) for i in range(first, first + count)} for first in (-1, 0, 1))
        return 2 <= count <= MOST_CLASSES and self.classes in numbered

    def looks_like_id(self, *, is_first: bool) -> bool:
        """Whether it counts the rows, in any order, or holds long serial numbers."""
        if self.rows < FEWEST_ROWS or not all(
            cell.isascii() and cell.isdecimal() for cell in self.cells
        ):
            return False
        numbers = [int(cell[:30]) for cell in self.cells]
        counted = list(range(numbers[0], numbers[0] + self.rows, self.every))
        if numbers == counted and (numbers[0] <= 1 or is_first):
            return True
        if self.rows > 4 and len(set(numbers)) == len(numbers) and max(numbers) <= self.rows:
            return True
        is_long = 2 * sum(number >= 100_000 for number in numbers) > len(numbers)
        is_round = all(number % 10 == 0 for number in numbers)
        return is_first and is_long and not is_round and len(set(numbers)) > 0.8 * len(numbers)


def sampled(table: Table) -> Job[list[Sample]]:
    """A sample of each column. The last, which is the usual label, has all of its cells."""
    every = len(table.rows) * len(table.names) // _SAMPLE_CELLS + 1
    rows = [row.split("\t") for row in table.rows[::every]]
    cells = list(zip(*rows)) or [()] * len(table.names)
    columns = []
    for each in cells[:-1]:
        columns.append(Sample(list(each), every, len(table.rows)))
        yield Progress(N_("Reading the data"))
    return [*columns, Sample(table.column(len(columns), slice(None)), 1, len(table.rows))]
