"""What the runner is asked, and what it replies. Both travel as JSON."""

import math
from collections.abc import Iterable
from typing import Any, Literal, SupportsFloat, TypedDict

SECONDS = 5  # The time that their code gets.
LONGEST_WAIT = 14  # After this, whoever asked ends the runner, and uses its last interim reply.
MOST_AT_ONCE = 4  # Of a class's programs. With more, each might get too little of that time.
LARGEST_WEIGHT = 1e30  # A run is followed no further, as it has diverged and may soon overflow.

Kind = Literal["raised", "returned", "endless", "slow", "input", "file", "library", "python2"]
Change = tuple[int, int, bool, list[float]]  # The time, the line, whether a start, the values.


def has_diverged(weights: Iterable[SupportsFloat]) -> bool:
    """Whether some weight is too large to follow, or is not a number."""
    return not all(math.fabs(each) < LARGEST_WEIGHT for each in weights)


class Dataset(TypedDict):
    rows: list[list[float]]
    targets: list[list[float]]  # For each row, a number for each output unit.
    classes: list[int] | None  # Given when there is a unit for each class.
    rate: float
    rounds: int


class Request(TypedDict):
    source: str
    plan: dict[str, Any] | None  # The rows to show to `update`, round by round.
    calls: list[tuple[list[float], list[float], float, float]]  # w, x, target and rate.
    hidden: list[int]  # The sizes of the hidden layers.
    datasets: list[Dataset]  # The set-up's data, and then small probes.


class Ending(TypedDict):
    """Why their code did not come to its own end."""

    kind: Kind
    line: int | None
    text: str  # A traceback, a returned value, or the name of a file or a library.


class Variable(TypedDict):
    name: str
    scope: str  # A function or a class, or "" for a global.
    accumulates: bool  # Whether some change was like `w += ...` or `w = w + ...`.
    changes: list[Change]
    until: int | None  # The time after which it is not known, if it changed too often.


class Watched(TypedDict):
    """One run of the program as it is, or one call of its class or function."""

    call: str
    form: int  # The same number for the same way of calling. 0 is the run as it is.
    dataset: int | None
    rate: float | None  # Only if it went to a parameter that is named as a rate.
    constant: bool  # Whether a 1 was put before each row.
    is_cut: bool  # Whether the recording stopped before the code did.
    ending: Ending | None
    variables: list[Variable]


class Functions(TypedDict):
    """What `predict` and `update` did."""

    path: list[list[float]]
    calls: list[tuple[float | Ending | None, list[float] | Ending, list[int]]]
    failure: Ending | None


class Reply(TypedDict):
    printed: str
    ending: Ending | None
    functions: Functions | None
    watched: list[Watched]
