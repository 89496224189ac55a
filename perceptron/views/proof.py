"""The rows that contradict each other, written so that a student can check them."""

from fractions import Fraction

from perceptron.i18n import _
from perceptron.numerals import shown, written
from perceptron.run import Run
from perceptron.verdict import Verdict
from perceptron.views.notation import MOST_SHOWN, class_name, linear, listed

_MOST_ROWS = 12


def _inequality(run: Run, verdict: Verdict, x: list[Fraction], positive: bool) -> str:
    """What a row demands of the weights. `x` may be a sum of rows; x[0] then counts them."""
    rule, fixed = run.rule, verdict.kind == "threshold"
    margin = rule.margin if fixed else 0
    on_line_is_right = not margin and rule.fires(0) is positive
    sign = ("≥" if on_line_is_right else ">") if positive else ("≤" if on_line_is_right else "<")
    terms = [(value, f"w{i}") for i, value in enumerate(x[1:], 1)]
    if fixed:
        threshold = -Fraction(written(run.start[0])) + (margin if positive else -margin)
        return f"{linear(terms)} {sign} {shown(x[0] * threshold)}"
    if rule.write == "bias":
        return f"{linear([*terms, (x[0], 'b')])} {sign} 0"
    return f"{linear(terms)} {sign} {linear([(x[0], 'θ')])}"


def proof(run: Run, verdict: Verdict) -> tuple[list[str], str]:
    """A line for each row of the contradiction, and the conclusion."""
    data, conflict = run.data, verdict.conflict
    if data.inputs > MOST_SHOWN or max(conflict.values()) > 20:
        return _in_words(run, verdict)
    lines, sums = [], {side: [Fraction(0)] * (data.inputs + 1) for side in (True, False)}
    for row, multiple in conflict.items():
        x, positive = list(data.row(row)), data.positive[row]
        line = _(
            "{x} → {target} needs {inequality}",
            x=listed(x[1 : data.given_inputs + 1]),
            target=run.rule.label(positive),
            inequality=_inequality(run, verdict, x, positive),
        )
        lines.append(line if multiple == 1 else f"{line}  (×{multiple})")
        sums[positive] = [a + multiple * b for a, b in zip(sums[positive], x, strict=True)]
    if len(conflict) < 3 or not all(total[0] for total in sums.values()):
        return lines, _("No weights can satisfy that.")
    return lines, _(
        "Adding up each class gives {first}, but also {second}. Both cannot hold.",
        first=_inequality(run, verdict, sums[True], True),
        second=_inequality(run, verdict, sums[False], False),
    )


def _in_words(run: Run, verdict: Verdict) -> tuple[list[str], str]:
    data, rows = run.data, list(verdict.conflict)
    lines = [
        _("row {n}", n=row + 1)
        + f": {listed(data.row(row)[1:])} → {class_name(data, run.rule, data.positive[row])}"
        for row in rows[:_MOST_ROWS]
    ]
    if len(rows) > _MOST_ROWS:
        lines.append(_("and {n} more rows", n=len(rows) - _MOST_ROWS))
    if verdict.kind == "threshold":
        return lines, _("No weights can satisfy that.")
    return lines, _(
        "Among these rows, a weighted average of one class is the very same point as a weighted "
        "average of the other. That point would have to be on both sides of the line."
    )
