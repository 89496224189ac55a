"""The same set-up from many random starts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from perceptron.dataset import Dataset
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, reporting
from perceptron.settings import parse_settings
from perceptron.training import training

STARTS = 1000


class Trial(NamedTuple):
    """How the run from one seed went."""

    seed: int
    trained: bool
    rounds: int
    updates: int
    threshold: float  # At the start.


class Batch(NamedTuple):
    """Trials of one set-up. `texts` plus a trial's seed are the settings of that trial."""

    texts: dict[str, str]
    trials: list[Trial]

    @property
    def trained(self) -> list[Trial]:
        """The trials that ended trained."""
        return [trial for trial in self.trials if trial.trained]


def randomised(texts: Mapping[str, str]) -> dict[str, str]:
    """The settings with a random start. A typed threshold stays only if it is fixed."""
    rule = parse_settings(texts).rule
    dropped = {"weights", "seed"} | ({"bias", "threshold"} if rule.learn == "yes" else set())
    return {name: text for name, text in texts.items() if name not in dropped} | {"start": "random"}


def trying(data: Dataset, texts: Mapping[str, str], count: int = STARTS) -> Job[Batch]:
    """Train from the seeds 1 to `count`."""
    batch = Batch(randomised(texts), [])
    settings = parse_settings(batch.texts)
    for seed in range(1, count + 1):
        job = training(data, replace(settings, seed=seed))
        run = yield from reporting(Progress(N_("Training from many starts"), seed, count), job)
        trained, threshold = run.outcome == "trained", -float(run.start[0])
        batch.trials.append(Trial(seed, trained, run.rounds, sum(run.updates), threshold))
    return batch
