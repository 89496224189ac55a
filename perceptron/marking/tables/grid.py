"""From a table's text to headings and rows of cells, whatever program it came from."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from perceptron.core.numbers import NUMERAL, plain
from perceptron.data.reading.delimited import COMMENT, records, separator_of
from perceptron.marking.rounding import is_dash, numeral
from perceptron.marking.tables.headings import VAGUE_ROLES, heading

MOST_COLUMNS = 700
_LATEX_NAMES = {r"\theta": "θ", r"\Delta": "Δ", r"\delta": "δ", r"\cdot": "·", r"\ge ": "≥ "}
_LATEX_SPACE = re.compile(r"(?<!\\)\\(?:[ ,;:!]|quad)")
_DITTOS = ('"', "〃", "”", "″")
_VECTOR = re.compile(r"[(\[]([^()\[\]]*\d[^()\[\]]*)[)\]](?:\^\{?(?:T|\\top)\}?|ᵀ)?")


class Grid(NamedTuple):
    """Rows of equal width, and a name for each column, which may be empty."""

    names: Sequence[str]
    rows: Sequence[Sequence[str]]
    above: Sequence[str] = ()  # The other lines: before the rows, among them, and after them.
    among: Sequence[str] = ()
    below: Sequence[str] = ()
    is_log: bool = False

    def with_notes(self, notes: Sequence[tuple[int, str]], first: int, last: int) -> "Grid":
        """With the other lines, given their places and those of the first and the last row."""
        return self._replace(
            above=[text for place, text in notes if place < first],
            among=[text for place, text in notes if first < place < last],
            below=[text for place, text in notes if place > last],
        )

    @property
    def has_headings(self) -> bool:
        """Whether the names say what the columns hold, and are not just a line of a log."""
        return _is_heading_row(self.names)


def _from_latex(text: str) -> str:
    """The same in plain letters."""
    for command, letter in _LATEX_NAMES.items():
        text = text.replace(command, letter)
    text = re.sub(r"\\hat *\{?y\}?", "ŷ", text)
    text = re.sub(r" *\\times *10\^\{(-?\d+)\}", r"e\1", text)
    text = re.sub(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}", r"\1/\2", text)
    return re.sub(r"\\[a-z]*|[${}]", "", text)


def _closed_up(vector: re.Match[str]) -> str:
    """A vector as one cell, whatever parts the table's cells. (0,5) is taken for two numbers."""
    parts = [each for each in re.split(r"[\s,;]+", vector[1]) if each]
    is_vector = len(parts) > 1 and all(NUMERAL.fullmatch(plain(each)) for each in parts)
    return f"({'¦'.join(parts)})" if is_vector else vector[0]


def _aligned(found: list[list[str]], lines: list[str], width: int) -> list[list[str]]:
    """The cells of a table that has only spaces between them, and mostly `width` on a line."""
    texts = {tuple(line.split()): line for line in lines}
    indents = {words: len(line) - len(line.lstrip()) for words, line in texts.items()}
    margin = max((n for words, n in indents.items() if len(words) == width), default=0)

    def cells(words: tuple[str, ...]) -> list[str]:
        if len(words) < width and indents.get(words, 0) > margin:
            return [" ".join(words)]  # It begins with blank cells, and nothing says how many.
        if len(words) <= width or words not in texts:
            return list(words)
        numbers = [each for each in words if _numbers_in([each])]  # There may be a stray word.
        return numbers if len(numbers) == width else re.split(r"\s{2,}", texts[words].strip())

    return [cells(tuple(words)) for words in found]


def lines_of(text: str) -> list[list[str]]:
    """Each line's cells."""
    text = _LATEX_SPACE.sub(" ", text.lstrip("\ufeff").replace("│", "|"))
    text = _VECTOR.sub(_closed_up, text)
    if re.search(r"&.*\\\\", text):
        rows = [re.split(r"(?<!\\)&", line) for line in text.splitlines() if "&" in line]
        return [list(map(_from_latex, cells)) for cells in rows]
    if "|" in text:  # Markdown has LaTeX between dollars.
        text = re.sub(r"\$([^$|\n]+)\$", lambda maths: _from_latex(maths[1]), text)
    lines = [line for line in text.splitlines() if line.strip()]
    counts = [len(NUMERAL.findall(line[:2000])) for line in lines]
    many = min(sorted(counts)[-3:], default=0) / 2  # Notes have fewer numbers than rows have.
    separator = separator_of("\n".join(line for line, n in zip(lines, counts) if n >= many))
    found = [
        cells[1:] if cells[:1] == [COMMENT] else cells for _line, cells in records(text, separator)
    ]
    if separator == " ":
        widths = Counter(len(cells) for cells in found if _numbers_in(cells) >= many)
        return _aligned(found, lines, widths.most_common(1)[0][0] if widths else 0)
    if separator == "|":
        return [
            [html.unescape(cell) for cell in (cells if cells[0] else cells[1:])]
            for cells in found
            if cells
        ]
    return found


def _numbers_in(cells: Sequence[str]) -> int:
    parts = (part for cell in cells for part in cell.split("¦"))
    return sum(numeral(part) is not None or is_dash(part) for part in parts)


def _is_heading_row(cells: Sequence[str]) -> bool:
    """A title or a line of a log may have some of the same words."""
    if (numbers := _numbers_in(cells)) >= sum(map(bool, cells)):
        return False
    known = [name for name in cells if heading(name).role not in VAGUE_ROLES]
    is_enough = len(known) > 2 or 2 * len(known) >= sum(map(bool, cells)) > 1
    has_values = "=" in cells or any(re.search(r"[=:]$|[=:] *-?[\d.]+$", each) for each in known)
    return is_enough and not has_values and len(known) > numbers


def _rejoined(names: list[str], width: int) -> list[str]:
    """Too many headings for the rows may come from the commas in names such as w1,2."""
    if not any(names[width:]):
        return names
    return re.sub(r"(?<=\d)\n(?=\d+\n)", ",", "\n".join(names)).split("\n")


def _names(above: list[list[str]], width: int) -> list[str]:
    """The last row of headings. One over it may say which weights are old and which are new."""
    rows = [cells + [""] * width for cells in above if width - 1 <= len(cells) and "=" not in cells]
    if not rows:
        return [""] * width
    names, group = _rejoined(rows[-1], width)[:width], ""
    over = above[-2] + [""] * width if len(above) > 1 and above[-2].count("") else [""] * width
    for column, name in enumerate(names):
        group = over[column] or group
        if not name:
            names[column] = over[column]
        elif heading(group).when and not heading(name).when and heading(name).role != "other":
            names[column] = f"{heading(group).when} {name}"
    return names


def _spread(names: list[str], rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """A column of vectors becomes a column for each of their numbers."""
    new_names: list[str] = []
    new_rows: list[list[str]] = [[] for _row in rows]
    for name, cells in zip(names, zip(*rows)):
        size = max(cell.count("¦") for cell in cells) + 1
        own = re.split(r"[\s,;]+", name.rpartition("(")[2].strip("[]) "))
        if len(own) != size or size == 1 or heading(own[0]).role == "other":
            own = [f"{name}{i}" if name and size > 1 else name for i in range(1, size + 1)]
        new_names += own
        for row, cell in zip(new_rows, cells):
            parts = cell.strip("()").split("¦") if "¦" in cell else [cell]
            row += parts if len(parts) == size else [cell] * size
    return new_names, new_rows


def _upright(lines: list[list[str]]) -> list[list[str]]:
    """If the steps go across the page, the table is turned so that they go down it."""
    width = max(map(len, lines), default=0)
    widest = [cells for cells in lines if len(cells) == width]
    sides = [cells[0] for cells in widest]
    is_across = width > 2 and len(set(sides)) == len(sides) > 2 and _is_heading_row(sides)
    return list(map(list, zip(*widest))) if is_across else lines


def _side_by_side(lines: list[list[str]]) -> list[list[str]]:
    """A wide table may come in parts, one under another, each with the steps' numbers again."""
    parts: dict[tuple[str, ...], dict[str, list[str]]] = {}  # By their headings, and then by step.
    notes, names = [], tuple[str, ...]()
    for step, *cells in map(_trimmed, lines):
        if heading(step).role == "step" and _numbers_in(cells) < len(set(cells)) == len(cells):
            parts.setdefault(names := tuple(cells), {})
        elif names and step.isdecimal() and len(cells) <= len(names) and step not in parts[names]:
            parts[names][step] = cells
        else:
            notes.append([step, *cells])
    joined: dict[str, dict[str, str]] = {}
    for names, rows in parts.items():
        for step, cells in rows.items():
            if not joined.setdefault(step, {}).keys().isdisjoint(names):
                return lines  # They are other tables, and no parts of one.
            joined[step] |= dict(zip_longest(names, cells, fillvalue=""))
    if sum(map(len, parts.values())) == len(joined):
        return lines
    every = list(dict.fromkeys(name for names in parts for name in names))
    steps = sorted(joined, key=lambda step: int(step[:9]))
    whole = [[step, *(joined[step].get(name, "") for name in every)] for step in steps]
    return [["step", *every], *whole, *notes]


def _without_dittos(lines: list[list[str]]) -> list[list[str]]:
    """A ditto mark stands for the cell above it."""
    for above, cells in pairwise(lines):
        for column, (over, cell) in enumerate(zip(above, cells)):
            if cell in _DITTOS and _numbers_in([over]):
                cells[column] = over
    return lines


def _trimmed(cells: list[str]) -> list[str]:
    last = max((i for i, cell in enumerate(cells) if cell), default=-1)
    return cells[: last + 1]


def _is_numeric(cells: Sequence[str]) -> bool:
    count = _numbers_in(cells)
    return count >= 2 and 2 * count >= sum(map(bool, cells)) and not _is_heading_row(cells[1:])


def _row_places(lines: list[list[str]]) -> list[int]:
    """The rows have the width that holds most of the numbers, but for blank cells at their ends."""
    trimmed = list(map(_trimmed, lines))
    numeric = [i for i, cells in enumerate(trimmed) if _is_numeric(cells)]
    widths: Counter[int] = Counter()
    for i in numeric:
        widths[len(trimmed[i])] += _numbers_in(trimmed[i])
    if not numeric or (usual := widths.most_common(1)[0][0]) > MOST_COLUMNS:
        return []

    whole = [i for i in numeric if len(trimmed[i]) >= usual - 1]
    short = [
        i for i in numeric if i <= whole[-1] + 1 and _is_unfinished(trimmed[i], trimmed[whole[0]])
    ]
    wide = (i for i, cells in enumerate(lines) if len(cells) >= usual)
    sparse = [i for i in wide if 0 < _numbers_in(lines[i]) == sum(map(bool, lines[i]))]
    above = (i for i in range(whole[len(whole) // 2]) if len(trimmed[i]) >= usual - 1)
    top = next((i for i in above if _is_heading_row(trimmed[i])), whole[0] - 1)
    return sorted(i for i in {*whole, *short, *sparse} if i > top)


def grid_of(lines: Sequence[Sequence[str]]) -> Grid | None:
    """The table among some lines."""
    found = _upright([[*map(str.strip, cells)] for cells in lines if any(map(str.strip, cells))])
    found = _without_dittos(_side_by_side(found))
    if not (places := _row_places(found)):
        return None
    found, is_row = list(map(_trimmed, found)), set(places)
    width = min(max(len(found[i]) for i in places), MOST_COLUMNS)
    names = _names([cells for cells in found[: places[0]] if not _is_numeric(cells)], width)
    notes = [
        (i, " ".join(filter(None, cells)).replace("¦", ", "))
        for i, cells in enumerate(found)
        if i not in is_row and cells != names[: len(cells)]
    ]
    grid = Grid(*_spread(names, [(found[i] + [""] * width)[:width] for i in places]))
    return grid.with_notes(notes, places[0], places[-1])


def _is_unfinished(cells: Sequence[str], whole: Sequence[str]) -> bool:
    """Whether a short line is a row whose last cells are blank, and not a remark with numbers."""
    is_number = [numeral(cell) is not None for cell in (cells[0], whole[0])]
    return (
        len(cells) >= 3 and (not cells[0] or is_number[0] >= is_number[1]) and _is_bare(cells[1:])
    )


def _is_bare(cells: Sequence[str]) -> bool:
    return _numbers_in(cells) >= sum(map(bool, cells)) - 1
