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

# This takes the place of any service worker that was there, clears its caches, and leaves.
RETIRING_WORKER = b"""\
async function retire() {
  const prefix = `perceptron-lab ${self.registration.scope} `;
  const ours = (await caches.keys()).filter((name) => name.startsWith(prefix));
  await Promise.all(ours.map((name) => caches.delete(name)));
  await self.registration.unregister();
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(retire()));
"""


def _integrity(content: bytes) -> str:
    """A hash in the form that a browser checks."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def service_worker(files: Files) -> bytes:
    """It lists every file that a page can ask for, and the hashes of those named by content."""
    # The stand-in for IndexedDB is for sandboxes, which have no service worker.
    names = [name for name in files if "/fake-indexeddb/" not in name]
    hashed = [name for name in names if name.startswith(("app/", "runtime/"))]
    folders = {"/".join(name.split("/")[:2]) for name in hashed}
    source = Template((SITE / "scripts/offline.js").read_text("utf-8"))
    return source.substitute(
        release=fingerprint(files),
        folders=json.dumps(sorted(folders)),
        files=json.dumps(names, indent=0),
        hashes=json.dumps({name: _integrity(files[name]) for name in hashed}, indent=0),
        on_demand=json.dumps([name for name in names if name.endswith(_ON_DEMAND)]),
    ).encode()
