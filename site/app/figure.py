"""The plot, and the verdict beside it."""

from app.dom import Element, paint
from app.lab import Lab, Panel, Shown
from app.player import Player
from perceptron.i18n import _
from perceptron.views.geometry import Frame, Point
from perceptron.views.markup import h, join
from perceptron.views.page.widgets import button, row
from perceptron.views.plot import Plot, Scene
from perceptron.views.verdict import Offer, ending, offers, verdict_html


class Figure(Panel):
    """The verdict's evidence joins the plot at the last step."""

    plot: Plot

    def __init__(self, lab: Lab, player: Player) -> None:
        super().__init__(lab)
        self._player = player
        self._offers: list[Offer] = []
        self.frame: Frame | None = None  # Held still while points are being edited.
        self.cursor: Point | None = None

    def draw_run(self, shown: Shown) -> None:
        self.plot = Plot(shown.run, self.frame)
        self._evidence = self.lab.verdict

    def draw_verdict(self, shown: Shown) -> None:
        run, verdict, view = shown.run, self.lab.verdict, self.lab.view
        if verdict is None:
            return paint("verdict", join(h.h2(_("Checking why…")), h.p(ending(run))))
        self._offers = [
            offer
            for offer in offers(run, verdict)
            if "step" in offer.changes or not view.locked(*offer.changes)
        ]
        buttons = [button(offer.title, "offer", i) for i, offer in enumerate(self._offers)]
        paint("verdict", join(verdict_html(run, verdict, unfolded=not view.embedded), row(buttons)))
        if verdict is not self._evidence:
            self.draw_step(shown)

    def draw_step(self, shown: Shown) -> None:
        lab = self.lab
        if "plot" not in lab.view.parts:
            return
        at_end = lab.step == shown.run.last_step and not lab.view.practice
        scene = Scene(
            step=None
            if at_end and lab.verdict and lab.verdict.conflict
            else self._player.window.step(lab.step),
            verdict=lab.verdict if at_end else None,
            vector=True,
            cursor=self.cursor,
        )
        paint("plot", self.plot.svg(lab.step, scene))

    def point_at(self, cursor: Point | None) -> None:
        """Move the cross."""
        self.cursor = cursor
        if self.lab.shown:
            self.draw_step(self.lab.shown)

    def on_offer(self, button: Element) -> None:
        changes = self._offers[int(button.dataset.value)].changes
        if "step" in changes:
            self._player.close()
            self.lab.go(int(changes["step"]))
        elif shown := self.lab.shown:
            self.lab.change(shown.setup.changed(changes))
