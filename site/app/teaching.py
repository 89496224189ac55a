"""The “Assign” tab: its files in and out, and the workers that run a class's programs."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from js import document, navigator, window
from pyodide.ffi import JsException

from app.archives import download_failure
from app.clipboard import download
from app.dom import Element, Event, bring_into_view, find, listen, spawn
from app.lab import Lab
from app.worker import Worker
from perceptron.errors import InputError
from perceptron.lab.state import assigning, class_work
from perceptron.lab.state.assigning import with_assigning
from perceptron.lab.state.class_work import with_marking
from perceptron.lab.state.values import State
from perceptron.marking.programs.protocol import MOST_AT_ONCE
from perceptron.views.page.lab import open_tab

if TYPE_CHECKING:
    from perceptron.lab.assignments.handed_in import File
    from perceptron.lab.assignments.marks import Mark


async def _chosen(chooser: Element) -> list["File"]:
    from app.uploads import read_all  # Like the rest of marking, it is loaded when first needed.

    try:
        return await read_all([(each.name, each) for each in chooser.files])
    finally:
        chooser.value = ""  # So that the same files can be chosen again.


class Teaching:
    """Keeps a few workers going for as long as there are programs to run."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        self._running: dict[Mark, Worker | None] = {}
        lab.watchers += [self._hand_over, self._keep_workers]
        for kind in ("dragover", "drop"):
            listen(document, kind, self._drag)

    def on_stage(self, button: Element) -> None:
        self.send(with_assigning, pane=button.dataset.value)

    def on_plan(self, control: Element) -> None:
        self.send(assigning.type_plan, {control.name: control.value})

    def on_names(self, box: Element) -> None:
        self.send(assigning.type_names, box.value)

    async def on_names_file(self, chooser: Element) -> None:
        await self._take_list(_chosen(chooser))

    async def _take_list(self, reading: Awaitable[list["File"]]) -> None:
        for file in await reading:
            self.send(with_assigning, names_file=file)

    def on_make_set(self, _button: Element) -> None:
        self.send(assigning.ask_for_set)

    def on_loosen(self, button: Element) -> None:
        answer = self.lab.state.assigning.problems[0].answers[int(button.dataset.value)]
        self.send(lambda state: assigning.ask_for_set(assigning.type_plan(state, answer.changes)))

    def on_download_set(self, _button: Element) -> None:
        self.send(with_assigning, wants_zip=True)

    def _hand_over(self, before: State, state: State) -> None:
        now, earlier = state.assigning, before.assigning
        if now.download and now.download is not earlier.download:
            download(*now.download)
        if now.problems and now.problems != earlier.problems:
            bring_into_view(find("set"))

    def on_against(self, choice: Element) -> None:
        self.send(class_work.choose_against, uses_set=choice.value == "set")

    async def on_set_file(self, chooser: Element) -> None:
        for file in await _chosen(chooser):
            self.send(class_work.open_set, file)

    async def on_work_files(self, chooser: Element) -> None:
        await self._hand_in(_chosen(chooser))

    async def _hand_in(self, reading: Awaitable[list["File"]]) -> None:
        try:
            self.send(class_work.hand_in, await reading)
        except InputError as error:
            self.send(class_work.refuse_files, str(error))

    def _drag(self, event: Event) -> None:
        """While a set is being made, one table is its class list. All else is work."""
        is_open = self.lab.is_open and open_tab(self.lab.state) == "assign"
        if not (is_open and event.dataTransfer.types.includes("Files")):
            return
        from app.uploads import dropped

        event.preventDefault()
        if event.type != "drop":
            return
        names = [each.name for each in event.dataTransfer.files]
        is_list = self.lab.state.assigning.pane == "set" and assigning.is_class_list(names)
        spawn((self._take_list if is_list else self._hand_in)(dropped(event.dataTransfer)))

    def on_asked(self, box: Element) -> None:
        self.send(with_marking, steps=box.value, problem="")

    def on_clear_marks(self, _button: Element) -> None:
        self.send(class_work.clear)

    def on_mark_again(self, _button: Element) -> None:
        self.send(class_work.mark_again)

    def on_run_programs(self, button: Element) -> None:
        self.send(with_marking, is_running=button.dataset.value == "go", problem="")

    def on_download_marks(self, _button: Element) -> None:
        from perceptron.views.text.class_marks import marks_csv

        marking = self.lab.state.marking
        if marking.batch and marking.marks:
            download("marks.csv", marks_csv(marking.marks, marking.batch.records))

    def _keep_workers(self, before: State, state: State) -> None:
        wanted = class_work.programs_to_run(self.lab.state)
        for mark in [each for each in self._running if each not in wanted]:
            if worker := self._running.pop(mark):
                worker.stop()
        for mark in wanted[: min(navigator.hardwareConcurrency or 1, MOST_AT_ONCE)]:
            if mark not in self._running:
                self._running[mark] = None
                spawn(self._run(mark))

    async def _run(self, mark: "Mark") -> None:
        try:
            worker = Worker(await window.importEditor())
            is_waiting = mark in self._running and self._running[mark] is None
            if not is_waiting:  # It was stopped meanwhile.
                return
            self._running[mark] = worker
            reply, failure = await worker.run(mark.request)
        except JsException:
            self.send(with_marking, is_running=False, problem=str(await download_failure()))
            return
        if self._running.get(mark) is worker:
            self.send(class_work.program_answered, mark, reply, failure)
