"""The training log, in the course program's format. It is the same in every language."""

from collections.abc import Iterator, Sequence

from perceptron.core.notation import Notation
from perceptron.core.numbers import shown
from perceptron.core.run import Run
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.learners.perceptron import Number


class _Log:
    """Writes the parts of one run's log, with at `most` so many weights for each unit."""

    def __init__(self, run: Run, decimals: int | None, most: int | None = None) -> None:
        self.run, self.decimals, self.most = run, decimals, most
        self.has_own_offset = run.model.is_one_unit

    def number(self, value: Number, sign: str = "+") -> str:
        if self.run.rule.numbers == "float32" and not self.decimals:
            return f"{float(value) + 0:{sign}f}"
        text = shown(value, decimals=self.decimals)
        return sign + text if text[0].isdigit() else text

    def weights(self, w: Sequence[Number]) -> str:
        """A single unit's weights; or for several, each one's weights and then its bias."""
        texts, most = [], self.most
        for unit in [w[1:]] if self.has_own_offset else self.run.as_units(w):
            more = " …" if most and len(unit) > most else ""
            texts.append(" ".join(map(self.number, unit[:most])) + more)
        return "weight: " + "; ".join(texts)

    def offset(self, w: Sequence[Number]) -> str:
        return f"{self.run.rule.write}: {self.number(self.run.rule.offset(w[0]), '')}"

    def score(self, score: float) -> str:
        return f"Error: {score}" if self.run.data.classes else f"MSE: {self.measure(score)}"

    def measure(self, value: float) -> str:
        return Notation(self.run.model, self.decimals).measure(value, 6)

    def opening(self) -> str:
        offset = f"{self.offset(self.run.start)}\n" if self.has_own_offset else ""
        return f"{offset}{self.weights(self.run.start)}\n{self.score(self.run.start_score)}\n\n"

    def round(self, index: int) -> str:
        run, record = self.run, self.run.history[index]
        end = self.most + 2 if self.most and self.has_own_offset else None
        w = record.trainer.numbers.true(record.after.weights[:end])
        parts = [f"[Round {index + 1:03}]", self.weights(w)]
        if run.rule.learn and self.has_own_offset:
            parts.append(self.offset(w))
        parts.append(self.score(finish(run.score_after(index + 1))))
        if run.rule.method.has_loss:
            name = "Loss" if record.visits == len(run.data) else "Partial loss"
            parts.append(f"{name}: {self.measure(record.loss)}")
        line = "\t".join(parts) + "\n"
        if index and record.trainer is not run.history[index - 1].trainer:
            return f"\n[Reduce Learning Rate: {float(record.rate):g}]\n\n{line}"
        return line

    def closing(self) -> str:
        run, kept = self.run, ""
        if run.keeps_other_weights:
            kept = f"[Kept: {run.rule.keep}]\t{self.score(run.kept.score)}\n"
        return f"{kept}\n{self.last_words()}\n\n"

    def last_words(self) -> str:
        run = self.run
        if run.is_trained:
            return "Trained successfully." if run.outcome == "trained" else "Every row is right."
        if run.outcome == "diverged":
            return "Diverged."
        return "Finished." if run.loss or run.is_one_step else "Not trained."


def log_parts(run: Run, decimals: int | None = None) -> Iterator[str]:
    """The whole log, a round at a time."""
    if not run.history:
        yield "\nNo data to train.\n\n"
        return
    writer = _Log(run, decimals)
    yield writer.opening()
    yield from map(writer.round, range(run.rounds))
    yield writer.closing()


def log(run: Run) -> str:
    """The whole log."""
    return "".join(log_parts(run))


def folded_log(run: Run, rounds: int, head: int, tail: int, decimals: int | None = None) -> str:
    """The log after some rounds, with all but the first and last few folded away."""
    if not run.history:
        return log(run)
    writer, key = _Log(run, decimals, 8), f"log {decimals}"
    hidden = range(head, rounds - tail) if rounds > head + tail + 1 else range(rounds, rounds)
    known: dict[int, str] = run.cache.get(key, {})
    shown_rounds = (*range(hidden.start), *range(hidden.stop, rounds))
    lines = run.cache[key] = {i: known.get(i) or writer.round(i) for i in shown_rounds}
    parts = [writer.opening(), *lines.values()]
    if hidden:
        parts.insert(head + 1, _("… {count} more rounds …", count=f"{len(hidden):,}") + "\n")
    return "".join(parts) + (writer.closing() if rounds == run.rounds else "")
