"""The benchmarks: python -m tests.bench [NAME ...]"""

import importlib
import sys
import tempfile
from pathlib import Path

from perceptron.publish.build import build
from tests.browsing import browser_type

with tempfile.TemporaryDirectory() as temporary, browser_type() as (chromium, options):
    folder = Path(temporary)
    build(folder / "lab")
    for name in sys.argv[1:] or [
        "startup",
        "native",
        "features",
        "teaching",
        "stepping",
        "training",
        "holds",
    ]:
        print(f"\n{name}")
        importlib.import_module(f"tests.bench.{name}").measure(folder, chromium, options)
