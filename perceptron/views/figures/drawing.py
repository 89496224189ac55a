"""The pens that figures are drawn with.

Each pen is written into the SVG as plain attributes, so a saved figure needs no style sheet.
On the page, the pen's name is also a class, by which the theme recolours it.
"""

import base64
import re
from collections.abc import Iterable
from functools import cache, lru_cache

from perceptron.views.figures.geometry import Point
from perceptron.views.markup import Child, Markup, h
from perceptron.views.text.typesetting import lettered

INK, MUTED, BLUE, ORANGE, RED = "#1c2430", "#566170", "#0b67b2", "#b96200", "#c01347"

GREEN, PURPLE = "#17703f", "#7a3fb0"
CLASS_COLOURS = [ORANGE, BLUE, GREEN, PURPLE, "#0a7480", MUTED]

_HALO = {"stroke": "#fff", "stroke_width": 2, "paint_order": "stroke"}
_PENS: dict[str, dict[str, object]] = {
    "paper": {"fill": "#fff"},
    "fires": {"fill": "#dcebf8"},
    "rests": {"fill": "#fdf5ea"},
    "grid": {"stroke": INK, "stroke_opacity": 0.09},
    "axis": {"stroke": MUTED},
    "boundary": {"stroke": INK, "stroke_width": 2.2, "stroke_linecap": "round"},
    "earlier": {"stroke": INK, "stroke_opacity": 0.22},
    "old": {"stroke": MUTED, "stroke_width": 1.6, "stroke_dasharray": "6 4"},
    "solution": {"stroke": BLUE, "stroke_width": 2.2, "stroke_dasharray": "9 5"},
    "vector": {"stroke": INK, "stroke_width": 1.5, "stroke_linejoin": "round"},
    "positive": {"fill": BLUE, **_HALO},
    "negative": {"fill": ORANGE, **_HALO},
    "wrong": {"stroke": RED, "stroke_width": 2},
    "conflict": {"stroke": RED, "stroke_width": 1.8, "stroke_dasharray": "5 4"},
    "current": {"stroke": INK, "stroke_width": 2},
    "node": {"fill": "#fff", "stroke": MUTED, "stroke_width": 1.3},
    "updates": {"stroke": BLUE, "stroke_width": 2, "stroke_linecap": "round"},
    "errors": {"stroke": RED, "stroke_width": 2, "stroke_dasharray": "5 3"},
    "guide": {"stroke": MUTED, "stroke_dasharray": "2 3"},
    "best": {"stroke": GREEN, "stroke_width": 2, "stroke_dasharray": "2 4"},
    "theirs": {"stroke": PURPLE, "stroke_width": 2.4, "stroke_dasharray": "7 4"},
    "shade": {"fill": INK, "fill_opacity": 0.045},
    "works": {"fill": GREEN, "fill_opacity": 0.3},
    "excites": {"stroke": BLUE},
    "inhibits": {"stroke": ORANGE, "stroke_dasharray": "7 2"},
    "chosen": {"stroke": INK, "stroke_width": 2.4},
    "spotlight": {"stroke": INK, "stroke_opacity": 0.16, "stroke_width": 12},
    "residual": {"stroke": RED, "stroke_opacity": 0.55},
    "tested": {"stroke": ORANGE, "stroke_width": 2, "stroke_dasharray": "5 3"},
    "level": {"fill": PURPLE, "fill_opacity": 0.07},
    "contour": {"stroke": PURPLE, "stroke_opacity": 0.5},
    "ticket": {"fill": "#fff", "stroke": MUTED, "stroke_width": 0.5},
    "grip": {"fill": "#fff", "stroke": INK, "stroke_width": 2},
    "hold": {"stroke": INK, "stroke_opacity": 0, "stroke_width": 22},
}
for _index, _colour in enumerate(CLASS_COLOURS):
    _PENS[f"class{_index}"] = {"fill": _colour, **_HALO}
    _PENS[f"region{_index}"] = {"fill": _colour, "fill_opacity": 0.16}

# Outlines of the third class and those after it, for a radius of 1.
_OUTLINES = [
    [(0, -1.25), (1.2, 0.85), (-1.2, 0.85)],
    [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
    [(0, 1.25), (1.2, -0.85), (-1.2, -0.85)],
]


def stroke(pen: str, path: str, *, hollow: bool = False, **more: object) -> Markup:
    """A path drawn with a pen; nothing, if the path is empty."""
    if not path:
        return Markup()
    if hollow:
        return h.path(d=path, class_=f"{pen} hollow", stroke=_PENS[pen]["fill"], stroke_width=1.3)
    if more:
        return h.path(d=path, class_=pen, **_PENS[pen], **more)
    return Markup(_blank_path(pen).replace('d=""', f'd="{path}"', 1))  # Path data is only numbers.


@cache
def _blank_path(pen: str) -> Markup:
    return h.path(d="", class_=pen, **_PENS[pen])


def lines(runs: Iterable[Iterable[Point]], close: str = "") -> str:
    """Path data through each run of points; `close="Z"` makes them polygons."""
    return "".join("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in run) + close for run in runs)


def box(x: float, y: float, width: float, height: float) -> str:
    """Path data for a rectangle."""
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def rounded_box(x: float, y: float, width: float, height: float, r: int = 5) -> str:
    """Path data for a rectangle with round corners."""
    across, down, arc = width - 2 * r, height - 2 * r, f"a{r} {r} 0 0 1"
    return (
        f"M{x + r:.1f} {y:.1f}h{across:.1f}{arc} {r} {r}v{down:.1f}{arc} {-r} {r}"
        f"h{-across:.1f}{arc} {-r} {-r}v{-down:.1f}{arc} {r} {-r}z"
    )


def circles(points: Iterable[Point], r: float) -> str:
    """Path data for circles."""
    shape = f"a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"
    return "".join([f"M{x - r:.1f} {y:.1f}{shape}" for x, y in points])


def squares(points: Iterable[Point], r: float) -> str:
    """Path data for squares."""
    shape = f"h{2 * r:g}v{2 * r:g}h{-2 * r:g}z"
    return "".join([f"M{x - r:.1f} {y - r:.1f}{shape}" for x, y in points])


def shapes(index: int, points: Iterable[Point], r: float) -> str:
    """Path data for the shape that stands for a class."""
    kind = index % (2 + len(_OUTLINES))
    if kind < 2:
        return circles(points, r) if kind else squares(points, r * 0.9)
    outline = _OUTLINES[kind - 2]
    return lines(([(x + r * dx, y + r * dy) for dx, dy in outline] for x, y in points), "Z")


@lru_cache(maxsize=256)  # Most labels are the same at every step.
def label(text: str, x: float, y: float, anchor: str = "middle", **more: object) -> Markup:
    """A piece of text."""
    place = {"x": round(x, 1), "y": round(y, 1)}
    return h.text(lettered(text), text_anchor=anchor, fill=INK, **place, **more)


def size_of(svg: str) -> tuple[int, int]:
    """A figure's width and height."""
    size = re.search(r'viewBox="0 0 (\d+) (\d+)"', svg)
    assert size
    return int(size[1]), int(size[2])


def as_address(svg: str) -> str:
    """A figure as the `src` of an image."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def figure(width: int, height: int, description: str, *children: Child, **more: object) -> Markup:
    """A whole SVG figure, with its text equivalent."""
    return h.svg(
        stroke("paper", box(0, 0, width, height)),
        children,
        **{
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {width} {height}",
            "width": width,
            "height": height,
            "role": "img",
            "aria_label": description,
            "font_family": "system-ui, sans-serif",
            "font_size": 12.5,
            "fill": "none",
        }
        | more,
    )
