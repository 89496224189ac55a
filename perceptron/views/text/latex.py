"""Text and tables as LaTeX that stays within the margins."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from perceptron.core.numbers import NUMERAL
from perceptron.explaining import ClassName
from perceptron.views.text.splitting import WIDEST_COLUMN, column_widths, parts_that_fit

KOREAN = re.compile("[가-힣]")
_ARTICLE = 325  # Points. A line of the class `article` has this much 10-point text, at any size.
_MOST_ON_A_PAGE = 30  # Rows.
_MOST_MEASURED = 500  # Rows. A longer table comes in lengths, each with widths of its own.
_MATHS = {"θ": r"\theta", "Δ": r"\Delta", "δ": r"\delta", "Σ": r"\Sigma", "·": r"\cdot", "²": "^2"}
_MATHS |= {"×": r"\times", "≈": r"\approx", "←": r"\gets", "≥": r"\geq", "≤": r"\leq", "−": "-"}
_MATHS |= {low: f"_{digit}" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_COMMANDS = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
    "…": "dots",
}
_SPECIAL = {c: "\\" + c for c in "#$%&_{}"} | {c: f"{{{c}}}" for c in "[*`"}
_SPECIAL |= {c: f"\\{name}{{}}" for c, name in _COMMANDS.items()}
_SPECIAL |= {c: f"${maths}$" for c, maths in _MATHS.items()}
_BREAK = r"\allowbreak{}"


def unaccented(letter: str) -> str:
    """A letter in plain ASCII, or nothing."""
    return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()


def is_latin(text: str) -> bool:
    """Whether pdflatex is sure to have its letters, if not all of their accents."""
    return all(ord(c) < 0x180 or not c.isalpha() or unaccented(c) for c in text)


def _letters(text: str) -> Iterator[str]:
    return (_SPECIAL.get(c, c if c.isprintable() else " ") for c in text)


def escaped(text: str, longest_word: int = 18) -> str:
    """Text that LaTeX takes as it is. A line may break after ×, and anywhere in a long word."""
    pieces = []
    for word in re.split("([ ×])", text):
        pieces.append((_BREAK if len(word) > longest_word else "").join(_letters(word)))
        pieces.append(_BREAK if word == "×" else "")
    return re.sub("-(?=-)", "-{}", "".join(pieces))


@lru_cache(maxsize=4_000, typed=True)
def _cell(text: str, wraps: bool) -> str:
    if wraps:
        return r"\raggedleft\let\\\tabularnewline " + escaped(text, longest_word=1)
    if isinstance(text, ClassName) or not NUMERAL.fullmatch(text):
        return escaped(text, longest_word=len(text))
    digits, _e, power = text.lower().partition("e")
    return f"${digits} \\times 10^{{{int(power)}}}$" if power else f"${text}$"


def _is_long(rows: Sequence[Sequence[str]], widths: Sequence[float]) -> bool:
    return len(rows) > _MOST_ON_A_PAGE or max(widths) > WIDEST_COLUMN


def tables(
    rows: Sequence[Sequence[str]], widths: Sequence[float], room: float, *, ruled: bool = False
) -> Iterator[str]:
    """Lines of a table in parts that fit. The first row is the headings."""
    kind = "longtable" if _is_long(rows, widths) else "tabular"
    wraps = [each > WIDEST_COLUMN for each in widths]
    for number, columns in enumerate(parts_that_fit(widths, room)):
        forms = [f"p{{{WIDEST_COLUMN}pt}}" if wraps[i] else "r" for i in columns]
        cells = [[_cell(row[i], wraps[i]) for i in columns] for row in rows]
        if ruled:  # Each column keeps its width, to be written in.
            for place, i in enumerate(columns):
                if not wraps[i]:
                    cells[0][place] = f"\\makebox[{widths[i]:.0f}pt][r]{{{cells[0][place]}}}"
        heading, *lines = (" & ".join(each) + " \\\\\n" for each in cells)
        form = f"|{'|'.join(forms)}|" if ruled else "".join(forms)
        if number:
            yield "\n\\medskip\n"
        if kind == "tabular":
            yield "\\noindent\n"
        yield f"\\begin{{{kind}}}{{{form}}}\n\\hline\n{heading}\\hline\n"
        if kind == "longtable":
            yield "\\endhead\n"
        yield ("\\hline\n" if ruled else "").join(lines)
        yield f"\\hline\n\\end{{{kind}}}\n"


def as_latex(names: list[str], lines: Iterable[list[str]]) -> Iterator[str]:
    """Lines of a table to put in an article, after comments that say what it needs."""
    left = iter(lines)
    rows = [names, *islice(left, _MOST_MEASURED)]
    widths = column_widths(rows)
    if _is_long(rows, widths):
        yield "% Needs \\usepackage{longtable}\n"
    text = escaped("".join({cell for row in rows for cell in row}))
    if KOREAN.search(text):
        yield "% Needs \\usepackage{kotex}, for the Korean\n"
    elif re.search("[^\0-\u024f]", text):
        yield "% Needs XeLaTeX or LuaLaTeX, with \\usepackage{fontspec} and a font for the names\n"
    yield from tables(rows, widths, _ARTICLE)
    while len(rows := [names, *islice(left, _MOST_MEASURED)]) > 1:
        yield "\n"
        yield from tables(rows, column_widths(rows), _ARTICLE)
