"""PyScript, Pyodide and the Python libraries, cut down to what a page needs.

Whole libraries that the package has no use for are left out by name. Everything else stays,
whether or not it was ever seen imported, so rare paths such as tracebacks keep working.
"""

import io
import json
import re

from perceptron.publish.bytecode import cached, compiled
from perceptron.publish.downloads import Files, component, pins, unzipped
from perceptron.publish.places import SITE

_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|_pydatetime|_pyio|__phello__|antigravity|bdb|cProfile|cmd|compileall|configparser"
    r"|curses|dbm|doctest|email|filecmp|fileinput|ftplib|http|imaplib|mailbox|modulefinder"
    r"|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc"
    r"|shelve|smtplib|socketserver|sqlite3|statistics|symtable|tabnanny|this|trace|unittest|wave"
    r"|wsgiref|xmlrpc|zipapp|zoneinfo|argparse|difflib|xml/dom|xml/sax"
    r"|encodings/(?!cp437|cp932|cp949|cp125[12]|gbk|gb18030)"
    r"(cp\d|iso|mac_|koi|kz|ptcp|tis|hp_|palmos|euc|gb|big5|shift)\w*)(/|\.py$)"
)
# Starting up uses none of these. They come with the first library that is fetched.
_LATER_STANDARD = re.compile(
    r"(tarfile|ctypes|xml|pickle|_compat_pickle|_sysconfigdata[\w-]*|sysconfig|_ast_unparse|platform"
    r"|calendar|_strptime|gzip|mimetypes|pprint|tracemalloc|stringprep|runpy|_markupbase|code"
    r"|timeit|getpass|hmac|quopri|getopt|graphlib|pty|py_compile|rlcompleter|sched|tty)(/|\.py$)"
)
_UNUSED_NUMPY = re.compile(
    r"numpy/(_pyinstaller|core|ctypeslib|doc|f2py|fft|ma|polynomial|random|testing|typing)/"
    r"|.*/tests/|.*(_tests|_simd|lapack_lite|conftest)\."
)
_PYSCRIPT = re.compile(r"dist/(core(-[\w-]+)?|error-[\w-]+)\.js")
_EDITOR = re.compile(r"dist/(codemirror|index)[\w-]+\.js")  # PyScript ships CodeMirror ready built.
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def _code(files: Files) -> Files:
    return {name: data for name, data in files.items() if name.endswith((".py", ".so"))}


def _licences(components: dict[str, Files]) -> Files:
    found = {f"licenses/{path.name}": path.read_bytes() for path in SITE.glob("licenses/*.txt")}
    for name, files in components.items():
        texts = [
            f"{path}\n\n".encode() + files[path]
            for path in sorted(files)
            if re.match(
                r"LICENSE$|.*\.dist-info/(licenses/|LICEN[CS]E)|.*-licenses/codemirror", path
            )
        ]
        if texts:
            found[f"licenses/{name.split('/')[0].lstrip('@')}.txt"] = b"\n\n".join(texts)
    return found


def _prepare() -> Files:
    parts = {name: component(name) for name in (*pins()["dependencies"], *pins()["wheels"])}
    pyodide, numpy = parts["pyodide"], _code(parts["numpy"])
    standard = unzipped(io.BytesIO(pyodide["python_stdlib.zip"]))
    standard = {name: data for name, data in standard.items() if not _UNUSED_STANDARD.match(name)}
    later = {name: standard.pop(name) for name in list(standard) if _LATER_STANDARD.match(name)}
    files = compiled(
        {
            "python_stdlib": standard,
            "more_stdlib": later,
            "numpy": {n: d for n, d in numpy.items() if not _UNUSED_NUMPY.match(n)},
            "charset_normalizer": _code(parts["charset-normalizer"]),
            "openpyxl": _code(parts["openpyxl"] | parts["et-xmlfile"]),
        }
    )
    files |= {name: pyodide[name] for name in _PYODIDE}
    files["morphdom.js"] = parts["morphdom"]["dist/morphdom-umd.min.js"]
    # The lock file lists packages to fetch from elsewhere. This site fetches none.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    files["pyodide-lock.json"] = json.dumps(lock).encode()
    for name, data in parts["@pyscript/core"].items():
        if _PYSCRIPT.fullmatch(name):
            files[name.replace("dist/", "pyscript/")] = data
        elif _EDITOR.fullmatch(name):
            files[name.replace("dist/", "editor/")] = data
    for name, data in parts["fake-indexeddb"].items():
        if name.startswith("build/esm/") or name == "auto/index.mjs":
            files[f"fake-indexeddb/{name}"] = data
    return files | _licences(parts)


def runtime() -> Files:
    """The runtime's files, and the licences under licenses/."""
    inputs = {
        path.name: path.read_bytes()
        for path in (SITE / "package.json", *SITE.glob("licenses/*.txt"))
    }
    return cached("runtime", inputs, _prepare)
