"""Holds the state, and keeps going exactly the work that it needs. It reads no clock."""

import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job, Progress
from perceptron.lab.state.imports import Event
from perceptron.lab.state.tasks import Task, cancelled
from perceptron.lab.state.values import State

P = ParamSpec("P")


@dataclass(eq=False)
class Work:
    """A task that is under way."""

    task: Task
    job: Job[Event] | None = None
    progress: Progress | None = None


class Session:
    """Events go in through `send`. `advance` does a few milliseconds of work.

    `is_passing` tells which errors are no fault, such as a module that has yet to be fetched. These
    are raised with the state as it was, so the same call can be made again later.
    """

    def __init__(
        self,
        needed: Callable[[State], Iterable[Task]],
        state: State,
        is_passing: Callable[[Exception], bool] = lambda error: False,
    ) -> None:
        self.state, self._needed, self._is_passing = state, needed, is_passing
        self.work: dict[str, Work] = {}
        self.libraries: set[str] = set()  # Those that a job may use without waiting.

    def send(
        self, event: Callable[Concatenate[State, P], State], *more: P.args, **named: P.kwargs
    ) -> None:
        """Change the state. Work that the new state does not need is dropped."""
        self._become(event(self.state, *more, **named))

    def _become(self, state: State, ended: Work | None = None) -> None:
        work = {}
        for task in self._needed(state):
            old = self.work.get(task.name)
            if old and old is not ended and old.task.subject == task.subject:
                work[task.name] = old
            else:
                work[task.name] = Work(task)
        self.state, self.work = state, work

    def missing(self, work: Work) -> str:
        """The library that some work is waiting for, if any."""
        needs = work.progress.needs if work.progress else ""
        return "" if needs in self.libraries else needs

    def advance(self) -> bool:
        """Take the most urgent work that can go on a little further. False if there is none."""
        work = next((each for each in self.work.values() if not self.missing(each)), None)
        if work is None:
            return False
        job, work.job = work.job, None  # Unless it yields, it is over and could only start again.
        try:
            job = job or work.task.job()
            work.progress = next(job)
            work.job = job
        except StopIteration as end:
            self._end(work, end.value)
        except InputError as error:
            self.fail(work, error)
        except Exception as error:  # A fault of ours must not leave the lab busy for ever.
            if self._is_passing(error):
                raise
            traceback.print_exc()
            message = _("The lab ran into a fault of its own: {error}", error=repr(error)[:200])
            self.fail(work, InputError(message, "link"))
        return True

    def fail(self, work: Work, error: InputError) -> None:
        """End some work with an error."""
        self._end(work, lambda state: work.task.fail(state, error))

    def cancel(self, name: str) -> None:
        """End some work because the user says so."""
        if (work := self.work.get(name)) and work.task.cancel:
            self._end(work, work.task.cancel)
        elif work:
            self.fail(work, cancelled())

    def _end(self, work: Work, event: Event) -> None:
        self._become(event(self.state), ended=work)
