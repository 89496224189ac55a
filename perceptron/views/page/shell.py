"""What surrounds every view: the header, the footer, and news of Python's loading."""

from perceptron.i18n import LANGUAGES, _
from perceptron.lab.lessons import lessons
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.widgets import button


def _loading() -> Markup:
    """The boot script fills the bar; the style sheet shows whichever message holds."""
    return h.div(
        h.label(
            _("Loading Python into your browser…"), h.progress(max=1, value=0), data_when="loading"
        ),
        h.p(
            _("Python could not be loaded. Check your connection and any content blocker."),
            " ",
            h.button(_("Try again"), id="reload"),
            data_when="failed",
            role="alert",
        ),
        h.p(
            _(
                "This browser is too old to run Python. The lab needs Chrome or Edge 112, "
                "Firefox 121 or Safari 16.4, with WebAssembly switched on."
            ),
            data_when="old",
            role="alert",
        ),
        h.p(
            _(
                "This page was opened from a file, where browsers will not run Python. "
                "Put the folder on a web server, or run “perceptron serve”."
            ),
            data_when="file",
            role="alert",
        ),
        id="loading",
    )


def _outline() -> Markup:
    """The lab's shape, for a link that is loading. The boot script fills in its title and note."""
    titles = {f"data_lesson_{n}": _(each.title) for n, each in enumerate(lessons(), 1)}
    return h.div(h.h1(_("Lab"), **titles), h.p(), h.div(h.i(), h.i(), h.i()), id="outline")


def shell(
    language: str, place: str, content: Markup, tools: Child = None, *, waiting: bool = False
) -> Markup:
    """A whole page. `place` is the name of the navigation link that leads to it."""
    places = {
        "home": (_("Three gates"), "#"),
        "lab": (_("Lab"), "#data=and"),
        "lessons": (_("Lessons"), "#lesson=1"),
    }
    links = [
        h.a(title, href=address, id=f"to-{name}", aria_current=name == place and "page")
        for name, (title, address) in places.items()
    ]
    # The manual opens beside the lab, so that nothing in the lab is lost.
    links.append(h.a(_("Manual"), href="docs/index.html", target="_blank"))
    switches = [
        button(name, "language", code, lang=code, disabled=waiting)
        for code, name in LANGUAGES.items()
        if code != language
    ]
    return join(
        h.header(h.a("Perceptron Lab", href="#", class_="brand"), h.nav(links), tools, switches),
        h.main(waiting and [_outline(), _loading()], h.div(content, id="content"), tabindex=-1),
        h.footer(
            _("Everything runs in your browser, and your data stays there."),
            " ",
            h.a(_("Credits and licences"), href="docs/credits.html", target="_blank"),
            h.p(
                _("This site now works offline. So does your own code, once it has run online."),
                data_when="kept",
            ),
        ),
    )
