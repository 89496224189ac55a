"""Reading a finished step table that a student pasted."""

from perceptron.data.delimited import records, separator_of
from perceptron.data.spelling import looks_numeric
from perceptron.errors import InputError
from perceptron.i18n import _, ngettext
from perceptron.numerals import written
from perceptron.run import Run

_LONGEST = 200_000


def pasted_answers(run: Run, text: str, steps: int) -> dict[int, list[str]]:
    """The cells net, output and new weights, by step number.

    The table may have only those columns; or the inputs and target before them; and with those,
    the error after the output and up to three columns that count steps, rounds and rows.
    """
    if len(text) > _LONGEST:
        raise InputError(_("That is far too long to be this table."), "finished")
    separator = separator_of(text)
    rows: list[list[str]] = []
    names: list[str] = []
    for _line, cells in records(text, separator):
        cells = [cell.strip() for cell in (cells[1:-1] if separator == "|" else cells)]
        if any(map(looks_numeric, cells)):
            rows.append(cells)
        elif any(cells) and not rows:
            names = [cell.casefold() for cell in cells]
    if not rows:
        raise InputError(_("There are no rows of numbers in this data."), "finished")
    if len(rows) > run.last_step:
        message = ngettext(
            "The table has {count} rows, but the run has only {n} step.",
            "The table has {count} rows, but the run has only {n} steps.",
            run.last_step,
            count=len(rows),
        )
        raise InputError(message, "finished")

    width = max(max(i for i, cell in enumerate(row, 1) if cell) for row in rows)
    wanted = _answer_columns(run, rows[0], names, width)
    padded = (row + [""] * width for row in rows[:steps])
    return {number: [row[i] for i in wanted] for number, row in enumerate(padded, 1)}


def _answer_columns(run: Run, first: list[str], names: list[str], width: int) -> list[int]:
    weights = len(run.rule.as_written(run.start))
    spare = width - weights - 2  # Columns besides the answers.
    given = run.data.inputs + 1
    if "net" in names:
        net = names.index("net")
    elif spare == 0 or spare == given:
        net = spare
    elif given < spare <= given + 4:
        # One spare column is either a step number at the front or the error near the back.
        step = next(run.steps(1, 1))
        as_given = [*map(written, step.x[1:]), str(run.rule.label(step.positive))]
        net = spare if first[spare - given : spare] == as_given != first[:given] else spare - 1
    else:
        net = width
    if net + 2 + weights > width:
        raise InputError(
            _(
                "The table has {count} columns. It needs {width}: net, output and the new "
                "weights, in the order shown.",
                count=width,
                width=weights + 2,
            ),
            "finished",
        )
    return [net, net + 1, *range(width - weights, width)]
