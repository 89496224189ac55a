"""New exercises under the same conventions, small enough to do by hand."""

from random import Random

from perceptron.chance import pick
from perceptron.data.changes import with_data
from perceptron.data.setups import OWN, Setup
from perceptron.data.table import Table, plain_names
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.settings import LARGEST_SEED
from perceptron.training import training

_MOST_ROUNDS = 4
_HALVES = ["-1", "-0.5", "0", "0.5", "1"]


def _points(source: Random) -> Table:
    grid = [(str(x), str(y)) for x in range(-2, 3) for y in range(-2, 3)]
    rows = [(*grid.pop(pick(source, range(len(grid)))), label) for label in "1001"]
    return Table.of(plain_names(3), rows)


def another(setup: Setup) -> Job[Setup]:
    """The exercise with the next seed: it makes a few updates and is trained within 4 rounds.

    A two-input gate stays if it can be learned that quickly. Other data becomes four points.
    """
    settings = setup.settings()
    seed = settings.seed % LARGEST_SEED + 1
    source = Random(seed)
    same = setup.changed({"seed": str(seed), "bias": "", "threshold": "", "rounds": ""})
    for attempt in range(2000):
        candidate = same
        if len(setup.outputs or "") != 4 or attempt >= 100:
            candidate = with_data(same, OWN, _points(source))
        candidate = candidate.changed(
            {
                "weights": f"{pick(source, _HALVES)},{pick(source, _HALVES)}",
                settings.rule.write: pick(source, [*_HALVES, "1.5", "-1.5"]),
                "rate": pick(source, ["0.5", "1"]),
                "margin": "1" if settings.rule.margin > 1 else setup.texts.get("margin", ""),
            }
        )
        brief = candidate.changed({"rounds": str(_MOST_ROUNDS)}).settings()
        run = yield from training((yield from candidate.reading()).data, brief)
        if run.outcome == "trained" and 2 <= sum(run.updates) <= 6:
            return candidate
    raise InputError(_("No short exercise was found under these conventions."), "link")
