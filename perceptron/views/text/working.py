"""One step's arithmetic, written out with its numbers filled in."""

from perceptron.core.method import WorkingLine
from perceptron.core.step import Step
from perceptron.explaining import Explainer
from perceptron.i18n import _
from perceptron.views.markup import Markup, h, join
from perceptron.views.text.typesetting import typeset


def heading(explainer: Explainer, step: Step | None) -> str:
    """Which row a step looks at."""
    run = explainer.run
    if step is None:
        return _("The start: {model}", model=explainer.describe(run.start))
    return _(
        "Round {round}, row {row}: x = {x}, target {target}",
        round=step.round,
        row=run.data.row_numbers[step.row],
        x=explainer.listed(step.x[1:]),
        target=", ".join(explainer.target_cells(step.row, explainer.number)),
    )


def equals(line: WorkingLine) -> tuple[str, str]:
    """A line's sum with its = or ≈, and its result."""
    return f"{line.text} {'≈' if line.result[0] == '≈' else '='} ", line.result.lstrip("≈")


def _line(line: WorkingLine) -> Markup:
    if not line.result:
        return h.p(typeset(line.text), class_="formula" if line.text[0] == "Δ" else "sentence")
    left, result = equals(line)
    return h.p(typeset(left), h.b(typeset(result)), class_="formula")


def working(explainer: Explainer, step: Step | None) -> Markup:
    """The whole step."""
    title = h.p(h.b(typeset(heading(explainer, step))), class_="sentence")
    if step is None:
        hint = _("Press “Next” to show it the first row. A round, or epoch, shows every row once.")
        return join(title, h.p(hint, class_="sentence quiet") if explainer.run.last_step else None)
    groups = (explainer.forward(step), explainer.decision(step), explainer.updates(step))
    size = "long" if sum(map(len, groups)) > 9 else None
    return join(title, [h.div(map(_line, lines), class_=size) for lines in groups if lines])


def spoken(explainer: Explainer, step: Step | None) -> str:
    """The step in a breath, for a screen reader."""
    if step is None:
        return heading(explainer, step)
    first = explainer.decision(step)[0]
    words = [f"{heading(explainer, step)}.", "".join(equals(first)) if first.result else first.text]
    if step.after != step.before:
        words.append(explainer.describe(step.after))
    return " ".join(words)
