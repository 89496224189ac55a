"""Input columns of words, and the inputs of 0 and 1 that they become."""

from collections.abc import Iterable, Mapping, Sequence

from perceptron.data.cells import TRUTH, KeyOf, is_missing, is_word
from perceptron.data.choices import Choices
from perceptron.data.classes import LEANING, rank
from perceptron.data.columns import columns_called
from perceptron.data.table import MOST_INPUTS, Table
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, slices

MOST_WORDS = 30  # A column with more is seldom meant as an input.


class Words:
    """One column's words. Two become one input; more become an input each, or "one-hot".

    >>> colour = Words("colour", ["red", "green", "blue", "Red"], Choices().key)
    >>> colour.inputs, colour.coded("Red")
    (['colour=blue', 'colour=green', 'colour=red'], ['0', '0', '1'])
    >>> size = Words("size", ["small", "big"], Choices().key)
    >>> size.inputs, size.coded("big")
    (['size=small'], ['0'])
    """

    def __init__(self, name: str, cells: Iterable[str], key_of: KeyOf) -> None:
        keys = {cell: key for cell in cells if (key := key_of(cell))}
        self.is_yes_or_no = _are_yes_or_no({key.casefold() for key in keys.values()})
        if self.is_yes_or_no:
            keys = {cell: key.casefold() for cell, key in keys.items()}
        firsts = {key: cell for cell, key in reversed(keys.items())}
        in_order = sorted(firsts, key=rank)

        self.name, self.keys = name, keys  # The keys are by spelling.
        self.spellings = [firsts[key] for key in in_order]
        if self.is_yes_or_no:
            self.inputs = [name]
            self._ones = [next((key for key in in_order if LEANING[key] > 0), "")]
        else:
            self._ones = in_order[1:] if len(in_order) == 2 else in_order  # Each input's word.
            self.inputs = [f"{name}={firsts[key]}" for key in self._ones]

    def coded(self, cell: str) -> list[str]:
        """A cell's inputs. A missing cell stays as it is."""
        if cell not in self.keys:
            return [cell]
        return ["1" if self.keys[cell] == key else "0" for key in self._ones]


def _are_yes_or_no(keys: set[str]) -> bool:
    """Whether there is a word for yes, one for no, or one of each."""
    return keys <= LEANING.keys() and len({LEANING[key] for key in keys}) == len(keys)


def said_to_be_words(table: Table, choices: Choices) -> list[int]:
    """The columns that the `words` setting names."""
    return columns_called(table, choices.words or "", "words")


def find_words(table: Table, columns: Sequence[int], choices: Choices) -> Job[Mapping[int, Words]]:
    """Those of some columns that are of words: they have no number, or are said to be words."""
    said = set(said_to_be_words(table, choices))
    first = table.cells(0) if table.rows else [""] * len(table.names)

    def fits(cell: str, column: int) -> bool:
        return column in said or is_word(cell) or is_missing(cell)

    seen: dict[int, dict[str, None]] = {i: {} for i in columns if fits(first[i], i)}
    for some_rows in slices(len(table.rows), len(table.names), 8_000):
        if not seen:
            break
        cells = list(zip(*(row.split("\t") for row in table.rows[some_rows])))
        for column, known in list(seen.items()):
            new = [cell for cell in dict.fromkeys(cells[column]) if cell not in known]
            if not all(fits(cell, column) for cell in new):
                del seen[column]
            elif len(known) <= 2 * MOST_INPUTS:  # Any more are too many to be used.
                known.update(dict.fromkeys(new))
        yield Progress(N_("Reading the data"))

    found = {}
    for column, known in seen.items():
        # T and F are numbers already, and a column with nothing in it has no words.
        if not all(cell.casefold() in TRUTH or is_missing(cell) for cell in known):
            found[column] = Words(table.names[column], known, choices.key)
            yield Progress(N_("Reading the data"))
    return found
