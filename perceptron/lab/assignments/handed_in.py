"""The files that a class hands in. A zip is read in memory, so none of its paths is written."""

import io
import os
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from perceptron.data.reading.decoding import NEEDS_DECODER, decode
from perceptron.errors import InputError, quoted
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress
from perceptron.marking.files import check_size, read_work

MOST_FILES = 5_000
MOST_BYTES = 200_000_000  # Of a zip, and of all that is in it.
_MOST_IN_OWN_ZIP = 100  # Files, in one student's.
_NAMES_ARE_UTF8 = 0x800  # A flag in a zip.
_CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|__pycache__/|~\$|Thumbs\.db$|desktop\.ini$)")


class File(NamedTuple):
    """One file, by its path within what was handed in."""

    path: str
    size: int
    read: Callable[[], bytes]  # It raises an `InputError` if it cannot.
    zip_name: str = ""  # If it came in a zip that stood for the folder.

    @classmethod
    def of(cls, path: str, content: bytes | InputError) -> "File":
        """One that is in memory; or one that cannot be had, and why."""
        if isinstance(content, InputError):
            return cls(path, 0, partial(_refuse, str(content)))
        return cls(path, len(content), lambda: content)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()


def _refuse(message: str) -> bytes:
    raise InputError(message)


def check_count(files: int) -> None:
    """Refuse more files than a class would hand in."""
    if files > MOST_FILES:
        raise InputError(_("There are more than 5,000 files, which is the limit."))


def check_bytes(size: int) -> None:
    """Refuse more than memory is sure to hold."""
    if size > MOST_BYTES:
        raise InputError(_("The files come to more than 200 MB, which is the limit."))


def is_clutter(path: str) -> bool:
    """Whether a file is one that an operating system or an editor leaves behind."""
    return _CLUTTER.search(path) is not None


def _read_zip(path: Path, size: int) -> bytes:
    check_bytes(size)
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def _on_disk(path: Path, name: str) -> File:
    name = name.encode("utf-8", "replace").decode()  # A name on disk need not be text.
    if path.is_symlink() or not path.is_file():
        return File.of(name, InputError(_("This is a link or a device, and not a file.")))
    size = path.stat().st_size
    if path.suffix.lower() != ".zip":
        return File(name, size, partial(read_work, path))
    return File(name, size, partial(_read_zip, path, size))


def files_at(path: Path) -> list[File]:
    """Those in a folder and the folders inside it; or one file, which may be a zip."""
    if not path.exists():
        raise InputError(_("There is no folder or zip called {name}.", name=quoted(str(path))))
    if not path.is_dir():
        return [_on_disk(path.resolve(), path.name)]
    files = []
    for folder, inner, names in os.walk(path):
        links = [each for each in inner if Path(folder, each).is_symlink()]
        for each in (Path(folder, name) for name in [*names, *links]):
            if not is_clutter(name := each.relative_to(path).as_posix()):
                files.append(_on_disk(each, name))
        check_count(len(files))
    return files


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    check_size(info.file_size)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python puts no bound on what the other methods unpack to.
        raise InputError(_("It is packed in an unusual way. Unpack the zip first."))
    try:
        with archive.open(info) as file:
            return file.read(info.file_size)  # No more than it claims to hold.
    except Exception as error:  # A damaged zip can make zipfile raise almost anything.
        raise InputError(_("It is damaged, or has a password.")) from error


def _names(infos: list[zipfile.ZipInfo]) -> list[str]:
    """Many programs write a zip's names in their own encoding, which Python takes for cp437."""
    names = [each.filename.replace("\\", "/") for each in infos]
    unmarked = [i for i, each in enumerate(infos) if not each.flag_bits & _NAMES_ARE_UTF8]
    content = "\n".join(names[i].replace("\n", " ") for i in unmarked).encode("cp437", "replace")
    if not content.isascii():
        for place, name in zip(unmarked, decode(content, None)[0].split("\n")):
            names[place] = name
    return names


def members(file: File, folder: str = "") -> list[File]:
    """The files in a zip."""
    content = file.read()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        message = _("{name} is damaged, or is not a zip.", name=quoted(file.path))
        raise InputError(message) from None
    infos = [each for each in archive.infolist() if not each.is_dir()]
    check_count(len(infos) // 2)  # A Mac adds a hidden file for each.
    found = [
        File(folder + name, info.file_size, partial(_member, archive, info))
        for name, info in zip(_names(infos), infos)
        if not is_clutter(name)
    ]
    check_count(len(found))
    check_bytes(sum(each.size for each in found))
    return found


def _own_zip(file: File, room: int) -> list[File]:
    """A student's zip is opened too. If it is bad or huge, that is no reason to stop."""
    try:
        inside = members(file, f"{file.path}/")
        if len(inside) > _MOST_IN_OWN_ZIP or sum(each.size for each in inside) > room:
            raise InputError(_("This zip has too much in it to be opened with the others."))
    except InputError as error:
        return [File.of(file.path, error)]
    return inside or [file]


def _is_same(one: File, other: File) -> bool:
    try:
        return one.size == other.size and one.read() == other.read()
    except InputError:
        return one.size == other.size


def not_among(files: list[File], earlier: list[File]) -> list[File]:
    """Those that are not just the same as an earlier one, as when a zip is downloaded again."""
    by_path: dict[str, list[File]] = {}
    for each in earlier:
        by_path.setdefault(each.path, []).append(each)
    return [
        new for new in files if not any(_is_same(new, old) for old in by_path.get(new.path, ()))
    ]


def in_order(file: File) -> str:
    """So that 9 comes before 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), file.path.casefold())


def unpacked(files: list[File]) -> Job[list[File]]:
    """In the order of their paths. One zip by itself stands for the folder."""
    yield NEEDS_DECODER
    if len(files) == 1 and files[0].suffix == ".zip":
        files = [each._replace(zip_name=files[0].path) for each in members(files[0])]
    found, room = [], MOST_BYTES
    for file in files:
        if file.suffix == ".zip":
            inside = _own_zip(file, min(room, MOST_BYTES // 4))
            room -= sum(each.size for each in inside)
            found += inside
        else:
            found.append(file)
        check_count(len(found))
        yield Progress(N_("Opening the files"))
    if not found:
        raise InputError(_("There are no files to mark."))
    return sorted(found, key=in_order)
