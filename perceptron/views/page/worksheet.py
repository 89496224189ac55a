"""What an exercise gives in practice, on screen and on paper."""

from collections.abc import Callable, Iterator

from perceptron.core.step import Step
from perceptron.i18n import N_, _
from perceptron.lab.viewing import View
from perceptron.marking.exercise import Exercise
from perceptron.views.handouts import handout, task
from perceptron.views.handouts.web import handout_html
from perceptron.views.markup import Child, Markup, h
from perceptron.views.page.form import formula_list
from perceptron.views.page.html_tables import cells_html
from perceptron.views.text.typesetting import typeset

_MOST_ON_SCREEN = 40  # Weights, in the sentence that gives the start.


def _after_the_start(exercise: Exercise, view: View) -> Iterator[str]:
    asked, last_step = exercise.asked(view.table), exercise.run.last_step
    yield from task.filling_sentences(exercise, asked)
    optional = {exercise.columns[i].kind for i in {*asked} - {*exercise.required(view.table)}}
    if "loss" in optional:
        has_deltas = "delta" in optional
        words = (
            N_("The δs and the {loss} are optional.")
            if has_deltas
            else N_("The {loss} is optional.")
        )
        yield _(words, loss=exercise.explainer.losses[0].heading)
    if len(exercise.steps) < last_step:
        first, last = exercise.numbers[0], exercise.numbers[-1]
        yield _(
            "These are steps {first} to {last} of {n}.", first=first, last=last, n=f"{last_step:,}"
        )


def givens(exercise: Exercise, view: View) -> Markup:
    """The task, and the rule."""
    run, start = exercise.run, task.start_sentences(exercise, _MOST_ON_SCREEN)
    words = " ".join([*start, *_after_the_start(exercise, view)])
    return h.div(h.p(typeset(words)), formula_list(run.rule, run.model), class_="givens")


def blank_table(
    exercise: Exercise, asked: list[str], line: Callable[[Step, Child, bool], Child]
) -> Markup:
    """The given columns, followed by whatever `line` adds to them."""
    names, *rows = task.given_columns(exercise)
    lines = []
    for step, (number, *cells) in zip(exercise.steps, rows):
        given = h.th(number, scope="row"), cells_html(cells)
        lines.append(line(step, given, exercise.run.ends_round(step.number)))
    head = h.thead(h.tr(h.th(typeset(name), scope="col") for name in [*names, *asked]))
    return h.table(h.caption(_("Step table"), class_="unseen"), head, h.tbody(lines))


def paper(exercise: Exercise, view: View, *, is_key: bool) -> Markup:
    """The worksheet, or its answer key, for printing. A loss has its round's total beside it."""
    asked, explainer, answers = exercise.asked(view.table), exercise.explainer, []
    for step in exercise.steps:
        key = exercise.answer_key(step, view.decimals)
        answers.append([key[place] for place in asked])
        if explainer.losses:
            total = exercise.text(explainer.round_total(step), view.decimals)
            answers[-1].append(total if exercise.run.ends_round(step.number) else "")
    names = [exercise.columns[place].heading for place in asked]
    names += [_("round total")] * len(explainer.losses)
    table = handout.table_of(exercise, names, answers, view.decimals)
    words = " ".join([*task.start_sentences(exercise), *_after_the_start(exercise, view)])
    if is_key:
        answered = handout.sheet(exercise, view, words, table, "")
        return handout_html(handout.key(answered, exercise, view.decimals))
    return handout_html(handout.sheet(exercise, view, words, table.blank(), handout.name_line()))
