"""Writing the site into a folder without harming anything else that is there."""

import contextlib
import hashlib
import json
from pathlib import Path

from perceptron.errors import PublishError
from perceptron.publish.bytecode import write_all
from perceptron.publish.downloads import Files

RECORD = ".perceptron-build.json"  # The hash of each file that the last build wrote.


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _written_before(folder: Path) -> set[str]:
    """The files that an earlier build wrote, and that nobody has changed since."""
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return set()
    return {
        name
        for name, digest in record.items()
        if (path := folder / name).is_file()
        and path.resolve().is_relative_to(folder.resolve())
        and _hash(path.read_bytes()) == digest
    }


def write_site(folder: Path, files: Files) -> None:
    """Replace the last build's files with these. Any other file in the way stops the build."""
    ours = _written_before(folder)
    for name, content in files.items():
        path = folder / name
        if name not in ours and path.exists() and path.read_bytes() != content:
            raise PublishError(f"{path} is not from an earlier build. Move it, or build elsewhere.")
    for name in ours - files.keys():
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):  # Unless it is empty, it stays.
                (folder / parent).rmdir()
    record = json.dumps({name: _hash(content) for name, content in files.items()}, indent=0)
    write_all(folder, files | {RECORD: record.encode()})
