"""The settings form, and the naming of whatever is wrong."""

from app.dom import Element, find, paint, write
from app.lab import Panel
from perceptron.data.changes import with_data, with_setting
from perceptron.data.gates import outputs_of
from perceptron.data.link import VIEW, too_big_for_a_link
from perceptron.data.setups import FIELDS, OWN, Setup
from perceptron.data.table import Table, plain_names
from perceptron.i18n import _
from perceptron.views.markup import h, join
from perceptron.views.page.form import form_fields
from perceptron.views.page.share import save_instead
from perceptron.views.page.widgets import button, row


class Form(Panel):
    """Every keystroke retrains, or says what is wrong."""

    _notice = ""

    def draw_draft(self) -> None:
        lab = self.lab
        start = lab.shown.run.start if lab.shown else None
        if "setup" in lab.view.parts:
            for name, markup in form_fields(lab.draft, lab.view, start).items():
                if name != lab.source or not find(f"field-{name}").hasChildNodes():
                    paint(f"field-{name}", markup)
                if box := find(f"box-{name}"):
                    box.hidden = not markup and name not in lab.problems and name != lab.source
        self._name_problems()

    def _name_problems(self) -> None:
        lab, elsewhere = self.lab, self.lab.view.problems | self.lab.problems
        for name in FIELDS:
            if slot := find(f"error-{name}"):
                write(slot.id, elsewhere.pop(name, ""))
                if control := find(f"set-{name}"):
                    control.ariaInvalid = str(name in lab.problems).lower()
                if name in lab.problems and (fold := slot.closest("details")):
                    fold.open = True
        titles = {name: f"{_(each.title)}: " for name, each in (FIELDS | VIEW).items()}
        notices = [h.p(titles.get(k, ""), text, class_="error") for k, text in elsewhere.items()]
        if "link" in elsewhere:
            notices.append(row(button(_("Train the set-up in the form"), "retry")))
        elif lab.shown and too_big_for_a_link(lab.shown.setup):
            notices.append(save_instead(can_save="export" in lab.view.parts))
        if (notice := join(notices)) != self._notice or not find("notice").innerHTML:
            paint("notice", notice)
        self._notice = notice
        stale = lab.problems and lab.shown
        find("lab").classList.toggle("stale", bool(stale))

    def on_setting(self, control: Element) -> None:
        lab, name = self.lab, control.name
        if name == "data":  # An emptied box is an error to name, and no reason to lose the form.
            setup = with_data(lab.draft, control.value.strip() or "-")
        else:
            setup = with_setting(lab.draft, name, control.value)
        at_start = lab.step == 0 and lab.shown and lab.shown.run.history
        lab.change(setup, step=0 if at_start else None, source=name)

    def on_source(self, choice: Element) -> None:
        name, draft = choice.value, self.lab.draft
        setup = with_data(self.lab.for_other_data(), name)
        if name == OWN:
            setup = self._own(draft)
            if tab := find("tab-data"):
                tab.click()
        else:
            inputs = len(outputs_of(name) or "0001").bit_length() - 1
            if self.lab.shown and self.lab.shown.run.data.given_inputs != inputs:
                setup = setup.changed({"weights": ""})
        self.lab.change(setup, source="source")

    def _own(self, draft: Setup) -> Setup:
        """A copy of the data on show, to edit."""
        if shown := self.lab.shown:
            return shown.setup.editable(shown.reading)
        return with_data(draft, OWN, Table(plain_names(3), ()))
