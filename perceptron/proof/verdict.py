"""Why a run ended as it did, with the evidence."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from perceptron.core.kept import best_round, pocket
from perceptron.core.run import Run
from perceptron.core.speedups import is_large
from perceptron.jobs import Job, within
from perceptron.proof.best_fit import best_fit
from perceptron.proof.bound import Bound, find_bound, theorem_applies
from perceptron.proof.descent import Descent, Trend, descent_of, recorded_descent
from perceptron.proof.lines import Lines, find_lines
from perceptron.proof.separability import Separator, find_line

PROOF_WORK = 200_000_000  # Multiplications in Python, or a hundred times as many in NumPy.
_POCKET_UPDATES = 2_000
_POCKET_CELLS = 20_000_000

# A gradient run that is not trained is judged by its loss. Other runs are judged by their lines.
Kind = (
    Trend
    | Literal[
        "trained",  # Every row is right.
        "averaged",  # The last weights get every row right, but their average is kept.
        "inseparable",  # No line can do it; `conflict` is the proof.
        "threshold",  # `line` can, but none with this fixed threshold; `conflict` is the proof.
        "unfinished",  # `line` can, but this run did not get there.
        "undecided",  # The search for a proof used up its work.
        "wrong",  # Weights that were set by hand get rows wrong.
        "empty",  # There are no rows.
    ]
)


class Pocket(NamedTuple):
    """The first step whose weights got the fewest rows wrong."""

    step: int
    errors: int
    every_update: bool  # In a long run, only the start and the ends of rounds are compared.


@dataclass(frozen=True)
class Verdict:
    """What holds, and why."""

    kind: Kind
    separable: bool | None = None
    line: tuple[Fraction, ...] | None = None
    conflict: dict[int, int] = field(default_factory=dict)  # row: its multiple
    is_rounded: bool = False  # Whether those multiples are.
    label: int = 0  # Of several label columns, the one in which the rows conflict.
    theorem: Bound | None = None
    pocket: Pocket | None = None
    best_fit: tuple[float, ...] | None = None
    descent: Descent | None = None

    @property
    def bound(self) -> int | None:
        """The most updates that the convergence theorem allows."""
        return self.theorem.updates if self.theorem else None

    @property
    def blames_threshold(self) -> bool:
        """Whether the rows conflict only because the threshold is fixed."""
        return bool(self.conflict) and self.separable is not False


def without_proof(run: Run) -> Verdict:
    """All that the run's own record shows."""
    if not len(run.data):
        return Verdict("empty", True)
    descent = recorded_descent(run) if run.loss else None
    return Verdict(_kind(run, descent, Lines(None, None)), descent=descent)


def judge(run: Run, work: int = PROOF_WORK) -> Job[Verdict]:
    """The verdict on a run, spending at most this much work on each proof."""
    if not len(run.data):
        return without_proof(run)
    if run.is_trained and run.rule.numbers == "exact" and not run.model.hidden:  # Its own proof.
        bound = (yield from within(work // 5, find_bound(run))) if theorem_applies(run) else None
        return Verdict("trained", True, theorem=bound)

    descent = (yield from descent_of(run, work // 4)) if run.loss else None
    lines = yield from _lines(run, work)
    verdict = Verdict(_kind(run, descent, lines), lines.separable, descent=descent)
    if verdict.kind not in ("trained", "averaged", "diverged"):
        multiples, is_rounded = lines.conflict or ({}, False)
        verdict = replace(
            verdict, line=lines.line, conflict=multiples, is_rounded=is_rounded, label=lines.label
        )
    if not run.is_trained and run.loss is None and any(run.mistakes):
        verdict = replace(verdict, pocket=(yield from _best_seen(run)))
    if run.rule.method.seeks_least_squares and run.model.is_one_unit:
        verdict = replace(verdict, best_fit=(yield from within(work, best_fit(run))))
    return verdict


def _kind(run: Run, descent: Descent | None, lines: Lines) -> Kind:
    if run.is_trained:
        return "trained"
    if run.outcome != "diverged" and run.data.classes and run.last_score == 0:
        return "averaged"
    if descent:
        return descent.trend
    if run.model.hidden:
        return "wrong"
    if lines.conflict:
        return "inseparable" if lines.separable is False else "threshold"
    return "unfinished" if lines.can_do_it else "undecided"


def _lines(run: Run, work: int) -> Job[Lines]:
    """Of a network, it is asked only whether a single line would have done."""
    data, model = run.data, run.model
    if data.classes and not model.hidden:
        return (yield from find_lines(run, work))
    if not data.classes or model.outputs > 1 or is_large(len(data), data.inputs):
        return Lines(None, None)
    answer = yield from within(work, find_line(data))
    return Lines(None if answer is None else isinstance(answer, Separator), None)


def _best_seen(run: Run) -> Job[Pocket]:
    updates, cells = sum(run.updates), len(run.data) * len(run.start)
    if run.rule.keep == "pocket":
        return Pocket(run.kept.step or 0, int(run.kept.score), True)
    if updates <= _POCKET_UPDATES and updates * cells <= _POCKET_CELLS:
        best = yield from pocket(run)
        return Pocket(best.step or 0, int(best.score), True)
    best = yield from best_round(run)
    return Pocket(best.step or 0, int(best.score), False)
