"""The three gates."""

from random import SystemRandom

from app.address import Address
from app.dom import Element, Timer, announce, paint, root
from perceptron.core.fields import problems_in
from perceptron.core.rule import DEFAULT_SEED
from perceptron.i18n import _
from perceptron.lab.link import Link
from perceptron.lab.playing import MOST_PLAYED, seconds_between_moves, swept
from perceptron.views.page.home import (
    GATES,
    HOME_SETTINGS,
    Gate,
    gate_cards,
    home,
    stage_of,
    trained_gates,
)
from perceptron.views.page.shell import shell


class Home:
    """Plays the three cards, and retrains them when the seed or the rate changes."""

    def __init__(self, address: Address, link: Link) -> None:
        self.address, self.link = address, link
        self._good = None if problems_in(HOME_SETTINGS, link.draft.texts) else link.draft.texts
        self._is_typing = False
        self._trained: list[Gate] | None = None
        self._steps: dict[str, int] = {}  # Of the gates that are not at their ends.
        self._players = {name: Timer() for name in GATES}

    @property
    def _gates(self) -> list[Gate]:
        """Those of the last settings that could be read."""
        if self._trained is None:
            self._trained = [] if self._good is None else trained_gates(self._good)
        return self._trained

    def draw(self) -> None:
        """Draw the whole view. Any gate that is playing stops."""
        self.close()
        cards = gate_cards(self._gates, self._steps)
        paint("app", shell(root.lang, "home", home(self.link.draft.texts, cards)))

    def close(self) -> None:
        """Stop playing."""
        for player in self._players.values():
            player.cancel()

    def _show(self, name: str, step: int, *, plays: bool) -> None:
        gate = self._gates[GATES.index(name)]
        self._steps[name], last = step, gate.run.last_step
        self._players[name].cancel()
        if plays and step < last:
            is_long = last > MOST_PLAYED
            following = swept(gate.run, step) if is_long else step + 1
            seconds = seconds_between_moves("sweep" if is_long else "2")
            self._players[name].set(seconds, lambda: self._show(name, following, plays=True))
        paint(f"stage-{name}", stage_of(gate, step, is_playing=self._players[name].is_set))

    def on_play_gate(self, button: Element) -> None:
        name = button.dataset.value
        step, last = self._steps.get(name, 0), self._gates[GATES.index(name)].run.last_step
        self._show(name, step if step < last else 0, plays=not self._players[name].is_set)

    def on_scrub_gate(self, slider: Element) -> None:
        self._show(slider.dataset.value, int(slider.value), plays=False)

    def change_language(self) -> None:
        """Draw everything again."""
        self.draw()
        self.address.write(self.link)

    def _change(self, name: str, text: str, *, is_typing: bool = False) -> None:
        self.link = self.link._replace(draft=self.link.draft.changed({name: text}))
        texts = self.link.draft.texts
        if not problems_in(HOME_SETTINGS, texts):
            self._good, self._trained, self._steps = texts, None, {}
            announce(
                lambda: _("Trained again from seed {seed}.", seed=texts.get("seed", DEFAULT_SEED))
            )
        self.draw()
        if is_typing and self._is_typing:
            self.address.write(self.link)
        else:
            self.address.add(self.link)
        self._is_typing = is_typing

    def on_seed(self, box: Element) -> None:
        self._change("seed", box.value, is_typing=True)

    def on_decay(self, choice: Element) -> None:
        self._change("decay", choice.value)

    def on_new_seed(self, _button: Element) -> None:
        self._change("seed", str(SystemRandom().randrange(10, 1_000_000)))
