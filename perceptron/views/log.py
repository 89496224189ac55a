"""The training log, in the course program's format. It is the same in every language."""

from collections.abc import Iterator

from perceptron.i18n import _
from perceptron.numerals import Number, shown
from perceptron.rule import Vector
from perceptron.run import Run


def _number(run: Run, value: Number, sign: str = "+") -> str:
    if run.rule.numbers == "float32":
        return f"{float(value) + 0:{sign}f}"
    text = shown(value)
    return sign + text if text[0].isdigit() else text


def _weights(run: Run, w: Vector, most: int | None) -> str:
    more = " …" if most and len(w) - 1 > most else ""
    return "weight: " + " ".join(_number(run, each) for each in w[1:][:most]) + more


def _offset(run: Run, w: Vector) -> str:
    return f"{run.rule.write}: {_number(run, run.rule.offset(w), '')}"


def _opening(run: Run, most: int | None) -> str:
    start = run.start
    return f"{_offset(run, start)}\n{_weights(run, start, most)}\nError: {run.start_errors}\n\n"


def _round(run: Run, index: int, most: int | None) -> str:
    record = run.history[index]
    w = record.numbers.true(record.after[: most and most + 2])
    offset = f"\t{_offset(run, w)}" if run.rule.learn == "yes" else ""
    line = f"[Round {index + 1:03}]\t{_weights(run, w, most)}{offset}\tError: {record.errors}\n"
    if index and record.numbers is not run.history[index - 1].numbers:
        return f"\n[Reduce Learning Rate: {float(record.rate):g}]\n\n{line}"
    return line


def _closing(run: Run) -> str:
    return "\nTrained successfully.\n\n" if run.outcome == "trained" else "\nNot trained.\n\n"


def log_parts(run: Run) -> Iterator[str]:
    """The whole log, a round at a time."""
    if not run.history:
        yield "\nNo data to train.\n\n"
        return
    yield _opening(run, None)
    yield from (_round(run, index, None) for index in range(run.rounds))
    yield _closing(run)


def log(run: Run) -> str:
    """The whole log."""
    return "".join(log_parts(run))


def folded_log(run: Run, rounds: int, head: int, tail: int) -> str:
    """The log after some rounds, with all but the first and last few folded away."""
    if not run.history:
        return log(run)
    hidden = range(head, rounds - tail) if rounds > head + tail + 1 else range(rounds, rounds)
    parts = [_opening(run, 8), *(_round(run, index, 8) for index in range(hidden.start))]
    if hidden:
        parts.append(_("… {count} more rounds …", count=f"{len(hidden):,}") + "\n")
    parts += [_round(run, index, 8) for index in range(hidden.stop, rounds)]
    return "".join(parts) + (_closing(run) if rounds == run.rounds else "")
