"""The few figures that are kept of each run when a set-up is trained from many seeds."""

from typing import NamedTuple

from perceptron.core.dataset import Dataset
from perceptron.core.run import Run


class Trial(NamedTuple):
    """How the run from one seed went."""

    seed: int
    trained: bool
    rounds: int
    updates: int
    threshold: float  # At the start.
    # The share of the rows that are wrong; or the mean squared error, unless the run diverged.
    error: float | None
    test_error: float | None
    diverged: bool = False


def trial_of(run: Run) -> Trial:
    """A run's figures."""

    def error(score: float | None, data: Dataset | None) -> float | None:
        if score is None or data is None:
            return None
        if data.classes:
            return score / max(len(data), 1)
        return None if run.outcome == "diverged" else score

    return Trial(
        seed=run.rule.seed,
        trained=run.is_trained,
        rounds=run.rounds,
        updates=sum(run.updates),
        threshold=-float(run.start[0]),
        error=error(run.kept.score, run.data),
        test_error=error(run.kept.test_score, run.data.test),
        diverged=run.outcome == "diverged",
    )
