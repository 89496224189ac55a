"""The service worker, which keeps the site for use with no network."""

import base64
import hashlib
import json
from string import Template

from perceptron.publish.bytecode import fingerprint
from perceptron.publish.downloads import Files
from perceptron.publish.places import SITE

# These are kept once they have been asked for, and all other files at once.
_ON_DEMAND = ("worker_stdlib.bin", "worker_numpy.bin")


def service_worker(files: Files) -> bytes:
    """It lists every file that a page can ask for, with the hash that the browser checks."""
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in files.items()
        if "/fake-indexeddb/" not in name  # That is for sandboxes, which have no service worker.
    }
    source = Template((SITE / "scripts/offline.js").read_text("utf-8"))
    return source.substitute(
        release=fingerprint(files),
        files=json.dumps(hashes, indent=0),
        on_demand=json.dumps([name for name in files if name.endswith(_ON_DEMAND)]),
    ).encode()
