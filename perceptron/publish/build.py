"""The complete static site."""

import json
import re
from pathlib import Path
from string import Template

from perceptron.errors import PublishError
from perceptron.i18n import LANGUAGES, use_language
from perceptron.publish.bytecode import cached, compiled, fingerprint
from perceptron.publish.downloads import Files, pins
from perceptron.publish.manual import manual
from perceptron.publish.offline import service_worker
from perceptron.publish.output import write_site
from perceptron.publish.places import PACKAGE, SITE
from perceptron.publish.runtime import runtime
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.home import gate_cards, home, trained_gates
from perceptron.views.page.shell import shell
from perceptron.views.themes import style_sheet

_NOT_FOR_BROWSERS = ("publish", "cli", "__main__.py")
# The page never runs a student's code, and the worker does nothing else.
_NOT_FOR_THE_PAGE = re.compile(r"perceptron/marking/programs/(running/|child\.py)")
_FOR_THE_WORKER = re.compile(
    r"perceptron/(__init__|learners/|marking/(__init__|programs/(__init__|protocol|running/)))"
)
_INTERPRETER = ("/interpreter.js", "/pyodide.js", "/pyodide.asm.js")
# In the order in which code.js takes them.
_EDITOR = ("-", "_lang-python-", "_commands-", "_language-", "_view-")


def _sources() -> Files:
    """The package and the page's own Python."""
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for root in (PACKAGE, SITE / "app")
        for path in root.rglob("*")
        if path.suffix in (".py", ".mo", ".csv", ".toml", ".css", ".js")
        and path.relative_to(root).parts[0] not in _NOT_FOR_BROWSERS
    }


def _archives(sources: Files) -> Files:
    """Our own Python: one archive for the page, and one for the worker."""
    page = {name: data for name, data in sources.items() if not _NOT_FOR_THE_PAGE.match(name)}
    worker = {name: data for name, data in sources.items() if _FOR_THE_WORKER.match(name)}
    return compiled({"app": page, "worker": worker})


def _first_views() -> Markup:
    """The three gates in each language, readable before Python has loaded."""
    views = []
    for code in reversed(LANGUAGES):  # English comes last, and so stays in use.
        use_language(code)
        page = shell(
            code,
            "home",
            home({}, gate_cards(trained_gates({}), {}, waiting=True), waiting=True),
            waiting=True,
        )
        views.append(h.div(page, id="app") if code == "en" else h.template(page, id=f"app-{code}"))
    return join(reversed(views))


def _styles() -> bytes:
    own = (path.read_bytes() for path in sorted(SITE.glob("styles/*.css")))
    return b"\n".join([style_sheet("base", "figures", "handout").encode(), *own])


def _script(name: str) -> bytes:
    return (SITE / "scripts" / name).read_bytes()


def site_files() -> Files:
    """Every file of the site. Asset folders are named by content, so caches never mix versions."""
    engine, sources = runtime(), _sources()
    licences = {name: engine.pop(name) for name in list(engine) if name.startswith("licenses/")}
    engine["interpreter.js"] = _script("interpreter.js")
    inputs = sources | {"pyodide": pins()["hashes"]["pyodide"].encode()}
    app = cached("app", inputs, lambda: _archives(sources))
    app |= {
        "style.css": _styles(),
        "code.js": _script("code.js"),
        "worker.js": _script("worker.js"),
    }
    app["morph.js"] = engine.pop("morphdom.js") + b"\n" + _script("morph.js")
    folders = {"runtime": f"runtime/{fingerprint(engine)}", "app": f"app/{fingerprint(app)}"}
    files = {f"{folders['runtime']}/{name}": data for name, data in engine.items()}
    files |= {f"{folders['app']}/{name}": data for name, data in app.items()}

    def filled(name: str, **more: str) -> str:
        return Template((SITE / name).read_text("utf-8")).substitute(folders, **more)

    config = json.loads(filled("pyscript.json"))
    large = ["pyodide.asm.wasm", "python_stdlib.zip"]
    large = [f"{folders['runtime']}/{name}" for name in large] + list(config["files"])
    manifest = {
        **folders,
        "config": config,
        "sizes": {name: len(files[name.replace(".zip", ".bin")]) for name in large},
        "lock": json.loads(engine["pyodide-lock.json"]),
        "modules": [n for n in files if "/pyscript/" in n or n.endswith(_INTERPRETER)],
        "editor": [n for part in _EDITOR for n in files if f"/editor/codemirror{part}" in n],
        "editorFiles": [n for n in files if "/editor/" in n],
    }
    boot = (_script("keep.js") + _script("boot.js")).decode()
    index = filled("index.html", views=_first_views(), manifest=json.dumps(manifest), boot=boot)
    files |= {"index.html": index.encode()} | licences | manual(f"{folders['app']}/style.css")
    return files | {"offline.js": service_worker(files), ".nojekyll": b""}


def build(folder: Path) -> None:
    """Write the site into a folder."""
    try:
        write_site(folder, site_files())
    except OSError as error:
        raise PublishError(
            f"Could not write {error.filename or folder}: {error.strerror}."
        ) from None
