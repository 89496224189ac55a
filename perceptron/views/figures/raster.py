"""Numbers on a grid as a small image: blue above 0, orange below, and clear at 0.

The colours let the page show through, so one image suits a light page and a dark one.
"""

import binascii
import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import cache

from perceptron.views.markup import Markup, h

# In the order of the classes' colours, each halfway between its light theme's and its dark one's.
_COLOURS = ["e08a1e", "2f86d6", "2f9e60", "9c66cf", "2a9daa", "7d8796"]
_LEVELS = 32


@cache
def _pixels_of(colour: int) -> list[bytes]:
    """A colour's red, green, blue and opacity, from clear to solid."""
    rgb = bytes.fromhex(_COLOURS[colour % len(_COLOURS)])
    return [rgb + bytes([255 * level // _LEVELS]) for level in range(_LEVELS + 1)]


def class_pixel(place: int, strength: float) -> bytes:
    """A class's colour, with a strength from 0 to 1."""
    return _pixels_of(place)[round(strength * _LEVELS) if 0 <= strength <= 1 else 0]


def signed_pixels(values: Iterable[float], middle: float = 0, reach: float = 1) -> list[bytes]:
    """A pixel for each value. One that is `reach` from the middle, or further, is solid."""
    scale, ramp = _LEVELS / reach, [*_pixels_of(0)[:0:-1], *_pixels_of(1)]
    levels = [(value - middle) * scale + _LEVELS + 0.5 for value in values]
    top = len(ramp) - 1
    lowest, highest = ramp[0], ramp[top]
    return [
        highest if level > top else ramp[int(level)] if level > 0 else lowest for level in levels
    ]


def _chunk(kind: bytes, content: bytes) -> bytes:
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))


def png(pixels: Sequence[bytes], width: int) -> bytes:
    """A PNG file of some pixels, row after row."""
    rows = [b"\0" + b"".join(pixels[i : i + width]) for i in range(0, len(pixels), width)]
    header = struct.pack(">IIBBBBB", width, len(rows), 8, 6, 0, 0, 0)  # 8 bits each of R, G, B, A.
    content = zlib.compress(b"".join(rows))
    chunks = _chunk(b"IHDR", header) + _chunk(b"IDAT", content) + _chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def image(
    pixels: Sequence[bytes], columns: int, area: tuple[float, float, float, float], **more: object
) -> Markup:
    """The pixels, stretched smoothly over an area: its left, top, width and height."""
    text = binascii.b2a_base64(png(pixels, columns), newline=False).decode()
    place = dict(zip(("x", "y", "width", "height"), area))
    return h.image(
        href=f"data:image/png;base64,{text}", preserveAspectRatio="none", **place, **more
    )


def picture(
    pixels: Sequence[bytes], columns: int, area: tuple[float, float, float, float]
) -> Markup:
    """The same, with each pixel a sharp square."""
    return image(
        pixels, columns, area, image_rendering="optimizeSpeed", style="image-rendering:pixelated"
    )
