"""A figure read back from its SVG, as by eye: the only scale is that of the numbers on its axes."""

import base64
import re
import struct
import zlib
from xml.etree import ElementTree

import numpy as np

SVG = "{http://www.w3.org/2000/svg}"
SHADES = {"rests": 0, "fires": 1} | {f"region{i}": i for i in range(2, 6)}


def number_in(text):
    return float(text.replace("−", "-").lstrip("≈"))


def outlines(path):
    """Each piece of a path as its corners. A circle has the two ends of a diameter."""
    found = []
    for letter, arguments in re.findall(r"([MLhva])([^A-Za-z]*)", path.get("d")):
        numbers = list(map(float, arguments.split()))
        if letter == "M":
            found.append([])
        if letter in "ML":
            found[-1].append(complex(*numbers))
        else:
            move = {"h": numbers[0], "v": 1j * numbers[0], "a": complex(*numbers[-2:])}[letter]
            found[-1].append(found[-1][-1] + move)
    return found


def covers(corners, point):
    """Whether a ray from the point crosses a polygon's edges an odd number of times."""
    crossings = 0
    for start, end in zip(corners, corners[1:] + corners[:1]):
        if (start.imag > point.imag) != (end.imag > point.imag):
            share = (point.imag - start.imag) / (end.imag - start.imag)
            crossings += point.real < start.real + share * (end.real - start.real)
    return crossings % 2 == 1


class Picture:
    """A square figure. A point of it is a complex number: across, and down."""

    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.description, self.words = root.get("aria-label"), list(root.itertext())
        square, labels, _notes = root.find(f"{SVG}g")
        self.side = float(square.get("width"))
        self.drawn = [(each.get("class"), outlines(each)) for each in square.iter(f"{SVG}path")]
        across, up = [], []
        for label in labels.findall(f"{SVG}text")[:-2]:  # The last two name the axes.
            x, y, value = float(label.get("x")), float(label.get("y")), number_in(label.text)
            if label.get("transform"):
                up.append((-x, value))
            elif x < 0:
                up.append((y - 4, value))  # A number's foot is a little below its line.
            else:
                across.append((x, value))
        self.across, self.up = (
            np.poly1d(np.polyfit(*zip(*ticks), 1)) if ticks else None for ticks in (across, up)
        )

    def value(self, point):
        """What the axes read at a point."""
        return float(self.across(point.real)), float(self.up(point.imag))

    def place(self, x, y):
        return complex((self.across - x).roots[0], (self.up - y).roots[0])

    def pieces(self, pen):
        return [piece for name, pieces in self.drawn if name == pen for piece in pieces]

    def centres(self, pen):
        """Of circles and squares."""
        return [
            complex(*((min(each) + max(each)) / 2 for each in (np.real(piece), np.imag(piece))))
            for piece in self.pieces(pen)
        ]

    def count(self, pen, point):
        """How many of a pen's polygons cover a point."""
        return sum(covers(piece, point) for piece in self.pieces(pen))

    def shade(self, point):
        """The class whose colour is on top at a point, if any's is."""
        for pen, pieces in reversed(self.drawn):
            if pen in SHADES and any(covers(piece, point) for piece in pieces):
                return SHADES[pen]
        return None

    def samples(self, count, of, within):
        """Random points, each with what a function of the axes' values gives all around it."""
        for x, y in np.random.default_rng(0).uniform(1, self.side - 1, (count, 2)):
            point = complex(x, y)
            around = [point, *(point + within * 1j**turn * (1 + 1j) for turn in range(4))]
            answers = {of(*self.value(each)) for each in around}
            if len(answers) == 1:
                yield point, answers.pop()


def pixels_in(image):
    """An <image>'s rows of pixels, each its red, green, blue and opacity from 0 to 255."""
    content = base64.b64decode(image.get("href").partition(",")[2])
    width, height = struct.unpack(">II", content[16:24])
    rows = zlib.decompress(content[content.index(b"IDAT") + 4 :])
    return np.frombuffer(rows, np.uint8).reshape(height, -1)[:, 1:].reshape(height, width, 4)


def signed_shades(image):
    """How blue each pixel is, up to 1; or how orange, down to -1."""
    pixels = pixels_in(image).astype(float)
    return np.sign(pixels[..., 2] - pixels[..., 0]) * pixels[..., 3] / 255


def images_in(svg):
    return list(ElementTree.fromstring(svg).iter(f"{SVG}image"))


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]
