"""Everything random, as a function of a seed: the same on every Python and in every browser."""

import hashlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from random import Random
from typing import TypeVar

from perceptron.core.speedups import Speedups

T = TypeVar("T")


def pick(source: Random, options: Sequence[T]) -> T:
    """One of the options. Python promises to keep only `random()` the same, not `choice()`."""
    return options[int(source.random() * len(options))]


def in_random_order(source: Random, count: int) -> Iterator[int]:
    """The numbers below `count` in a random order, drawn only as they are wanted."""
    moved: dict[int, int] = {}
    for place in range(count):
        drawn = pick(source, range(place, count))
        yield moved.get(drawn, drawn)
        moved[drawn] = moved.get(place, place)


def random_start(seed: int, count: int) -> list[Fraction]:
    """A bias from -1 to -0.001, and then numbers from -1 to 1 in steps of 0.002."""
    source = Random(seed)
    bias = Fraction(-pick(source, range(1, 1001)), 1000)
    steps = range(-500, 501)
    return [bias, *(_five_hundredths(pick(source, steps)) for _ in range(count - 1))]


@cache
def _five_hundredths(count: int) -> Fraction:
    return Fraction(count, 500)


@lru_cache(maxsize=2)
def shuffled(seed: int, round_number: int, rows: int, speedups: Speedups) -> list[int]:
    """The order of one round. Any round can be had without working through the earlier ones."""
    noise = hashlib.shake_128(f"{seed} {round_number}".encode()).digest(8 * rows)
    return speedups.sorted_places(noise)
