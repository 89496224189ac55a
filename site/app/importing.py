"""Getting a chosen file's bytes, and the library that reads them."""

import importlib.util
import io
import site
import sys
import zipfile

from js import fetch
from pyodide.ffi import JsException

from app.dom import Element, manifest
from perceptron.data.files import check_file, is_workbook
from perceptron.errors import InputError
from perceptron.i18n import _


async def _install(library: str) -> None:
    if importlib.util.find_spec(library):
        return
    try:
        response = await fetch(f"{manifest().runtime}/{library}.zip")
        archive = zipfile.ZipFile(io.BytesIO((await response.arrayBuffer()).to_bytes()))
    except (JsException, zipfile.BadZipFile):
        raise InputError(_("The file reader could not be downloaded. Please try again.")) from None
    archive.extractall(site.getsitepackages()[0])
    sys.path_importer_cache.clear()  # Or Python would remember that it was not there.


async def content_of(file: Element) -> bytes:
    """A file's bytes, with everything that is needed to read them in place."""
    try:
        start = (await file.slice(0, 200).arrayBuffer()).to_bytes()
        check_file(start, file.size)
        content: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:  # A folder, or a file that has gone.
        raise InputError(_("That could not be read as a file.")) from None
    await _install("openpyxl" if is_workbook(start) else "charset_normalizer")
    return content
