"""Small datasets to start from. Links refer to them by name, so their rows must never change.

Iris is R. A. Fisher's data (1936), measured by Edgar Anderson, as scikit-learn ships it.
The digits are E. Alpaydin and C. Kaynak's (1998; UCI, CC BY 4.0), from the same copy.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from perceptron.core.chance import pick
from perceptron.data.table import Table, plain_names
from perceptron.i18n import N_


class Example(NamedTuple):
    """A table, its usual inputs, and the two classes that stand for it."""

    title: str
    table: Callable[[], Table]
    columns: str | None = None
    pair: tuple[str, str] | None = None  # The negative class and the positive.
    prefers_pair: bool = False  # Even under a method that could learn every class.
    grid: tuple[int, int] | None = None  # If its rows are pictures, their width and height.


def _scattered(seed: int, rows: int, classify: Callable[[int, int], int | None]) -> Table:
    """Random points of a grid of tenths, leaving out those that get no class."""
    source, grid = Random(seed), range(-30, 31)

    def points() -> Iterator[tuple[str, str, str]]:
        while True:
            x, y = pick(source, grid), pick(source, grid)
            if (label := classify(x, y)) is not None:
                yield f"{x / 10:g}", f"{y / 10:g}", str(label)

    return Table.of(plain_names(3), islice(points(), rows))


def _clouds() -> Table:
    def classify(x: int, y: int) -> int | None:
        if (x - 16) ** 2 + (y - 14) ** 2 < 150:
            return 1
        return 0 if (x + 6) ** 2 + (y + 4) ** 2 < 150 else None

    return _scattered(1, 40, classify)


def _narrow() -> Table:
    def classify(x: int, y: int) -> int | None:
        side = 3 * y - 2 * x - 15
        return int(side > 0) if 2 < abs(side) < 45 else None

    return _scattered(2, 60, classify)


def _outlier() -> Table:
    clouds = _clouds()
    return clouds.with_row(len(clouds.rows), ("-0.9", "-0.6", "1"))


def _ring() -> Table:
    def classify(x: int, y: int) -> int | None:
        return 1 if x * x + y * y < 160 else 0 if 520 < x * x + y * y < 800 else None

    return _scattered(3, 60, classify)


def _iris() -> Table:
    names, *rows = (Path(__file__).parent / "iris.csv").read_text("utf-8").splitlines()
    return Table.of(names.split(","), [row.split(",") for row in rows])


def _digits() -> Table:
    """Each pixel of 8 by 8 runs from 0 to 16 in the file, and from 0 to 1 here."""
    shades = {str(level): f"{level / 16:g}" for level in range(17)}
    rows = []
    for line in (Path(__file__).parent / "digits.csv").read_text("utf-8").splitlines():
        *pixels, digit = line.split(",")
        rows.append("\t".join([*(shades[each] for each in pixels), digit]))
    return Table((*plain_names(65)[:-1], "digit"), tuple(rows))


EXAMPLES = {
    "iris": Example(
        N_("Iris flowers"),
        _iris,
        "sepal length,petal length",
        ("setosa", "versicolor"),
        prefers_pair=True,
    ),
    "clouds": Example(N_("Two clouds"), _clouds),
    "narrow": Example(N_("A narrow margin"), _narrow),
    "outlier": Example(N_("One outlier"), _outlier),
    "ring": Example(N_("A ring"), _ring),
    "digits": Example(N_("Handwritten digits"), _digits, pair=("0", "1"), grid=(8, 8)),
}
