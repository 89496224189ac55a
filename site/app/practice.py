"""An exercise on the page: answers, marks, hints and printing."""

import hashlib
import json

from js import document, window

from app.dom import Element, Timer, announce, find, paint, write
from app.lab import Lab, Panel, Shown
from app.taking import recall, store
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.jobs import Job
from perceptron.practice.exercises import another
from perceptron.practice.marking import answer_key, exercise_steps, mark, mark_all
from perceptron.practice.pasting import pasted_answers
from perceptron.run import Run, Step
from perceptron.views.markup import h
from perceptron.views.page.sheet import hint, paper, score, sheet


class Practice(Panel):
    """A row is marked when the student leaves a cell, and stored at every keystroke."""

    _run: Run
    _key = ""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._steps: list[Step] = []
        self._answers: dict[int, list[str]] = {}
        self._hints: dict[int, str] = {}
        self._marking = Timer()

    def close(self) -> None:
        self._marking.cancel()

    def draw_run(self, shown: Shown) -> None:
        if not self.lab.view.practice:
            return
        self.lab.step = 0  # The plot must not give the answers away.
        run = self._run = shown.run
        steps = self._steps = exercise_steps(run)
        if not steps:
            return paint("sheet", h.p(_("There are no rows yet")))
        exercise = repr([(step.x, step.before, answer_key(run.rule, step)) for step in steps])
        key = "perceptron-lab:answers:" + hashlib.sha256(exercise.encode()).hexdigest()[:20]
        if key != self._key:
            self._key, self._answers = key, self._recalled(key)
        self._draw_sheet()
        self.draw_paper(key=False)

    def _recalled(self, key: str) -> dict[int, list[str]]:
        width = len(self._cells(0))
        try:
            stored = json.loads(recall(key))
            return {int(n): list(map(str, c)) for n, c in stored.items() if len(c) == width}
        except (ValueError, TypeError, AttributeError):
            return {}

    def _cells(self, number: int) -> list[str]:
        blank = [""] * len(answer_key(self._run.rule, self._steps[0]))
        return self._answers.get(number, blank)

    def _draw_sheet(self) -> None:
        view, self._hints = self.lab.view, {}
        fixed = view.locked("data", "weights", "bias", "rate", "seed")
        paint(
            "sheet", sheet(self._run, self._steps, self._answers, fixed=fixed, framed=view.embedded)
        )
        self._draw_marks()

    def draw_paper(self, *, key: bool) -> None:
        """Prepare what the browser's Print command prints."""
        if self._steps and self.lab.view.practice:
            paint("paper", paper(self._run, self._steps, self.lab.view.words()[0], key=key))

    def _draw_marks(self) -> int:
        """Mark every row, and return how many steps are right from the first on."""
        marks = mark_all(self._run.rule, self._steps, self._answers)
        first_wrong = next((each for each in marks if each.state == "wrong"), None)
        words = {"right": "✓ " + _("right"), "wrong": "✗ " + _("wrong")}
        for number, each in enumerate(marks, 1):
            write(f"mark-{number}", words.get(each.state, ""))
            write(f"remark-{number}", self._hints.get(number) or each.slip * (each is first_wrong))
            find(f"mark-{number}").dataset.mark = each.state
            for index in range(len(self._answers.get(number, ()))):
                find(f"answer-{number}-{index}").ariaInvalid = str(index in each.wrong).lower()
        write("score", score(marks))
        return next((i for i, each in enumerate(marks) if each.state != "right"), len(marks))

    def _keep(self, answers: dict[int, list[str]]) -> None:
        self._answers = answers
        store(self._key, json.dumps(answers))

    def _fill(self, answers: dict[int, list[str]]) -> None:
        self._keep(self._answers | answers)
        for number, cells in answers.items():
            self._hints.pop(number, None)
            for index, text in enumerate(cells):
                find(f"answer-{number}-{index}").value = text
        self.lab.go(self._draw_marks())

    def on_answer(self, box: Element) -> None:
        number, index = map(int, box.id.split("-")[1:])
        cells = self._cells(number)
        cells[index] = box.value
        self._hints.pop(number, None)
        self._keep(self._answers | {number: cells})

    def on_mark(self, box: Element) -> None:
        if document.querySelector(":active"):  # A new remark would move what is being clicked.
            self._marking.set(0.1, lambda: self.on_mark(box))
        else:
            self.lab.go(self._draw_marks())

    def on_hint(self, button: Element) -> None:
        number = int(button.dataset.value)
        step, cells = self._steps[number - 1], self._cells(number)
        text = hint(self._run, step, cells, mark(self._run.rule, step, cells))
        self._hints[number] = text
        self._draw_marks()
        announce(text)

    def on_reveal(self, button: Element) -> None:
        number = int(button.dataset.value)
        self._fill({number: answer_key(self._run.rule, self._steps[number - 1])})

    def on_clear_answers(self, _button: Element) -> None:
        self._keep({})
        self._draw_sheet()
        self.lab.go(0)

    def on_check_table(self, _button: Element) -> None:
        try:
            answers = pasted_answers(self._run, find("finished").value, len(self._steps))
        except InputError as error:
            return write("error-finished", str(error))
        write("error-finished", "")
        self._fill(answers)
        write("checked", find("score").textContent)

    def on_another(self, _button: Element) -> None:
        def job(shown: Shown) -> Job[None]:
            self.lab.change((yield from another(shown.setup)))

        if self.lab.shown:
            self.lab.errand.start(job(self.lab.shown), lambda error: write("score", str(error)))

    def on_print(self, button: Element) -> None:
        self.draw_paper(key=button.dataset.value == "key")
        window.print()
