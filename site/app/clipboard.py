"""Copying and downloading text. A frame or a setting may forbid either."""

from typing import Any
from urllib.parse import quote

from js import URL, Blob, document, navigator, window
from pyodide.ffi import JsException, to_js

from app.dom import Timer, find, focus, options, write
from perceptron.i18n import _

_SHARPNESS = 4  # Pixels to each unit of a figure.


def select_all(name: str) -> None:
    """Select an element's text, for the user to copy."""
    element = find(name)
    if element.tagName == "TEXTAREA":
        focus(element)
        element.select()
    else:
        window.getSelection().selectAllChildren(element)


async def copy(name: str, text: str) -> None:
    """Copy text or, failing that, select it where the element with this name shows it."""
    try:
        await navigator.clipboard.writeText(text)
    except (JsException, AttributeError):
        select_all(name)
        write(f"copied-{name}", _("Selected. Copy it with your keyboard or menu."))
    else:
        write(f"copied-{name}", _("Copied."))


def _offer(name: str, blob: Any) -> None:
    link = document.createElement("a")
    link.href, link.download = URL.createObjectURL(blob), name
    link.click()
    Timer().set(60, lambda: URL.revokeObjectURL(link.href))


def download(name: str, content: str | bytes) -> None:
    """Offer text or bytes as a file."""
    _offer(name, Blob.new(to_js([content]), options(type="application/octet-stream")))


async def download_png(name: str, svg: str) -> None:
    """Offer a figure as a PNG file, with enough pixels for a slide."""
    image = document.createElement("img")
    image.src = f"data:image/svg+xml,{quote(svg)}"
    await image.decode()
    width, height = _SHARPNESS * image.naturalWidth, _SHARPNESS * image.naturalHeight
    canvas = window.OffscreenCanvas.new(width, height)
    canvas.getContext("2d").drawImage(image, 0, 0, width, height)
    _offer(name, await canvas.convertToBlob())
