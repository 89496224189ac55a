"""Each row's updates and, where a run has one, its dual form: the weights as a sum of rows."""

from collections.abc import Callable
from typing import NamedTuple

from perceptron.core.notation import offset_symbol
from perceptron.core.run import Run
from perceptron.explaining import Explainer
from perceptron.i18n import _
from perceptron.learners.perceptron import Number

MOST_GRAM = 10


class DualTable(NamedTuple):
    """The table's cells, and the sentences that say what they are."""

    headings: list[str]
    lines: list[list[str]]
    caption: str


def gram(run: Run) -> list[list[Number]] | None:
    """Each row's dot product with each other row, without the constant input; for small data."""
    if len(run.data) > MOST_GRAM:
        return None
    rows = [run.data.row(index)[1:] for index in range(len(run.data))]
    return [[sum(a * b for a, b in zip(x, other)) for other in rows] for x in rows]


def alpha_per_update(run: Run) -> Number | None:
    """What an update adds to its row's α, if the result is the start plus Σ α·y·x.

    That takes one unit whose updates all count the same, and a result that has them all.
    """
    size = run.rule.method.delta_size(run.rule)
    if size is None or not run.model.is_one_unit or not run.history:
        return None
    first, last = run.history[0], run.history[-1]
    if first.rate != last.rate or run.end != last.weights:
        return None
    updater, rows = last.trainer.updater, len(run.data)
    divisor = min(updater.batch, rows) if updater.takes_mean else 1
    if rows % divisor:  # In the mean of a round's short last batch, a row counts for more.
        return None
    return last.rate * size / divisor


def _dual_form(explainer: Explainer) -> str:
    """The weights, and the bias if it is learned, in terms of α."""
    rule, (bias, *weights) = explainer.rule, explainer.run.start
    sums = f"w = {explainer.listed(weights)} + Σ α·y·x" if any(weights) else "w = Σ α·y·x"
    if rule.learn and bias:
        sign = "+" if rule.write == "bias" else "−"
        sums += f", {offset_symbol(rule)} = {explainer.number(rule.offset(bias))} {sign} Σ α·y"
    elif rule.learn:
        sums += ", b = Σ α·y" if rule.write == "bias" else ", θ = −Σ α·y"
    if rule.numbers != "exact":  # Each update was rounded.
        sums = sums.replace("=", "≈")
    return _("It ends with {sums}, where y is 1 for the target 1, and otherwise −1.", sums=sums)


def dual_table(
    explainer: Explainer, text: Callable[[Number], str], most: int | None = None
) -> DualTable:
    """A line for each row; or given `most`, for those with the most updates."""
    run, data = explainer.run, explainer.data
    alpha = alpha_per_update(run)
    matrix = None if alpha is None else gram(run)  # Its use is to work out nets from α.
    rows = sorted(sorted(range(len(data)), key=lambda row: -run.mistakes[row])[:most])

    headings = [_("row"), *explainer.target_headings()]
    if run.rule.in_batches:
        headings.append(_("updates called for"))
        sentences = [_("The updates that each row called for. A batch combines them.")]
    else:
        headings.append(_("updates"))
        sentences = [_("The updates that each row made.")]
    if alpha is not None:
        headings.append("α")
        sentences.append(_dual_form(explainer))
    if matrix:
        headings += [f"G[{number}]" for number in data.row_numbers]
        sentences.append(_("G is the Gram matrix."))
    if len(rows) < len(data):
        sentences.append(_("These are the {n} rows with the most.", n=len(rows)))

    lines = []
    for row in rows:
        updates = run.mistakes[row]
        cells = [str(data.row_numbers[row]), *explainer.target_cells(row, text), str(updates)]
        if alpha is not None:
            cells.append(text(alpha * updates))
        if matrix:
            cells += map(text, matrix[row])
        lines.append(cells)
    return DualTable(headings, lines, " ".join(sentences))
