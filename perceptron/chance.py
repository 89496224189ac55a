"""Everything random, as a function of a seed: the same on every Python and in every browser."""

import hashlib
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def pick(source: Random, options: Sequence[T]) -> T:
    """One of the options. Python promises to keep only `random()` the same, not `choice()`."""
    return options[int(source.random() * len(options))]


def random_start(seed: int, inputs: int) -> list[Fraction]:
    """A bias and weights: a threshold from 0.001 to 1, and weights from -1 to 1 by 0.002."""
    source = Random(seed)
    bias = Fraction(-pick(source, range(1, 1001)), 1000)
    return [bias, *(Fraction(pick(source, range(-500, 501)), 500) for _ in range(inputs))]


def shuffled(seed: int, round_number: int, rows: int) -> list[int]:
    """The order of one round. Any round can be had without working through the earlier ones."""
    noise = hashlib.shake_128(f"{seed} {round_number}".encode()).digest(8 * rows)
    order: list[int] = np.frombuffer(noise, dtype="<u8").argsort().tolist()
    return order
