"""The complete static site."""

import json
from pathlib import Path
from string import Template

from perceptron.errors import PublishError
from perceptron.i18n import LANGUAGES, use_language
from perceptron.publish.archives import TRANSLATED, archives, sources
from perceptron.publish.bytecode import cached, fingerprint
from perceptron.publish.downloads import Files, pins
from perceptron.publish.manual import manual
from perceptron.publish.offline import service_worker
from perceptron.publish.output import write_site
from perceptron.publish.places import SITE
from perceptron.publish.previews import INDEX, previews
from perceptron.publish.runtime import runtime
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.home import gate_cards, home, trained_gates
from perceptron.views.page.shell import shell
from perceptron.views.themes import style_sheet

_INTERPRETER = ("/interpreter.js", "/pyodide.js", "/pyodide.asm.js")
# In the order in which code.js takes them.
_EDITOR = ("-", "_lang-python-", "_commands-", "_language-", "_view-")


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
    engine, own = runtime(), sources()
    licences = {name: engine.pop(name) for name in list(engine) if name.startswith("licenses/")}
    engine["interpreter.js"] = _script("interpreter.js")
    inputs = own | {"pyodide": pins()["hashes"]["pyodide"].encode()}
    app = cached("app", inputs, lambda: archives(own) | previews())
    previewed = json.loads(app.pop(INDEX))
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

    def sizes(*paths: str) -> dict[str, int]:
        return {path: len(files[path.replace(".zip", ".bin")]) for path in paths}

    large = [f"{folders['runtime']}/{name}" for name in ("pyodide.asm.wasm", "python_stdlib.zip")]
    manifest = {
        **folders,
        "config": json.loads(filled("pyscript.json")),
        "sizes": sizes(*large, f"{folders['app']}/app.zip"),
        "languages": {code: sizes(f"{folders['app']}/{code}.zip") for code in TRANSLATED},
        "previews": previewed,
        "lock": json.loads(engine["pyodide-lock.json"]),
        "modules": [n for n in files if "/pyscript/" in n or n.endswith(_INTERPRETER)],
        "editor": [n for part in _EDITOR for n in files if f"/editor/codemirror{part}" in n],
        "editorFiles": [n for n in files if "/editor/" in n],
    }
    boot = (_script("keep.js") + _script("preview.js") + _script("boot.js")).decode()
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
