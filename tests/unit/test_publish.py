"""Building, serving and installing."""

import errno
import gzip
import io
import itertools
import os
import shutil
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from perceptron.data.reading.decoding import _CODECS
from perceptron.errors import PublishError
from perceptron.publish import downloads
from perceptron.publish.build import site_files
from perceptron.publish.bytecode import cached
from perceptron.publish.output import RECORD, write_site

ROOT = Path(__file__).parents[2]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    write_site(tmp_path, {"old/a": b"1", "old/edited": b"2", "gone/b": b"3", "index.html": b"4"})
    (tmp_path / "old/edited").write_bytes(b"mine")
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"5"})
    assert contents(tmp_path) == {"old/edited": b"mine", "CNAME": b"mine", "index.html": b"5"}


def test_a_build_overwrites_nobody_elses_file(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(PublishError, match="not from an earlier build"):
        write_site(tmp_path, {"a": b"1", "index.html": b"2"})
    assert contents(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize("stops_at", range(5))
def test_a_build_that_is_interrupted_never_blocks_the_next(tmp_path, monkeypatch, stops_at):
    write_site(tmp_path, {"index.html": b"old", "a/b": b"old", "gone": b"old"})
    writes, real = itertools.count(), Path.write_bytes

    def write_half(path, content):
        if next(writes) < stops_at:
            return real(path, content)
        real(path, content[:1])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_bytes", write_half)
        write_site(tmp_path, {"index.html": b"second", "a/b": b"second", "c": b"second"})
    write_site(tmp_path, third := {"index.html": b"third", "a/b": b"third"})
    assert contents(tmp_path) == third


@pytest.mark.parametrize("damage", [lambda b: b[:50], lambda b: b.replace(b"content", b"damaged")])
def test_a_damaged_cache_heals(tmp_path, empty_cache, damage):
    files = cached("kind", {}, lambda: {"name": b"content"})
    [path] = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cached("kind", {}, lambda: files) == cached("kind", {}, None) == files


def test_numpy_comes_with_the_licences_of_its_parts():
    licence = site_files()["licenses/numpy.txt"].decode()
    parts = "pocketfft lapack_lite ma random mt19937 pcg64 philox sfc64 splitmix64"
    assert [part for part in parts.split() if f"/{part}/LICENSE" not in licence] == []


def archived(*archives):
    """The modules in some of the site's archives."""
    files = {Path(name).name: content for name, content in site_files().items()}
    contents = (io.BytesIO(gzip.decompress(files[f"{name}.bin"])) for name in archives)
    return sorted(name.removesuffix("c") for each in contents for name in downloads.unzipped(each))


def test_the_worker_gets_each_standard_module_once():
    standard = downloads.unzipped(io.BytesIO(downloads.component("pyodide")["python_stdlib.zip"]))
    assert archived("python_stdlib", "more_stdlib", "worker_stdlib") == sorted(standard)


def test_no_package_is_divided_between_the_archives_that_the_page_keeps_apart():
    first, later = (
        {name.split("/")[0] for name in archived(each)} for each in ("python_stdlib", "more_stdlib")
    )
    assert not first & later


def test_the_page_has_every_encoding_that_it_offers():
    wanted = {f"encodings/{name}.py" for name in _CODECS.values()}
    assert wanted <= set(archived("python_stdlib"))


def test_only_the_worker_gets_the_runner():
    runner = "perceptron/marking/programs/running/runner.py"
    assert runner in archived("worker") and runner not in archived("app", "rest")


def test_the_first_archive_has_what_the_lab_imports_and_the_rest_has_all_else():
    first, rest = set(archived("app")), set(archived("rest"))
    assert {"perceptron/views/page/run_tab.py", "perceptron/lab/lessons.toml"} <= first
    assert {"perceptron/marking/marker.py", "perceptron/data/digits.csv", "app/code.py"} <= rest
    assert not first & rest and set(archived("ko")) < rest


@pytest.mark.parametrize(("hidden", "named"), [("ensurepip", "venv"), ("node", "Node.js")])
def test_the_launcher_names_what_is_missing_in_one_line(tmp_path, hidden, named):
    shutil.copy(ROOT / "site/run.py", script := tmp_path / "run.py")
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    path = {"PATH": str(tmp_path)} if hidden == "node" else {}
    done = subprocess.run(
        [sys.executable, script], env=os.environ | path, capture_output=True, text=True
    )
    assert done.returncode and named in done.stderr and done.stderr.count("\n") == 1


def test_a_busy_port_is_one_line(command):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in command("serve", "--port", busy.getsockname()[1], status=2)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PERCEPTRON_CACHE", str(tmp_path / "cache"))


def test_missing_node_is_one_line(command, tmp_path, monkeypatch, empty_cache):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs Node.js" in command("build", tmp_path / "site", status=2)


def test_a_failed_download_is_one_line(command, tmp_path, monkeypatch, empty_cache):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    assert "Could not download" in command("build", tmp_path / "site", status=2)
    assert not (tmp_path / "site").exists()


def test_a_download_with_the_wrong_hash_is_refused(monkeypatch, empty_cache):
    pins = downloads.pins()
    pins["hashes"]["et-xmlfile"] = "sha256-" + "0" * 64
    monkeypatch.setattr(downloads, "pins", lambda: pins)
    with pytest.raises(PublishError, match="pinned hash"):
        downloads.archive("et-xmlfile")


def run(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds_and_serves(source, tmp_path):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "_site")
    )
    pip = [sys.executable, "-m", "pip"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, copy)
        package = next(tmp_path.glob("*.whl"))
    else:
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
            run(*git, *words, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", target, package)
    shutil.rmtree(copy)

    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    where = "from perceptron.publish.places import SITE; print(SITE)"
    assert run(sys.executable, "-c", where, **outside).startswith(str(target))
    perceptron = [sys.executable, "-m", "perceptron"]
    run(*perceptron, "build", "site", **outside)
    with subprocess.Popen(
        [*perceptron, "serve", "--port", "0"], stdout=subprocess.PIPE, **outside
    ) as server:
        try:
            address = server.stdout.readline().split()[-1].decode()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(address).read() == (tmp_path / "site/index.html").read_bytes()
        finally:
            server.terminate()
    notices = {path.stem for path in (tmp_path / "site/licenses").iterdir()}
    assert {"pyodide", "python", "pyscript", "numpy", "openpyxl", "fake-indexeddb"} <= notices
