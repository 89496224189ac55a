"""One step's arithmetic, written out with its numbers filled in."""

from perceptron.core.method import WorkingLine
from perceptron.core.notation import MOST_SHOWN
from perceptron.core.step import Step
from perceptron.explaining import Explainer
from perceptron.explaining.moments import (
    Focus,
    Moment,
    focus_lines,
    leading_unit,
    phase_lines,
    phase_title,
    weight_at,
)
from perceptron.i18n import _
from perceptron.views.markup import Markup, h, join
from perceptron.views.text.typesetting import typeset

_FEW_LINES = 4  # Beside a diagram, a phase that has more is shown for one unit.


def heading(explainer: Explainer, step: Step | None) -> str:
    """Which row a step looks at."""
    run = explainer.run
    if step is None and not run.model.is_one_unit:  # So many weights are for the diagram.
        return _("The start")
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


def _title(explainer: Explainer, moment: Moment) -> Markup:
    words = [phase_title(explainer.model, moment.phase)] if moment.phase else []
    if (focus := moment.focus) and not explainer.model.is_one_unit:
        weight = weight_at(explainer, focus)
        words.append(weight.symbol if weight else explainer.unit_name(focus.layer, focus.unit))
    return h.p(
        h.b(typeset(heading(explainer, moment.step))),
        [[" ", h.span(typeset(each), class_="tag")] for each in words],
        class_="sentence",
    )


def _outcome(explainer: Explainer, step: Step) -> list[WorkingLine]:
    """What the output units made of a row; of many classes, the unit of the row's own."""
    method, outputs = explainer.rule.method, range(explainer.model.outputs)
    units = [step.classes[0]] if step.classes and step.loss is not None else outputs
    return method.output_lines(step, units, explainer) + method.error_lines(step, units, explainer)


def _groups(explainer: Explainer, moment: Moment, in_brief: bool) -> list[list[WorkingLine]]:
    step, phase, focus = moment.step, moment.phase, moment.focus
    if step is None:
        return [_starting_values(explainer, focus)] if focus else []
    if focus:
        return [focus_lines(explainer, moment) or [WorkingLine(_("This unit is yet to come."))]]
    if phase:
        units = explainer.units_in_view(phase.layer)
        lines = phase_lines(explainer, step, phase, units)
        if in_brief and len(lines) > _FEW_LINES and len(units) > 1:
            unit = leading_unit(explainer, step, phase.layer)
            more = WorkingLine(_("Choose another unit to see its own."))
            lines = [*phase_lines(explainer, step, phase, [unit]), more]
        return [lines or [WorkingLine(_("No weight changes."))]]
    if in_brief:
        return [_outcome(explainer, step)]
    return [explainer.forward(step), explainer.decision(step), explainer.updates(step)]


def _starting_values(explainer: Explainer, focus: Focus) -> list[WorkingLine]:
    weights = explainer.weights_into(focus.layer, focus.unit)
    if weight := weight_at(explainer, focus):
        weights = [weight]
    return [
        WorkingLine(each.symbol, explainer.number(each.of(explainer.run.start)))
        for each in weights
        if weight or each.input <= MOST_SHOWN
    ]


def _is_cut(explainer: Explainer, moment: Moment, in_brief: bool) -> bool:
    """Whether the arithmetic leaves out some of the weights that it is about."""
    sizes, focus, phase = explainer.model.shape.sizes, moment.focus, moment.phase
    if focus:
        has_updates = moment.step is None or moment.has("update", focus.layer)
        return focus.input is None and has_updates and sizes[focus.layer] > MOST_SHOWN
    if moment.step is None or not (moment.step.updated or moment.step.update):
        return False
    if phase:
        has_more_units = len(explainer.units_in_view(phase.layer)) < sizes[phase.layer + 1]
        return phase.stage == "update" and (sizes[phase.layer] > MOST_SHOWN or has_more_units)
    return not in_brief and len(explainer.learned_in_view) < len(explainer.learned)


def working(explainer: Explainer, moment: Moment, *, in_brief: bool = False) -> Markup:
    """The arithmetic of a unit, a wire or a phase; or else of the whole step."""
    groups = _groups(explainer, moment, in_brief)
    hint = None
    if not groups and explainer.run.last_step:
        words = _("Press “Next” to show it the first row. A round, or epoch, shows every row once.")
        hint = h.p(words, class_="sentence quiet")
    is_long = sum(map(len, groups)) > 9 or not explainer.model.is_one_unit
    size = "lines long" if is_long else "lines"
    blocks = [h.div(map(_line, lines), class_=size) for lines in groups if lines]
    cut = (
        _("Only the first weights are written out.")
        if _is_cut(explainer, moment, in_brief)
        else None
    )
    return join(_title(explainer, moment), hint, blocks, cut and h.p(cut, class_="sentence quiet"))


def said(line: WorkingLine) -> str:
    """A line as plain text."""
    return "".join(equals(line)) if line.result else line.text


def spoken(explainer: Explainer, moment: Moment) -> str:
    """The moment in a breath, for a screen reader."""
    step, words = moment.step, []
    if moment.phase:
        words.append(f"{phase_title(explainer.model, moment.phase)}.")
    if moment.phase or moment.focus:
        lines = [line for group in _groups(explainer, moment, True) for line in group]
        return " ".join([*words, "; ".join(map(said, lines[:4]))])
    if step is None:
        return heading(explainer, step)
    words = [f"{heading(explainer, step)}.", said(explainer.decision(step)[0])]
    if step.after != step.before:
        words.append(explainer.describe(step.after))
    return " ".join(words)
