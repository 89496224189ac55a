"""One of the lab's SVG plots as a LaTeX picture, whose paths are written in PDF's own operators.

That needs no package and no second file, and a thousand keys still compile quickly.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from perceptron.views.text.latex import escaped

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_UNIT = 0.48  # Points, for each of the SVG's units.
_ROUNDNESS = 4 / 3  # Of the curve that stands for half a circle.
_ANCHORS = {"start": "[l]", "middle": "", "end": "[r]"}


def _numbers(text: str) -> list[float]:
    return [float(each) for each in re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", text)]


def _point(x: float, y: float) -> str:
    return f"{x:.1f} {y:.1f}"


def _outline(path: str) -> Iterator[str]:
    """The plots use these commands only, and their arcs are half circles from side to side."""
    x = y = 0.0
    for command, text in re.findall("([MLhvaZz])([^MLhvaZz]*)", path):
        numbers = _numbers(text)
        if command in "ML":
            x, y = numbers
            yield f"{_point(x, y)} {command.lower()}"
        elif command in "hv":
            x, y = (x + numbers[0], y) if command == "h" else (x, y + numbers[0])
            yield f"{_point(x, y)} l"
        elif command == "a":
            start, x, top = x, x + numbers[5], y + numbers[5] / 2 * _ROUNDNESS
            yield f"{_point(start, top)} {_point(x, top)} {_point(x, y)} c"
        else:
            yield "h"


def _colour(path: "Element", use: str) -> str:
    """A colour that lets the paper show through is mixed with white."""
    digits, opacity = path.attrib[use][1:], float(path.get(f"{use}-opacity", 1))
    levels = bytes.fromhex(digits if len(digits) == 6 else "".join(c * 2 for c in digits))
    return " ".join(f"{1 - opacity * (1 - level / 255):.2f}" for level in levels)


def _painted(path: "Element") -> Iterator[str]:
    outline = " ".join(_outline(path.attrib["d"]))
    if "stroke" in path.attrib:
        pen = f"{path.get('stroke-width', 1)} w [{path.get('stroke-dasharray', '')}] 0 d"
        yield f"{_colour(path, 'stroke')} RG {pen} {outline} S"
    if "fill" in path.attrib:
        yield f"{_colour(path, 'fill')} rg {outline} f"


def _label(text: "Element", left: float, top: float) -> str:
    x, y = float(text.attrib["x"]), float(text.attrib["y"]) - 4  # Its middle, not its baseline.
    words = escaped(text.text or "", longest_word=100)
    if "rotate" in text.get("transform", ""):
        x, y, words = y, -x, f"\\rotatebox{{90}}{{{words}}}"
    box = f"\\makebox(0,0){_ANCHORS[text.attrib['text-anchor']]}"
    return f"\\put({left + x:.0f},{-top - y:.0f}){{{box}{{{words}}}}}"


def _draw(element: "Element", left: float, top: float, paths: list[str], labels: list[str]) -> None:
    kind = element.tag.rpartition("}")[2]
    if kind == "path":
        paths += _painted(element)
    elif kind == "text":
        labels.append(_label(element, left, top))
    elif len(element):
        x, y = _numbers(element.get("transform", "0 0"))
        paths.append(f"q 1 0 0 1 {_point(x, y)} cm")
        if kind == "svg":
            paths.append(f"0 0 {element.attrib['width']} {element.attrib['height']} re W n")
        for inner in element:
            _draw(inner, left + x, top + y, paths, labels)
        paths.append("Q")


def picture(svg: str) -> str:
    """It needs graphicx, and the command \\literal."""
    from xml.etree.ElementTree import fromstring  # The page fetches it when a set is written.

    figure, paths, labels = fromstring(svg), list[str](), list[str]()
    _draw(figure, 0, 0, paths, labels)
    width, height, scale = figure.attrib["width"], figure.attrib["height"], _UNIT * 72 / 72.27
    drawing = "\n".join([f"q {scale:.4f} 0 0 {-scale:.4f} 0 0 cm 1 j", *paths, "Q"])
    return "\n".join(
        [
            f"{{\\setlength{{\\unitlength}}{{{_UNIT}pt}}\\fontsize{{6}}{{6}}\\selectfont",
            f"\\begin{{picture}}({width},{height})(0,-{height})",
            f"\\put(0,0){{\\literal{{{drawing}}}}}",
            *labels,
            "\\end{picture}}",
        ]
    )
