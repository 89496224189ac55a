"""Runs a job a slice at a time, so that the page can draw and listen in between."""

from collections.abc import Callable
from time import perf_counter

from app.dom import Timer, find, paint, write
from perceptron.errors import InputError
from perceptron.jobs import Job, Progress
from perceptron.views.markup import Markup
from perceptron.views.page.lab import progress_bar, progress_text

SLICE_SECONDS = 0.025
_REST_SECONDS = 0.003  # With none, the browser runs slice after slice and puts off drawing.
_QUIET_SECONDS = 0.2  # Shorter work needs no progress bar.


class Work:
    """One job at a time, with its progress in the box of this name."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.busy = False
        self._timer = Timer()

    def start(self, job: Job[None], failed: Callable[[InputError], None]) -> None:
        """Drop the job in hand for this one. If it is short, it is done on return."""
        self.stop()
        self.busy, began = True, perf_counter()

        def advance() -> None:
            until = perf_counter() + SLICE_SECONDS
            try:
                progress = next(job)
                while perf_counter() < until:
                    progress = next(job)
            except StopIteration:
                self.stop()
            except InputError as error:
                self.stop()
                failed(error)
            else:
                self._report(progress, visibly=until - began > _QUIET_SECONDS)
                self._timer.set(_REST_SECONDS, advance)

        advance()

    def stop(self) -> None:
        """Drop the job in hand."""
        self.busy = False
        self._timer.cancel()
        paint(self.name, Markup())
        if box := find(self.name):
            box.removeAttribute("data-working")

    def _report(self, progress: Progress, *, visibly: bool) -> None:
        find(self.name).setAttribute("data-working", "")
        if not visibly:
            return
        if not find(f"{self.name}-bar"):
            paint(self.name, progress_bar(self.name))
        write(f"{self.name}-doing", progress_text(progress))
        bar = find(f"{self.name}-bar")
        if progress.total:
            bar.value = progress.done / progress.total
        else:
            bar.removeAttribute("value")
