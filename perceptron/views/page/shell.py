"""What surrounds every view: the header, the footer, and news of Python's loading."""

from perceptron.i18n import LANGUAGES, _
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.widgets import button


def _loading() -> Markup:
    """The boot script fills the bar; the style sheet shows whichever message holds."""
    return h.div(
        h.label(_("Loading Python into your browser…"), h.progress(max=1, value=0), class_="wait"),
        h.p(
            _("Python could not be loaded. Check your connection and any content blocker."),
            " ",
            h.button(_("Try again"), id="retry"),
            class_="failure",
            role="alert",
        ),
        id="loading",
    )


def shell(language: str, place: str, content: Markup, *, waiting: bool = False) -> Markup:
    """A whole page. `place` is the name of the navigation link that leads to it."""
    places = {
        "home": (_("Three gates"), "#"),
        "lab": (_("Lab"), "#data=and"),
        "lessons": (_("Lessons"), "#lesson=1"),
        "manual": (_("Manual"), "docs/index.html"),
    }
    links = [
        h.a(title, href=address, aria_current=name == place and "page")
        for name, (title, address) in places.items()
    ]
    switches = [
        button(name, "language", code, lang=code, disabled=waiting)
        for code, name in LANGUAGES.items()
        if code != language
    ]
    return join(
        h.header(h.a("Perceptron Lab", href="#", class_="brand"), h.nav(links), switches),
        h.main(waiting and _loading(), h.div(content, id="content"), tabindex=-1),
        h.footer(
            _("Everything runs in your browser, and your data stays there."),
            " ",
            h.a(_("Credits and licences"), href="docs/credits.html"),
        ),
    )
