"""What a cell holds: a number, true or false, nothing, a word, or a class."""

import re
import unicodedata
from collections.abc import Callable, Collection, Set

from perceptron.core.numbers import in_full, is_numeral, number_in

TRUTH = {"t": "1", "true": "1", "f": "0", "false": "0"}
DASHES = frozenset(["-", "--", "---", "–", "—", "−"])  # In place of a number, these are missing.
_MISSING = re.compile(r"\?*|na|n/a|nan|null|<na>|#n/a|#value!|#div/0!|#ref!|#name\?")
_AMOUNT = re.compile(r"[^\w\s]{0,2} ?\d[\d., ]*(?:[^\W\d]{1,3})? ?[^\w\s]{0,2}")

KeyOf = Callable[[str], str | None]  # `class_key`, with letter case kept or not.


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or says that its value is not known."""
    return _MISSING.fullmatch(cell.casefold()) is not None


def is_hole(cell: str) -> bool:
    """Whether a cell that should be a number says that there is none."""
    return cell in DASHES or is_missing(cell)


def holes_among(cells: Collection[str]) -> Set[str]:
    """The dashes among a column's distinct cells, if all the rest are numbers, and two or more.

    Beside + or a single number, a dash is a class.
    """
    if not (dashes := DASHES.intersection(cells)):
        return dashes
    others = [cell for cell in cells if cell not in dashes and not is_missing(cell)]
    return dashes if len(others) > 1 and all(map(is_numeral, others)) else set()


def is_word(cell: str) -> bool:
    """Whether a cell is text. An amount such as $12 or 5 kg is a number that is badly written."""
    return not (is_numeral(cell) or is_missing(cell) or _AMOUNT.fullmatch(cell))


def class_key(label: str, *, keep_case: bool = False) -> str | None:
    """What two spellings of one label share: Yes and YES, 1 and +1.0. None if it is missing."""
    if (value := number_in(label)) is not None:
        return in_full(value)
    key = unicodedata.normalize("NFKC", label).strip()
    if is_missing(key):
        return None
    return key if keep_case else key.casefold()
