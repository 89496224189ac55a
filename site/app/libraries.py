"""Libraries that the page does not wait for at the start, and fetches when work needs them."""

import asyncio

from app import archives
from app.dom import manifest
from app.rest import rest


async def install(name: str) -> None:
    """Fetch a library, with the rest of the package and of Python's own, which go with it."""
    paths = [f"{manifest().runtime}/{each}.zip" for each in ("more_stdlib", name)]
    await asyncio.gather(rest.install(), *map(archives.install, paths))
    await asyncio.sleep(0.01)  # The page gets a turn before the library is imported.
