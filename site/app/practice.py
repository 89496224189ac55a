"""An exercise on the page: its cells, its storage, and printing."""

from js import document, window

from app.cells import block_in, move_between_cells, place_of, widen
from app.dom import Element, Event, announce, bring_into_view, find, listen
from app.lab import Lab
from app.storage import for_later_visits, last_brought
from perceptron.lab.state import answering, links
from perceptron.lab.state.values import State
from perceptron.marking import answers
from perceptron.marking.answers import Answers
from perceptron.marking.exercise import Exercise


class Practice:
    """A row is marked when the student leaves a cell, and stored at every keystroke."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        self._exercise: Exercise | None = None
        self._key_in_storage = ""
        self._known = Answers()  # As this tab last read or wrote them.
        lab.watchers.append(self._keep_answers)
        listen(document, "keydown", self._key)
        listen(document, "keyup", self._keep_headings)
        listen(document, "paste", self._paste)
        listen(window, "storage", self._changed_elsewhere)
        listen(window, "afterprint", lambda event: self.send(answering.choose_paper, is_key=False))

    def _stored(self) -> Answers:
        return (
            answers.stored(self._exercise, self._key_in_storage, for_later_visits.recall)
            if self._exercise
            else Answers()
        )

    def _recall(self) -> None:
        self._known = self._stored()
        last = last_brought(self._key_in_storage, self.lab.state.practice.brought)
        self.send(answering.recall, self._known, last)

    def _changed_elsewhere(self, event: Event) -> None:
        if event.key == self._key_in_storage:
            self._recall()

    def _keep_answers(self, before: State, state: State) -> None:
        if not (sheet := self.lab.state.practice.sheet):
            return
        if sheet.exercise is not self._exercise:
            self._exercise = sheet.exercise
            self._key_in_storage = sheet.key
            self._recall()
            if (step := self.lab.state.step) in sheet.exercise.numbers:  # To the first open step.
                bring_into_view(find(f"answer-{step + 1}-0"))
        elif sheet.answers != self._known:
            for_later_visits.store(
                self._key_in_storage,
                answers.merged(self._stored(), self._known, sheet.answers).dump(sheet.exercise),
            )
            self._known = sheet.answers

    def _key(self, event: Event) -> None:
        if event.target.matches("#sheet input"):
            move_between_cells(event)

    def _keep_headings(self, event: Event) -> None:
        """Tab puts a cell in the middle of the screen, which can push the headings off its top."""
        if event.key == "Tab" and event.target.matches("#sheet *") and window.innerWidth > 640:
            bring_into_view(find("sheet"))
            bring_into_view(event.target)

    def _paste(self, event: Event) -> None:
        if event.target.matches("#sheet input") and (block := block_in(event)):
            event.preventDefault()
            self.send(answering.paste_block, *place_of(event.target.id), block)
            if self.lab.state.error("sheet"):
                bring_into_view(find("error-sheet"))

    def on_answer_cell(self, box: Element) -> None:
        box.setAttribute("value", box.value)  # So that drawing can tell when the cell must change.
        widen(box)
        self.send(answering.type_answer, *place_of(box.id), box.value)

    def on_leave_cell(self, _box: Element) -> None:
        self.lab.send_quietly(answering.leave_cell)
        self.lab.draw_after_click("sheet")

    def on_hint(self, button: Element) -> None:
        self.send(answering.hint, number := int(button.dataset.value))
        words = find(f"remark-{number}").textContent
        announce(lambda: words)

    def on_reveal(self, button: Element) -> None:
        self.send(answering.reveal, int(button.dataset.value))

    def on_clear_answers(self, _button: Element) -> None:
        self.send(answering.clear_answers)

    def on_finished(self, box: Element) -> None:
        self.send(answering.type_table, box.value)

    def on_check_table(self, _button: Element) -> None:
        self.send(answering.check_table)

    def on_answer_column(self, choice: Element) -> None:
        from perceptron.marking.tables.readings import choices_for  # Loaded with the first table.

        if self._exercise:
            choices = choices_for(self._exercise.reference)
            quantity = choices[int(choice.value)] if choice.value else None
            self.send(answering.choose_column, int(choice.name), quantity)

    def on_confirm_columns(self, _button: Element) -> None:
        self.send(answering.confirm_columns)

    def on_steps(self, box: Element) -> None:
        self.send(links.choose_steps, box.value)

    def on_another(self, _button: Element) -> None:
        self.send(answering.ask_for_another)

    def on_print(self, button: Element) -> None:
        self.send(answering.choose_paper, is_key=button.dataset.value == "key")
        window.print()
