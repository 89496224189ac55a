"""The lab with no browser: its session, and the markup that the page would draw."""

import re

from perceptron.lab.link import parse_link
from perceptron.lab.state import editing, experiments, history, links, snapshots, undoing
from perceptron.lab.state.session import Session
from perceptron.lab.state.values import State
from perceptron.views.markup import join
from perceptron.views.page import lab as views
from perceptron.views.page.redrawing import needed
from perceptron.views.page.run_tab import offers_on_show

SITE = "https://a.example/"
_CHOSEN = r'<select id="([^"]*)"(?:(?!</select).)*?<option value="([^"]*)" selected'


class Lab(Session):
    def __init__(self, fragment="#data=and"):
        super().__init__(lambda now: needed(now, SITE), State())
        self.libraries = {"numpy", "charset_normalizer", "openpyxl"}
        self.open(fragment)

    def open(self, fragment):
        return self.do(links.open_link, parse_link(fragment))

    def do(self, event, *more):
        """Send an event, and do all the work that follows."""
        self.send(event, *more)
        return self.settle()

    def settle(self):
        while self.advance():
            pass
        return self.state

    def reload(self, room=snapshots.ROOM):
        """Keep only what a tab's storage would."""
        text, _is_whole = snapshots.dump(self.state, room)
        return self.do(lambda state: snapshots.load(text))

    def back(self, steps=1):
        return self.do(undoing.go_to_entry, self.state.history.past[-steps].number)

    def forward(self):
        return self.do(undoing.go_to_entry, self.state.history.future[0].number)

    def set(self, name, text):
        """Type or choose a setting, and leave its field."""
        self.send(editing.set_setting, name, text)
        return self.do(history.end_gesture)

    def take(self, title):
        [offer] = [each for each in offers_on_show(self.state) if each.title.startswith(title)]
        return self.do(experiments.take_offer, offer.changes)

    def menus(self):
        """The values that the lists of data, methods and books show."""
        menus = dict(re.findall(_CHOSEN, self.drawn()["choices"]))
        menus["set-rule"] = menus.pop("set-convention", menus["set-rule"])
        return list(menus.values())

    def said(self):
        """What stands beside Undo."""
        return re.search('role="status">(.*?)</p>', self.drawn()["history"])[1]

    def drawn(self):
        return {part.name: join(part.draw()) for part in views.parts(self.state, SITE)}

    @property
    def texts(self):
        return dict(self.state.draft.texts)
