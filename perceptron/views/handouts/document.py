"""Handouts as a LaTeX document."""

from collections.abc import Iterable, Iterator

from perceptron.views.handouts.handout import Handout
from perceptron.views.handouts.picture import picture
from perceptron.views.text.latex import KOREAN, escaped, tables, unaccented
from perceptron.views.text.typesetting import lettered

_ROOM = 470  # Points, of the 483 in a line.
_PREAMBLE = r"""% For pdflatex. The text fits on A4 and on Letter.
\documentclass[10pt]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[left=20mm,top=18mm,textwidth=170mm,textheight=240mm]{geometry}
\usepackage{graphicx,longtable,multicol}
\ifdefined\pdfliteral \let\literal\pdfliteral
\else\ifdefined\pdfextension \def\literal{\pdfextension literal}
\else \def\literal#1{\special{pdf:literal #1}}\fi\fi
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\LTleft}{0pt}
"""
_STAND_IN = r"""% A letter that pdflatex lacks loses its accents, or is printed as "?".
\newcommand{\standin}[3]{\ifdefined\DeclareUnicodeCharacter
  \ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi\fi}
"""


def _typeset(text: str) -> str:
    return escaped(lettered(text))


def _lines(lines: Iterable[str]) -> str:
    return "\\\\\n".join(map(_typeset, lines))


def _blocks(handout: Handout) -> Iterator[str]:
    yield f"{{\\Large\\bfseries {escaped(handout.title)}\\par}}"
    yield f"\\textbf{{{escaped(handout.byline)}}}"
    yield from map(escaped, handout.paragraphs)
    yield _typeset(handout.task)
    yield f"{{\\leftskip=1em {_lines(handout.rule)}\\par}}"
    (names, *rows), widths = handout.table.rows, handout.table.widths
    table = "".join(tables([[*map(lettered, names)], *rows], widths, _ROOM, ruled=True))
    yield f"{{\\renewcommand{{\\arraystretch}}{{{1.1 if handout.working else 1.6}}}\n{table}}}"
    yield "\\hspace{1cm}".join(
        f"\\begin{{minipage}}[t]{{75mm}}\\textbf{{{escaped(caption)}}}\\par\n{picture(svg)}\n"
        "\\end{minipage}"
        for caption, svg in handout.plots
    )
    if handout.working:
        yield "\\begin{multicols}{2}\\footnotesize\\raggedcolumns"
        for heading, lines in handout.working:
            yield f"\\textbf{{{escaped(heading)}}}\\\\*\n{_lines(lines)}"
        yield "\\end{multicols}"


def handout_latex(handout: Handout) -> str:
    """One that ends its page."""
    return "\n\n".join(filter(None, _blocks(handout))) + "\n\\clearpage\n"


def _stand_ins(letters: Iterable[str]) -> str:
    return "".join(
        f"\\standin{{{c}}}{{{ord(c):04X}}}{{{escaped(unaccented(c)) or '?'}}}\n"
        for c in sorted(letters)
    )


def document(handouts: Iterable[str]) -> str:
    """A file of them, which compiles whatever letters the names have."""
    body = "\n".join(handouts)
    letters = {c for c in set(body) if not c.isascii()}
    korean = set(filter(KOREAN.match, letters))
    preamble = _PREAMBLE + _STAND_IN + _stand_ins(letters - korean)
    if korean:
        preamble += (
            f"\\IfFileExists{{kotex.sty}}{{\\usepackage{{kotex}}}}{{%\n{_stand_ins(korean)}}}\n"
        )
    return f"{preamble}\\begin{{document}}\n\\raggedright\n\n{body}\\end{{document}}\n"
