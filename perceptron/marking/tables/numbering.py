"""The ways in which a grid's rows might stand for steps."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple

from perceptron.marking.rounding import numeral
from perceptron.marking.tables.grid import Grid
from perceptron.marking.tables.headings import WEIGHT_ROLES, heading
from perceptron.marking.tables.logs import FINAL, START
from perceptron.marking.work import Reference


class Numbering(NamedTuple):
    """Each row's step. A bare row has only weights, as they stand after that step."""

    by: Literal["step", "update", "round", "final"]
    steps: tuple[int, ...]
    bare: frozenset[int] = frozenset()
    is_counted: bool = False  # Whether a column of the grid gives the numbers.
    overrules: bool = False  # Whether it goes against a column that counts the rows.


def has_only_weights(grid: Grid, reference: Reference) -> bool:
    """Whether a log, or a table with no headings, has room for only the weights and a count."""
    if not grid.names or (any(grid.names) and not grid.is_log):
        return False
    others = [
        name for name in grid.names if heading(name).role not in ("round", "step", "other", "tally")
    ]
    is_counted = not grid.names[0] and len(set(_counts([row[0] for row in grid.rows]) or ())) > 1
    roles = {heading(name).role for name in others}
    return len(others) - is_counted <= reference.model.size and roles <= {"", *WEIGHT_ROLES}


def _has_steps(grid: Grid) -> bool:
    """Whether a heading names something that only a step has."""
    roles = {"input", "target", "net", "sum", "output", "prediction"}
    return any(heading(name).role in roles for name in grid.names)


def bare_rows(grid: Grid) -> frozenset[int]:
    """The rows that are no step: a start or a closing line, with gaps that the others lack."""
    inner = grid.rows[1:-1] or grid.rows[1:]
    steady = [
        column
        for column, name in enumerate(grid.names)
        if heading(name).role not in ("round", "step")
        and 4 * sum(bool(row[column]) for row in inner) >= 3 * len(inner) > 0
    ]

    def is_bare(row: Sequence[str]) -> bool:
        filled = [column for column, cell in enumerate(row) if cell]
        gaps = [column for column in steady if not row[column] and column < filled[-1]]
        words = " ".join(cell for cell in row[:2] if numeral(cell) is None)
        return (
            len(gaps) > 1
            or heading(words).when == "old"
            or bool(START.search(words) or FINAL.search(words))
        )

    return frozenset(i for i, row in enumerate(grid.rows) if any(row) and is_bare(row))


def _counts(cells: Sequence[str]) -> list[int] | None:
    """A column's whole numbers, if they never go down. A blank repeats the one above it."""
    counts: list[int] = []
    for cell in cells:
        written = numeral(cell.rstrip(".:").rpartition(" ")[2])
        if written is None and not cell:
            counts.append(counts[-1] if counts else -1)
        elif written is None or written.value % 1 or not 0 <= written.value < 1e9:
            return None
        else:
            counts.append(int(written.value))
    if not counts or counts != sorted(counts) or counts[-1] < 0:
        return None
    first = min(each for each in counts if each >= 0)
    return [max(first - 1, 0) if each < 0 else each for each in counts]


def _counted(counts: list[int], role: str, reference: Reference) -> Iterator[Numbering]:
    """A column may count steps or rounds, from 1 or from 0."""
    shifts = [0, 1] if counts[0] == 0 else [0]
    if len(set(counts)) == len(counts):
        for by in ("step", "round") if role == "step" else ("round", "step"):
            for shift in [*shifts, -1] if by == "round" and counts[0] == 1 else shifts:
                ends = reference.end_of_round if by == "round" else int
                yield Numbering(by, tuple(ends(each + shift) for each in counts), is_counted=True)
        return
    for shift in reversed(shifts):
        steps: list[int] = []
        for count, same in groupby(counts):
            first, size = (count + shift - 1) * reference.rows + 1, len(list(same))
            if not steps and size < reference.rows:  # The beginning was not copied.
                first += reference.rows - size
            steps += range(first, first + size)
        if steps[0] >= 0 and steps == sorted(set(steps)):
            yield Numbering("step", tuple(steps), is_counted=True)


def _updates(reference: Reference, count: int) -> list[int]:
    """The steps that change the weights, and then the run's end for any rows that are left."""
    run = reference.run
    steps = (step for index in range(run.rounds) for step in run.update_steps(index))
    found = list(islice(steps, count))
    return found + list(range(run.last_step + 1, run.last_step + 1 + count - len(found)))


def _first_step(grid: Grid, reference: Reference) -> int:
    """A table under the title "Epoch 2" begins with that round."""
    title = re.fullmatch(r"\W*([^\W\d]+)\W*(\d{1,9})\W*", "".join(grid.above[-1:]))
    if title and heading(title[1]).role == "round":
        return (int(title[2]) - 1) * reference.rows + 1
    return reference.first


def _of_whole_rows(grid: Grid, rows: list[int], reference: Reference) -> Iterator[Numbering]:
    roles = [heading(name).role for name in grid.names]
    named = [column for column, role in enumerate(roles) if role in ("round", "step")]
    unnamed = [column for column, role in enumerate(roles[:2]) if role in ("", "other")]
    is_bare = has_only_weights(grid, reference)  # Such a line is most often a round's.
    counters = [(c, _counts([grid.rows[i][c] for i in rows])) for c in named + unnamed]
    for column, counts in counters:
        if counts and column in named:
            yield from _counted(counts, "round" if is_bare else roles[column], reference)
    if len(rows) == 1 and not named:
        yield from (Numbering("final", (end,)) for end in reference.ends)

    first = _first_step(grid, reference)
    if first > 1:
        yield Numbering("step", tuple(range(first, first + len(rows))))
    numbers = range(len(rows) + 1)
    plain = [
        Numbering("step", tuple(numbers)),
        Numbering("update", (0, *_updates(reference, len(rows)))),
        Numbering("round", tuple(map(reference.end_of_round, numbers))),
    ]
    if is_bare:
        plain.insert(0, plain.pop())
    yield from (each._replace(steps=each.steps[1:]) for each in plain)
    if is_bare or (any(grid.names) and not _has_steps(grid)):  # The first row may be the start.
        yield from (each._replace(steps=each.steps[:-1]) for each in plain)
    for column, counts in counters:
        if counts and column in unnamed and counts[0] < counts[-1]:
            yield from _counted(counts, "round" if is_bare else roles[column], reference)


def _overrules(numbering: Numbering, grid: Grid, reference: Reference) -> bool:
    roles = [heading(name).role for name in grid.names]
    rows = [i for i, row in enumerate(grid.rows) if i not in numbering.bare or all(row)]
    counter = next((roles.index(each) for each in ("round", "step") if each in roles), None)
    if counter is None and not numbering.is_counted:
        return False
    counts = _counts([grid.rows[i][counter or 0] for i in rows])
    if {heading(name).when for name in grid.names} == {"", "old"} and numbering.by == "round":
        return bool(numbering.steps[0])  # It has the weights with which each round begins.
    if not counts or (counts[0] and not numbering.steps[rows[0]]):  # A start is not numbered 1.
        return bool(counts)
    shifts = {reference.run.round_of(numbering.steps[i]) - n for i, n in zip(rows, counts)}
    is_one_step = len(rows) == 1 and numbering.by != "round"
    return "round" in roles and (shifts not in ({0}, {1}) or is_one_step)


def _as_asked(found: list[Numbering], grid: Grid, reference: Reference) -> list[Numbering]:
    """A table of steps that has a row for each one that was asked for is of just those steps."""
    is_of_steps = _has_steps(grid) or any(name.lower() in ("step", "단계") for name in grid.names)
    asked = reference.asked
    if not (is_of_steps and asked) or len(asked) > len(grid.rows):
        return []
    return [
        each
        for each in found
        if each.by == "step"
        and [n for i, n in enumerate(each.steps) if i not in each.bare] == list(asked)
    ]


def numberings(grid: Grid, reference: Reference) -> list[Numbering]:
    """The likeliest comes first."""
    bare = bare_rows(grid)
    rows = [i for i in range(len(grid.rows)) if i not in bare]
    if not rows:
        bare, rows = frozenset(), list(range(len(grid.rows)))
    found: dict[object, Numbering] = {}
    has_steps = not grid.is_log and _has_steps(grid)
    for each in _of_whole_rows(grid, rows, reference):
        if has_steps and each.by in ("round", "final"):
            continue
        own, steps = dict(zip(rows, each.steps)), [0]
        for i in range(len(grid.rows)):
            steps.append(own.get(i, steps[-1]))
        starts = {i for i, step in enumerate(steps[1:]) if step == 0}
        numbering = each._replace(steps=tuple(steps[1:]), bare=bare | starts)
        found.setdefault((numbering.steps, each.by in ("round", "final")), numbering)
    likely = _as_asked([*found.values()], grid, reference) or found.values()
    return [each._replace(overrules=_overrules(each, grid, reference)) for each in likely]
