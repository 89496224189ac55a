"""A Jupyter notebook's code cells, as one program."""

import json
import re

from perceptron.errors import InputError
from perceptron.i18n import _

LARGEST_FILE = 20_000_000  # A notebook's pictures take room.
_PYTHON_CELLS = {"%%time", "%%timeit", "%%capture", "%%prun", "%%python", "%%python3"}
_MAGIC = re.compile(r"(\s*)(%{1,2}[A-Za-z]|!(?!=)|\?|[\w.]+\?+$|\w+\s*=\s*[!%]|pip3? install )")


def _is_python(lines: list[str]) -> bool:
    try:
        compile("\n".join(lines), "cell", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def _python_in(cell: str) -> list[str]:
    lines = cell.splitlines()
    words = cell.split()
    if words and words[0].startswith("%%") and words[0] not in _PYTHON_CELLS:
        return [f"# {line}" for line in lines]
    if _is_python(lines):  # A line of a long sum may begin with the operator %.
        return lines
    for index, line in enumerate(lines):
        if magic := _MAGIC.match(line):
            indent = magic[1]
            lines[index] = f"{indent}pass  # {line.strip()}" if indent else f"# {line}"
    return lines


def source_of(text: str) -> str:
    """Each cell begins with a comment that gives its number."""
    try:
        cells = json.loads(text.removeprefix("\ufeff"))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(_("This file is damaged, or is not a Jupyter notebook.")) from None
    lines = []
    for number, source in enumerate(sources, 1):
        lines += [f"# Cell {number}", *_python_in(source), ""]
    return "\n".join(lines)


def words_in(text: str) -> str:
    """All that its author has written in a notebook that `source_of` can read, Markdown too."""
    cells = json.loads(text.removeprefix("\ufeff"))["cells"]
    return "\n".join("".join(map(str, cell.get("source", ""))) for cell in cells)


def place_in_notebook(source: str, line: int) -> tuple[int, int]:
    """The cell that a line of the program came from, and its line within that cell."""
    lines = source.splitlines()[:line]
    starts = [number for number, text in enumerate(lines, 1) if re.fullmatch(r"# Cell \d+", text)]
    return len(starts), line - max(starts, default=0)
