"""The marker's report on a table or a log, in words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from perceptron.core.fields import text_of
from perceptron.core.rule import RULE_FIELDS
from perceptron.core.run import Run
from perceptron.errors import as_flags, some
from perceptron.explaining import explain
from perceptron.i18n import _, ngettext
from perceptron.marking.comparing import Difference
from perceptron.marking.exercise import Exercise
from perceptron.marking.marker import Report
from perceptron.marking.student import Slip
from perceptron.marking.tables.checking import Checked, column_name
from perceptron.marking.tables.readings import Reading

SettingsText = Callable[[Mapping[str, Any]], str]

_MOST_SHOWN = 6


def in_words(settings: Mapping[str, Any]) -> str:
    """Some settings as the page's form has them."""
    fields = ((RULE_FIELDS[name], text_of(value)) for name, value in settings.items())
    return ", ".join(f"“{_(f.title)}: {_(f.choices.get(text, text))}”" for f, text in fields)


def in_flags(settings: Mapping[str, Any]) -> str:
    """Some settings as a command has them."""
    return as_flags({name: text_of(value) for name, value in settings.items()})


def causes_text(causes: Sequence[Slip], settings_text: SettingsText = in_words) -> str:
    """A slip is stated as a fact only if no other would give the same numbers."""
    sentences = [_("More than one slip would give this.")] if len(causes) > 1 else []
    for slip in causes:
        sentences.append(_(slip.message))
        if slip.settings:
            sentences.append(
                _("That is the rule under {settings}.", settings=settings_text(slip.settings))
            )
    return " ".join(sentences)


def _has_only_final_weights(report: Report) -> bool:
    work = report.work
    if work is None or len(set(work.lines) - {0}) != 1 or max(work.lines) == 1:
        return False
    is_at_the_end = work.by == "final" or report.is_right
    return is_at_the_end and all(each.kind in ("weight", "kept") for each, _text in work.cells)


def _skips_rounds(report: Report, run: Run) -> bool:
    if report.work is None or report.work.by == "update":
        return False
    rounds = {run.round_of(each) for each in report.work.lines if each}
    return len(rounds) <= max(rounds) - run.round_of(report.work.begins_after + 1)


def step_of(report: Report) -> int | None:
    """The first wrong step. Of a line that stands for a round, that cannot be told."""
    by_step = report.work is not None and report.work.by in ("step", "update")
    return report.step if by_step else None


def round_of(report: Report, run: Run) -> int | None:
    """The first wrong round. The start is round 0."""
    return None if report.step is None else run.round_of(report.step)


def headline(report: Report, run: Run) -> str:
    """The outcome, in a sentence."""
    if report.outcome == "unread":
        return _("This could not be marked.")
    if report.outcome == "incomplete":
        return _("All that was given agrees, but it is incomplete.")
    if report.step == 0:
        return _("It starts from other weights than the set-up does.")
    if _has_only_final_weights(report):
        is_right = report.is_right
        return _("The final weights are right.") if is_right else _("The final weights are wrong.")
    if report.is_right and _skips_rounds(report, run):
        return _("The rounds that it shows are right.")
    if report.is_right:
        return _("It is right.")
    if report.work and report.work.by == "round":
        return _("It first differs at round {n}.", n=round_of(report, run))
    return _("The first wrong step is step {n}.", n=report.step)


def _difference(each: Difference, run: Run, *, tells: bool) -> str:
    values = {"name": each.quantity.title, "text": each.text[:30].rstrip(".")}
    if not tells:
        return _("{name} is not {text}.", **values)
    if each.quantity.kind in ("label", "winner"):
        right = run.data.classes[int(each.expected)]
    else:
        digits = max(len(each.text) + 1, 5) if run.loss else 12  # A little more than they wrote.
        right = explain(run).number(float(f"{each.expected:.{digits}g}"), 7)
    return _("{name} should be {right}, not {text}.", right=right, **values)


def _what_was_compared(report: Report, reading: Reading) -> Iterator[str]:
    assert report.work
    run, steps = reading.fitter.reference.run, [each for each in report.work.lines if each]
    by_round = report.work.by in ("round", "final")
    numbers = [run.round_of(each) for each in steps] if by_round else steps
    is_unbroken = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    which = f"{numbers[0]}–{numbers[-1]}" if is_unbroken else some(numbers)
    if by_round and numbers:
        yield ngettext(
            "{n} number was compared with the run's, at the end of these rounds: {which}.",
            "{n} numbers were compared with the run's, at the end of these rounds: {which}.",
            report.compared,
            which=which,
        )
    elif numbers:
        yield ngettext(
            "{n} number was compared with the run's, at these steps: {which}.",
            "{n} numbers were compared with the run's, at these steps: {which}.",
            report.compared,
            which=which,
        )
    if max(steps, default=0) > run.last_step:
        yield _(
            "The run ends with round {n}. For later lines, its rule was carried on.", n=run.rounds
        )
    if report.work.rounding.decimals and run.rule.numbers != "exact":
        places = report.work.rounding.decimals
        yield ngettext("It was marked to {n} decimal.", "It was marked to {n} decimals.", places)


def columns_text(reading: Reading) -> str:
    """What each column was taken for."""
    pairs = sorted(reading.columns.items())
    columns = (f"{column_name(reading.grid, column)} → {each.title}" for column, each in pairs)
    return _("Its columns were read as: {columns}.", columns=some(columns, 24)) if pairs else ""


def form_that_works(run: Run, *, is_log: bool) -> str:
    """Headings or a line that would be understood. Its numbers are made up."""
    if is_log and run.model.is_one_unit:
        w = ", ".join(["0.5"] * min(run.data.inputs, 4)) + (", …" if run.data.inputs > 4 else "")
        line = f"epoch 1: w = [{w}], {run.rule.write} = -1"
        return _("A line like this for each round would be understood: {line}", line=line)
    line = some(
        ["step", *(each.symbol for each in Exercise(run).columns if each.kind != "loss")], 24
    )
    return _(
        "A row for each step, under headings like these, would be understood: {line}", line=line
    )


def details(
    checked: Checked, run: Run, settings_text: SettingsText = in_words, *, tells: bool = True
) -> list[str]:
    """What differs and why, and what was compared. It `tells` the true numbers, or not."""
    report, reading = checked
    lines = [_difference(each, run, tells=tells) for each in report.wrong[:_MOST_SHOWN]]
    lines += [causes_text(report.causes, settings_text), str(report.reason or "")]
    if report.work and reading:
        lines += _what_was_compared(report, reading)
    lines += [columns_text(reading)] if reading and tells else []
    lines += map(str, report.remarks)
    if checked.is_unclear:
        lines.append(form_that_works(run, is_log=not reading or reading.grid.is_log))
    return list(filter(None, lines))


def summary(checked: Checked, run: Run) -> dict[str, object]:
    """The report for a marking script."""
    report = checked.report
    return {
        "outcome": report.outcome,
        "message": "\n".join([headline(report, run), *details(checked, run, in_flags)]),
        "step": step_of(report),
        "round": round_of(report, run),
        "causes": [each.message for each in report.causes],
        "compared": report.compared,
    }
