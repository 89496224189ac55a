"""Runs the tests, first installing what they need into .venv. Arguments go to pytest."""

import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def installed_chromium():
    """The browser in the setting or on the PATH. None leaves it to Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    found = filter(None, map(shutil.which, names))
    return os.environ.get("PERCEPTRON_CHROMIUM") or next(found, None)


def call(*command):
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def install_chromium():
    if shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        call(*apt, "update", "-qq")
        call(*apt, "install", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core")
    else:
        call(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]")
    if not installed_chromium():
        install_chromium()
    call(PYTHON, "-m", "pytest", *sys.argv[1:])
