"""A run's result as plain values, for JSON."""

import math
from collections.abc import Sequence
from typing import Any

from perceptron.core.kept import pocket_sees_every_update
from perceptron.core.numbers import in_full, rounded
from perceptron.core.run import Run
from perceptron.learners.perceptron import Number
from perceptron.proof.verdict import Pocket
from perceptron.views.export import Export
from perceptron.views.text.dual import gram


def summary(export: Export) -> dict[str, Any]:
    """The result. Numbers under "exact" are text, so that none is rounded."""
    run, verdict, decimals = export.run, export.judged, export.view.decimals
    data, is_one_unit = run.data, run.model.is_one_unit

    def number(value: Number | None) -> float | None:
        """JSON has no way to write the infinity that diverged weights can give."""
        if value is None or not math.isfinite(value):
            return None
        is_rounded = decimals and isinstance(value, float)
        return float(rounded(value, decimals) if is_rounded else value) + 0

    def numbers(values: Sequence[Number]) -> list[float | None]:
        return list(map(number, values))

    def exact(w: Sequence[Number]) -> dict[str, object]:
        if is_one_unit:
            return {"weights": list(map(in_full, w[1:])), "bias": in_full(w[0])}
        return {"units": [list(map(in_full, unit)) for unit in run.as_units(w)]}

    def floats(w: Sequence[Number]) -> dict[str, object]:
        if is_one_unit:
            return {"weights": numbers(w[1:]), "bias": number(w[0])}
        return {"units": list(map(numbers, run.as_units(w)))}

    test: dict[str, object] | None = None
    if data.test and data.classes:
        test = {"rows": len(data.test), "errors": run.kept.test_score}
    elif data.test:
        test = {"rows": len(data.test), "errors": None, "mse": number(run.kept.test_score)}
    pocket, theorem, fit, matrix = verdict.pocket, verdict.theorem, verdict.best_fit, gram(run)
    conflict, is_pair = verdict.conflict.items(), len(data.classes) == 2 and not data.codes
    return {
        "outcome": run.outcome,
        "weights": numbers(run.end[1:]) if is_one_unit else None,
        "bias": number(run.bias),
        "threshold": number(run.threshold),
        "units": list(map(numbers, run.units)),
        "unscaled": run.unscaled and floats(run.unscaled),
        "rounds": run.rounds,
        "updates": run.updates,
        "mistakes": run.mistakes,
        "loss": run.loss and numbers(run.loss),
        "errors": run.errors,
        "mse": number(run.mse),
        "rows": len(data),
        "test": test,
        "separable": verdict.separable,
        "verdict": verdict.kind,
        "trend": verdict.descent and verdict.descent.trend,
        "exact": exact(run.end),
        "bound": verdict.bound,
        "radius": theorem and number(theorem.radius),
        "gamma": theorem and number(theorem.margin),
        "line": verdict.line and exact(verdict.line),
        "conflict": [{"row": data.row_numbers[row], "times": in_full(n)} for row, n in conflict],
        "conflict_is_rounded": verdict.is_rounded,
        "pocket": pocket and {"errors": pocket.errors, **exact(run.weights_at(pocket.step))},
        "pocket_among": _pocket_among(run, pocket),
        "least_squares": fit and floats(fit),
        "gram": matrix and list(map(numbers, matrix)),
        "inputs": data.names,
        "labels": data.label_names,
        "classes": data.classes or None,
        "positive": data.classes[1] if is_pair else None,
        "negative": data.classes[0] or None if is_pair else None,
        "settings": dict(export.setup.draft.texts),
    }


def _pocket_among(run: Run, pocket: Pocket | None) -> str | None:
    """Among which weights the best were sought, if they were."""
    if run.rule.keep == "pocket":
        return "updates" if pocket_sees_every_update(run) else "rounds"
    return pocket and ("updates" if pocket.every_update else "rounds")
