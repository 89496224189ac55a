"""Reading the many files that are chosen or dropped for marking. They stay in this tab."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pyodide.ffi import JsException, create_once_callable

from app.dom import Element
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.assignments.handed_in import File, check_bytes, check_count, is_clutter
from perceptron.marking.files import check_size

Named = tuple[str, Element]  # A path, and the browser's file. None if it could not be had.


async def _content(path: str, file: Element) -> bytes | InputError:
    try:
        (check_bytes if path.lower().endswith(".zip") else check_size)(file.size)
        return bytes((await file.arrayBuffer()).to_bytes())
    except (JsException, AttributeError):  # It has gone.
        return InputError(_("That could not be read as a file."))
    except InputError as error:
        return error


async def read_all(files: Sequence[Named]) -> list[File]:
    """One that is too large, or cannot be read, is still listed."""
    check_count(len(files))
    found, size = [], 0
    for path, file in files:
        found.append(File.of(path, await _content(path, file)))
        check_bytes(size := size + found[-1].size)
    return found


async def _answer_of(method: Callable[..., object]) -> Any:
    """What an old method with two callbacks gives, or None if it fails."""
    answer: asyncio.Future[Any] = asyncio.get_event_loop().create_future()
    failed = create_once_callable(lambda error: answer.set_result(None))
    method(create_once_callable(answer.set_result), failed)
    return await answer


async def _gather(entry: Element, path: str, files: list[Named]) -> None:
    if entry.isFile:
        files.append((path, await _answer_of(entry.file)))
        check_count(len(files))
        return
    reader = entry.createReader()
    while entries := await _answer_of(reader.readEntries):  # They come a few at a time.
        for each in entries:
            if not is_clutter(each.name + "/" * each.isDirectory):
                await _gather(each, f"{path}/{each.name}".lstrip("/"), files)


def dropped(transfer: Element) -> Awaitable[list[File]]:
    """A drop's files, and those in its folders. It can be asked for them only during its event."""
    items = [(each.webkitGetAsEntry(), each.getAsFile()) for each in transfer.items]

    async def read() -> list[File]:
        files: list[Named] = []
        for entry, file in items:
            if entry and entry.isDirectory:  # One folder by itself stands for what is in it.
                await _gather(entry, entry.name if len(items) > 1 else "", files)
            elif file:
                files.append((file.name, file))
        return await read_all(files)

    return read()
