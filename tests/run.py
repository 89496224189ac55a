"""Runs the tests, first installing what they need into .venv. Arguments go to pytest."""

import os
import platform
import runpy
import shutil
import sys
from pathlib import Path

_launcher = runpy.run_path(str(Path(__file__).resolve().parent.parent / "site" / "run.py"))
PYTHON, call, set_up = (_launcher[name] for name in ("PYTHON", "call", "set_up"))


def installed_chromium():
    """The browser in the setting or on the PATH. None leaves it to Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    found = filter(None, map(shutil.which, names))
    return os.environ.get("PERCEPTRON_CHROMIUM") or next(found, None)


def install_chromium():
    if shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        call(*apt, "update", "-qq")
        call(*apt, "install", "-qqy", "--no-install-recommends", "chromium", "fonts-dejavu-core")
    else:
        call(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


if __name__ == "__main__":
    set_up(".[test]")
    if not installed_chromium():
        install_chromium()
    call(
        PYTHON, "-c", "from perceptron.publish.build import site_files; site_files()"
    )  # Only once.
    call(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *sys.argv[1:])
