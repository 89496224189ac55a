"""Rows as they are written in programs and notes: Python, MATLAB, LaTeX, and with arrows."""

import re
from collections.abc import Iterator

from perceptron.errors import InputError
from perceptron.i18n import _

Record = tuple[int, list[str]]  # A line's number, and its cells.

_OPENING = re.compile(
    r"\s*(?:(?:#|%|import |from ).*\n\s*)*(?:[\w.]+\s*(?:=|<-)\s*)?"
    r"(?:[\w.]+\((?=\s*[\[(]))?(?=[\[({])"
)
_TOKEN = re.compile(r"""[#%].*|"[^"\n]*"|'[^'\n]*'|\.\.\.|[\[\](){};\n]|[^\s\[\](){},;:#%'"]+""")
ARROW = re.compile(r"-+>|=+>|[→⇒⟶↦]")
_BITS = re.compile(rf"\s*([01]+)\s*(?:{ARROW.pattern})\s*([01]+)\s*")
_LATEX_COMMAND = re.compile(r"\\(?:begin|end|cline|cmidrule|caption|label)\b.*|\\[a-zA-Z]+|[${}]")
_NUMBER = r"[-+−]?\.?\d"


def literal_records(text: str) -> Iterator[Record] | None:
    """The records in text of one of these kinds; None for any other text."""
    start = text[:5000]
    if re.search(r"(?m)^[^%\n]*&.*\\\\", start):
        return _latex(text)
    if _has_arrow_rows(start) or re.search(
        rf"(?m)^\s*[\[(]\s*{_NUMBER}[^\[\]()\n]*[\])][ \t,:;]*[\w+-].*\n\s*[\[(]", start
    ):
        return _line_by_line(text)
    opening = _OPENING.match(start)
    if opening and re.match(rf"[\s\[({{]+(?:{_NUMBER}|True|False|['\"#%])", start[opening.end() :]):
        return _literal(text, opening.end())
    return None


def _has_arrow_rows(text: str) -> bool:
    """Whether most lines have an arrow after a value. The first may be titles."""
    lines = [line for line in text.splitlines() if line.partition("#")[0].strip()]
    later = lines[len(lines) // 2 :]
    count = sum(bool(re.search(rf"[\d)\]TF]\s*(?:{ARROW.pattern})", line)) for line in later)
    return 0 < len(later) <= 2 * count


def with_bits_parted(text: str) -> str:
    """Rows such as `0100 -> 0100`, with spaces between the bits. A leading 0 gives them away."""
    if not _BITS.match(text):
        return text
    matches = [_BITS.fullmatch(line) for line in text.splitlines() if line.strip()]
    rows = [match.groups() for match in matches if match]
    has_one_shape = len({(len(left), len(right)) for left, right in rows}) == 1
    is_all = len(rows) == len(matches)
    if has_one_shape and is_all and any(re.match("0.", left) for left, _right in rows):
        return "\n".join(f"{' '.join(left)} -> {' '.join(right)}" for left, right in rows)
    return text


def outputs_after_arrow(text: str) -> int:
    """How many numbers follow the arrow in rows such as `1 1 -> 0 1`."""
    after = re.search(rf"(?m)^[^#\n]*[\d)\]]\s*(?:{ARROW.pattern})(\W*\d.*)", text[:5000])
    cells = next(_line_by_line(after[1]))[1] if after else []
    return len(cells) if cells and all(re.match(_NUMBER, cell) for cell in cells) else 1


def _latex(text: str) -> Iterator[Record]:
    for number, line in enumerate(text.splitlines(), 1):
        line = re.sub(r"(?<!\\)%.*", "", line)
        line = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", line)
        for row in re.split(r"\\\\(?:\[[^\]]*\])?", line):
            if "&" in row:
                cells = re.split(r"(?<!\\)&", re.sub(r"\\begin(\{[^{}]*\})+", "", row))
                yield number, [_LATEX_COMMAND.sub("", cell).replace("\\", "") for cell in cells]


def _line_by_line(text: str) -> Iterator[Record]:
    """Lines such as `(1, 2) -> 0`. Where spaces or semicolons part numbers, commas are decimal."""
    for number, line in enumerate(text.splitlines(), 1):
        line = re.sub(r"#.*", "", line).strip().rstrip(",;")
        cells: list[str] = []
        for part in re.split(rf"{ARROW.pattern}|[\[\]():]", line):
            part = part.strip(", \t")
            if ";" in part:
                cells += part.split(";")
            elif re.search(rf"\d\s+{_NUMBER}", part):
                cells += [cell.rstrip(",") for cell in part.split()]
            elif part:
                cells += re.split(r"\s*,\s*|\s+", part)
        yield number, [cell.strip("'\" ") for cell in cells]


def _literal(text: str, start: int) -> Iterator[Record]:
    """A list of rows, a matrix with a row to each line, or rows in brackets one after another."""
    is_nested = re.match(r"[\[({](?:\s|[#%].*)*[\[({]", text[start:]) is not None
    row_depth = 1 if is_nested else 0  # A row ends when the brackets close to this depth.
    line, depth = text.count("\n", 0, start) + 1, 0
    row: Record = (line, [])
    for match in _TOKEN.finditer(text, start):
        token = match[0]
        line += token == "\n"
        depth += (token in ("[", "(", "{")) - (token in ("]", ")", "}"))
        if token in ("]", ")", "}", ";", "\n"):
            if row[1] and (depth <= row_depth or (not is_nested and token in ";\n")):
                yield row
                row = (line, [])
            if (
                depth <= 0
                and token in "])}"
                and re.search(r"(?m)^\s*\w+\s*=\s*\S*[\[(]", text[match.end() :][:999])
            ):
                raise InputError(_("There is more than one list. Give one, with each row's label."))
            if depth <= 0 and is_nested:
                return
        elif token == "...":
            raise InputError(_("Line {line} has “...”, so some numbers are left out.", line=line))
        elif token[0] not in "[({#%" and depth > 0:
            if not row[1]:
                row = (line, [])
            row[1].append(token.strip("'\""))
    if depth > 0:
        raise InputError(_("Line {line}: a bracket is never closed.", line=line))
