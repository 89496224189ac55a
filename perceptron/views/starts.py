"""Many starts, summed up: the share trained, and histograms."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron.i18n import N_, _
from perceptron.starts import Batch, Trial
from perceptron.views.markup import Markup, h

MEASURES = {"rounds": N_("rounds"), "updates": N_("updates")}
_MOST_BARS = 12


class Bar(NamedTuple):
    """Some trials. `size` is out of 1, and `figure` is what to print beside the bar."""

    title: str
    trials: list[Trial]
    size: float
    figure: str


def share(batch: Batch) -> str:
    """How many starts were trained, and how quickly."""
    trained, total = batch.trained, len(batch.trials)
    text = _(
        "{share} trained ({n} of {total}).",
        share=f"{len(trained) / total:.1%}",
        n=f"{len(trained):,}",
        total=f"{total:,}",
    )
    if not trained:
        return text
    means = {
        name: f"{sum(getattr(t, name) for t in trained) / len(trained):.2f}" for name in MEASURES
    }
    return text + " " + _("Those took {rounds} rounds and {updates} updates on average.", **means)


def histograms(batches: Sequence[Batch], measure: str) -> list[list[Bar]]:
    """Each batch's trained runs by rounds or updates, on a common scale; then those that failed.

    If no run was trained, the bars are of how long the runs went on.
    """
    any_trained = any(batch.trained for batch in batches)
    counted = [batch.trained if any_trained else batch.trials for batch in batches]
    values = [getattr(trial, measure) for trials in counted for trial in trials]
    least, width = min(values), (max(values) - min(values)) // _MOST_BARS + 1
    columns = []
    for batch, trials in zip(batches, counted, strict=True):
        groups = {
            f"{low}" if width == 1 else f"{low}–{low + width - 1}": [
                trial for trial in trials if low <= getattr(trial, measure) < low + width
            ]
            for low in range(least, max(values) + 1, width)
        }
        if any_trained:
            groups[_("not trained")] = [trial for trial in batch.trials if not trial.trained]
        columns.append(groups)
    top = max(len(trials) for groups in columns for trials in groups.values())
    return [
        [
            Bar(title, trials, len(trials) / top, f"{len(trials):,}")
            for title, trials in groups.items()
        ]
        for groups in columns
    ]


def failures_by_threshold(batch: Batch) -> list[Bar]:
    """The share that failed in each tenth of the thresholds, if that tells runs apart."""
    if (
        len({trial.threshold for trial in batch.trials}) < 2
        or len({t.trained for t in batch.trials}) < 2
    ):
        return []
    bars = []
    for tenth in range(10):
        trials = [t for t in batch.trials if (round(t.threshold * 1000) - 1) // 100 == tenth]
        failed = [trial for trial in trials if not trial.trained]
        size = len(failed) / max(len(trials), 1)
        bars.append(Bar(f"{tenth / 10:.1f}–{(tenth + 1) / 10:.1f}", failed, size, f"{size:.0%}"))
    return bars


def _sections(batch: Batch, bars: list[Bar], measure: str) -> list[tuple[str, list[Bar]]]:
    sections = [(_("Runs by number of {measure}", measure=_(MEASURES[measure])), bars)]
    if failures := failures_by_threshold(batch):
        sections.append((_("Share that failed, by starting threshold"), failures))
    return sections


def starts_text(batches: Sequence[Batch], titles: Sequence[str], measure: str) -> str:
    """The batches for a terminal. Each bar names a seed that belongs to it."""
    lines = []
    for batch, title, bars in zip(batches, titles, histograms(batches, measure), strict=True):
        lines.append(f"{title}: {share(batch)}")
        for heading, some in _sections(batch, bars, measure):
            lines.append(f"  {heading}")
            for bar in some:
                example = f"--seed {bar.trials[0].seed}" if bar.trials else ""
                drawn = "#" * round(30 * bar.size)
                lines.append(f"  {bar.title:>13} {bar.figure:>6} {drawn:<30} {example}".rstrip())
        lines.append("")
    return "\n".join(lines)


def starts_html(batches: Sequence[Batch], titles: Sequence[str], measure: str) -> Markup:
    """The batches side by side. Each bar is a button that opens one of its runs."""

    def button(index: int, bar: Bar) -> Markup:
        return h.button(
            h.span(bar.title),
            h.span(h.i(style=f"width:{100 * bar.size:.1f}%")),
            h.span(bar.figure),
            class_="bar",
            disabled=not bar.trials,
            data_action="open-trial",
            data_value=f"{index} {bar.trials[0].seed}" if bar.trials else None,
        )

    columns = zip(batches, titles, histograms(batches, measure), strict=True)
    return h.div(
        (
            h.div(
                h.h3(title),
                h.p(share(batch)),
                [
                    [h.h4(heading), [button(index, bar) for bar in some]]
                    for heading, some in _sections(batch, bars, measure)
                ],
            )
            for index, (batch, title, bars) in enumerate(columns)
        ),
        class_="columns",
    )


def starts_summary(batch: Batch) -> dict[str, object]:
    """A batch as plain values."""
    return {
        "settings": batch.texts,
        "starts": len(batch.trials),
        "trained": len(batch.trained),
        "trials": [trial._asdict() for trial in batch.trials],
    }
