"""New exercises under the same conventions, small enough to do by hand."""

from dataclasses import replace
from random import Random

from perceptron.core.chance import pick
from perceptron.core.fields import text_of
from perceptron.core.model import Model
from perceptron.core.rule import LARGEST_SEED
from perceptron.core.run import Run
from perceptron.data.table import Table, plain_names
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.lab.drafts import OWN, Draft
from perceptron.lab.forms import EXAMPLE, Form
from perceptron.lab.setups import Setup, set_up
from perceptron.lab.sources import on_data_of

_MOST_ROUNDS = 4
_MOST_UNITS = 8
_TARGETS = ["0.1", "0.3", "0.5", "0.7", "0.9"]
_HALVES = ["-1", "-0.5", "0", "0.5", "1"]


def points(source: Random, model: Model) -> tuple[Table, dict[str, str]]:
    """Four points with targets of the kind that a model has, and how they are to be read."""
    data, grid = model.data, [(str(x), str(y)) for x in range(-2, 3) for y in range(-2, 3)]
    count = min(len(data.label_names), 2)
    if not data.classes:
        labels = [[pick(source, _TARGETS) for _label in range(count)] for _row in range(4)]
    elif model.per_class:
        labels = [[each] for each in "0120"]
    else:
        labels = [list(each[:count]) for each in ("11", "01", "00", "10")]
    rows = [(*grid.pop(pick(source, range(len(grid)))), *each) for each in labels]
    if count == 1:
        return Table.of(plain_names(3), rows), {}
    return Table.of(["x1", "x2", "t1", "t2"], rows), {"label": "t1,t2"}


def on_points(draft: Draft, source: Random, model: Model) -> Draft:
    """A draft's settings, on four such points."""
    table, choices = points(source, model)
    return on_data_of(Form(draft), Form(Draft({"data": OWN, **choices}, table), key=EXAMPLE)).draft


def with_narrow_layers(draft: Draft, model: Model, most_units: int) -> Draft:
    """New data must not choose other units for a network, nor an exercise be too wide."""
    if not model.hidden:
        return draft
    changes = {"hidden": text_of(tuple(min(each, most_units) for each in model.hidden))}
    if model.rule.applies("output"):
        changes["output"] = model.rule.output
    return draft.changed(changes)


def _start(source: Random, model: Model) -> dict[str, str]:
    """Weights in halves."""

    def halves(count: int) -> str:
        return ",".join(pick(source, _HALVES) for _each in range(count))

    if model.is_one_unit:
        return {"weights": halves(2), model.rule.write: pick(source, [*_HALVES, "1.5", "-1.5"])}
    return {"weights": ";".join(halves(len(unit)) for unit in model.shape.units(range(model.size)))}


def _is_good(run: Run) -> bool:
    if not run.rule.method.corrects_mistakes:
        return run.outcome != "diverged"
    return run.outcome == "trained" and 2 <= sum(run.updates) <= 6


def another(setup: Setup) -> Job[Draft]:
    """The exercise with the next seed: it makes a few updates and is trained within 4 rounds.

    A two-input gate stays if it can be learned that quickly. Other data becomes four points.
    A gradient method gets one round.
    """
    draft, rule, model = setup.draft, setup.rule, Model(setup.rule, setup.data)
    has_loss, seed = rule.method.has_loss, rule.seed % LARGEST_SEED + 1
    source = Random(seed)
    cleared = dict.fromkeys(
        ["weights", "bias", "threshold", "updates", "extra", "scale", "test"], ""
    )
    same = draft.changed(cleared | {"seed": str(seed), "rounds": "1" if has_loss else ""})
    same = with_narrow_layers(same, model, _MOST_UNITS)
    is_gate = len(draft.outputs or "") == 4 and setup.data.classes and not model.per_class
    for attempt in range(2000):
        candidate = same
        if not is_gate or attempt >= 100:
            candidate = on_points(same, source, model)
        unstarted = yield from set_up(candidate)
        changes = _start(source, Model(replace(unstarted.rule, write=rule.write), unstarted.data))
        changes["rate"] = pick(source, ["0.1", "0.2"] if has_loss else ["0.5", "1"])
        changes["margin"] = "1" if rule.margin > 1 else draft.texts.get("margin", "")
        candidate = candidate.changed(changes)
        brief = candidate if has_loss else candidate.changed({"rounds": str(_MOST_ROUNDS)})
        if _is_good((yield from (yield from set_up(brief, unstarted.reading)).train())):
            return candidate
    raise InputError(_("No short exercise was found under these conventions."), "link")
