"""Where the site's sources and the downloads are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent.parent

# A wheel carries the site's sources inside this package; a checkout has them at its top.
_PACKED = Path(__file__).parent / "site"
SITE = _PACKED if _PACKED.is_dir() else PACKAGE.parent / "site"


def cache() -> Path:
    """The folder for downloads and prepared runtimes. It is safe to delete."""
    folder = Path(os.environ.get("PERCEPTRON_CACHE") or user_cache_path("perceptron-lab"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
