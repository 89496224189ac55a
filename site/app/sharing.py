"""The “Share” tab, and an embedded figure's way out."""

from js import window

from app.dom import Element, find, paint
from app.lab import Lab, Panel, Shown
from app.taking import select_all
from perceptron.data.link import EMBEDDED_PARTS, fragment_of
from perceptron.i18n import _
from perceptron.views.page.share import LOCKS, share_layout, shared
from perceptron.views.page.widgets import text_to_take


class Sharing(Panel):
    """The choices change only the link that is handed out, never this page."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._parts = set(EMBEDDED_PARTS)

    def draw_step(self, shown: Shown) -> None:
        lab = self.lab
        if way_out := find("elsewhere"):
            setup, view = lab.link({"embed": "", "show": ""})
            way_out.href = lab.address.page + fragment_of(setup, lab.address.view(view))
        if lab.tab != "share":
            return
        if not find("shared"):
            paint("share-panel", share_layout(lab.view, self._parts))
        locks = {name for name in LOCKS if find(f"share-lock-{name}").checked}
        chosen = {name: find(f"share-{name}").value for name in ("title", "note")}
        chosen["lock"] = ",".join(sorted(locks | (lab.view.locks - set(LOCKS))))
        setup, view = lab.link(chosen)
        paint("shared", shared(lab.address.page, setup, lab.address.view(view), self._parts))

    def on_share(self, _control: Element) -> None:
        if self.lab.shown:
            self.draw_step(self.lab.shown)

    def on_share_part(self, box: Element) -> None:
        if self._parts == {box.value}:  # A figure must show something.
            box.checked = True
        else:
            self._parts ^= {box.value}
        self.on_share(box)

    on_share_lock = on_share_words = on_share

    def on_elsewhere(self, link: Element) -> None:
        if window.origin == "null":  # A sandbox, which may not let the link open.
            title = _("If no tab opened, copy this address")
            paint("address", text_to_take(title, "address-text", link.href, 2))
            select_all("address-text")
