"""A sheet or its key, in plain text. web.py and document.py set it as HTML and as LaTeX."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron.explaining import explain, formulas
from perceptron.i18n import _
from perceptron.lab.assignments.variant import Variant
from perceptron.lab.viewing import View
from perceptron.marking.exercise import Exercise
from perceptron.views.figures.plots import plot_for
from perceptron.views.figures.scene import Scene
from perceptron.views.handouts import task
from perceptron.views.markup import Markup
from perceptron.views.text.splitting import column_widths, width_of
from perceptron.views.text.working import said

_MOST_WORKED = 300  # Weights. Past that, only those that a screen would show are written out.


class Table(NamedTuple):
    """Its first row is the headings."""

    rows: list[list[str]]
    given: int  # How many columns are filled in on the sheet too.
    widths: list[float]  # They leave room to write, and are the same on the sheet as on its key.

    def with_answers(self, answers: Sequence[Sequence[str]]) -> "Table":
        """With other text in the cells that are asked for."""
        rows = [[*row[: self.given], *own] for row, own in zip(self.rows[1:], answers)]
        return self._replace(rows=[self.rows[0], *rows])

    def blank(self) -> "Table":
        """With none."""
        return self.with_answers([[""] * (len(row) - self.given) for row in self.rows[1:]])


class Handout(NamedTuple):
    """Only a key has the working and the plots."""

    title: str
    byline: str
    paragraphs: list[str]  # The instructor's own.
    task: str
    rule: list[str]
    table: Table
    working: Sequence[tuple[str, list[str]]] = ()  # Each step's heading and lines.
    plots: Sequence[tuple[str, Markup]] = ()

    def blank(self) -> "Handout":
        """As the student gets it, with no answers in its table."""
        return self._replace(table=self.table.blank())


def title_of(view: View) -> str:
    """The instructor's own, or else the usual one."""
    return view.words()[0] or _("Perceptron worksheet")


def table_of(
    exercise: Exercise, names: list[str], answers: list[list[str]], decimals: int | None
) -> Table:
    """The given columns, and then those with these names and answers."""
    given = task.given_columns(exercise)
    rows = [[*row, *more] for row, more in zip(given, [names, *answers])]
    to_write = width_of("-0." + "0" * max(decimals or 0, 3))
    widths = column_widths(rows)
    widths[len(given[0]) :] = [max(each, to_write) for each in widths[len(given[0]) :]]
    return Table(rows, len(given[0]), widths)


def sheet(exercise: Exercise, view: View, words: str, table: Table, byline: str) -> Handout:
    """An exercise with its task in `words`. The table still has its answers."""
    model, note = exercise.run.model, view.words()[1]
    return Handout(
        title_of(view),
        byline,
        [line for line in note.splitlines() if line.strip()],
        " ".join([words, *task.convention_sentences(exercise)]),
        formulas(model.rule, model.outputs, bool(model.data.classes)),
        table,
    )


def working_of(exercise: Exercise, decimals: int | None) -> Iterator[tuple[str, list[str]]]:
    """Each step's arithmetic."""
    explainer = explain(exercise.run, decimals)
    is_whole = len(explainer.learned) <= _MOST_WORKED
    weights = explainer.learned if is_whole else explainer.learned_in_view
    for step in exercise.steps:
        lines = [*explainer.forward(step), *explainer.decision(step)]
        texts = list(map(said, [*lines, *explainer.updates(step, weights)]))
        cut = [] if is_whole else [_("Only the first weights are written out.")]
        yield _("Step {n}", n=step.number), texts + cut


def key(handout: Handout, exercise: Exercise, decimals: int | None) -> Handout:
    """A sheet's key. Its plots have no shading, which would only cost ink."""
    plot, scene, numbers = plot_for(exercise.run), Scene(shaded=False), exercise.numbers
    plots = [
        (_("Before step {n}", n=numbers[0]), plot.svg(numbers[0] - 1, scene)),
        (_("After step {n}", n=numbers[-1]), plot.svg(numbers[-1], scene)),
    ]
    title = f"{handout.title}: {_('answer key')}"
    return handout._replace(title=title, working=[*working_of(exercise, decimals)], plots=plots)


def name_line(name: str = "") -> str:
    """A student's name, or room to write one."""
    return f"{_('Name:')} {name or '_' * 18 + ' ' + '_' * 18}"


def variant_sheet(variant: Variant) -> Handout:
    """A variant's sheet, with its answers still in the table."""
    exercise, asked = variant.exercise, variant.asked
    words = [*task.start_sentences(exercise), *task.filling_sentences(exercise, asked)]
    words.append(task.rounding_sentence(variant.decimals))
    names = [exercise.columns[place].heading for place in asked]
    answers = [[row[place] for place in asked] for row in variant.key]
    table = table_of(exercise, names, answers, variant.decimals)
    name = f"{variant.name} ({variant.id})" if variant.id else variant.name
    byline = f"{_('Variant {n}', n=variant.number)} · {name_line(name)}"
    return sheet(exercise, variant.view, " ".join(words), table, byline)
