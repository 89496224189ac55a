"""The rows that contradict each other, written so that a student can check them."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron.core.notation import MOST_SHOWN, linear, listed
from perceptron.core.numbers import as_printed, shown
from perceptron.core.run import Run
from perceptron.errors import quoted
from perceptron.explaining import explain
from perceptron.i18n import _
from perceptron.proof.verdict import Verdict

_MOST_ROWS = 12


def _inequality(run: Run, verdict: Verdict, x: Sequence[Fraction], positive: bool) -> str:
    """What a row demands of the weights. `x` may be a sum of rows; x[0] then counts them."""
    rule, fixed = run.rule, verdict.blames_threshold
    margin, cut = rule.margin if fixed else 0, as_printed(run.model.cut)
    on_line_is_right = not margin and rule.tie == ("positive" if positive else "negative")
    sign = ("≥" if on_line_is_right else ">") if positive else ("≤" if on_line_is_right else "<")
    terms = [(value, f"w{i}") for i, value in enumerate(x[1:], 1)]
    if fixed:
        threshold = cut - as_printed(run.start[0]) + (margin if positive else -margin)
        return f"{linear(terms)} {sign} {shown(x[0] * threshold)}"
    if rule.write == "bias":
        return f"{linear([*terms, (x[0], 'b')])} {sign} {shown(x[0] * cut)}"
    more = f" + {shown(x[0] * cut)}" if cut else ""
    return f"{linear(terms)} {sign} {linear([(x[0], 'θ')])}{more}"


def proof(run: Run, verdict: Verdict) -> tuple[list[str], str]:
    """A line for each row of the contradiction, and the conclusion."""
    is_short = run.data.inputs <= MOST_SHOWN and max(verdict.conflict.values()) <= 20
    write = _as_inequalities if is_short and run.model.is_one_unit else _in_words
    lines, conclusion = write(run, verdict)
    if run.data.features.means:
        conclusion += " " + _("These are the scaled inputs.")
    return lines, conclusion


def _as_inequalities(run: Run, verdict: Verdict) -> tuple[list[str], str]:
    data, conflict = run.data, verdict.conflict
    lines, sums = [], [[Fraction(0)] * (data.inputs + 1)] * 2
    for row, multiple in conflict.items():
        x, side = data.row(row), data.targets[row]
        line = _(
            "{x} → {target} needs {inequality}",
            x=listed(x[1 : data.given_inputs + 1]),
            target=run.model.targets[side][0],
            inequality=_inequality(run, verdict, x, side == 1),
        )
        lines.append(line if multiple == 1 else f"{line}  (×{multiple})")
        sums[side] = [a + multiple * b for a, b in zip(sums[side], x, strict=True)]
    if len(conflict) < 3 or not all(total[0] for total in sums):
        return lines, _("No weights can satisfy that.")
    return lines, _(
        "Adding up each class gives {first}, but also {second}. Both cannot hold.",
        first=_inequality(run, verdict, sums[1], True),
        second=_inequality(run, verdict, sums[0], False),
    )


def _in_words(run: Run, verdict: Verdict) -> tuple[list[str], str]:
    data, rows = run.data, list(verdict.conflict)
    lines = [
        _("row {n}", n=data.row_numbers[row])
        + f": {listed(data.row(row)[1:])} → {explain(run).class_name(data.targets[row])}"
        for row in rows[:_MOST_ROWS]
    ]
    if len(rows) > _MOST_ROWS:
        lines.append(_("and {n} more rows", n=len(rows) - _MOST_ROWS))
    about = (
        _("This is for {name}.", name=quoted(data.label_names[verdict.label])) + " "
        if data.codes
        else ""
    )
    if verdict.blames_threshold:
        return lines, about + _("With the fixed biases, no weights get all of these rows right.")
    if run.model.per_class and len({data.targets[row] for row in rows}) > 2:
        return lines, _("No weights give each of these rows the highest net in its own class.")
    return lines, about + _(
        "Among these rows, a weighted average of one class is the very same point as a weighted "
        "average of the other. That point would have to be on both sides of the line."
    )
