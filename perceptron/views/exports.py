"""A result in each of the formats that it can be taken away in."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from perceptron.data.setups import Setup
from perceptron.numerals import Number, written
from perceptron.run import Run
from perceptron.verdict import Verdict
from perceptron.views import steptable
from perceptron.views.log import log_parts
from perceptron.views.plot import final_plot
from perceptron.views.verdict import verdict_text


def _approximate(value: Number) -> float:
    return float(value) + 0


def summary(setup: Setup, run: Run, verdict: Verdict) -> dict[str, object]:
    """The result as plain values. Numbers under "exact" are text, so that none is rounded."""

    def exact(w: Iterable[Number]) -> dict[str, object]:
        bias, *weights = map(written, w)
        return {"weights": weights, "bias": bias}

    pocket = verdict.pocket
    return {
        "outcome": run.outcome,
        "weights": [_approximate(each) for each in run.weights],
        "bias": _approximate(run.bias),
        "rounds": run.rounds,
        "updates": run.updates,
        "errors": run.errors,
        "rows": len(run.data),
        "separable": verdict.separable,
        "verdict": verdict.kind,
        "exact": exact(run.end),
        "bound": verdict.bound,
        "line": verdict.line and exact(verdict.line),
        "conflict": [{"row": row + 1, "times": str(n)} for row, n in verdict.conflict.items()],
        "pocket": pocket and {"errors": pocket.errors, **exact(run.weights_at(pocket.step))},
        "inputs": run.data.names,
        "positive": run.data.classes[1],
        "negative": run.data.classes[0] or None,
        "settings": dict(setup.texts),
    }


def script(setup: Setup) -> Iterator[str]:
    """A Python program that repeats the run. All text goes through repr, so it stays text."""
    yield "import perceptron\n\n"
    settings = {name: text for name, text in setup.texts.items() if name != "data"}
    if (table := setup.table) is None:
        arguments = [repr(setup.name)]
    else:
        yield "rows = [\n"
        yield from (f"    {table.cells(row)!r},\n" for row in range(len(table.rows)))
        yield "]\n"
        arguments = ["rows", f"names={list(table.names)!r}"]
    arguments += [f"{name}={text!r}" for name, text in settings.items()]
    yield f"run = perceptron.train({', '.join(arguments)})\n"
    yield 'print(run.export("text"), end="")\n'


class Format(NamedTuple):
    """How to write one format, piece by piece. Tables stop at the last step given, if one is."""

    extension: str
    pieces: Callable[[Setup, Run, Verdict, int | None], Iterable[str]]


def _text(run: Run, verdict: Verdict) -> Iterator[str]:
    yield from log_parts(run)
    yield verdict_text(run, verdict)


def _json(setup: Setup, run: Run, verdict: Verdict) -> str:
    pairs = summary(setup, run, verdict).items()
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in pairs) + "\n}\n"


FORMATS = {
    "text": Format("txt", lambda setup, run, verdict, last: _text(run, verdict)),
    "log": Format("log", lambda setup, run, verdict, last: log_parts(run)),
    "table": Format("txt", lambda setup, run, verdict, last: steptable.as_text(run, last)),
    "csv": Format("csv", lambda setup, run, verdict, last: steptable.as_csv(run, last)),
    "markdown": Format("md", lambda setup, run, verdict, last: steptable.as_markdown(run, last)),
    "latex": Format("tex", lambda setup, run, verdict, last: steptable.as_latex(run, last)),
    "json": Format("json", lambda setup, run, verdict, last: [_json(setup, run, verdict)]),
    "svg": Format("svg", lambda setup, run, verdict, last: [final_plot(run, verdict), "\n"]),
    "python": Format("py", lambda setup, run, verdict, last: script(setup)),
}
