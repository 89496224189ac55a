"""PyScript, Pyodide and the Python libraries, divided by when they are needed.

Libraries that the page has no use for are named here, and only the worker that runs a student's
code gets them. The page keeps everything else, whether or not it was ever seen imported, so rare
paths such as tracebacks keep working.
"""

import io
import json
import re

from perceptron.publish.bytecode import cached, compiled
from perceptron.publish.downloads import Files, component, pins, unzipped
from perceptron.publish.places import SITE

_WORKER_STANDARD = re.compile(
    r"(_pyrepl|_pydatetime|_pyio|__phello__|antigravity|bdb|cProfile|cmd|compileall|configparser"
    r"|curses|dbm|doctest|email|filecmp|fileinput|ftplib|http|imaplib|mailbox|modulefinder"
    r"|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc"
    r"|shelve|smtplib|socketserver|sqlite3|statistics|symtable|tabnanny|this|trace|unittest|wave"
    r"|wsgiref|xmlrpc|zipapp|zoneinfo|argparse|difflib|xml/dom|xml/sax"
    r"|asyncio/(__main__|proactor_events|tools|windows_\w+)|concurrent/interpreters"
    r"|concurrent/futures/(interpreter|process)|html|importlib/metadata|json/(__main__|tool)"
    r"|logging/(config|handlers)|pyodide/console|urllib/(error|request|response|robotparser)"
    r"|ssl|_ssl|__hello__|_py_abc|_threading_local|sre_\w+|concurrent/futures/thread"
    r"|pyodide/(http|_nodesock_transport)|importlib/(readers|resources|simple)"
    r"|encodings/(\w+_codec|_win_cp_codecs|idna|mbcs|oem|punycode|rot_13)"
    r"|encodings/(?!cp437|cp932|cp949|cp125[012]|euc_kr|gbk|gb18030)"
    r"(cp\d|iso|mac_|koi|kz|ptcp|tis|hp_|palmos|euc|gb|big5|shift)\w*)(/|\.py$)"
)
# Python has these built in, so it never reads their files.
_FROZEN = re.compile(
    r"(_collections_abc|_sitebuiltins|abc|codecs|genericpath|io|ntpath|os|posixpath|site|stat"
    r"|zipimport|importlib/(_bootstrap|_bootstrap_external|machinery|util))\.py$"
)
# Starting up uses none of these. They come with the first library that is fetched, and are unpacked
# beside it, so a package must be here whole or not at all.
_LATER_STANDARD = re.compile(
    r"(tarfile|ctypes|xml|pickle|_compat_pickle|_sysconfigdata[\w-]*|sysconfig|_ast_unparse|platform"
    r"|calendar|_strptime|gzip|mimetypes|pprint|tracemalloc|stringprep|runpy|_markupbase|code"
    r"|timeit|getpass|hmac|quopri|getopt|graphlib|pty|py_compile|rlcompleter|sched|tty"
    r"|colorsys|nturl2path|uuid|webbrowser|queue|secrets)(/|\.py$)"
)
_REST_STANDARD = re.compile(r"html/(__init__|entities)\.py$")  # The worker has its own.
_WORKER_NUMPY = re.compile(
    r"numpy/(core|ctypeslib|doc|f2py|fft|ma|polynomial|random|testing|typing)/|.*lapack_lite\."
)
# The tool f2py is not among these, as `from numpy import *` imports it.
_NUMPY_TESTS_AND_TOOLS = re.compile(
    r".*/(tests|_examples|_pyinstaller)/|.*(_tests|_simd|conftest|cversions)\."
)
_PYSCRIPT = re.compile(r"dist/(core(-[\w-]+)?|error-[\w-]+)\.js")
_EDITOR = re.compile(r"dist/(codemirror|index)[\w-]+\.js")  # PyScript ships CodeMirror ready built.
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def _code(files: Files) -> Files:
    return {name: data for name, data in files.items() if name.endswith((".py", ".so"))}


def _take(files: Files, names: re.Pattern[str]) -> Files:
    """Remove the files whose names match, and return them."""
    return {name: files.pop(name) for name in list(files) if names.match(name)}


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


def _standard_library(pyodide: Files) -> Files:
    return unzipped(io.BytesIO(pyodide["python_stdlib.zip"]))


def standard_for_the_rest() -> Files:
    """The standard modules that go with the rest of our package, as nothing sooner uses them."""
    return _take(_standard_library(component("pyodide")), _REST_STANDARD)


def _prepare() -> Files:
    parts = {name: component(name) for name in (*pins()["dependencies"], *pins()["wheels"])}
    pyodide, numpy = parts["pyodide"], _code(parts["numpy"])
    standard = _standard_library(pyodide)
    _take(numpy, _NUMPY_TESTS_AND_TOOLS)
    worker_numpy = _take(numpy, _WORKER_NUMPY)
    worker_standard = _take(standard, _WORKER_STANDARD) | _take(standard, _FROZEN)
    later = _take(standard, _LATER_STANDARD)
    files = compiled(
        {
            "python_stdlib": standard,
            "more_stdlib": later,
            "worker_stdlib": worker_standard,
            "numpy": numpy,
            "worker_numpy": worker_numpy,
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
    # A browser runs a module only if it is sent as JavaScript, and many servers do not know .mjs.
    files = {name.replace(".mjs", ".js"): data for name, data in files.items()}
    return files | _licences(parts)


def runtime() -> Files:
    """The runtime's files, and the licences under licenses/."""
    inputs = {
        path.name: path.read_bytes()
        for path in (SITE / "package.json", *SITE.glob("licenses/*.txt"))
    }
    return cached("runtime", inputs, _prepare)
