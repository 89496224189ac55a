"""A program's own run beside the reference: its weights by step, and its rounds on the chart."""

import math
from collections.abc import Iterator

from perceptron.core.numbers import shown
from perceptron.core.run import Run
from perceptron.explaining import explain
from perceptron.i18n import _
from perceptron.learners.perceptron import Number
from perceptron.marking.programs.judgement import Judgement, by_the_rule, weights_in
from perceptron.marking.programs.protocol import has_diverged
from perceptron.marking.quantities import Quantity
from perceptron.marking.work import Work
from perceptron.views.figures.chart import Chart
from perceptron.views.markup import Markup, h
from perceptron.views.page.html_tables import cells_html, html_table
from perceptron.views.page.memo import memoised
from perceptron.views.page.widgets import scrolling
from perceptron.views.text.typesetting import signed

_LINES = 8


def _rounds(work: Work) -> Iterator[float]:
    """For each whole round, its updates; or for a gradient method, its loss."""
    model, before, total = work.model, work.course.start, 0.0
    for number, after in enumerate(weights_in(work), 1):
        visit = work.course.visit(number)
        if has_diverged(after):
            return
        if model.rule.method.has_loss:
            last = model.forward(before, visit.x)[-1]
            total += model.learner.loss(last.nets, last.outputs, model.targets[visit.label]) or 0
        else:
            total += after != before
        if visit.ends_round:
            yield total
            total = 0.0
        before = after


def _text(value: Number) -> str:
    if not math.isfinite(value):
        return str(value)
    return shown(float(f"{round(float(value), 12):.9g}"), 4)


def their_run(step: int, run: Run, judgement: Judgement) -> Markup:
    """Their own columns come first, so that they are in view however narrow the table is."""
    work, path = judgement.own_run, judgement.path
    assert work
    expected = memoised(run, "by the rule", judgement, lambda: list(by_the_rule(work)))
    if step == run.last_step:  # Its run may be longer than the reference's.
        step = max(judgement.step or len(path), min(step, len(path)))
    first = max(min(step, len(expected)) - 1, 0) // _LINES * _LINES + 1
    weights, lines = explain(run).learned_in_view, []
    for number in range(first, min(first + _LINES, len(expected) + 1)):
        theirs, ours, cells = path[number - 1], expected[number - 1], []
        for each in weights:
            agrees = work.rounding.agrees(Quantity("weight"), repr(each.of(theirs)), each.of(ours))  # type: ignore[arg-type]
            text = signed(_text(each.of(theirs)))
            cells.append(h.td(text) if agrees else h.td("✗ ", text, data_mark="wrong"))
        row = run.data.row_numbers[work.course.visit(number).row]
        lines.append(
            h.tr(
                cells_html([str(number), str(row)]),
                cells,
                cells_html(_text(each.of(ours)) for each in weights),
                data_action="go",
                data_value=min(number, run.last_step),
                aria_current=number == step and "step",
            )
        )
    symbols = [each.symbol for each in weights]
    names = [_("step"), _("row"), *(_("your {symbol}", symbol=each) for each in symbols), *symbols]
    caption = _("Yours after each step, and the rule's from yours before it.")
    has_rounds = run.loss is not None or not run.rule.in_batches
    chart = memoised(
        run,
        "their chart",
        judgement,
        lambda: Chart(run, theirs=list(_rounds(work)) if has_rounds else ()),
    )
    table = scrolling(_("Step table"), html_table(names, lines, caption))
    return h.div(table, h.div(chart.svg(min(step, run.last_step))), class_="columns")
