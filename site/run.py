"""Runs the site on this computer, first installing what it needs into .venv.

Arguments go to `perceptron serve`. tests/run.py sets up with the same code. An old Python must get
as far as being told so, and so nothing here needs a new one.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: "str | Path") -> None:
    """Run a command, and stop if it fails."""
    try:
        status = subprocess.call(command, cwd=ROOT)
    except KeyboardInterrupt:
        status = 130
    if status:
        sys.exit(status)


def make_environment() -> None:
    """Make .venv, unless a whole one is there."""
    if (PYTHON.parent / "pip").exists() or (PYTHON.parent / "pip.exe").exists():
        return
    try:
        import ensurepip  # noqa: F401 (Debian leaves it out, and venv needs it)
        import venv
    except ImportError:
        sys.exit("Python's venv module is missing. On Debian or Ubuntu: apt install python3-venv")
    venv.create(ROOT / ".venv", with_pip=True)


def set_up(package: str) -> None:
    """Check for Python and Node, and install the package into .venv."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python there is)
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit(f"Perceptron Lab needs Python 3.11 or later, and this is Python {found}.")
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("Building the site needs Node.js 20 or later, with npm, but it was not found.")
    make_environment()
    call(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        package,
    )


if __name__ == "__main__":
    set_up(".")
    call(PYTHON, "-m", "perceptron", "serve", *sys.argv[1:])
