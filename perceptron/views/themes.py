"""The style sheets that the page, a figure file and a dark image share."""

import re
from pathlib import Path

_STYLES = Path(__file__).parent / "styles"


def _read(name: str) -> str:
    """Without its comments and line breaks."""
    return re.sub(r"/\*.*?\*/|\n\s*", "", (_STYLES / f"{name}.css").read_text("utf-8"))


def style_sheet(*names: str, theme: str = "") -> str:
    """Some sheets, after a theme's colours. With no theme, they follow the link, or the reader."""
    light, dark = _read("light"), _read("dark")
    colours = {"light": light, "dark": light + dark}.get(theme)
    if colours is None:
        as_reader = dark.replace(":root", ":root:where(:not([data-theme=light]))")
        as_linked = dark.replace(":root", ":root:where([data-theme=dark])")
        colours = f"{light}@media screen and (prefers-color-scheme: dark){{{as_reader}}}"
        colours += f"@media screen{{{as_linked}}}"
    return colours + "".join(map(_read, names))
