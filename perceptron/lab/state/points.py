"""Editing a table that has two inputs as points in the plane."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from perceptron.core.numbers import in_full, number_in
from perceptron.data.interpreting import Reading
from perceptron.data.table import Table
from perceptron.i18n import N_
from perceptron.lab.state.editing import edit_table, editable
from perceptron.lab.state.imports import takes_data
from perceptron.lab.state.notices import saying
from perceptron.lab.state.parts import Drawing
from perceptron.lab.state.values import State

MOST_POINTS = 1000


class Spot(NamedTuple):
    """An exact place in the plane."""

    x: Fraction
    y: Fraction


def can_draw(state: State) -> bool:
    """Whether the rows on show can be edited as points just now."""
    return has_points(state) and not (state.data.waiting or state.problems)


def has_points(state: State) -> bool:
    """Whether the rows on show are points that the user may edit."""
    run, setup = state.run, state.training.setup
    if not (run and setup and takes_data(state)):
        return False
    is_plane = run.data.given_inputs == 2 and not run.data.features.means
    return (
        is_plane
        and bool(run.data.classes)
        and not (run.data.codes or setup.reading.words)
        and len(setup.reading.table.rows) <= MOST_POINTS
    )


def set_drawing(state: State, drawing: Drawing | None) -> State:
    """Editing is switched on or off, or another tool is taken."""
    data = replace(state.data, drawing=drawing if can_draw(state) else None, cursor=None)
    return replace(state, data=data)


class Points:
    """The draft's rows as points. It may be ahead of the run, whose reading names the columns."""

    def __init__(self, state: State, reading: Reading) -> None:
        self.state, self.draft = state, editable(state) or state.draft
        self.table, self._key = self.draft.source(), self.draft.choices.key
        shift = len(self.table.names) - len(reading.table.names)  # A column may mark test rows.
        self._x, self._y, self._label = (
            i + shift for i in (*reading.columns.inputs, *reading.columns.labels)
        )
        self._against_rest, self._classes = reading.against_rest, list(reading.data.classes)
        if self._against_rest:
            labels = self.table.column(self._label, slice(None))
            others = (
                each
                for each in labels
                if self._key(each) not in (None, self._key(self._classes[1]))
            )
            self._classes[0] = next(others, "0")

    def class_of(self, row: int) -> int | None:
        """The place of a row's class, if the row is in use."""
        keys, key = [*map(self._key, self._classes)], self._key(self.table.cells(row)[self._label])
        return keys.index(key) if key in keys else 0 if self._against_rest else None

    def spots(self) -> dict[int, Spot]:
        """Where each row that is in use lies."""
        found = {}
        for row in range(len(self.table.rows)):
            x, y = (number_in(self.table.cells(row)[column]) for column in (self._x, self._y))
            if x is not None and y is not None and self.class_of(row) is not None:
                found[row] = Spot(x, y)
        return found

    def move(self, row: int, spot: Spot) -> State:
        """The state with a row somewhere else."""
        return self._with_cells(row, {self._x: in_full(spot.x), self._y: in_full(spot.y)})

    def tap(self, row: int | None, spot: Spot, tool: str) -> State:
        """A tap adds a point, changes the class of the one that is there, or erases it."""
        if row is not None and tool == "erase":
            return self.delete(row)
        if row is not None:
            following = ((self.class_of(row) or 0) + 1) % len(self._classes)
            return self._with_cells(row, {self._label: self._classes[following]})
        if tool == "erase" or len(self.table.rows) >= MOST_POINTS:
            return self.state
        cells = {self._x: in_full(spot.x), self._y: in_full(spot.y)}
        name = self._classes[int(tool) % len(self._classes)]
        return self._with_cells(len(self.table.rows), cells | {self._label: name})

    def delete(self, row: int) -> State:
        """The state without a row."""
        return self._with_table(self.table.with_row(row, None))

    def clear(self) -> State:
        """The state with no rows."""
        cleared = edit_table(self.state, replace(self.draft, table=Table(self.table.names, ())))
        is_lost = self.state.form.key and self.table.rows
        return saying(cleared, N_("Your points were cleared.")) if is_lost else cleared

    def _with_cells(self, row: int, new: dict[int, str]) -> State:
        old = self.table.cells(row) if row < len(self.table.rows) else [""] * len(self.table.names)
        cells = [new.get(column, cell) for column, cell in enumerate(old)]
        return self._with_table(self.table.with_row(row, cells))

    def _with_table(self, table: Table) -> State:
        return edit_table(self.state, replace(self.draft, table=table), "plot")
