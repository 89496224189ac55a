"""The readings of a grid, and the choice among them: the one that stays right for longest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from perceptron.explaining import explain
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress
from perceptron.marking.causes import causes_of
from perceptron.marking.comparing import Difference, differences, is_true
from perceptron.marking.quantities import GIVENS, OF_WEIGHTS, Kind, Quantity, givens_of, results_of
from perceptron.marking.rounding import Cell
from perceptron.marking.tables.columns import Columns, usual_layouts
from perceptron.marking.tables.fitting import Block, Fitter
from perceptron.marking.tables.grid import Grid
from perceptron.marking.tables.headings import heading
from perceptron.marking.tables.logs import final_in, start_in
from perceptron.marking.tables.numbering import Numbering, numberings
from perceptron.marking.tables.weights import headed_groups, orders, placements
from perceptron.marking.work import Reference, Work

_MOST_MARKED = 4  # Of a grid's readings.
_LEAD = 0.15  # The share of its score by which the best reading must be ahead of any rival.


def weights_in_row(grid: Grid, reference: Reference) -> list[list[Cell]]:
    """The ways to read some weights from a grid's first row, with no run to try them against."""
    explainer, row = explain(reference.run), grid.rows[0]
    headings = dict(enumerate(map(heading, grid.names)))
    groups = (
        list(headed_groups(headings, explainer, is_log=grid.is_log))
        if reference.model.is_one_unit
        else []
    )
    groups = [each for each in groups if each.when != "change"]
    if groups:
        extra = {c: w for each in groups[1:] for c, w in each.likely[0].items() if not w.place}
        is_whole = any(not each.place for each in groups[0].likely[0].values())
        blocks = [each | ({} if is_whole else extra) for each in groups[0].likely]
    else:
        columns = [
            column for column, each in headings.items() if each.role != "round" and row[column]
        ]
        ways = orders(explainer)
        ways += [ways[0][:-1]] if reference.model.is_one_unit else []
        blocks = [block for order in ways for block in list(placements(columns, order))[:1]]
        blocks = [each for each in blocks if len(each) == max(map(len, blocks))]
    return [
        [(each, row[column]) for column, each in block.items() if row[column]] for block in blocks
    ]


@dataclass(frozen=True, eq=False)
class Reading:
    """What a grid's rows stand for, and what its columns hold."""

    fitter: Fitter
    columns: Block
    doubts: tuple[int, ...] = ()
    is_guess: bool = False

    @property
    def grid(self) -> Grid:
        return self.fitter.grid

    @property
    def numbering(self) -> Numbering:
        return self.fitter.numbering

    def _agreeing(self, *, are_given: bool) -> int:
        """In a column that is mostly wrong, only the first cells count. The rest may be chance."""
        fitter, misses = self.fitter, len(self.fitter.rows) // 4
        return sum(
            fitter.total({c: each}) if fitter.is_whole(c, each, misses) else fitter.lasts(c, each)
            for c, each in self.columns.items()
            if (each.kind in GIVENS) == are_given
        )

    @cached_property
    def given_score(self) -> int:
        """How many of its inputs and targets are the run's."""
        return self._agreeing(are_given=True)

    @property
    def has_the_rows(self) -> bool:
        """Whether its inputs and targets, if it has any, are the run's."""
        givens = [(column, each) for column, each in self.columns.items() if each.kind in GIVENS]
        return all(self.fitter.is_whole(*each) for each in givens)

    @cached_property
    def rough_score(self) -> float:
        """The cells that agree, and once more, those before the first that does not."""
        return self._scored(self.fitter.block_lasts(self.columns) * len(self.columns))

    @cached_property
    def wrong(self) -> list[Difference]:
        """The cells of the first wrong line."""
        return next(differences(self.work), [])

    @cached_property
    def score(self) -> float:
        """As `rough_score`, by the marker's own count."""
        end = self.wrong[0].step if self.wrong else max(self.work.lines, default=0) + 1
        return self._scored(sum(len(cells) for n, cells in self.work.lines.items() if n < end))

    @property
    def has_old_weights(self) -> bool:
        return any(each.kind == "old" for each in self.columns.values())

    @property
    def is_before(self) -> bool:
        """Whether its only weights are those before each step."""
        return self.has_old_weights and all(each.kind != "weight" for each in self.columns.values())

    def _scored(self, before: int) -> float:
        """A reading counts for less if it is an unusual one, or finds the very start wrong."""
        score: float = self._agreeing(are_given=False) + before
        where = {each.kind: column for column, each in sorted(self.columns.items())}
        results = [where[kind] for kind in ("net", "sum", "output") if kind in where]
        if (self.is_before or 0 in self.numbering.steps) and not self.fitter.block_lasts(
            self.columns
        ):
            score *= 0.7
        if self.is_before != (where.get("old", where.get("weight", 0)) < min(results, default=0)):
            score *= (
                0.8  # Weights before the step are usually on the left, and after it on the right.
            )
        if self.fitter.has_only_weights and not self.fitter.by_round:
            is_chance = not before and score < len(self.fitter.rows) * len(self.columns) * 0.75
            score *= 0 if is_chance else 0.8
        return self.given_score + score

    @cached_property
    def is_explained(self) -> bool:
        """Whether it is wrong in just the way that a known slip would make it."""
        return bool(self.wrong and causes_of([self.work], self.wrong[0]))

    @property
    def shows_the_run(self) -> bool:
        """Whether it has every weight that an input has, or else each step's last sums."""
        model, found = self.work.model, [quantity for quantity, _text in self.work.cells]
        places = {each.place for each in found if each.kind in OF_WEIGHTS}
        weights = explain(self.fitter.reference.run).weights
        kinds = ("net", "sum", "output") if model.hidden else ("net", "sum")
        last = {each.place for each in found if each.kind in kinds and each.layer == -1}
        return len(last) == model.outputs or all(e.place in places for e in weights if e.input)

    @property
    def is_right(self) -> bool:
        """Whether it accounts for every column that matters, and finds nothing wrong."""
        return not self.doubts and self.shows_the_run and not self.wrong

    @property
    def is_right_to_the_end(self) -> bool:
        """Whether it is right, and reaches the last update too."""
        is_far = max(self.numbering.steps) >= self.fitter.reference.last_update
        return is_far and self.is_right

    def _rows(self) -> dict[int, list[Cell]]:
        """A weight before a step is that after the step before, unless that is given as well."""
        fitter, lines = self.fitter, dict[int, list[Cell]]()
        after = {each.place for each in self.columns.values() if each.kind == "weight"}
        steps = self.numbering.steps
        for row, step in enumerate(steps):
            last = steps[row - 1] if row and self.numbering.by == "update" else step - 1
            for column, quantity in sorted(self.columns.items()):
                if not (
                    fitter.reference.reaches(step) and (cell := fitter.cell(row, column, quantity))
                ):
                    continue
                if cell[0].kind == "old" and (quantity.place not in after or last not in lines):
                    lines.setdefault(last, []).append((quantity.as_kind("weight"), cell[1]))
                else:
                    lines.setdefault(step, []).append(cell)
        return lines

    @cached_property
    def work(self) -> Work:
        """The rows, and the start and the final weights if the notes have them."""
        reference, grid, lines = self.fitter.reference, self.grid, self._rows()
        work = Work(reference, lines, self.numbering.by, "log" if grid.is_log else "hand")
        notes: dict[int, list[Cell]] = {}
        if start := start_in(grid, reference.model):
            notes |= self._placed(work, start, [0])
        if final := final_in(grid, reference.model):
            notes |= self._placed(work, final, self._final_steps(max(lines, default=None)))
        lines = {n: lines.get(n, []) + notes.get(n, []) for n in sorted({*lines, *notes})}
        is_stretch = min(lines, default=0) >= reference.first - 1
        return replace(work, lines=lines, begins_after=reference.first - 1 if is_stretch else 0)

    def _final_steps(self, last: int | None) -> list[int]:
        """Where final weights may belong. With no rows to go by, that is at any round's end."""
        reference = self.fitter.reference
        run = reference.run
        if last is None:
            return [*reference.ends, *map(reference.end_of_round, range(1, run.rounds))]
        return [*(max(last, end) for end in reference.ends), last, *self.numbering.steps[-1:]]

    def _placed(self, work: Work, note: Grid, steps: list[int]) -> dict[int, list[Cell]]:
        """A note's weights at the first step that they agree with; or else at the likeliest."""
        reference = self.fitter.reference
        ways = weights_in_row(note, reference)
        own = [each.as_kind("weight") for _column, each in sorted(self.columns.items())]
        ways.sort(key=lambda cells: [each for each, _text in cells] != own[-len(cells) :])
        tries = [(step, cells) for step in steps if reference.reaches(step) for cells in ways]
        if steps[0] and reference.run.keeps_other_weights:
            kept = [[(each.as_kind("kept"), text) for each, text in cells] for cells in ways]
            tries = [(reference.run.last_step, cells) for cells in kept] + tries
        for step, cells in tries:
            with_note = replace(work, lines={0: cells})
            if all(
                is_true(with_note, step, cell, 3 if work.maker == "hand" else 1) for cell in cells
            ):
                return {step: cells}
        return dict(tries[:1])


def _readings(fitter: Fitter, chosen: Block | None) -> Iterator[Reading]:
    if chosen is not None:
        if not fitter.by_round or all(each.kind == "weight" for each in chosen.values()):
            yield Reading(fitter, chosen)
        return
    timings: list[Kind] = (
        ["weight"] if fitter.by_round or fitter.has_only_weights else ["weight", "old"]
    )
    for timing in timings:
        columns = Columns(fitter, timing)
        yield Reading(fitter, columns.found, tuple(columns.doubts), columns.is_guess)
    if not (fitter.by_round or fitter.has_only_weights or any(fitter.grid.names[1:])):
        readings = (Reading(fitter, each, is_guess=True) for each in usual_layouts(fitter))
        yield from (each for each in readings if each.has_the_rows and each.rough_score)


def blame_different_steps(readings: list[Reading]) -> bool:
    return len({each.wrong[0].step for each in readings if each.wrong}) > 1


def best_readings(
    grid: Grid, reference: Reference, chosen: Block | None = None
) -> Job[list[Reading]]:
    """The best reading, and any that are nearly as good. The `chosen` columns are the student's."""
    if not grid.rows:
        return [Reading(Fitter(grid, Numbering("final", ()), reference), {})]
    found: list[Reading] = []
    spare: list[Reading] = []  # To go against a counting column, a reading must be flawless.
    for numbering in numberings(grid, reference):
        fitter = Fitter(grid, numbering, reference)
        for reading in _readings(fitter, chosen):
            yield Progress(N_("Marking"))
            is_whole = len(fitter.rows) == fitter.block_lasts(reading.columns) > 3
            is_best = all(each.rough_score <= reading.rough_score for each in found)
            is_usual = not numbering.overrules and not reading.is_before
            if is_whole and is_best and is_usual and reading.is_right:
                return [reading]
            if not numbering.overrules or (len(grid.rows) > 3 and reading.is_right_to_the_end):
                found.append(reading)
            else:
                spare.append(reading)
    found = found or spare
    found.sort(key=lambda each: -each.rough_score)
    found = [
        each for each in found if any(q.kind not in GIVENS for q in each.columns.values())
    ] or found
    best, *others = sorted(found[:_MOST_MARKED], key=lambda each: -each.score)
    lead = _LEAD * (best.score - best.given_score) if chosen is None else 0
    rivals = [each for each in others if best.score - each.score < lead]
    rivals = [each for each in rivals if each.wrong and each.wrong[0].step > 0]
    if best.numbering.is_counted and not best.fitter.has_only_weights:
        rivals = [each for each in rivals if each.numbering is best.numbering]
    near = [best, *(each for each in rivals if each.has_the_rows and not each.doubts)]
    if right := [e for e in (best, *others) if e.is_right and len(e.columns) >= len(best.columns)]:
        return right[:1]
    if blame_different_steps(near):
        yield Progress(N_("Marking"))
        return [each for each in near if each.is_explained] or near
    return [best]


def choices_for(reference: Reference) -> list[Quantity]:
    """What a student may say that a column holds."""
    explainer = explain(reference.run)
    weights = list(dict.fromkeys(each for order in orders(explainer) for each in order))[:80]
    kinds: list[Kind] = ["weight", "old", "change"]
    givens = list(givens_of(reference.model))
    return [*givens, *results_of(explainer), *(w.as_kind(kind) for kind in kinds for w in weights)]
