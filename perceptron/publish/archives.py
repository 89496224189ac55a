"""Our own Python, divided by who needs it and when."""

import ast
import re
from collections.abc import Iterator

from perceptron.i18n import LANGUAGES
from perceptron.publish.bytecode import compiled
from perceptron.publish.downloads import Files
from perceptron.publish.places import PACKAGE, SITE
from perceptron.publish.runtime import standard_for_the_rest

_NOT_FOR_BROWSERS = ("publish", "cli", "__main__.py")
# The page never runs a student's code, and the worker does nothing else.
_NOT_FOR_THE_PAGE = re.compile(r"perceptron/marking/programs/(running/|child\.py)")
_FOR_THE_WORKER = re.compile(
    r"perceptron/(__init__|learners/|marking/(__init__|programs/(__init__|protocol|running/)))"
)
# The page waits for these and for all that they import: the three gates, the lab and its Run tab.
_FIRST_MODULES = ("app.main", "app.controls", "app.shape", "app.tab")

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def sources() -> Files:
    """The package and the page's own Python."""
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for root in (PACKAGE, SITE / "app")
        for path in root.rglob("*")
        if path.suffix in (".py", ".mo", ".csv", ".toml", ".css", ".js")
        and path.relative_to(root).parts[0] not in _NOT_FOR_BROWSERS
    }


def _imports(source: bytes) -> Iterator[str]:
    """What may be a module among a file's imports, leaving out those in a function or an `if`."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            yield from (each.name for each in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield from (f"{statement.module}.{each.name}" for each in statement.names)


def _paths(module: str) -> Iterator[str]:
    """Where a module, and each package around it, might be."""
    parts = module.split(".")
    for count in range(1, len(parts) + 1):
        path = "/".join(parts[:count])
        yield from (f"{path}.py", f"{path}/__init__.py")


def _first_files(files: Files) -> Files:
    """All that the first modules load as they are imported, and the lessons and the books."""
    first = {name: data for name, data in files.items() if name.endswith(".toml")}
    modules = list(_FIRST_MODULES)
    while modules:
        for path in _paths(modules.pop()):
            if path in files and path not in first:
                first[path] = files[path]
                modules += _imports(files[path])
    return first


def archives(files: Files) -> Files:
    """The page's first archive, the rest, and the worker's.

    A page that opens in another language waits for one more, which has only that language.
    """
    page = {name: data for name, data in files.items() if not _NOT_FOR_THE_PAGE.match(name)}
    first = _first_files(page)
    rest = {name: data for name, data in page.items() if name not in first}
    parts = {
        "app": first,
        "rest": rest | standard_for_the_rest(),
        "worker": {name: data for name, data in files.items() if _FOR_THE_WORKER.match(name)},
    }
    for code in TRANSLATED:
        parts[code] = {name: data for name, data in page.items() if f"/locale/{code}/" in name}
    return compiled(parts)
