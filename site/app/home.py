"""The three gates."""

from random import SystemRandom

from app.address import Address
from app.dom import Element, announce, find, paint, write
from perceptron.data.changes import problems
from perceptron.data.link import Link
from perceptron.data.setups import Setup
from perceptron.i18n import _
from perceptron.settings import DEFAULT_SEED
from perceptron.views.markup import Markup
from perceptron.views.page.home import HOME_SETTINGS, gate_cards, home


class Home:
    """Retrains the three cards when the seed or the rate changes."""

    def __init__(self, address: Address, link: Link) -> None:
        self.address, self.view = address, link.view
        self.texts = dict(link.setup.texts)
        self._typing = False

    def markup(self) -> Markup:
        """The whole view. A link that cannot be read has no cards."""
        unusable = problems(HOME_SETTINGS, self.texts)
        return home(self.texts, Markup() if unusable else gate_cards(self.texts))

    def check(self) -> bool:
        """Name each problem beside its field, and say whether there were none."""
        found = problems(HOME_SETTINGS, self.texts)
        for name in HOME_SETTINGS:
            write(f"error-{name}", found.get(name, ""))
            find(name).ariaInvalid = str(name in found).lower()
        return not found

    def _change(self, name: str, text: str, *, typing: bool = False) -> None:
        self.texts = dict(Setup(self.texts).changed({name: text}).texts)
        if self.check():
            paint("cards", gate_cards(self.texts))
            link = Link(Setup(self.texts), self.view)
            (self.address.replace if typing and self._typing else self.address.push)(link)
            self._typing = typing
            announce(
                _("Trained again from seed {seed}.", seed=self.texts.get("seed", DEFAULT_SEED))
            )

    def on_seed(self, box: Element) -> None:
        self._change("seed", box.value, typing=True)

    def on_decay(self, choice: Element) -> None:
        self._change("decay", choice.value)

    def on_new_seed(self, _button: Element) -> None:
        find("seed").value = seed = str(SystemRandom().randrange(10, 1_000_000))
        self._change("seed", seed)
