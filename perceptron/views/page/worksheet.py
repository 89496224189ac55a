"""What an exercise gives, on screen and on paper."""

from collections.abc import Callable

from perceptron.core.numbers import shown
from perceptron.core.step import Step
from perceptron.errors import some
from perceptron.i18n import N_, _, ngettext
from perceptron.lab.viewing import View
from perceptron.learners.perceptron import Vector
from perceptron.marking.exercise import Exercise
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.form import formula_list
from perceptron.views.page.html_tables import cells_html
from perceptron.views.text.typesetting import signed, typeset


def _start_of(exercise: Exercise) -> tuple[str, str]:
    """The weights before the first step, and what else a step further on must be told."""
    memory = exercise.reference.notes_after(exercise.numbers.start - 1).memory
    weights = exercise.explainer.weights

    def listed(values: Vector, prefix: str = "") -> str:
        texts = (f"{prefix}{each.symbol} = {exercise.text(each.of(values))}" for each in weights)
        return some(texts, 40)

    note = ""
    if memory.rows:
        note += " " + ngettext(
            "This batch has had {n} row so far, whose changes add up to {changes}.",
            "This batch has had {n} rows so far, whose changes add up to {changes}.",
            memory.rows,
            changes=listed(memory.waiting, "Δ"),
        )
    if exercise.run.rule.momentum and any(memory.last_change):
        note += " " + _("The last change was {changes}.", changes=listed(memory.last_change, "Δ"))
    return listed(memory.weights), note


def givens(exercise: Exercise, view: View) -> Markup:
    """The task, and the rule."""
    run, steps = exercise.run, exercise.steps
    before, note = _start_of(exercise)
    task = _(
        "Start from {model} with rate {rate}. For each step, fill in the empty cells.",
        model=before,
        rate=shown(steps[0].rate),
    )
    task += note
    kinds = {exercise.columns[place].kind for place in exercise.asked(view.table)}
    if "weight" in kinds:
        task += " " + _("The weights are those after the step.")
    if "loss" in kinds:
        optional = [
            exercise.columns[place]
            for place in {*exercise.asked(view.table)} - {*exercise.required(view.table)}
        ]
        has_deltas = any(each.kind == "delta" for each in optional)
        words = (
            N_("The δs and the {loss} are optional.")
            if has_deltas
            else N_("The {loss} is optional.")
        )
        task += " " + _(words, loss=exercise.explainer.losses[0].heading)
    if len(steps) < run.last_step:
        first, last = steps[0].number, steps[-1].number
        task += " " + _(
            "These are steps {first} to {last} of {n}.",
            first=first,
            last=last,
            n=f"{run.last_step:,}",
        )
    return h.div(h.p(typeset(task)), formula_list(run.rule, run.model), class_="givens")


def blank_table(
    exercise: Exercise, asked: list[str], line: Callable[[Step, Child, bool], Child]
) -> Markup:
    """The given columns, followed by whatever `line` adds to them."""
    run, steps = exercise.run, exercise.steps
    varies = steps[0].rate != steps[-1].rate
    names = [_("step"), *([_("rate")] if varies else []), *run.data.names]
    names += [*exercise.explainer.target_headings(), *asked]
    lines = []
    for step in steps:
        values = [*([shown(step.rate)] if varies else []), *map(exercise.text, step.x[1:])]
        given = (
            h.th(step.number, scope="row"),
            cells_html([*values, *exercise.explainer.target_cells(step.row, exercise.text)]),
        )
        lines.append(line(step, given, run.ends_round(step.number)))
    head = h.thead(h.tr(h.th(typeset(name), scope="col") for name in names))
    return h.table(h.caption(_("Step table"), class_="unseen"), head, h.tbody(lines))


def paper(exercise: Exercise, view: View, *, is_key: bool) -> Markup:
    """The worksheet, or its answer key, for printing. A loss has its round's total beside it."""
    (title, note), asked = view.words(), exercise.asked(view.table)
    losses = exercise.explainer.losses

    def line(step: Step, given: Child, ends_round: bool) -> Child:
        key = exercise.answer_key(step, view.decimals)
        texts = [key[place] for place in asked]
        if losses:
            total = exercise.explainer.round_total(step)
            texts.append(exercise.text(total, view.decimals) if ends_round else "")
        cells = (h.td(signed(text) if is_key else "", class_="asked") for text in texts)
        return h.tr(given, cells, class_=ends_round and "last")

    names = [exercise.columns[place].heading for place in asked] + [_("round total")] * len(losses)
    return join(
        h.h2(title or _("Perceptron worksheet"), is_key and [": ", _("answer key")]),
        None if is_key else h.p(_("Name:"), " ", "_" * 40),
        h.p(note) if note else None,
        givens(exercise, view),
        blank_table(exercise, names, line),
    )
