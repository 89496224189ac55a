"""The complete static site."""

import json
from pathlib import Path
from string import Template

from perceptron.errors import PublishError
from perceptron.i18n import LANGUAGES, use_language
from perceptron.publish.bytecode import cached, compiled, fingerprint
from perceptron.publish.downloads import Files, pins
from perceptron.publish.manual import manual
from perceptron.publish.output import write_site
from perceptron.publish.places import PACKAGE, SITE
from perceptron.publish.runtime import runtime
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.home import gate_cards, home
from perceptron.views.page.shell import shell

_NOT_FOR_BROWSERS = ("publish", "cli.py", "__main__.py")


def _sources() -> Files:
    """The package and the page's own Python."""
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for root in (PACKAGE, SITE / "app")
        for path in root.rglob("*")
        if path.suffix in (".py", ".mo", ".csv", ".toml")
        and path.relative_to(root).parts[0] not in _NOT_FOR_BROWSERS
    }


def _first_views() -> Markup:
    """The three gates in each language, readable before Python has loaded."""
    views = []
    for code in reversed(LANGUAGES):  # English comes last, and so stays in use.
        use_language(code)
        page = shell(code, "home", home({}, gate_cards({}), waiting=True), waiting=True)
        views.append(h.div(page, id="app") if code == "en" else h.template(page, id=f"app-{code}"))
    return join(reversed(views))


def site_files() -> Files:
    """Every file of the site. Asset folders are named by content, so caches never mix versions."""
    engine, sources = runtime(), _sources()
    licences = {name: engine.pop(name) for name in list(engine) if name.startswith("licenses/")}
    inputs = sources | {"pyodide": pins()["hashes"]["pyodide"].encode()}
    app = cached("app", inputs, lambda: compiled({"app.zip": sources}))
    app["style.css"] = b"\n".join(path.read_bytes() for path in sorted(SITE.glob("styles/*.css")))
    folders = {"runtime": f"runtime/{fingerprint(engine)}", "app": f"app/{fingerprint(app)}"}
    files = {f"{folders['runtime']}/{name}": data for name, data in engine.items()}
    files |= {f"{folders['app']}/{name}": data for name, data in app.items()}

    def filled(name: str, **more: str) -> str:
        return Template((SITE / name).read_text("utf-8")).substitute(folders, **more)

    config = json.loads(filled("pyscript.json"))
    large = ["pyodide.asm.wasm", "python_stdlib.zip"]
    large = [f"{folders['runtime']}/{name}" for name in large] + list(config["files"])
    manifest = {
        "runtime": folders["runtime"],
        "config": config,
        "sizes": {name: len(files[name]) for name in large},
        "modules": [
            n for n in files if "/pyscript/" in n or n.endswith(("pyodide.mjs", "asm.mjs"))
        ],
    }
    boot = (SITE / "boot.js").read_text("utf-8")
    index = filled("index.html", views=_first_views(), manifest=json.dumps(manifest), boot=boot)
    files |= {"index.html": index.encode(), ".nojekyll": b""}
    return files | licences | manual(f"{folders['app']}/style.css")


def build(folder: Path) -> None:
    """Write the site into a folder."""
    try:
        write_site(folder, site_files())
    except OSError as error:
        raise PublishError(
            f"Could not write {error.filename or folder}: {error.strerror}."
        ) from None
