"""An exercise: the step table left blank, on screen and on paper."""

from collections.abc import Callable, Mapping, Sequence

from perceptron.i18n import _
from perceptron.numerals import shown, written
from perceptron.practice.marking import Mark, answer_key
from perceptron.run import Run, Step
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.notation import model, weight_symbols
from perceptron.views.page.form import formula_list
from perceptron.views.page.widgets import button, error_slot, labelled, row, scrolling, text_box
from perceptron.views.steptable import html_table
from perceptron.views.working import decision, net_sum, update_sums


def _asked(run: Run) -> list[str]:
    return ["net", _("output"), *weight_symbols(run.rule, run.data.inputs)]


def _givens(run: Run, steps: Sequence[Step]) -> Markup:
    task = _(
        "Start from {model} with rate {rate}. For each step, work out net, the output and the "
        "weights after it.",
        model=model(run.rule, run.start),
        rate=shown(steps[0].rate),
    )
    if len(steps) < run.last_step:
        task += " " + _("These are the first {n} steps of a longer run.", n=len(steps))
    return h.div(h.p(task), formula_list(run.rule), class_="givens")


def _table(
    run: Run, steps: Sequence[Step], asked: list[str], line: Callable[[Step, Child], Child]
) -> Markup:
    """The given columns, followed by whatever `line` adds to them."""
    varies = bool(steps[0].rate != steps[-1].rate)
    names = [_("step"), *[_("rate")] * varies, *run.data.names, _("target"), *asked]

    def given(step: Step) -> Child:
        values = [*[shown(step.rate)] * varies, *map(written, step.x[1:])]
        return h.th(step.number, scope="row"), map(h.td, [*values, run.rule.label(step.positive)])

    return html_table(names, (join(line(step, given(step))) for step in steps), _("Step table"))


def _ends_round(run: Run, step: Step) -> str | None:
    return None if step.number % len(run.data) else "last"


def sheet(
    run: Run, steps: Sequence[Step], answers: Mapping[int, list[str]], *, fixed: bool, framed: bool
) -> Markup:
    """The exercise on screen. A `fixed` one cannot be swapped for another."""
    asked = _asked(run)

    def line(step: Step, given: Child) -> Child:
        n = step.number
        boxes = (
            text_box(
                f"answer-{n}-{i}",
                text,
                data_input="answer",
                data_change="mark",
                aria_label=_("Step {n}: {name}", n=n, name=asked[i]),
                aria_describedby=f"remark-{n}",
            )
            for i, text in enumerate(answers.get(n, [""] * len(asked)))
        )
        help_ = [
            button(text, action, n, aria_label=_("Step {n}: {name}", n=n, name=text))
            for action, text in (("hint", _("Hint")), ("reveal", _("Reveal")))
        ]
        check = h.td(h.span(id=f"mark-{n}", class_="mark"), help_)
        remark = h.tr(
            h.td(h.p(id=f"remark-{n}"), colspan=len(asked) + run.data.inputs + 3), class_="remark"
        )
        return h.tr(given, map(h.td, boxes), check, class_=_ends_round(run, step)), remark

    finished = h.textarea(
        id="finished", rows=5, spellcheck="false", aria_describedby="error-finished"
    )
    return join(
        h.h2(_("Fill in the table")),
        _givens(run, steps),
        h.p(id="score", role="status"),
        scrolling(_("Step table"), _table(run, steps, [*asked, _("check")], line)),
        row(
            not fixed and button(_("Another like this"), "another"),
            not framed and button(_("Print the worksheet"), "print", "blank"),
            not framed and button(_("Print the answer key"), "print", "key"),
            button(_("Clear my answers"), "clear-answers"),
        ),
        h.details(
            h.summary(_("Check a finished table")),
            labelled(_("Paste it here, with the columns in the order above"), "finished", finished),
            error_slot("finished"),
            row(button(_("Check it"), "check-table"), h.span(id="checked")),
        ),
        h.p(
            _(
                "This is self-checking, not secure grading: "
                "anyone with the link can see the answers."
            ),
            class_="quiet",
        ),
    )


def paper(run: Run, steps: Sequence[Step], title: str, *, key: bool) -> Markup:
    """The worksheet, or its answer key, for printing."""

    def line(step: Step, given: Child) -> Child:
        cells = [text if key else "" for text in answer_key(run.rule, step)]
        return h.tr(
            given, (h.td(text, class_="asked") for text in cells), class_=_ends_round(run, step)
        )

    return join(
        h.h2(title or _("Perceptron worksheet"), key and [": ", _("answer key")]),
        not key and h.p(_("Name:"), " ", "_" * 40),
        _givens(run, steps),
        _table(run, steps, _asked(run), line),
    )


def hint(run: Run, step: Step, cells: Sequence[str], mark: Mark) -> str:
    """The working for the first cell that is blank or wrong, without its result."""
    first = min([*mark.wrong, *(i for i, text in enumerate(cells) if not text.strip()), 2])
    if first == 0:
        return net_sum(run.rule, step)
    if first == 1:
        return _("Compare net with 0, as the rule's second line says.")
    sums = [left for left, _value in update_sums(run.rule, step)]
    return " ".join([decision(run.rule, step), "; ".join(sums)])


def score(marks: Sequence[Mark]) -> str:
    """How the student is doing: the first wrong step if there is one."""
    for number, mark in enumerate(marks, 1):
        if mark.state == "wrong":
            return f"{_('The first wrong step is step {n}.', n=number)} {mark.slip}".strip()
    right = sum(mark.state == "right" for mark in marks)
    if right == len(marks):
        return _("Every step is right. Well done!")
    return _("Steps right: {n} of {total}.", n=right, total=len(marks))
