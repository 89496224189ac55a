"""Fetches the site's archives of Python, and unpacks them where `import` looks."""

import asyncio
import sys

from js import window
from pyodide.ffi import JsException

from perceptron.errors import InputError
from perceptron.i18n import _

_begun: dict[str, asyncio.Future[None]] = {}  # By path. One that fails is forgotten.


async def download_failure() -> InputError:
    """After a new release, trying again would not help: this one's files are gone."""
    if await window.isOutdated():
        message = _(
            "The site has been updated since this page was opened. Reload it: the address holds "
            "your settings, and any data that fits in a link."
        )
        return InputError(message, "reload")
    return InputError(
        _("A part of the lab could not be downloaded. Check your connection."), "link"
    )


async def _fetch_and_unpack(path: str) -> None:
    try:
        response = await window.fetchArchive(path)
        window.unpackArchive(await response.arrayBuffer())
    except JsException:
        del _begun[path]
        raise await download_failure() from None
    sys.path_importer_cache.clear()  # Or Python would remember that its files were not there.


async def install(path: str) -> None:
    """However many ask for an archive, it is fetched once."""
    if path not in _begun:
        _begun[path] = asyncio.ensure_future(_fetch_and_unpack(path))
    await _begun[path]
