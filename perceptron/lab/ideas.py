"""What might mend a run, going by its verdict. remedies.py finds out whether it does."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from perceptron.core.limits import most_rounds
from perceptron.core.numbers import in_full
from perceptron.core.rule import LARGEST_SEED
from perceptron.core.run import Run
from perceptron.core.speedups import is_large
from perceptron.proof.descent import Descent
from perceptron.proof.verdict import Verdict

_FEW_ROWS = 16  # With so few, as in a gate, a remedy should get them all right.
_RAISES = {"10": 20, "100": 20, "1000": 0.1, "10000": 0.1}  # Each factor, and up to what rate.
OF_ANY_METHOD = ("rate", "rounds", "updates", "order", "keep")  # A first trial keeps these.
_DEFAULTS = dict.fromkeys(OF_ANY_METHOD, "")

Changes = dict[str, str]  # Settings and their new texts. An empty text stands for the default.
Goal = Literal[
    "train",  # Every row is right.
    "improve",  # Clearly fewer rows are wrong, or the mean squared error is halved.
    "descend",  # The loss falls.
]


class Ideas(NamedTuple):
    """Some changes of one kind, the likeliest first. At most one of them is offered."""

    changes: list[Changes]
    goal: Goal = "train"
    is_promising: bool = False  # If so, a trial may take as long as the run did.


def ideas_for(run: Run, verdict: Verdict) -> Iterator[Ideas]:
    """All that is worth a trial."""
    kind, descent = verdict.kind, verdict.descent
    if kind in ("trained", "stopped", "wrong", "empty"):
        return
    if kind == "averaged":
        yield Ideas([{"keep": "last"}], is_promising=True)
    elif descent and (kind == "diverged" or (kind == "rising" and not descent.has_fallen)):
        yield from _against_divergence(run)
    elif verdict.blames_threshold:
        yield Ideas([{"learn": "yes"}, {"learn": "yes", **_DEFAULTS}])
    elif descent:
        yield from _for_descent(run, verdict, descent)
        if verdict.conflict:
            yield from _beyond_lines(run)
    elif verdict.conflict:
        yield from _beyond_lines(run)
        yield from _for_fewer_mistakes(run)
    else:
        yield Ideas(_to_finish(run))


def _rates(run: Run, *factors: str) -> list[Changes]:
    return [{"rate": in_full(run.rule.rate * Fraction(each))} for each in factors]


def _longer(run: Run) -> list[Changes]:
    """More updates or more rounds, if a limit on those is what ended the run."""
    rule, more = run.rule, min(10 * run.rule.rounds, most_rounds(run.model))
    found: list[Changes] = [{"updates": ""}] if run.reached_update_limit else []
    is_cut_short = run.rounds == rule.rounds or run.reached_update_limit
    if is_cut_short and run.outcome != "cycle" and rule.applies("rounds") and more > rule.rounds:
        found.append({"rounds": str(more), "updates": ""})
    return found


def _scaled(run: Run) -> list[Changes]:
    return [] if run.data.features.means else [{"scale": "standard"}]


def _has_odd_sizes(run: Run) -> bool:
    """Large inputs saturate a sigmoid, or force a small rate. Tiny ones hardly move a weight."""
    return not 0.1 <= run.data.reach <= 5


def _shuffled(run: Run) -> list[Changes]:
    """Of a few rows, a better order would only be luck."""
    is_in_order = run.rule.order == "given" and run.rule.batch not in ("yes", "mean")
    return [{"order": "shuffled"}] if is_in_order and len(run.data) > _FEW_ROWS else []


def _perceptron(run: Run) -> list[Changes]:
    rule = "multiclass" if run.model.per_class else "standard"
    return [{"rule": rule}, {"rule": rule, **_DEFAULTS}]


def _against_divergence(run: Run) -> Iterator[Ideas]:
    """Scaling, and ever smaller rates. A trial that diverges too is soon over."""
    smaller = _rates(run, *(f"1e-{power}" for power in range(1, 25)))
    if run.rule.momentum > Fraction("0.9"):  # So much of it may never settle.
        smaller = [each | {"momentum": "0.9"} for each in smaller]
    suited = [] if run.data.classes else [{"rate": ""}]  # For numbers, the default suits the data.
    yield Ideas(suited + smaller, "descend", is_promising=True)
    if _has_odd_sizes(run):
        scaled = [change | rate for change in _scaled(run) for rate in [{}, *smaller[:4]]]
        yield Ideas(scaled, "descend", is_promising=True)


def _for_descent(run: Run, verdict: Verdict, descent: Descent) -> Iterator[Ideas]:
    rule, hidden = run.rule, run.model.hidden
    can_train = (verdict.line or hidden) and run.data.classes and len(run.data) <= _FEW_ROWS
    goal: Goal = "train" if can_train else "improve"
    if descent.is_symmetric:
        yield Ideas([{"start": "random", "weights": ""}], goal, is_promising=True)
        return
    if not run.data.classes and _is_good_fit(run, descent):
        return
    if descent.trend != "converged":
        if _has_odd_sizes(run):
            scaled = [change | more for change in _scaled(run) for more in [{}, *_longer(run)]]
            yield Ideas(scaled, goal, is_promising=True)
        yield Ideas(_longer(run), goal)
        larger = _rates(run, *(n for n, most in _RAISES.items() if int(n) * rule.rate <= most))
        smaller = _rates(run, "0.1", "0.01")
        rates = {"improving": larger, "levelled": smaller + larger[:1]}
        yield Ideas(rates.get(descent.trend, smaller), goal)
        yield Ideas(_shuffled(run), goal)
    if hidden and run.data.classes:
        seeds = [{"seed": str((rule.seed + n) % LARGEST_SEED)} for n in (1, 2, 3)]
        is_typed = rule.weights or rule.start != "random"
        starts = [{"start": "random", "weights": ""}] if is_typed else seeds
        is_narrow = len(hidden) == 1 and hidden[0] < 8 and not rule.weights
        wider = [{"hidden": str(min(hidden[0] + 2, 8))}] if is_narrow else []
        yield Ideas(wider if descent.trend == "improving" else starts + wider, goal)
    if verdict.line:
        yield Ideas(_perceptron(run))


def _is_good_fit(run: Run, descent: Descent) -> bool:
    """Whether the loss is near the least; or if that is not known, is small beside the targets."""
    if descent.lowest is not None and descent.first_and_last:
        return descent.first_and_last[1] <= 1.1 * descent.lowest
    return run.kept.score < run.data.target_variance / 10


def _beyond_lines(run: Run) -> Iterator[Ideas]:
    data = run.data
    if data.inputs >= 2 and data.features.extra != "quadratic":
        extras = [
            {"extra": each} for each in ("product", "quadratic") if each != data.features.extra
        ]
        yield Ideas(extras, "improve" if run.loss and len(data) > _FEW_ROWS else "train")
    if len(data) <= _FEW_ROWS:
        plain = {"rule": "network", **_DEFAULTS}  # A perceptron's rate does not suit a network.
        yield Ideas([plain, plain | {"hidden": "8"}, {"rule": "network"}])


def _for_fewer_mistakes(run: Run) -> Iterator[Ideas]:
    rule, is_small = run.rule, not is_large(len(run.data), run.data.inputs)
    if rule.keep != "pocket":
        yield Ideas([{"keep": "pocket"}], "improve", is_promising=True)
    yield Ideas(_shuffled(run), "improve", is_promising=is_small)


def _to_finish(run: Run) -> list[Changes]:
    rule, found = run.rule, []
    if not rule.learn and not run.reached_update_limit:
        found += _rates(run, "1/2", "1/5", "0.1", "0.01", "0.001")
    found += _longer(run) + _scaled(run)
    if not rule.learn:
        found.append({"learn": "yes"})
    if rule.numbers != "exact":
        found.append({"numbers": "exact"})
    if not rule.method.corrects_mistakes:
        found += _perceptron(run)
    return found
