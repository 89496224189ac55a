"""Many starts, summed up: the share trained, and histograms."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from perceptron.core.fields import text_of
from perceptron.core.rule import RULE_FIELDS
from perceptron.core.trial import Trial
from perceptron.i18n import N_, _
from perceptron.lab.drafts import FIELDS
from perceptron.lab.starts import Trials

MEASURES = {"rounds": N_("rounds"), "updates": N_("updates")}
_MOST_BARS = 12

T = TypeVar("T", int, float)


class Bar(NamedTuple):
    """Some trials. `size` is out of 1, and `figure` is what to print beside the bar."""

    title: str
    trials: list[Trial]
    size: float
    figure: str


def title_of(starts: Trials, compared: Sequence[str]) -> str:
    """Its own value of each setting that is compared; or if none is, its seeds."""
    if not compared:
        return _("Seeds 1 to {n}", n=f"{len(starts.trials):,}")
    return ", ".join(f"{_(FIELDS[name].title)} {_value(starts, name)}" for name in compared)


def _value(starts: Trials, name: str) -> str:
    default = getattr(starts.rule, name) if name in RULE_FIELDS else FIELDS[name].default
    text = starts.draft.texts.get(name) or text_of(default) or _("nothing")
    return _(FIELDS[name].choices[text]) if text in FIELDS[name].choices else text


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def mean_test_error(starts: Trials) -> float | None:
    """The error on the test rows, on average over all the runs."""
    errors = [trial.test_error for trial in starts.trials if trial.test_error is not None]
    return _mean(errors) if errors else None


def share(starts: Trials) -> str:
    """How many starts were trained, how quickly, and how well they did on test rows."""
    if not starts.has_classes:
        return _errors(starts)
    trained, total = starts.trained, len(starts.trials)
    counts = {
        "share": f"{len(trained) / total:.1%}",
        "n": f"{len(trained):,}",
        "total": f"{total:,}",
    }
    sentences = [_("{share} trained ({n} of {total}).", **counts)]
    if trained and starts.rule.method.corrects_mistakes:  # Other runs go on once they are right.
        means = {name: f"{_mean([getattr(t, name) for t in trained]):.2f}" for name in MEASURES}
        sentences.append(_("Those took {rounds} rounds and {updates} updates on average.", **means))
    error = f"{_mean([t.error or 0 for t in starts.trials]):.4f}"
    if (test := mean_test_error(starts)) is not None:
        errors = {"error": error, "test": f"{test:.4f}"}
        sentences.append(_("Mean training error {error}; mean test error {test}.", **errors))
    elif not trained or not starts.rule.method.corrects_mistakes:
        sentences.append(_("Mean training error {error}.", error=error))
    if diverged := sum(trial.diverged for trial in starts.trials):
        sentences.append(_("Runs that diverged: {n}.", n=f"{diverged:,}"))
    return " ".join(sentences)


def _errors(starts: Trials) -> str:
    """For numbers as targets: how near the runs came to them."""
    errors = [trial.error for trial in starts.trials if trial.error is not None]
    sentences = []
    if errors:
        figures = {"least": min(errors), "most": max(errors), "mean": _mean(errors)}
        sentences.append(
            _(
                "The mean squared error runs from {least} to {most}, and is {mean} on average.",
                **{name: f"{value:.4g}" for name, value in figures.items()},
            )
        )
    if (test := mean_test_error(starts)) is not None:
        sentences.append(_("On the test rows it is {test} on average.", test=f"{test:.4g}"))
    if diverged := len(starts.trials) - len(errors):
        counts = {"n": f"{diverged:,}", "total": f"{len(starts.trials):,}"}
        sentences.append(_("Runs that diverged, and are not counted: {n} of {total}.", **counts))
    return " ".join(sentences)


def what_varies(starts: Trials) -> str:
    """What differs from one seed to the next."""
    things = ", ".join(_(each.value) for each in starts.varies)
    sentence = _("The seed changes {things}.", things=things)
    return sentence if starts.is_as_set else f"{_('The start is made random.')} {sentence}"


def _usual_most(values: Sequence[T]) -> T:
    """The greatest of some values but for a twentieth, so that a few cannot flatten the rest."""
    return sorted(values)[(len(values) - 1) * 19 // 20]


def _by_count(results: Sequence[Trials], measure: str) -> list[dict[str, list[Trial]]]:
    any_trained = any(starts.trained for starts in results)
    counted = [starts.trained if any_trained else starts.trials for starts in results]
    values = [getattr(trial, measure) for trials in counted for trial in trials]
    least, most = min(values), max(values)
    width = (_usual_most(values) - least) // _MOST_BARS + 1
    lows = range(least, most + 1, width)[: _MOST_BARS + 1]  # The last bar takes all the rest.
    spans = list(zip(lows, [*(low - 1 for low in lows[1:]), most]))
    columns = []
    for starts, trials in zip(results, counted, strict=True):
        groups = {
            f"{low}" if low == high else f"{low}–{high}": [
                trial for trial in trials if low <= getattr(trial, measure) <= high
            ]
            for low, high in spans
        }
        if any_trained:
            groups[_("not trained")] = [trial for trial in starts.trials if not trial.trained]
        columns.append(groups)
    return columns


def _marks_for(errors: Sequence[float]) -> list[float]:
    """Round numbers that part the usual errors, and one that is above them all."""
    marks = [float(f"{digit}e{power}") for power in range(-9, 309) for digit in (1, 2, 5)]
    usual = marks[bisect(marks, min(errors)) : bisect(marks, _usual_most(errors)) + 1]
    every = len(usual) // _MOST_BARS + 1  # Thinned from the top, so that the highest stays.
    return sorted({*usual[::-every], marks[bisect(marks, max(errors))]})


def _by_error(results: Sequence[Trials]) -> list[dict[str, list[Trial]]]:
    """Each bar has the runs whose error is below its title, and not below the one before."""
    errors = [each.error for starts in results for each in starts.trials if each.error is not None]
    marks = _marks_for(errors) if errors else []
    columns = []
    for starts in results:
        groups: dict[str, list[Trial]] = {f"< {mark:g}": [] for mark in marks}
        for trial in starts.trials:
            error = trial.error
            title = _("diverged") if error is None else f"< {marks[bisect(marks, error)]:g}"
            groups.setdefault(title, []).append(trial)
        columns.append(groups)
    return columns


def histograms(results: Sequence[Trials], measure: str) -> list[list[Bar]]:
    """Each set-up's trained runs by rounds or updates, on a common scale; then those that failed.

    If no run was trained, the bars are of how long the runs went on. With numbers as targets,
    they are of the runs' errors.
    """
    columns = _by_count(results, measure) if results[0].has_classes else _by_error(results)
    top = max(len(trials) for groups in columns for trials in groups.values())
    return [
        [
            Bar(title, trials, len(trials) / top, f"{len(trials):,}")
            for title, trials in groups.items()
        ]
        for groups in columns
    ]


def failures_by_threshold(starts: Trials) -> list[Bar]:
    """The share that failed in each tenth of the thresholds, if that tells runs apart."""
    thresholds, outcomes = (
        {getattr(t, name) for t in starts.trials} for name in ("threshold", "trained")
    )
    if len(thresholds) < 2 or len(outcomes) < 2 or not starts.is_one_unit:
        return []
    bars = []
    for tenth in range(10):
        trials = [t for t in starts.trials if (round(t.threshold * 1000) - 1) // 100 == tenth]
        failed = [trial for trial in trials if not trial.trained]
        if trials:
            title, size = f"{tenth / 10:.1f}–{(tenth + 1) / 10:.1f}", len(failed) / len(trials)
            bars.append(Bar(title, failed, size, f"{size:.0%}"))
    return bars


def sections(starts: Trials, bars: list[Bar], measure: str) -> list[tuple[str, list[Bar]]]:
    """One set-up's histograms, each with its heading."""
    if not starts.has_classes:
        return [(_("Runs by mean squared error"), bars)]
    found = [(_("Runs by number of {measure}", measure=_(MEASURES[measure])), bars)]
    if failures := failures_by_threshold(starts):
        heading = _("Share that failed, by starting threshold")
        found.append((heading + " (−b)" if starts.rule.write == "bias" else heading, failures))
    return found


def starts_text(results: Sequence[Trials], titles: Sequence[str], measure: str) -> str:
    """The results for a terminal. Each bar names a seed that belongs to it."""
    lines = []
    for starts, title, bars in zip(results, titles, histograms(results, measure), strict=True):
        lines += [f"{title}: {share(starts)}", f"  {what_varies(starts)}"]
        for heading, some in sections(starts, bars, measure):
            lines.append(f"  {heading}")
            for bar in some:
                example = f"--seed {bar.trials[0].seed}" if bar.trials else ""
                drawn = "#" * round(30 * bar.size)
                lines.append(f"  {bar.title:>13} {bar.figure:>6} {drawn:<30} {example}".rstrip())
        lines.append("")
    return "\n".join(lines)


def starts_summary(starts: Trials) -> dict[str, object]:
    """Many starts as plain values."""
    return {
        "settings": {name: text for name, text in starts.draft.texts.items() if name != "data"},
        "varies": [each.value for each in starts.varies],
        "test_error": mean_test_error(starts),
        "starts": len(starts.trials),
        "trained": len(starts.trained),
        "trials": [trial._asdict() for trial in starts.trials],
    }
