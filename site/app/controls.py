"""What the settings, the player and the tabs do. `on_x` handles the controls whose action is x."""

from js import document, window

from app.cells import is_being_typed
from app.clipboard import select_all
from app.data import Data
from app.diagram import Diagram
from app.dom import Element, Event, find, is_text_box, listen, paint
from app.dragging import Dragging
from app.hall import Hall
from app.lab import Lab
from app.outputs import Outputs
from app.pad import Pad
from app.points import PointEditor
from app.rest import rest
from app.step_table import StepTable
from perceptron.core.numbers import parse_number
from perceptron.i18n import _
from perceptron.lab.link import fragment_of
from perceptron.lab.state import editing, experiments, history, links, navigation, notices, undoing
from perceptron.views.page.run_tab import offers_on_show
from perceptron.views.page.widgets import text_to_take


def add_handlers(lab: Lab) -> None:
    """Everything that handles the lab's controls."""
    kinds = Controls, Data, PointEditor, Outputs, Diagram, Dragging, Pad, StepTable, Hall
    lab.handlers += [kind(lab) for kind in kinds]
    rest.on_arrival(lambda: _add_later_handlers(lab))


def _add_later_handlers(lab: Lab) -> None:
    """These are for tabs that come with the rest of the package, and so they come with it too."""
    from app.code import Code
    from app.practice import Practice
    from app.table import TableEditor
    from app.teaching import Teaching

    count = len(lab.watchers)
    lab.handlers += [kind(lab) for kind in (TableEditor, Practice, Code, Teaching)]
    if lab.is_drawn:  # They have missed how it came to this state.
        for watcher in lab.watchers[count:]:
            watcher(lab.state, lab.state)


class Controls:
    """Each handler turns a control into an event."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.send = lab, lab.send
        listen(document, "keydown", self._key)
        for kind in ("change", "focusout"):
            listen(document, kind, self._end_gesture)
        for kind in ("pointerdown", "focusin"):  # A link can be opened without a click.
            listen(document, kind, self._aim_way_out)

    def _end_gesture(self, event: Event) -> None:
        """A slider has been let go, or a box has had Enter or been left."""
        if event.type == "change" or is_text_box(event.target):
            self.lab.send_quietly(history.end_gesture)

    def on_tab(self, button: Element) -> None:
        self.send(navigation.open_tab, button.dataset.value)

    def on_pane(self, button: Element) -> None:
        self.send(navigation.open_pane, button.dataset.value)

    def on_figure(self, button: Element) -> None:
        self.send(navigation.open_figure, button.dataset.value)

    def on_measure_again(self, _button: Element) -> None:
        self.send(navigation.measure_again)

    def on_move_by(self, choice: Element) -> None:
        self.send(navigation.choose_step_size, choice.value)

    def on_speed(self, choice: Element) -> None:
        self.send(navigation.choose_speed, choice.value)

    def on_setting(self, control: Element) -> None:
        self.send(editing.set_setting, control.name, control.value)

    def on_reset(self, chip: Element) -> None:
        self.send(editing.reset_setting, chip.dataset.value)

    def on_source(self, choice: Element) -> None:
        self.send(editing.choose_data, choice.value)

    def on_book(self, choice: Element) -> None:
        self.send(editing.choose_book, choice.value)

    def on_practice(self, box: Element) -> None:
        self.send(links.change_view, {"practice": "1" if box.checked else ""})

    def on_table_style(self, box: Element) -> None:
        styles = self.lab.state.view.table ^ {box.value}
        self.send(links.change_view, {"table": ",".join(sorted(styles))})

    def on_grid(self, choice: Element) -> None:
        self.send(links.change_view, {"grid": choice.value})

    def on_decimals(self, choice: Element) -> None:
        self.send(links.change_view, {"decimals": choice.value})

    def on_retry(self, _button: Element) -> None:
        self.send(editing.retry)

    def on_cancel(self, button: Element) -> None:
        self.lab.cancel(button.dataset.value)

    def on_undo(self, _button: Element) -> None:
        self.send(undoing.undo)

    def on_redo(self, _button: Element) -> None:
        self.send(undoing.redo)

    def on_dismiss(self, _button: Element) -> None:
        self.send(notices.dismiss)

    def on_offer(self, button: Element) -> None:
        self.send(
            experiments.take_offer,
            offers_on_show(self.lab.state)[int(button.dataset.value)].changes,
        )

    def on_play(self, _button: Element) -> None:
        self.send(navigation.play_or_pause)
        if not self.lab.state.player.is_playing:  # While it plays, nothing is announced.
            self.lab.speak_moment()

    def on_move(self, button: Element) -> None:
        self.send(navigation.move, int(button.dataset.value))
        self.lab.speak_moment()

    def on_jump(self, button: Element) -> None:
        run = self.lab.state.run
        self._go(run.last_step if run and button.dataset.value == "end" else 0)

    def on_go(self, control: Element) -> None:
        self._go(int(control.value if control.id == "scrub" else control.dataset.value))

    def _go(self, step: int) -> None:
        self.send(navigation.go_to, step)
        self.lab.speak_moment()

    def on_weight(self, slider: Element) -> None:
        value, reach = parse_number(slider.value), float(slider.max)
        self.send(editing.move_weight, int(slider.name), value, reach)

    def on_probe(self, box: Element) -> None:
        self.send(navigation.type_probe, box.value)

    def on_versus_value(self, box: Element) -> None:
        self.send(experiments.type_versus_value, box.value)

    def on_measure(self, choice: Element) -> None:
        self.send(experiments.choose_measure, choice.value)

    def on_versus(self, choice: Element) -> None:
        self.send(experiments.choose_versus, choice.value)

    def on_run_starts(self, _button: Element) -> None:
        self.send(experiments.run_starts)

    def on_open_trial(self, bar: Element) -> None:
        self.send(experiments.open_trial, *map(int, bar.dataset.value.split()))

    def _aim_way_out(self, event: Event) -> None:
        """A tab of its own has other storage than a frame, so answers and code go in the link."""
        if link := event.target.closest("#way-out"):
            draft, view = links.link_of(self.lab.state)
            whole = {**view, "embed": "", "show": "", "lang": self.lab.address.language}
            whole["work"] = links.work_to_bring(self.lab.state)
            link.href = self.lab.address.page + fragment_of(draft, whole)

    def on_way_out(self, link: Element) -> None:
        if window.origin == "null":  # A sandbox, which may not let the link open.
            paint(
                "address",
                text_to_take(
                    _("If no tab opened, copy this address"), "address-text", link.href, 2
                ),
            )
            select_all("address-text")

    def _key(self, event: Event) -> None:
        key = str(getattr(event, "key", "")).lower()
        if not find("lab"):
            return
        # A text box has an undo of its own, but that knows nothing of a block pasted into cells.
        is_text = event.target.matches("textarea, input:not([type]):not(td *), #editor *")
        is_text = is_text or is_being_typed(event.target)
        if (event.ctrlKey or event.metaKey) and key in ("z", "y") and not is_text:
            event.preventDefault()
            self.send(undoing.redo if key == "y" or event.shiftKey else undoing.undo)
