"""The pinned components, fetched with npm and pip and checked by hash."""

import base64
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import TypeAlias

from perceptron.errors import PublishError
from perceptron.publish.places import SITE, cache

Files: TypeAlias = dict[str, bytes]  # By their path.

_FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def pins() -> dict[str, dict[str, str]]:
    """The versions and hashes in site/package.json."""
    return json.loads((SITE / "package.json").read_text("utf-8"))  # type: ignore[no-any-return]


def node_tool(name: str) -> str:
    """The path of `node` or `npm`."""
    if (path := shutil.which(name)) is None:
        raise PublishError(
            f"Building the site needs Node.js 20 or later, but {name} was not found."
        )
    return path


def run(command: list[str], purpose: str, folder: Path) -> None:
    """Run a tool. If it fails, say why in one line."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        reason = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
        raise PublishError(f"Could not {purpose}: {reason[:200]}")


def _matches(path: Path, integrity: str) -> bool:
    algorithm, _dash, expected = integrity.partition("-")
    digest = hashlib.new(algorithm, path.read_bytes()).digest()
    return expected in (base64.b64encode(digest).decode(), digest.hex())


def archive(name: str) -> Path:
    """A component's archive, from the cache or else its registry."""
    pinned = pins()
    is_wheel = name in pinned["wheels"]
    version = (pinned["wheels"] | pinned["dependencies"] | pinned["devDependencies"])[name]
    path = cache() / f"{name.replace('/', '-')}-{version}.{'whl' if is_wheel else 'tgz'}"
    if path.exists() and _matches(path, pinned["hashes"][name]):
        return path
    if is_wheel:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command = [*pip, *_FOR_PYODIDE, "--retries", "2", f"{name}=={version}"]
    else:
        command = [node_tool("npm"), "pack", "--fetch-retries=1", f"{name}@{version}"]
    with tempfile.TemporaryDirectory(dir=cache()) as folder:
        run(command, f"download {name} {version}", Path(folder))
        fetched = next(Path(folder).iterdir(), None)
        if fetched is None or not _matches(fetched, pinned["hashes"][name]):
            raise PublishError(f"The download of {name} {version} does not match its pinned hash.")
        return fetched.replace(path)


def unzipped(source: Path | io.BytesIO) -> Files:
    """The files in a zip archive."""
    with zipfile.ZipFile(source) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def component(name: str) -> Files:
    """A component's files."""
    path = archive(name)
    if path.suffix == ".whl":
        return unzipped(path)
    with tarfile.open(path) as tar:
        members = ((member.name, tar.extractfile(member)) for member in tar)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}
