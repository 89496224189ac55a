"""The pens that figures are drawn with.

Each pen is written into the SVG as plain attributes, so a saved figure needs no style sheet.
On the page, the pen's name is also a class, by which the theme recolours it.
"""

from collections.abc import Iterable

from perceptron.views.geometry import Point
from perceptron.views.markup import Child, Markup, h

INK, MUTED, BLUE, ORANGE, RED = "#1c2430", "#566170", "#0b67b2", "#b96200", "#c01347"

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
}


def stroke(pen: str, path: str) -> Markup:
    """A path drawn with a pen; nothing, if the path is empty."""
    return h.path(d=path, class_=pen, **_PENS[pen]) if path else Markup()


def lines(runs: Iterable[Iterable[Point]], close: str = "") -> str:
    """Path data through each run of points; `close="Z"` makes them polygons."""
    return "".join("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in run) + close for run in runs)


def box(x: float, y: float, width: float, height: float) -> str:
    """Path data for a rectangle."""
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def circles(points: Iterable[Point], r: float) -> str:
    """Path data for circles."""
    shape = f"a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"
    return "".join([f"M{x - r:.1f} {y:.1f}{shape}" for x, y in points])


def squares(points: Iterable[Point], r: float) -> str:
    """Path data for squares."""
    shape = f"h{2 * r:g}v{2 * r:g}h{-2 * r:g}z"
    return "".join([f"M{x - r:.1f} {y - r:.1f}{shape}" for x, y in points])


def label(text: Child, x: float, y: float, anchor: str = "middle", **more: object) -> Markup:
    """A piece of text."""
    return h.text(text, x=round(x, 1), y=round(y, 1), text_anchor=anchor, fill=INK, **more)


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
