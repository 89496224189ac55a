"""The site on this computer, for trying it out."""

import contextlib
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from perceptron.errors import PublishError
from perceptron.publish.build import build
from perceptron.publish.offline import RETIRING_WORKER


class Handler(SimpleHTTPRequestHandler):
    """Serves files much as GitHub Pages does."""

    extensions_map = {  # noqa: RUF012 (the base class declares it)
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".css": "text/css",
        ".txt": "text/plain; charset=utf-8",
    }

    def end_headers(self) -> None:
        """Let a sandboxed frame, which has no origin, load the site's files."""
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def handle(self) -> None:
        """A browser that leaves mid-download is no error."""
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep quiet."""


class Server(ThreadingHTTPServer):
    """A server that takes a page's many requests at once."""

    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # There it would share a busy port.


def serve(port: int) -> None:
    """Build the site and serve it on loopback until interrupted."""
    with tempfile.TemporaryDirectory(prefix="perceptron-") as folder:
        try:
            server = Server(("127.0.0.1", port), partial(Handler, directory=folder))
        except OSError as error:
            message = f"Cannot use port {port}: {error.strerror}. Choose another with --port."
            raise PublishError(message) from None
        with server, contextlib.suppress(KeyboardInterrupt):
            build(Path(folder))
            # A service worker would outlive this server, and answer for the port's next program.
            Path(folder, "offline.js").write_bytes(RETIRING_WORKER)
            print(f"Perceptron Lab is at http://127.0.0.1:{server.server_port}/", flush=True)
            server.serve_forever()
