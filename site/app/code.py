"""The student's code: its editor, and the worker that runs it. The page itself never does."""

from js import window
from pyodide.ffi import JsException, create_proxy

from app.archives import download_failure
from app.clipboard import download
from app.dom import Element, Event, find, listen, spawn
from app.lab import Lab
from app.storage import for_later_visits, last_brought
from app.worker import Worker
from perceptron.i18n import _
from perceptron.lab.state import coding, navigation
from perceptron.lab.state.parts import CodeRequest, EarlierProgram
from perceptron.lab.state.values import State
from perceptron.marking.programs import storage
from perceptron.marking.programs.notebooks import LARGEST_FILE
from perceptron.methods import RULES


class Code:
    """Keeps an editor in the tab while it is open, and a worker going while there is a request."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        self._module: Element = None
        self._is_opening = False
        # Each method has an editor of its own, so that Ctrl+Z never brings in another's program.
        self._editors: dict[str, Element] = {}
        self._is_replacing = False
        self._pointed: object = None  # The editor, and the report whose line it marks.
        self._stored: dict[str, str | None] = {}  # As this tab last read or wrote them.
        self._request: CodeRequest | None = None
        self._worker: Worker | None = None
        lab.watchers += [self._keep_programs, self._keep_editor, self._keep_worker]
        listen(window, "storage", self._changed_elsewhere)

    def _starter(self) -> str:
        from perceptron.views.text.diagnosis import starter  # Loaded with its tab.

        rule, run = self.lab.state.draft.rule, self.lab.state.run
        if run is None:
            return starter(rule)
        return starter(rule, bool(run.data.classes), is_one_unit=run.model.is_one_unit)

    def _text(self) -> str:
        """What the editor should hold."""
        program = coding.program_of(self.lab.state)
        return self._starter() if program is None else program

    def _recall(self, preset: str) -> None:
        self._stored[preset] = storage.stored(preset, for_later_visits.recall)
        last = last_brought(storage.storage_key(preset), self.lab.state.code.brought)
        self.send(coding.recall_program, preset, self._stored[preset], last)

    def _keep_programs(self, before: State, state: State) -> None:
        preset, code = self.lab.state.draft.preset, self.lab.state.code
        work = (*state.history.work_done, *state.history.work_undone)
        can_be_swapped = any(isinstance(each, EarlierProgram) for each in work)  # By Undo or Redo.
        if code.brought or (preset not in code.programs and (find("editor") or can_be_swapped)):
            self._recall(preset)
        for name, program in self.lab.state.code.programs.items():
            if name not in self._stored or program != self._stored[name]:
                for_later_visits.store(storage.storage_key(name), storage.dump(program))
                self._stored[name] = program

    def _changed_elsewhere(self, event: Event) -> None:
        """An older tab must not write over what a newer one has."""
        for preset in RULES:
            if event.key == storage.storage_key(preset):
                self._recall(preset)

    def _keep_editor(self, before: State, state: State) -> None:
        if not (box := find("editor")):
            return
        if self._module is None:
            if not self._is_opening:
                spawn(self._fetch_editor())
            return
        preset, text = self.lab.state.draft.preset, self._text()
        if preset not in self._editors:
            typed, run = create_proxy(self._typed), create_proxy(lambda: self.on_run_code(None))
            dropped = create_proxy(lambda file: spawn(self._open(file)))
            self._editors[preset] = self._module.editor(text, _("Your code"), typed, run, dropped)
        editor = self._editors[preset]
        if not box.contains(editor.element):
            box.replaceChildren(editor.element)
        if editor.text() != text:
            self._is_replacing = True
            editor.replace(text)
            self._is_replacing = False
        report = None if coding.is_report_stale(self.lab.state) else self.lab.state.code.report
        if (editor, report) != self._pointed:
            self._pointed = editor, report
            editor.point((report and report.line) or 0)

    async def _fetch_editor(self, *, then_run: bool = False) -> None:
        self._is_opening = True
        try:
            self._module = await window.importEditor()
        except JsException:
            self.send(navigation.show_error, "code", str(await download_failure()))
            return
        finally:
            self._is_opening = False
        self.send(navigation.clear_error, "code")
        self._keep_editor(self.lab.state, self.lab.state)
        if then_run:
            self.on_run_code(None)

    def _typed(self, text: str) -> None:
        if not self._is_replacing:
            program = None if text == self._starter() else text
            self.send(coding.with_program, self.lab.state.draft.preset, program)

    def _keep_worker(self, before: State, state: State) -> None:
        request = self.lab.state.code.request
        request = request if request and request.reply is None else None
        if request is self._request:
            return
        if self._worker:
            self._worker.stop()
        self._request, self._worker = request, None
        if request:
            self._worker = Worker(self._module)
            spawn(self._run(self._worker, request))

    async def _run(self, worker: Worker, request: CodeRequest) -> None:
        try:
            reply, failure = await worker.run(request.text)
        except JsException:
            message = str(await download_failure())
            if request is self._request:
                self.send(coding.code_not_run, message)
            return
        self.send(coding.code_answered, request, reply, failure)

    def on_show_line(self, button: Element) -> None:
        self._editors[self.lab.state.draft.preset].show(int(button.dataset.value))

    def on_run_code(self, _button: Element) -> None:
        if self._module:
            self.send(coding.run_code, self._text())
        else:
            spawn(self._fetch_editor(then_run=True))

    def on_stop_code(self, _button: Element) -> None:
        if self._worker:
            self._worker.stop()

    def on_reset_code(self, _button: Element) -> None:
        self.send(coding.replace_program, None)

    def on_download_code(self, _button: Element) -> None:
        download(f"my-{self.lab.state.draft.preset}.py", self._text())

    def on_choose_code(self, _button: Element) -> None:
        find("code-file").click()

    async def on_open_code(self, chooser: Element) -> None:
        if file := chooser.files.item(0):
            await self._open(file)
            chooser.value = ""  # So that the same file can be chosen again.

    async def _open(self, file: Element) -> None:
        """A file that was chosen, or dropped on the editor, replaces the program."""
        is_notebook = file.name.lower().endswith(".ipynb")
        try:
            text = await file.text() if file.size <= LARGEST_FILE else None
        except JsException:  # A folder, or a file that has gone.
            text = None
        self.send(coding.open_program, text, is_notebook=is_notebook)

    def on_log(self, box: Element) -> None:
        self.send(coding.type_log, box.value)

    def on_check_log(self, _button: Element) -> None:
        self.send(coding.ask_about_log)
