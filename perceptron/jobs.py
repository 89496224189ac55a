"""Long work that can be advanced in slices.

A job is a generator. It yields after each few milliseconds of work and returns its result,
so a script can run it straight through while the page can draw, or cancel, in between.
"""

from collections.abc import Generator, Iterator
from time import perf_counter
from typing import NamedTuple, TypeAlias, TypeVar, cast

T = TypeVar("T")


class Progress(NamedTuple):
    """What a job is doing (an untranslated message), and how far it is; 0 of 0 if unknown."""

    doing: str
    done: int = 0
    total: int = 0


Job: TypeAlias = Generator[Progress, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return cast(T, end.value)


def reporting(progress: Progress, job: Job[T]) -> Job[T]:
    """The same job as a part of a larger one, whose progress is reported in its place."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return cast(T, end.value)
        yield progress


def within(seconds: float, job: Job[T]) -> Job[T | None]:
    """The job's result, or None if it needs more than this much working time."""
    while seconds > 0:
        began = perf_counter()
        try:
            progress = next(job)
        except StopIteration as end:
            return cast(T, end.value)
        seconds -= perf_counter() - began
        yield progress
    return None


def slices(rows: int, width: int, cells: int = 30_000) -> Iterator[slice]:
    """Cut a table's rows into stretches of about this many cells."""
    size = max(1, cells // (width + 4))
    return (slice(first, min(first + size, rows)) for first in range(0, rows, size))
