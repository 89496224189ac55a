"""The three gates."""

from random import SystemRandom

from app.address import Address
from app.dom import Element, announce, paint, root
from perceptron.core.fields import problems_in
from perceptron.core.rule import DEFAULT_SEED
from perceptron.i18n import _
from perceptron.lab.link import Link
from perceptron.views.markup import Markup
from perceptron.views.page.home import HOME_SETTINGS, gate_cards, home
from perceptron.views.page.shell import shell


class Home:
    """Retrains the three cards when the seed or the rate changes."""

    def __init__(self, address: Address, link: Link) -> None:
        self.address, self.link = address, link
        self._good = None if problems_in(HOME_SETTINGS, link.draft.texts) else link.draft.texts
        self._is_typing = False

    def draw(self) -> None:
        """The cards are those of the last settings that could be read."""
        cards = Markup() if self._good is None else gate_cards(self._good)
        paint("app", shell(root.lang, "home", home(self.link.draft.texts, cards)))

    def change_language(self) -> None:
        """Draw everything again."""
        self.draw()
        self.address.write(self.link)

    def _change(self, name: str, text: str, *, is_typing: bool = False) -> None:
        self.link = self.link._replace(draft=self.link.draft.changed({name: text}))
        texts = self.link.draft.texts
        if not problems_in(HOME_SETTINGS, texts):
            self._good = texts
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
